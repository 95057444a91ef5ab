//! Itemization: cuts a line of text into shaped pieces, each of one word, one style and one direction.

use std::ops::Range;
use std::rc::Rc;

use glam::Vec2;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::glyph::{GlyphKind, ShapedGlyph};
use super::style::FontStyle;
use super::thai::ThaiWords;
use super::word::{Word, WordShaper};

/// In spaces.
const TAB_WIDTH: f32 = 4.0;
const SOFT_HYPHEN: char = '\u{ad}';
/// No character below this is written from right to left.
const FIRST_RTL: char = '\u{590}';

/// A stretch of text with one font style and size. Its lengths are in ems of the paragraph.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Run {
    /// A byte offset. It starts where the run before it ends.
    pub end: usize,
    pub style: FontStyle,
    pub scale: f32,
    /// The size of the inline image that it is.
    pub image: Option<Vec2>,
}

#[derive(Clone)]
pub(super) struct Piece {
    /// The byte offset of its word in the whole text.
    pub start: usize,
    pub word: Rc<Word>,
    /// The part of the word that it is.
    pub glyphs: Range<usize>,
    pub width: f32,
    /// What its glyphs' lengths are multiplied by.
    pub scale: f32,
    /// An index into the runs.
    pub run: usize,
    pub level: Level,
    pub is_blank: bool,
    pub may_break_after: bool,
    /// What is shown after it if the line breaks there.
    pub hyphen: Option<Rc<Word>>,
}

impl Piece {
    pub fn glyphs(&self) -> &[ShapedGlyph] {
        &self.word.glyphs[self.glyphs.clone()]
    }

    pub fn hyphen_width(&self) -> f32 {
        self.hyphen.as_ref().map_or(0.0, |hyphen| hyphen.width * self.scale)
    }

    /// One piece for each cluster, so that a line can break inside a word that is wider than it.
    fn into_clusters(self, pieces: &mut Vec<Self>) {
        let mut end = 0;
        for cluster in self.word.glyphs.chunk_by(|one, next| one.at == next.at) {
            let width = cluster.iter().map(|glyph| glyph.advance).sum::<f32>() * self.scale;
            end += cluster.len();
            let may_break_after = self.may_break_after && end == self.word.glyphs.len();
            let hyphen = self.hyphen.clone().filter(|_| may_break_after);
            pieces.push(Self {
                glyphs: end - cluster.len()..end,
                width,
                may_break_after,
                hyphen,
                ..self.clone()
            });
        }
    }
}

pub(super) struct Itemizer {
    pub words: WordShaper,
    pub thai: Option<Rc<ThaiWords>>,
    pub pieces: Vec<Piece>,
    /// For each byte offset in the line.
    may_break: Vec<bool>,
}

impl Itemizer {
    pub fn new(words: WordShaper, thai: Option<Rc<ThaiWords>>) -> Self {
        Self { words, thai, pieces: Vec::new(), may_break: Vec::new() }
    }

    /// Whether the font joins two marks into one sign, as some join `->`.
    fn is_ligature(&mut self, pair: &str) -> bool {
        let [both, first, second] =
            [pair, &pair[..1], &pair[1..]].map(|text| self.words.shape(text, FontStyle::REGULAR, false));
        let apart = first.glyphs.iter().chain(&second.glyphs);
        !both.glyphs.iter().map(|glyph| glyph.id).eq(apart.map(|glyph| glyph.id))
    }

    /// Breaks are found in the whole line, so that a bracket stays with its word where the direction changes.
    fn find_breaks(&mut self, line: &str) {
        self.may_break.clear();
        self.may_break.resize(line.len() + 1, false);
        for (at, _) in unicode_linebreak::linebreaks(line) {
            let pair = line.get(at.saturating_sub(1)..at + 1);
            let marks =
                pair.filter(|pair| pair.len() == 2 && pair.bytes().all(|byte| byte.is_ascii_punctuation()));
            self.may_break[at] = !marks.is_some_and(|pair| self.is_ligature(pair));
        }
        self.thai.iter().for_each(|words| words.mark_breaks(line, &mut self.may_break));
    }

    /// Fills `pieces` for a line with no hard break in it, which is at `offset` in the text of the runs.
    pub fn itemize(&mut self, line: &str, offset: usize, runs: &[Run], limit: f32) {
        self.pieces.clear();
        self.find_breaks(line);
        let may_be_rtl = !line.is_ascii() && line.chars().any(|letter| letter >= FIRST_RTL);
        let levels = may_be_rtl.then(|| ParagraphBidiInfo::new(line, None).reordered_levels(0..line.len()));
        let level_at = |at: usize| levels.as_ref().map_or(Level::ltr(), |levels| levels[at]);
        let (mut run, mut x) = (runs.partition_point(|run| run.end <= offset), 0.0);
        let mut letters = line.char_indices().peekable();
        while let Some((start, first)) = letters.next() {
            run += runs[run..].iter().take_while(|run| run.end <= offset + start).count();
            let (Run { end: run_end, style, mut scale, image }, level) = (runs[run], level_at(start));
            let is_blank = is_space(first);
            let continues = |&(at, letter): &(usize, char)| {
                !(is_blank || is_space(letter) || self.may_break[at])
                    && offset + at < run_end
                    && level_at(at) == level
            };
            while letters.next_if(continues).is_some() {}
            let end = letters.peek().map_or(line.len(), |&(at, _)| at);
            let word = match image {
                Some(size) => {
                    scale = 1.0;
                    let glyph = ShapedGlyph { kind: GlyphKind::Image, ..ShapedGlyph::new(0, 0, size.x) };
                    Rc::new(Word { glyphs: vec![glyph], width: size.x, has_joined_digits: false })
                }
                None => self.words.shape(
                    if first == '\t' { " " } else { &line[start..end] },
                    style,
                    level.is_rtl(),
                ),
            };
            if first == '\t' && word.width > 0.0 {
                let stop = TAB_WIDTH * word.width * scale;
                scale = (((x / stop) as u32 + 1) as f32 * stop - x) / word.width;
            }
            let has_hyphen = line[start..end].ends_with(SOFT_HYPHEN) && end < line.len();
            let piece = Piece {
                start: offset + start,
                glyphs: 0..word.glyphs.len(),
                width: word.width * scale,
                word,
                scale,
                run,
                level,
                is_blank,
                may_break_after: self.may_break[end],
                hyphen: has_hyphen.then(|| self.words.shape("-", style, false)),
            };
            x += piece.width;
            if piece.width > limit { piece.into_clusters(&mut self.pieces) } else { self.pieces.push(piece) }
        }
    }
}

/// Whether it is white space that may hang over the end of a line. A no-break space is part of its word.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() && !matches!(letter, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
