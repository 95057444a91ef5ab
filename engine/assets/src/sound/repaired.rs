//! A sound file in the strict form that symphonia reads.

pub(super) struct Repaired {
    pub bytes: Vec<u8>,
    pub is_truncated: bool,
    /// What decodes past this many frames is padding. It is never 0.
    pub max_frames: usize,
}

impl Repaired {
    pub fn new(bytes: Vec<u8>, is_truncated: bool) -> Self {
        Self { bytes, is_truncated, max_frames: usize::MAX }
    }
}
