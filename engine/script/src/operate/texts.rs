//! Direct paths for the string functions that profiles show to be hot, in their ordinary cases.

use rhai::{Array, Dynamic, ImmutableString};

use crate::library::functions::TextMethod;
use crate::value::Key;
use crate::{Slot, Value};

impl TextMethod {
    pub(super) fn call(self, text: &ImmutableString, arguments: &[Slot]) -> Option<Value> {
        let text = Key::of(text).text();
        let Value::Text(sought) = arguments[0].get() else {
            return sub_string(text, arguments).filter(|_| self == Self::SubString).map(Value::from);
        };
        let sought = Key::of(&sought).text();
        // Looking for one byte needs none of the set-up that looking for a string does.
        Some(match (self, sought.as_bytes()) {
            (Self::Contains, _) => Value::Bool(text.contains(sought)),
            (Self::StartsWith, _) => Value::Bool(text.starts_with(sought)),
            (Self::IndexOf, &[sought]) => {
                let found = memchr::memchr(sought, text.as_bytes());
                Value::Int(found.map_or(-1, |at| count_characters(&text[..at]) as i64))
            }
            (Self::Split, &[separator]) => split(text, separator),
            _ => return None,
        })
    }
}

#[inline]
pub(crate) fn count_characters(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().count() }
}

fn sub_string<'t>(text: &'t str, arguments: &[Slot]) -> Option<&'t str> {
    let count = |argument: &Slot| usize::try_from(argument.as_int()?).ok();
    let rest = &text[offset_of(text, count(&arguments[0])?)..];
    let Some(length) = arguments.get(1) else { return Some(rest) };
    Some(&rest[..offset_of(rest, count(length)?)])
}

/// `separator` is a whole character.
fn split(text: &str, separator: u8) -> Value {
    let ends = memchr::memchr_iter(separator, text.as_bytes());
    let mut parts = Array::with_capacity(1 + ends.clone().count());
    let mut start = 0;
    for end in ends.chain([text.len()]) {
        parts.push(ImmutableString::from(Key::part_of(text, start..end)).into());
        start = end + 1;
    }
    Dynamic::from_array(parts).into()
}

/// Where that many characters end, or the text does.
fn offset_of(text: &str, characters: usize) -> usize {
    if text.is_ascii() {
        characters.min(text.len())
    } else {
        text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at)
    }
}
