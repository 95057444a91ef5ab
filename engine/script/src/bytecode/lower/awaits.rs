//! Lowers `await`, and keeps track of what each register stands for.

use std::rc::Rc;

use super::Lowering;
use crate::bytecode::{AwaitPoint, Holder, Instruction, Operand, Register, Registers, Saved, liveness};
use crate::ir::{Expr, LocalId, Op, Site};
use crate::{Text, Value};

impl Lowering<'_> {
    /// Empty for a local that the script cannot name.
    fn name_of(&self, local: LocalId) -> Text {
        self.function.locals.get(local.0).map(|local| local.name.clone()).unwrap_or_default()
    }

    pub(super) fn note_temporary(&mut self, register: Register, value: &Expr) {
        if self.function.waits {
            self.holders[register as usize] = Holder::Temporary(Rc::new(value.clone()));
        }
    }

    /// The local has just got its first value.
    pub(super) fn note_variable(&mut self, local: LocalId, value: Option<&Expr>) {
        let (register, name) = (self.homes[local.0], self.name_of(local));
        if self.function.this == Some(local) {
            self.holders[register as usize] = Holder::This;
        } else if !name.is_empty() {
            let (is_cell, first) = (self.is_cell(local), value.and_then(constant));
            self.holders[register as usize] = Holder::Variable { name, is_cell, first };
        } else if let Some(value) = value {
            self.note_temporary(register, value);
        }
    }

    /// The registers from `state` to the top are those of a loop.
    pub(super) fn note_iteration(&mut self, state: Register, item: LocalId) {
        for register in state..self.top {
            self.holders[register as usize] = Holder::Iteration(self.name_of(item), register - state);
        }
    }

    pub(super) fn suspend(&mut self, site: &Rc<Site>, operand: Operand, to: Register) {
        let saved = |(register, holder): (Register, &Holder)| Saved {
            register,
            holder: holder.clone(),
            is_needed: false,
        };
        let saved = (0..self.top).zip(&self.holders).map(saved).collect();
        let index = self.awaits.len() as u32;
        self.awaits.push(AwaitPoint { pc: 0, site: site.clone(), result: to, saved });
        self.emit(Instruction::Await { to, operand, index, variables: Box::default() }, site.position);
    }

    /// Finds what the code after each `await` needs, and then has the variables outlive it, needed or not.
    pub(super) fn settle_awaits(&mut self, always: &Registers) {
        if self.awaits.is_empty() {
            return;
        }
        let live = liveness::live_in(&mut self.blocks, always);
        for (block, live_after) in self.blocks.iter_mut().zip(&live[1..]) {
            let Some((Instruction::Await { to, index, variables, .. }, _)) = block.code.last_mut() else {
                continue;
            };
            let is_variable = |saved: &Saved| matches!(saved.holder, Holder::Variable { .. } | Holder::This);
            let saved = &mut self.awaits[*index as usize].saved;
            saved.retain_mut(|saved| {
                saved.is_needed = saved.register != *to && live_after.contains(saved.register as usize);
                saved.is_needed || is_variable(saved)
            });
            *variables =
                saved.iter().filter(|saved| is_variable(saved)).map(|saved| saved.register).collect();
        }
    }
}

fn constant(expr: &Expr) -> Option<Value> {
    match expr
        .operation()
        .filter(|operation| operation.operands.is_empty())
        .map(|operation| &operation.site.op)
    {
        Some(Op::Array) => Value::array([]).ok(),
        Some(Op::Map(record)) => record.build(&mut []).ok(),
        _ => expr.known_value().cloned(),
    }
}
