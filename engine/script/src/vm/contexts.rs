//! Calling Rhai, for the cold parts of its library and for the wording of its errors.

use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};

use rhai::{Caches, Dynamic, EvalContext, Expr, GlobalRuntimeState, Scope};

use crate::{Result, Vm};

/// What Rhai keeps between calls. Calls nest, so there is one for each depth.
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
}

impl Rhai {
    pub fn new(vm: Weak<Vm>) -> Self {
        Self { vm, idle: RefCell::default(), unscoped: OnceCell::new() }
    }
}

/// The way back from a function of Rhai's library, by its context's tag.
pub(crate) fn vm_of(tag: Option<&Dynamic>) -> Result<Rc<Vm>> {
    Ok(tag.and_then(|tag| tag.read_lock::<Weak<Vm>>()?.upgrade()).ok_or("the game has ended")?)
}

impl Vm {
    fn new_global(&self) -> GlobalRuntimeState {
        let mut global = self.api().library.engine.new_global_runtime_state();
        global.tag = Dynamic::from(self.rhai.vm.clone());
        global
    }

    fn idle_rhai(&self) -> &GlobalRuntimeState {
        self.rhai.unscoped.get_or_init(|| {
            let mut global = self.new_global();
            global.push_import("standard", self.api().library.standard.clone());
            global
        })
    }

    /// Runs `work` with Rhai's interpreter, an empty scope and that `this`.
    fn with_rhai<R>(&self, this: Option<&mut Dynamic>, work: impl FnOnce(&mut EvalContext) -> R) -> R {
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

    /// Calls a function or operator of Rhai's library. It may change the first argument, and take the others.
    pub(crate) fn call_library(&self, name: &str, arguments: &mut [&mut Dynamic]) -> Result<Dynamic> {
        self.with_rhai(None, |rhai| rhai.call_native_fn_raw(name, !arguments.is_empty(), arguments))
    }

    pub(crate) fn evaluate(&self, this: &mut Dynamic, expr: &Expr) -> Result<Dynamic> {
        self.with_rhai(Some(this), |rhai| rhai.eval_expression_tree(&expr.into()))
    }

    /// What Rhai's `for` would loop over.
    pub(crate) fn iterate(&self, items: Dynamic) -> Option<Box<dyn Iterator<Item = Result<Dynamic>>>> {
        Some(self.idle_rhai().get_iter(items.type_id())?(items))
    }
}
