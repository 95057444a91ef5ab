//! Text shaping and word wrap, and the cache of shaped paragraphs.

use std::mem::take;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use cosmic_text::{Align, Attrs, AttrsList, Family, FontSystem, Hinting, ShapeLine, Shaping, Wrap, fontdb};
use glam::{Vec2, vec2};
use rustc_hash::FxHashMap;

use super::face::Face;

/// The family name given to a font's primary face, whatever its file calls it.
const FAMILY: &str = "Hotfoot";
/// In spaces.
const TAB_WIDTH: u16 = 4;
/// In ems. Rounding must not wrap a text that is given exactly its own width.
const WRAP_SLACK: f64 = 0.001;
/// The capacity of each generation of a font's cache, in bytes of text. That takes some megabytes, and is more
/// than a screen can show.
const CACHE_CAPACITY: usize = 250_000;
/// The overhead of a cache entry, which is added to the length of its text.
const ENTRY_OVERHEAD: usize = 16;

/// Shaped text. It is measured in ems, so it can be drawn at any size.
#[derive(Default)]
pub(crate) struct Paragraph {
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<TextLine>,
    pub width: f64,
    /// Its digits were not shaped as one plain glyph each, so it cannot be reused for other numbers.
    has_joined_digits: bool,
}

pub(crate) struct TextLine {
    pub glyphs: Range<usize>,
    pub width: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// From the left end of its line's baseline.
    pub position: Vec2,
    pub face: u8,
    id: u16,
    /// For a digit's placeholder, the byte offset of that digit in the text.
    digit_at: Option<u32>,
}

impl Glyph {
    #[inline]
    pub fn id(&self, text: &str, tabular_digits: Option<&[u16; 10]>) -> u16 {
        match (self.digit_at, tabular_digits) {
            (Some(at), Some(digits)) => digits[usize::from(text.as_bytes()[at as usize] - b'0')],
            _ => self.id,
        }
    }
}

/// A text, and the bits of its wrap width.
type ParagraphKey = (String, Option<u32>);

pub(super) struct TextShaper {
    system: FontSystem,
    attributes: AttrsList,
    /// The database id of each face.
    ids: Vec<fontdb::ID>,
    /// A two-generation LRU cache: when `recent` is full it replaces `older`, so what is still in use stays.
    recent: FxHashMap<ParagraphKey, Rc<Paragraph>>,
    older: FxHashMap<ParagraphKey, Rc<Paragraph>>,
    recent_size: usize,
    capacity: usize,
    /// The key of the current look-up, reused to avoid allocation.
    key: ParagraphKey,
}

impl TextShaper {
    pub fn new(faces: &[Face]) -> Option<Self> {
        let (mut database, mut ids) = (fontdb::Database::new(), Vec::new());
        let mut attributes = Attrs::new().family(Family::Name(FAMILY));
        for (number, face) in faces.iter().enumerate() {
            let mut file = fontdb::Database::new();
            file.load_font_source(fontdb::Source::Binary(face.bytes.clone()));
            let mut info = file.faces().find(|info| info.index == 0)?.clone();
            // The faces differ only in name, so fallback tries them in order and ignores the platform's own list.
            let name = if number == 0 { FAMILY.to_owned() } else { format!("{FAMILY} {number}") };
            info.families = vec![(name, fontdb::Language::English_UnitedStates)];
            if number == 0 {
                attributes = attributes.weight(info.weight);
            }
            (info.weight, info.style, info.stretch) =
                (attributes.weight, attributes.style, attributes.stretch);
            info.monospaced = false;
            ids.push(database.push_face_info(info));
        }
        let mut system = FontSystem::new_with_locale_and_db("en-US".into(), database);
        system.get_font(ids[0], attributes.weight)?;
        let (recent, older, recent_weight, key) = Default::default();
        let attributes = AttrsList::new(&attributes);
        Some(Self {
            system,
            attributes,
            ids,
            recent,
            older,
            recent_size: recent_weight,
            capacity: CACHE_CAPACITY,
            key,
        })
    }

