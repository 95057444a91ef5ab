//! Serialises script values for save data: a one-byte type tag, then the contents, with numbers in little-endian order.

use glam::dvec2;
use hotfoot_script::limits::{EXPRESSION_DEPTH, NESTING};
use hotfoot_script::{Key, Result, Value, Vm, error_with_help};
use hotfoot_world::Color;

use super::chunks::{MAX_SAVE_BYTES, read_bytes, read_text, too_large, write_chunk};
use crate::random::Generator;

/// The nesting limit of arrays and maps, for both writing and reading. It fits the deepest item that a script can make,
/// assigned through the longest chain of indices.
const MAX_NESTING_DEPTH: usize = NESTING + EXPRESSION_DEPTH;

enum EncodeError {
    TooDeep,
    TooLarge,
    /// The value and the path to it, such as `.party[2]`.
    Unsavable(Value, String),
}

impl EncodeError {
    fn within(self, step: std::fmt::Arguments) -> Self {
        match self {
            Self::Unsavable(value, path) => Self::Unsavable(value, format!("{step}{path}")),
            other => other,
        }
    }
}

pub fn encode(vm: &Vm, key: &str, value: &Value) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    match write_value(&mut out, value, 0) {
        Ok(()) => Ok(out),
        Err(EncodeError::TooDeep) => {
            Err(format!("`{key}` nests more than {MAX_NESTING_DEPTH} deep, which cannot be saved").into())
        }
        Err(EncodeError::TooLarge) => Err(too_large().into()),
        Err(EncodeError::Unsavable(value, path)) => {
            let (what, help) = match value {
                Value::Node(_) => {
                    ("a node".into(), "save what it takes to make it again, such as its position")
                }
                Value::Closure(_) => ("a closure".into(), "save a name, and choose the function by it"),
                _ => (
                    format!("of the type {}", vm.type_name(&value)),
                    "save data holds numbers, bools, strings, vectors, colours, generators, arrays and maps",
                ),
            };
            Err(error_with_help(format!("`{key}{path}` is {what}, which cannot be saved"), help.to_owned()))
        }
    }
}

fn write_value(out: &mut Vec<u8>, value: &Value, depth: usize) -> std::result::Result<(), EncodeError> {
    let mut floats = |tag: u8, floats: &[f64]| {
        out.push(tag);
        out.extend(floats.iter().flat_map(|float| float.to_le_bytes()));
    };
    match value {
        Value::Float(float) => floats(b'f', &[*float]),
        Value::Vector(vector) => floats(b'v', &vector.to_array()),
        Value::Unit => out.push(b'u'),
        Value::Bool(bool) => out.push(if *bool { b'1' } else { b'0' }),
        Value::Int(int) => out.extend([b'i'].into_iter().chain(int.to_le_bytes())),
        Value::Char(char) => out.extend([b'h'].into_iter().chain(u32::from(*char).to_le_bytes())),
        Value::Handle(handle) if handle.kind == Generator::KIND => {
            out.extend([b'g'].into_iter().chain(handle.id.to_le_bytes()))
        }
        Value::Text(text) => {
            out.push(b's');
            write_chunk(out, text.as_bytes());
        }
        Value::Array(_) | Value::Map(_) if depth == MAX_NESTING_DEPTH => return Err(EncodeError::TooDeep),
        Value::Array(_) => {
            out.push(b'[');
            for (index, item) in value.items().into_iter().flatten().enumerate() {
                write_value(out, &item, depth + 1)
                    .map_err(|refusal| refusal.within(format_args!("[{index}]")))?;
            }
            out.push(b']');
        }
        Value::Map(_) => {
            out.push(b'{');
            for (key, item) in value.entries().into_iter().flatten() {
                match key.as_text() {
                    Some(name) => {
                        out.push(b'k');
                        write_chunk(out, name.as_bytes());
                    }
                    None => write_value(out, &key.value(), depth)?,
                }
                write_value(out, &item, depth + 1).map_err(|refusal| match key.as_text() {
                    Some(name) => refusal.within(format_args!(".{name}")),
                    None => refusal.within(format_args!("[{key}]")),
                })?;
            }
            out.push(b'}');
        }
        _ => match value.as_opaque::<Color>().as_deref() {
            Some(&Color { r, g, b, a }) => floats(b'c', &[r, g, b, a]),
            None => return Err(EncodeError::Unsavable(value.clone(), String::new())),
        },
    }
    if out.len() > MAX_SAVE_BYTES { Err(EncodeError::TooLarge) } else { Ok(()) }
}

/// An array or map whose end has not been read yet.
enum OpenContainer {
    Array(Vec<Value>),
    /// The last entry's value has not been read yet.
    Map(Vec<(Key, Value)>),
}

