//! Loading and validating fonts, with their metrics and fallback faces.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::face::Face;
use super::paragraph::{Paragraph, TextShaper};
use crate::{AssetKind, Assets};

/// The units per em that OpenType allows.
const UNITS_PER_EM: std::ops::RangeInclusive<u16> = 16..=16384;

/// A typeface, with the built-in ones as fallbacks for the characters that it lacks.
pub struct Font {
    /// Unique, even between two versions of one file.
    pub(crate) id: u64,
    /// In ems, from the top of a line.
    pub(crate) baseline: f64,
    /// In ems.
    pub(crate) line_height: f64,
    /// The glyphs of 0 to 9, if they all have the same width.
    pub(crate) tabular_digits: Option<[u16; 10]>,
    pub(super) faces: Vec<Face>,
    shaper: RefCell<TextShaper>,
}

impl Font {
    pub const KIND: AssetKind = AssetKind("font");

    pub fn built_in() -> Rc<Self> {
        thread_local! {
            static FONT: Rc<Font> = Rc::new(Font::new(Face::built_in().into()).expect("built-in fonts load"));
        }
        FONT.with(Rc::clone)
    }

    /// The font at `path`, or the built-in font if there is no path or it is not loaded.
    pub(crate) fn named(assets: &Assets, path: Option<&str>) -> Rc<Self> {
        path.and_then(|path| assets.get_shared(path)).unwrap_or_else(Self::built_in)
    }

    /// Reads a TrueType or OpenType file. Of a collection, it takes the first font.
    pub fn load(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err("it is a web font; convert it to TTF or OTF".into());
        }
        let face = Face::new(Arc::new(bytes), 0.0).ok_or("it is not a TTF or OTF font")?;
        if !face.is_complete() {
            return Err("the font is damaged: the file is cut short".into());
        }
        let faces = [face].into_iter().chain(Face::built_in()).collect();
        let font = catch_unwind(AssertUnwindSafe(|| Self::new(faces))).unwrap_or(Err("it cannot be read"));
        font.map_err(|why| format!("the font is damaged: {why}"))
    }

    fn new(faces: Vec<Face>) -> Result<Self, &'static str> {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        let tables = faces[0].tables();
        let has = |name: &[u8; 4]| tables.table(swash::tag_from_bytes(name)).is_some();
        if ![b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has) || !has(b"cmap") {
            return Err("it has no glyphs");
        }
        let metrics = tables.metrics(&[]);
        let in_ems = |units: f32| f64::from(units) / f64::from(metrics.units_per_em);
        let gap = metrics.leading.max(0.0);
        let line_height = in_ems(metrics.ascent + metrics.descent.abs() + gap);
        if !UNITS_PER_EM.contains(&metrics.units_per_em) || line_height <= 0.0 {
            return Err("its measurements make no sense");
        }
        let digits: [u16; 10] = std::array::from_fn(|digit| tables.charmap().map(b'0' + digit as u8));
        let width = |glyph| tables.glyph_metrics(&[]).advance_width(glyph);
        let are_tabular = digits.iter().all(|&glyph| glyph != 0 && width(glyph) == width(digits[0]));
        Ok(Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            baseline: in_ems(metrics.ascent + gap / 2.0),
            line_height,
            tabular_digits: are_tabular.then_some(digits),
            shaper: RefCell::new(TextShaper::new(&faces).ok_or("its tables cannot be read")?),
            faces,
        })
    }

    /// Shapes and wraps a text, through the cache. `width` is in ems.
    pub(super) fn layout(&self, text: &str, width: Option<f64>) -> Rc<Paragraph> {
        self.shaper.borrow_mut().layout(text, width, self.tabular_digits.map(|digits| digits[0]))
    }
}
