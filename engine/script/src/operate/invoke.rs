//! Calls that are resolved by their arguments: to a node's script, a map's closure, the host, or the library.

use super::mismatch::mismatch;
use super::read::{Walk, closure_in_map, read};
use super::{Arguments, change, standard};
use crate::error::not_constant;
use crate::ir::{Callee, Path};
use crate::{Closure, Kind, Result, Value, Vm, error_with_help};

/// `root.path.name(arguments)`. The operands are the path's indices, then the arguments.
pub(super) fn method(
    vm: &Vm,
    root: &mut Value,
    path: &Path,
    callee: &Callee,
    operands: &mut [Value],
) -> Result<Value> {
    let (indices, arguments) = operands.split_at_mut(path.index_count());
    let walk = Walk::new(vm, &path.steps, indices);
    if callee.changes_in_library
        && path.constant.is_none()
        && !standard::has_callback(callee, arguments)
        && let Some(result) = change::call(root, walk, callee, arguments)?
    {
        return Ok(result);
    }

    // A script may run, and must find the receiver whole. So the call gets a copy, which is put back. No other
    // script can see a local, and it is changed in place.
    let is_local =
        callee.may_change_receiver && walk.is_over() && path.constant.is_none() && root.depth() > 0;
    let receiver = if is_local { root.take() } else { read(root, walk)? };
    let is_value = match receiver {
        Value::Node(_) | Value::Closure(_) => false,
        Value::Handle(_) => callee.changes_in_host,
        _ => true,
    };
    let before = (callee.may_change_receiver && is_value && !is_local).then(|| receiver.clone());
    let mut all = Arguments::new();
    all.push(receiver);
    arguments.iter_mut().for_each(|argument| all.push(argument.take()));
    let result = invoke(vm, callee, &mut all);
    if is_local {
        root.set(all[0].take());
    }
    let Some(before) = before.filter(|before| !vm.are_identical(before, &all[0])) else { return result };

    if result.is_ok() && read(root, walk).is_ok_and(|now| !vm.are_identical(&before, &now)) {
        let cause =
            format!("`{}` and its closure both change this value, so one change would be lost", callee.name);
        return Err(error_with_help(
            cause,
            "collect what the closure adds in a variable, and add it afterwards".to_owned(),
        ));
    }
    // As in Rhai, what was changed before an error stays changed.
    let written = change::write_back(vm, root, path, indices, callee, &mut all[0]);
    result.and_then(|result| written.map(|()| result))
}

/// Runs a closure with the receiver as `this`. A change that the call was not written to keep is an error.
fn call_bound(
    vm: &Vm,
    callee: &Callee,
    closure: &Closure,
    receiver: &mut Value,
    arguments: &mut [Value],
) -> Result<Value> {
    let before = (!callee.may_change_receiver).then(|| receiver.clone());
    let result = vm.call_closure(closure, Some(receiver), arguments)?;
    if before.is_none_or(|before| vm.are_identical(&before, receiver)) {
        return Ok(result);
    }
    let help = if callee.name == "call" {
        "write the closure in the call, or pass the value in and return the new one".to_owned()
    } else {
        format!("`{}` is also the name of a built-in function: give the map's closure another", callee.name)
    };
    Err(error_with_help("this closure changes `this`, but the change would be lost", help))
}

/// It may take the arguments. A first one that the call may change is left in its place.
pub fn invoke(vm: &Vm, callee: &Callee, arguments: &mut [Value]) -> Result<Value> {
    match arguments {
        [Value::Node(node), rest @ ..] if callee.is_method => {
            if let Some(instance) = vm.instance(*node)
                && let Some(index) = callee.function_in(instance.unit(), rest.len())
            {
                return vm.call_own_function(&instance, index, rest);
            }
        }
        [map, rest @ ..]
            if callee.is_method
                && let Some(closure) = closure_in_map(map, callee).cloned() =>
        {
            return call_bound(vm, callee, &closure, map, rest);
        }
        _ => {}
    }
    if let Some(native) = callee.natives.iter().find(|native| native.accepts(arguments)) {
        if vm.is_computing_constant() && !native.is_allowed_in_constants() {
            return Err(not_constant(&native.name));
        }
        return native.call(vm, arguments);
    }
    match arguments {
        [receiver, Value::Closure(closure), rest @ ..] if callee.name == "call" => {
            call_bound(vm, callee, closure, receiver, rest)
        }
        // `node.take()` would empty the variable, and `node.len()` is better explained here than by Rhai.
        [receiver, ..]
            if callee.is_method
                && matches!(receiver.kind(), Kind::Node | Kind::Handle)
                && !callee.name.starts_with("to_") =>
        {
            Err(mismatch(vm, callee, arguments))
        }
        [receiver, rest @ ..] if callee.in_library => standard::call(vm, callee, receiver, rest),
        [] if callee.in_library => vm.call_library(&callee.name, &mut []).map(Value::from),
        _ => Err(mismatch(vm, callee, arguments)),
    }
}
