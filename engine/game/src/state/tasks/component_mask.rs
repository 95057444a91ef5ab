//! The components of a vector or a colour that an animation sets.

use hotfoot_script::Value;
use hotfoot_world::Color;

const COMPONENT_NAMES: [&str; 6] = ["x", "y", "r", "g", "b", "a"];

/// A bit mask of a value's components, in the order of `COMPONENT_NAMES`. A scalar uses the first bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ComponentMask(u8);

impl ComponentMask {
    pub const NONE: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        COMPONENT_NAMES.iter().position(|&known| known == name).map(|bit| Self(1 << bit))
    }

    pub fn all_of(value: &Value) -> Self {
        Self(match value {
            Value::Vector(_) => 0b11,
            Value::Other(_) => 0b111100,
            _ => 0b1,
        })
    }

    pub(super) fn remove(&mut self, other: Self) {
        self.0 &= !other.0;
    }

    /// Takes the masked components from `moved`, and the others from `current`.
    pub fn merge(self, moved: Value, current: &Value) -> Value {
        let pick =
            |bit: usize, moved: f64, current: f64| if self.0 & (1 << bit) != 0 { moved } else { current };
        if let (Value::Vector(moved), Value::Vector(current)) = (&moved, current) {
            return Value::Vector((pick(0, moved.x, current.x), pick(1, moved.y, current.y)).into());
        }
        let Some((to, from)) = moved.as_opaque::<Color>().zip(current.as_opaque::<Color>()) else {
            return moved;
        };
        let [r, g, b, a] = std::array::from_fn(|at| pick(at + 2, to.to_array()[at], from.to_array()[at]));
        Value::opaque(Color::new(r, g, b, a))
    }
}
