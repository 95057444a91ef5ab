//! Carrying a running game over to new versions of its scripts.

mod closures;
mod coroutines;
mod fields;
mod fingerprint;
mod past;

pub use coroutines::Migration;
pub use past::Replacements;
