//! Rhai's interpreter and library, as others here borrow them.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use rhai::{Caches, Dynamic, EvalContext, Expr, GlobalRuntimeState, Scope};

use crate::value::size::check_text_made;
use crate::{Result, Vm};

/// What Rhai's interpreter keeps between calls. Calls nest, so there is one for each depth.
struct Context {
    global: GlobalRuntimeState,
    caches: Caches,
    scope: Scope<'static>,
}

/// One game's use of Rhai.
pub(crate) struct Rhai {
    vm: Weak<Vm>,
    #[expect(clippy::vec_box, reason = "a context is large, and moves in and out at every call")]
    idle: RefCell<Vec<Box<Context>>>,
    /// For calls that need no scope. It has the standard library as an import, the only way to its iterators.
    unscoped: OnceCell<GlobalRuntimeState>,
    /// An empty buffer for building strings in.
    pub text: Cell<String>,
}

impl Rhai {
    pub fn new(vm: Weak<Vm>) -> Self {
        Self { vm, idle: RefCell::default(), unscoped: OnceCell::new(), text: Cell::default() }
    }
}

impl Vm {
    pub(crate) fn shared(&self) -> Result<Rc<Self>> {
        Ok(self.rhai.vm.upgrade().ok_or("the game has ended")?)
    }

    fn new_global(&self) -> GlobalRuntimeState {
        let mut global = self.api().library.engine.new_global_runtime_state();
        global.tag = Dynamic::from(self.rhai.vm.clone());
        global.lib.push(self.api().library.callbacks.clone());
        global
    }

    #[inline]
    pub(crate) fn idle_rhai(&self) -> &GlobalRuntimeState {
        self.rhai.unscoped.get_or_init(|| {
            let mut global = self.new_global();
            global.push_import("standard", self.api().library.standard.clone());
            global
        })
    }

    /// Runs `work` with Rhai's interpreter, an empty scope and that `this`.
    #[inline]
    pub(crate) fn with_rhai<R>(
        &self,
        this: Option<&mut Dynamic>,
        work: impl FnOnce(&mut EvalContext) -> R,
    ) -> R {
        let engine = &self.api().library.engine;
        let idle = self.rhai.idle.borrow_mut().pop();
        let mut context = idle.unwrap_or_else(|| {
            Box::new(Context { global: self.new_global(), caches: Caches::new(), scope: Scope::new() })
        });
        let Context { global, caches, scope } = &mut *context;
        let result = work(&mut EvalContext::new(engine, global, caches, scope, this));
        if !context.scope.is_empty() {
            context.scope.clear();
        }
        self.rhai.idle.borrow_mut().push(context);
        result
    }

    /// Calls a function or operator of Rhai's library. With `keep_first`, that argument is not consumed.
    pub(crate) fn call_library(
        &self,
        name: &str,
        keep_first: bool,
        arguments: &mut [&mut Dynamic],
    ) -> Result<Dynamic> {
        check_text_made(name, arguments)?;
        self.with_rhai(None, |rhai| rhai.call_native_fn_raw(name, keep_first, arguments))
    }

    pub(crate) fn evaluate(&self, this: &mut Dynamic, expr: &Expr) -> Result<Dynamic> {
        self.with_rhai(Some(this), |rhai| rhai.eval_expression_tree(&expr.into()))
    }

    /// What Rhai's `for` would loop over.
    pub(crate) fn iterate(&self, items: Dynamic) -> Option<Box<dyn Iterator<Item = Result<Dynamic>>>> {
        Some(self.idle_rhai().get_iter(items.type_id())?(items))
    }
}
