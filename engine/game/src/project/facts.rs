//! Facts for the symbol index: what a file defines and mentions, found by scanning its tokens without parsing. They
//! over-approximate, since checks use them to decide that a name may exist.

use std::rc::Rc;

use hotfoot_world::project_path;
use rustc_hash::FxHashSet;

use super::file_kind::{FileKind, module_file};
use super::lexer::{Token, is_in_word, is_number, tokens};

/// A kind of statement about one word in one file.
#[derive(Clone, Copy)]
pub enum Fact {
    /// A script has a top-level `let` of that name.
    Field,
    Function,
    /// A script defines the function, with the word as [`with_arity`] formats it.
    Arity,
    /// A script assigns to a member of that name, or has it as a map's key.
    Key,
    /// A script has it as a whole string.
    Quoted,
    /// The word is set as a node's name, or passed to `add` as a type, which names the node too.
    NodeName,
    /// A script passes it to `has` or `find`.
    Queried,
    /// A script passes something other than a string literal to `name`, `script`, `instantiate`, `data` or `files`, or may define a
    /// user-defined name (see `user_names.rs`) that way.
    Computed,
    /// It appears anywhere in a scene file.
    InScene,
    /// The word is what [`root_name`] gives for this scene file.
    Root,
    /// A string ends in that [`file_name`].
    Names,
    /// A script imports a module of that [`file_name`].
    Imports,
    /// A script extends one of that [`file_name`]. That counts as an import too.
    Extends,
    /// The script at this path has a base. The same, with a NUL and that base's path after it.
    Base,
    /// A script gives `data` this path.
    Data,
    /// A scene or a script gives `animations` this path.
    Animations,
    /// A script calls a method of that name.
    Called,
    /// A script emits it.
    Signal,
    /// A script or a scene puts a node in it.
    Group,
    /// A sound plays on it. The word is in lower case.
    Bus,
    /// A script has it as a string, other than to look up a signal, group or bus. The word is in lower case.
    StringLiteral,
    /// A script assigns to a member of that name on something other than `this`, or has it as a map's key.
    Assigned,
    /// A script's field of that name starts as an integer.
    IntField,
    /// A script gives a member or key of that name what looks like a float.
    FloatAssigned,
    /// A script's function of that name has a `/`.
    Divides,
    /// A script emits it from something other than `this`.
    EmittedByOther,
}

impl Fact {
    /// Writes the fact's key. No path starts with NUL, so facts and files can share a dependency set.
    pub(super) fn write(self, word: &str, key: &mut String) {
        key.clear();
        key.extend(['\0', char::from(b'a' + self as u8)]);
        key.push_str(word);
    }

    pub(super) fn key(self, word: &str) -> Rc<str> {
        let mut key = String::new();
        self.write(word, &mut key);
        key.into()
    }
}

pub(super) fn is_fact(read: &str) -> bool {
    read.starts_with('\0')
}

pub fn with_arity(function: &str, parameters: usize) -> String {
    format!("{function}/{parameters}")
}

/// The last component of a path, which is the same however the path is written.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\', '"', '\'']).next().unwrap_or(path)
}

/// Normalises a name so that a scene file's stem and the root name derived from it compare equal.
pub fn root_name(name: &str) -> String {
    name.chars().filter(|char| char.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Default)]
pub(super) struct Facts {
    pub keys: FxHashSet<Rc<str>>,
    key: String,
    /// The script that it extends.
    pub base: Option<Rc<str>>,
}

impl Facts {
    pub fn of(path: &str, text: &str) -> Self {
        let mut facts = Self::default();
        match FileKind::of(path) {
            Some(FileKind::Script) => facts.read_script(text),
            _ => facts.read_scene(path, text),
        }
        if let Some(base) = facts.base.clone() {
            facts.add(Fact::Base, path);
            facts.add(Fact::Base, &format!("{path}\0{base}"));
        }
        facts
    }

