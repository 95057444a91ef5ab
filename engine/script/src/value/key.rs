//! What a map's keys can be.

use std::cmp::Ordering;
use std::fmt;
use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use glam::DVec2;
use rhai::FloatWrapper;

use super::{Text, Value};

/// Integers come first in a map's order, then vectors by `x` and `y`, then strings.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Key {
    Int(i64),
    /// The bits of `x` and `y`, neither of which is NaN or a negative zero.
    Vector([u64; 2]),
    Text(Text),
}

impl Key {
    #[inline]
    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Int(int) => Some(Self::Int(*int)),
            Value::Vector(vector) if !vector.is_nan() => Some(Self::Vector(bits(*vector))),
            Value::Text(text) => Some(Self::Text(text.clone())),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn value(&self) -> Value {
        match self {
            Self::Int(int) => Value::Int(*int),
            Self::Vector(bits) => Value::Vector(DVec2::from_array(bits.map(f64::from_bits))),
            Self::Text(text) => Value::Text(text.clone()),
        }
    }

    #[inline(always)]
    pub(super) fn is(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Int(key), Value::Int(int)) => key == int,
            (Self::Vector(key), Value::Vector(vector)) => *key == bits(*vector),
            (Self::Text(key), Value::Text(text)) => key == text,
            _ => false,
        }
    }

    /// The hash of the key that the value is.
    #[inline(always)]
    pub(super) fn hash_of(value: &Value) -> u64 {
        match value {
            Value::Int(int) => FixedState::default().hash_one(int),
            Value::Vector(vector) => FixedState::default().hash_one(<(u64, u64)>::from(bits(*vector))),
            // A hash table looks at both ends of a hash.
            Value::Text(text) => u64::from(text.cached_hash()) * 0x1_0000_0001,
            _ => 0,
        }
    }

    pub(super) fn table_hash(&self) -> u64 {
        Self::hash_of(&self.value())
    }

    pub fn as_text(&self) -> Option<&Text> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }
}

/// Adding zero turns a negative zero into zero.
#[inline]
fn bits(vector: DVec2) -> [u64; 2] {
    [(vector.x + 0.0).to_bits(), (vector.y + 0.0).to_bits()]
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl Ord for Key {
    fn cmp(&self, other: &Self) -> Ordering {
        let by_number = |a: &u64, b: &u64| f64::from_bits(*a).total_cmp(&f64::from_bits(*b));
        match (self, other) {
            (Self::Int(a), Self::Int(b)) => a.cmp(b),
            (Self::Vector([x, y]), Self::Vector([u, v])) => by_number(x, u).then(by_number(y, v)),
            (Self::Text(a), Self::Text(b)) => a.cmp(b),
            (Self::Int(_), _) | (_, Self::Text(_)) => Ordering::Less,
            _ => Ordering::Greater,
        }
    }
}

impl PartialOrd for Key {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// As `print` shows it.
impl fmt::Display for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Int(int) => write!(formatter, "{int}"),
            Self::Vector(bits) => {
                let [x, y] = bits.map(|bits| FloatWrapper::new(f64::from_bits(bits)));
                write!(formatter, "({x}, {y})")
            }
            Self::Text(text) => formatter.write_str(text),
        }
    }
}

/// As it is shown inside a map.
impl fmt::Debug for Key {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => write!(formatter, "{text:?}"),
            other => write!(formatter, "{other}"),
        }
    }
}
