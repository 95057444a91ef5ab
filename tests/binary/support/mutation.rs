//! Random mutations of files, for fuzzing.

use std::ops::Range;

use super::random::TestRng;

const NUMBERS: [&str; 10] =
    ["0", "-1", "0.0", "-0.5", "1e-300", "1e300", "1000000", "9223372036854775807", "nan", "inf"];
const MAP_NUMBERS: [&str; 10] =
    ["0", "-1", "65536", "99999999", "2147483647", "4294967295", "1e-300", "1e999", "NaN", "null"];
#[rustfmt::skip]
const FRAGMENTS: [&str; 24] = [
    "\"", "`", "'", "(", ")", "{", "}", "[", "]", "#{", "${", "/*", "//", "||", "?.", "::", "..", "\\", "\0", "é",
    "\u{feff}", "\r", "()", "this.parent",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Settings,
    Script,
    Scene,
    Map,
    Image,
}

impl Kind {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1 {
            _ if path == "project.toml" => Some(Self::Settings),
            "rhai" => Some(Self::Script),
            "toml" => Some(Self::Scene),
            "tmx" | "tsx" | "ldtk" => Some(Self::Map),
            "png" => Some(Self::Image),
            _ => None,
        }
    }

    /// Whether people write it in a text editor.
    pub fn is_code(self) -> bool {
        matches!(self, Self::Settings | Self::Script | Self::Scene)
    }
}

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

    /// Most of these edits change a number, if there is one.
    pub fn damage_bytes(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        let at = self.below(bytes.len());
        match self.below(5) {
            0 => bytes[at] = 32 + self.below(95) as u8,
            1 => drop(bytes.drain(at..bytes.len().min(at + self.below(40)))),
            _ => {
                let start = (at..bytes.len()).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
                let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
                bytes.splice(start..start + length, self.pick(&MAP_NUMBERS).bytes());
            }
        }
        bytes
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
