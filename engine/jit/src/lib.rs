//! The just-in-time compiler, and the rest of what a desktop gives scripts.
//!
//! It is speculative. A function or a loop is compiled on the interpreter's notes, with a guard for each thing that they
//! suggest. A guard that fails deoptimizes: the frame goes back to the interpreter, which notes what is new, and the
//! code is made again. Whatever has no fast path here calls the same operations as the interpreter does.
//!
//! | Job | Module |
//! |---|---|
//! | The clock, the watchdog's thread and the deep stack | [`platform`] |
//! | When to compile, and entering code | [`tiers`] |
//! | Bytecode to Cranelift's IR | [`emit`] |
//! | That to machine code, on another thread and through a cache | [`backend`] |
//! | Leaving code for the interpreter | [`code`] |
//! | What machine code calls | [`runtime`] |
//! | Whether macOS allows machine code | `signature` |

mod backend;
mod code;
mod emit;
mod platform;
mod runtime;
#[cfg(any(target_os = "macos", test))]
mod signature;
mod tiers;

pub use backend::compiled_so_far;
pub use platform::Desktop;
