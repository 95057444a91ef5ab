//! The runtime: commands, the window, pads and the watcher, around one `Game`.

pub mod clock;
pub mod commands;
mod inspector;
mod interrupt;
mod keys;
mod log;
mod lsp;
mod overlay;
mod pads;
pub mod recording;
mod session;
mod sound;
mod storage;
mod terminal;
mod watcher;
mod whole_file;
mod window;

/// Scripts' strings, arrays and maps are many small blocks, which this makes faster than the C library does.
#[cfg(target_os = "linux")]
pub use mimalloc::MiMalloc as Allocator;
#[cfg(not(target_os = "linux"))]
pub use std::alloc::System as Allocator;
