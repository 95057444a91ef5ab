//! The runtime: commands, the window, pads and the watcher, around one `Game`.

pub mod clock;
pub mod keys;
mod overlay;
pub mod pads;
pub mod watcher;
pub mod window;
