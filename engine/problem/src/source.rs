use std::fmt;
use std::ops::Range;
use std::sync::Arc;

/// A text file as it was when it was loaded, so that problems can quote it after it changes.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Source(Arc<File>);

#[derive(PartialEq, Eq, Hash)]
struct File {
    path: Box<str>,
    text: Box<str>,
}

impl Source {
    /// `path` is relative to the project's root. A byte-order mark is dropped and CRLF becomes LF.
    pub fn new(path: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self(Arc::new(File { path: path.into(), text: text.into() }))
    }

    pub fn path(&self) -> &str {
        &self.0.path
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The place of a range of bytes, narrowed to fit the text.
    pub fn place(&self, span: Range<usize>) -> Place {
        // What follows the last line break is no line that a report could quote.
        let text = self.text().strip_suffix('\n').unwrap_or(self.text());
        let start = text.floor_char_boundary(span.start);
        let end = text.floor_char_boundary(span.end).max(start);
        Place { source: self.clone(), span: start..end }
    }

    /// The place that stands for the file as a whole.
    pub fn start(&self) -> Place {
        self.place(0..0)
    }

    /// The place of the word at a line and a column of characters, both counted from 1.
    pub fn word_at(&self, line: usize, column: usize) -> Place {
        let mut lines = self.0.text.split_inclusive('\n');
        let line_start: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end_matches('\n');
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

/// A stretch of a file. It displays as `path:line:column`.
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
        self.before().matches('\n').count() + 1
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
