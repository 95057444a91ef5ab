//! Draws shaped text as quads, snapped to the pixels of the render target.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2, Vec4, dvec2};

use super::brush::Brush;
use super::quad::Fill;
use super::text_effects::displacement;
use crate::text::{Face, GlyphKey, GlyphKind, TextBlock};
use crate::{Color, Tree};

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
    /// Its size is changing from frame to frame.
    pub is_scaling: bool,
}

/// All that glyphs of one face, size and colour share.
struct Pen<'a> {
    face: &'a Face,
    color: Vec4,
    /// In pixels per em.
    em: f64,
    ems_to_pixels: DMat2,
    /// Whether glyphs are drawn pixel for pixel.
    is_exact: bool,
    fine: GlyphKey,
    coarse: GlyphKey,
}

impl Brush<'_> {
    /// With an `outline` of more than 0, it draws only an outline of that width round the letters.
    pub fn text(
        &mut self,
        tree: &Tree,
        block: &TextBlock,
        margins: TextPlacement,
        color: Color,
        outline: f64,
    ) {
        if let Some((quads, scale)) = &mut self.finer {
            let to_pixels = DAffine2::from_scale(DVec2::splat(*scale)) * self.to_pixels;
            quads.style = self.quads.style;
            return Brush {
                quads,
                glyphs: self.glyphs,
                images: self.images,
                finer: None,
                to_pixels,
                ..*self
            }
            .text(tree, block, margins, color, outline);
        }
        let (text, font, font_size) = (block.text(), &block.style.font, block.style.size);
        let (pixel_scale, is_aligned) =
            (self.pixel_scale().max_element(), self.is_axis_aligned() && !margins.is_scaling);
        let (matrix, tint) = (self.to_pixels.matrix2, self.tint);
        if tint.w * color.a as f32 <= 0.0 {
            return;
        }
        let pen_for = |face: u8, style, scale: f32, own_color: Option<Color>| {
            let (face, size) = (&*font.faces[usize::from(face)], font_size * f64::from(scale));
            // An outline is at most half an em wide, so that a glyph's bitmap stays in proportion to its size.
            let (em, outline) = (size * pixel_scale, (outline / size).min(0.5));
            let key_at = |em: f64| {
                let size = raster_size(em, face, margins.is_scaling);
                let outline = outline * if margins.is_scaling { f64::from(size) } else { em };
                GlyphKey {
                    face: face.id,
                    synthesis: face.synthesis(style),
                    glyph: 0,
                    size: size.to_bits(),
                    subpixel_offset: 0,
                    outline: (outline * 4.0).ceil() as u16,
                }
            };
            // Fading a text's colour fades its coloured parts too.
            let own_color =
                own_color.filter(|_| outline == 0.0).map(|own| Color { a: own.a * color.a, ..own });
            Pen {
                face,
                color: tint * own_color.unwrap_or(color).to_vec4(),
                em,
                ems_to_pixels: matrix * size,
                is_exact: is_aligned && em <= MAX_RASTER_SIZE,
                fine: key_at(em.min(MAX_RASTER_SIZE)),
                coarse: key_at(em.min(LOW_MEMORY_RASTER_SIZE)),
            }
        };
        let ((mut run, mut span), mut pen) = (block.style_at(0, tree), None::<(u8, Pen)>);
        let ems_to_pixels = matrix * font_size;
        for (number, line) in block.paragraph.lines.iter().enumerate() {
            let left = (margins.width - line.width * font_size) * margins.align;
            let baseline =
                (font.primary().baseline + number as f64 * block.line_step() + line.drop) * font_size;
            // The two parts are rounded separately, so that all lines move together with their box.
            let parts = [self.to_pixels.translation, matrix * (margins.corner + dvec2(left, baseline))];
            let start: DVec2 = if is_aligned { parts.map(DVec2::round) } else { parts }.into_iter().sum();
            for glyph in &block.paragraph.glyphs[line.glyphs.clone()] {
                let at = glyph.at as usize;
                if at >= block.hidden_from {
                    return;
                } else if glyph.kind == GlyphKind::Blank {
                    continue;
                } else if at >= run.end {
                    ((run, span), pen) = (block.style_at(at, tree), None);
                }
                let mut position = glyph.position.as_dvec2();
                if let Some(span) = span.filter(|span| span.waves || span.shakes) {
                    let x = f64::from(glyph.edges[0]);
                    position +=
                        displacement([span.waves, span.shakes], self.seconds, at, x) * f64::from(run.scale);
                }
                if let Some((path, size)) = span.and_then(|span| span.image.as_ref()).zip(run.image) {
                    let corner =
                        start + ems_to_pixels * (position - dvec2(0.0, run.extents(font.primary())[0]));
                    if outline == 0.0 {
                        let sides = ems_to_pixels * DMat2::from_diagonal(size.as_dvec2());
                        self.inline_image(tree, path, corner, sides, color.a as f32);
                    }
                    continue;
                }
                if pen.as_ref().is_none_or(|(face, _)| *face != glyph.face) {
                    pen = Some((
                        glyph.face,
                        pen_for(glyph.face, run.style, run.scale, span.and_then(|it| it.color)),
                    ));
                }
                if let Some((_, pen)) = &pen {
                    self.glyph(pen, glyph.id(text, pen.face), start + ems_to_pixels * position);
                }
            }
        }
    }

    #[inline]
    fn glyph(&mut self, pen: &Pen, glyph: u16, mut origin: DVec2) {
        let half = self.quads.target_size() / 2.0;
        if !(0.5..f64::from(f32::MAX)).contains(&pen.em)
            || !(origin - half).abs().cmplt(half + GLYPH_CULL_MARGIN * pen.em).all()
        {
            return;
        }
        let mut key = GlyphKey { glyph, ..pen.fine };
        if pen.is_exact {
            let steps = if pen.em < MAX_SUBPIXEL_SIZE && !pen.face.is_bitmap() { 1 } else { 4 };
            let quarters = round_to_int(origin.x * 4.0 / steps as f64) * steps;
            (origin, key.subpixel_offset) =
                (dvec2((quarters >> 2) as f64, round_to_int(origin.y) as f64), quarters as u8 & 3);
        }
        let has_room = self.glyphs.has_room_for(&key);
        let key = if has_room { key } else { GlyphKey { glyph, ..pen.coarse } };
        let texel = match pen.is_exact && has_room {
            true => DMat2::IDENTITY,
            false => pen.ems_to_pixels / f64::from(f32::from_bits(key.size)),
        };
        let Some((glyph, image)) = self.glyphs.look_up(pen.face, key) else { return };
        let (corner, size) = (origin + texel * image.corner.as_dvec2(), image.size.as_dvec2());
        let color = if image.is_colored { self.tint.with_w(pen.color.w) } else { pen.color };
        let corners = [corner, corner + texel.x_axis * size.x, corner + texel.y_axis * size.y];
        self.quads.add(corners, color, Fill::Glyph { glyph, size: size.as_vec2() }, self.z);
    }

    /// `corner` and the columns of `sides` are in pixels.
    fn inline_image(&mut self, tree: &Tree, path: &Rc<str>, corner: DVec2, sides: DMat2, alpha: f32) {
        let Some((image, size)) = self.images.by_path(tree, path) else { return };
        let corner = if self.is_axis_aligned() { corner.round() } else { corner };
        let fill = Fill::Image { image, from: glam::Vec2::ZERO, to: size.as_vec2() };
        let corners = [corner, corner + sides.x_axis, corner + sides.y_axis];
        self.quads.add(corners, self.tint.with_w(self.tint.w * alpha), fill, self.z);
    }
}

/// Rounds with no call into libm.
#[inline]
fn round_to_int(number: f64) -> i64 {
    (number + 0.5f64.copysign(number)) as i64
}

/// Quantises to 64 sizes for each doubling. The difference is invisible, and a smooth zoom then hits the glyph cache.
/// Text that is scaling gets only two, and is shrunk from the next above, or each frame would rasterise it anew.
/// A bitmap font keeps a whole size, as it is sharp only at exact multiples of its own.
fn raster_size(em: f64, face: &Face, is_scaling: bool) -> f32 {
    if face.is_bitmap() && !is_scaling && (em - round_to_int(em) as f64).abs() < 0.001 {
        return round_to_int(em) as f32;
    }
    let dropped = f32::MANTISSA_DIGITS - 1 - if is_scaling { 1 } else { 6 };
    let rounding = if is_scaling { (1 << dropped) - 1 } else { 1 << (dropped - 1) };
    f32::from_bits(((em as f32).to_bits() + rounding) >> dropped << dropped)
}
