//! The runtime: commands, the window, pads and the watcher, around one `Game`.

pub mod keys;
pub mod pads;
pub mod watcher;
