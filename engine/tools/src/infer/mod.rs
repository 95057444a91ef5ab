//! Type inference, for `check` and the language server: what a value may be, before the game runs.
//!
//! `check` feeds it a parsed script, and `ide` the tokens of a half-typed one.

mod collections;
pub(crate) mod known;
pub(crate) mod nodes;
mod rules;
pub(crate) mod survey;
pub(crate) mod variables;
