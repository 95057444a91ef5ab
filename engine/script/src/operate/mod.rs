//! What each [`Op`] does. It is the slow path of both the interpreter and compiled code, so they cannot disagree.

mod appending;
mod catching;
mod change;
mod comparisons;
mod invoke;
pub mod iteration;
pub mod members;
mod mismatch;
mod operators;
mod paths;
mod read;
pub(crate) mod standard;

use std::rc::Rc;

use smallvec::SmallVec;

use crate::error::not_constant;
use crate::ir::{Link, Op, Site};
use crate::value::Target;
use crate::{Closure, FunctionRef, Result, Text, Value, Vm};

pub(crate) use catching::catch;
use change::assign;
pub use change::{assign_member, take};
pub use invoke::invoke;
pub(crate) use mismatch::no_such_function;
pub use operators::{apply, binary, condition, unary};
pub(crate) use operators::{compare_numbers, float_arithmetic, on_numbers};
pub(crate) use read::Accessor;
use read::{Walk, read};

/// Values on their way into a call.
pub(crate) type Arguments = SmallVec<[Value; 6]>;

/// It may take the operands. `root` is where the site's path starts, if it has one.
pub fn operate(vm: &Vm, site: &Site, root: &mut Value, operands: &mut [Value]) -> Result<Value> {
    match &site.op {
        Op::Unary(op) => unary(vm, *op, &operands[0]),
        Op::Binary(op) => binary(vm, *op, &mut operands[0].take(), &operands[1]),
        Op::Array => Value::array(operands.iter_mut().map(Value::take)),
        Op::Map(record) => record.build(operands),
        Op::Interpolate => interpolate(vm, operands).map(Value::Text),
        Op::Closure(link) => {
            let function = linked(link)?;
            let target = Target::Closure { _live: function.live.clone(), function };
            let captures = operands.iter_mut().map(Value::take).collect();
            Ok(Value::Closure(Rc::new(Closure {
                target,
                captures,
                curried: Vec::new(),
                node: vm.current_node(),
            })))
        }
        Op::FunctionNamed { unit, is_virtual } => match (operands[0].take(), unit.upgrade()) {
            (Value::Text(name), Some(unit)) if *is_virtual && vm.current().unit().inherits(&unit) => {
                Ok(Value::Closure(vm.own_function(name)))
            }
            (Value::Text(name), Some(unit)) => Ok(Value::Closure(vm.function_named(unit, name))),
            (other, _) => Err(format!("`Fn` takes a function's name, not {}", vm.type_name(&other)).into()),
        },
        Op::CallScript(link) => vm.call_function(&linked(link)?, &vm.current(), operands),
        Op::Call(callee) => invoke(vm, callee, operands),
        Op::Await => unreachable!("it is an instruction of its own"),
        Op::GlobalNode(name) if vm.is_computing_constant() => Err(not_constant(name)),
        Op::GlobalNode(name) => vm.host().global_node(name).map(Value::Node),
        Op::Read(path) => read(root, Walk::new(vm, &path.steps, operands)),
        Op::Assign(path, op) => {
            let (value, indices) = operands.split_at_mut(1);
            assign(vm, root, path, indices, *op, &mut value[0]).map(|()| Value::Unit)
        }
        Op::Method(path, callee) => invoke::method(vm, root, path, callee, operands),
        Op::Case(cases) => cases.group_of(&operands[0], |this, expr| vm.evaluate(this, expr)).map(Value::Int),
        Op::InRange(range) => Ok(Value::Bool(match operands[0] {
            Value::Int(int) => range.contains_int(int),
            Value::Float(float) => range.contains_float(float),
            _ => false,
        })),
        Op::Is(kind) => Ok(Value::Bool(operands[0].kind() == *kind)),
        Op::Describe => Ok(catching::describe(vm, &operands[0])),
        Op::Throw => Err(catching::throw(vm, operands[0].take(), operands.get(1))),
    }
}

/// Replaces what a snapshot could not copy, in a frame that is being suspended.
#[inline]
pub(crate) fn make_copyable(vm: &Vm, registers: &mut [Value]) -> Result<()> {
    for index in 0..registers.len() {
        if let Value::Other(_) = registers[index] {
            catching::settle(vm, &mut registers[index]);
            iteration::collect_rest(vm, &mut registers[index..])?;
        }
    }
    Ok(())
}

/// A first part that has no other holder grows in place, so that building a string piece by piece takes linear time.
#[inline]
fn interpolate(vm: &Vm, parts: &mut [Value]) -> Result<Text> {
    let size = |part: &Value| if let Value::Text(text) = part { text.len() } else { 8 };
    let first = parts
        .iter_mut()
        .find(|part| size(part) > 0)
        .filter(|first| matches!(first, Value::Text(text) if text.is_unique()));
    let mut text = match first.map(Value::take) {
        Some(Value::Text(text)) => text,
        _ => Text::with_capacity(parts.iter().map(size).sum::<usize>().min(1 << 12)),
    };
    parts.iter().try_for_each(|part| vm.write_display(&mut text, part)).map(|()| text)
}

fn linked(link: &Link) -> Result<FunctionRef> {
    Ok(link.function().ok_or("this function's file is no longer loaded")?)
}
