//! The paths that a game's strings could be joined into, as wildcard patterns.
//!
//! However a script builds a path, the file's extension comes from some string. So each string or concatenation with an
//! extension is a pattern, in which `*` stands for a computed part, and which may have a computed prefix.

use std::collections::{BTreeMap, BTreeSet};

use hotfoot_game::project::lexer::Token;
use hotfoot_problem::Place;
use hotfoot_world::project_path;

use super::probe::is_loadable;

#[derive(Default)]
pub(super) struct PathPatterns {
    /// Each pattern with the first place where it occurs. One that ends in `*` is a path's prefix.
    pub patterns: BTreeMap<String, Place>,
    /// The runs of letters in all of the game's strings and names, in lower case.
    words: BTreeSet<String>,
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|char: char| !char.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

pub(super) fn file_extension(path: &str) -> Option<&str> {
    let (_, ending) = path.rsplit_once('.')?;
    let is_ending = ending.chars().all(char::is_alphanumeric) && ending.starts_with(char::is_alphabetic);
    is_ending.then_some(ending)
}

/// How much of the pattern is not a wildcard.
pub(super) fn fixed_length(pattern: &str) -> usize {
    pattern.bytes().filter(|&byte| byte != b'*').count()
}

/// `*` matches any text. Unless `is_anchored`, any text may come before the pattern too.
fn wildcard_match(pattern: &str, path: &str, is_anchored: bool) -> bool {
    let mut parts = pattern.rsplit('*');
    let Some(mut rest) = path.strip_suffix(parts.next().unwrap_or_default()) else { return false };
    let Some(first) = parts.next_back() else { return rest.is_empty() || !is_anchored };
    for part in parts {
        let Some(at) = rest.rfind(part) else { return false };
        rest = &rest[..at];
    }
    if is_anchored { rest.starts_with(first) } else { rest.contains(first) }
}

impl PathPatterns {
    pub fn add_words(&mut self, text: &str) {
        self.words.extend(words(text));
    }

    /// `text` is a string, or a concatenation with `*` for each term that is not a literal.
    pub fn add(&mut self, text: &str, place: impl FnOnce() -> Place) {
        let tail = text.trim_start_matches("../").trim_start_matches('/');
        let pattern = match project_path(tail) {
            Ok(_) if !tail.contains('.') && is_loadable(&format!(".{tail}")) => format!("*.{tail}"),
            Ok(path) if file_extension(&path).is_some() => path,
            Ok(path) if !path.starts_with('*') && tail.ends_with('/') => path + "/*",
            Ok(path) if !path.starts_with('*') && path.contains('/') => path + "*",
            _ => return,
        };
        self.patterns.entry(pattern).or_insert_with(place);
    }

    /// A computed prefix has to come from somewhere too, so the path's first word must occur in the game's strings.
    pub fn matches(&self, pattern: &str, path: &str) -> bool {
        let has_known_start = || {
            !path.starts_with(char::is_alphabetic)
                || words(path).take(1).all(|word| self.words.contains(&word))
        };
        (!pattern.starts_with('*') && wildcard_match(pattern, path, true))
            || (!pattern.ends_with('*') && wildcard_match(pattern, path, false) && has_known_start())
    }

    /// The most specific pattern that matches one of the paths, with its place.
    pub fn best_match(&self, paths: &[String]) -> Option<(String, Place)> {
        let matching =
            self.patterns.iter().filter(|(pattern, _)| paths.iter().any(|path| self.matches(pattern, path)));
        let (pattern, place) = matching.max_by_key(|(pattern, _)| fixed_length(pattern))?;
        Some((pattern.clone(), place.clone()))
    }

    /// Whether the game's strings have every word of the path.
    pub fn has_all_words(&self, path: &str) -> bool {
        words(path).all(|word| self.words.contains(&word))
    }
}

/// Each concatenation that starts with a string literal, as that literal and a pattern: `"a" + b + "c"` gives `a*c`.
pub(super) fn concatenations<'a>(tokens: &[Token<'a>]) -> Vec<(&'a str, String)> {
    let (mut sums, mut is_term) = (Vec::new(), vec![false; tokens.len()]);
    for (start, token) in tokens.iter().enumerate() {
        let (Token::Text(first), false) = (*token, is_term[start]) else { continue };
        let (mut pattern, mut at) = (first.to_owned(), start + 1);
        while tokens.get(at) == Some(&Token::Symbol(b'+')) {
            let term = &tokens[at + 1..][..term_length(&tokens[at + 1..])];
            match term {
                [Token::Text(text)] => {
                    pattern += text;
                    is_term[at + 1] = true;
                }
                _ => pattern.push('*'),
            }
            at += 1 + term.len();
        }
        sums.push((first, pattern));
    }
    sums
}

/// The number of tokens up to the next `+` or the end of the expression.
fn term_length(tokens: &[Token]) -> usize {
    let mut depth = 0;
    let is_past_the_end = |token: &Token| {
        match token {
            Token::Symbol(b'(' | b'[' | b'{') => depth += 1,
            Token::Symbol(b')' | b']' | b'}') => depth -= 1,
            Token::Symbol(b'+' | b',' | b';' | b'=' | b'&' | b'|') => return depth == 0,
            _ => {}
        }
        depth < 0
    };
    tokens.iter().position(is_past_the_end).unwrap_or(tokens.len())
}

#[cfg(test)]
mod tests {
    use super::*;
    use hotfoot_game::project::lexer::tokens;

    #[test]
    fn a_sum_has_a_wildcard_for_each_computed_term() {
        let script = r#"go("a/" + "b" + f(1, "c" + d) + ".png", `${x["e"] + 1}.toml`); "f" +"#;
        let found: Vec<_> = concatenations(&tokens(script)).into_iter().map(|(_, pattern)| pattern).collect();
        assert_eq!(found, ["a/b*.png", "c*", "**.toml", "e", "f*"]);
    }

    #[test]
    fn a_wildcard_is_any_text() {
        for (pattern, path, anchored, anywhere) in [
            ("a/*.png", "a/b/c.png", true, true),
            ("a/*.png", "b/a/c.png", false, true),
            ("a*a.png", "a.png", false, false),
            ("a.png", "b/a.png", false, true),
            ("a/*_*", "a/b_c.png", true, true),
            ("a/*_*", "a/b.png", false, false),
        ] {
            assert_eq!(
                [true, false].map(|it| wildcard_match(pattern, path, it)),
                [anchored, anywhere],
                "{pattern} {path}"
            );
        }
    }
}
