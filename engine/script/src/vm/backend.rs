//! Cranelift, the time that it may take, and the code that it makes.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use cranelift_codegen::Context;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::Entry;
use crate::Kinds;
use crate::value::layout::Layout;

/// Time in one tick for compiling functions that are merely warm: a quarter of a frame.
const BUDGET: Duration = Duration::from_millis(4);

#[derive(Default)]
pub(crate) struct Compiler {
    backend: OnceCell<Result<RefCell<Backend>, String>>,
    spent: Cell<Duration>,
}

pub(crate) struct Backend {
    pub isa: OwnedTargetIsa,
    pub layout: Layout,
    pub context: Context,
    pub builder: FunctionBuilderContext,
}

pub(crate) struct Code {
    pub entry: Entry,
    pub likely_result: Kinds,
    module: Option<JITModule>,
    /// Constants that the code points at.
    _kept: Vec<Rc<dyn Any>>,
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: code is dropped with all its binding's versions, which are all that point at it. A
            // running call keeps its instance and so that binding, and reloads happen between calls.
            unsafe { module.free_memory() };
        }
    }
}

impl Compiler {
    pub fn renew_budget(&self) {
        self.spent.take();
    }

    pub fn has_budget(&self) -> bool {
        self.spent.get() < BUDGET
    }

    /// Lends the backend, and counts the time against the budget.
    pub fn with_backend(
        &self,
        work: impl FnOnce(&mut Backend) -> Result<Code, String>,
    ) -> Result<Code, String> {
        let start = Instant::now();
        let backend = self.backend.get_or_init(|| Backend::new().map(RefCell::new)).as_ref()?;
        let code = work(&mut backend.borrow_mut());
        self.spent.set(self.spent.get() + start.elapsed());
        code
    }
}

impl Backend {
    fn new() -> Result<Self, String> {
        if !cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little")) {
            return Err("there is no compiler for this processor".to_owned());
        }
        let mut flags = settings::builder();
        let verify = if cfg!(debug_assertions) { "true" } else { "false" };
        let chosen = [
            ("opt_level", "speed"),
            ("enable_verifier", verify),
            ("is_pic", "false"),
            ("unwind_info", "false"),
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
        ];
        for (name, value) in chosen {
            flags.set(name, value).map_err(|error| error.to_string())?;
        }
        let isa = cranelift_native::builder()?
            .finish(settings::Flags::new(flags))
            .map_err(|error| error.to_string())?;
        Ok(Self {
            isa,
            layout: Layout::probe()
                .ok_or("this build lays values out otherwise than the compiler expects")?,
            context: Context::new(),
            builder: FunctionBuilderContext::new(),
        })
    }

    /// Makes machine code of the function in `context`, to follow the entry `before`.
    pub fn finish(
        &mut self,
        before: Entry,
        likely_result: Kinds,
        kept: Vec<Rc<dyn Any>>,
    ) -> Result<Code, String> {
        let module = JITModule::new(JITBuilder::with_isa(self.isa.clone(), default_libcall_names()));
        let mut code = Code { entry: before, likely_result, module: Some(module), _kept: kept };
        if let Some(module) = &mut code.module {
            code.entry =
                self.define(module).map_err(|error| format!("no machine code could be made: {error:?}"))?;
        }
        Ok(code)
    }

    fn define(&mut self, module: &mut JITModule) -> Result<Entry, Box<cranelift_module::ModuleError>> {
        let id = module.declare_anonymous_function(&self.context.func.signature)?;
        module.define_function(id, &mut self.context)?;
        module.finalize_definitions()?;
        // SAFETY: the function was made with `Entry`'s signature, in the platform's C convention.
        Ok(unsafe { std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id)) })
    }
}
