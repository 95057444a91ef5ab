//! Time-travel debugging: questions about the past, answered by running its ticks again.
//!
//! A compiled resimulation finds the tick in which a value changed. That one tick then runs on the interpreter with an
//! [observer](observer::Observer), so ordinary play records nothing.

pub(crate) mod diagnosis;
pub(crate) mod lines;
mod listing;
pub(crate) mod observer;
mod origins;
pub(crate) mod past;
pub(crate) mod plot;
pub(crate) mod search;
mod typos;
pub(crate) mod watched;
pub(crate) mod watchpoint;

pub use diagnosis::{Diagnosis, Note};
pub use listing::{ListedLine, Listing, SourceTrace};
pub use plot::{Plot, Sample};
pub use search::Answer;
pub use typos::Rename;
pub use watchpoint::{Change, Write, Writer};
