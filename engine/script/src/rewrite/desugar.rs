//! Hotfoot's syntax that Rhai's parser lacks. Each piece is replaced by text of the same length, so places stay right.

use std::borrow::Cow;
use std::ops::Range;

use hotfoot_problem::Source;
use rhai::{Position, Stmt};
use rustc_hash::FxHashMap;

use crate::lexer::Token::{self, Symbol, Text, Word};
use crate::lexer::{is_in_word, is_number, scan};
use crate::library::{Library, NAMED_CASE, case_marker};

/// Words that can stand alone before an `if`, or as a case, and are no constant's name.
const NOT_NAMES: [&str; 11] =
    ["true", "false", "_", "else", "return", "break", "throw", "await", "switch", "while", "until"];

/// A case of a `switch` that names a constant, or a range with one at either end.
#[derive(Clone)]
pub(super) struct NamedCase {
    pub position: Position,
    pub start: Bound,
    /// With whether it is included.
    pub end: Option<(Bound, bool)>,
}

#[derive(Clone)]
pub(super) enum Bound {
    Int(i64),
    Float(f64),
    /// With its module first, if it has one.
    Name {
        path: Vec<String>,
        is_negated: bool,
    },
}

/// By the hash that Rhai's tree has for the string that stands in for each.
pub(super) type NamedCases = FxHashMap<u64, NamedCase>;

/// `extends "…"` becomes an import with no name, and each named case a marker.
pub(super) fn desugar<'a>(library: &Library, source: &'a Source) -> (Cow<'a, str>, NamedCases) {
    let (mut text, mut cases, mut tokens) = (Cow::from(source.text()), NamedCases::default(), Vec::new());
    if text.contains("extends") || text.contains("=>") {
        scan(source.text(), |token, span| tokens.push((token, span)));
    }
    for (at, (token, span)) in tokens.iter().enumerate() {
        match (token, &tokens[at + 1..]) {
            (Word("extends"), [(Text(_), _), ..]) => text.to_mut().replace_range(span.clone(), "import "),
            (Symbol(b'{' | b',' | b'}'), rest) => {
                for (span, case) in named_cases(source, rest).unwrap_or_default() {
                    let blank = |char: char| if char == '\n' { char } else { ' ' };
                    let blanked = source.text()[span.start + 1..span.end].chars().map(blank);
                    text.to_mut()
                        .replace_range(span, &[NAMED_CASE].into_iter().chain(blanked).collect::<String>());
                    cases.extend(hash_of_marker(library, case.position).map(|hash| (hash, case)));
                }
            }
            _ => {}
        }
    }
    (text, cases)
}

/// If the tokens start with the cases of an arm, those that have names in them.
fn named_cases(source: &Source, tokens: &[(Token, Range<usize>)]) -> Option<Vec<(Range<usize>, NamedCase)>> {
    let is_in_case = |(token, _): &(Token, _)| match token {
        Word(word) => *word != "if",
        Text(_) => true,
        Symbol(symbol) => b"-.=:|".contains(symbol),
    };
    let cases = match tokens.split_at(tokens.iter().position(|token| !is_in_case(token))?) {
        ([cases @ .., (Symbol(b'='), _)], [(Symbol(b'>'), _), ..]) | (cases, [(Word("if"), _), ..]) => cases,
        _ => return None,
    };
    let mut named = Vec::new();
    for case in cases.split(|(token, _)| *token == Symbol(b'|')) {
        let span = case.first()?.1.start..case.last()?.1.end;
        if case
            .iter()
            .any(|(token, _)| matches!(token, Word(word) if !is_number(word) && !NOT_NAMES.contains(word)))
        {
            let (written, place) = (&source.text()[span.clone()], source.place(span.clone()));
            let (start, end) =
                written.split_once("..").map_or((written, None), |(start, end)| (start, Some(end)));
            let end = match end {
                Some(end) => Some((bound(end.trim_start_matches('='))?, end.starts_with('='))),
                None => None,
            };
            let position = Position::new(place.line() as u16, place.column() as u16);
            named.push((span, NamedCase { position, start: bound(start)?, end }));
        }
    }
    Some(named)
}

fn bound(written: &str) -> Option<Bound> {
    let written = written.trim();
    let unsigned = written.strip_prefix('-').unwrap_or(written);
    if is_number(unsigned) {
        let digits = written.replace('_', "");
        return digits.parse().map(Bound::Int).ok().or_else(|| digits.parse().map(Bound::Float).ok());
    }
    let path: Vec<_> = unsigned.split("::").map(str::to_owned).collect();
    let is_name = |name: &String| !name.is_empty() && name.is_ascii() && name.bytes().all(is_in_word);
    path.iter().all(is_name).then_some(Bound::Name { path, is_negated: unsigned != written })
}

/// Rhai does not say how it hashes a case, so it is given a `switch` with that one.
fn hash_of_marker(library: &Library, position: Position) -> Option<u64> {
    let ast = library.parse(&format!("switch 0 {{ \"{}\" => 0 }}", case_marker(position))).ok()?;
    let [Stmt::Switch(parts, _)] = ast.statements() else { return None };
    parts.1.cases.keys().next().copied()
}
