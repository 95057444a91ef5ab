//! An error-tolerant TOML parser. It lists each name and value, with the tables and keys that it is under.

use std::ops::Range;

use hotfoot_world::MAX_DEPTH;
use toml_parser::lexer::{Token, TokenKind};

use super::lookup::{Cursor, NameSite, Spelling};

/// A placeholder inserted at the cursor for completion, so that there is always a name there.
const PLACEHOLDER: char = 'x';

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SlotRole {
    /// One of the names in `[A.B]`, or before a dot in `A.key = 1`.
    Table,
    Key,
    /// A value, or an item of an array.
    Value,
}

#[derive(Clone)]
pub(super) struct TomlSlot<'a> {
    pub role: SlotRole,
    /// The enclosing tables, not counting inline ones.
    pub table: Vec<&'a str>,
    /// The keys that it is the value of or inside, outermost first.
    pub keys: Vec<&'a str>,
    /// The span, without quotes.
    pub span: Range<usize>,
    pub text: &'a str,
    is_quoted: bool,
}

impl<'a> TomlSlot<'a> {
    /// Its tables and keys together.
    pub fn path(&self) -> Vec<&'a str> {
        [&self.table[..], &self.keys].concat()
    }
}

impl Cursor {
    /// The text to parse, with the placeholder inserted if this is a completion request.
    pub fn text(self, text: &str) -> String {
        let mut text = text.to_owned();
        if self.is_typing {
            text.insert(self.offset, PLACEHOLDER);
        }
        text
    }

    /// Removes the cursor's slot from the slots of [`Cursor::text`], and returns it with its site in the original text.
    pub fn take<'a>(self, slots: &mut Vec<TomlSlot<'a>>, text: &str) -> Option<(TomlSlot<'a>, NameSite)> {
        let added = usize::from(self.is_typing);
        let is_here =
            |slot: &TomlSlot| slot.span.start <= self.offset && self.offset + added <= slot.span.end;
        let slot = slots.remove(slots.iter().position(is_here)?);
        let spelling = match slot.role {
            _ if slot.is_quoted => Spelling::Quoted,
            SlotRole::Value => Spelling::TomlValue,
            SlotRole::Table | SlotRole::Key => Spelling::TomlKey,
        };
        let site = NameSite::new(text, slot.span.start..slot.span.end - added, spelling);
        Some((slot, site))
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Expecting {
    #[default]
    Key,
    DotOrEquals,
    Header,
    DotOrBracket,
    Value,
    /// Everything up to the next comma, bracket or line is ignored.
    End,
}

/// An array or an inline table.
struct OpenBracket {
    is_table: bool,
    /// How many keys it is under.
    keys: usize,
}

#[derive(Default)]
struct SlotParser<'a> {
    text: &'a str,
    expecting: Expecting,
    header: Vec<&'a str>,
    table: Vec<&'a str>,
    keys: Vec<&'a str>,
    open: Vec<OpenBracket>,
    slots: Vec<TomlSlot<'a>>,
}

pub(super) fn slots(text: &str) -> Vec<TomlSlot<'_>> {
    let tokens = toml_parser::Source::new(text).lex();
    let is_blank = |token: &Token| matches!(token.kind(), TokenKind::Whitespace | TokenKind::Comment);
    let tokens: Vec<_> = tokens.filter(|token| !is_blank(token)).collect();
    let mut reader = SlotParser { text, ..SlotParser::default() };
    for (at, token) in tokens.iter().enumerate() {
        reader.read(*token, &tokens[at + 1..]);
    }
    reader.slots
}

