//! Type inference, for `check` and the language server: what a value may be, before the game runs.
//!
//! `check` feeds it a parsed script, and `ide` the tokens of a half-typed one. For `check` it is conservative: it allows
//! for all that could happen at run time. For `ide` it is optimistic: it goes by what the project's files show.

pub(crate) mod asset_names;
pub(crate) mod calls;
mod children;
mod collections;
pub(crate) mod inferred_type;
pub(crate) mod nodes;
pub(crate) mod resolver;
mod rules;
pub(crate) mod variables;
