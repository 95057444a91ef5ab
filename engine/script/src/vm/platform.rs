//! What scripts need of the machine, which this crate does not assume: a clock, a deep stack and a compiler.

use std::any::Any;
use std::rc::{Rc, Weak};
use std::time::Duration;

use super::{Alarm, Specialization};
use crate::{Error, Instance, Result, Value, Vm};

pub trait Platform {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;

    /// The bytes that the process takes.
    fn memory(&self) -> Option<usize> {
        None
    }

    /// Calls [`Alarm::look`] now and then from another thread, if there is one. Only the interpreter looks by itself.
    fn watch(&self, _alarm: std::sync::Weak<Alarm>) {}

    /// Without one, looks may be far apart because instructions were slow.
    fn has_watch_thread(&self) -> bool {
        true
    }

    /// Where the stack may be too small for the limits: whether it has room for some more calls.
    fn has_stack_left(&self) -> Option<bool> {
        None
    }

    /// Runs `work` on a stack that is deep enough for the [limits](crate::limits). It is given the address below which
    /// no call may start, or 0 if that is not known.
    fn on_deep_stack(&self, work: &mut dyn FnMut(usize)) {
        work(0);
    }

    /// What looks after the function's machine code, if there is a compiler.
    fn compiled(&self, _function: Weak<Specialization>) -> Option<Rc<dyn Compiled>> {
        None
    }
}

/// A function's machine code. It decides when to make some, and until then leaves the function to the interpreter.
pub trait Compiled: Any {
    /// Runs the whole function. It takes the inputs, but for a `this` that it gives back.
    fn call(&self, vm: &Vm, this: &Rc<Instance>, inputs: &mut [Value], result: &mut Value) -> Result<()>;

    /// On-stack replacement: runs that loop of an interpreted frame, from its start until it ends or gives up. An index past
    /// the loops is that of an [entry point](crate::bytecode::Chunk::entry_point).
    fn enter_loop(
        &self,
        vm: &Vm,
        this: &Rc<Instance>,
        index: usize,
        registers: &mut [Value],
    ) -> Option<Resumed>;

    /// Whether the whole function has machine code.
    fn has_code(&self) -> bool;

    /// Why calls are interpreted, if they are.
    fn why_interpreted(&self) -> Option<String>;

    /// Why it can never be compiled, and so needs no notes.
    fn refusal(&self) -> Option<&str>;

    /// Stops using its code. That is freed unless a script may be running.
    fn discard(&self, may_be_running: bool);
}

/// Where the interpreter goes on after a compiled loop.
pub enum Resumed {
    At(usize),
    Failed(usize, Error),
}
