//! Values as text, and compared and hashed by content.

use std::hash::{Hash, Hasher};

use crate::explain::{ANY_STRING, plain_type};
use crate::value::size::check_bytes;
use crate::{Key, Result, Text, Value, Vm, limits};

/// Closures held by closures are hashed this deep. Scripts can chain them without end.
const CLOSURE_DEPTH: usize = 4;

impl Vm {
    /// As `print` shows it.
    pub fn display(&self, value: &Value) -> String {
        self.to_text(Self::write_display, value)
            .map_or_else(|_| self.type_name(value), |text| text.to_string())
    }

    /// As a script would write it.
    pub fn debug(&self, value: &Value) -> String {
        self.to_text(Self::write_debug, value).map_or_else(|_| self.type_name(value), |text| text.to_string())
    }

    pub(crate) fn to_text(
        &self,
        write: fn(&Self, &mut Text, &Value) -> Result<()>,
        value: &Value,
    ) -> Result<Text> {
        let mut text = Text::with_capacity(16);
        write(self, &mut text, value).map(|()| text)
    }

    /// It fails before the text is longer than a string may be.
    #[inline(always)]
    pub(crate) fn write_display(&self, text: &mut Text, value: &Value) -> Result<()> {
        match value {
            Value::Text(part) => check_bytes(text.len() + part.len()).map(|()| text.push(part)),
            Value::Int(int) => append(text, itoa::Buffer::new().format(*int)),
            Value::Char(char) => append(text, char.encode_utf8(&mut [0; 4])),
            Value::Float(float) => append(text, &rhai::FloatWrapper::new(*float).to_string()),
            Value::Unit => Ok(()),
            Value::Other(_) | Value::Closure(_) => self.write_in_rhai(text, rhai::FUNC_TO_STRING, value),
            _ => self.write_debug(text, value),
        }
    }

    pub(crate) fn write_debug(&self, text: &mut Text, value: &Value) -> Result<()> {
        let separator = |index| if index == 0 { "" } else { ", " };
        match value {
            Value::Int(_) => self.write_display(text, value),
            Value::Bool(bool) => append(text, if *bool { "true" } else { "false" }),
            Value::Float(float) => append(text, &format!("{:?}", rhai::FloatWrapper::new(*float))),
            Value::Array(array) => {
                append(text, "[")?;
                for (index, item) in array.iter().enumerate() {
                    append(text, separator(index)).and_then(|()| self.write_debug(text, item))?;
                }
                append(text, "]")
            }
            Value::Map(map) => {
                append(text, "#{")?;
                for (index, (key, item)) in map.entries().enumerate() {
                    append(text, &format!("{}{key:?}: ", separator(index)))
                        .and_then(|()| self.write_debug(text, item))?;
                }
                append(text, "}")
            }
            _ => self.write_in_rhai(text, rhai::FUNC_TO_DEBUG, value),
        }
    }

    fn write_in_rhai(&self, text: &mut Text, function: &str, value: &Value) -> Result<()> {
        match self.call_library(function, &mut [&mut value.clone().into_dynamic()?]) {
            Ok(written) => append(text, &written.to_string()),
            Err(_) => append(text, self.rhai_type_name(value)),
        }
    }

    pub(crate) fn rhai_type_name(&self, value: &Value) -> &str {
        let name = match value {
            Value::Handle(handle) => return handle.kind.name,
            Value::Unit => "()",
            Value::Int(_) => "i64",
            Value::Float(_) => "f64",
            Value::Vector(_) => "vec2",
            Value::Text(_) => "string",
            Value::Array(_) => "array",
            Value::Map(_) => "map",
            Value::Other(other) => other.type_name(),
            small => small.clone().into_carried().type_name(),
        };
        self.api().library.engine.map_type_name(name)
    }

    /// As messages and the reference name it.
    pub fn type_name(&self, value: &Value) -> String {
        plain_type(self.rhai_type_name(value))
    }

    /// One of Rhai's messages, with the types that it names by their Rust paths named as scripts know them.
    pub(crate) fn with_script_type_names(&self, message: &str) -> String {
        const AROUND: [char; 6] = [' ', '(', ')', ',', '[', ']'];
        let rename = |part: &str| match part.trim_end_matches(AROUND) {
            path if path.contains("::") => part.replace(path, self.api().library.engine.map_type_name(path)),
            _ => part.to_owned(),
        };
        message.replace(ANY_STRING, "string").split_inclusive(AROUND).map(rename).collect()
    }

