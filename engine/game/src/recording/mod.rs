//! Input recordings for deterministic replay: how a game started and all its input, with a hash of each tick to detect
//! a desync.

mod digest;
mod event_text;
mod fields;
mod format;
pub mod input_log;
mod replay;

use crate::recording::input_log::InputLog;
use crate::state::save_data::SaveData;

pub use digest::digest;
pub use fields::{FieldList, record_fields};
pub use format::{RECORDING_EXTENSION, RecordingWriter};
pub use replay::Replay;

/// All that a game's first state depends on, beside its files.
#[derive(Clone, Default)]
pub struct StartConditions {
    pub seed: u64,
    pub scene: String,
    pub date: Option<crate::Date>,
    pub platform: Option<crate::Platform>,
    /// The tags of the system's languages.
    pub languages: Vec<String>,
    pub save_data: SaveData,
}

#[derive(Clone)]
pub struct Recording {
    pub start: StartConditions,
    pub input_log: InputLog,
    /// Each tick's hash, from tick 0 for as far as they are known.
    pub hashes: Vec<u32>,
    pub fields: Vec<FieldList>,
}
