//! The string functions that scripts call in loops, in their ordinary cases. Rhai's own would need a copy of the string.

use crate::library::functions::Builtin;
use crate::operate::appending::is_appended_as_text;
use crate::value::size::check_bytes;
use crate::{Array, Result, Text, Value, Vm};

/// `None` leaves the call to Rhai.
pub(super) fn call(vm: &Vm, builtin: Builtin, text: &mut Text, arguments: &[Value]) -> Result<Option<Value>> {
    use Builtin::*;
    use Value::Int;
    let offset = |characters: i64| text.offset_of(usize::try_from(characters).unwrap_or(usize::MAX));
    let [first, second] = &mut [[0; 4]; 2];
    let (sought, substitute) = (pattern(arguments.first(), first), pattern(arguments.get(1), second));
    let sought = sought.filter(|sought| !sought.is_empty());
    Ok(Some(match (builtin, arguments, sought) {
        (Get, &[Int(index)], _) => text.char_at(index).map_or(Value::Unit, Value::Char),
        (SubString, &[Int(start @ 0..)], _) => Value::Text(text.part(&text[offset(start)..])),
        (SubString, &[Int(start @ 0..), Int(count @ 0..)], _) => {
            Value::Text(text.part(&text[offset(start)..offset(start.saturating_add(count))]))
        }
        (Contains, [_], Some(sought)) => Value::Bool(find(text, sought).is_some()),
        (StartsWith, [Value::Text(start)], _) => Value::Bool(text.starts_with(start.as_str())),
        (EndsWith, [Value::Text(end)], _) => Value::Bool(text.ends_with(end.as_str())),
        (IndexOf, [_], Some(sought)) => Int(index_of(text, sought, 0)),
        (IndexOf, &[_, Int(start @ 0..)], Some(sought)) => Int(index_of(text, sought, offset(start))),
        (Split, [_], Some(separator)) => Value::Array(split(text, separator)),
        (ParseInt, [], _) if let Ok(int) = text.parse() => Int(int),
        (ParseFloat, [], _) if let Ok(float) = text.parse() => Value::Float(float),
        (ToChars, [], _) => Value::Array(text.chars().map(Value::Char).collect()),
        (ToUpper, [], _) if text.is_ascii() => text.to_ascii_uppercase().as_str().into(),
        (ToLower, [], _) if text.is_ascii() => text.to_ascii_lowercase().as_str().into(),
        (Pop, [], _) => text.pop().map_or(Value::Unit, Value::Char),
        (Append, [more], _) if is_appended_as_text(more) => {
            vm.write_display(text, more).map(|()| Value::Unit)?
        }
        (Replace, [_, _], Some(sought)) if let Some(substitute) = substitute => {
            *text = replace(text, sought, substitute)?;
            Value::Unit
        }
        _ => return Ok(None),
    }))
}

fn pattern<'a>(argument: Option<&'a Value>, buffer: &'a mut [u8; 4]) -> Option<&'a str> {
    match argument? {
        Value::Text(text) => Some(text),
        Value::Char(char) => Some(char.encode_utf8(buffer)),
        _ => None,
    }
}

/// What is sought is mostly near, where looking for its first byte a word at a time beats setting a searcher up.
#[inline(always)]
fn find(text: &str, sought: &str) -> Option<usize> {
    const NEAR: usize = 128;
    let (text, sought) = (text.as_bytes(), sought.as_bytes());
    let (mut at, [ones, highs]) = (0, [0x01, 0x80].map(|byte| u64::from_ne_bytes([byte; 8])));
    while let Some(word) = text[at..].first_chunk().filter(|_| at < NEAR) {
        // The lowest byte that is now zero gets its high bit set.
        let word = u64::from_le_bytes(*word) ^ (ones * u64::from(sought[0]));
        let skipped = (word.wrapping_sub(ones) & !word & highs).trailing_zeros() as usize / 8;
        at += skipped;
        if skipped < 8 {
            if sought.len() == 1 || text[at..].starts_with(sought) {
                return Some(at);
            }
            at += 1;
        }
    }
    if at >= NEAR {
        return memchr::memmem::find(&text[at..], sought).map(|further| at + further);
    }
    (at..text.len())
        .find(|&at| text[at] == sought[0] && (sought.len() == 1 || text[at..].starts_with(sought)))
}

fn split(text: &Text, separator: &str) -> Array {
    let mut all = Array::with_capacity((text.len() / 4).clamp(1, 16));
    parts(text, separator).for_each(|part| all.push(Value::Text(text.part(part))));
    all
}

/// In characters, or -1. `start` is in bytes.
fn index_of(text: &Text, sought: &str, start: usize) -> i64 {
    let is_ascii = text.char_count() == text.len();
    let found = find(&text[start..], sought).map(|at| start + at);
    found.map_or(-1, |at| if is_ascii { at } else { text[..at].chars().count() } as i64)
}

fn parts<'a>(text: &'a str, separator: &str) -> impl Iterator<Item = &'a str> {
    let mut rest = Some(text);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (text, end) = (rest?, find(rest?, separator));
            rest = end.map(|end| &text[end + separator.len()..]);
            Some(&text[..end.unwrap_or(text.len())])
        },
    )
}

fn replace(text: &str, sought: &str, substitute: &str) -> Result<Text> {
    let mut replaced = Text::with_capacity(text.len() + substitute.len());
    for (index, part) in parts(text, sought).enumerate() {
        if index > 0 {
            replaced.push_str(substitute);
        }
        replaced.push_str(part);
        check_bytes(replaced.len())?;
    }
    Ok(replaced)
}

#[cfg(test)]
mod tests {
    #[test]
    fn find_agrees_with_the_standard_library_wherever_the_match_is() {
        for (before, after) in (0..150).flat_map(|before| (0..10).map(move |after| (before, after))) {
            let text = format!("{}aé{}", &"xa`".repeat(50)[..before], "b".repeat(after));
            for sought in ["a", "aé", "é", "éb", "b", "z"] {
                assert_eq!(super::find(&text, sought), text.find(sought), "{sought} in {text}");
            }
        }
    }
}
