//! Errors are Rhai's own, so `try` and `catch` treat the engine's like any other.

use std::any::Any;

use rhai::{EvalAltResult, Position};

pub type Error = Box<EvalAltResult>;
pub type Result<T> = std::result::Result<T, Error>;

/// An error whose report ends with a cure.
pub fn error_with_help(cause: impl AsRef<str>, help: impl Into<Option<String>>) -> Error {
    match help.into() {
        Some(help) => format!("{}\n{help}", cause.as_ref()).into(),
        None => cause.into(),
    }
}

/// A problem that has its own place, such as a fault in a scene file, as an error that `try` does not catch.
pub fn error_from_problem(problem: hotfoot_problem::Problem) -> Error {
    EvalAltResult::ErrorTerminated(rhai::Dynamic::from(problem), Position::NONE).into()
}

/// Gives the error a position unless it has one.
#[cold]
pub fn at(mut error: Error, position: Position) -> Error {
    if error.position().is_none() {
        error.set_position(position);
    }
    error
}

/// An error that `try` does not catch.
#[cold]
pub fn fatal(message: impl Into<String>) -> Error {
    EvalAltResult::ErrorTerminated(message.into().into(), Position::NONE).into()
}

#[cold]
pub fn error_from_panic(panic: Box<dyn Any + Send>) -> Error {
    let text = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    fatal(format!("Hotfoot itself failed here: {}", text.unwrap_or("no cause was given")))
}

/// The message for a call with another number of arguments than any of `taken`.
pub fn wrong_argument_count(name: &str, taken: impl IntoIterator<Item = usize>, given: usize) -> String {
    let mut taken: Vec<_> = taken.into_iter().collect();
    taken.sort_unstable();
    taken.dedup();
    let noun = if taken == [1] { "argument" } else { "arguments" };
    let taken: Vec<_> = taken.iter().map(usize::to_string).collect();
    format!("`{name}` takes {} {noun}, not {given}", taken.join(" or "))
}

#[cold]
pub(crate) fn not_constant(name: &str) -> Error {
    let cause = format!("a constant, or a tunable's default, cannot depend on `{name}`");
    error_with_help(cause, "compute it in a plain `let`, or in `ready`".to_owned())
}