    pub(super) fn add(&mut self, fact: Fact, word: &str) {
        fact.write(word, &mut self.key);
        if !self.keys.contains(&*self.key) {
            self.keys.insert(self.key.as_str().into());
        }
    }

    fn read_scene(&mut self, path: &str, text: &str) {
        self.add(Fact::Root, &root_name(file_name(path).trim_end_matches(".toml")));
        let words = text.split(|char: char| char.is_ascii() && !is_in_word(char as u8));
        let mut before = "";
        for word in words.filter(|word| word.starts_with(|first: char| !first.is_ascii_digit())) {
            self.add(Fact::InScene, word);
            if std::mem::replace(&mut before, word) == "name" {
                self.add(Fact::NodeName, word);
            }
        }
        let mut before = "";
        for piece in text.split(['"', '\'']) {
            self.read_path(piece);
            let key = std::mem::replace(&mut before, piece).trim_end().strip_suffix('=').unwrap_or_default();
            if key.trim_end().rsplit(|char: char| !char.is_ascii() || !is_in_word(char as u8)).next()
                == Some("animations")
            {
                self.read_animations_path(piece);
            }
        }
        self.read_user_names_in_scene(text);
    }

    fn read_animations_path(&mut self, written: &str) {
        project_path(written).iter().for_each(|path| self.add(Fact::Animations, path));
    }

    fn read_path(&mut self, text: &str) {
        if FileKind::of(text).is_some() {
            self.add(Fact::Names, file_name(text));
        }
    }

    fn read_script(&mut self, text: &str) {
        use Token::{Symbol, Text, Word};
        let tokens = tokens(text);
        let (mut depth, mut integers, mut function) = (0usize, FxHashSet::default(), "");
        for at in 0..tokens.len() {
            self.read_assigned(&tokens, at);
            if let (0, [Word(keyword @ ("let" | "const")), Word(name), Symbol(b'='), value @ ..]) =
                (depth, &tokens[at..])
                && let [Word(first), Symbol(b';'), ..]
                | [Word("tunable"), Symbol(b'('), Word(first), Symbol(b','), ..] = value
                && (first.bytes().all(|byte| byte.is_ascii_digit() || byte == b'_')
                    || integers.contains(first))
            {
                integers.insert(*name);
                if *keyword == "let" {
                    self.add(Fact::IntField, name);
                }
            }
            match tokens[at..] {
                [Symbol(b'{'), ..] => depth += 1,
                [Symbol(b'}'), ..] => depth = depth.saturating_sub(1),
                [Word("let"), Word(name), ..] if depth == 0 => self.add(Fact::Field, name),
                [Word("fn"), Word(name), Symbol(b'('), ref rest @ ..] => {
                    let list = rest.iter().take_while(|token| matches!(token, Word(_) | Symbol(b',')));
                    let parameters = list.filter(|token| matches!(token, Word(_))).count();
                    self.add(Fact::Function, name);
                    self.add(Fact::Arity, &with_arity(name, parameters));
                    (depth, function) = (0, name);
                }
                [Symbol(b'/'), ..] if depth > 0 => self.add(Fact::Divides, function),
                [Word("import"), Text(path), ..] => {
                    self.add(Fact::Imports, &module_file(file_name(path)));
                }
                [Word("extends"), Text(path), ..] => {
                    [Fact::Imports, Fact::Extends]
                        .into_iter()
                        .for_each(|fact| self.add(fact, &module_file(file_name(path))));
                    self.base = project_path(path).ok().map(|path| module_file(&path).into());
                }
                [Word(function @ ("data" | "files")), Symbol(b'('), ref value @ ..]
                    if at == 0 || !matches!(tokens[at - 1], Word("fn") | Symbol(b'.')) =>
                {
                    self.read_given(function, value);
                }
                [Word("has" | "find"), Symbol(b'('), Text(path), ..] => {
                    path.split('/').for_each(|name| self.add(Fact::Queried, name));
                }
                [Word("has"), Symbol(b'('), ..] => self.add(Fact::Computed, "has"),
                [Word("add"), Symbol(b'('), ref value @ ..] => self.read_given("name", value),
                [Word("instantiate"), Symbol(b'('), ref value @ ..] => self.read_given("instantiate", value),
                [_, Symbol(b':'), Symbol(b':'), ..] | [Symbol(b'.'), _, Symbol(b'='), Symbol(b'='), ..] => {}
                [Word(key) | Text(key), Symbol(b':'), ref value @ ..]
                | [Symbol(b'.'), Word(key), Symbol(b'='), ref value @ ..]
                | [Symbol(b'['), Text(key), Symbol(b']'), Symbol(b'='), ref value @ ..]
                | [Word("set"), Symbol(b'('), Text(key), Symbol(b','), ref value @ ..] => {
                    self.add(Fact::Key, key);
                    if matches!(key, "name" | "script") {
                        self.read_given(key, value);
                    } else if let ("animations", [Text(path), ..]) = (key, value) {
                        self.read_animations_path(path);
                    }
                }
                [Symbol(b'.'), Word("name"), Symbol(b'+'), Symbol(b'='), ..] => {
                    self.add(Fact::Computed, "name")
                }
                [Symbol(b'.'), Word(name), Symbol(b'('), ..] => self.add(Fact::Called, name),
                _ => {}
            }
            self.read_user_names(&tokens, at);
            if let Text(text) = tokens[at] {
                if text.bytes().all(is_in_word) {
                    self.add(Fact::Quoted, text);
                } else if !matches!(
                    tokens[..at],
                    [.., Word("import" | "extends")] | [.., Word("runs" | "data"), Symbol(b'(')]
                ) {
                    self.read_path(text);
                }
            }
        }
    }

