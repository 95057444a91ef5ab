//! A line index, which converts between byte offsets in a [`Source`] and LSP positions (line and column).

use gen_lsp_types::{Position, Range};
use hotfoot_problem::Source;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// The unit that columns are counted in.
#[derive(Clone, Copy, Default)]
pub(super) enum PositionEncoding {
    Utf8,
    #[default]
    Utf16,
    Utf32,
}

impl PositionEncoding {
    pub const ALL: [Self; 3] = [Self::Utf8, Self::Utf16, Self::Utf32];

    pub fn name(self) -> &'static str {
        ["utf-8", "utf-16", "utf-32"][self as usize]
    }

    fn width(self, char: char) -> usize {
        match self {
            Self::Utf8 => char.len_utf8(),
            Self::Utf16 => char.len_utf16(),
            Self::Utf32 => 1,
        }
    }
}

pub(super) struct LineIndex {
    source: Source,
    encoding: PositionEncoding,
    starts: Vec<usize>,
    /// The width in columns of a byte-order mark that is in the editor's text but not in the source.
    bom_width: usize,
}

impl LineIndex {
    /// `open` is the text that the editor holds, if it has the file open.
    pub fn new(source: &Source, open: Option<&str>, encoding: PositionEncoding) -> Self {
        // A source has its CRLFs normalised to LF, and LSP treats any remaining CR as a line ending.
        let breaks = source.text().match_indices(['\n', '\r']).map(|(at, _)| at + 1);
        let marks = open.unwrap_or_default().chars().take_while(|&char| char == BYTE_ORDER_MARK).count();
        let mark = marks * encoding.width(BYTE_ORDER_MARK);
        Self {
            source: source.clone(),
            encoding,
            starts: [0].into_iter().chain(breaks).collect(),
            bom_width: mark,
        }
    }

    /// A position past the end of its line, or of the text, is clamped to that end.
    pub fn offset(&self, position: Position) -> usize {
        let (text, line) = (self.source.text(), position.line as usize);
        let Some(&start) = self.starts.get(line) else { return text.len() };
        let end = self.starts.get(line + 1).map_or(text.len(), |next| next - 1);
        let mut column = if line == 0 { self.bom_width } else { 0 };
        let is_past = |&(_, char): &(usize, char)| {
            column += self.encoding.width(char);
            column > position.character as usize
        };
        text[start..end].char_indices().find(is_past).map_or(end, |(at, _)| start + at)
    }

    pub fn range(&self, span: std::ops::Range<usize>) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    fn position(&self, offset: usize) -> Position {
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = self.source.text()[self.starts[line]..offset].chars();
        let column = before.map(|char| self.encoding.width(char)).sum::<usize>()
            + if line == 0 { self.bom_width } else { 0 };
        Position { line: line as u32, character: column as u32 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_in_the_agreed_unit_whatever_ends_a_line() {
        let text = "\u{feff}é🎮a\r\n🎮b\rc\n";
        let source = Source::new("a.rhai", text);
        for (encoding, columns) in PositionEncoding::ALL.into_iter().zip([[9, 4, 0], [4, 2, 0], [3, 1, 0]]) {
            let lines = LineIndex::new(&source, Some(text), encoding);
            for ((letter, character), line) in ['a', 'b', 'c'].into_iter().zip(columns).zip(0..) {
                let (offset, position) = (source.text().find(letter).unwrap(), Position { line, character });
                assert_eq!((lines.position(offset), lines.offset(position)), (position, offset));
            }
        }
    }

    #[test]
    fn a_position_outside_the_text_is_clamped() {
        let lines = LineIndex::new(&Source::new("a.rhai", "🎮\nb"), None, PositionEncoding::Utf16);
        let offset = |line, character| lines.offset(Position { line, character });
        assert_eq!([offset(0, 1), offset(0, 99), offset(1, u32::MAX), offset(u32::MAX, 0)], [0, 4, 6, 6]);
    }
}
