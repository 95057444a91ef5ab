//! Holds strings, arrays and maps to their [`limits`].

use rhai::{Array, Blob, Dynamic, ImmutableString, Map};

use super::Value;
use super::dynamic::peek;
use crate::error::fatal;
use crate::{Result, limits};

#[inline]
pub(crate) fn check_length(length: usize, limit: usize, what: &str) -> Result<()> {
    if length > limit { Err(fatal(format!("this makes more than {limit} {what}"))) } else { Ok(()) }
}

/// Refuses a string, array or map that has outgrown its limit.
pub(crate) fn check_size(value: &Dynamic) -> Result<()> {
    if let Some(text) = peek::<ImmutableString>(value) {
        return check_length(text.len(), limits::TEXT_BYTES, "bytes in a string");
    }
    let items = peek::<Array>(value).map(Vec::len).or_else(|| peek::<Map>(value).map(Map::len));
    check_length(items.or_else(|| peek::<Blob>(value).map(Vec::len)).unwrap_or(0), limits::ITEMS, "items")
}

/// Items share their strings, so an array that fits in memory may have a text that does not.
pub(crate) fn check_as_text(value: &Dynamic) -> Result<()> {
    fn bytes(value: &Dynamic) -> usize {
        let inside = peek::<Array>(value).map(|array| array.iter().map(bytes).sum());
        let inside = inside.or_else(|| peek::<Map>(value).map(|map| map.values().map(bytes).sum()));
        inside.or_else(|| peek::<ImmutableString>(value).map(|text| text.len())).unwrap_or(1)
    }
    check_length(bytes(value), limits::TEXT_BYTES, "bytes in a string")
}

/// Refuses a call that would turn its arguments into too long a text.
#[inline]
pub(crate) fn check_text_made(name: &str, arguments: &[&mut Dynamic]) -> Result<()> {
    let makes_text = match name {
        "to_string" | "to_debug" | "to_json" => true,
        "+" => arguments.iter().any(|argument| argument.is_string()),
        "+=" | "append" => arguments.first().is_some_and(|first| first.is_string()),
        _ => false,
    };
    arguments.iter().filter(|_| makes_text).try_for_each(|argument| check_as_text(argument))
}

/// A few functions can make far more than they are given, and must be refused before they try.
pub(crate) fn check_growth(name: &str, receiver: &Dynamic, [first, second, ..]: &[Dynamic; 4]) -> Result<()> {
    fn weight(value: &Dynamic) -> usize {
        let inside = peek::<Array>(value).map(|array| array.iter().map(weight).sum());
        let inside = inside.or_else(|| peek::<Map>(value).map(|map| map.values().map(weight).sum()));
        inside.or_else(|| peek::<Blob>(value).map(Vec::len)).unwrap_or(0).max(1)
    }
    let count =
        |value: &Dynamic| value.as_int().ok().and_then(|count| usize::try_from(count).ok()).unwrap_or(0);
    match name {
        "blob" => check_length(count(receiver), limits::ITEMS, "items"),
        "pad" => check_length(count(first).saturating_mul(weight(second)), limits::ITEMS, "items"),
        "replace" => match (peek::<ImmutableString>(receiver), peek::<ImmutableString>(second)) {
            (Some(text), Some(substitute))
                if (text.len() + 1).saturating_mul(substitute.len()) > limits::TEXT_BYTES =>
            {
                let added = text.matches(&first.to_string()).count().saturating_mul(substitute.len());
                check_length(added, limits::TEXT_BYTES, "bytes in a string")
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

pub(crate) fn check_nesting(item: &Dynamic) -> Result<()> {
    fn fits(item: &Dynamic, room: usize) -> bool {
        let fits =
            |inner: &Dynamic| !(inner.is_array() || inner.is_map()) || (room > 1 && fits(inner, room - 1));
        peek::<Array>(item).is_none_or(|array| array.iter().all(fits))
            && peek::<Map>(item).is_none_or(|map| map.values().all(fits))
    }
    if fits(item, limits::NESTING) {
        return Ok(());
    }
    Err(format!("arrays and maps nest more than {} deep", limits::NESTING).into())
}

/// For rebuilding a value that a script has held. Assigning deep inside a value can take it past [`limits::NESTING`],
/// which is checked only for the item that is put in. The caller must bound the depth.
impl Value {
    pub fn array_of_any_depth(items: Vec<Value>) -> Self {
        Dynamic::from_array(items.into_iter().map(Value::into_dynamic).collect()).into()
    }

    pub fn map_of_any_depth(entries: Vec<(&str, Value)>) -> Self {
        Dynamic::from_map(
            entries.into_iter().map(|(key, value)| (key.into(), value.into_dynamic())).collect(),
        )
        .into()
    }
}
