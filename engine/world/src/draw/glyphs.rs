//! The glyphs that a draw list's text needs, as pixels.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::text::{Font, GlyphImage, GlyphKey, Rasteriser};

/// Pixels that may pile up beyond twice what one frame needs, before all are dropped: half an atlas page.
const SPARE_PIXELS: usize = 2 << 20;
/// Past this many pixels, new glyphs are drawn coarsely; past twice as many, not at all.
const CROWDED_PIXELS: usize = 16 << 20;
/// What a glyph counts for beyond its pixels, so that blank and tiny ones are limited too.
const ENTRY_PIXELS: usize = 64;

/// It only grows, until it is emptied and its `era` changes, so a renderer uploads just what is new.
#[derive(Default)]
pub struct Glyphs {
    era: u64,
    images: Vec<GlyphImage>,
    numbers: FxHashMap<GlyphKey, Option<u32>>,
    pixels: usize,
    /// What the first frame of this era needed.
    needed: Option<usize>,
    rasteriser: Rasteriser,
}

impl Glyphs {
    /// No two lists share one once they hold glyphs.
    pub fn era(&self) -> u64 {
        self.era
    }

    /// By the numbers that pieces name them with.
    pub fn images(&self) -> &[GlyphImage] {
        &self.images
    }

    pub(super) fn begin_frame(&mut self) {
        static NEXT_ERA: AtomicU64 = AtomicU64::new(1);
        let needed = *self.needed.get_or_insert(self.pixels);
        if self.era == 0 || self.pixels > (2 * needed).min(needed.max(CROWDED_PIXELS)) + SPARE_PIXELS {
            self.era = NEXT_ERA.fetch_add(1, Ordering::Relaxed);
            (self.images, self.numbers, self.pixels, self.needed) = Default::default();
        }
    }

    fn is_crowded(&self) -> bool {
        self.pixels > CROWDED_PIXELS
    }

    /// Whether there is room for a glyph at its full size, or it is here already.
    pub(super) fn has_room_for(&self, key: &GlyphKey) -> bool {
        !self.is_crowded() || self.numbers.contains_key(key)
    }

    /// `None` if there is nothing to draw.
    #[inline]
    pub(super) fn look_up(&mut self, font: &Font, key: GlyphKey) -> Option<(u32, &GlyphImage)> {
        let number = self.numbers.get(&key).copied().unwrap_or_else(|| self.add(font, key))?;
        Some((number, &self.images[number as usize]))
    }

    #[cold]
    fn add(&mut self, font: &Font, key: GlyphKey) -> Option<u32> {
        if self.pixels > 2 * CROWDED_PIXELS {
            return None;
        }
        self.pixels += ENTRY_PIXELS;
        let number = self.rasteriser.draw(font, key).map(|image| {
            self.pixels += image.size.element_product() as usize;
            self.images.push(image);
            self.images.len() as u32 - 1
        });
        self.numbers.insert(key, number);
        number
    }
}