    /// Whether no script could tell them apart. Unlike `==`, it has no tolerance.
    pub fn are_identical(&self, a: &Value, b: &Value) -> bool {
        self.are_identical_within(a, b, &mut { limits::TOTAL_SIZE })
    }

    /// Values that share their items can be far larger than memory, so only so many are looked at.
    fn are_identical_within(&self, a: &Value, b: &Value, budget: &mut usize) -> bool {
        *budget = budget.saturating_sub(1);
        match (a, b) {
            _ if a.is_clone_of(b) => true,
            _ if *budget == 0 || a.inside().len() != b.inside().len() => false,
            (Value::Unit, Value::Unit) => true,
            (Value::Bool(a), Value::Bool(b)) => a == b,
            (Value::Int(a), Value::Int(b)) => a == b,
            (Value::Float(a), Value::Float(b)) => bits(*a) == bits(*b),
            (Value::Vector(a), Value::Vector(b)) => a.to_array().map(bits) == b.to_array().map(bits),
            (Value::Node(a), Value::Node(b)) => a == b,
            (Value::Handle(a), Value::Handle(b)) => a == b,
            (Value::Text(a), Value::Text(b)) => a == b,
            (Value::Array(a), Value::Array(b)) => {
                a.iter().zip(b.iter()).all(|(a, b)| self.are_identical_within(a, b, budget))
            }
            (Value::Map(a), Value::Map(b)) => a
                .entries()
                .zip(b.entries())
                .all(|(a, b)| a.0 == b.0 && self.are_identical_within(a.1, b.1, budget)),
            _ => a.kind() == b.kind() && self.digest(a) == self.digest(b),
        }
    }

    pub(crate) fn digest(&self, value: &Value) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        self.hash_value(value, &mut hasher);
        hasher.finish()
    }

    pub fn hash_value(&self, value: &Value, hasher: &mut impl Hasher) {
        self.hash_to_depth(value, CLOSURE_DEPTH, &mut { limits::TOTAL_SIZE }, hasher);
    }

    fn hash_to_depth(&self, value: &Value, depth: usize, budget: &mut usize, hasher: &mut impl Hasher) {
        let size = if let Value::Text(text) = value { text.len() } else { 0 };
        let Some(left) = budget.checked_sub(1 + size) else { return *budget = 0 };
        *budget = left;
        value.kind().hash(hasher);
        match value {
            Value::Unit => {}
            Value::Bool(bool) => bool.hash(hasher),
            Value::Int(int) => int.hash(hasher),
            Value::Float(float) => bits(*float).hash(hasher),
            Value::Vector(vector) => vector.to_array().map(bits).hash(hasher),
            Value::Node(node) => node.hash(hasher),
            Value::Char(char) => char.hash(hasher),
            Value::Handle(handle) => handle.hash(hasher),
            Value::Text(text) => text.as_str().hash(hasher),
            Value::Other(_) => self.debug(value).hash(hasher),
            Value::Array(_) => {
                value
                    .items()
                    .into_iter()
                    .flatten()
                    .for_each(|item| self.hash_to_depth(&item, depth, budget, hasher));
                hasher.write_u8(u8::MAX);
            }
            Value::Map(_) => {
                for (key, item) in value.entries().into_iter().flatten() {
                    match key {
                        Key::Text(name) => name.as_str().hash(hasher),
                        other => self.hash_to_depth(&other.value(), depth, budget, hasher),
                    }
                    self.hash_to_depth(&item, depth, budget, hasher);
                }
                hasher.write_u8(u8::MAX);
            }
            Value::Closure(closure) => {
                (closure.name(), closure.node).hash(hasher);
                let held = closure.captures.iter().chain(&closure.curried).filter(|_| depth > 0);
                held.for_each(|value| self.hash_to_depth(value, depth - 1, budget, hasher));
            }
            Value::Cell(cell) => self.hash_to_depth(&cell.get(), depth, budget, hasher),
        }
    }
}

#[inline]
fn append(text: &mut Text, more: &str) -> Result<()> {
    check_bytes(text.len() + more.len()).map(|()| text.push_str(more))
}

/// Which NaN an operation gives depends on the processor, and no script can tell.
fn bits(float: f64) -> u64 {
    if float.is_nan() { f64::NAN.to_bits() } else { float.to_bits() }
}
