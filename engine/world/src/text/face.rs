//! The glyphs of one font file.

use std::sync::Arc;

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use swash::FontRef;

/// The built-in font is a light one. Widening its strokes by this, in ems, makes it stand out from a game.
const BUILT_IN_BOLDNESS: f32 = 0.02;

pub(super) type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// One file's glyphs.
pub(super) struct Face {
    pub bytes: Bytes,
    offset: u32,
    key: swash::CacheKey,
    /// In ems.
    pub boldness: f32,
}

impl Face {
    pub fn new(bytes: Bytes, boldness: f32) -> Option<Self> {
        let FontRef { offset, key, .. } = FontRef::from_index((*bytes).as_ref(), 0)?;
        Some(Self { bytes, offset, key, boldness })
    }

    pub fn built_in() -> [Self; 2] {
        [(UBUNTU_LIGHT, BUILT_IN_BOLDNESS), (HACK_REGULAR, 0.0)]
            .map(|(bytes, boldness)| Self::new(Arc::new(bytes), boldness).expect("built-in fonts are whole"))
    }

    pub fn tables(&self) -> FontRef<'_> {
        FontRef { data: (*self.bytes).as_ref(), offset: self.offset, key: self.key }
    }

    /// Readers take a missing table for an empty one, so a file that was cut short would load and draw nothing.
    pub fn is_whole(&self) -> bool {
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
