//! The array and map functions that call a closure.

use std::cell::RefCell;
use std::rc::Rc;

use super::{arrays, offset, sorting};
use crate::library::functions::Builtin;
use crate::operate::Arguments;
use crate::run::Prepared;
use crate::{Array, Closure, Key, Map, Result, Value, Vm, error_with_help};

/// A closure, ready to be called on item after item.
struct Callback<'a> {
    vm: &'a Vm,
    closure: Rc<Closure>,
    /// `None` for the name of a function that no script has.
    prepared: Option<Prepared>,
    arity: usize,
    /// Whether it is given the item as `this`, and not as an argument.
    binds_item: bool,
    inputs: RefCell<Arguments>,
}

impl<'a> Callback<'a> {
    /// It is always given `given` arguments. One with more parameters gets up to `optional` others.
    fn new(vm: &'a Vm, closure: Rc<Closure>, given: usize, optional: usize) -> Result<Self> {
        let in_library = || {
            let natives =
                vm.api().named(closure.name(), crate::api::Role::Function).map(|it| it.parameters.len());
            let arities = vm.api().library_arities(closure.name()).iter().copied().chain(natives);
            arities.filter_map(|count| count.checked_sub(closure.curried.len())).find(|&count| count > 0)
        };
        let arity = vm.least_arity(&closure).or_else(in_library).unwrap_or(1).clamp(given, given + optional);
        let prepared = vm.prepare(&closure, arity)?;
        let inputs =
            RefCell::new(Arguments::from_elem(Value::Unit, prepared.as_ref().map_or(0, Prepared::inputs)));
        Ok(Self { vm, prepared, closure, arity, binds_item: arity == given, inputs })
    }

    /// It is given as many of the arguments as it takes.
    #[inline(always)]
    fn call<const N: usize>(&self, this: Option<&mut Value>, mut arguments: [Value; N]) -> Result<Value> {
        let (Some(prepared), None) = (&self.prepared, &this) else {
            return self.call_slowly(this, &mut arguments[..self.arity.min(N)]);
        };
        let (inputs, mut result) =
            (&mut self.inputs.borrow_mut()[..], std::mem::ManuallyDrop::new(Value::Unit));
        let first = inputs.len() - self.arity;
        for (index, argument) in std::mem::ManuallyDrop::new(arguments).iter_mut().enumerate() {
            match inputs.get_mut(first + index) {
                Some(input) => input.set(argument.take()),
                None => argument.take().discard(),
            }
        }
        prepared.bind_node(inputs);
        prepared.enter(self.vm, &self.closure, inputs, &mut result).map(|()| result.take())
    }

    #[inline(never)]
    fn call_slowly(&self, this: Option<&mut Value>, arguments: &mut [Value]) -> Result<Value> {
        let Some(prepared) = &self.prepared else {
            return self
                .vm
                .watchdog
                .check()
                .and_then(|()| self.vm.call_closure(&self.closure, this, arguments));
        };
        let mut result = Value::Unit;
        prepared
            .call(self.vm, &self.closure, this, arguments, &mut self.inputs.borrow_mut(), &mut result)
            .map(|()| result)
    }

    /// Calls it on an item, which `store` is given if the closure has changed it as `this`.
    #[inline(always)]
    fn on_item(
        &self,
        first: Option<Value>,
        item: Value,
        index: usize,
        store: impl FnOnce(Value),
    ) -> Result<Value> {
        let index = Value::Int(index as i64);
        match first {
            _ if self.binds_item => self.bound(item, first.unwrap_or(index), store),
            Some(first) => self.call(None, [first, item, index]),
            None => self.call(None, [item, index]),
        }
    }

    fn bound(&self, item: Value, argument: Value, store: impl FnOnce(Value)) -> Result<Value> {
        let mut this = item.clone();
        let result = self.call(Some(&mut this), [argument]);
        if !self.vm.are_identical(&item, &this) {
            store(this.into_item()?);
        }
        result
    }

