//! Mistakes that are found in a value after it has been read, and their places in its TOML file.

use std::ops::Range;

use hotfoot_problem::{Place, Problem, Severity, Source};
use toml::de::{DeTable, DeValue};

use super::MAX_PROBLEMS;
use crate::Value;

/// Something wrong inside a nested value.
pub struct Mistake {
    /// The keys and indices that lead to it.
    pub steps: Vec<Value>,
    /// Help may follow on a second line.
    pub cause: String,
    pub severity: Severity,
}

impl Mistake {
    pub fn new(steps: &[Value], cause: impl Into<String>) -> Self {
        Self { steps: steps.to_vec(), cause: cause.into(), severity: Severity::Error }
    }

    /// Places the mistakes in the value of `key`, or else in the whole file.
    pub fn problems(mistakes: Vec<Self>, source: &Source, key: Option<&Place>) -> Vec<Problem> {
        if mistakes.is_empty() {
            return Vec::new();
        }
        let root = DeValue::Table(DeTable::parse_recoverable(source.text()).0.into_inner());
        let value = key.map_or(Some(&root), |key| value_of_key(&root, &key.span()));
        let problem = |Self { steps, cause, severity }| {
            let (mut value, mut span) = (value, key.map_or(0..0, Place::span));
            for step in &steps {
                let Some((inner, place)) = value.and_then(|value| follow(value, step)) else { break };
                (value, span) = (Some(inner), place);
            }
            let (cause, help) =
                cause.split_once('\n').map_or((&*cause, None), |(cause, help)| (cause, Some(help.into())));
            Problem::new(severity, source.place(span), cause).with_help(help)
        };
        mistakes.into_iter().take(MAX_PROBLEMS).map(problem).collect()
    }
}

/// For a value that is in no file.
impl std::fmt::Display for Mistake {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.steps.iter().filter_map(Value::as_text).try_for_each(|key| write!(f, "in `{key}`, "))?;
        f.write_str(&self.cause)
    }
}

/// What the step leads to, with the span of its key or else its own.
fn follow<'a>(value: &'a DeValue<'a>, step: &Value) -> Option<(&'a DeValue<'a>, Range<usize>)> {
    match step {
        Value::Int(index) => value.as_array()?.get(*index as usize).map(|item| (item.get_ref(), item.span())),
        _ => {
            let name = step.as_text()?;
            let entry = value.as_table()?.iter().find(|(key, _)| **key.get_ref() == **name);
            entry.map(|(key, item)| (item.get_ref(), key.span()))
        }
    }
}

fn value_of_key<'a>(table: &'a DeValue<'a>, span: &Range<usize>) -> Option<&'a DeValue<'a>> {
    table.as_table()?.iter().find_map(|(key, item)| {
        if key.span() == *span { Some(item.get_ref()) } else { value_of_key(item.get_ref(), span) }
    })
}
