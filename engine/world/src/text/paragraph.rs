//! Paragraph layout: word wrap, the visual order of mixed directions, and the height of each line.

use std::ops::Range;

use glam::{Vec2, vec2};
use unicode_bidi::BidiInfo;

use super::face::Face;
use super::glyph::GlyphKind;
use super::pieces::{Itemizer, Piece, Run};

/// Shaped text. It is measured in ems, so it can be drawn at any size.
#[derive(Default)]
pub(crate) struct Paragraph {
    /// In the order of the text.
    pub glyphs: Vec<Glyph>,
    pub lines: Vec<TextLine>,
    pub width: f64,
    /// What larger and smaller text, and images, add to the height of all its lines.
    pub extra_height: f64,
    /// Its digits were not shaped as one plain glyph each, so it cannot be reused for other numbers.
    pub(super) has_joined_digits: bool,
}

pub(crate) struct TextLine {
    pub glyphs: Range<usize>,
    pub width: f64,
    /// How much of the paragraph's extra height is above its baseline.
    pub drop: f64,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// From the left end of its line's baseline.
    pub position: Vec2,
    /// The x of the pen before and after it. The second is the lesser in right-to-left text.
    pub edges: [f32; 2],
    /// The byte offset of its cluster in the text.
    pub at: u32,
    id: u16,
    pub face: u8,
    pub kind: GlyphKind,
}

impl Glyph {
    #[inline]
    pub fn id(&self, text: &str, face: &Face) -> u16 {
        match (self.kind, &face.tabular_digits) {
            (GlyphKind::Digit, Some(digits)) => digits[usize::from(text.as_bytes()[self.at as usize] - b'0')],
            _ => self.id,
        }
    }
}

impl Run {
    /// How far it reaches above and below the baseline. An image is centred on the line of its text.
    pub fn extents(&self, face: &Face) -> [f64; 2] {
        let [above, below] =
            [face.baseline, face.line_height - face.baseline].map(|it| it * f64::from(self.scale));
        let spare = self.image.map_or(0.0, |size| (f64::from(size.y) - above - below) / 2.0);
        [above + spare, below + spare]
    }
}

impl Paragraph {
    /// `face` gives the height of lines, and `limit` their width. The last run must end at or after the text's end.
    pub(super) fn new(itemizer: &mut Itemizer, face: &Face, text: &str, runs: &[Run], limit: f32) -> Self {
        let mut paragraph = Self { glyphs: Vec::with_capacity(text.chars().count()), ..Self::default() };
        for (offset, line) in hard_lines(text) {
            itemizer.itemize(line, offset, runs, limit);
            let mut rest = &itemizer.pieces[..];
            paragraph.has_joined_digits |= rest.iter().any(|piece| piece.word.has_joined_digits);
            let first_run = runs.partition_point(|run| run.end <= offset).min(runs.len() - 1);
            loop {
                let (shown, taken) = first_line(rest, limit);
                let pieces = &rest[..shown];
                let used = pieces.first().zip(pieces.last());
                let used = used.map_or(first_run..=first_run, |(first, last)| first.run..=last.run);
                paragraph.add_line(pieces, shown == taken && taken < rest.len(), face, &runs[used]);
                rest = &rest[taken..];
                if rest.is_empty() {
                    break;
                }
            }
        }
        paragraph
    }

    fn add_line(&mut self, pieces: &[Piece], is_in_word: bool, face: &Face, runs: &[Run]) {
        let hyphen = pieces.last().filter(|_| is_in_word).and_then(|last| {
            let (word, start) = (last.hyphen.clone()?, last.start + last.glyphs().last()?.at as usize);
            Some(Piece {
                start,
                glyphs: 0..word.glyphs.len(),
                width: last.hyphen_width(),
                word,
                ..last.clone()
            })
        });
        let (first, mut width) = (self.glyphs.len(), 0.0);
        let mut next_left = |piece: &Piece| {
            let left = width;
            width += piece.width;
            left
        };
        if pieces.iter().all(|piece| piece.level.number() == 0) {
            pieces.iter().chain(&hyphen).for_each(|piece| self.place(piece, next_left(piece)));
        } else {
            let pieces: Vec<_> = pieces.iter().chain(&hyphen).collect();
            let (levels, mut lefts): (Vec<_>, Vec<_>) = pieces.iter().map(|piece| (piece.level, 0.0)).unzip();
            BidiInfo::reorder_visual(&levels).into_iter().for_each(|at| lefts[at] = next_left(pieces[at]));
            pieces.into_iter().zip(lefts).for_each(|(piece, left)| self.place(piece, left));
        }
        let extent = |side: usize| {
            let of_run =
                |run: &Run| run.extents(face)[side].max(Run { image: None, ..*run }.extents(face)[side]);
            runs.iter().map(of_run).fold(f64::MIN, f64::max)
        };
        let drop = self.extra_height + (extent(0) - face.baseline);
        self.extra_height = drop + (extent(1) - (face.line_height - face.baseline));
        self.lines.push(TextLine { glyphs: first..self.glyphs.len(), width: width.into(), drop });
        self.width = self.width.max(width.into());
    }

    fn place(&mut self, piece: &Piece, left: f32) {
        let (mut pen, step) =
            if piece.level.is_rtl() { (left + piece.width, -piece.scale) } else { (left, piece.scale) };
        self.glyphs.extend(piece.glyphs().iter().map(|glyph| {
            let edges = [pen, pen + glyph.advance * step];
            pen = edges[1];
            let position = vec2(edges[0].min(edges[1]), 0.0) + glyph.offset * piece.scale;
            let at = piece.start as u32 + glyph.at;
            Glyph { position, edges, at, id: glyph.id, face: glyph.face, kind: glyph.kind }
        }));
    }
}

/// Greedy word wrap. Returns how many pieces the first line shows, and how many it takes with the spaces at its break.
fn first_line(pieces: &[Piece], limit: f32) -> (usize, usize) {
    let (mut x, mut best, mut fitting) = (0.0, None, 0);
    for (at, piece) in pieces.iter().enumerate() {
        x += piece.width;
        if x <= limit || at == 0 {
            fitting = at + 1;
        } else if !piece.is_blank {
            let taken = best.unwrap_or(at);
            return (
                pieces[..taken].iter().rposition(|piece| !piece.is_blank).map_or(0, |last| last + 1),
                taken,
            );
        }
        if piece.may_break_after && (piece.is_blank || x + piece.hyphen_width() <= limit) {
            best = Some(at + 1);
        }
    }
    (fitting, pieces.len())
}

/// Splits at hard line breaks, which are Unicode's paragraph separators, giving each line's byte offset.
fn hard_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let is_break =
        |letter| matches!(letter, '\n' | '\r' | '\u{1c}'..='\u{1e}' | '\u{85}' | '\u{2028}' | '\u{2029}');
    let parts = text.split(is_break).map(|part| (part.as_ptr().addr() - text.as_ptr().addr(), part));
    parts.filter(|&(start, _)| !(text[..start].ends_with('\r') && text[start..].starts_with('\n')))
}
