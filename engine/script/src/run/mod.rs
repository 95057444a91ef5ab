//! Calling script functions and closures.

mod call;
mod coroutines;
mod prepared;

pub(crate) use coroutines::start_task;
pub(crate) use prepared::Prepared;
