//! The dynamic value type (a variant) of properties, tunables and TOML files, and coercion between its types.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use glam::DVec2;
use hotfoot_problem::did_you_mean;

use crate::{Color, HashBits, NodeId, project_path};

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Nothing,
    Bool(bool),
    Int(i64),
    Float(f64),
    Text(Rc<str>),
    Vector(DVec2),
    Color(Color),
    Node(NodeId),
    List(Rc<[Value]>),
    /// Named values in the order written: an inline table, or a map to scripts.
    Table(Rc<[(Rc<str>, Value)]>),
}

impl Value {
    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }

    /// The number in an integer or a float.
    pub fn as_float(&self) -> Option<f64> {
        match *self {
            Self::Int(number) => Some(number as f64),
            Self::Float(number) => Some(number),
            _ => None,
        }
    }

    pub fn as_text(&self) -> Option<&Rc<str>> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    pub fn as_vector(&self) -> Option<DVec2> {
        if let Self::Vector(vector) = self { Some(*vector) } else { None }
    }

    /// The items of a list. Any other value has none.
    pub fn items(&self) -> &[Value] {
        if let Self::List(items) = self { items } else { &[] }
    }

    /// The entries of a table. Any other value has none.
    pub fn entries(&self) -> &[(Rc<str>, Value)] {
        if let Self::Table(entries) = self { entries } else { &[] }
    }

    /// A table like this one, with that entry changed or added.
    pub fn with_entry(&self, name: &str, value: Value) -> Self {
        let mut entries = self.entries().to_vec();
        match entries.iter_mut().find(|(known, _)| **known == *name) {
            Some(entry) => entry.1 = value,
            None => entries.push((name.into(), value)),
        }
        Self::Table(entries.into())
    }

    pub fn as_color(&self) -> Option<Color> {
        if let Self::Color(color) = self { Some(*color) } else { None }
    }

    /// The numbers in a list of exactly `N`.
    pub fn as_floats<const N: usize>(&self) -> Option<[f64; N]> {
        let items: &[Value; N] = self.items().try_into().ok()?;
        let mut numbers = [0.0; N];
        for (number, item) in numbers.iter_mut().zip(items) {
            *number = item.as_float()?;
        }
        Some(numbers)
    }

    pub fn is_finite(&self) -> bool {
        match self {
            Self::Float(number) => number.is_finite(),
            Self::Vector(vector) => vector.is_finite(),
            Self::Color(color) => color.is_finite(),
            Self::List(items) => items.iter().all(Self::is_finite),
            Self::Table(entries) => entries.iter().all(|(_, value)| value.is_finite()),
            Self::Nothing | Self::Bool(_) | Self::Int(_) | Self::Text(_) | Self::Node(_) => true,
        }
    }

    /// What kind of value this is, for messages.
    pub fn describe(&self) -> String {
        match self {
            Self::Nothing => "nothing".into(),
            Self::Bool(value) => format!("`{value}`"),
            Self::Int(_) | Self::Float(_) => format!("the number {self}"),
            Self::Text(_) => "a string".into(),
            Self::Vector(_) => "a vector".into(),
            Self::Color(_) => "a colour".into(),
            Self::Node(_) => "a node".into(),
            Self::List(items) if items.iter().all(|item| item.as_float().is_some()) => {
                format!("a list of {} number{}", items.len(), if items.len() == 1 { "" } else { "s" })
            }
            Self::List(_) => "a list".into(),
            Self::Table(_) => "a table".into(),
        }
    }
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}
value_from!(bool => Bool, i64 => Int, f64 => Float, &str => Text, Rc<str> => Text);
value_from!(DVec2 => Vector, Color => Color, NodeId => Node);

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nothing, Into::into)
    }
}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::mem::discriminant(self).hash(state);
        match self {
            Self::Nothing => {}
            Self::Bool(value) => value.hash(state),
            Self::Int(value) => value.hash(state),
            Self::Float(value) => value.hash_bits(state),
            Self::Text(value) => value.hash(state),
            Self::Vector(value) => value.hash_bits(state),
            Self::Color(value) => value.hash(state),
            Self::Node(value) => value.hash(state),
            Self::List(value) => value.hash(state),
            Self::Table(value) => value.hash(state),
        }
    }
}

