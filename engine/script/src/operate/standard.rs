//! Calling Rhai's standard library, within the limits on size and without needless copies.

use rhai::{Array, Dynamic};

use super::callbacks::as_callback;
use super::comparisons::Comparison;
use super::{arrays, queries};
use crate::ir::Callee;
use crate::library::functions::{Shortcut, takes_comparison};
use crate::value::size::{check_growth, check_length, check_nesting, check_size};
use crate::value::{peek, peek_mut};
use crate::{Kind, Result, Slot, Value, Vm, limits};

/// Which of the arguments after the receiver the function will call: a closure, or a function's name.
#[inline]
pub(super) fn callback<'a>(callee: &Callee, arguments: &'a [Slot]) -> Option<&'a Slot> {
    if !callee.takes_callback {
        return None;
    }
    arguments.get(usize::from(callee.name == "zip")).filter(|argument| match argument.kind() {
        Kind::Text => callee.name != "index_of",
        kind => kind == Kind::Closure,
    })
}

pub(super) fn call(vm: &Vm, callee: &Callee, arguments: &[Slot]) -> Result<Value> {
    let Some((first, rest)) = arguments.split_first() else {
        return vm.call_library(&callee.name, false, &mut []).map(Value::from);
    };
    let callback = callback(callee, rest);
    // Rhai would look the name up among its own functions, and run one with no regard for limits or sharing.
    if let Some(callback) = callback
        && let Value::Text(name) = callback.get()
    {
        callback.set(Value::Closure(vm.own_function(name)));
    }
    if let Some(Shortcut::EachItem(method)) = callee.shortcut
        && let Some(result) = arrays::call(vm, method, first, rest)
    {
        return result;
    }
    first.with(|receiver| match receiver.shared() {
        Some(shared) if !callee.changes_in_library && callback.is_none() => {
            queries::ask(vm, callee, shared, rest)
                .unwrap_or_else(|| call_on(vm, callee, &mut shared.get().clone(), rest))
        }
        _ => receiver.change(|receiver| change(vm, callee, receiver, rest)),
    })
}

/// Calls a function that may change `receiver`.
#[inline]
pub(super) fn change(vm: &Vm, callee: &Callee, receiver: &mut Dynamic, arguments: &[Slot]) -> Result<Value> {
    if let Some(method) = callee.on_text
        && let Some(result) = peek(receiver).and_then(|text| method.call(text, arguments))
    {
        return Ok(result);
    }
    match (callee.shortcut, peek_mut::<Array>(receiver)) {
        (Some(Shortcut::Push), Some(array)) => {
            check_length(array.len() + 1, limits::ITEMS, "items")?;
            array.push(arguments[0].take().into_item()?);
            Ok(Value::Unit)
        }
        (Some(Shortcut::Pop), Some(array)) => Ok(array.pop().map(Value::from).unwrap_or_default()),

        _ => call_on(vm, callee, receiver, arguments),
    }
}

fn call_on(vm: &Vm, callee: &Callee, receiver: &mut Dynamic, arguments: &[Slot]) -> Result<Value> {
    let callback = callback(callee, arguments);
    let mut given = [const { Dynamic::UNIT }; 4];
    let mut comparison_error = None;
    for (dynamic, argument) in given.iter_mut().zip(arguments) {
        *dynamic = match argument.take() {
            Value::Closure(closure) if callback.is_some_and(|callback| std::ptr::eq(callback, argument)) => {
                if takes_comparison(&callee.name) {
                    let comparison = Comparison::new(vm, closure, callee.name != "dedup")?;
                    comparison_error = Some(comparison.error);
                    comparison.function
                } else {
                    as_callback(vm, closure)?
                }
            }
            value if callee.changes_in_library => value.into_item()?,
            value => value.into_dynamic(),
        };
    }
    check_growth(&callee.name, receiver, &given)?;
    let [a, b, c, d] = &mut given;
    let mut all = [&mut *receiver, a, b, c, d];
    let result = callee.resolved.call(vm, &callee.name, &mut all[..=arguments.len().min(4)]);
    let result = comparison_error.and_then(|error| error.take()).map_or(result, Err)?;
    check_size(receiver)?;
    check_size(&result)?;
    if callback.is_some() {
        check_nesting(receiver)?;
    }
    if callback.is_some() || callee.name == "parse_json" {
        check_nesting(&result)?;
    }
    Ok(result.into())
}
