//! Carrying a running game over to new versions of its scripts.

mod closures;
mod fields;
mod fingerprint;
mod past;

pub use past::Replacements;
