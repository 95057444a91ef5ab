//! What a game notes while it plays, so that it can be recorded.

use super::{FieldList, Start};

/// What a game keeps for a recording, beside the timeline's track.
#[derive(Default)]
pub(crate) struct Journal {
    /// `None` until the game has started.
    pub start: Option<Start>,
    /// By tick, from 0, as far as a replay would go as the game has. Only with [`Launch::record`].
    pub hashes: Vec<u32>,
    /// Those that the hashes cover, in the order in which their scripts were first met.
    pub fields: Vec<FieldList>,
    /// A save or an edit has come since the start.
    pub is_altered: bool,
    /// Goes up whenever what has been written may no longer be true.
    pub revision: u64,
}

impl Journal {
    pub fn begin(&mut self, start: Start) {
        *self = Self { start: Some(start), revision: self.revision + 1, ..Self::default() };
    }

    /// A replay has the files as they are now from its first tick, and no edits, so no hash holds for it.
    pub fn alter(&mut self) {
        self.revision += u64::from(!self.hashes.is_empty());
        self.hashes.clear();
        self.fields.clear();
        self.is_altered = true;
    }

    /// The track has changed after that tick's hash.
    pub fn revise_after(&mut self, tick: u64) {
        self.hashes.truncate(tick as usize + 1);
        self.revision += 1;
    }
}