/// Formats the value as a scene file would write it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("()"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Int(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
            Self::Text(value) => write!(f, "{value:?}"),
            Self::Vector(value) => write!(f, "[{}, {}]", value.x, value.y),
            Self::Color(value) => write!(f, "\"{value}\""),
            Self::Node(value) => write!(f, "{value:?}"),
            Self::List(items) => {
                write!(f, "[{}]", items.iter().map(Self::to_string).collect::<Vec<_>>().join(", "))
            }
            Self::Table(entries) => {
                let entries: Vec<_> = entries.iter().map(|(key, value)| format!("{key} = {value}")).collect();
                write!(f, "{{ {} }}", entries.join(", "))
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ValueType {
    Bool,
    Int,
    Float,
    Text,
    Vector,
    Color,
    Node,
    Table,
    /// A table, or the path of a file that holds one.
    TableOrPath,
    /// Text to show. A number, `true` or `false` is turned into its text.
    Caption,
    /// Text that names a file of the project. It is normalised.
    Path,
    /// One path, or a list of them.
    Paths,
    /// A list of four floats: x, y, width, height.
    Rectangle,
    /// Text that is one of these names.
    Choice(&'static [&'static str]),
    List(&'static ValueType),
    /// That type, or nothing. TOML has no null, so `""` and `[]` stand for it.
    Optional(&'static ValueType),
    Any,
}

impl ValueType {
    /// The type that a tunable takes from its default, if it may have that default. A list of integers and
    /// floats is a list of floats; an empty list takes any items.
    pub fn of(value: &Value) -> Option<Self> {
        let Value::List(items) = value else { return Self::of_item(value).copied() };
        let Some(first) = items.first() else { return Some(Self::List(&Self::Any)) };
        let item_type = Self::of_item(first)?;
        if items.iter().all(|item| Self::of_item(item) == Some(item_type)) {
            Some(Self::List(item_type))
        } else {
            items.iter().all(|item| item.as_float().is_some()).then_some(Self::List(&Self::Float))
        }
    }

    fn of_item(value: &Value) -> Option<&'static Self> {
        match value {
            Value::Bool(_) => Some(&Self::Bool),
            Value::Int(_) => Some(&Self::Int),
            Value::Float(_) => Some(&Self::Float),
            Value::Text(_) => Some(&Self::Text),
            Value::Vector(_) => Some(&Self::Vector),
            Value::Color(_) => Some(&Self::Color),
            Value::Nothing | Value::Node(_) | Value::List(_) | Value::Table(_) => None,
        }
    }

    /// Converts the value to this type, or says why it cannot.
    pub fn coerce(self, value: Value) -> Result<Value, String> {
        if !value.is_finite() {
            return Err(not_finite(&value));
        }
        let mismatch = || format!("expected {self}, found {}", value.describe());
        match (self, &value) {
            (Self::Any, _)
            | (Self::Bool, Value::Bool(_))
            | (Self::Int, Value::Int(_))
            | (Self::Text | Self::Caption, Value::Text(_))
            | (Self::Vector, Value::Vector(_))
            | (Self::Color, Value::Color(_))
            | (Self::Node, Value::Node(_))
            | (Self::Table | Self::TableOrPath, Value::Table(_))
            | (Self::Optional(_), Value::Nothing) => Ok(value),
            (Self::Float, _) => value.as_float().map(Value::Float).ok_or_else(mismatch),
            (Self::Vector, _) => {
                value.as_floats().map(|xy| DVec2::from_array(xy).into()).ok_or_else(mismatch)
            }
            (Self::Caption, Value::Int(_) | Value::Float(_) | Value::Bool(_)) => {
                Ok(value.to_string().as_str().into())
            }
            (Self::Color, Value::Text(text)) => text.parse().map(Value::Color),
            (Self::Paths, Value::List(_)) => Self::List(&Self::Path).coerce(value),
            (Self::Path | Self::Paths | Self::TableOrPath, Value::Text(text)) => {
                project_path(text).map(|path| path.as_str().into())
            }
            (Self::Rectangle, _) => match value.as_floats() {
                Some([_, _, width, height]) if width < 0.0 || height < 0.0 => {
                    Err("a rectangle's width and height cannot be negative".into())
                }
                numbers => numbers.map(Value::list).ok_or_else(mismatch),
            },
            (Self::Choice(names), Value::Text(text)) if names.contains(&&**text) => Ok(value),
            (Self::Choice(names), Value::Text(text)) => {
                Err(with_suggestion(format!("expected {self}, found {text:?}"), text, names))
            }
            (Self::List(item_type), Value::List(items)) => {
                let coerce = |(index, item): (usize, &Value)| {
                    item_type.coerce(item.clone()).map_err(|why| format!("item {}: {why}", index + 1))
                };
                items.iter().enumerate().map(coerce).collect::<Result<_, _>>().map(Value::List)
            }
            (Self::Optional(_), Value::Text(text)) if text.is_empty() => Ok(Value::Nothing),
            (Self::Optional(_), Value::List(items)) if items.is_empty() => Ok(Value::Nothing),
            (Self::Optional(inner), _) => inner.coerce(value),
            _ => Err(mismatch()),
        }
    }
}

/// Worded to follow "expected".
impl fmt::Display for ValueType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Bool => "true or false",
            Self::Int => "an integer",
            Self::Float => "a number",
            Self::Text => "a string",
            Self::Caption => "a string or a number",
            Self::Vector => "a vector [x, y]",
            Self::Color => "a colour \"#rrggbb\"",
            Self::Node => "a node",
            Self::Table => "a table",
            Self::TableOrPath => "a table or a file's path",
            Self::Path => "a file's path",
            Self::Paths => "a file's path, a list of them",
            Self::Rectangle => "a rectangle [x, y, width, height]",
            Self::Any => "any value",
            Self::Choice(names) => return write!(f, "one of \"{}\"", names.join("\", \"")),
            Self::List(item) => return write!(f, "a list, each item {item}"),
            Self::Optional(inner) => return write!(f, "{inner} or nothing"),
        })
    }
}

