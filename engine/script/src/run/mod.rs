//! Calling script functions and closures.

mod call;
mod prepared;
mod updates;
mod versions;

pub(crate) use prepared::Prepared;
pub use updates::Updates;
