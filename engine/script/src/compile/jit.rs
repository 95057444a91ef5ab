//! Drives Cranelift, and owns the code that it makes.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use cranelift_codegen::Context;
use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::Version;
use super::boundary::Entry;
use super::emitter::{Emitter, Subject, signature};
use super::layout::Layout;
use super::stack::FRAME_SLOTS;
use super::types::Type;
use crate::{Instance, Kinds, Slot, Vm};

/// Time in one tick for compiling functions that are merely warm: a quarter of a frame.
const BUDGET: Duration = Duration::from_millis(4);
/// Passes over a function in which its locals' types may still widen. After these they are all unknown.
const PASSES: usize = 8;
/// Expressions in one function. Compiling more would stall the game for seconds.
const LARGEST: usize = 30_000;

#[derive(Default)]
pub(crate) struct Compiler {
    backend: OnceCell<Result<RefCell<Backend>, String>>,
    spent: Cell<Duration>,
}

struct Backend {
    isa: OwnedTargetIsa,
    layout: Layout,
    context: Context,
    builder: FunctionBuilderContext,
}

pub(super) struct Code {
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

    pub(super) fn has_budget(&self) -> bool {
        self.spent.get() < BUDGET
    }

    /// `this` and `inputs` are those of the call that is about to run, and hint at the kinds to expect.
    pub(super) fn compile(
        &self,
        vm: &Vm,
        version: &Version,
        this: &Instance,
        inputs: &[Slot],
    ) -> Result<Code, String> {
        let start = Instant::now();
        let backend = self.backend.get_or_init(|| Backend::new().map(RefCell::new)).as_ref()?;
        let code = backend.borrow_mut().compile(vm, version, this, inputs);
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

    fn compile(
        &mut self,
        vm: &Vm,
        version: &Version,
        this: &Instance,
        inputs: &[Slot],
    ) -> Result<Code, String> {
        let mut size = 0;
        version.function.body.visit(&mut |_| size += 1);
        if size > LARGEST {
            return Err("it is too long to compile: split it".to_owned());
        }
        let subject = Subject {
            vm,
            version,
            this,
            inputs,
            layout: &self.layout,
            size,
            last_uses: super::liveness::last_uses(&version.function),
        };

        // Types only widen, so a pass in which none does has generated the right code.
        let mut types = vec![Type::NEVER; version.function.locals.len()];
        let mut passes = 0;
        let pass = loop {
            self.context.clear();
            self.context.func.signature = signature(self.isa.default_call_conv(), 4);
            let builder = FunctionBuilder::new(&mut self.context.func, &mut self.builder);
            let pass = Emitter::run(builder, self.isa.frontend_config(), &subject, &mut types);
            if !pass.widened {
                break pass;
            }
            passes += 1;
            if passes == PASSES {
                types.iter_mut().for_each(|known| known.possible = Kinds::ANY);
            }
        };
        if pass.slots > FRAME_SLOTS {
            return Err("it holds too many values at once to compile: split it".to_owned());
        }

        let module = JITModule::new(JITBuilder::with_isa(self.isa.clone(), default_libcall_names()));
        let mut code = Code {
            entry: version.entry.get(),
            likely_result: pass.likely_result,
            module: Some(module),
            _kept: pass.kept,
        };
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
