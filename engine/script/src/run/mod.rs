//! Calling script functions and closures.

mod call;
mod prepared;
mod versions;

pub(crate) use prepared::Prepared;
