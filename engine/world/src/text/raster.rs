//! Rasterizing glyphs: hinting, subpixel positioning, outlines and colour emoji.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{IVec2, UVec2, ivec2, uvec2};
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Join, Mask, Origin, Placement, Stroke, Transform, Vector};

use super::face::{BOLD_GROWTH, Face, FaceData, Synthesis};
use super::open_type::{OpenType, WEIGHT_AXIS};

/// In pixels per em. Up to this size, hinting makes text clearer.
const MAX_HINTED_SIZE: f32 = 36.0;
/// In pixels. A glyph that extends further from its origin comes from a corrupt font, and is skipped.
pub(super) const MAX_GLYPH_EXTENT: f32 = 2048.0;
/// Synthetic italic: how far right a point moves for each unit above the baseline.
pub(super) const SLANT: f32 = 0.22;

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
    fn placed(placement: Placement, data: &[u8]) -> Option<Self> {
        Self::new(ivec2(placement.left, -placement.top), uvec2(placement.width, placement.height), data)
    }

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

#[derive(Default)]
pub(crate) struct Rasterizer(ScaleContext);

impl Rasterizer {
    /// `None` for a glyph that is blank or damaged.
    pub fn draw(&mut self, face: &Face, key: GlyphKey) -> Option<GlyphImage> {
        match &face.data {
            FaceData::OpenType(font) => {
                catch_unwind(AssertUnwindSafe(|| self.draw_unguarded(font, key))).ok()?
            }
            FaceData::Bitmap(font) => font.draw(key),
        }
    }

    fn draw_unguarded(&mut self, font: &OpenType, key: GlyphKey) -> Option<GlyphImage> {
        let (Synthesis { weight, is_emboldened, is_slanted }, size) =
            (key.synthesis, f32::from_bits(key.size));
        let coordinates = font.tables().variations().normalized_coords([(WEIGHT_AXIS, f32::from(weight))]);
        let builder = self.0.builder(font.tables()).size(size).hint(size <= MAX_HINTED_SIZE);
        let mut scaler = builder.normalized_coords(coordinates.filter(|_| weight > 0)).build();
        let is_sane = |outline: &Outline| {
            outline.points().iter().all(|at| at.x.abs().max(at.y.abs()) < MAX_GLYPH_EXTENT)
        };
        if key.outline == 0 && scaler.scale_color_outline(key.glyph).as_ref().is_none_or(is_sane) {
            let sources = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)];
            if let Some(image) = Render::new(&sources).render(&mut scaler, key.glyph) {
                return GlyphImage::placed(image.placement, &image.data);
            }
        }
        let mut outline = scaler.scale_outline(key.glyph).filter(is_sane)?;
        let growth = (font.boldness + if is_emboldened { BOLD_GROWTH * 0.6 } else { 0.0 }) * size;
        if growth > 0.0 {
            // Hinted strokes already fill whole rows of pixels.
            outline.embolden(growth, if size <= MAX_HINTED_SIZE { 0.0 } else { growth * 0.7 });
        }
        if is_slanted {
            outline.transform(&Transform::new(1.0, 0.0, SLANT, 1.0, 0.0, 0.0));
        }
        let offset = Vector::new(f32::from(key.subpixel_offset) / 4.0, 0.0);
        let mut mask = Mask::new(outline.path());
        mask.origin(Origin::BottomLeft).offset(offset).render_offset(offset);
        if key.outline > 0 {
            mask.style(*Stroke::new(f32::from(key.outline) / 2.0).join(Join::Round));
        }
        // The placement is right only once the mask's size has been asked for.
        let (data, placement) = mask.inspect(|_, _, _| {}).render();
        GlyphImage::placed(placement, &data)
    }
}
