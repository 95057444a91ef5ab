//! Shapes words, with font fallback. A text is made of few distinct words, so they are cached.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;

use super::cache::Cache;
use super::face::{Face, FaceData, fallback_order};
use super::glyph::{GlyphKind, ShapedGlyph};
use super::style::{BOLD_GROWTH, FontStyle};

/// In bytes of text for each generation: some ten thousand words.
const CACHE_CAPACITY: usize = 250_000;
/// Asks for the character before it as a colour emoji.
const EMOJI_SELECTOR: char = '\u{fe0f}';

#[derive(Default)]
pub(super) struct Word {
    /// In the order of the text.
    pub glyphs: Vec<ShapedGlyph>,
    pub width: f32,
    /// Its digits were not shaped as one tabular glyph each, so it cannot be reused for other numbers.
    pub has_joined_digits: bool,
}

pub(super) struct WordShaper {
    faces: Rc<[Rc<Face>]>,
    cache: Cache<Word>,
    /// The key of the current look-up, reused to avoid allocation.
    key: Vec<u8>,
}

impl WordShaper {
    pub fn new(faces: Rc<[Rc<Face>]>) -> Self {
        Self { faces, cache: Cache::new(CACHE_CAPACITY), key: Vec::new() }
    }

    pub fn shape(&mut self, text: &str, style: FontStyle, is_rtl: bool) -> Rc<Word> {
        let [low, high] = style.weight.to_le_bytes();
        self.key.clear();
        self.key.extend([low, high, style.is_italic.into(), is_rtl.into()]);
        self.key.extend(text.as_bytes());
        self.cache.get_or_insert(&self.key, || {
            let mut job = ShapeJob { faces: &self.faces, text, style, is_rtl, word: Word::default() };
            let order = fallback_order(&self.faces, style);
            // A corrupt font may panic the shaper on some texts only. Such a word is left blank.
            let outcome = catch_unwind(AssertUnwindSafe(|| job.shape(0..text.len(), &order, order[0])));
            outcome.map(|()| job.word).unwrap_or_default()
        })
    }
}

struct ShapeJob<'a> {
    faces: &'a [Rc<Face>],
    text: &'a str,
    style: FontStyle,
    is_rtl: bool,
    word: Word,
}

impl ShapeJob<'_> {
    /// Shapes with the first face of `order`, and what that lacks with the rest. What all lack is a box of `primary`.
    fn shape(&mut self, range: Range<usize>, order: &[u8], primary: u8) {
        let (index, rest) = order.split_first().map_or((primary, &[][..]), |(&first, rest)| (first, rest));
        let (faces, text) = (self.faces, &self.text[range.clone()]);
        let face = &faces[usize::from(index)];
        let synthesis = face.synthesis(self.style);
        let (glyphs, growth) = match &face.data {
            FaceData::OpenType(font) => (font.shaper.shape(text, synthesis.weight, self.is_rtl), BOLD_GROWTH),
            FaceData::Bitmap(font) => (font.shape(text), font.bold_growth()),
        };
        let leaves_emoji =
            !face.has_color() && rest.iter().any(|&other| faces[usize::from(other)].has_color());
        let mut clusters = glyphs.chunk_by(|one, next| one.at == next.at).peekable();
        let mut missing_from = None;
        while let Some(cluster) = clusters.next() {
            let start = cluster[0].at as usize;
            let letters = &text[start..clusters.peek().map_or(text.len(), |next| next[0].at as usize)];
            let is_missing = cluster.iter().any(|glyph| glyph.id == 0)
                || (leaves_emoji && letters.contains(EMOJI_SELECTOR));
            if is_missing && !order.is_empty() {
                missing_from.get_or_insert(range.start + start);
                continue;
            }
            if let Some(from) = missing_from.take() {
                self.shape(from..range.start + start, rest, primary);
            }
            let kind = match cluster {
                [glyph] if letters == "0" && face.tabular_digits.is_some_and(|it| it[0] == glyph.id) => {
                    GlyphKind::Digit
                }
                _ if letters.chars().all(|it| it.is_whitespace() || it.is_control()) => GlyphKind::Blank,
                _ => GlyphKind::Plain,
            };
            self.word.has_joined_digits |=
                kind != GlyphKind::Digit && letters.bytes().any(|byte| byte.is_ascii_digit());
            for &glyph in cluster {
                let is_wider = synthesis.is_emboldened && glyph.advance > 0.0;
                let (at, advance) =
                    ((range.start + start) as u32, glyph.advance + if is_wider { growth } else { 0.0 });
                self.word.width += advance;
                self.word.glyphs.push(ShapedGlyph { face: index, kind, at, advance, ..glyph });
            }
        }
        if let Some(from) = missing_from {
            self.shape(from..range.end, rest, primary);
        }
    }
}
