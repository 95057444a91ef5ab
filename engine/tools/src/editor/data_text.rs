//! Setting one value of a TOML, JSON or CSV data file, leaving the rest of its text as it is.

use std::ops::Range;
use std::rc::Rc;

use hotfoot_assets::set_cell;
use hotfoot_game::project::has_extension;
use hotfoot_problem::Source;
use hotfoot_world::{Splice, Value};
use toml::de::{DeTable, DeValue};

/// One step of the way to a value inside lists and tables.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum ValueKey {
    Index(usize),
    Name(Rc<str>),
}

/// A copy of `whole` with that item replaced.
pub fn with_item(whole: &Value, at: &[ValueKey], new: &Value) -> Value {
    match at {
        [] => new.clone(),
        [ValueKey::Index(wanted), rest @ ..] => {
            Value::list(whole.items().iter().enumerate().map(|(index, item)| {
                if index == *wanted { with_item(item, rest, new) } else { item.clone() }
            }))
        }
        [ValueKey::Name(name), rest @ ..] => match whole.entries().iter().find(|(key, _)| key == name) {
            Some((_, item)) => whole.with_entry(name, with_item(item, rest, new)),
            None => whole.clone(),
        },
    }
}

pub(super) fn set_item(source: &Source, at: &[ValueKey], value: &Value) -> Result<Splice, String> {
    let splice = if has_extension(source.path(), &["toml"]) {
        toml_span(source.text(), at).map(|span| (span, value.to_toml(false)))
    } else if has_extension(source.path(), &["json"]) {
        let json =
            value.as_text().map_or_else(|| value.to_string(), |text| serde_json::json!(**text).to_string());
        json_span(source.text(), at).map(|span| (span, json))
    } else if let [ValueKey::Index(row), ValueKey::Name(column)] = at {
        set_cell(source, *row, column, value)
    } else {
        None
    };
    splice.ok_or_else(|| format!("`{}` no longer has that value", source.path()))
}

fn toml_span(text: &str, at: &[ValueKey]) -> Option<Range<usize>> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (item, span) = at.iter().try_fold((&root, 0..0), |(above, _), key| {
        let item = match key {
            ValueKey::Index(index) => above.as_array()?.get(*index),
            ValueKey::Name(name) => above.as_table()?.get(&**name),
        }?;
        Some((item.get_ref(), item.span()))
    })?;
    (!item.is_table() && !item.is_array()).then_some(span)
}

fn json_span(text: &str, at: &[ValueKey]) -> Option<Range<usize>> {
    // The value that starts after any white space, and its span.
    let value_at = |from: usize| {
        let start = text.len() - text.get(from..)?.trim_start().len();
        let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<serde_json::Value>();
        Some((values.next()?.ok()?, start..start + values.byte_offset()))
    };
    let after =
        |from: usize, sign: char| Some(text.len() - text[from..].trim_start().strip_prefix(sign)?.len());
    let mut start = 0;
    for key in at {
        start = match key {
            ValueKey::Index(index) => {
                (0..*index).try_fold(after(start, '[')?, |at, _| after(value_at(at)?.1.end, ','))?
            }
            ValueKey::Name(wanted) => {
                // Of two keys with one name, the last counts.
                let (mut next, mut found) = (after(start, '{'), None);
                while let Some((name, span)) = next.and_then(value_at) {
                    let item = after(span.end, ':')?;
                    found = (name == **wanted).then_some(item).or(found);
                    next = after(value_at(item)?.1.end, ',');
                }
                found?
            }
        };
    }
    value_at(start).map(|(_, span)| span)
}
