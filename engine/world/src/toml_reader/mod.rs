//! A TOML reader that tracks the source span of every key and value, and collects all errors.

mod mistakes;
mod typos;

use std::ops::Range;

use hotfoot_problem::{Problem, Source};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub use self::mistakes::Mistake;
pub(crate) use self::typos::decimal_comma_help;
use crate::{StringKind, Value, ValueType};

/// The most problems reported for one file. A file with more is probably not TOML at all.
const MAX_PROBLEMS: usize = 100;
/// The longest line, in bytes, that gets a suggested fix. A longer one was not typed, and its fix would fill the
/// screen.
const MAX_EXPLAINED_LINE: usize = 400;

/// A key that Hotfoot itself reads in a scene or the settings, as opposed to a node's property.
pub struct FileKey {
    pub name: &'static str,
    pub value_type: ValueType,
    pub help: &'static str,
    names: Option<StringKind>,
}

impl FileKey {
    pub(crate) const fn new(name: &'static str, value_type: ValueType, help: &'static str) -> Self {
        Self { name, value_type, help, names: None }
    }

    /// Declares what its string names.
    pub(crate) const fn naming(self, kind: StringKind) -> Self {
        Self { names: Some(kind), ..self }
    }

    /// What its strings name: as declared, or else as its type says.
    pub fn string_kind(&self) -> Option<StringKind> {
        self.names.or(StringKind::of_type(self.value_type))
    }
}

pub(crate) type TomlItem<'a> = Spanned<DeValue<'a>>;

/// A key with its value.
#[derive(Clone)]
pub(crate) struct TomlEntry<'a> {
    pub key: &'a str,
    pub key_span: Range<usize>,
    pub item: &'a TomlItem<'a>,
}

/// Returns a table's entries in file order.
pub(crate) fn entries<'a>(table: &'a DeTable<'a>) -> Vec<TomlEntry<'a>> {
    let mut entries: Vec<_> = table
        .iter()
        .map(|(key, item)| TomlEntry { key: key.get_ref(), key_span: key.span(), item })
        .collect();
    entries.sort_by_key(|entry| entry.key_span.start);
    entries
}

pub(crate) struct TomlReader<'a> {
    pub source: &'a Source,
    problems: Vec<Problem>,
}

