//! Script values. Their layouts are declared here, since compiled code reads and writes them.

mod array;
mod closure;
mod dynamic;
mod handle;
mod key;
mod key_set;
mod kinds;
mod map;
mod shape;
pub(crate) mod size;
mod storage;
mod text;
pub(crate) mod tolerance;

use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::rc::Rc;

use glam::DVec2;
use rhai::Dynamic;

use crate::Result;

pub use array::Array;
pub use closure::Closure;
pub(crate) use closure::Target;
pub use handle::{Handle, HandleKind, Node};
pub use key::Key;
pub use kinds::{Kind, Kinds};
pub use map::Map;
pub(crate) use map::SlotCache;
pub use shape::Shape;
pub use storage::{Settled, Slot, offsets};
pub use text::Text;

/// A tagged union of three 64-bit words: a [`Kind`], and then the payload.
#[derive(Default)]
#[repr(C, u64)]
pub enum Value {
    #[default]
    Unit,
    Bool(bool),
    Int(i64),
    Float(f64),
    Vector(DVec2),
    Node(Node),
    Char(char),
    Handle(Handle),
    Text(Text),
    Array(Array),
    Map(Map),
    /// Any other Rhai value: a range, a blob, or a type of the host's.
    Other(Rc<Dynamic>),
    Closure(Rc<Closure>),
    /// A variable that a closure shares with its maker. Scripts only ever see what it holds.
    Cell(Rc<Slot>),
}

impl Value {
    #[inline(always)]
    pub fn kind(&self) -> Kind {
        match self {
            Self::Unit => Kind::Unit,
            Self::Bool(_) => Kind::Bool,
            Self::Int(_) => Kind::Int,
            Self::Float(_) => Kind::Float,
            Self::Vector(_) => Kind::Vector,
            Self::Node(_) => Kind::Node,
            Self::Char(_) => Kind::Char,
            Self::Handle(_) => Kind::Handle,
            Self::Text(_) => Kind::Text,
            Self::Array(_) => Kind::Array,
            Self::Map(_) => Kind::Map,
            Self::Other(_) => Kind::Other,
            Self::Closure(_) => Kind::Closure,
            Self::Cell(_) => Kind::Cell,
        }
    }

    /// Drops the value, without a call when it owns nothing.
    #[inline(always)]
    pub fn discard(self) {
        let mut value = ManuallyDrop::new(self);
        if value.kind().owns() {
            drop(value.take());
        }
    }

    /// Overwrites a value that owns nothing.
    #[inline(always)]
    pub fn fill(&mut self, value: Self) {
        std::mem::forget(std::mem::replace(self, value));
    }

    /// What a call writes over a `()`. Hot calls give their results that way, since each copy of a returned value stalls.
    #[inline(always)]
    pub fn written_by(call: impl FnOnce(&mut Self) -> Result<()>) -> Result<Self> {
        let mut result = ManuallyDrop::new(Self::Unit);
        call(&mut result).map(|()| result.take())
    }

    /// What a cell holds, or any other value as it is.
    #[inline]
    pub fn into_content(self) -> Self {
        if let Self::Cell(cell) = &self { cell.get() } else { self }
    }

    /// An array of the items. It fails where they nest too deeply.
    #[inline]
    pub fn array(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        Self::Array(items.into_iter().collect()).checked()
    }

    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Value)>) -> Result<Self> {
        Self::Map(entries.into_iter().map(|(key, value)| (key.into(), value)).collect()).checked()
    }

    /// A new array or map, if all that it holds may be items.
    #[inline]
    pub fn checked(self) -> Result<Self> {
        if self.depth() > crate::limits::NESTING as u32 {
            self.inside().iter().try_for_each(Self::check_nesting)?;
        }
        Ok(self)
    }

    /// A value of one of the host's own types.
    pub fn opaque<T: Clone + 'static>(value: T) -> Self {
        Self::Other(Rc::new(Dynamic::from(value)))
    }

    #[inline]
    pub fn as_opaque<T: Clone + 'static>(&self) -> Option<impl Deref<Target = T>> {
        if let Self::Other(other) = self { other.read_lock::<T>() } else { None }
    }

    #[inline(always)]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    pub fn items(&self) -> Option<impl ExactSizeIterator<Item = Value>> {
        if let Self::Array(array) = self { Some(array.iter().cloned()) } else { None }
    }

    /// A map's entries, in key order.
    pub fn entries(&self) -> Option<impl Iterator<Item = (&Key, Value)>> {
        let Self::Map(map) = self else { return None };
        Some(map.entries().map(|(key, value)| (key, value.clone())))
    }

    /// The address of the memory that it shares with its clones, and how many they are.
    pub(crate) fn allocation(&self) -> Option<(usize, usize)> {
        Some(match self {
            Self::Array(array) => (array.address(), array.holders()),
            Self::Map(map) => (map.address(), map.holders()),
            Self::Other(other) => (Rc::as_ptr(other).addr(), Rc::strong_count(other)),
            Self::Closure(closure) => (Rc::as_ptr(closure).addr(), Rc::strong_count(closure)),
            Self::Cell(cell) => (Rc::as_ptr(cell).addr(), Rc::strong_count(cell)),
            _ => return None,
        })
    }

    /// Whether it is an array or map that a change would have to copy.
    #[inline(always)]
    pub(crate) fn is_shared(&self) -> bool {
        match self {
            Self::Array(array) => array.holders() > 1,
            Self::Map(map) => map.holders() > 1,
            _ => false,
        }
    }

    /// Whether both are clones of one value, which then cannot differ.
    #[inline]
    pub(crate) fn is_clone_of(&self, other: &Self) -> bool {
        self.allocation().is_some_and(|ours| Some(ours) == other.allocation())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

/// Lends that many `()`, without allocating if they are few.
#[inline(always)]
pub(crate) fn with_values<R>(count: usize, work: impl FnOnce(&mut [Value]) -> R) -> R {
    let (mut few, mut many) = (ManuallyDrop::new([const { Value::Unit }; 8]), ManuallyDrop::new(Vec::new()));
    let values = few.get_mut(..count).unwrap_or_else(|| {
        *many = vec![Value::Unit; count];
        &mut many
    });
    let result = work(values);
    values.iter_mut().filter(|value| value.kind().owns()).for_each(|value| value.set(Value::Unit));
    if !many.is_empty() {
        drop(ManuallyDrop::into_inner(many));
    }
    result
}

/// Which of that many items an index names. A negative one counts from the end.
#[inline(always)]
pub(crate) fn index_within(length: usize, index: i64) -> Option<usize> {
    usize::try_from(if index < 0 { index + length as i64 } else { index })
        .ok()
        .filter(|&index| index < length)
}
