//! Calls that are resolved by their arguments: to a node's script, a map's closure, the host, or Rhai's library.

use std::rc::Rc;

use hotfoot_problem::did_you_mean;
use rhai::{Array, Dynamic, EvalAltResult, Map, Position};

use super::arrays::Each;
use super::change::{self, closure_in_map};
use super::read::{Walk, read};
use super::standard;
use crate::api::{Availability, Role};
use crate::error::not_constant;
use crate::ir::{Callee, Path};
use crate::library::functions::{ArrayMethod, Shortcut};
use crate::value::peek;
use crate::{Closure, Error, Kind, Result, Slot, Unit, Value, Vm, error_with_help, wrong_argument_count};

/// `root.path.name(arguments)`. The operands are the path's indices, then the arguments.
pub(super) fn method(vm: &Vm, root: &Slot, path: &Path, callee: &Callee, operands: &[Slot]) -> Result<Value> {
    let (indices, arguments) = operands.split_at(path.index_count());
    let walk = Walk::new(vm, &path.steps, indices);
    if callee.changes_in_library
        && path.constant.is_none()
        && standard::callback(callee, arguments).is_none()
        && let Some(result) = change::call(root, walk, callee, arguments)?
    {
        return Ok(result);
    }

    // A script may run, and must find the receiver whole. So the call gets a copy, which is put back.
    let receiver = read(root, walk)?;
    if let Some(Shortcut::EachItem(method @ (ArrayMethod::Retain | ArrayMethod::Sort))) = callee.shortcut
        && path.constant.is_none()
        && let Some(each) = Each::new(vm, method, &receiver, &arguments[0])
    {
        let order = each.order(vm);
        drop(each);
        // Unless the closure has replaced the array, its items are moved where they are, not copied.
        let result = if read(root, walk).is_ok_and(|now| is_unchanged(vm, &receiver, &Slot::new(now))) {
            drop(receiver);
            change::rearrange(root, walk, &order)?
        } else {
            let copy = Slot::new(receiver);
            let result = copy.with(|copy| copy.change(|copy| order.apply(copy)));
            change::write_back(vm, root, path, indices, callee, &copy).map(|()| result)?
        };
        return order.outcome.map(|()| result);
    }
    let is_value = !matches!(receiver, Value::Node(_) | Value::Handle(_) | Value::Closure(_));
    let before = (callee.may_change_receiver && is_value).then(|| receiver.clone());
    vm.stack.with_slots(1 + arguments.len(), |all| {
        all[0].set(receiver);
        all[1..].iter().zip(arguments).for_each(|(slot, argument)| slot.set(argument.take()));
        let result = invoke(vm, callee, all);
        if before.is_none_or(|before| is_unchanged(vm, &before, &all[0])) {
            return result;
        }
        // As in Rhai, what was changed before an error stays changed.
        let written = change::write_back(vm, root, path, indices, callee, &all[0]);
        result.and_then(|result| written.map(|()| result))
    })
}

/// It goes by contents in the end, since the interpreter makes copies that compiled code does not.
fn is_unchanged(vm: &Vm, before: &Value, receiver: &Slot) -> bool {
    let after = receiver.get();
    match before.shared().zip(after.shared()) {
        Some((before, after)) => before.is(after) || is_copy(vm, before.get(), after.get()),
        None => vm.are_identical(before, &after),
    }
}

/// Stops at the first difference.
fn is_copy(vm: &Vm, a: &Dynamic, b: &Dynamic) -> bool {
    if let Some((a, b)) = peek::<Array>(a).zip(peek::<Array>(b)) {
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_copy(vm, a, b));
    }
    if let Some((a, b)) = peek::<Map>(a).zip(peek::<Map>(b)) {
        return a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && is_copy(vm, a.1, b.1));
    }
    match (a.clone().into(), b.clone().into()) {
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Float(a), Value::Float(b)) => a.to_bits() == b.to_bits(),
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Closure(a), Value::Closure(b)) => Rc::ptr_eq(&a, &b),
        (a, b) => vm.are_identical(&a, &b),
    }
}

/// Runs a closure with the receiver as `this`. A change that the call was not written to keep is an error.
fn call_bound(
    vm: &Vm,
    callee: &Callee,
    closure: &Closure,
    receiver: &Slot,
    arguments: &[Slot],
) -> Result<Value> {
    let before = (!callee.may_change_receiver).then(|| receiver.get());
    let result = vm.call_closure(closure, Some(receiver), arguments)?;
    // The interpreter copies `this` even to read it.
    if before.is_none_or(|before| vm.are_identical(&before, &receiver.get())) {
        return Ok(result);
    }
    let help = if callee.name == "call" {
        "write the closure in the call, or pass the value in and return the new one".to_owned()
    } else {
        format!("`{}` is also the name of a built-in function: give the map's closure another", callee.name)
    };
    Err(error_with_help("this closure changes `this`, but the change would be lost", help))
}

