use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::Place;

/// Callers shown before the rest are counted; runaway recursion has a thousand.
const MAX_CALLERS_SHOWN: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Something happened that is worth knowing; nothing is wrong.
    Notice,
    Warning,
    Error,
}

/// One frame of a script's call stack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Caller {
    pub function: String,
    pub place: Place,
}

/// A diagnostic. It displays as the whole report: cause, `path:line:column`, source line, call stack and help.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    pub severity: Severity,
    pub place: Place,
    pub cause: String,
    pub help: Option<String>,
    /// Innermost first.
    pub stack: Vec<Caller>,
}

impl Problem {
    pub fn new(severity: Severity, place: Place, cause: impl Into<String>) -> Self {
        Self { severity, place, cause: cause.into(), help: None, stack: Vec::new() }
    }

    pub fn error(place: Place, cause: impl Into<String>) -> Self {
        Self::new(Severity::Error, place, cause)
    }

    pub fn warning(place: Place, cause: impl Into<String>) -> Self {
        Self::new(Severity::Warning, place, cause)
    }

    pub fn notice(place: Place, cause: impl Into<String>) -> Self {
        Self::new(Severity::Notice, place, cause)
    }

    pub fn with_help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = match self.severity {
            Severity::Notice => Level::NOTE.with_name("notice"),
            Severity::Warning => Level::WARNING,
            Severity::Error => Level::ERROR,
        };
        let (lines, span) = self.place.in_its_lines();
        let quote = Snippet::source(lines)
            .line_start(self.place.line())
            .path(self.place.source().path())
            .annotation(AnnotationKind::Primary.span(span));
        let mut report = level.primary_title(&self.cause).element(quote);
        for Caller { function, place } in self.stack.iter().take(MAX_CALLERS_SHOWN) {
            report = report.element(Level::NOTE.no_name().message(format!("in {function}, at {place}")));
        }
        if self.stack.len() > MAX_CALLERS_SHOWN {
            let more = format!("and {} more calls", self.stack.len() - MAX_CALLERS_SHOWN);
            report = report.element(Level::NOTE.no_name().message(more));
        }
        if let Some(help) = &self.help {
            report = report.element(Level::HELP.message(help));
        }
        f.write_str(&Renderer::plain().render(&[report]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Source;

    #[test]
    fn a_report_has_place_line_cause_and_help() {
        let source = Source::new("scripts/a.rhai", "let a = 1;\nlet b = sped;\n");
        let report = Problem::error(source.word_at(2, 9), "unknown name `sped`")
            .with_help(crate::did_you_mean("sped", ["speed", "a"]))
            .to_string();
        for part in ["scripts/a.rhai:2:9", "let b = sped;", "unknown name", "did you mean `speed`?"] {
            assert!(report.contains(part), "{report}");
        }
    }

    #[test]
    fn a_report_is_as_if_the_whole_file_were_quoted() {
        let source = Source::new("a.toml", "oné\n\n\n\n\n\n\n\nnine\nten\n\nx");
        let length = source.text().len();
        // From line 10 on the margins may differ in width.
        let tenth = source.text().find("ten").unwrap();
        for span in (0..tenth).flat_map(|start| (start..=length).map(move |end| start..end)) {
            let place = source.place(span);
            let annotation = AnnotationKind::Primary.span(place.span());
            let whole = Snippet::source(source.text()).path("a.toml").annotation(annotation);
            let expected = Renderer::plain().render(&[Level::ERROR.primary_title("no").element(whole)]);
            assert_eq!(Problem::error(place, "no").to_string(), expected);
        }
    }

    #[test]
    fn an_empty_file_still_has_a_place() {
        let report = Problem::error(Source::new("a.toml", "").start(), "it is empty").to_string();
        assert!(report.contains("a.toml:1:1"), "{report}");
    }
}
