//! Fonts, text shaping and glyph rasterization. System fonts are never used, so text has the same size everywhere.

mod face;
mod font;
mod paragraph;
mod raster;
#[cfg(test)]
mod tests;

use std::rc::Rc;

pub use font::Font;
use glam::DVec2;
pub(crate) use paragraph::Paragraph;
pub use raster::GlyphImage;
pub(crate) use raster::{GlyphKey, Rasterizer};

use crate::check;

/// In pixels, for text that sets no size.
pub const DEFAULT_FONT_SIZE: f64 = 20.0;
/// The maximum length of one text, in bytes: several pages, which still take less than a few frames to shape.
const MAX_TEXT_BYTES: usize = 20_000;

pub fn check_text(text: &str) -> Result<(), String> {
    match text.len() {
        0..=MAX_TEXT_BYTES => Ok(()),
        length => Err(format!("a text has at most {MAX_TEXT_BYTES} bytes, not {length}")),
    }
}

/// The limits are in pixels: the largest letter fills any screen.
pub fn check_font_size(size: f64) -> Result<f64, String> {
    check::within(size, 1.0, 2000.0)
}

/// The width is in pixels. One above the limit is surely a mistake.
pub fn check_outline(width: f64) -> Result<f64, String> {
    check::within(width, 0.0, 100.0)
}

/// A shaped and wrapped text, with its font and size.
pub(crate) struct TextBlock<'a> {
    pub text: &'a str,
    pub font: Rc<Font>,
    pub font_size: f64,
    pub paragraph: Rc<Paragraph>,
    /// From one baseline to the next, in ems.
    pub line_step: f64,
}

impl<'a> TextBlock<'a> {
    /// Lines wrap at `width` pixels, if there is one.
    pub fn new(text: &'a str, font: Rc<Font>, font_size: f64, width: Option<f64>, line_spacing: f64) -> Self {
        let paragraph = font.layout(text, width.map(|width| width / font_size));
        Self { text, line_step: font.line_height * line_spacing, font, font_size, paragraph }
    }

    /// In whole pixels, so that what is laid out after it stays sharp.
    pub fn size(&self) -> DVec2 {
        let steps = self.paragraph.lines.len().saturating_sub(1) as f64;
        let ems = DVec2::new(self.paragraph.width, self.font.line_height + steps * self.line_step);
        (ems * self.font_size).ceil()
    }
}

impl TextBlock<'_> {
    /// For a text of one line: each place where a caret can stand, as a byte offset and its x in pixels, by offset.
    pub fn carets(&self) -> Vec<(usize, f64)> {
        let offsets = self.text.char_indices().map(|(at, _)| at).chain([self.text.len()]);
        offsets.map(|at| (at, self.font.layout(&self.text[..at], None).width * self.font_size)).collect()
    }
}
