//! TrueType and OpenType files: validating them, and reading their metrics.

use std::borrow::Cow;
use std::panic::{AssertUnwindSafe, catch_unwind};

use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
use swash::{FontRef, StringId};

use super::face::{Face, FaceData};
use super::open_type::{OpenType, has_table};
use super::shaper::FontShaper;
use super::style::WEIGHT_AXIS;

/// The built-in font has a light weight. Its strokes are widened by this, in ems, so that it is legible over a game.
const BUILT_IN_BOLDNESS: f32 = 0.02;
/// The units per em that OpenType allows.
const UNITS_PER_EM: std::ops::RangeInclusive<u16> = 16..=16384;

/// Whether every table lies within the file. The parsers treat a missing table as empty, so a truncated
/// file would otherwise load and draw nothing.
fn is_complete(font: FontRef) -> bool {
    let (bytes, start) = (font.data, font.offset as usize);
    let number = |at: usize, length: usize| {
        Some(bytes.get(at..at + length)?.iter().fold(0, |sum, &byte| sum << 8 | u64::from(byte)))
    };
    let end_of = |table: u64| {
        let record = start + 12 + 16 * table as usize;
        Some(number(record + 8, 4)? + number(record + 12, 4)?)
    };
    let fits = |table| end_of(table).is_some_and(|end| end <= bytes.len() as u64);
    number(start + 4, 2).is_some_and(|tables| (0..tables).all(fits))
}

/// The glyphs of 0 to 9, if they have the same width at each of those weights.
fn tabular_digits(font: FontRef, weights: [u16; 2]) -> Option<[u16; 10]> {
    let digits: [u16; 10] = std::array::from_fn(|digit| font.charmap().map(b'0' + digit as u8));
    let are_tabular = |weight: u16| {
        let coordinates: Vec<_> =
            font.variations().normalized_coords([(WEIGHT_AXIS, f32::from(weight))]).collect();
        let metrics = font.glyph_metrics(&coordinates);
        digits
            .iter()
            .all(|&glyph| glyph != 0 && metrics.advance_width(glyph) == metrics.advance_width(digits[0]))
    };
    weights.into_iter().all(are_tabular).then_some(digits)
}

impl Face {
    pub(super) fn built_in() -> [Self; 2] {
        [(UBUNTU_LIGHT, BUILT_IN_BOLDNESS), (HACK_REGULAR, 0.0)].map(|(bytes, boldness)| {
            let face = Self::read_open_type(bytes.into(), boldness).expect("built-in fonts are valid");
            // They must not stand in for a style of a game's font.
            Self { family: String::new(), ..face }
        })
    }

    /// Of a collection, it takes the first font.
    pub(super) fn from_open_type(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.starts_with(b"wOF") {
            return Err("it is a web font; convert it to TTF or OTF".into());
        }
        if !is_complete(FontRef::from_index(&bytes, 0).ok_or("it is not a TTF or OTF font")?) {
            return Err("the font is damaged: the file is cut short".into());
        }
        let face = catch_unwind(AssertUnwindSafe(|| Self::read_open_type(bytes.into(), 0.0)));
        face.unwrap_or(Err("it cannot be read")).map_err(|why| format!("the font is damaged: {why}"))
    }

    fn read_open_type(bytes: Cow<'static, [u8]>, boldness: f32) -> Result<Self, &'static str> {
        let unreadable = "its tables cannot be read";
        let font = FontRef::from_index(&bytes, 0).ok_or(unreadable)?;
        let has = |name| has_table(font, name);
        if ![b"glyf", b"CFF ", b"CFF2", b"CBDT", b"sbix"].into_iter().any(has) || !has(b"cmap") {
            return Err("it has no glyphs");
        }
        let metrics = font.metrics(&[]);
        let in_ems = |units: f32| f64::from(units) / f64::from(metrics.units_per_em);
        let gap = metrics.leading.max(0.0);
        let line_height = in_ems(metrics.ascent + metrics.descent.abs() + gap);
        if !UNITS_PER_EM.contains(&metrics.units_per_em) || line_height <= 0.0 {
            return Err("its measurements make no sense");
        }
        let axis = font.variations().find_by_tag(WEIGHT_AXIS);
        let weights = axis.map(|axis| [axis.min_value() as u16, axis.max_value() as u16]);
        let weights = weights.filter(|[low, high]| low < high).unwrap_or([font.attributes().weight().0; 2]);
        let name = |id| font.localized_strings().find_by_id(id, None);
        let family = name(StringId::TypographicFamily).or_else(|| name(StringId::Family));
        let family = family.map(|name| name.chars().collect()).unwrap_or_default();
        let is_italic = font.attributes().style() != swash::Style::Normal;
        let tabular_digits = tabular_digits(font, weights);
        let data = FaceData::OpenType(Box::new(OpenType {
            offset: font.offset,
            key: font.key,
            boldness,
            has_color: [b"COLR", b"CBDT", b"sbix"].into_iter().any(has),
            shaper: FontShaper::new(bytes).ok_or(unreadable)?,
        }));
        let face = Self::new(data, in_ems(metrics.ascent + gap / 2.0), line_height);
        Ok(Self { tabular_digits, family, weights, is_italic, ..face })
    }
}
