//! Hot reload of a running game, on files in memory. `tests/binary` has those that need real ones.

mod callbacks;
mod errors;
mod fields;
mod files;
mod memory;
mod renames;
mod rig;
mod scenes;
mod settings;
mod timeline;
mod tuning;
