//! Direct paths for the string functions that profiles show to be hot, in their ordinary cases.

use rhai::{Array, Dynamic, ImmutableString};

use crate::{Slot, Value};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// Rhai's own collects every character of the whole string first.
    SubString,
    Split,
}

impl Method {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        match (name, arguments) {
            ("sub_string", 2 | 3) => Some(Self::SubString),
            ("split", 2) => Some(Self::Split),
            _ => None,
        }
    }

    pub(super) fn call(self, text: &ImmutableString, arguments: &[Slot]) -> Option<Value> {
        let count = |argument: &Slot| usize::try_from(argument.as_int()?).ok();
        match (self, arguments[0].get()) {
            (Self::SubString, _) => {
                let rest = &text[offset_of(text, count(&arguments[0])?)..];
                Some(
                    rest[..arguments
                        .get(1)
                        .map_or(Some(rest.len()), |length| Some(offset_of(rest, count(length)?)))?]
                        .into(),
                )
            }
            // Looking for one character needs none of the set-up that looking for a string does.
            (Self::Split, Value::Text(separator)) if separator.len() == 1 => {
                let separator = separator.as_bytes()[0];
                let mut parts =
                    Array::with_capacity(1 + text.bytes().filter(|&byte| byte == separator).count());
                parts.extend(
                    text.split([char::from(separator)])
                        .map(|part| Dynamic::from(ImmutableString::from(part))),
                );
                Some(Dynamic::from_array(parts).into())
            }
            (Self::Split, _) => None,
        }
    }
}

/// Where that many characters end, or the text does.
fn offset_of(text: &str, characters: usize) -> usize {
    if text.is_ascii() {
        characters.min(text.len())
    } else {
        text.char_indices().nth(characters).map_or(text.len(), |(at, _)| at)
    }
}