    #[inline(always)]
    fn at(&self, array: &mut Array, first: Option<Value>, index: usize) -> Result<Value> {
        if self.binds_item && self.prepared.as_ref().is_some_and(Prepared::changes_this) {
            return self.in_place(array, first.unwrap_or(Value::Int(index as i64)), index);
        }
        self.on_item(first, array[index].clone(), index, |changed| {
            array.update(index, |item| item.set(changed))
        })
    }

    /// No script can see this array, so the closure may have the item itself.
    fn in_place(&self, array: &mut Array, argument: Value, index: usize) -> Result<Value> {
        array.update(index, |item| {
            let result = self.call(Some(item), [argument]);
            *item = item.take().into_item()?;
            result
        })
    }

    /// Anything but `true` counts as `false`.
    #[inline(always)]
    fn holds(&self, array: &mut Array, index: usize) -> Result<bool> {
        self.at(array, None, index).map(is_true)
    }

    fn first(&self, array: &mut Array, start: usize, wanted: bool) -> Result<Option<usize>> {
        for index in start..array.len() {
            if self.holds(array, index)? == wanted {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn sort(&self, array: &mut Array) -> Result<()> {
        sorting::sort_by(array, |a, b| sorting::is_less(self.vm, self.call(None, [a.clone(), b.clone()])?))
    }

    fn are_same(&self, a: &Value, b: &Value) -> Result<bool> {
        match self.call(None, [a.clone(), b.clone()])? {
            Value::Bool(are_same) => Ok(are_same),
            other => Err(error_with_help(
                format!("this comparison gives a bool, not {}", self.vm.type_name(&other)),
                "write `|a, b| a.name == b.name`".to_owned(),
            )),
        }
    }
}

#[inline(always)]
fn is_true(answer: Value) -> bool {
    let is_true = matches!(answer, Value::Bool(true));
    answer.discard();
    is_true
}

/// What the closure gives for each item.
pub(crate) fn keys_of(vm: &Vm, array: &Array, closure: Rc<Closure>) -> Result<Vec<Value>> {
    let callback = Callback::new(vm, closure, 1, 0)?;
    array.iter().map(|item| callback.call(None, [item.clone()])).collect()
}

/// `None` where no function takes those arguments.
pub(super) fn call(
    vm: &Vm,
    builtin: Builtin,
    receiver: &mut Value,
    arguments: &mut [Value],
) -> Result<Option<Value>> {
    use Builtin::*;
    let at = usize::from(builtin == Zip);
    let closure = match &arguments[at] {
        Value::Closure(closure) => closure.clone(),
        Value::Text(name) => vm.own_function(name.clone()),
        _ => return Ok(None),
    };
    let (given, optional) = match (&receiver, builtin) {
        (Value::Map(_), Map | Filter | Drain | Retain) => (1, 1),
        (Value::Map(_), _) => return Ok(None),
        (_, Reduce | ReduceRev) => (1, 2),
        (_, Zip) => (2, 1),
        (_, Sort | Order | Dedup) => (2, 0),
        (_, ForEach) => (0, 1),
        _ => (0, 2),
    };
    // As in Rhai, a closure that is never called cannot be wrong.
    let is_idle = receiver.inside().len() < if (given, optional) == (2, 0) { 2 } else { 1 };
    let callback = match Callback::new(vm, closure.clone(), given, optional) {
        Err(_) if is_idle => {
            Callback { vm, closure, prepared: None, arity: 0, binds_item: false, inputs: RefCell::default() }
        }
        callback => callback?,
    };
    match receiver {
        Value::Array(array) => on_array(
            Callback { binds_item: callback.binds_item || builtin == ForEach, ..callback },
            builtin,
            array,
            arguments,
        ),
        Value::Map(map) if arguments.len() == 1 => on_map(&callback, builtin, map).map(Some),
        _ => Ok(None),
    }
}

fn on_array(
    callback: Callback,
    builtin: Builtin,
    array: &mut Array,
    arguments: &mut [Value],
) -> Result<Option<Value>> {
    use Builtin::*;
    let (length, all) = (array.len(), 0..array.len());
    let start = match (builtin, &*arguments) {
        (_, [_]) | (Reduce | ReduceRev | Zip, [_, _]) => 0,
        (IndexOf | Find | FindMap, &[_, Value::Int(start)]) => offset(length, start),
        _ => return Ok(None),
    };
    let result = match builtin {
        ForEach => all
            .into_iter()
            .try_for_each(|index| callback.at(array, None, index).map(drop))
            .map(|()| Value::Unit)?,
        Map => {
            let mut mapped = Array::with_capacity(length);
            for index in all {
                mapped.push(callback.at(array, None, index)?.into_item()?);
            }
            Value::Array(mapped)
        }
        Filter => {
            let mut kept = Array::default();
            for index in all {
                if callback.holds(array, index)? {
                    kept.push(array[index].clone());
                }
            }
            Value::Array(kept)
        }
        Any => Value::Bool(callback.first(array, 0, true)?.is_some()),
        All => Value::Bool(callback.first(array, 0, false)?.is_none()),
        IndexOf => Value::Int(callback.first(array, start, true)?.map_or(-1, |index| index as i64)),
        Find => callback.first(array, start, true)?.map_or(Value::Unit, |index| array[index].clone()),
        FindMap => (start..length)
            .map(|index| callback.at(array, None, index))
            .find(|found| !matches!(found, Ok(Value::Unit)))
            .unwrap_or(Ok(Value::Unit))?,
        Reduce | ReduceRev => {
            let initial = arguments.get_mut(1).map(Value::take).unwrap_or_default();
            let mut indices = all.map(|index| if builtin == Reduce { index } else { length - 1 - index });
            indices.try_fold(initial, |sum, index| callback.at(array, Some(sum), index))?
        }
        Zip if let Value::Array(other) = &arguments[0] => {
            let pairs = array.iter().zip(other.iter()).zip(0..);
            let zipped = pairs.map(|((a, b), index)| {
                callback.call(None, [a.clone(), b.clone(), Value::Int(index)])?.into_item()
            });
            Value::Array(zipped.collect::<Result<_>>()?)
        }
        Sort => callback.sort(array).map(|()| Value::Unit)?,
        Order => {
            let mut sorted = array.clone();
            callback.sort(&mut sorted).map(|()| Value::Array(sorted))?
        }
        Dedup => arrays::dedup(array, |a, b| callback.are_same(a, b)).map(|()| Value::Unit)?,
        Drain | Retain => {
            let (mut kept, mut drained, mut outcome) =
                (Array::with_capacity(length), Array::default(), Ok(()));
            for index in all {
                // As in Rhai, what was decided before an error holds.
                let verdict = outcome
                    .is_ok()
                    .then(|| callback.holds(array, index).map_err(|error| outcome = Err(error)));
                let goes = verdict == Some(Ok(builtin == Drain));
                (if goes { &mut drained } else { &mut kept }).push(array[index].clone());
            }
            *array = kept;
            outcome.map(|()| Value::Array(drained))?
        }
        _ => return Ok(None),
    };
    Ok(Some(result))
}

fn on_map(callback: &Callback, builtin: Builtin, map: &mut Map) -> Result<Value> {
    let mut chosen = Vec::<(Key, Value)>::new();
    for (key, value) in map.clone().entries() {
        let store = |changed| map.insert(key.clone(), changed);
        let answer = callback.on_item(Some(key.value()), value.clone(), 0, store)?;
        let value = match builtin {
            Builtin::Map => Some(answer.into_item()?),
            _ if is_true(answer) == (builtin == Builtin::Retain) => None,
            Builtin::Filter => map.get(&key.value()).cloned(),
            _ => map.remove(&key.value()),
        };
        chosen.extend(value.map(|value| (key.clone(), value)));
    }
    Ok(Value::Map(chosen.into_iter().collect()))
}
