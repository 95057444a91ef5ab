use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// A text file as it was when it was loaded, so that problems can quote it after it changes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source(Arc<SourceData>);

struct SourceData {
    path: Box<str>,
    text: Box<str>,
    line_starts: OnceLock<Box<[usize]>>,
}

impl PartialEq for SourceData {
    fn eq(&self, other: &Self) -> bool {
        self.path == other.path && self.text == other.text
    }
}

impl Eq for SourceData {}

impl Hash for SourceData {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.path, self.text.len()).hash(state);
    }
}

impl Source {
    /// `path` is relative to the project's root. A byte-order mark is dropped and CRLF becomes LF.
    pub fn new(path: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self(Arc::new(SourceData { path: path.into(), text: text.into(), line_starts: OnceLock::new() }))
    }

    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The place of a range of bytes, narrowed to fit the text.
    pub fn place(&self, span: Range<usize>) -> Place {
        // A report cannot quote the empty line after the last line break.
        let text = self.text().strip_suffix('\n').unwrap_or(self.text());
        let start = text.floor_char_boundary(span.start);
        let end = text.floor_char_boundary(span.end).max(start);
        Place { source: self.clone(), span: start..end }
    }

    /// The place that stands for the file as a whole.
    pub fn start(&self) -> Place {
        self.place(0..0)
    }

    fn line_starts(&self) -> &[usize] {
        let breaks = self.text().match_indices('\n').map(|(at, _)| at + 1);
        self.0.line_starts.get_or_init(|| std::iter::once(0).chain(breaks).collect())
    }

    /// Lines are counted from 1. One past the last starts at the end of the text.
    fn line_start(&self, line: usize) -> usize {
        self.line_starts().get(line - 1).copied().unwrap_or(self.text().len())
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    /// The place of the word at a line and a column of characters, both counted from 1.
    pub fn word_at(&self, line: usize, column: usize) -> Place {
        let line_start = self.line_start(line.max(1));
        let line = self.text()[line_start..].split('\n').next().unwrap_or_default();
        let offset = line.char_indices().nth(column.saturating_sub(1)).map_or(line.len(), |(at, _)| at);
        let rest = &line[offset..];
        let length = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
        self.place(line_start + offset..line_start + offset + length)
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.path)
    }
}

/// A source location: a span of a file. It displays as `path:line:column`.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Place {
    source: Source,
    span: Range<usize>,
}

impl Place {
    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Counted from 1.
    pub fn line(&self) -> usize {
        self.source.line_at(self.span.start)
    }

    /// The whole lines that the span touches, and the span within them.
    pub(crate) fn in_its_lines(&self) -> (&str, Range<usize>) {
        let Self { source, span } = self;
        let (start, end) = (source.line_start(self.line()), source.line_start(source.line_at(span.end) + 1));
        (&source.text()[start..end], span.start - start..span.end - start)
    }

    /// In characters, counted from 1.
    pub fn column(&self) -> usize {
        self.before().chars().rev().take_while(|&c| c != '\n').count() + 1
    }

    fn before(&self) -> &str {
        &self.source.text()[..self.span.start]
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.path(), self.line(), self.column())
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_after_a_mark_and_crlf() {
        let source = Source::new("a.rhai", "\u{feff}one\r\né = twö;\r\n");
        let place = source.word_at(2, 5);
        assert_eq!(place.to_string(), "a.rhai:2:5");
        assert_eq!(&source.text()[place.span()], "twö");
    }

    #[test]
    fn places_past_the_end_stay_inside_the_text() {
        let source = Source::new("a.rhai", "é");
        assert_eq!(source.word_at(9, 9).span(), 2..2);
        assert_eq!(source.place(1..50).span(), 0..2);
    }
}
