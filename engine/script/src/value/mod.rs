//! Values as fields and compiled code hold them: small ones unboxed, the rest as Rhai's `Dynamic`.

mod closure;
mod dynamic;
mod handle;
mod keys;
mod kinds;
pub(crate) mod layout;
mod settled;
mod shared;
pub(crate) mod size;
mod slot;
pub(crate) mod tolerance;

use std::any::TypeId;
use std::ops::Range;
use std::rc::Rc;

use glam::DVec2;
use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::Result;
use size::check_nesting;

pub use closure::Closure;
pub(crate) use closure::Target;
pub(crate) use dynamic::{boxed, peek, peek_mut};
pub use handle::{Handle, HandleKind, Node};
pub(crate) use keys::Key;
pub use kinds::{Kind, Kinds};
pub use settled::Settled;
pub use shared::Shared;
pub use slot::Slot;

/// Machine code reads and writes these: the tag is a [`Kind`] in the first word, and the payload follows.
#[derive(Clone, Default)]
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
    Text(ImmutableString),
    Array(Shared),
    Map(Shared),
    /// Any other Rhai value: a range, a blob, or a type of the host's.
    Other(Shared),
    Closure(Rc<Closure>),
    /// A variable that a closure shares with its maker. Scripts only ever see what it holds.
    Cell(Rc<Slot>),
}

impl Value {
    #[inline]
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
    pub(crate) fn discard(self) {
        if self.kind().owns() { drop(self) } else { std::mem::forget(self) }
    }

    /// A clone, without a call when it is a number.
    #[inline(always)]
    pub(crate) fn copy(&self) -> Self {
        match *self {
            Self::Int(int) => Self::Int(int),
            Self::Float(float) => Self::Float(float),
            Self::Node(node) => Self::Node(node),
            _ => self.clone(),
        }
    }

    /// An array of the items. It fails where they nest too deeply.
    pub fn array(items: impl IntoIterator<Item = Value>) -> Result<Self> {
        let items: Array = items.into_iter().map(Value::into_item).collect::<Result<_>>()?;
        Ok(Self::Array(Shared::new(Dynamic::from_array(items))))
    }

    /// Replaces a stretch of an array's items, which must lie inside it. Other holders keep the old array.
    pub fn splice(&mut self, range: Range<usize>, items: impl IntoIterator<Item = Value>) -> Result<()> {
        let items: Array = items.into_iter().map(Value::into_item).collect::<Result<_>>()?;
        self.change(|array| peek_mut::<Array>(array).map(|array| drop(array.splice(range, items))));
        Ok(())
    }

