//! Diagnostics: what is wrong with a project, where, and how to fix it. Every other crate reports with these types.

mod confusables;
mod gdscript;
mod nearest;
mod other_names;
mod problem;
mod source;

pub use confusables::confusable_at;
pub use gdscript::{gdscript_after, gdscript_at};
pub use nearest::{did_you_mean, nearest};
pub use other_names::{is_foreign, our_names};
pub use problem::{Caller, Problem, Severity};
pub use source::{Place, Source};
