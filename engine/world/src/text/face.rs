//! A font face: the data and tables of one font file, and the built-in faces.

use std::sync::Arc;

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use swash::FontRef;

/// The built-in font has a light weight. Its strokes are widened by this, in ems, so that it is legible over a game.
const BUILT_IN_BOLDNESS: f32 = 0.02;

pub(super) type FontBytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The data of one font file.
pub(super) struct Face {
    pub bytes: FontBytes,
    offset: u32,
    key: swash::CacheKey,
    /// Synthetic bold: how much the strokes are widened, in ems.
    pub boldness: f32,
}

impl Face {
    pub fn new(bytes: FontBytes, boldness: f32) -> Option<Self> {
        let FontRef { offset, key, .. } = FontRef::from_index((*bytes).as_ref(), 0)?;
        Some(Self { bytes, offset, key, boldness })
    }

    pub fn built_in() -> [Self; 2] {
        [(UBUNTU_LIGHT, BUILT_IN_BOLDNESS), (HACK_REGULAR, 0.0)]
            .map(|(bytes, boldness)| Self::new(Arc::new(bytes), boldness).expect("built-in fonts are valid"))
    }

    pub fn tables(&self) -> FontRef<'_> {
        FontRef { data: (*self.bytes).as_ref(), offset: self.offset, key: self.key }
    }

    /// Whether every table lies within the file. The parsers treat a missing table as empty, so a truncated
    /// file would otherwise load and draw nothing.
    pub fn is_complete(&self) -> bool {
        let (bytes, start) = (self.tables().data, self.offset as usize);
        let number = |at: usize, length: usize| {
            Some(bytes.get(at..at + length)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
        };
        let end_of = |table: u64| {
            let record = start + 12 + 16 * table as usize;
            Some(number(record + 8, 4)? + number(record + 12, 4)?)
        };
        let fits = |table| end_of(table).is_some_and(|end| end <= bytes.len() as u64);
        number(start + 4, 2).is_some_and(|tables| (0..tables).all(fits))
    }
}
