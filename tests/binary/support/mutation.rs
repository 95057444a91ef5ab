//! The mutator: random edits to code, data and binary files, which all the fuzzers here share.

use std::ops::Range;

use super::random::TestRng;

const NUMBERS: [&str; 10] =
    ["0", "-1", "0.0", "-0.5", "1e-300", "1e300", "1000000", "9223372036854775807", "nan", "inf"];
/// The edges of the integer and float types, and of the engine's limits.
#[rustfmt::skip]
const BOUNDARIES: [&str; 28] = [
    "0", "1", "-1", "2", "0.5", "255", "256", "4096", "32767", "65535", "65536", "-65536", "16777217", "99999999",
    "268435455", "2147483647", "-2147483648", "4294967295", "9223372036854775807", "-9223372036854775808",
    "18446744073709551615", "1e-9", "1e-320", "1e38", "1.7e308", "1e999", "NaN", "null",
];
/// The same as bits, of which a binary field takes the highest.
#[rustfmt::skip]
const BOUNDARY_BITS: [u64; 6] =
    [0, u64::MAX, i64::MAX as u64, i64::MIN as u64, f64::INFINITY.to_bits(), f64::MAX.to_bits()];
/// How often a span is repeated, to make input that is long or deeply nested.
const REPEATS: [usize; 6] = [2, 2, 3, 20, 300, 1000];
#[rustfmt::skip]
const FRAGMENTS: [&str; 24] = [
    "\"", "`", "'", "(", ")", "{", "}", "[", "]", "#{", "${", "/*", "//", "||", "?.", "::", "..", "\\", "\0", "é",
    "\u{feff}", "\r", "()", "this.parent",
];

impl TestRng {
    /// Half of these edits keep the syntax, so that they get past the parsers.
    pub fn damage_text(&mut self, text: &str, donor: &str) -> String {
        let at = text.floor_char_boundary(self.below(text.len()));
        let (span, new) = match self.below(12) {
            0 => (at..text.len(), ""),
            1 => (at..text.ceil_char_boundary(at + self.below(9)), ""),
            2 => (at..at, self.pick(&FRAGMENTS)),
            3 => (self.pick(&lines(text)), ""),
            4 => {
                let start = self.pick(&lines(text)).start;
                (start..start, &donor[self.pick(&lines(donor))])
            }
            5 => (self.pick(&lines(text)), &text[self.pick(&lines(text))]),
            6 | 7 => (self.pick(&words(text, false)), &donor[self.pick(&words(donor, false))]),
            8 => (self.pick(&strings(text)), &donor[self.pick(&strings(donor))]),
            _ => (self.pick(&words(text, true)), self.pick(&NUMBERS)),
        };
        [&text[..span.start], new, &text[span.end..]].concat()
    }

    /// A few edits to text that is data, and not code. `dictionary` has the format's own tokens.
    pub fn damage_data(&mut self, text: &str, dictionary: &[&str]) -> String {
        (0..self.edit_count()).fold(text.to_owned(), |text, _| {
            let (span, new) = match self.below(10) {
                0 | 1 => return self.damage_text(&text, &text),
                2 => {
                    let [start, end] = self.short_span(text.len()).map(|at| text.floor_char_boundary(at));
                    (start..end, text[start..end].repeat(self.pick(&REPEATS)))
                }
                3 | 4 => {
                    let gaps: Vec<_> = text.match_indices([' ', '\n']).map(|(at, _)| at + 1).collect();
                    let at = self.pick(&gaps);
                    (at..at, self.pick(dictionary).to_owned())
                }
                5 => (self.pick(&words(&text, false)), self.pick(dictionary).to_owned()),
                _ => (self.pick(&words(&text, true)), self.pick(&BOUNDARIES).to_owned()),
            };
            [&text[..span.start], &new, &text[span.end..]].concat()
        })
    }

    /// A few edits to a binary file. Most keep its length.
    pub fn damage_bytes(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut bytes = bytes.to_vec();
        for _ in 0..self.edit_count() {
            let [start, end] = self.short_span(bytes.len());
            let width = self.pick(&[1, 2, 4, 8]).min(bytes.len() - start);
            let (end, new) = match self.below(12) {
                0 => (bytes.len(), Vec::new()),
                1 => (end, Vec::new()),
                2 => (end, bytes[start..end].repeat(self.pick(&REPEATS))),
                3..6 => (start + width, self.pick(&BOUNDARY_BITS).to_le_bytes()[8 - width..].to_vec()),
                6 | 7 => (start + width, (self.below(20) as u64).to_le_bytes()[..width].to_vec()),
                8 => (start + width, bytes[self.below(bytes.len() - width)..][..width].to_vec()),
                _ => (start + width.min(1), vec![bytes.get(start).unwrap_or(&0) ^ 1 << self.below(8)]),
            };
            bytes.splice(start..end, new);
        }
        bytes
    }

    fn edit_count(&mut self) -> usize {
        self.pick(&[1, 1, 1, 2, 2, 4])
    }

    fn short_span(&mut self, length: usize) -> [usize; 2] {
        let start = self.below(length);
        [start, length.min(start + 1 + self.below(16))]
    }

    /// Changes the last digit of a number, as someone who tunes a game does.
    pub fn nudge(&mut self, text: &str) -> String {
        let end = self.pick(&words(text, true)).end;
        match text[..end].strip_suffix(|last: char| last.is_ascii_digit()) {
            Some(start) => format!("{start}{}{}", 1 + self.below(9), &text[end..]),
            None => format!("\n{text}"),
        }
    }
}

fn spans<'a>(text: &'a str, pieces: impl Iterator<Item = &'a str>) -> Vec<Range<usize>> {
    let start = |piece: &str| piece.as_ptr().addr() - text.as_ptr().addr();
    pieces.map(|piece| start(piece)..start(piece) + piece.len()).collect()
}

/// The lines, without those that are blank or only a comment.
fn code(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('\n')
        .filter(|line| line.trim_start().starts_with(|first| first != '/' && first != '#'))
}

fn lines(text: &str) -> Vec<Range<usize>> {
    spans(text, code(text))
}

fn strings(text: &str) -> Vec<Range<usize>> {
    spans(text, code(text).flat_map(|line| line.split('"').skip(1).step_by(2)))
}

fn words(text: &str, are_numbers: bool) -> Vec<Range<usize>> {
    let ends = |char: char| !(char.is_alphanumeric() || char == '_' || (are_numbers && char == '.'));
    let is_wanted = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit() == are_numbers);
    spans(text, code(text).flat_map(|line| line.split(ends)).filter(is_wanted))
}
