//! A font face: one font file, with its metrics.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::bitmap_font::BitmapFont;
use super::open_type::OpenType;
use super::style::{FontStyle, REGULAR_WEIGHT, Synthesis};

/// From this weight on, text is bold.
const BOLD_FROM: u16 = 600;

pub(super) enum FaceData {
    OpenType(Box<OpenType>),
    Bitmap(BitmapFont),
}

pub(crate) struct Face {
    /// Unique, even between two versions of one file.
    pub id: u64,
    /// In ems, from the top of a line.
    pub baseline: f64,
    /// In ems.
    pub line_height: f64,
    /// The glyphs of 0 to 9, if they all have the same width.
    pub tabular_digits: Option<[u16; 10]>,
    /// Faces with the same family name are styles of one typeface.
    pub(super) family: String,
    /// Its lightest and heaviest weight. They differ in a variable font.
    pub(super) weights: [u16; 2],
    pub(super) is_italic: bool,
    pub(super) data: FaceData,
}

impl Face {
    /// An upright face of the regular weight, in a family of its own.
    pub(super) fn new(data: FaceData, baseline: f64, line_height: f64) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            id: NEXT_ID.fetch_add(1, Ordering::Relaxed),
            baseline,
            line_height,
            tabular_digits: None,
            family: String::new(),
            weights: [REGULAR_WEIGHT; 2],
            is_italic: false,
            data,
        }
    }

    pub(super) fn from_bitmap(font: BitmapFont) -> Self {
        let [baseline, line_height] =
            [font.base, font.line_height].map(|pixels| f64::from(pixels) / f64::from(font.size));
        Self::new(FaceData::Bitmap(font), baseline, line_height)
    }

    pub(super) fn has(&self, letter: char) -> bool {
        match &self.data {
            FaceData::OpenType(font) => font.tables().charmap().map(letter) != 0,
            FaceData::Bitmap(font) => font.glyph_of(letter).is_some(),
        }
    }

    pub(super) fn has_color(&self) -> bool {
        matches!(&self.data, FaceData::OpenType(font) if font.has_color)
    }

    pub fn is_bitmap(&self) -> bool {
        matches!(self.data, FaceData::Bitmap(_))
    }

    fn nearest_weight(&self, style: FontStyle) -> u16 {
        style.weight.clamp(self.weights[0], self.weights[1])
    }

    pub fn synthesis(&self, style: FontStyle) -> Synthesis {
        let (weight, is_plain) = (self.nearest_weight(style), !self.has_color());
        Synthesis {
            weight: if self.weights[0] < self.weights[1] { weight } else { 0 },
            is_emboldened: is_plain && style.weight >= BOLD_FROM && weight < BOLD_FROM,
            is_slanted: is_plain && style.is_italic && !self.is_italic,
        }
    }
}

/// The indices of the faces in the order to try them: families as they are listed, and in each the nearest style first.
pub(super) fn fallback_order(faces: &[Rc<Face>], style: FontStyle) -> Vec<u8> {
    let rank = |index: usize| {
        let face = &faces[index];
        let is_kin = |other: &Rc<Face>| !face.family.is_empty() && other.family == face.family;
        let distance = face.nearest_weight(style).abs_diff(style.weight);
        (faces.iter().position(is_kin).unwrap_or(index), face.is_italic != style.is_italic, distance)
    };
    let mut order = Vec::<u8>::new();
    for index in 0..faces.len() {
        order.insert(order.partition_point(|&other| rank(other.into()) <= rank(index)), index as u8);
    }
    order
}