impl<'a> TomlReader<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, problems: Vec::new() }
    }

    /// Returns the root table, or `None` after a syntax error, since the recovered table would cause spurious errors.
    pub fn parse(&mut self) -> Option<DeTable<'a>> {
        let (root, mut errors) = DeTable::parse_recoverable(self.source.text());
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        let mut reported_until = 0;
        for error in &errors {
            let span = self.source.place(error.span().unwrap_or(0..0)).span();
            if span.start >= reported_until {
                let (before, rest) = self.source.text().split_at(span.start);
                let line_start = before.rfind('\n').map_or(0, |at| at + 1);
                reported_until = span.start + rest.find('\n').unwrap_or(rest.len()) + 1;
                self.syntax_error(line_start..reported_until - 1, span, error.message());
            }
        }
        errors.is_empty().then(|| root.into_inner())
    }

    /// Reports the parser's `message`, unless the line shows a common mistake that has a better one.
    fn syntax_error(&mut self, line: Range<usize>, span: Range<usize>, message: &str) {
        let (source, text) = (self.source, &self.source.text()[line.clone()]);
        let look_alike = |at| hotfoot_problem::confusable_at(&source.place(at..at));
        // A curly quote that closes a string comes after the error's position, so search the whole line.
        let is_straight =
            |at: &usize| text[..*at].matches('"').count() % 2 == 0 || text.matches('"').count() % 2 == 1;
        let non_ascii =
            text.char_indices().filter(|(_, char)| !char.is_ascii()).map(|(at, _)| at).take(MAX_PROBLEMS);
        let help = look_alike(span.start)
            .or_else(|| non_ascii.filter(is_straight).find_map(|at| look_alike(line.start + at)));
        // A line that parses by itself has no typo. It clashes with another line, as a duplicate key does.
        let is_plain = help.is_none() && text.len() <= MAX_EXPLAINED_LINE && DeTable::parse(text).is_err();
        match is_plain.then(|| typos::explain(text, span.start - line.start)).flatten() {
            Some((cause, fix)) => self.error(span, cause, fix),
            None => self.error(span, message, help),
        }
    }

    /// Reports each path in `item` whose backslashes happen to be valid escapes. Returns whether there was one.
    fn check_paths(&mut self, item: &TomlItem) -> bool {
        match item.get_ref() {
            DeValue::Array(items) => items.iter().filter(|item| self.check_paths(item)).count() > 0,
            DeValue::Table(table) => table.iter().filter(|(_, item)| self.check_paths(item)).count() > 0,
            DeValue::String(_) => typos::backslash_in_path(&self.source.text()[item.span()])
                .map(|(cause, fix)| self.error(item.span(), cause, fix))
                .is_some(),
            _ => false,
        }
    }

    pub fn error(&mut self, span: Range<usize>, cause: impl Into<String>, help: impl Into<Option<String>>) {
        if !self.is_full() {
            self.problems.push(Problem::error(self.source.place(span), cause).with_help(help));
        }
    }

    pub fn is_full(&self) -> bool {
        self.problems.len() >= MAX_PROBLEMS
    }

    /// Returns the result's value, or reports its error at `span`.
    pub fn check<T>(&mut self, span: Range<usize>, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.error(span, cause, None)).ok()
    }

    /// Converts `item` to that type. `name` is what error messages call it.
    pub fn value(&mut self, name: &str, item: &TomlItem, kind: ValueType) -> Option<Value> {
        if self.check_paths(item) {
            return None;
        }
        let value = to_value(item.get_ref()).and_then(|value| kind.coerce(value));
        let written = &self.source.text()[item.span()];
        value
            .map_err(|cause| {
                self.error(item.span(), format!("`{name}`: {cause}"), decimal_comma_help(written))
            })
            .ok()
    }

    /// Returns the entries of a table, and reports an error if the value is not one.
    pub fn table<'t>(&mut self, entry: &TomlEntry<'t>) -> Vec<TomlEntry<'t>> {
        let table = entry.item.get_ref().as_table();
        if table.is_none() {
            self.value(entry.key, entry.item, ValueType::Table);
        }
        table.map(entries).unwrap_or_default()
    }

    /// Returns the problems in file order.
    pub fn into_problems(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| problem.place.span().start);
        self.problems
    }

    pub fn text(&mut self, name: &str, item: &TomlItem) -> Option<String> {
        Some(self.value(name, item, ValueType::Text)?.as_text()?.to_string())
    }

    /// The strings of a list, each with its span. A lone string counts as a list of one.
    pub fn texts(&mut self, entry: &TomlEntry) -> Vec<(String, Range<usize>)> {
        let items = entry.item.get_ref().as_array().map_or(std::slice::from_ref(entry.item), |items| items);
        items.iter().filter_map(|item| Some((self.text(entry.key, item)?, item.span()))).collect()
    }
}

/// Reads a whole file that is no scene. A date or a time becomes its text.
pub fn read_toml(source: &Source) -> Result<Value, Vec<Problem>> {
    fn table(reader: &mut TomlReader, table: &DeTable) -> Value {
        Value::Table(
            table.iter().map(|(key, it)| (key.get_ref().as_ref().into(), item(reader, it))).collect(),
        )
    }
    fn item(reader: &mut TomlReader, it: &TomlItem) -> Value {
        match it.get_ref() {
            DeValue::Table(entries) => table(reader, entries),
            DeValue::Array(items) => Value::List(items.iter().map(|it| item(reader, it)).collect()),
            DeValue::Datetime(date) => date.to_string().as_str().into(),
            other => reader.check(it.span(), to_value(other)).unwrap_or_default(),
        }
    }
    let mut reader = TomlReader::new(source);
    let value = reader.parse().map(|root| table(&mut reader, &root));
    let problems = reader.into_problems();
    value.filter(|_| problems.is_empty()).ok_or(problems)
}

pub(crate) fn to_value(value: &DeValue) -> Result<Value, String> {
    match value {
        DeValue::String(text) => Ok(text.as_ref().into()),
        DeValue::Boolean(value) => Ok((*value).into()),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map(Value::Int)
            .map_err(|_| format!("{number} is too large for an integer")),
        DeValue::Float(number) => {
            number.as_str().parse().map(Value::Float).map_err(|_| format!("{number} is not a number"))
        }
        DeValue::Datetime(_) => Err("a date or a time has no use here; quote it to make it a string".into()),
        DeValue::Array(items) => {
            items.iter().map(|item| to_value(item.get_ref())).collect::<Result<_, _>>().map(Value::List)
        }
        DeValue::Table(table) => entries(table)
            .iter()
            .map(|entry| Ok((entry.key.into(), to_value(entry.item.get_ref())?)))
            .collect::<Result<_, _>>()
            .map(Value::Table),
    }
}

impl Value {
    /// Parses a TOML value: the text after a key's `=`.
    pub fn from_toml(text: &str) -> Result<Self, String> {
        to_value(DeValue::parse(text.trim()).map_err(|error| error.message().to_owned())?.get_ref())
    }
}
