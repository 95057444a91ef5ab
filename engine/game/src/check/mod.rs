//! What can be found wrong without playing. Loading, reloading and `hotfoot check` all use these.
//!
//! An error refuses a save or stops a launch, so each check stays silent where a valid game could be meant.

mod arguments;
mod calls;
mod faults;
pub(crate) mod known;
mod lost_writes;
mod members;
pub(crate) mod nodes;
mod properties;
mod scene;
mod script;
mod settings;
mod shapes;
mod sprites;
pub(crate) mod subject;
pub(crate) mod survey;
mod traps;
mod usage;

pub(crate) use faults::Faulty;
pub(crate) use scene::{hidden_properties, scene};
pub(crate) use script::script;
pub(crate) use settings::settings;

#[cfg(test)]
mod tests;
