//! What a shipped game needs round its [`Game`](hotfoot_game::Game): the window, the game loop, gamepads, sound
//! output and save files. `hotfoot-player` is this crate alone, and `hotfoot` adds the tools through [`Session`].
//! In a browser, `browser` stands in for the command line, files and threads.

pub mod atomic_file;
#[cfg(target_family = "wasm")]
pub mod browser;
pub mod clock;
#[cfg(not(target_family = "wasm"))]
mod crash_recording;
pub mod failure;
mod fingers;
#[cfg(not(target_family = "wasm"))]
pub mod interrupt;
pub mod keys;
mod languages;
pub mod licenses;
mod log;
mod pads;
#[cfg(not(target_family = "wasm"))]
mod play;
mod runner;
mod session;
#[cfg(not(target_family = "wasm"))]
pub mod shipped;
pub mod slug;
mod sound;
pub mod stamp;
#[cfg(not(target_family = "wasm"))]
mod storage;
pub mod terminal;
mod window;

#[cfg(not(target_family = "wasm"))]
pub use play::{Ending, PlayOptions, Playthrough};
pub use session::{Session, WindowHooks};
pub use window::{Clipboard, DrawTimes};

/// Scripts' strings, arrays and maps are many small allocations, at which mimalloc is faster than the C library.
#[cfg(target_os = "linux")]
pub use mimalloc::MiMalloc as Allocator;
#[cfg(not(any(target_os = "linux", target_family = "wasm")))]
pub use std::alloc::System as Allocator;
/// It is faster and smaller than Rust's own for WebAssembly.
#[cfg(target_family = "wasm")]
pub use talc::wasm::{WasmDynamicTalc as Allocator, new_wasm_dynamic_allocator};
