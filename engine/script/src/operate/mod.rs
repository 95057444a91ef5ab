//! What each [`Op`] does. Interpreted and compiled code both come here, so they cannot disagree.

mod arrays;
mod cases;
mod catching;
mod change;
mod invoke;
mod members;
mod operators;
mod read;
mod resolved;
mod standard;
pub(crate) mod texts;

use std::rc::Rc;

pub use cases::Cases;
pub(crate) use catching::catch;
pub(crate) use invoke::{invoke, no_such_function};
pub(crate) use members::setter;
pub(crate) use operators::{binary, binary_in_rhai, not_a_bool};
pub(crate) use read::{Walk, read};
pub(crate) use resolved::Resolved;
use rhai::{Dynamic, ImmutableString, Map};
pub(crate) use standard::{Shortcut, callback_module, takes_callback};

use crate::ir::{Link, Op, Site};
use crate::value::Target;
use crate::{Closure, FunctionRef, Result, Slot, Value, Vm, limits};

/// It may take the operands. `root` is where the site's path starts, if it has one.
pub(crate) fn operate(vm: &Vm, site: &Site, root: &Slot, operands: &[Slot]) -> Result<Value> {
    match &site.op {
        Op::Unary(op) => operators::unary(vm, *op, operands[0].take()),
        Op::Binary(op) => binary_in_rhai(vm, *op, operands[0].take(), operands[1].take()),
        Op::Array => Value::array(operands.iter().map(Slot::take)),
        Op::Map(keys) => make_map(keys, operands.iter().map(Slot::take)),
        Op::Interpolate => interpolate(vm, operands),
        Op::Closure(link) => {
            let function = linked(link)?;
            let target = Target::Closure { _live: function.live.clone(), function };
            let captures = operands.iter().map(|capture| capture.take().detached()).collect();
            Ok(Value::Closure(Rc::new(Closure {
                target,
                captures,
                curried: Vec::new(),
                node: vm.current_node(),
            })))
        }
        Op::FunctionNamed(unit) => match (operands[0].take(), unit.upgrade()) {
            (Value::Text(name), Some(unit)) => Ok(Value::Closure(vm.function_named(unit, name))),
            (other, _) => Err(format!("`Fn` takes a function's name, not {}", vm.type_name(&other)).into()),
        },
        Op::CallScript(link) => vm.call_function(&linked(link)?, &vm.current(), operands),
        Op::Call(callee) => invoke(vm, callee, operands),
        Op::GlobalNode(name) if vm.is_computing_constant() => Err(not_constant(name)),
        Op::GlobalNode(name) => vm.host().global_node(name).map(Value::Node),
        Op::Read(path) => read(root, Walk::new(vm, &path.steps, operands)),
        Op::Assign(path, op) => {
            change::assign(vm, root, path, &operands[1..], *op, &operands[0]).map(|()| Value::Unit)
        }
        Op::Method(path, callee) => invoke::method(vm, root, path, callee, operands),
        Op::Case(cases) => cases.group_of(vm, operands[0].take()).map(Value::Int),
        Op::InRange(range) => Ok(Value::Bool(match operands[0].take() {
            Value::Int(int) => range.contains_int(int),
            Value::Float(float) => range.contains_float(float),
            _ => false,
        })),
        Op::Describe => catching::describe(vm, &operands[0].take()),
        Op::Throw => Err(catching::throw(vm, operands[0].take(), operands.get(1).map(Slot::take))),
    }
}

fn linked(link: &Link) -> Result<FunctionRef> {
    Ok(link.function().ok_or("this function's file is no longer loaded")?)
}

#[cold]
pub(crate) fn not_constant(name: &str) -> crate::Error {
    let cause = format!("a constant, or a tunable's default, cannot depend on `{name}`");
    crate::error_with_help(cause, "compute it in a plain `let`, or in `ready`".to_owned())
}

pub(crate) fn make_map(keys: &[ImmutableString], values: impl IntoIterator<Item = Value>) -> Result<Value> {
    Value::map(keys.iter().map(ImmutableString::as_str).zip(values))
}

fn interpolate(vm: &Vm, parts: &[Slot]) -> Result<Value> {
    let mut text = vm.rhai.text.take();
    for part in parts {
        let part = part.take();
        check_printable(&part)?;
        vm.write_display(&mut text, &part);
        check_length(text.len(), limits::TEXT_BYTES, "bytes in a string")?;
    }
    let value = Value::from(text.as_str());
    text.clear();
    vm.rhai.text.set(text);
    Ok(value)
}

#[inline]
fn check_length(length: usize, limit: usize, what: &str) -> Result<()> {
    if length > limit {
        Err(crate::error::fatal(format!("this makes more than {limit} {what}")))
    } else {
        Ok(())
    }
}

/// Refuses a string, array or map that has outgrown its limit.
fn check_size(value: &Dynamic) -> Result<()> {
    use crate::value::peek;
    if let Some(text) = peek::<ImmutableString>(value) {
        return check_length(text.len(), limits::TEXT_BYTES, "bytes in a string");
    }
    let items = peek::<rhai::Array>(value).map(Vec::len).or_else(|| peek::<Map>(value).map(Map::len));
    check_length(
        items.or_else(|| peek::<rhai::Blob>(value).map(Vec::len)).unwrap_or(0),
        limits::ITEMS,
        "items",
    )
}

#[inline]
pub(crate) fn check_printable(value: &Value) -> Result<()> {
    value.shared().map_or(Ok(()), |shared| check_as_text(shared.get()))
}

/// Items share their strings, so an array that fits in memory may have a text that does not.
pub(crate) fn check_as_text(value: &Dynamic) -> Result<()> {
    use crate::value::peek;
    fn bytes(value: &Dynamic) -> usize {
        let inside = peek::<rhai::Array>(value).map(|array| array.iter().map(bytes).sum());
        let inside = inside.or_else(|| peek::<Map>(value).map(|map| map.values().map(bytes).sum()));
        inside.or_else(|| peek::<ImmutableString>(value).map(|text| text.len())).unwrap_or(1)
    }
    check_length(bytes(value), limits::TEXT_BYTES, "bytes in a string")
}
