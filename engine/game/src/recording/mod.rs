//! Input recordings for deterministic replay: how a game started and all its input, with a hash of each tick to detect
//! a desync.

mod digest;
mod fields;
mod format;
pub mod input_log;
mod replay;
mod words;

use crate::recording::input_log::Track;
use crate::state::save_data::Kept;

pub use digest::digest;
pub use fields::{FieldList, note_fields};
pub use format::{RECORDING_EXTENSION, Written};
pub use replay::Replay;

/// All that a game's first state depends on, beside its files.
#[derive(Clone, Default)]
pub struct Start {
    pub seed: u64,
    pub scene: String,
    pub kept: Kept,
}

#[derive(Clone)]
pub struct Recording {
    pub start: Start,
    pub track: Track,
    /// Each tick's hash, from tick 0 for as far as they are known.
    pub hashes: Vec<u32>,
    pub fields: Vec<FieldList>,
}
