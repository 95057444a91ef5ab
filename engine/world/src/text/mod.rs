//! Fonts, markup, text layout and glyph rasterization. System fonts are never used, so text has the same
//! size everywhere.

mod bitmap_font;
mod block;
mod bmfont;
mod cache;
mod face;
mod font;
mod glyph;
mod glyph_image;
mod markup;
mod open_type;
mod open_type_file;
mod paragraph;
mod pieces;
mod raster;
mod shaper;
mod style;
#[cfg(test)]
mod tests;
mod thai;
mod word;

use std::rc::Rc;

pub use bitmap_font::FontPage;
pub(crate) use block::{TextBlock, TextStyle};
pub use bmfont::is_bmfont;
pub(crate) use face::Face;
pub use font::Font;
pub(crate) use glyph::GlyphKind;
pub use glyph_image::GlyphImage;
pub(crate) use glyph_image::GlyphKey;
pub use markup::{Markup, escape_markup};
pub(crate) use raster::Rasterizer;
pub use style::{BOLD_WEIGHT, REGULAR_WEIGHT};
pub use thai::{THAI_WORDS_FILE, thai_letter};

use crate::{Value, check};

/// In pixels, for text that sets no size.
const DEFAULT_FONT_SIZE: f64 = 20.0;
/// The maximum length of one text, in bytes: several pages, which still take less than a few frames to shape.
const MAX_TEXT_BYTES: usize = 20_000;
/// The heaviest that OpenType allows.
const MAX_FONT_WEIGHT: u16 = 1000;
/// The maximum length of a list of fonts: a few styles for each of the world's main writing systems.
const MAX_FONTS: usize = 64;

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

pub fn check_font_weight(weight: i64) -> Result<u16, String> {
    Ok(check::within(weight as f64, 1.0, MAX_FONT_WEIGHT.into())? as u16)
}

/// The paths in a value of [`ValueType::Paths`](crate::ValueType::Paths).
pub fn check_fonts(value: &Value) -> Result<Rc<[Rc<str>]>, String> {
    match value.items().len() {
        0..=MAX_FONTS => {
            Ok(value.items().iter().chain([value]).filter_map(Value::as_text).cloned().collect())
        }
        length => Err(format!("a list has at most {MAX_FONTS} fonts, not {length}")),
    }
}
