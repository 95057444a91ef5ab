//! The simulation: ticks, spawning, signals, hot reload and rewind. These are functions of a VM, which both the script
//! API and `Game` call.

pub mod awaiting;
pub mod bindings;
mod capture;
pub mod drawing;
pub mod faults;
pub mod hash;
pub(crate) mod keyframes;
pub mod locale;
pub mod maps;
pub(crate) mod members;
mod menus;
pub mod nodes;
pub mod process_order;
pub mod recovery;
pub mod reload;
mod renames;
pub mod running;
pub mod scenes;
pub mod signals;
pub mod snapshots;
pub mod tick;
mod timers;
mod tracks;
pub(crate) mod tweens;
pub(crate) mod watches;
