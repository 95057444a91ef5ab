//! Scripts' values as bytes: a letter for the type, then the contents, with numbers in little-endian order.

use glam::dvec2;
use hotfoot_script::limits::NESTING;
use hotfoot_script::{Result, Value, Vm, error_with_help};
use hotfoot_world::Color;

use super::chunks::{MOST_KEPT_BYTES, put_chunk, take, take_text, too_large};

enum Refusal {
    TooLarge,
    /// With the way to it, such as `.party[2]`.
    Unsavable(Value, String),
}

impl Refusal {
    fn within(self, step: std::fmt::Arguments) -> Self {
        match self {
            Self::Unsavable(value, way) => Self::Unsavable(value, format!("{step}{way}")),
            other => other,
        }
    }
}

pub(crate) fn encode(vm: &Vm, key: &str, value: &Value) -> Result<Vec<u8>> {
    let mut out = Vec::new();
    match put(&mut out, value) {
        Ok(()) => Ok(out),
        Err(Refusal::TooLarge) => Err(too_large().into()),
        Err(Refusal::Unsavable(value, way)) => {
            let (what, help) = match value {
                Value::Node(_) => {
                    ("a node".into(), "save what it takes to make it again, such as its position")
                }
                Value::Closure(_) => ("a closure".into(), "save a name, and choose the function by it"),
                _ => (
                    format!("of the type {}", vm.type_name(&value)),
                    "save data holds numbers, bools, strings, vectors, colours, arrays and maps",
                ),
            };
            Err(error_with_help(format!("`{key}{way}` is {what}, which cannot be saved"), help.to_owned()))
        }
    }
}

fn put(out: &mut Vec<u8>, value: &Value) -> std::result::Result<(), Refusal> {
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
        Value::Text(text) => {
            out.push(b's');
            put_chunk(out, text.as_bytes());
        }
        Value::Array(_) => {
            out.push(b'[');
            for (index, item) in value.items().into_iter().flatten().enumerate() {
                put(out, &item).map_err(|refusal| refusal.within(format_args!("[{index}]")))?;
            }
            out.push(b']');
        }
        Value::Map(_) => {
            out.push(b'{');
            for (key, item) in value.entries().into_iter().flatten() {
                out.push(b'k');
                put_chunk(out, key.as_bytes());
                put(out, &item).map_err(|refusal| refusal.within(format_args!(".{key}")))?;
            }
            out.push(b'}');
        }
        _ => match value.as_opaque::<Color>() {
            Some(&Color { r, g, b, a }) => floats(b'c', &[r, g, b, a]),
            None => return Err(Refusal::Unsavable(value.clone(), String::new())),
        },
    }
    if out.len() > MOST_KEPT_BYTES { Err(Refusal::TooLarge) } else { Ok(()) }
}

/// `None` unless the bytes are exactly one value.
pub(crate) fn decode(mut bytes: &[u8]) -> Option<Value> {
    take_value(&mut bytes, 0).filter(|_| bytes.is_empty())
}

/// Takes `tag` if it comes next.
fn takes(bytes: &mut &[u8], tag: u8) -> bool {
    bytes.strip_prefix(&[tag]).map(|rest| *bytes = rest).is_some()
}

fn take_value(bytes: &mut &[u8], depth: usize) -> Option<Value> {
    let [tag] = take(bytes).filter(|_| depth <= NESTING + 1)?;
    let mut float = || take(bytes).map(f64::from_le_bytes);
    Some(match tag {
        b'f' => Value::Float(float()?),
        b'v' => Value::Vector(dvec2(float()?, float()?)),
        b'c' => Value::opaque(Color::new(float()?, float()?, float()?, float()?)),
        b'u' => Value::Unit,
        b'0' | b'1' => Value::Bool(tag == b'1'),
        b'i' => Value::Int(i64::from_le_bytes(take(bytes)?)),
        b'h' => Value::Char(char::from_u32(u32::from_le_bytes(take(bytes)?))?),
        b's' => Value::from(take_text(bytes)?),
        b'[' => {
            let mut items = Vec::new();
            while !takes(bytes, b']') {
                items.push(take_value(bytes, depth + 1)?);
            }
            Value::array(items).ok()?
        }
        b'{' => {
            let mut entries = Vec::new();
            while takes(bytes, b'k') {
                entries.push((take_text(bytes)?, take_value(bytes, depth + 1)?));
            }
            Value::map(entries).ok().filter(|_| takes(bytes, b'}'))?
        }
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::{Rng, SeedableRng};

    use super::*;

    #[test]
    fn every_bit_of_a_number_comes_back() {
        let mut random = Pcg32::seed_from_u64(1);
        // Every other one is a NaN or an infinity.
        for bits in (0..2000).map(|round| random.next_u64() | ((round % 2 * 0x7ff) << 52)) {
            let mut bytes = Vec::new();
            let pair = Value::array([Value::Float(f64::from_bits(bits)), Value::Int(bits as i64)]).unwrap();
            assert!(put(&mut bytes, &pair).is_ok());
            let items: Vec<_> = decode(&bytes).unwrap().items().unwrap().collect();
            assert!(
                matches!(items[..], [Value::Float(float), Value::Int(int)] if [float.to_bits(), int as u64] == [bits; 2])
            );
        }
    }

    #[test]
    fn endless_nesting_is_refused() {
        assert!(decode(&[b'['; 1_000_000]).is_none());
    }
}
