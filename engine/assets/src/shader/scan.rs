//! What must be known of a shader before it can be parsed with the engine's WGSL, from its words alone.

use std::ops::Range;

use hotfoot_problem::{Problem, Source};

/// Of brackets of any kind. Compilers recurse on them.
const MAX_NESTING: usize = 40;
/// In one statement, for the same reason.
const MAX_TOKENS: usize = 1000;

#[derive(Default)]
pub(super) struct Outline {
    /// The names of these functions.
    pub fragment: Option<Range<usize>>,
    pub vertex: Option<Range<usize>>,
    pub reads_screen: bool,
    /// The offset just inside each loop's opening brace.
    pub loop_bodies: Vec<usize>,
}

/// Words and single symbols, with their offsets. A block comment that never ends gives `/*`.
fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let mut comments = Vec::new();
        loop {
            let rest = &text[at..];
            let Some(first) = rest.chars().next() else {
                return comments.first().map(|&start| (start, "/*"));
            };
            let is_word = |c: char| c.is_alphanumeric() || c == '_';
            let start = at;
            if rest.starts_with("/*") {
                comments.push(start);
                at += 2;
            } else if rest.starts_with("*/") && comments.pop().is_some() {
                at += 2;
            } else if !comments.is_empty() || first.is_whitespace() {
                at += first.len_utf8();
            } else if rest.starts_with("//") {
                at += rest
                    .find(['\n', '\r', '\u{b}', '\u{c}', '\u{85}', '\u{2028}', '\u{2029}'])
                    .unwrap_or(rest.len());
            } else {
                at += rest.find(|c| !is_word(c)).unwrap_or(rest.len()).max(first.len_utf8());
                return Some((start, &text[start..at]));
            }
        }
    })
}

impl Outline {
    pub fn of(source: &Source) -> Result<Self, Box<Problem>> {
        let (mut outline, mut open, mut before, mut is_in_header, mut length) =
            (Self::default(), Vec::new(), "", false, 0);
        for (at, token) in tokens(source.text()) {
            let span = at..at + token.len();
            let refuse = |cause: &str| Err(Box::new(Problem::error(source.place(span.clone()), cause)));
            length = if matches!(token, ";" | "{" | "}") { 0 } else { length + 1 };
            match (before, token) {
                _ if length > MAX_TOKENS || open.len() > MAX_NESTING => {
                    return refuse("this is too long or too deeply nested for a shader");
                }
                (_, "/*") => return refuse("this comment never ends"),
                ("@", "vertex" | "fragment" | "compute" | "group" | "binding") | (_, "override") => {
                    return refuse("a shader needs no entry point, binding or override: Hotfoot adds those");
                }
                _ if token.starts_with("hf_") => {
                    return refuse("names that begin with `hf_` are Hotfoot's own");
                }
                ("fn", "fragment") => outline.fragment = Some(span),
                ("fn", "vertex") => outline.vertex = Some(span),
                (_, "loop" | "for" | "while") => is_in_header = true,
                (_, "(" | "[" | "{") => {
                    outline.reads_screen |= before == "screen" && token == "(";
                    outline
                        .loop_bodies
                        .extend((token == "{" && std::mem::take(&mut is_in_header)).then_some(span.end));
                    open.push(span);
                }
                (_, ")" | "]" | "}") => drop(open.pop()),
                _ => {}
            }
            before = token;
        }
        open.pop().map_or(Ok(outline), |span| {
            Err(Problem::error(source.place(span), "this is never closed").into())
        })
    }
}
