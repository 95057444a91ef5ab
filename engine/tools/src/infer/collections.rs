//! The types of maps and arrays, and the union of two types.

use std::collections::BTreeMap;
use std::rc::Rc;

use hotfoot_script::{Kind, Kinds, Text, Value};

use super::known::{Detail, Known};

/// How many entries and items one union visits. Larger tables lose their detail, which bounds the time.
const UNION_BUDGET: usize = 2048;

impl Known {
    /// The type of an array of `item`.
    pub fn array_of(item: Self) -> Self {
        Self::with(Kind::Array, Detail::Items(Rc::new(item)))
    }

    /// The union of all these types.
    pub fn one_of(all: impl IntoIterator<Item = Self>) -> Self {
        let budget = &mut { UNION_BUDGET };
        all.into_iter().fold(Self::never(), |so_far, next| so_far.union(next, budget)).or_anything()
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
            Detail::Parts(parts) => parts.len(),
            Detail::Value(value) => match value.entries() {
                Some(entries) => entries.take(*budget + 1).count(),
                None => value.items().map_or(0, |items| items.len()),
            },
            Detail::Unset => 0,
            _ => return self,
        };
        let Some(parts) = (size <= *budget).then(|| self.parts()).flatten() else {
            return Self { detail: Detail::None, ..self };
        };
        *budget -= size;
        let detail = if self.kind() == Some(Kind::Map) {
            Detail::Keys(Rc::new(
                parts.iter().map(|(key, part)| (key.clone(), part.clone().named())).collect(),
            ))
        } else {
            let items = parts.iter().fold(Self::never(), |all, (_, item)| all.union(item.clone(), budget));
            Detail::Items(Rc::new(items))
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
        if a.is_nothing() || b.is_nothing() {
            return Self { kinds, ..if a.is_nothing() { b } else { a } };
        }
        let (is_floating, is_whole) = (a.is_floating && b.is_floating, a.is_whole && b.is_whole);
        let detail = match (a.detail, b.detail) {
            (Detail::Handle(one), Detail::Handle(other)) if one == other => Detail::Handle(one),
            (Detail::Nodes(one), Detail::Nodes(other)) if Rc::ptr_eq(&one, &other) => Detail::Nodes(one),
            (share @ Detail::Truncated { .. }, _) | (_, share @ Detail::Truncated { .. }) => share,
            (Detail::Items(one), Detail::Items(other)) if *budget > 0 => {
                *budget -= 1;
                Detail::Items(Rc::new(Rc::unwrap_or_clone(one).union(Rc::unwrap_or_clone(other), budget)))
            }
            (Detail::Keys(one), Detail::Keys(other)) if one.len() <= *budget => {
                *budget -= one.len();
                let (mut keys, mut other) = (BTreeMap::new(), Rc::unwrap_or_clone(other));
                let absent = || Self::of(Kind::Unit.only());
                for (key, value) in Rc::unwrap_or_clone(one) {
                    let other_value = other.remove(&key).unwrap_or_else(absent);
                    keys.insert(key, value.union(other_value, budget));
                }
                keys.extend(other.into_iter().map(|(key, value)| (key, value.union(absent(), budget))));
                Detail::Keys(Rc::new(keys))
            }
            _ => Detail::None,
        };
        Self { is_floating, is_whole, detail, ..Self::of(kinds) }
    }

    /// The entries of a map literal, or the items of an array literal.
    pub fn parts(&self) -> Option<Rc<[(Text, Known)]>> {
        let part = |key: &str, value: Value| (key.into(), Self::literal(&value).at(self.position));
        match &self.detail {
            Detail::Parts(parts) => Some(parts.clone()),
            Detail::Value(value) => match value.entries() {
                Some(entries) => Some(entries.map(|(key, value)| part(key, value)).collect()),
                None => Some(value.items()?.map(|item| part("", item)).collect()),
            },
            _ => None,
        }
    }

    /// Every key that the value may have, if it is a map with known keys.
    pub fn keys(&self) -> Option<Rc<BTreeMap<Text, Known>>> {
        if let Detail::Keys(keys) = self.clone().widened().detail { Some(keys) } else { None }
    }

    /// The element type: what a loop or an unknown index gives.
    pub fn item(&self) -> Self {
        match self.clone().widened().detail {
            Detail::Items(item) => Rc::unwrap_or_clone(item).named().or_anything(),
            Detail::Keys(keys) if !keys.is_empty() => {
                Self::one_of(keys.values().cloned().chain([Self::of(Kind::Unit.only())]))
            }
            _ => Self::anything(),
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
