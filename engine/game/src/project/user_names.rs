//! User-defined names (signals, groups and audio buses), which exist by being used, and the [facts](super::facts) about
//! which files define them.

use std::rc::Rc;

use super::facts::{Fact, Facts};
use super::lexer::Token::{self, Symbol, Text, Word};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum UserName {
    Signal,
    Group,
    Bus,
}

impl UserName {
    pub const ALL: [Self; 3] = [Self::Signal, Self::Group, Self::Bus];

    /// The fact that a file defines a name of this kind.
    pub fn fact(self) -> Fact {
        [Fact::Signal, Fact::Group, Fact::Bus][self as usize]
    }

    /// The word for [`Fact::Computed`].
    pub fn word(self) -> &'static str {
        ["signal", "group", "bus"][self as usize]
    }

    /// The canonical spelling of a name. Bus names ignore case.
    pub fn normalize(self, name: &str) -> String {
        if self == Self::Bus { name.to_lowercase() } else { name.to_owned() }
    }

    /// A dependency key that covers all names with the same first letter as `name`, in either case.
    pub(super) fn key_of_initial(self, name: &str) -> Rc<str> {
        let initial = name.chars().take(1).flat_map(char::to_lowercase);
        self.fact().key(&initial.chain(['\0']).collect::<String>())
    }

    /// The kind of name that an API function defines.
    pub fn by_function(function: &str) -> Option<Self> {
        match function {
            "emit" => Some(Self::Signal),
            "add_to_group" => Some(Self::Group),
            _ => None,
        }
    }
}

/// The properties and options whose values define names.
const KEYS: [(&str, UserName); 2] = [("groups", UserName::Group), ("bus", UserName::Bus)];
/// The functions that only look a name up, and so do not define it.
const LOOKUP_FUNCTIONS: [&str; 11] = [
    "on",
    "signal",
    "group",
    "in_group",
    "remove_from_group",
    "volume",
    "set_volume",
    "low_pass",
    "set_low_pass",
    "reverb",
    "set_reverb",
];

impl Facts {
    /// Records the names that a script defines at token `at`.
    pub(super) fn read_user_names(&mut self, tokens: &[Token], at: usize) {
        let (word, after) = match tokens[at..] {
            [Word(word), ref after @ ..] => (word, after),
            [Text(text), ref after @ ..] => {
                if !matches!(tokens[..at], [.., Word(function), Symbol(b'(')] if LOOKUP_FUNCTIONS.contains(&function))
                {
                    self.add(Fact::StringLiteral, &text.to_lowercase());
                }
                // As in `set("Sprite.groups", …)`.
                (text.rsplit('.').next().unwrap_or(text), after)
            }
            _ => return,
        };
        if word == "signals" && matches!(after, [Symbol(b':'), Symbol(b'['), Symbol(b'['), ..]) {
            return self.add(Fact::Computed, UserName::Signal.word());
        }
        let by_key = || KEYS.iter().find(|(key, _)| *key == word).map(|&(_, kind)| kind);
        let Some(kind) = UserName::by_function(word).or_else(by_key) else { return };
        let value = match after {
            [Symbol(b'(' | b':' | b'='), value @ ..] => value,
            _ => &[],
        };
        let length = match value {
            [Text(_), ..] => 1,
            [Symbol(b'['), items @ ..] => {
                let count = items.iter().take_while(|item| matches!(item, Text(_) | Symbol(b','))).count();
                if items.get(count) == Some(&Symbol(b']')) { count + 2 } else { 0 }
            }
            _ => 0,
        };
        if length == 0 || !matches!(value.get(length), Some(Symbol(b',' | b';' | b')' | b'}'))) {
            return self.add(Fact::Computed, kind.word());
        }
        let is_on_this = matches!(tokens[..at], [.., Word("this"), Symbol(b'.')]);
        for token in &value[..length] {
            if let Text(name) = token {
                self.define(kind, name);
                if kind == UserName::Signal && !is_on_this {
                    self.add(Fact::EmittedByOther, name);
                }
            }
        }
    }

    /// Matches the keys anywhere in the scene, since a tunable's table may be passed on to `add` or `audio.play`.
    pub(super) fn read_user_names_in_scene(&mut self, text: &str) {
        for (key, kind) in KEYS {
            let mut rest = text;
            while let Some((_, after)) = rest.split_once(key) {
                rest = match after.trim_start_matches(['"', '\'', ' ', '\t']).strip_prefix('=') {
                    Some(value) => self.define_listed(kind, value),
                    None => after,
                };
            }
        }
        for after in text.split("signals").skip(1) {
            let value =
                after.trim_start_matches(['"', '\'', ' ', '\t']).strip_prefix('=').unwrap_or_default();
            // Each of an animation's signals starts with its seconds. The next `=` is past the list.
            let keys = value.split('=').next().unwrap_or_default().split('[').skip(2);
            keys.filter_map(|key| key.split(['"', '\'']).nth(1))
                .for_each(|name| self.define(UserName::Signal, name));
        }
    }

    /// Records the names in a TOML string or list of strings, and returns the remaining text.
    fn define_listed<'a>(&mut self, kind: UserName, mut rest: &'a str) -> &'a str {
        let is_list = rest.trim_start().starts_with('[');
        loop {
            rest = rest.trim_start_matches(|char: char| char.is_whitespace() || "[,".contains(char));
            let (inside, after) = match rest.chars().next() {
                Some(mark @ ('"' | '\'')) => rest[1..].split_once([mark, '\n']),
                Some('#') => rest.split_once('\n'),
                _ => return rest,
            }
            .unwrap_or_default();
            if !rest.starts_with('#') {
                self.define(kind, inside);
            }
            rest = after;
            if !is_list {
                return rest;
            }
        }
    }

    /// Escapes in `written` are not decoded, so a name with one counts as computed.
    fn define(&mut self, kind: UserName, written: &str) {
        if written.is_empty() || written.contains('\\') {
            self.add(Fact::Computed, kind.word());
        } else {
            self.add(kind.fact(), &kind.normalize(written));
        }
    }
}
