//! The types of maps and arrays, and the union of two types.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_script::{Kind, Kinds, Text, Value};

use super::inferred_type::{InferredType, TypeDetail};

/// How many entries and items one union visits. Larger tables lose their detail, which bounds the time.
const UNION_BUDGET: usize = 2048;

impl InferredType {
    /// The type of an array of `item`.
    pub fn array_of(item: Self) -> Self {
        Self::with(Kind::Array, TypeDetail::Items(Rc::new(item)))
    }

    /// The union of all these types.
    pub fn union_of(all: impl IntoIterator<Item = Self>) -> Self {
        let budget = &mut { UNION_BUDGET };
        all.into_iter().fold(Self::never(), |so_far, next| so_far.union(next, budget)).or_any()
    }

    pub fn or(self, other: Self) -> Self {
        self.union(other, &mut { UNION_BUDGET })
    }

    /// Widening: drops the exact value. A map keeps its keys, and an array its item type.
    pub fn widened(self) -> Self {
        self.widen(&mut { UNION_BUDGET })
    }

    fn widen(self, budget: &mut usize) -> Self {
        let size = match &self.detail {
            TypeDetail::Parts(parts) => parts.len(),
            TypeDetail::Value(value) => match value.entries() {
                Some(entries) => entries.take(*budget + 1).count(),
                None => value.items().map_or(0, |items| items.len()),
            },
            TypeDetail::Unset | TypeDetail::Branches(_) => 0,
            _ => return self,
        };
        let Some(parts) = (size <= *budget).then(|| self.parts()).flatten() else {
            return Self { detail: TypeDetail::None, ..self };
        };
        *budget -= size;
        let detail = if self.kind() == Some(Kind::Map) {
            TypeDetail::Keys(Rc::new(
                parts.iter().map(|(key, part)| (key.clone(), part.clone().named())).collect(),
            ))
        } else {
            let items = parts.iter().fold(Self::never(), |all, (_, item)| all.union(item.clone(), budget));
            TypeDetail::Items(Rc::new(items))
        };
        Self { detail, ..self }
    }

    fn union(self, other: Self, budget: &mut usize) -> Self {
        match (self.kinds, other.kinds) {
            (Kinds::NONE, _) => return other,
            (_, Kinds::NONE) => return self,
            _ => {}
        }
        let (a, b, kinds) =
            (self.clone().widen(budget), other.clone().widen(budget), self.kinds | other.kinds);
        if a.is_unit() || b.is_unit() {
            return Self { kinds, ..if a.is_unit() { b } else { a } };
        }
        let (is_floating, is_whole) = (a.float_hint && b.float_hint, a.int_hint && b.int_hint);
        let detail = match (a.detail, b.detail) {
            (TypeDetail::Handle(one), TypeDetail::Handle(other)) if one == other => TypeDetail::Handle(one),
            (TypeDetail::Nodes(one), TypeDetail::Nodes(other)) if Rc::ptr_eq(&one, &other) => {
                TypeDetail::Nodes(one)
            }
            (share @ TypeDetail::Truncated { .. }, _) | (_, share @ TypeDetail::Truncated { .. }) => share,
            (TypeDetail::Items(one), TypeDetail::Items(other)) if *budget > 0 => {
                *budget -= 1;
                TypeDetail::Items(Rc::new(Rc::unwrap_or_clone(one).union(Rc::unwrap_or_clone(other), budget)))
            }
            (TypeDetail::Keys(one), TypeDetail::Keys(other)) if one.len() <= *budget => {
                *budget -= one.len();
                let (mut keys, mut other) = (BTreeMap::new(), Rc::unwrap_or_clone(other));
                let absent = || Self::of(Kind::Unit.only());
                for (key, value) in Rc::unwrap_or_clone(one) {
                    let other_value = other.remove(&key).unwrap_or_else(absent);
                    keys.insert(key, value.union(other_value, budget));
                }
                keys.extend(other.into_iter().map(|(key, value)| (key, value.union(absent(), budget))));
                TypeDetail::Keys(Rc::new(keys))
            }
            _ => TypeDetail::None,
        };
        Self { float_hint: is_floating, int_hint: is_whole, detail, ..Self::of(kinds) }
    }

    /// The entries of a map literal, or the items of an array literal.
    pub fn parts(&self) -> Option<Rc<[(Text, InferredType)]>> {
        let part = |key: &str, value: Value| (key.into(), Self::literal(&value).at(self.position));
        match &self.detail {
            TypeDetail::Parts(parts) => Some(parts.clone()),
            TypeDetail::Value(value) => match value.entries() {
                Some(entries) => Some(entries.map(|(key, value)| part(&key.to_string(), value)).collect()),
                None => Some(value.items()?.map(|item| part("", item)).collect()),
            },
            _ => None,
        }
    }

    /// Every key that the value may have, if it is a map with known keys.
    pub fn keys(&self) -> Option<Rc<BTreeMap<Text, InferredType>>> {
        if let TypeDetail::Keys(keys) = self.clone().widened().detail { Some(keys) } else { None }
    }

    /// The element type: what a loop or an unknown index gives.
    pub fn item(&self) -> Self {
        match self.clone().widened().detail {
            TypeDetail::Items(item) => Rc::unwrap_or_clone(item).named().or_any(),
            TypeDetail::Keys(keys) if !keys.is_empty() => {
                Self::union_of(keys.values().cloned().chain([Self::of(Kind::Unit.only())]))
            }
            _ => Self::any(),
        }
    }

    /// The return type of a function that returns items of its first argument.
    pub fn picked_by(&self, function: &str) -> Option<Self> {
        Some(match (self.kind()?, function) {
            (Kind::Array, "filter" | "extract" | "shuffled" | "retain" | "drain") => {
                Self::array_of(self.item())
            }
            (Kind::Array, "random_item" | "find" | "pop" | "shift" | "get" | "remove") => {
                self.item().or(Self::of(Kind::Unit.only()))
            }
            (Kind::Map, "values") => Self::array_of(self.item()),
            (Kind::Map, "get") => self.item(),
            _ => return None,
        })
    }
}
