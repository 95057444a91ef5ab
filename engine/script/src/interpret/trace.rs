//! Tracing: a copy of the interpreter's loop that reports each instruction before it runs.
//!
//! Only [`Vm::traced`] names that copy, so a program that never traces does not have it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::frame::Frame;
use super::run;
use crate::bytecode::{Instruction, Operand};
use crate::vm::Specialization;
use crate::{Node, Result, Value, Vm};

/// A running function, at one of its instructions.
pub struct Activation<'a> {
    pub function: &'a Specialization,
    pub node: Node,
    pub registers: &'a [Value],
    pub pc: usize,
}

pub enum TraceEvent<'a> {
    /// The function starts, or goes on after an `await` or in a `catch`.
    Enter(Activation<'a>),
    /// The instruction is about to run.
    Step(Activation<'a>),
    /// The function returns or waits, or its instruction has failed.
    Leave { frame: Activation<'a>, has_failed: bool },
    /// See [`Vm::begin_stage`].
    Stage(&'static str),
}

/// It may read the game, but must not change it or run scripts.
pub trait Tracer {
    fn trace(&self, vm: &Vm, event: TraceEvent);
}

type Run = fn(Frame, &Specialization, &mut usize, &mut Value) -> Result<()>;

pub(crate) struct Tracing {
    /// The loop for functions that the compiler takes no notes of.
    pub(super) run: Cell<Run>,
    tracer: RefCell<Option<Rc<dyn Tracer>>>,
}

impl Default for Tracing {
    fn default() -> Self {
        Self { run: Cell::new(run::<false, false>), tracer: RefCell::default() }
    }
}

impl<'a> Activation<'a> {
    fn of(frame: &'a Frame, function: &'a Specialization, pc: usize) -> Self {
        Self { function, node: frame.this.node(), registers: frame.registers, pc }
    }

    pub fn instruction(&self) -> &'a Instruction {
        &self.function.chunk.code[self.pc]
    }

    pub fn peek(&self, operand: Operand) -> &'a Value {
        match operand {
            Operand::Copy(register) | Operand::Move(register) => &self.registers[register as usize],
            Operand::Constant(index) => &self.function.chunk.constants[index as usize],
        }
    }
}

impl Vm {
    /// Does `work` on the interpreter alone, and tells `tracer` of all that scripts do in it. Only between calls.
    pub fn traced<R>(&self, tracer: Rc<dyn Tracer>, work: impl FnOnce() -> R) -> R {
        let Tracing { run, tracer: current } = &self.tracing;
        let outer =
            (run.replace(run_traced), current.replace(Some(tracer)), self.interprets_only.replace(true));
        let result = work();
        run.set(outer.0);
        current.replace(outer.1);
        self.interprets_only.set(outer.2);
        result
    }

    /// Tells the tracer, if there is one, what changes the game from here on when no script does.
    #[inline]
    pub fn begin_stage(&self, agent: &'static str) {
        if self.interprets_only.get() {
            self.trace(TraceEvent::Stage(agent));
        }
    }

    fn trace(&self, event: TraceEvent) {
        if let Some(tracer) = &*self.tracing.tracer.borrow() {
            tracer.trace(self, event);
        }
    }
}

fn run_traced(frame: Frame, function: &Specialization, at: &mut usize, result: &mut Value) -> Result<()> {
    // A script is loaded only once, so its constants are no part of the tick that loads it.
    if frame.vm.is_computing_constant() {
        return run::<false, false>(frame, function, at, result);
    }
    frame.vm.trace(TraceEvent::Enter(Activation::of(&frame, function, *at)));
    let outcome =
        run::<false, true>(Frame { registers: &mut *frame.registers, ..frame }, function, at, result);
    let has_failed = outcome.is_err();
    frame.vm.trace(TraceEvent::Leave { frame: Activation::of(&frame, function, *at), has_failed });
    outcome
}

pub(super) fn step(frame: &Frame, function: &Specialization, pc: usize) {
    frame.vm.trace(TraceEvent::Step(Activation::of(frame, function, pc)));
}
