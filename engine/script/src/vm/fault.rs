//! The call stack of an error on its way out, and the report made from it.

use std::cell::{Cell, RefCell};

use hotfoot_problem::{Caller, Place, Problem};
use rhai::{EvalAltResult, Position};

use crate::error::at;
use crate::explain::explain;
use crate::{Error, FunctionRef, Value, Vm};

pub(crate) type Trace = Vec<(FunctionRef, Position)>;

#[derive(Default)]
pub(crate) struct Fault {
    /// The functions that it has left, each with the place where it was in that function.
    trace: RefCell<Trace>,
    /// The call through which it came into the function that it is in now.
    call: Cell<Option<Position>>,
}

impl Fault {
    /// Notes that the error came out of what is written at `position`.
    #[cold]
    pub fn at(&self, error: Error, position: Position) -> Error {
        if self.trace.borrow().is_empty() {
            return at(error, position);
        }
        self.call.set(Some(position));
        error
    }

    #[cold]
    pub fn leave(&self, function: &FunctionRef, error: &Error) {
        let position = self.call.take().unwrap_or(error.position()).or_else(function.position);
        self.trace.borrow_mut().push((function.clone(), position));
    }

    /// The error has been dealt with. Gives the functions that it had left.
    pub fn forget(&self) -> Trace {
        self.call.set(None);
        self.trace.take()
    }

    /// The error that had left these functions is on its way again.
    pub fn resume(&self, trace: Trace) {
        self.trace.replace(trace);
    }
}

impl Vm {
    /// Gives a place to an error that has not come out of any script function.
    pub fn placed(&self, error: Error, place: impl FnOnce() -> Place) -> Error {
        let has_place = !self.fault.trace.borrow().is_empty();
        if has_place { error } else { crate::error_from_problem(self.report(&error, place)) }
    }

    /// The report of an error that has come out of a script. `otherwise` places one that never got into any.
    pub fn report(&self, error: &Error, otherwise: impl FnOnce() -> Place) -> Problem {
        let caller = |(function, position): &(FunctionRef, Position)| Caller {
            function: function.title(),
            place: function.unit.place(*position),
        };
        let stack: Vec<_> = self.fault.forget().iter().map(caller).collect();
        if let EvalAltResult::ErrorRuntime(value, _) | EvalAltResult::ErrorTerminated(value, _) =
            error.unwrap_inner()
            && let Some(problem) = value.read_lock::<Problem>()
        {
            return Problem {
                stack: problem.stack.iter().cloned().chain(stack).collect(),
                ..problem.clone()
            };
        }
        let (cause, help) = match error.unwrap_inner() {
            // Only the VM can write the host's types as scripts do.
            EvalAltResult::ErrorRuntime(value, _)
                if !value.is_string()
                    && let Ok(text) = self.to_text(Self::write_debug, &Value::from(value.clone())) =>
            {
                (format!("nothing caught this `throw`: {text}"), None)
            }
            EvalAltResult::ErrorRuntime(..) | EvalAltResult::ErrorTerminated(..) => explain(error),
            _ => {
                let (cause, help) = explain(error);
                (self.with_script_type_names(&cause), help)
            }
        };
        let place = stack.first().map_or_else(otherwise, |innermost| innermost.place.clone());
        Problem { stack, ..Problem::error(place, cause).with_help(help) }
    }
}
