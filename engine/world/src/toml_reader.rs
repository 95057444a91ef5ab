//! Reading a TOML file while keeping the place of everything in it, and every problem found on the way.

use std::ops::Range;

use hotfoot_problem::{Problem, Source};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{Value, ValueType};

/// Problems reported for one file. More than this means that it is some other kind of file.
const PROBLEM_LIMIT: usize = 100;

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
                let rest = &self.source.text()[span.start..];
                reported_until = span.start + rest.find('\n').unwrap_or(rest.len()) + 1;
                let help = hotfoot_problem::look_alike_at(&self.source.place(span.clone()));
                self.error(span, error.message(), help);
            }
        }
        errors.is_empty().then(|| root.into_inner())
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
        let value = to_value(item.get_ref()).and_then(|value| kind.coerce(value));
        self.check(item.span(), value.map_err(|cause| format!("`{name}`: {cause}")))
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
