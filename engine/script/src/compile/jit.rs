//! Passes over a function until the types of its locals have settled.

use cranelift_frontend::FunctionBuilder;

use super::emitter::{Emitter, Subject, signature};
use super::types::Type;
use crate::vm::{Backend, Code, FRAME_SLOTS, Version};
use crate::{Instance, Kinds, Slot, Vm};

/// Passes over a function in which its locals' types may still widen. After these they are all unknown.
const PASSES: usize = 8;
/// Expressions in one function. Compiling more would stall the game for seconds.
const LARGEST: usize = 30_000;

/// `this` and `inputs` are those of the call that is about to run, and hint at the kinds to expect.
pub(crate) fn compile(vm: &Vm, version: &Version, this: &Instance, inputs: &[Slot]) -> Result<Code, String> {
    let _pause = vm.watchdog.pause();
    vm.compiler.with_backend(|backend| compile_with(backend, vm, version, this, inputs))
}

fn compile_with(
    backend: &mut Backend,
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
        layout: &backend.layout,
        size,
        last_uses: super::liveness::last_uses(&version.function),
    };

    // Types only widen, so a pass in which none does has generated the right code.
    let mut types = vec![Type::NEVER; version.function.locals.len()];
    let mut passes = 0;
    let pass = loop {
        backend.context.clear();
        backend.context.func.signature = signature(backend.isa.default_call_conv(), 4);
        let builder = FunctionBuilder::new(&mut backend.context.func, &mut backend.builder);
        let mut emitter = Emitter::new(builder, &subject, &mut types);
        emitter.function();
        let pass = emitter.finish(backend.isa.frontend_config());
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

    backend.finish(version.entry.get(), pass.likely_result, pass.kept)
}