    /// Records an assignment to a member that starts at token `at`.
    fn read_assigned(&mut self, tokens: &[Token], at: usize) {
        use Token::{Symbol, Word};
        /// How many tokens of the assigned value are examined.
        const VALUE_LENGTH: usize = 24;
        let (name, value, is_own) = match tokens[at..] {
            [_, Symbol(b'.'), _, Symbol(b'='), Symbol(b'='), ..] => return,
            [owner, Symbol(b'.'), Word(name), Symbol(b'='), ref value @ ..]
            | [
                owner,
                Symbol(b'.'),
                Word(name),
                Symbol(b'+' | b'-' | b'*' | b'/'),
                Symbol(b'='),
                ref value @ ..,
            ] => (name, value, owner == Word("this")),
            [Symbol(b'{' | b','), Word(name), Symbol(b':'), ref value @ ..] => (name, value, false),
            _ => return,
        };
        if !is_own {
            self.add(Fact::Assigned, name);
        }
        let length =
            value.iter().take(VALUE_LENGTH).take_while(|token| !matches!(token, Symbol(b';' | b'}'))).count();
        let is_float = |at: usize| match value[at..] {
            [Word(whole), Symbol(b'.'), Word(fraction), ..] if is_number(whole) => is_number(fraction),
            [Word(word), ..] => {
                matches!(word, "dt" | "delta" | "random" | "random_range" | "to_float" | "lerp")
            }
            _ => false,
        };
        if (0..length).any(is_float) {
            self.add(Fact::FloatAssigned, name);
        }
    }

    fn read_given(&mut self, key: &str, value: &[Token]) {
        match *value {
            [Token::Text(text), Token::Symbol(b',' | b';' | b')' | b'}'), ..] if key == "name" => {
                self.add(Fact::NodeName, text);
            }
            [Token::Text(text), Token::Symbol(b')'), ..] if key == "data" => {
                project_path(text).iter().for_each(|path| self.add(Fact::Data, path));
            }
            [Token::Text(_), Token::Symbol(b',' | b';' | b')' | b'}'), ..] => {}
            _ => self.add(Fact::Computed, key),
        }
    }
}
