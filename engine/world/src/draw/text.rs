//! Draws shaped text as quads, snapped to the pixels of the render target.

use glam::{DAffine2, DMat2, DVec2, dvec2};

use super::brush::Brush;
use super::quad::{Fill, channels};
use crate::Color;
use crate::text::{GlyphKey, TextBlock};

/// In pixels per em. Larger text is scaled up from this size, which still fits a shared page of the atlas.
const MAX_RASTER_SIZE: f64 = 768.0;
/// The maximum size once a frame has so much large text that memory would run out.
const LOW_MEMORY_RASTER_SIZE: f64 = 48.0;
/// In pixels per em. Smaller text has subpixel positioning in quarters of a pixel, and larger text snaps to whole ones.
const MAX_SUBPIXEL_SIZE: f64 = 40.0;
/// The culling margin, in ems: how far a glyph may extend from its origin.
const GLYPH_CULL_MARGIN: f64 = 3.0;

/// Where a block's lines lie: each is `align` of the way across `width`, from `corner`.
#[derive(Clone, Copy)]
pub(super) struct TextPlacement {
    pub corner: DVec2,
    pub width: f64,
    pub align: f64,
}

impl Brush<'_> {
    /// With an `outline` of more than 0, it draws only an outline of that width round the letters.
    pub fn text(&mut self, block: &TextBlock, margins: TextPlacement, color: Color, outline: f64) {
        if let Some((quads, scale)) = &mut self.finer {
            let to_pixels = DAffine2::from_scale(DVec2::splat(*scale)) * self.to_pixels;
            quads.style = self.quads.style;
            return Brush { quads, glyphs: self.glyphs, finer: None, to_pixels, tint: self.tint, z: self.z }
                .text(block, margins, color, outline);
        }
        let TextBlock { text, font, font_size, paragraph, line_step } = block;
        let (color, em) = (self.tint * channels(color), font_size * self.pixel_scale().max_element());
        if color.w <= 0.0 || !(0.5..f64::from(f32::MAX)).contains(&em) {
            return;
        }
        // An outline is at most half an em wide, so that a glyph's bitmap stays in proportion to its size.
        let outline = (outline / font_size).min(0.5);
        let key_at = |size: f64| {
            let outline = (outline * size * 4.0).ceil() as u16;
            GlyphKey {
                font: font.id,
                face: 0,
                glyph: 0,
                size: raster_size(size).to_bits(),
                subpixel_offset: 0,
                outline,
            }
        };
        let (fine, coarse) = (key_at(em.min(MAX_RASTER_SIZE)), key_at(em.min(LOW_MEMORY_RASTER_SIZE)));
        let is_exact = self.is_axis_aligned() && em <= MAX_RASTER_SIZE;
        let (ems_to_pixels, picture) = (self.to_pixels.matrix2 * *font_size, self.quads.target_size());
        for (number, line) in paragraph.lines.iter().enumerate() {
            let left = (margins.width - line.width * font_size) * margins.align;
            let baseline = (font.baseline + number as f64 * line_step) * font_size;
            // The two parts are rounded separately, so that all lines move together with their box.
            let parts = [
                self.to_pixels.translation,
                self.to_pixels.matrix2 * (margins.corner + dvec2(left, baseline)),
            ];
            let start: DVec2 = if is_exact { parts.map(DVec2::round) } else { parts }.into_iter().sum();
            for glyph in &paragraph.glyphs[line.glyphs.clone()] {
                let mut origin = start + ems_to_pixels * glyph.position.as_dvec2();
                if !(origin - picture / 2.0).abs().cmplt(picture / 2.0 + GLYPH_CULL_MARGIN * em).all() {
                    continue;
                }
                let mut key = GlyphKey {
                    face: glyph.face,
                    glyph: glyph.id(text, font.tabular_digits.as_ref()),
                    ..fine
                };
                if is_exact {
                    let steps = if em < MAX_SUBPIXEL_SIZE { 1 } else { 4 };
                    let quarters = round_to_int(origin.x * 4.0 / steps as f64) * steps;
                    (origin, key.subpixel_offset) =
                        (dvec2((quarters >> 2) as f64, round_to_int(origin.y) as f64), quarters as u8 & 3);
                }
                let has_room = self.glyphs.has_room_for(&key);
                let key =
                    if has_room { key } else { GlyphKey { face: key.face, glyph: key.glyph, ..coarse } };
                let texel = match is_exact && has_room {
                    true => DMat2::IDENTITY,
                    false => ems_to_pixels / f64::from(f32::from_bits(key.size)),
                };
                let Some((glyph, image)) = self.glyphs.look_up(font, key) else { continue };
                let (corner, size) = (origin + texel * image.corner.as_dvec2(), image.size.as_dvec2());
                let color = if image.is_colored { self.tint.with_w(color.w) } else { color };
                let corners = [corner, corner + texel.x_axis * size.x, corner + texel.y_axis * size.y];
                self.quads.add(corners, color, Fill::Glyph { glyph, size: size.as_vec2() }, self.z);
            }
        }
    }
}

/// Rounds with no call into libm.
#[inline]
fn round_to_int(number: f64) -> i64 {
    (number + 0.5f64.copysign(number)) as i64
}

/// Quantises to 64 sizes for each doubling. The difference is invisible, and a smooth zoom then hits the glyph cache.
fn raster_size(em: f64) -> f32 {
    const DROPPED_BITS: u32 = f32::MANTISSA_DIGITS - 1 - 6;
    f32::from_bits(((em as f32).to_bits() + (1 << (DROPPED_BITS - 1))) >> DROPPED_BITS << DROPPED_BITS)
}
