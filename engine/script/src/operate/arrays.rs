//! The array methods that take a closure, in their common form. Rhai's own copy every item that they pass,
//! and find out how many parameters a closure has by failing to call it.

use std::rc::Rc;

use rhai::{Array, Dynamic, FnPtr, ImmutableString};

use super::comparisons::as_order;
use crate::library::functions::ArrayMethod;
use crate::run::Prepared;
use crate::value::{peek, peek_mut};
use crate::{Closure, Node, Result, Shared, Slot, Value, Vm};

/// One of the methods, at work on one array.
#[derive(Clone)]
pub(super) struct Each {
    method: ArrayMethod,
    items: Shared,
    closure: Rc<Closure>,
    prepared: Rc<Prepared>,
}

/// `None` unless `array` is one, and the closure takes its items as arguments.
pub(super) fn call(vm: &Vm, method: ArrayMethod, array: &Slot, arguments: &[Slot]) -> Option<Result<Value>> {
    let each = Each::new(vm, method, &array.get(), &arguments[0])?;
    let index = |found: Option<usize>| Value::Int(found.map_or(-1, |index| index as i64));
    Some(match method {
        ArrayMethod::Map => each.mapped(vm),
        ArrayMethod::Filter => each.filtered(vm),
        ArrayMethod::Some => each.first(vm, true).map(|found| Value::Bool(found.is_some())),
        ArrayMethod::All => each.first(vm, false).map(|found| Value::Bool(found.is_none())),
        ArrayMethod::Find => each
            .first(vm, true)
            .map(|found| found.and_then(|index| each.items.item(index)).unwrap_or_default()),
        ArrayMethod::IndexOf => each.first(vm, true).map(index),
        ArrayMethod::Reduce => each.reduced(vm, arguments.get(1).map(Slot::take).unwrap_or_default()),
        ArrayMethod::Retain | ArrayMethod::Sort => {
            let order = each.order(vm);
            drop(each);
            let result = array.with(|array| array.change(|array| order.apply(array)));
            order.outcome.map(|()| result)
        }
    })
}

fn as_value(array: Array) -> Value {
    Dynamic::from_array(array).into()
}

/// What `retain` or `sort` has decided.
pub(super) struct Order {
    /// The indices of the items that stay.
    kept: Vec<usize>,
    gives_the_rest: bool,
    /// As in Rhai, what was decided before an error holds.
    pub outcome: Result<()>,
}

impl Order {
    /// Moves the items, uncopied, and gives what the method does.
    pub fn apply(&self, array: &mut Dynamic) -> Value {
        let Some(array) = peek_mut::<Array>(array) else { return Value::Unit };
        let mut rest = Array::new();
        if self.kept.iter().copied().ne(0..array.len()) {
            let mut items: Vec<_> = array.drain(..).map(Some).collect();
            array.extend(self.kept.iter().filter_map(|&index| items.get_mut(index)?.take()));
            rest.extend(items.into_iter().flatten());
        }
        if self.gives_the_rest { as_value(rest) } else { Value::Unit }
    }
}

impl Each {
    pub fn new(vm: &Vm, method: ArrayMethod, array: &Value, closure: &Slot) -> Option<Self> {
        let (Value::Array(items), Value::Closure(closure)) = (array, closure.get()) else { return None };
        let least = if matches!(method, ArrayMethod::Reduce | ArrayMethod::Sort) { 2 } else { 1 };
        let arity = vm
            .least_arity(&closure)
            .filter(|&arity| arity == least || (arity == least + 1 && method != ArrayMethod::Sort))?;
        Some(Self {
            method,
            items: items.clone(),
            prepared: Rc::new(vm.prepare(&closure, arity).ok()??),
            closure,
        })
    }

    fn array(&self) -> &[Dynamic] {
        peek::<Array>(self.items.get()).map_or(&[], Vec::as_slice)
    }

    /// Calls the closure with `first`, if there is one, then the item and, if it takes that too, its index.
    #[inline(always)]
    fn call<'v>(&self, vm: &'v Vm, first: Option<&Slot>, index: usize) -> Result<&'v Slot> {
        self.prepared.call(vm, &self.closure, None, |inputs| {
            first.inspect(|first| inputs[0].fill(first.take()));
            let inputs = &inputs[usize::from(first.is_some())..];
            self.items.put_item(index, &inputs[0]);
            inputs.get(1).inspect(|input| input.fill(Value::Int(index as i64)));
        })
    }

    #[inline(never)]
    fn holds(&self, vm: &Vm, index: usize) -> Result<bool> {
        let answer = self.call(vm, None, index)?;
        let holds = answer.as_bool() == Some(true);
        answer.set(Value::Unit);
        Ok(holds)
    }

    fn first(&self, vm: &Vm, wanted: bool) -> Result<Option<usize>> {
        (0..self.array().len())
            .find_map(|index| {
                self.holds(vm, index).map(|holds| (holds == wanted).then_some(index)).transpose()
            })
            .transpose()
    }

    fn mapped(&self, vm: &Vm) -> Result<Value> {
        let mut mapped = Array::with_capacity(self.array().len());
        for index in 0..self.array().len() {
            mapped.push(self.call(vm, None, index)?.take().into_item()?);
        }
        Ok(as_value(mapped))
    }

    fn reduced(&self, vm: &Vm, initial: Value) -> Result<Value> {
        let sum = Slot::new(initial);
        for index in 0..self.array().len() {
            sum.fill(self.call(vm, Some(&sum), index)?.take());
        }
        Ok(sum.take())
    }

    fn filtered(&self, vm: &Vm) -> Result<Value> {
        let mut kept = Array::new();
        for (index, item) in self.array().iter().enumerate() {
            if self.holds(vm, index)? {
                kept.push(item.clone());
            }
        }
        Ok(as_value(kept))
    }

    pub fn order(&self, vm: &Vm) -> Order {
        let (mut kept, mut outcome): (Vec<_>, _) = ((0..self.array().len()).collect(), Ok(()));
        if self.method == ArrayMethod::Sort {
            outcome = self.sorted(vm).map(|sorted| kept = sorted);
        } else {
            kept.retain(|&index| {
                outcome.is_err()
                    || self.holds(vm, index).map_err(|error| outcome = Err(error)).unwrap_or(true)
            });
        }
        Order { kept, gives_the_rest: self.method == ArrayMethod::Retain, outcome }
    }

    /// Has Rhai sort the indices, so that the order is its own and no item is copied to be compared.
    fn sorted(&self, vm: &Vm) -> Result<Vec<usize>> {
        let (each, shared_vm) = (self.clone(), vm.shared()?);
        #[expect(deprecated, reason = "Rhai marks what may change between versions, and ours is pinned")]
        let compare = FnPtr::from_fn("compare", move |_, indices| {
            let order = each.prepared.call(&shared_vm, &each.closure, None, |inputs| {
                for (input, index) in inputs.iter().zip(indices) {
                    each.items.put_item(peek::<i64>(index).map_or(0, |&index| index as usize), input);
                }
            });
            as_order(&shared_vm, order?.take())
        })?;
        let mut order = Dynamic::from_array((0..self.array().len() as i64).map(Dynamic::from_int).collect());
        vm.call_library("sort", true, &mut [&mut order, &mut compare.into()]).map(drop)?;
        Ok(peek::<Array>(&order)
            .into_iter()
            .flatten()
            .filter_map(|index| Some(index.as_int().ok()? as usize))
            .collect())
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
