//! Hot reload of a running game, on files in memory. `tests/binary` has those that need real ones.

mod awaiting;
mod callbacks;
mod data;
mod debugging;
mod errors;
mod fields;
mod files;
mod inheritance;
mod joints;
mod keyframes;
mod memory;
mod renames;
mod rig;
mod scenes;
mod settings;
mod themes;
mod timeline;
mod tuning;
