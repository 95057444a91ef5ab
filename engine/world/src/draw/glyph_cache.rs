//! The glyph cache: rasterised bitmaps for a draw list's text.

use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use crate::text::{Face, GlyphImage, GlyphKey, Rasterizer};

/// The cache is cleared when it holds this many pixels beyond twice what one frame needs. It is half an atlas page.
const SPARE_PIXELS: usize = 2 << 20;
/// Past this many pixels, new glyphs are rasterised at a low resolution. Past twice as many, they are skipped.
const MAX_FULL_SIZE_PIXELS: usize = 16 << 20;
/// The overhead that each glyph is charged, so that blank and tiny ones are limited too.
const ENTRY_PIXELS: usize = 64;

/// The cache is append-only until it is cleared and its `epoch` changes, so a renderer uploads only what is new.
#[derive(Default)]
pub struct GlyphCache {
    epoch: u64,
    images: Vec<GlyphImage>,
    indices: FxHashMap<GlyphKey, Option<u32>>,
    pixels: usize,
    /// The pixels that the first frame of this epoch needed.
    needed: Option<usize>,
    rasterizer: Rasterizer,
}

impl GlyphCache {
    /// No two caches that hold glyphs have the same epoch.
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    /// Indexed by the glyph numbers in materials.
    pub fn images(&self) -> &[GlyphImage] {
        &self.images
    }

    pub(super) fn begin_frame(&mut self) {
        static NEXT_EPOCH: AtomicU64 = AtomicU64::new(1);
        let needed = *self.needed.get_or_insert(self.pixels);
        if self.epoch == 0 || self.pixels > (2 * needed).min(needed.max(MAX_FULL_SIZE_PIXELS)) + SPARE_PIXELS
        {
            self.epoch = NEXT_EPOCH.fetch_add(1, Ordering::Relaxed);
            (self.images, self.indices, self.pixels, self.needed) = Default::default();
        }
    }

    fn is_low_on_memory(&self) -> bool {
        self.pixels > MAX_FULL_SIZE_PIXELS
    }

    /// Whether there is room for a glyph at its full size, or it is here already.
    pub(super) fn has_room_for(&self, key: &GlyphKey) -> bool {
        !self.is_low_on_memory() || self.indices.contains_key(key)
    }

    /// `None` if there is nothing to draw.
    #[inline]
    pub(super) fn look_up(&mut self, face: &Face, key: GlyphKey) -> Option<(u32, &GlyphImage)> {
        let number = self.indices.get(&key).copied().unwrap_or_else(|| self.add(face, key))?;
        Some((number, &self.images[number as usize]))
    }

    #[cold]
    fn add(&mut self, face: &Face, key: GlyphKey) -> Option<u32> {
        if self.pixels > 2 * MAX_FULL_SIZE_PIXELS {
            return None;
        }
        self.pixels += ENTRY_PIXELS;
        let number = self.rasterizer.draw(face, key).map(|image| {
            self.pixels += image.size.element_product() as usize;
            self.images.push(image);
            self.images.len() as u32 - 1
        });
        self.indices.insert(key, number);
        number
    }
}
