//! The array methods that take a closure, in their common form. Rhai's own copy every item that they pass,
//! and find out how many parameters a closure has by failing to call it.

use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString};

use crate::value::peek;
use crate::{Closure, Node, Result, Shared, Slot, Value, Vm};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Map,
    Filter,
    Retain,
    Some,
    All,
    Find,
    IndexOf,
    Reduce,
    Sort,
}

impl Method {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("map", 2) => Self::Map,
            ("filter", 2) => Self::Filter,
            ("retain", 2) => Self::Retain,
            ("some", 2) => Self::Some,
            ("all", 2) => Self::All,
            ("find", 2) => Self::Find,
            ("index_of", 2) => Self::IndexOf,
            ("reduce", 2 | 3) => Self::Reduce,
            ("sort" | "sort_by", 2) => Self::Sort,
            _ => return None,
        })
    }
}

/// `None` unless `array` is one, and the closure takes its items as arguments.
pub(super) fn call(vm: &Vm, method: Method, array: &Slot, arguments: &[Slot]) -> Option<Result<Value>> {
    let (Value::Array(items), Value::Closure(closure)) = (array.get(), arguments[0].get()) else {
        return None;
    };
    let least = if matches!(method, Method::Reduce | Method::Sort) { 2 } else { 1 };
    let arity = vm
        .arities(&closure)
        .into_iter()
        .min()
        .filter(|&arity| arity == least || (arity == least + 1 && method != Method::Sort))?;
    let each = Each { vm, length: peek::<Array>(items.get())?.len(), items, closure, arity };
    let index = |found: Option<usize>| Value::Int(found.map_or(-1, |index| index as i64));
    Some(match method {
        Method::Map => (0..each.length)
            .map(|index| each.call(None, index)?.into_item())
            .collect::<Result<_>>()
            .map(as_value),
        Method::Filter => each.filtered(),
        Method::Retain => each.retain(array),
        Method::Some => each.first(true).map(|found| Value::Bool(found.is_some())),
        Method::All => each.first(false).map(|found| Value::Bool(found.is_none())),
        Method::Find => each.first(true).map(|found| found.map(|index| each.item(index)).unwrap_or_default()),
        Method::IndexOf => each.first(true).map(index),
        Method::Reduce => {
            let initial = arguments.get(1).map(Slot::take).unwrap_or_default();
            (0..each.length).try_fold(initial, |sum, index| each.call(Some(sum), index))
        }
        Method::Sort => each.sorted().map(|sorted| {
            array.set(sorted);
            Value::Unit
        }),
    })
}

fn as_value(array: Array) -> Value {
    Dynamic::from_array(array).into()
}

struct Each<'a> {
    vm: &'a Vm,
    items: Shared,
    length: usize,
    closure: Rc<Closure>,
    arity: usize,
}

impl Each<'_> {
    fn item(&self, index: usize) -> Value {
        self.items.item(index).unwrap_or_default()
    }

    #[inline]
    fn call(&self, sum: Option<Value>, index: usize) -> Result<Value> {
        let start = usize::from(sum.is_none());
        let arguments = [sum.unwrap_or_default(), self.item(index), Value::Int(index as i64)].map(Slot::new);
        self.vm.call_closure(&self.closure, None, &arguments[start..start + self.arity])
    }

    fn holds(&self, index: usize) -> Result<bool> {
        Ok(matches!(self.call(None, index)?, Value::Bool(true)))
    }

    fn first(&self, wanted: bool) -> Result<Option<usize>> {
        (0..self.length)
            .find_map(|index| self.holds(index).map(|holds| (holds == wanted).then_some(index)).transpose())
            .transpose()
    }

    fn all_items(&self) -> impl Iterator<Item = (usize, &Dynamic)> {
        peek::<Array>(self.items.get()).into_iter().flatten().enumerate()
    }

    fn filtered(&self) -> Result<Value> {
        let mut kept = Array::new();
        for (index, item) in self.all_items() {
            if self.holds(index)? {
                kept.push(item.clone());
            }
        }
        Ok(as_value(kept))
    }

    /// Gives the items that it drops. After an error it keeps the rest.
    fn retain(&self, array: &Slot) -> Result<Value> {
        let (mut kept, mut dropped, mut outcome) = (Array::new(), Array::new(), Ok(true));
        for (index, item) in self.all_items() {
            outcome = outcome.and_then(|_| self.holds(index));
            if matches!(outcome, Ok(false)) { &mut dropped } else { &mut kept }.push(item.clone());
        }
        if !dropped.is_empty() {
            array.set(as_value(kept));
        }
        outcome.map(|_| as_value(dropped))
    }

    /// Has Rhai sort the indices, so that the order is its own and no item is copied to be compared.
    fn sorted(&self) -> Result<Value> {
        let (items, closure) = (self.items.clone(), self.closure.clone());
        #[expect(deprecated, reason = "Rhai marks what may change between versions, and ours is pinned")]
        let compare = FnPtr::from_fn("compare", move |context, indices| {
            let item = |side: usize| {
                Slot::new(
                    indices[side]
                        .as_int()
                        .ok()
                        .and_then(|index| items.item(index as usize))
                        .unwrap_or_default(),
                )
            };
            let vm = crate::library::vm_of(context.tag().unwrap_or(&Dynamic::UNIT))?;
            vm.call_closure(&closure, None, &[item(0), item(1)]).map(|order| match order {
                // Rhai would pass over a float, and leave `|a, b| a.x - b.x` unsorted.
                Value::Float(gap) => Dynamic::from_int(i64::from(gap > 0.0) - i64::from(gap < 0.0)),
                other => other.into_dynamic(),
            })
        })?;
        let mut order = Dynamic::from_array((0..self.length as i64).map(Dynamic::from_int).collect());
        self.vm.call_library("sort", true, &mut [&mut order, &mut compare.into()]).map(drop)?;
        let order = peek::<Array>(&order).into_iter().flatten().filter_map(|index| index.as_int().ok());
        Ok(as_value(order.map(|index| self.item(index as usize).into_dynamic()).collect()))
    }
}

/// `None` where the answer takes more than comparing values of one simple type.
pub(super) fn contains(array: &Array, sought: &Value) -> Option<bool> {
    fn among<T: PartialEq + Clone + 'static>(array: &Array, sought: &T) -> Option<bool> {
        array
            .iter()
            .map(peek::<T>)
            .find(|item| item.is_none_or(|item| item == sought))
            .map_or(Some(false), |item| item.map(|_| true))
    }
    match sought {
        Value::Int(int) => among::<i64>(array, int),
        Value::Text(text) => among::<ImmutableString>(array, text),
        Value::Node(node) => among::<Node>(array, node),
        _ => None,
    }
}
