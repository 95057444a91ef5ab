//! Finds `let unit = army[i]; …; army[i] = unit;`, and has the read move the item out, so that changing it copies nothing.
//!
//! Nothing may see the gap that this leaves. So `army` is a local that no path uses before it is stored back, and no
//! `catch` or caller finds it after an error.

use rustc_hash::FxHashSet;

use super::{Block, Instruction, Operand, Operation, Register, Root};
use crate::Value;
use crate::ir::{Op, Step};

/// Instructions that are looked at for one read, which keeps the search linear in the function's size.
const REACH: usize = 1000;

pub(super) fn take_items(blocks: &mut [Block], constants: &[Value], keeps_first: bool) {
    for block in 0..blocks.len() {
        for at in 0..blocks[block].code.len() {
            if let (Instruction::Read { to, operation }, _) = &blocks[block].code[at]
                && let Root::Value(Operand::Copy(variable)) = operation.root
                && !(keeps_first && variable == 0)
                && !operation.is_in_cell
                && *to != variable
                && operation.operands.iter().all(|index| index.register() != Some(*to))
                && is_stored_back(blocks, (block, at + 1), operation, variable, constants)
            {
                let operation =
                    Box::new(Operation { root: Root::Variable(variable), ..(**operation).clone() });
                blocks[block].code[at].0 = Instruction::Take { to: *to, operation };
            }
        }
    }
}

fn is_stored_back(
    blocks: &[Block],
    start: (usize, usize),
    read: &Operation,
    variable: Register,
    constants: &[Value],
) -> bool {
    let is_needed = |register| register == variable || read.operands.contains(&Operand::Copy(register));
    let (mut pending, mut visited, mut left, mut is_stored) =
        (vec![start], FxHashSet::default(), REACH, false);
    'paths: while let Some((block, from)) = pending.pop() {
        if blocks[block].handler.is_some() {
            return false;
        }
        for (instruction, _) in &blocks[block].code[from..] {
            if let Instruction::Assign(assign) = instruction
                && assign.root == Root::Variable(variable)
                && assign.operands[0] != Operand::Copy(variable)
                && replaces(assign, read, constants)
            {
                is_stored = true;
                continue 'paths;
            }
            left -= 1;
            if left == 0
                || matches!(instruction, Instruction::Await { .. })
                || instruction.written().chain(instruction.changed()).any(is_needed)
                || instruction.operands().any(|operand| operand.register() == Some(variable))
            {
                return false;
            }
        }
        pending.extend(
            blocks[block].successors.iter().filter(|&&next| visited.insert(next)).map(|&next| (next, 0)),
        );
    }
    is_stored
}

fn replaces(assign: &Operation, read: &Operation, constants: &[Value]) -> bool {
    let is_same_step = |pair: (&Step, &Step)| match pair {
        (Step::Member(a), Step::Member(b)) => a.name == b.name,
        pair => matches!(pair, (Step::Index { .. }, Step::Index { .. })),
    };
    let is_same_index = |(a, b): (&Operand, &Operand)| match (*a, *b) {
        (Operand::Constant(a), Operand::Constant(b)) => crate::Key::of(&constants[a as usize])
            .is_some_and(|key| Some(key) == crate::Key::of(&constants[b as usize])),
        (a, b) => a == b,
    };
    matches!(assign.site.op, Op::Assign(_, None))
        && assign.steps().len() == read.steps().len()
        && assign.steps().iter().zip(read.steps()).all(is_same_step)
        && assign.indices().iter().zip(read.indices()).all(is_same_index)
}
