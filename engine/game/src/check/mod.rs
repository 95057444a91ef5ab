//! Static analysis: type checks and lints for scripts, scenes and settings. Loading, hot reload and `hotfoot check` all
//! use it.
//!
//! An error rejects a file change or stops a launch, so no check reports one where the game could be valid.

mod arguments;
mod calls;
mod fields;
mod flow;
mod habits;
mod initialisers;
mod keys;
pub(crate) mod load;
mod lost_writes;
pub(crate) mod maps;
mod members;
mod modules;
mod operations;
mod properties;
mod scene;
mod script;
mod settings;
mod shapes;
mod signals;
mod slips;
mod sprites;
pub(crate) mod subject;
mod traps;
mod usage;
mod uses;

pub(crate) use fields::hidden_properties;

#[cfg(test)]
mod tests;
