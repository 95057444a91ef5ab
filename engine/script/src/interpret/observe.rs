//! Takes the [`Note`]s that the compiler speculates on.

use super::frame::Frame;
use crate::bytecode::{Instruction, Operation, Root};
use crate::operate::{Accessor, members};
use crate::vm::{Note, Passage, Specialization};
use crate::{Shape, Slot, Value};

/// Notes the result of the instruction that has just run, and what the one at `pc` is given.
#[inline(never)]
pub(super) fn note(frame: &Frame, function: &Specialization, previous: Option<usize>, pc: usize) {
    let (code, notes) = (&function.chunk.code, &mut function.notes.borrow_mut().instructions);
    if let Some(previous) = previous
        && let Some(result) = code[previous].written().chain(code[previous].changed()).next()
    {
        notes[previous].result.add(frame.registers[result as usize].kind());
    }
    let note = &mut notes[pc];
    note.has_run = true;
    for (index, operand) in code[pc].operands().enumerate() {
        note.operand_mut(index).add(frame.peek(operand).kind());
    }
    match (&code[pc], code[pc].operation()) {
        (&Instruction::GetCell { cell, .. }, _) => {
            note.end.add(frame.peek(cell).clone().into_content().kind())
        }
        (&(Instruction::Apply { variable: register, .. } | Instruction::Next { state: register, .. }), _) => {
            note.end.add(frame.registers[register as usize].kind());
        }
        (_, Some(operation)) => follow(frame, operation, note),
        _ => {}
    }
}

fn follow(frame: &Frame, operation: &Operation, note: &mut Note) {
    let root = match operation.root {
        Root::Value(operand) => frame.peek(operand).clone(),
        Root::Variable(register) => frame.registers[register as usize].clone(),
        Root::This => Value::Node(frame.this.node()),
        root if let Some(field) = frame.field(root) => field.get(),
        _ => return,
    };
    let (mut value, mut is_shared) = (root.into_content(), false);
    // One holder is where it was found, and one is `value`.
    let has_other_holders =
        |value: &Value| value.depth() > 0 && value.allocation().is_some_and(|(_, holders)| holders > 2);
    for (index, accessor) in frame.accessors(operation).enumerate() {
        is_shared |= has_other_holders(&value);
        let passage = note.passage_mut(index);
        passage.kinds.add(value.kind());
        // What the instruction is about to get from the host can be got twice.
        let from_host = || match (&value, accessor) {
            (Value::Node(_), Accessor::Member(member)) if index + 1 < operation.steps().len() => {
                Value::written_by(|result| members::get(frame.vm, &value, member, result)).ok()
            }
            _ => None,
        };
        let Some(item) = pass(frame, &value, accessor, passage).or_else(from_host) else { return };
        value = item;
    }
    note.end.add(value.kind());
    is_shared |= has_other_holders(&value) && matches!(operation.site.op, crate::ir::Op::Method(..));
    note.copies = note.copies.saturating_add(is_shared.into()).min(Note::OFTEN);
}

fn pass(frame: &Frame, value: &Value, accessor: Accessor, passage: &mut Passage) -> Option<Value> {
    let item = match (value, accessor) {
        (&Value::Node(node), Accessor::Member(member)) => frame.vm.with_field(node, member, Slot::get),
        (Value::Vector(vector), Accessor::Member(member)) => {
            member.axis.map(|axis| Value::Float(vector[axis]))
        }
        _ => accessor.item_of(value).cloned(),
    };
    passage.is_missed |= item.is_none();
    match (value, accessor) {
        (Value::Map(map), Accessor::Member(_)) => {
            let found = accessor
                .in_map(map)
                .filter(|_| map.shape_id() != Shape::TABLE)
                .map(|slot| (map.shape_id(), slot as u32));
            match passage.records.iter_mut().find(|known| known.is_none() || **known == found) {
                Some(known) if found.is_some() => *known = found,
                _ => passage.is_megamorphic = true,
            }
        }
        (_, Accessor::Index { index: &Value::Int(index), .. }) => passage.counts_from_end |= index < 0,
        _ => {}
    }
    item
}
