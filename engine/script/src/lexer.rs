//! A minimal Rhai lexer, which tells words from strings and comments at a fraction of the cost of parsing.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Word(&'a str),
    /// A string as it is written, or one fixed part of a string that has `${…}` in it.
    Text(&'a str),
    Symbol(u8),
}

pub fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

pub fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

/// `` `a${b}c` `` comes out as `"a" + b + "c"`. It accepts any text, even with syntax errors.
pub fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::new();
    scan(text, |token, _| tokens.push(token));
    tokens
}

/// Calls `take` with each of the [`tokens`] and its byte range, which for a string excludes the quotes.
pub fn scan<'a>(text: &'a str, mut take: impl FnMut(Token<'a>, Range<usize>)) {
    let (bytes, mut at) = (text.as_bytes(), 0);
    // For each open brace, whether it is a string's `${`.
    let mut braces = Vec::new();
    while let Some(&byte) = bytes.get(at) {
        let rest = &text[at..];
        at += match byte {
            _ if byte.is_ascii_whitespace() => 1,
            _ if is_in_word(byte) => {
                let length = rest.bytes().take_while(|&byte| is_in_word(byte)).count();
                take(Token::Word(&rest[..length]), at..at + length);
                length
            }
            b'/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            b'/' if rest.starts_with("/*") => comment_length(rest.as_bytes()),
            b'#' if let Some((inside, length)) = raw_string(rest) => {
                if let Some(inside) = inside {
                    let start = at + (length - inside.len()) / 2;
                    take(Token::Text(inside), start..start + inside.len());
                }
                length
            }
            b'"' | b'\'' => {
                let end = string_end(rest.as_bytes());
                take(Token::Text(&rest[1..end]), at + 1..at + end);
                end + 1
            }
            b'`' | b'}' if byte == b'`' || braces.pop() == Some(true) => {
                let part = rest[1..].bytes().zip(rest[1..].bytes().skip(1).chain([0]));
                let end = 1 + part.take_while(|&pair| pair.0 != b'`' && pair != (b'$', b'{')).count();
                let goes_on = rest[end..].starts_with('$');
                if byte == b'}' {
                    take(Token::Symbol(b'+'), at..at + 1);
                }
                take(Token::Text(&rest[1..end]), at + 1..at + end);
                if goes_on {
                    take(Token::Symbol(b'+'), at + end..at + end + 2);
                    braces.push(true);
                }
                end + 1 + usize::from(goes_on)
            }
            _ => {
                braces.extend((byte == b'{').then_some(false));
                take(Token::Symbol(byte), at..at + 1);
                1
            }
        };
    }
}

/// The length of a block comment. Block comments nest.
fn comment_length(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while at < bytes.len() && depth > 0 {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

/// Where the closing quote is, or else the end of the line.
fn string_end(bytes: &[u8]) -> usize {
    let mut at = 1;
    while at < bytes.len() && bytes[at] != bytes[0] && bytes[at] != b'\n' {
        at += 1 + usize::from(bytes[at] == b'\\');
    }
    at.min(bytes.len())
}

/// The contents of `#"…"#`, and its total length. A run of `#` that starts no string is skipped in one step.
fn raw_string(text: &str) -> Option<(Option<&str>, usize)> {
    let marks = text.bytes().take_while(|&byte| byte == b'#').count();
    let Some(rest) = text[marks..].strip_prefix('"') else { return (marks > 1).then_some((None, marks)) };
    let end = rest.find(&format!("\"{}", &text[..marks])).unwrap_or(rest.len());
    Some((Some(&rest[..end]), end + 2 * (marks + 1)))
}

#[cfg(test)]
mod tests {
    use super::Token::{Symbol, Text, Word};
    use super::tokens;

    #[test]
    fn comments_are_dropped_and_strings_are_kept_whole() {
        let text = "a /* b /* c */ d */ \"e // \\\" f\" // g\n#\"h\"i\"# `j${ {k} }l` é";
        let (plus, open, close) = (Symbol(b'+'), Symbol(b'{'), Symbol(b'}'));
        let strings = [Word("a"), Text("e // \\\" f"), Text("h\"i")];
        let joined = [Text("j"), plus, open, Word("k"), close, plus, Text("l"), Word("é")];
        assert_eq!(tokens(text), [&strings[..], &joined].concat());
    }
}