#[cold]
pub(crate) fn not_finite(value: &Value) -> String {
    format!("{value} is not finite")
}

/// Appends a "did you mean" suggestion, if there is one, to a message about a wrong name.
pub(crate) fn with_suggestion<S: AsRef<str>>(
    message: String,
    wrong: &str,
    candidates: impl IntoIterator<Item = S>,
) -> String {
    match did_you_mean(wrong, candidates) {
        Some(help) => format!("{message}; {help}"),
        None => message,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_are_widened_to_their_type() {
        let coerce = |value_type: ValueType, value: Value| value_type.coerce(value).unwrap();
        assert_eq!(coerce(ValueType::Float, 2.into()), Value::Float(2.0));
        assert_eq!(coerce(ValueType::Vector, Value::list([1, 2])), DVec2::new(1.0, 2.0).into());
        assert_eq!(coerce(ValueType::Color, "#FF000080".into()).to_string(), "\"#ff000080\"");
        assert_eq!(coerce(ValueType::Color, "#ffffff".into()), Color::WHITE.into());
        assert_eq!(coerce(ValueType::Path, "./a//b.png".into()), "a/b.png".into());
        assert_eq!(coerce(ValueType::List(&ValueType::Float), Value::list([1])), Value::list([1.0]));
        assert_eq!(coerce(ValueType::Optional(&ValueType::Path), "".into()), Value::Nothing);
    }

    #[test]
    fn coercion_errors_say_what_was_expected() {
        let cases: [(ValueType, Value, &str); 10] = [
            (ValueType::Int, 1.5.into(), "expected an integer, found the number 1.5"),
            (ValueType::Float, f64::NAN.into(), "not finite"),
            (ValueType::Vector, Value::list([1.0, f64::INFINITY]), "not finite"),
            (ValueType::Vector, Value::list([1, 2, 3]), "a list of 3 numbers"),
            (ValueType::Color, "#+12345".into(), "not a colour"),
            (ValueType::Color, "#ééé".into(), "not a colour"),
            (ValueType::Path, "../a".into(), "leaves the project"),
            (ValueType::Rectangle, Value::list([0, 0, -1, 1]), "negative"),
            (ValueType::Choice(&["circle"]), "circel".into(), "did you mean `circle`?"),
            (ValueType::List(&ValueType::Bool), Value::list([true.into(), Value::Int(1)]), "item 2"),
        ];
        for (value_type, value, expected) in cases {
            let message = value_type.coerce(value).unwrap_err();
            assert!(message.contains(expected), "{message}");
        }
    }

    #[test]
    fn a_tunable_takes_the_type_of_its_default() {
        let mixed = Value::list([Value::Int(1), Value::Float(0.5)]);
        assert_eq!(ValueType::of(&mixed), Some(ValueType::List(&ValueType::Float)));
        assert_eq!(ValueType::of(&"a".into()), Some(ValueType::Text));
        assert_eq!(ValueType::of(&Value::list([Value::Int(1), "a".into()])), None);
    }
}
