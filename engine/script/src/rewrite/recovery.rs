//! Error recovery: a declaration that does not parse is emptied, so that the rest of its file can be checked.

use std::ops::Range;

/// Where each top-level declaration starts. A function is told by its line alone, as a brace may be missing.
fn declaration_starts(text: &str) -> Vec<usize> {
    let (mut starts, mut at, mut depth) = (Vec::new(), 0, 0);
    for line in text.split_inclusive('\n') {
        let is_function = line.starts_with("fn ");
        let declares = ["let ", "const ", "export ", "import "].iter().any(|word| line.starts_with(word));
        if is_function || (declares && depth <= 0) {
            starts.push(at);
            depth = 0;
        }
        depth += line.matches('{').count() as isize - line.matches('}').count() as isize;
        at += line.len();
    }
    starts
}

/// Blanks the body or value of the declaration that has an error at `error`, keeping every line and offset.
/// Gives its bytes, or `None` if its name cannot be kept.
pub(super) fn empty_declaration(text: &mut String, error: usize) -> Option<Range<usize>> {
    let starts = declaration_starts(text);
    // An error at the very start of one is a `}` or `;` that the one before lacks.
    let next = starts.partition_point(|&start| start < error);
    let whole = starts[next.checked_sub(1)?]..starts.get(next).copied().unwrap_or(text.len());
    let first_line = text[whole.clone()].lines().next()?;
    let (head, filler) = match first_line.starts_with("fn ") {
        true => (first_line.find(')')? + 1, "{}"),
        false => (first_line.find('=')? + 1, "{};"),
    };
    let rest = whole.start + head..whole.end;
    let mut filler = filler.chars();
    let blank = |byte: u8| if byte == b'\n' { '\n' } else { filler.next().unwrap_or(' ') };
    let blanked: String = text[rest.clone()].bytes().map(blank).collect();
    (error >= rest.start && filler.next().is_none()).then(|| {
        text.replace_range(rest, &blanked);
        whole
    })
}