    /// `zero` is the glyph of 0 in a font with tabular digits. With it, texts that differ only in their digits
    /// share one paragraph, so a score or a clock is shaped only once.
    pub fn layout(&mut self, text: &str, width: Option<f64>, zero: Option<u16>) -> Rc<Paragraph> {
        self.key.0.clear();
        self.key.1 = width.map(|width| ((width + WRAP_SLACK) as f32).to_bits());
        if zero.is_some() {
            self.key.0.extend(text.chars().map(|letter| if letter.is_ascii_digit() { '0' } else { letter }));
            let pattern = self.look_up(zero);
            if !pattern.has_joined_digits {
                return pattern;
            }
            self.key.0.clear();
        }
        self.key.0.push_str(text);
        self.look_up(zero)
    }

    fn look_up(&mut self, zero: Option<u16>) -> Rc<Paragraph> {
        if let Some(cached) = self.recent.get(&self.key) {
            return cached.clone();
        }
        let key = self.key.clone();
        let paragraph = self.older.remove(&key).unwrap_or_else(|| {
            // A corrupt font may panic the shaper on some texts only. Such a text is left blank.
            let shape = AssertUnwindSafe(|| self.shape(&key.0, key.1.map(f32::from_bits), zero));
            Rc::new(catch_unwind(shape).unwrap_or_default())
        });
        if self.recent_size > self.capacity {
            (self.older, self.recent_size) = (take(&mut self.recent), 0);
        }
        self.recent_size += key.0.len() + ENTRY_OVERHEAD;
        self.recent.insert(key, paragraph.clone());
        paragraph
    }

    fn shape(&mut self, text: &str, width: Option<f32>, zero: Option<u16>) -> Paragraph {
        let mut paragraph = Paragraph::default();
        for (start, part) in hard_lines(text) {
            let shaped =
                ShapeLine::new(&mut self.system, part, &self.attributes, Shaping::Advanced, TAB_WIDTH);
            for line in
                shaped.layout(1.0, width, Wrap::WordOrGlyph, Some(Align::Left), None, Hinting::Disabled)
            {
                let first = paragraph.glyphs.len();
                for glyph in &line.glyphs {
                    let letters = part.get(glyph.start..glyph.end).unwrap_or_default();
                    let face = self.ids.iter().position(|&id| id == glyph.font_id).unwrap_or(0) as u8;
                    let is_digit = letters.bytes().any(|byte| byte.is_ascii_digit());
                    let is_zero = letters == "0" && face == 0 && Some(glyph.glyph_id) == zero;
                    paragraph.has_joined_digits |= is_digit && !is_zero;
                    if !letters.chars().all(|letter| letter.is_whitespace() || letter.is_control()) {
                        paragraph.glyphs.push(Glyph {
                            position: vec2(glyph.x + glyph.x_offset, glyph.y - glyph.y_offset),
                            face,
                            id: glyph.glyph_id,
                            digit_at: is_zero.then_some((start + glyph.start) as u32),
                        });
                    }
                }
                paragraph
                    .lines
                    .push(TextLine { glyphs: first..paragraph.glyphs.len(), width: line.w.into() });
                paragraph.width = paragraph.width.max(line.w.into());
            }
        }
        paragraph
    }
}

/// Splits at hard line breaks, giving each line's byte offset. The shaper panics on a line that holds any of
/// Unicode's paragraph separators.
fn hard_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_break =
        |letter| matches!(letter, '\n' | '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let parts = text.split(is_break).map(|part| (part.as_ptr().addr() - text.as_ptr().addr(), part));
    parts.filter(|&(start, _)| !(text[..start].ends_with('\r') && text[start..].starts_with('\n')))
}

#[test]
fn the_cache_stays_bounded_and_keeps_what_is_in_use() {
    let mut shaper = TextShaper::new(&crate::text::Font::built_in().faces).unwrap();
    shaper.capacity = 10 * ENTRY_OVERHEAD;
    let first = shaper.layout("kept", None, None);
    for number in 0..100 {
        shaper.layout(&number.to_string(), None, None);
        assert!(Rc::ptr_eq(&first, &shaper.layout("kept", None, None)));
        assert!(shaper.recent.len() + shaper.older.len() <= 22);
    }
}
