//! What each [`Op`] does. Interpreted and compiled code both come here, so they cannot disagree.

mod arrays;
mod callbacks;
mod catching;
mod change;
mod comparisons;
mod invoke;
mod members;
mod operators;
mod paths;
mod queries;
mod read;
mod resolved;
mod standard;
pub(crate) mod texts;

use std::rc::Rc;

use crate::error::not_constant;
use crate::ir::{Link, Op, Site};
use crate::value::Target;
use crate::value::size::check_length;
use crate::{Closure, FunctionRef, Result, Slot, Value, Vm, limits};

pub(crate) use callbacks::callback_module;
pub(crate) use catching::catch;
pub(crate) use comparisons::cannot_order;
pub(crate) use invoke::{invoke, no_such_function};
pub(crate) use members::{not_initialised, setter};
pub(crate) use operators::{binary, binary_in_rhai, not_a_bool};
pub(crate) use read::{Walk, read};

/// It may take the operands. `root` is where the site's path starts, if it has one.
pub(crate) fn operate(vm: &Vm, site: &Site, root: &Slot, operands: &[Slot]) -> Result<Value> {
    match &site.op {
        Op::Unary(op) => operators::unary(vm, *op, operands[0].take()),
        Op::Binary(op) => binary_in_rhai(vm, *op, operands[0].take(), operands[1].take()),
        Op::Array => Value::array(operands.iter().map(Slot::take)),
        Op::Map(keys) => Value::keyed(keys, operands.iter().map(Slot::take)),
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
        Op::Case(cases) => {
            cases.group_of(operands[0].take(), |this, expr| vm.evaluate(this, expr)).map(Value::Int)
        }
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

fn interpolate(vm: &Vm, parts: &[Slot]) -> Result<Value> {
    let mut text = vm.rhai.text.take();
    for part in parts {
        let part = part.take();
        part.check_printable()?;
        vm.write_display(&mut text, &part);
        check_length(text.len(), limits::TEXT_BYTES, "bytes in a string")?;
    }
    let value = Value::from(text.as_str());
    text.clear();
    vm.rhai.text.set(text);
    Ok(value)
}
