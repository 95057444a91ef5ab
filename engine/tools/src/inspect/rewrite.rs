//! A change to a file's text, and its application to the bytes on disk.

use hotfoot_problem::Source;
use hotfoot_world::Splice;

/// See [`Inspection::write_back`](super::Inspection::write_back).
#[derive(Clone, Debug)]
pub struct FileRewrite {
    /// The file as the game has loaded it.
    pub(super) source: Source,
    /// In text order.
    pub(super) splices: Vec<Splice>,
}

impl FileRewrite {
    pub(crate) fn new(source: Source, splices: Vec<Splice>) -> Self {
        Self { source, splices }
    }

    pub fn path(&self) -> &str {
        self.source.path()
    }

    /// The lines that change, before and after. `None` if the file already has the value.
    pub fn preview(&self) -> Option<(String, String)> {
        let (first, last) = self.splices.first().zip(self.splices.last())?;
        let text = self.source.text();
        if first.0.is_empty() {
            return Some((String::new(), first.1.trim().to_owned()));
        }
        let start = text[..first.0.start].rfind('\n').map_or(0, |at| at + 1);
        let end = text[last.0.end..].find('\n').map_or(text.len(), |length| last.0.end + length);
        let mut new = text[start..end].to_owned();
        for (span, with) in self.splices.iter().rev() {
            new.replace_range(span.start - start..span.end - start, with);
        }
        Some((text[start..end].to_owned(), new))
    }

    /// The file's new contents, preserving its byte-order mark and line endings. Fails if the text on disk differs from
    /// what the game has loaded, since that is a newer edit.
    pub fn apply(&self, on_disk: &[u8]) -> Result<Vec<u8>, String> {
        let path = self.path();
        let raw = str::from_utf8(on_disk).ok().filter(|raw| Source::new(path, raw) == self.source);
        let raw = raw.ok_or_else(|| format!("`{path}` has a newer edit, which the game has not loaded"))?;
        // How far the text and the raw text have been copied.
        let (mut done, mut raw_done) = (0, raw.len() - raw.trim_start_matches('\u{feff}').len());
        let mut new = raw[..raw_done].to_owned();
        for (span, with) in &self.splices {
            let start = advance(raw, raw_done, span.start - done);
            let nearest_break =
                raw[start..].find('\n').map(|length| start + length).or_else(|| raw.rfind('\n'));
            let is_crlf = nearest_break.is_some_and(|at| raw[..at].ends_with('\r'));
            new.extend([&raw[raw_done..start], &with.replace('\n', if is_crlf { "\r\n" } else { "\n" })]);
            (done, raw_done) = (span.end, advance(raw, start, span.len()));
        }
        Ok((new + &raw[raw_done..]).into_bytes())
    }
}

/// Moves on in the raw text by `length` bytes of the [`Source`]'s normalised text.
fn advance(raw: &str, start: usize, length: usize) -> usize {
    (0..length).fold(start, |at, _| at + if raw.as_bytes()[at..].starts_with(b"\r\n") { 2 } else { 1 })
}
