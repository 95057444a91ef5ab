//! Cranelift's IR to machine code, on a thread of its own.
#![allow(unsafe_code)]

use std::panic::AssertUnwindSafe;
use std::sync::mpsc::{Sender, channel};

use cranelift_codegen::Context;
use cranelift_codegen::ir::Function;
use cranelift_codegen::isa::{OwnedTargetIsa, TargetFrontendConfig};
use cranelift_codegen::settings::{self, Configurable};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, ModuleError, default_libcall_names};

use crate::backend::Job;
use crate::code::Entry;

pub(crate) struct MachineCode {
    pub entry: Entry,
    module: Option<JITModule>,
}

// SAFETY: only `drop` touches the module, and the code is never changed.
unsafe impl Send for MachineCode {}
// SAFETY: as above.
unsafe impl Sync for MachineCode {}

impl Drop for MachineCode {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: each `Code` holds its job, and is itself kept for as long as it may run.
            unsafe { module.free_memory() };
        }
    }
}

pub(crate) struct Compiler {
    isa: OwnedTargetIsa,
    /// `None` where the system gave no thread.
    worker: Option<Sender<(Function, Job)>>,
}

impl Compiler {
    pub fn new() -> Result<Self, String> {
        if !cfg!(all(any(target_arch = "x86_64", target_arch = "aarch64"), target_endian = "little")) {
            return Err("there is no compiler for this processor".to_owned());
        }
        #[cfg(target_os = "macos")]
        if !std::env::current_exe()
            .and_then(std::fs::read)
            .is_ok_and(|it| super::signature::allows_new_code(&it))
        {
            return Err("this program's signature allows no executable memory".to_owned());
        }
        let mut flags = settings::builder();
        let chosen = [
            ("opt_level", "speed"),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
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
        let ((worker, jobs), target) = (channel::<(Function, Job)>(), isa.clone());
        let work = move || {
            jobs.into_iter().for_each(|(function, job)| _ = job.get_or_init(|| compile(&target, function)))
        };
        let worker = std::thread::Builder::new().name("compiler".to_owned()).spawn(work).ok().map(|_| worker);
        Ok(Self { isa, worker })
    }

    pub fn target(&self) -> TargetFrontendConfig {
        self.isa.frontend_config()
    }

    /// Starts on a job that `is_new`. With `waits`, the job is done when this returns.
    pub fn work_on(&self, job: &Job, function: Function, is_new: bool, waits: bool) {
        match self.worker.as_ref().filter(|_| !waits) {
            Some(worker) if is_new => _ = worker.send((function, job.clone())),
            Some(_) => {}
            None => _ = job.get_or_init(|| compile(&self.isa, function)),
        }
    }
}

fn compile(isa: &OwnedTargetIsa, function: Function) -> Result<MachineCode, String> {
    let mut module = JITModule::new(JITBuilder::with_isa(isa.clone(), default_libcall_names()));
    let define = || -> Result<*const u8, Box<ModuleError>> {
        let id = module.declare_anonymous_function(&function.signature)?;
        module.define_function(id, &mut Context::for_function(function))?;
        module.finalize_definitions()?;
        Ok(module.get_finalized_function(id))
    };
    let start =
        std::panic::catch_unwind(AssertUnwindSafe(define)).map_err(|_| "the compiler failed".to_owned())?;
    let start = start.map_err(|error| format!("no machine code could be made: {error:?}"))?;
    // SAFETY: the function was made with `Entry`'s signature, in the platform's C convention.
    Ok(MachineCode { entry: unsafe { std::mem::transmute::<*const u8, Entry>(start) }, module: Some(module) })
}
