//! Values as text, and compared and hashed by content.

use std::fmt::Write;
use std::hash::{Hash, Hasher};

use crate::explain::{ANY_STRING, plain_type};
use crate::{Value, Vm};

/// Closures held by closures are hashed this deep. Scripts can chain them without end.
const CLOSURE_DEPTH: usize = 4;

impl Vm {
    /// As `print` shows it.
    pub fn display(&self, value: &Value) -> String {
        let mut text = String::new();
        self.write_display(&mut text, value);
        text
    }

    #[inline]
    pub(crate) fn write_display(&self, text: &mut String, value: &Value) {
        match value {
            Value::Text(part) => text.push_str(part),
            Value::Int(int) => drop(write!(text, "{int}")),
            _ => text.push_str(&self.to_text(rhai::FUNC_TO_STRING, value)),
        }
    }

    /// As a script would write it.
    pub fn debug(&self, value: &Value) -> String {
        self.to_text(rhai::FUNC_TO_DEBUG, value)
    }

    fn to_text(&self, function: &str, value: &Value) -> String {
        let text = self.call_library(function, true, &mut [&mut value.clone().into_dynamic()]);
        text.map_or_else(|_| self.type_name(value), |text| text.to_string())
    }

    pub(crate) fn rhai_type_name(&self, value: &Value) -> &str {
        let name = match value {
            Value::Handle(handle) => return handle.kind.name,
            Value::Array(shared) | Value::Map(shared) | Value::Other(shared) => shared.get().type_name(),
            small => small.clone().into_dynamic().type_name(),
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
    pub(crate) fn are_identical(&self, a: &Value, b: &Value) -> bool {
        a.shared().zip(b.shared()).is_some_and(|(a, b)| a.is(b)) || self.digest(a) == self.digest(b)
    }

    pub(crate) fn digest(&self, value: &Value) -> u64 {
        let mut hasher = std::hash::DefaultHasher::new();
        self.hash_value(value, &mut hasher);
        hasher.finish()
    }

    pub fn hash_value(&self, value: &Value, hasher: &mut impl Hasher) {
        self.hash_to_depth(value, CLOSURE_DEPTH, hasher);
    }

    fn hash_to_depth(&self, value: &Value, depth: usize, hasher: &mut impl Hasher) {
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
                value.items().into_iter().flatten().for_each(|item| self.hash_to_depth(&item, depth, hasher));
                hasher.write_u8(u8::MAX);
            }
            Value::Map(_) => {
                for (key, item) in value.entries().into_iter().flatten() {
                    key.hash(hasher);
                    self.hash_to_depth(&item, depth, hasher);
                }
                hasher.write_u8(u8::MAX);
            }
            Value::Closure(closure) => {
                (closure.name(), closure.node).hash(hasher);
                let held = closure.captures.iter().chain(&closure.curried).filter(|_| depth > 0);
                held.for_each(|value| self.hash_to_depth(value, depth - 1, hasher));
            }
            Value::Cell(cell) => self.hash_to_depth(&cell.get(), depth, hasher),
        }
    }
}

/// Which NaN an operation gives depends on the processor, and no script can tell.
fn bits(float: f64) -> u64 {
    if float.is_nan() { f64::NAN.to_bits() } else { float.to_bits() }
}