/// A first argument that the call may change is left in its slot.
#[inline]
pub(crate) fn invoke(vm: &Vm, callee: &Callee, arguments: &[Slot]) -> Result<Value> {
    match arguments {
        [receiver, rest @ ..] if callee.is_method && matches!(receiver.kind(), Kind::Node | Kind::Map) => {
            match receiver.get() {
                Value::Node(node) => {
                    if let Some(instance) = vm.instance(node)
                        && let Some(index) = callee
                            .function
                            .get(instance.unit(), || instance.unit().function(&callee.name, rest.len()))
                    {
                        return vm.call_function(&instance.function(index), &instance, rest);
                    }
                }
                map => {
                    if let Some(closure) =
                        map.shared().and_then(|map| closure_in_map(map.get(), &callee.name)).cloned()
                    {
                        drop(map);
                        return call_bound(vm, callee, &closure, receiver, rest);
                    }
                }
            }
        }
        _ => {}
    }
    if let Some(native) = callee.natives.iter().find(|native| native.accepts(arguments)) {
        if vm.is_computing_constant() && native.availability != Availability::Constants {
            return Err(not_constant(&native.name));
        }
        return native.body.call(vm, arguments);
    }
    match arguments {
        [receiver, function, rest @ ..]
            if callee.name == "call"
                && let Value::Closure(closure) = function.get() =>
        {
            call_bound(vm, callee, &closure, receiver, rest)
        }
        // `node.take()` would empty the variable, and `node.len()` is better explained here than by Rhai.
        [receiver, ..]
            if callee.is_method
                && matches!(receiver.kind(), Kind::Node | Kind::Handle)
                && !callee.name.starts_with("to_") =>
        {
            Err(mismatch(vm, callee, arguments))
        }
        _ if callee.in_library => standard::call(vm, callee, arguments),
        _ => Err(mismatch(vm, callee, arguments)),
    }
}

#[cold]
pub(crate) fn no_such_function(unit: &Unit, name: &str, given: usize) -> Error {
    if unit.overloads(name).next().is_some() {
        return wrong_argument_count(
            name,
            unit.overloads(name).map(|(_, function)| function.parameters.len()),
            given,
        )
        .into();
    }
    let own = unit.named_functions().map(|(_, function)| function.name.as_str());
    let help = unit.help_for_module_function(name).or_else(|| did_you_mean(name, own));
    error_with_help(format!("{} has no function `{name}`", unit.path()), help)
}

/// Why nothing answers the call.
#[cold]
fn mismatch(vm: &Vm, callee: &Callee, arguments: &[Slot]) -> Error {
    let name = callee.name.as_str();
    let values: Vec<_> = arguments.iter().map(Slot::get).collect();
    let receiver = values.first().filter(|_| callee.is_method);
    let script = match receiver {
        Some(&Value::Node(node)) => match vm.host().node_type(node) {
            Ok(_) => vm.instance(node).map(|instance| instance.unit().clone()),
            Err(freed) => return freed,
        },
        _ => None,
    };
    if let Some(unit) = script.as_ref().filter(|unit| unit.overloads(name).next().is_some()) {
        return no_such_function(unit, name, values.len() - 1);
    }
    let fits = |native: &&Rc<crate::Native>| {
        native.role == Role::Function
            && receiver
                .is_none_or(|receiver| native.parameters.first().is_some_and(|first| first.accepts(receiver)))
    };
    let signatures: Vec<_> = vm
        .api()
        .named(name, Role::Function)
        .filter(fits)
        .map(|native| format!("`{}`", native.signature()))
        .collect();
    let text = match receiver {
        Some(receiver) if signatures.is_empty() => {
            let subject = match *receiver {
                Value::Node(node) => vm.host().node_name(node),
                Value::Unit => "`()`".to_owned(),
                _ => vm.type_name(receiver),
            };
            let own = script
                .iter()
                .flat_map(|unit| unit.named_functions())
                .map(|(_, function)| function.name.as_str());
            let node_type =
                if let Value::Node(node) = *receiver { vm.host().node_type(node).ok() } else { None };
            let is_offered = |native: &&Rc<crate::Native>| {
                native.availability != Availability::Tests
                    && (native.node_types == 0
                        || node_type.is_none_or(|node_type| native.is_on_node(node_type)))
            };
            let declared =
                vm.api().natives().filter(fits).filter(is_offered).map(|native| native.name.as_str());
            let takes_receiver = |name: &&str| {
                let mut firsts = vm.api().library_signatures(name).iter().filter_map(|taken| taken.first());
                !matches!(receiver, Value::Node(_) | Value::Handle(_))
                    && firsts.any(|first| first.contains(receiver.kind()))
            };
            let library = vm.api().library.names().filter(takes_receiver);
            let help = if receiver.kind() != Kind::Node
                && vm.current().unit().overloads(name).next().is_some()
            {
                Some(format!("a script's function is a method of its node only: write `{name}(value)`"))
            } else if script.as_ref().is_some_and(|unit| unit.field(name).is_some()) {
                Some(format!("it is a field; a closure in it is called with `{name}.call(…)`"))
            } else if let Some(help) = script.as_ref().and_then(|unit| unit.help_for_module_function(name)) {
                Some(help)
            } else {
                did_you_mean(name, own.chain(declared).chain(library).filter(|other| *other != name))
            };
            let taken = vm.api().library_arities(name).iter().filter_map(|count| count.checked_sub(1));
            match receiver {
                Value::Text(_) | Value::Array(_) | Value::Map(_) if taken.clone().next().is_some() => {
                    wrong_argument_count(name, taken, values.len() - 1)
                }
                _ => format!("{subject} has no function `{name}`\n{}", help.unwrap_or_default()),
            }
        }
        _ => {
            let types: Vec<_> =
                values.iter().skip(usize::from(callee.is_method)).map(|value| vm.type_name(value)).collect();
            format!("`{name}` does not take ({})\nwrite {}", types.join(", "), signatures.join(" or "))
        }
    };
    EvalAltResult::ErrorDotExpr(text.trim_end().to_owned(), Position::NONE).into()
}
