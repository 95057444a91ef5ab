//! Rasterizing glyphs: hinting, subpixel positioning, outlines and colour emoji.

use std::panic::{AssertUnwindSafe, catch_unwind};

use glam::{ivec2, uvec2};
use swash::scale::outline::Outline;
use swash::scale::{Render, ScaleContext, Source, StrikeWith};
use swash::zeno::{Join, Mask, Origin, Placement, Stroke, Transform, Vector};

use super::face::{Face, FaceData};
use super::glyph_image::{GlyphImage, GlyphKey, MAX_GLYPH_EXTENT};
use super::open_type::OpenType;
use super::style::{BOLD_GROWTH, SLANT, Synthesis, WEIGHT_AXIS};

/// In pixels per em. Up to this size, hinting makes text clearer.
const MAX_HINTED_SIZE: f32 = 36.0;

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
                return placed(image.placement, &image.data);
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
        placed(placement, &data)
    }
}

fn placed(placement: Placement, data: &[u8]) -> Option<GlyphImage> {
    GlyphImage::new(ivec2(placement.left, -placement.top), uvec2(placement.width, placement.height), data)
}
