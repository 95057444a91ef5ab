//! Rasterizing glyphs: hinting, subpixel positioning, outlines and colour emoji.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{IVec2, UVec2, ivec2, uvec2};
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Join, Mask, Origin, Placement, Stroke, Vector};

use super::Font;

/// In pixels per em. Up to this size, hinting makes text clearer.
const MAX_HINTED_SIZE: f32 = 36.0;
/// In pixels. A glyph that extends further from its origin comes from a corrupt font, and is skipped.
const MAX_GLYPH_EXTENT: f32 = 2048.0;

/// The glyph cache's key: all that a glyph's pixels depend on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct GlyphKey {
    pub font: u64,
    pub face: u8,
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
    /// Whether it has colours of its own, as an emoji may. Any other glyph is white.
    pub is_colored: bool,
}

impl GlyphImage {
    fn new(placement: Placement, data: &[u8]) -> Option<Self> {
        let (width, count) = (placement.width as usize, (placement.width * placement.height) as usize);
        let is_colored = data.len() == count * 4;
        if count == 0 || placement.width.max(placement.height) as f32 > MAX_GLYPH_EXTENT {
            return None;
        }
        let size = uvec2(placement.width, placement.height) + 2;
        let mut pixels = vec![[0; 4]; size.element_product() as usize];
        for at in 0..count {
            pixels[(at / width + 1) * (width + 2) + at % width + 1] =
                if is_colored { data.as_chunks().0[at] } else { [255, 255, 255, data[at]] };
        }
        let corner = ivec2(placement.left, -placement.top) - 1;
        Some(Self { corner, size, rgba: pixels.into_flattened(), is_colored })
    }
}

#[derive(Default)]
pub(crate) struct Rasterizer(ScaleContext);

impl Rasterizer {
    /// `None` for a glyph that is blank or damaged.
    pub fn draw(&mut self, font: &Font, key: GlyphKey) -> Option<GlyphImage> {
        catch_unwind(AssertUnwindSafe(|| self.draw_unguarded(font, key))).ok()?
    }

    fn draw_unguarded(&mut self, font: &Font, key: GlyphKey) -> Option<GlyphImage> {
        let (face, size) = (&font.faces[usize::from(key.face)], f32::from_bits(key.size));
        let mut scaler = self.0.builder(face.tables()).size(size).hint(size <= MAX_HINTED_SIZE).build();
        let is_sane = |outline: &Outline| {
            outline.points().iter().all(|at| at.x.abs().max(at.y.abs()) < MAX_GLYPH_EXTENT)
        };
        if key.outline == 0 && scaler.scale_color_outline(key.glyph).as_ref().is_none_or(is_sane) {
            let sources = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)];
            if let Some(image) = Render::new(&sources).render(&mut scaler, key.glyph) {
                return GlyphImage::new(image.placement, &image.data);
            }
        }
        let mut outline = scaler.scale_outline(key.glyph).filter(is_sane)?;
        if face.boldness > 0.0 {
            // Hinted strokes already fill whole rows of pixels.
            let growth = face.boldness * size;
            outline.embolden(growth, if size <= MAX_HINTED_SIZE { 0.0 } else { growth * 0.7 });
        }
        let offset = Vector::new(f32::from(key.subpixel_offset) / 4.0, 0.0);
        let mut mask = Mask::new(outline.path());
        mask.origin(Origin::BottomLeft).offset(offset).render_offset(offset);
        if key.outline > 0 {
            mask.style(*Stroke::new(f32::from(key.outline) / 2.0).join(Join::Round));
        }
        // The placement is right only once the mask's size has been asked for.
        let (data, placement) = mask.inspect(|_, _, _| {}).render();
        GlyphImage::new(placement, &data)
    }
}
