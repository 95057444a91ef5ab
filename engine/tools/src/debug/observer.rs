//! Turns the interpreter's trace into a call stack, and calls before and after each instruction.

use std::cell::RefCell;
use std::rc::Rc;

use hotfoot_problem::{Caller, Place};
use hotfoot_script::interpret::{Activation, TraceEvent, Tracer};
use hotfoot_script::{FunctionRef, Node, Position, Vm};

/// Runaway recursion has a thousand.
const MAX_CALLERS: usize = 32;

/// A place in a function, which is cheaper to keep than a [`Place`].
#[derive(Clone)]
pub(crate) struct CodePoint {
    pub function: FunctionRef,
    pub position: Position,
    /// Instructions are numbered from 1 as they run, so a number means the same one each time that a tick is run.
    pub step: u64,
}

impl CodePoint {
    pub fn place(&self) -> Place {
        self.function.unit.place(self.position.or_else(self.function.position))
    }
}

pub(crate) struct Call {
    pub node: Node,
    pub at: CodePoint,
    /// The instruction that is running.
    pc: Option<usize>,
}

/// How far the traced work has come.
pub(crate) struct Progress {
    /// Outermost first.
    pub stack: Vec<Call>,
    /// What changes the game while no script runs.
    pub agent: &'static str,
    pub steps: u64,
    /// The step whose error no script has caught.
    pub failed_step: Option<u64>,
}

impl Progress {
    /// Innermost first.
    pub fn callers(&self) -> Vec<Caller> {
        let caller = |call: &Call| Caller { function: call.at.function.title(), place: call.at.place() };
        self.stack.iter().rev().take(MAX_CALLERS).map(caller).collect()
    }
}

pub(crate) trait Observer: 'static {
    /// The engine may have changed the game, on its own or for the instruction on top of the stack.
    fn after_engine(&mut self, _: &Vm, _: &Progress) {}
    fn enter(&mut self, _: &Vm, _: &Progress, _: &Activation) {}
    fn before(&mut self, _: &Vm, _: &Progress, _: &Activation) {}
    /// Not for a `return`, an `await` or an instruction that fails.
    fn after(&mut self, _: &Vm, _: &Progress, _: &Activation) {}
    fn leave(&mut self, _: &Vm, _: &Progress, _: &Activation) {}
}

/// Only notes where a tick fails.
impl Observer for () {}

struct Driver<O>(RefCell<(O, Progress)>);

impl<O: Observer> Tracer for Driver<O> {
    fn trace(&self, vm: &Vm, event: TraceEvent) {
        let (observer, progress) = &mut *self.0.borrow_mut();
        match event {
            TraceEvent::Stage(agent) => {
                observer.after_engine(vm, progress);
                progress.agent = agent;
            }
            TraceEvent::Enter(frame) => {
                observer.after_engine(vm, progress);
                let function = frame.function.function.clone();
                let at = CodePoint { position: function.position, function, step: progress.steps };
                progress.stack.push(Call { node: frame.node, at, pc: None });
                observer.enter(vm, progress, &frame);
            }
            TraceEvent::Step(frame) => {
                if let Some(pc) = progress.stack.last().and_then(|call| call.pc) {
                    observer.after(vm, progress, &Activation { pc, ..frame });
                }
                (progress.steps, progress.failed_step) = (progress.steps + 1, None);
                if let Some(call) = progress.stack.last_mut() {
                    call.pc = Some(frame.pc);
                    (call.at.position, call.at.step) =
                        (frame.function.chunk.positions[frame.pc], progress.steps);
                }
                observer.before(vm, progress, &frame);
            }
            TraceEvent::Leave { frame, has_failed } => {
                if has_failed {
                    observer.after_engine(vm, progress);
                    progress.failed_step =
                        progress.failed_step.or(progress.stack.last().map(|it| it.at.step));
                }
                observer.leave(vm, progress, &frame);
                progress.stack.pop();
            }
        }
    }
}

/// Does `work` on the interpreter. `agent` is what changes the game before the first stage.
pub(crate) fn observe<O: Observer, R>(
    vm: &Vm,
    observer: O,
    agent: &'static str,
    work: impl FnOnce() -> R,
) -> (O, Progress, R) {
    let progress = Progress { stack: Vec::new(), agent, steps: 0, failed_step: None };
    let driver = Rc::new(Driver(RefCell::new((observer, progress))));
    let result = vm.traced(driver.clone(), work);
    let (mut observer, progress) = Rc::into_inner(driver).expect("the VM has let go of it").0.into_inner();
    observer.after_engine(vm, &progress);
    (observer, progress, result)
}