    pub fn map<'k>(entries: impl IntoIterator<Item = (&'k str, Value)>) -> Result<Self> {
        let mut map = Map::new();
        for (key, value) in entries {
            map.insert(key.into(), value.into_item()?);
        }
        Ok(Self::Map(Shared::new(Dynamic::from_map(map))))
    }

    pub(crate) fn keyed(keys: &[ImmutableString], values: impl IntoIterator<Item = Value>) -> Result<Self> {
        Self::map(keys.iter().map(ImmutableString::as_str).zip(values))
    }

    /// A value of one of the host's own types.
    pub fn opaque<T: Clone + 'static>(value: T) -> Self {
        Self::Other(Shared::new(Dynamic::from(value)))
    }

    pub fn as_opaque<T: Clone + 'static>(&self) -> Option<&T> {
        peek(self.shared()?.get())
    }

    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Self::Int(int) => Some(int as f64),
            Self::Float(float) => Some(float),
            _ => None,
        }
    }

    /// An array's items, uncopied.
    pub fn items(&self) -> Option<impl ExactSizeIterator<Item = Value>> {
        let shared = self.shared()?;
        Some((0..peek::<Array>(shared.get())?.len()).map(|index| shared.item(index).unwrap_or_default()))
    }

    /// A map's entries, in key order.
    pub fn entries(&self) -> Option<impl Iterator<Item = (&str, Value)>> {
        let map = peek::<Map>(self.shared()?.get())?;
        Some(map.iter().map(|(key, value)| (key.as_str(), Value::from(value.clone()))))
    }

    #[inline]
    pub(crate) fn shared(&self) -> Option<&Shared> {
        match self {
            Self::Array(shared) | Self::Map(shared) | Self::Other(shared) => Some(shared),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn check_printable(&self) -> Result<()> {
        self.shared().map_or(Ok(()), |shared| size::check_as_text(shared.get()))
    }

    /// The same value, no longer keeping alive the array or map that it was read from.
    #[inline]
    pub(crate) fn detached(mut self) -> Self {
        if let Self::Array(shared) | Self::Map(shared) | Self::Other(shared) = &mut self {
            shared.detach();
        }
        self
    }

    /// `dynamic` as a value. `share` is asked for only where it is not small.
    #[inline(always)]
    pub(crate) fn classify(dynamic: &Dynamic, share: impl FnOnce() -> Shared) -> Self {
        match Self::small(dynamic) {
            Ok(value) => value,
            Err(wrap) => wrap(share()),
        }
    }

    #[inline(always)]
    fn small(dynamic: &Dynamic) -> std::result::Result<Self, fn(Shared) -> Self> {
        if dynamic.is_variant() {
            return Self::from_custom(dynamic).ok_or(Self::Other);
        }
        Ok(if let Some(&int) = peek(dynamic) {
            Self::Int(int)
        } else if let Some(&float) = peek(dynamic) {
            Self::Float(float)
        } else if dynamic.is_array() {
            return Err(Self::Array);
        } else if dynamic.is_map() {
            return Err(Self::Map);
        } else if let Some(text) = peek::<ImmutableString>(dynamic) {
            Self::Text(text.clone())
        } else if let Some(&bool) = peek(dynamic) {
            Self::Bool(bool)
        } else if dynamic.is_unit() {
            Self::Unit
        } else if let Some(&char) = peek(dynamic) {
            Self::Char(char)
        } else {
            return Err(Self::Other);
        })
    }

    fn from_custom(dynamic: &Dynamic) -> Option<Self> {
        let id = dynamic.type_id();
        if id == TypeId::of::<DVec2>() {
            peek(dynamic).copied().map(Self::Vector)
        } else if id == TypeId::of::<Node>() {
            peek(dynamic).copied().map(Self::Node)
        } else if id == TypeId::of::<Handle>() {
            peek(dynamic).copied().map(Self::Handle)
        } else if id == TypeId::of::<Rc<Closure>>() {
            peek(dynamic).cloned().map(Self::Closure)
        } else if id == TypeId::of::<Rc<Slot>>() {
            peek(dynamic).cloned().map(Self::Cell)
        } else {
            None
        }
    }

    #[inline]
    pub(crate) fn into_dynamic(self) -> Dynamic {
        match self {
            Self::Unit => Dynamic::UNIT,
            Self::Bool(bool) => Dynamic::from_bool(bool),
            Self::Int(int) => Dynamic::from_int(int),
            Self::Float(float) => Dynamic::from_float(float),
            Self::Char(char) => Dynamic::from_char(char),
            Self::Text(text) => text.into(),
            Self::Vector(vector) => boxed(vector),
            Self::Node(node) => boxed(node),
            Self::Handle(handle) => boxed(handle),
            Self::Closure(closure) => boxed(closure),
            Self::Cell(cell) => boxed(cell),
            Self::Array(shared) | Self::Map(shared) | Self::Other(shared) => shared.into_owned(),
        }
    }

    /// The value as an item of an array or map.
    #[inline]
    pub(crate) fn into_item(self) -> Result<Dynamic> {
        if let Self::Array(shared) | Self::Map(shared) = &self {
            check_nesting(shared.get())?;
        }
        Ok(self.into_dynamic())
    }

    /// Lets `change` work on the value as Rhai holds it. A shared array or map is copied first.
    pub(crate) fn change<R>(&mut self, change: impl FnOnce(&mut Dynamic) -> R) -> R {
        let kind = self.kind();
        if let Self::Array(shared) | Self::Map(shared) = self {
            let dynamic = shared.make_mut();
            let result = change(dynamic);
            if dynamic.is_array() != (kind == Kind::Array) || dynamic.is_map() != (kind == Kind::Map) {
                *self = dynamic.take().into();
            }
            return result;
        }
        let mut dynamic = std::mem::take(self).into_dynamic();
        let result = change(&mut dynamic);
        *self = dynamic.into();
        result
    }
}

impl From<Dynamic> for Value {
    #[inline]
    fn from(dynamic: Dynamic) -> Self {
        match Self::small(&dynamic) {
            Ok(value) => value,
            Err(wrap) => wrap(Shared::new(dynamic)),
        }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
