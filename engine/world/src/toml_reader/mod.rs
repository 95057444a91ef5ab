//! Reading a TOML file while keeping the place of everything in it, and every problem found on the way.

mod typos;

use std::ops::Range;

use hotfoot_problem::{Problem, Source};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

pub(crate) use self::typos::decimal_comma_help;
use crate::{Value, ValueType};

/// Problems reported for one file. More than this means that it is some other kind of file.
const PROBLEM_LIMIT: usize = 100;
/// Bytes of a line. A longer one was not typed, and its cure would fill the screen.
const LONGEST_EXPLAINED: usize = 400;

/// A key that Hotfoot itself reads in a scene or the settings, and that is no node's property.
pub struct FileKey {
    pub name: &'static str,
    pub value_type: ValueType,
    pub help: &'static str,
}

impl FileKey {
    pub(crate) const fn new(name: &'static str, value_type: ValueType, help: &'static str) -> Self {
        Self { name, value_type, help }
    }
}

pub(crate) type Item<'a> = Spanned<DeValue<'a>>;

/// A key with its value.
#[derive(Clone)]
pub(crate) struct Entry<'a> {
    pub key: &'a str,
    pub key_span: Range<usize>,
    pub item: &'a Item<'a>,
}

/// In file order.
pub(crate) fn entries<'a>(table: &'a DeTable<'a>) -> Vec<Entry<'a>> {
    let mut entries: Vec<_> =
        table.iter().map(|(key, item)| Entry { key: key.get_ref(), key_span: key.span(), item }).collect();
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

    /// The file's root table. What is recovered after a syntax error would only raise false alarms.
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

    /// The parser's `message` stands unless the line shows a better one.
    fn syntax_error(&mut self, line: Range<usize>, span: Range<usize>, message: &str) {
        let (source, text) = (self.source, &self.source.text()[line.clone()]);
        let look_alike = |at| hotfoot_problem::look_alike_at(&source.place(at..at));
        // A curly quote that closes a string is further on than the error.
        let is_straight =
            |at: &usize| text[..*at].matches('"').count() % 2 == 0 || text.matches('"').count() % 2 == 1;
        let odd =
            text.char_indices().filter(|(_, char)| !char.is_ascii()).map(|(at, _)| at).take(PROBLEM_LIMIT);
        let help = look_alike(span.start)
            .or_else(|| odd.filter(is_straight).find_map(|at| look_alike(line.start + at)));
        let is_plain = help.is_none() && !message.contains("duplicate") && text.len() <= LONGEST_EXPLAINED;
        match is_plain.then(|| typos::explain(text, span.start - line.start)).flatten() {
            Some((cause, cure)) => self.error(span, cause, cure),
            None => self.error(span, message, help),
        }
    }

    /// Reports each path in `item` whose backslashes happen to be valid escapes. Tells whether there was one.
    fn check_paths(&mut self, item: &Item) -> bool {
        match item.get_ref() {
            DeValue::Array(items) => items.iter().filter(|item| self.check_paths(item)).count() > 0,
            DeValue::Table(table) => table.iter().filter(|(_, item)| self.check_paths(item)).count() > 0,
            DeValue::String(_) => typos::backslash_in_path(&self.source.text()[item.span()])
                .map(|(cause, cure)| self.error(item.span(), cause, cure))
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
        self.problems.len() >= PROBLEM_LIMIT
    }

    /// The result's value, or else its error is reported at `span`.
    pub fn check<T>(&mut self, span: Range<usize>, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.error(span, cause, None)).ok()
    }

    /// `item` as that type. `name` is what a problem calls it.
    pub fn value(&mut self, name: &str, item: &Item, kind: ValueType) -> Option<Value> {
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

    /// The entries of what must be a table.
    pub fn table<'t>(&mut self, entry: &Entry<'t>) -> Vec<Entry<'t>> {
        let table = entry.item.get_ref().as_table();
        if table.is_none() {
            self.value(entry.key, entry.item, ValueType::Table);
        }
        table.map(entries).unwrap_or_default()
    }

    /// In file order.
    pub fn into_problems(mut self) -> Vec<Problem> {
        self.problems.sort_by_key(|problem| problem.place.span().start);
        self.problems
    }

    pub fn text(&mut self, name: &str, item: &Item) -> Option<String> {
        Some(self.value(name, item, ValueType::Text)?.as_text()?.to_string())
    }

    /// The strings of a list, each with its span. A lone string counts as a list of one.
    pub fn texts(&mut self, entry: &Entry) -> Vec<(String, Range<usize>)> {
        let items = entry.item.get_ref().as_array().map_or(std::slice::from_ref(entry.item), |items| items);
        items.iter().filter_map(|item| Some((self.text(entry.key, item)?, item.span()))).collect()
    }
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
