//! Values as Rhai's `Dynamic`s, for the cold parts of its library. Both ways make ordinary owned values.

use std::rc::Rc;

use glam::DVec2;
use rhai::{Dynamic, ImmutableString};

use super::{Closure, Handle, Node, Slot, Value};
use crate::Result;

impl Value {
    /// Arrays and maps are copied whole, so their size is checked first.
    pub(crate) fn into_dynamic(self) -> Result<Dynamic> {
        self.check_total_size()?;
        Ok(self.convert())
    }

    fn convert(self) -> Dynamic {
        match self {
            Self::Unit => Dynamic::UNIT,
            Self::Bool(bool) => bool.into(),
            Self::Int(int) => int.into(),
            Self::Float(float) => float.into(),
            Self::Char(char) => char.into(),
            Self::Text(text) => text.as_str().into(),
            Self::Array(array) => Dynamic::from_array(array.iter().cloned().map(Self::convert).collect()),
            Self::Map(map) => Dynamic::from_map(
                map.entries().map(|(key, value)| (key.to_string().into(), value.clone().convert())).collect(),
            ),
            Self::Vector(vector) => Dynamic::from(vector),
            Self::Node(node) => Dynamic::from(node),
            Self::Handle(handle) => Dynamic::from(handle),
            Self::Closure(closure) => Dynamic::from(closure),
            Self::Cell(cell) => Dynamic::from(cell),
            Self::Other(other) => Rc::unwrap_or_clone(other),
        }
    }

    /// For a thrown value, which Rhai only carries: an array or map stays as it is.
    pub(crate) fn into_carried(self) -> Dynamic {
        if self.depth() > 0 { Dynamic::from(self) } else { self.convert() }
    }

    /// Lets `change` work on the value as Rhai holds it.
    pub(crate) fn change_in_rhai<R>(&mut self, change: impl FnOnce(&mut Dynamic) -> Result<R>) -> Result<R> {
        // A map's keys would come back as strings, and Rhai is only asked about one to word an error.
        if self.depth() > 0 {
            return change(&mut self.clone().into_dynamic()?);
        }
        let mut dynamic = self.take().convert();
        let result = change(&mut dynamic);
        *self = dynamic.into();
        result
    }
}

impl From<Dynamic> for Value {
    fn from(dynamic: Dynamic) -> Self {
        fn all(items: impl IntoIterator<Item = Dynamic>) -> impl Iterator<Item = Value> {
            items.into_iter().map(Value::from)
        }
        macro_rules! cases {
            ($($type:ty => $make:expr,)*) => {
                $(if dynamic.is::<$type>() {
                    return $make(dynamic.cast::<$type>());
                })*
            };
        }
        cases! {
            () => |()| Self::Unit,
            bool => Self::Bool,
            i64 => Self::Int,
            f64 => Self::Float,
            char => Self::Char,
            ImmutableString => |text: ImmutableString| Self::Text(text.into()),
            rhai::Array => |array| Self::Array(all(array).collect()),
            rhai::Map => |map: rhai::Map| {
                Self::Map(map.into_iter().map(|(key, value)| (key.as_str().into(), value.into())).collect())
            },
            DVec2 => Self::Vector,
            Node => Self::Node,
            Handle => Self::Handle,
            Rc<Closure> => Self::Closure,
            Rc<Slot> => Self::Cell,
            Value => std::convert::identity,
        }
        Self::Other(Rc::new(dynamic))
    }
}
