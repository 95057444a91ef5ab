//! Serializing values as TOML and Rhai literals that parse back to the same value.

use crate::Value;

/// Whole numbers up to this are exact as floats, and short enough to be written as integers.
const MAX_SHORT_INTEGER: f64 = 1e15;

/// A string in quotes, with the escapes that TOML and Rhai share.
pub fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            '\r' => quoted.push_str("\\r"),
            '\t' => quoted.push_str("\\t"),
            _ if character.is_control() => quoted.push_str(&format!("\\u{:04x}", u32::from(character))),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}

/// Formats a whole number without `.0`, for places that accept an integer as a float.
pub fn short_number(number: f64) -> String {
    let is_whole = number.fract() == 0.0 && number.abs() <= MAX_SHORT_INTEGER;
    if is_whole { (number as i64).to_string() } else { format!("{number:?}") }
}

/// A TOML key, in quotes if it needs them.
pub fn toml_key(name: &str) -> String {
    let is_bare = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-');
    if !name.is_empty() && name.bytes().all(is_bare) { name.to_owned() } else { quoted(name) }
}

impl Value {
    /// Serializes on one line. With `short`, floats are written by [`short_number`], as those of a vector always are.
    pub fn to_toml(&self, short: bool) -> String {
        match self {
            Self::Nothing => quoted(""),
            Self::Float(number) if short => short_number(*number),
            Self::Text(text) => quoted(text),
            Self::Vector(vector) => format!("[{}, {}]", short_number(vector.x), short_number(vector.y)),
            Self::List(items) => {
                format!("[{}]", items.iter().map(|item| item.to_toml(short)).collect::<Vec<_>>().join(", "))
            }
            Self::Table(entries) if entries.is_empty() => "{}".to_owned(),
            Self::Table(entries) => {
                let entries: Vec<_> = entries
                    .iter()
                    .map(|(key, value)| format!("{} = {}", toml_key(key), value.to_toml(short)))
                    .collect();
                format!("{{ {} }}", entries.join(", "))
            }
            Self::Bool(_) | Self::Int(_) | Self::Float(_) | Self::Color(_) | Self::Node(_) => {
                self.to_string()
            }
        }
    }
}