impl<'a> SlotParser<'a> {
    fn read(&mut self, token: Token, rest: &[Token]) {
        use Expecting::{DotOrBracket, DotOrEquals, End, Header, Key, Value};
        use TokenKind as Kind;
        let is_outermost = self.open.is_empty();
        self.expecting = match (token.kind(), self.expecting) {
            (Kind::Newline, _) if is_outermost || self.is_left_open(rest) => {
                self.open.clear();
                self.keys.clear();
                self.table.clone_from(&self.header);
                Key
            }
            (Kind::Newline | Kind::Comma, _) if let Some(open) = self.open.last() => {
                self.keys.truncate(open.keys);
                if open.is_table { Key } else { Value }
            }
            (Kind::LeftSquareBracket, Key) if is_outermost => {
                self.header.clear();
                self.table.clear();
                Header
            }
            (kind @ (Kind::LeftSquareBracket | Kind::LeftCurlyBracket), Value) => {
                let is_table = kind == Kind::LeftCurlyBracket;
                self.open.push(OpenBracket { is_table, keys: self.keys.len() });
                if is_table { Key } else { Value }
            }
            (Kind::RightSquareBracket | Kind::RightCurlyBracket, _) => {
                self.open.pop();
                End
            }
            (Kind::Dot, DotOrEquals) => {
                if is_outermost && let Some(slot) = self.slots.last_mut() {
                    slot.role = SlotRole::Table;
                    self.table.append(&mut self.keys);
                }
                Key
            }
            (Kind::Dot, DotOrBracket) => Header,
            (Kind::Equals, DotOrEquals) => Value,
            // No scene is nested deeper, and each slot has a copy of its path.
            _ if self.table.len() + self.keys.len() > MAX_DEPTH => End,
            (Kind::Atom | Kind::BasicString | Kind::LiteralString, Header) => {
                let name = self.add(token, SlotRole::Table);
                self.header.push(name);
                self.table.push(name);
                DotOrBracket
            }
            (Kind::Atom | Kind::BasicString | Kind::LiteralString, Key) => {
                let name = self.add(token, SlotRole::Key);
                self.keys.push(name);
                DotOrEquals
            }
            (Kind::Atom | Kind::BasicString | Kind::LiteralString, Value) => {
                self.add(token, SlotRole::Value);
                End
            }
            _ => End,
        };
    }

    /// Whether the next line cannot belong to the open bracket, which must then be unclosed.
    fn is_left_open(&self, line: &[Token]) -> bool {
        let [first, second, ..] = line else { return false };
        let starts_line = self.text[..first.span().start()].ends_with('\n');
        let is_name = self.text[second.span().start()..].starts_with(char::is_alphabetic);
        match (first.kind(), second.kind()) {
            (TokenKind::LeftSquareBracket, _) => starts_line && is_name,
            (_, TokenKind::Equals) => starts_line || self.open.last().is_some_and(|open| !open.is_table),
            _ => false,
        }
    }

    fn add(&mut self, token: Token, role: SlotRole) -> &'a str {
        let (start, end) = (token.span().start(), token.span().end());
        let (written, is_quoted) = (&self.text[start..end], token.kind() != TokenKind::Atom);
        let text = match written.split_at_checked(1).filter(|_| is_quoted) {
            Some((quote, inside)) => inside.strip_suffix(quote).unwrap_or(inside),
            None => written,
        };
        let start = start + usize::from(is_quoted);
        let (table, keys) = (self.table.clone(), self.keys.clone());
        self.slots.push(TomlSlot { role, table, keys, span: start..start + text.len(), text, is_quoted });
        text
    }
}

/// The value of a key of that table.
pub(super) fn value_of<'a>(slots: &[TomlSlot<'a>], table: &[&str], key: &str) -> Option<&'a str> {
    let slot = slots
        .iter()
        .find(|slot| slot.role == SlotRole::Value && slot.keys == [key] && slot.table == table)?;
    Some(slot.text)
}

/// Whether the table that holds `slot` has another key of that name.
pub(super) fn has_key(slots: &[TomlSlot], slot: &TomlSlot, name: &str) -> bool {
    (slots.iter()).any(|it| {
        it.role == SlotRole::Key && it.text == name && it.table == slot.table && it.keys == slot.keys
    })
}
