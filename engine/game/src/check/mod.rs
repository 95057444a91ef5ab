//! What can be found wrong without playing. Loading, reloading and `hotfoot check` all use these.
//!
//! An error refuses a save or stops a launch, so each check stays silent where a valid game could be meant.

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
