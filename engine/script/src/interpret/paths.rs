//! The interpreter's fast paths through arrays, records and the script's own fields.

use super::frame::Frame;
use crate::bytecode::{Operand, Operation, Register, Root};
use crate::ir::{Member, Op, Step};
use crate::operate::{Accessor, on_numbers};
use crate::{Result, Slot, Value};

impl Frame<'_> {
    /// Each step with the value of its index.
    #[inline(always)]
    pub fn accessors<'s>(&'s self, operation: &'s Operation) -> impl Iterator<Item = Accessor<'s>> {
        let mut indices = operation.indices().iter();
        operation.steps().iter().map(move |step| match *step {
            Step::Member(ref member) => Accessor::Member(member),
            Step::Index { position, bracket } => Accessor::Index {
                index: indices.next().map_or(&self.constants[0], |&index| self.peek(index)),
                position,
                bracket,
            },
        })
    }

    /// The root's field, unless it waits for its initializer.
    #[inline(always)]
    pub fn field(&self, root: Root) -> Option<&Slot> {
        if let Root::Field(index) = root
            && !self.this.is_waiting(index)
        {
            self.this.fields.get(index)
        } else {
            None
        }
    }

    /// What is at the end of the path, if it leads only through items that are there.
    #[inline(always)]
    fn find(&self, mut value: &Value, operation: &Operation) -> Option<Value> {
        let mut accessors = self.accessors(operation);
        while let Some(accessor) = accessors.next() {
            value = match (accessor.item_of(value), value, accessor) {
                (Some(item), ..) => item,
                (_, Value::Vector(vector), Accessor::Member(&Member { axis: Some(axis), .. })) => {
                    return accessors.next().is_none().then(|| Value::Float(vector[axis]));
                }
                _ => return None,
            };
        }
        Some(value.clone())
    }

    #[inline(always)]
    fn release_all(&mut self, operands: &[Operand]) {
        operands.iter().for_each(|&operand| self.release(operand));
    }
}

#[inline(never)]
pub(super) fn read(frame: &mut Frame, to: Register, operation: &Operation) -> Result<()> {
    let found = match (operation.root, frame.field(operation.root)) {
        (Root::Value(root), _) => frame.find(frame.peek(root), operation).inspect(|_| frame.release(root)),
        (_, Some(field)) => field.with(|value| frame.find(value, operation)),
        _ => None,
    };
    let Some(value) = found else { return frame.operate_into(Some(to), operation) };
    frame.release_all(&operation.operands);
    frame.set(to, value);
    Ok(())
}

pub(super) fn take(frame: &mut Frame, operation: &Operation) -> Result<Value> {
    let Root::Variable(variable) = operation.root else { unreachable!("only a variable is taken from") };
    frame.with_fetched(&operation.operands, |frame, indices| {
        crate::operate::take(frame.vm, &operation.site, &mut frame.registers[variable as usize], indices)
    })
}

#[inline(never)]
pub(super) fn assign(frame: &mut Frame, operation: &Operation) -> Result<()> {
    let is_done = match operation.root {
        Root::Variable(variable) => {
            let mut root = frame.registers[variable as usize].take();
            let is_done = replace(frame, &mut root, operation);
            frame.set(variable, root);
            is_done
        }
        root => frame.field(root).is_some_and(|field| field.with(|value| replace(frame, value, operation))),
    };
    if !is_done {
        return frame.operate_into(None, operation);
    }
    frame.release_all(&operation.operands);
    Ok(())
}

/// Does the assignment if the value stays of its kind, and owns no memory.
#[inline(always)]
fn replace(frame: &Frame, root: &mut Value, operation: &Operation) -> bool {
    let (Op::Assign(_, op), Some(held)) =
        (&operation.site.op, Accessor::follow_unshared(frame.accessors(operation), root))
    else {
        return false;
    };
    let operand = frame.peek(operation.operands[0]);
    if operand.kind().owns() {
        return false;
    }
    match op.map_or_else(|| Some(operand.clone()), |op| on_numbers(op, held, operand)) {
        Some(value) if value.kind() == held.kind() => held.set(value),
        _ => return false,
    }
    true
}
