//! The simulation: ticks, spawning, signals, hot reload and rewind. These are functions of a VM, which both the script
//! API and `Game` call.

pub(crate) mod assign;
pub(crate) mod bindings;
mod capture;
pub(crate) mod drawing;
pub(crate) mod faults;
pub(crate) mod hash;
pub(crate) mod maps;
mod menus;
pub(crate) mod nodes;
pub(crate) mod order;
pub(crate) mod recovery;
pub(crate) mod reload;
mod renames;
pub(crate) mod rerun;
pub(crate) mod rewind;
pub(crate) mod running;
pub(crate) mod scenes;
pub(crate) mod signals;
pub(crate) mod snapshots;
pub(crate) mod tick;
mod timers;
pub(crate) mod tweens;
