//! Calling script functions and closures.

mod call;
mod prepared;

pub(crate) use prepared::Prepared;
