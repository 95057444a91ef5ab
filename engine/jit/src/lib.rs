//! The just-in-time compiler, and the rest of what a desktop or a browser gives scripts.
//!
//! It is speculative. A function or a loop is compiled on the interpreter's notes, with a guard for each thing that they
//! suggest. A guard that fails deoptimizes: the frame goes back to the interpreter, which notes what is new, and the
//! code is made again. Whatever has no fast path here calls the same operations as the interpreter does.
//!
//! | Job | Module |
//! |---|---|
//! | The clock, the watchdog and the stack; IR to machine code, or to WebAssembly | `desktop`, `browser` |
//! | When to compile, and entering code | [`tiers`] |
//! | Bytecode to Cranelift's IR | [`emit`] |
//! | The cache of what that is compiled to | [`backend`] |
//! | Leaving code for the interpreter | [`code`] |
//! | What machine code calls | [`runtime`] |

mod backend;
mod code;
mod emit;
mod runtime;
#[cfg_attr(target_family = "wasm", path = "browser/mod.rs")]
#[cfg_attr(not(target_family = "wasm"), path = "desktop/mod.rs")]
mod system;
mod tiers;

pub use backend::compiled_so_far;
pub use system::System;
