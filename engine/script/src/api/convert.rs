//! The Rust types that the host's functions take and give.

use std::any::Any;
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use glam::DVec2;
use rhai::Dynamic;

use crate::Text;
use crate::{Array, Closure, Error, Kind, Kinds, Node, Result, Value, Vm};

pub trait Param: Sized + 'static {
    const KINDS: Kinds;
    /// A further test, where the kind alone does not decide.
    const REFINE: Option<fn(&Value) -> bool> = None;
    /// Metadata for the host's tools, such as what a string names. An array has that of its items.
    const ANNOTATION: Option<&'static dyn Any> = None;

    fn name() -> String;

    fn from_value(value: Value) -> Option<Self>;
}

pub trait Returned: 'static {
    const KINDS: Kinds;

    fn name() -> String;

    fn into_result(self) -> Result<Value>;
}

/// A value of one of the host's own types, which scripts hold as Rhai does.
pub struct Opaque<T>(pub T);

impl<T: Clone + 'static> Param for Opaque<T> {
    const KINDS: Kinds = Kind::Other.only();
    const REFINE: Option<fn(&Value) -> bool> = Some(|value| value.as_opaque::<T>().is_some());

    fn name() -> String {
        std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase()
    }

    fn from_value(value: Value) -> Option<Self> {
        value.as_opaque::<T>().map(|held| Self(held.clone()))
    }
}

/// As [`Opaque`], for a hot function: it is not copied, and its type is looked up only once, by [`get`](Self::get).
pub struct SharedOpaque<T>(Rc<Dynamic>, PhantomData<T>);

impl<T: Clone + 'static> SharedOpaque<T> {
    /// The error is for a value of another type.
    #[inline(always)]
    pub fn get(&self, vm: &Vm) -> Result<impl Deref<Target = T>> {
        let found = || vm.type_name(&Value::Other(self.0.clone()));
        Ok(self.0.read_lock().ok_or_else(|| format!("expected a {}, found {}", Self::name(), found()))?)
    }
}

impl<T: Clone + 'static> Param for SharedOpaque<T> {
    const KINDS: Kinds = Kind::Other.only();

    fn name() -> String {
        <Opaque<T> as Param>::name()
    }

    #[inline(always)]
    fn from_value(value: Value) -> Option<Self> {
        if let Value::Other(other) = value { Some(Self(other, PhantomData)) } else { None }
    }
}

impl<T: Clone + 'static> Returned for Opaque<T> {
    const KINDS: Kinds = Kind::Other.only();

    fn name() -> String {
        <Self as Param>::name()
    }

    fn into_result(self) -> Result<Value> {
        Ok(Value::opaque(self.0))
    }
}

macro_rules! returned {
    ($type:ty, $kind:ident, $name:literal, |$value:pat_param| $wrapped:expr) => {
        impl Returned for $type {
            const KINDS: Kinds = Kind::$kind.only();

            fn name() -> String {
                $name.to_owned()
            }

            #[inline(always)]
            fn into_result(self) -> Result<Value> {
                let $value = self;
                Ok($wrapped)
            }
        }
    };
}

macro_rules! both_ways {
    ($type:ty, $kind:ident, $name:literal) => {
        returned!($type, $kind, $name, |value| Value::$kind(value));

        impl Param for $type {
            const KINDS: Kinds = Kind::$kind.only();

            fn name() -> String {
                $name.to_owned()
            }

            #[inline(always)]
            fn from_value(value: Value) -> Option<Self> {
                // Dropping a value that owns nothing would still cost a call.
                let value = std::mem::ManuallyDrop::new(value);
                match &*value {
                    Value::$kind(inner) if !Kind::$kind.owns() => Some(Clone::clone(inner)),
                    _ => {
                        if let Value::$kind(inner) = std::mem::ManuallyDrop::into_inner(value) {
                            Some(inner)
                        } else {
                            None
                        }
                    }
                }
            }
        }
    };
}

both_ways!(bool, Bool, "bool");
both_ways!(i64, Int, "int");
both_ways!(DVec2, Vector, "vec2");
both_ways!(Node, Node, "node");
both_ways!(Text, Text, "string");
both_ways!(Array, Array, "[any]");
both_ways!(Rc<Closure>, Closure, "function");
returned!((), Unit, "", |()| Value::Unit);
returned!(f64, Float, "float", |float| Value::Float(float));
returned!(String, Text, "string", |text| Value::Text(text.into()));

impl Param for f64 {
    const KINDS: Kinds = Kinds::NUMBER;

    fn name() -> String {
        "float".to_owned()
    }

    #[inline(always)]
    fn from_value(value: Value) -> Option<Self> {
        let number = value.as_number();
        value.discard();
        number
    }
}

impl Param for Value {
    const KINDS: Kinds = Kinds::ANY;

    fn name() -> String {
        "any".to_owned()
    }

    #[inline(always)]
    fn from_value(value: Value) -> Option<Self> {
        Some(value)
    }
}

impl Returned for Value {
    const KINDS: Kinds = Kinds::ANY;

    fn name() -> String {
        "any".to_owned()
    }

    #[inline(always)]
    fn into_result(self) -> Result<Value> {
        Ok(self)
    }
}

impl<T: Param> Param for Vec<T> {
    const KINDS: Kinds = Kind::Array.only();
    const ANNOTATION: Option<&'static dyn Any> = T::ANNOTATION;
    const REFINE: Option<fn(&Value) -> bool> = Some(|value| {
        let accepts =
            |item: Value| T::KINDS.contains(item.kind()) && T::REFINE.is_none_or(|refine| refine(&item));
        value.items().is_some_and(|mut items| items.all(accepts))
    });

    fn name() -> String {
        format!("[{}]", T::name())
    }

    fn from_value(value: Value) -> Option<Self> {
        value.items()?.map(T::from_value).collect()
    }
}

impl<T: Returned> Returned for Vec<T> {
    const KINDS: Kinds = Kind::Array.only();

    fn name() -> String {
        format!("[{}]", T::name())
    }

    fn into_result(self) -> Result<Value> {
        self.into_iter().map(|item| item.into_result()?.into_item()).collect::<Result<_>>().map(Value::Array)
    }
}

/// A map, as its entries in key order, with the keys as `print` shows them.
impl Param for Box<[(Text, Value)]> {
    const KINDS: Kinds = Kind::Map.only();

    fn name() -> String {
        "map".to_owned()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(
            value
                .entries()?
                .map(|(key, value)| (key.as_text().cloned().unwrap_or_else(|| key.to_string().into()), value))
                .collect(),
        )
    }
}

impl<T: Returned> Returned for Option<T> {
    const KINDS: Kinds = T::KINDS.with(Kind::Unit);

    fn name() -> String {
        format!("{} or ()", T::name())
    }

    #[inline(always)]
    fn into_result(self) -> Result<Value> {
        self.map_or(Ok(Value::Unit), T::into_result)
    }
}

impl<T: Returned, E: Into<Error> + 'static> Returned for std::result::Result<T, E> {
    const KINDS: Kinds = T::KINDS;

    fn name() -> String {
        T::name()
    }

    #[inline(always)]
    fn into_result(self) -> Result<Value> {
        self.map_err(Into::into)?.into_result()
    }
}
