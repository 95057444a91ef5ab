//! A loaded TrueType or OpenType font: its tables and its shaper.

use swash::{FontRef, tag_from_bytes};

use super::shaper::FontShaper;

pub(super) struct OpenType {
    pub shaper: FontShaper,
    pub offset: u32,
    pub key: swash::CacheKey,
    /// How much its strokes are always widened, in ems.
    pub boldness: f32,
    pub has_color: bool,
}

pub(super) fn has_table(font: FontRef, name: &[u8; 4]) -> bool {
    font.table(tag_from_bytes(name)).is_some()
}

impl OpenType {
    pub fn tables(&self) -> FontRef<'_> {
        FontRef { data: self.shaper.bytes(), offset: self.offset, key: self.key }
    }

    /// The name of its colour glyphs' format, if the rasterizer lacks that.
    pub fn unsupported_color_format(&self) -> Option<&'static str> {
        let font = self.tables();
        match font.table(tag_from_bytes(b"COLR")) {
            _ if has_table(font, b"CBDT") || has_table(font, b"sbix") => None,
            // Version 1, with no glyphs in the layers of version 0.
            Some([0, 1, 0, 0, ..]) => Some("COLRv1"),
            Some(_) => None,
            None => has_table(font, b"SVG ").then_some("SVG"),
        }
    }
}
