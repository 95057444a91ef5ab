//! The data that a game collects while it plays, so that it can be recorded.

use hotfoot_game::recording::{FieldList, StartConditions};

/// What a recording needs besides the timeline's input log.
#[derive(Default)]
pub(crate) struct RecordingState {
    /// `None` until the game has started.
    pub start: Option<StartConditions>,
    /// Each tick's hash, from tick 0 for as long as a replay would match the game. Only with [`Launch::record`].
    pub hashes: Vec<u32>,
    /// The fields that the hashes cover, in the order in which their scripts were first seen.
    pub fields: Vec<FieldList>,
    /// A file change or a live edit has come since the start.
    pub is_altered: bool,
    /// A version stamp that increases whenever the text already written may be out of date.
    pub revision: u64,
}

impl RecordingState {
    pub fn begin(&mut self, start: StartConditions) {
        *self = Self { start: Some(start), revision: self.revision + 1, ..Self::default() };
    }

    /// A replay runs on the current files from its first tick, and without live edits, so no hash is valid for it.
    pub fn invalidate_hashes(&mut self) {
        self.revision += u64::from(!self.hashes.is_empty());
        self.hashes.clear();
        self.fields.clear();
        self.is_altered = true;
    }

    /// Call this when the input log has changed after that tick's hash was taken.
    pub fn truncate_after(&mut self, tick: u64) {
        self.hashes.truncate(tick as usize + 1);
        self.revision += 1;
    }
}
