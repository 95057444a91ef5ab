//! A glyph's pixels, and the key that they are cached by.

use glam::{IVec2, UVec2};

use super::style::Synthesis;

/// In pixels. A glyph that extends further from its origin comes from a corrupt font, and is skipped.
pub(super) const MAX_GLYPH_EXTENT: f32 = 2048.0;

/// The glyph cache's key: all that a glyph's pixels depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub face: u64,
    pub synthesis: Synthesis,
    pub glyph: u16,
    /// The bits of its size in pixels per em.
    pub size: u32,
    /// How far right of a whole pixel its origin is, in quarters of a pixel.
    pub subpixel_offset: u8,
    /// The outline's width, in quarters of a pixel. If it is not 0, the outline is drawn instead of the glyph.
    pub outline: u16,
}

/// A rasterized glyph. It has a transparent border, so that its edges stay smooth when it is rotated.
pub struct GlyphImage {
    /// From the glyph's origin to the image's top left.
    pub corner: IVec2,
    pub size: UVec2,
    /// Rows from the top down, not premultiplied.
    pub rgba: Vec<u8>,
    /// Whether it has colours of its own, as an emoji may. Any other glyph is tinted by its text's colour.
    pub is_colored: bool,
}

impl GlyphImage {
    /// `data` has one byte for each pixel, or four.
    pub(super) fn new(corner: IVec2, size: UVec2, data: &[u8]) -> Option<Self> {
        let (width, count) = (size.x as usize, size.element_product() as usize);
        let is_colored = data.len() == count * 4;
        if count == 0 || size.max_element() as f32 > MAX_GLYPH_EXTENT {
            return None;
        }
        let size = size + 2;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        for at in 0..count {
            pixels[(at / width + 1) * (width + 2) + at % width + 1] =
                if is_colored { data.as_chunks().0[at] } else { [255, 255, 255, data[at]] };
        }
        Some(Self { corner: corner - 1, size, rgba: pixels.into_flattened(), is_colored })
    }
}