/// `None` unless the bytes are exactly one value. It does not recurse, so it fits any thread's stack.
pub fn decode(mut bytes: &[u8]) -> Option<Value> {
    let (bytes, mut open) = (&mut bytes, Vec::new());
    loop {
        let is_at_end = match open.last_mut() {
            Some(OpenContainer::Array(_)) => consume_tag(bytes, b']'),
            Some(OpenContainer::Map(_)) if consume_tag(bytes, b'}') => true,
            Some(OpenContainer::Map(entries)) => {
                entries.push((read_key(bytes)?, Value::Unit));
                false
            }
            None => false,
        };
        let value = match open.pop_if(|_| is_at_end) {
            Some(OpenContainer::Array(items)) => Value::Array(items.into_iter().collect()),
            Some(OpenContainer::Map(entries)) => Value::Map(entries.into_iter().collect()),
            None => match read_bytes(bytes)? {
                [tag @ (b'[' | b'{')] if open.len() < MAX_NESTING_DEPTH => {
                    open.push(if tag == b'[' {
                        OpenContainer::Array(Vec::new())
                    } else {
                        OpenContainer::Map(Vec::new())
                    });
                    continue;
                }
                [tag] => read_scalar(bytes, tag)?,
            },
        };
        match open.last_mut() {
            Some(OpenContainer::Array(items)) => items.push(value),
            Some(OpenContainer::Map(entries)) => entries.last_mut()?.1 = value,
            None => return bytes.is_empty().then_some(value),
        }
    }
}

/// Consumes `tag` if it comes next.
fn consume_tag(bytes: &mut &[u8], tag: u8) -> bool {
    bytes.strip_prefix(&[tag]).map(|rest| *bytes = rest).is_some()
}

fn read_key(bytes: &mut &[u8]) -> Option<Key> {
    match read_bytes(bytes)? {
        [b'k'] => read_text(bytes).map(Key::from),
        [tag @ (b'i' | b'v')] => Key::of(&read_scalar(bytes, tag)?),
        _ => None,
    }
}

fn read_scalar(bytes: &mut &[u8], tag: u8) -> Option<Value> {
    let mut float = || read_bytes(bytes).map(f64::from_le_bytes);
    Some(match tag {
        b'f' => Value::Float(float()?),
        b'v' => Value::Vector(dvec2(float()?, float()?)),
        b'c' => Value::opaque(Color::new(float()?, float()?, float()?, float()?)),
        b'u' => Value::Unit,
        b'0' | b'1' => Value::Bool(tag == b'1'),
        b'i' => Value::Int(i64::from_le_bytes(read_bytes(bytes)?)),
        b'h' => Value::Char(char::from_u32(u32::from_le_bytes(read_bytes(bytes)?))?),
        b's' => Value::from(read_text(bytes)?),
        b'g' => Generator(u64::from_le_bytes(read_bytes(bytes)?)).value(),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn numbers_round_trip_bit_for_bit() {
        let mut random = Pcg32::seed_from_u64(1);
        // Every other one is a NaN or an infinity.
        for bits in (0..2000).map(|round| random.next_u64() | ((round % 2 * 0x7ff) << 52)) {
            let mut bytes = Vec::new();
            let pair = Value::array([Value::Float(f64::from_bits(bits)), Value::Int(bits as i64)]).unwrap();
            assert!(write_value(&mut bytes, &pair, 0).is_ok());
            let items: Vec<_> = decode(&bytes).unwrap().items().unwrap().collect();
            assert!(
                matches!(items[..], [Value::Float(float), Value::Int(int)] if [float.to_bits(), int as u64] == [bits; 2])
            );
        }
    }

    #[test]
    fn writing_and_reading_have_the_same_limit_on_depth() {
        let check = || {
            for (depth, is_allowed) in [(MAX_NESTING_DEPTH, true), (MAX_NESTING_DEPTH + 1, false)] {
                let value =
                    (0..depth).fold(Value::Unit, |inner, _| Value::Array([inner].into_iter().collect()));
                let (bytes, mut written) =
                    ([vec![b'['; depth], vec![b'u'], vec![b']'; depth]].concat(), Vec::new());
                assert_eq!(write_value(&mut written, &value, 0).is_ok() && written == bytes, is_allowed);
                assert_eq!(decode(&bytes).is_some(), is_allowed);
            }
        };
        // Writing recurses, on the scripts' own large stack.
        std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
    }

    #[test]
    fn a_map_keeps_keys_of_every_kind() {
        let keys =
            [Value::Int(-1), Value::Vector(dvec2(2.0, 0.5)), "a".into()].map(|key| Key::of(&key).unwrap());
        let mut bytes = Vec::new();
        assert!(
            write_value(
                &mut bytes,
                &Value::Map(keys.iter().map(|key| (key.clone(), Value::Unit)).collect()),
                0
            )
            .is_ok()
        );
        let numbers =
            [&b"{i"[..], &(-1_i64).to_le_bytes(), b"uv", &2_f64.to_le_bytes(), &0.5_f64.to_le_bytes()]
                .concat();
        assert_eq!(bytes, [&numbers[..], b"uk\x01\0\0\0au}"].concat());
        assert!(decode(&bytes).unwrap().entries().unwrap().map(|(key, _)| key).eq(&keys));
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(decode(&[b'['; 1_000_000]).is_none());
    }
}
