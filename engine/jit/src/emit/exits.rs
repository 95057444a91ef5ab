//! Guards, and the side exits that they take.

use std::cell::Cell;

use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{Block, InstBuilder};

use super::state::Held;
use super::{Emitter, Word};
use crate::code::{self, Exit, ExitFrame, Reason};

impl Emitter<'_> {
    /// An exit with the registers as they are, to go on at `pc`. With `blames`, it counts against this instruction's note.
    pub(super) fn exit_to(&mut self, pc: usize, reason: Reason, blames: bool) -> Block {
        (0..self.state.held.len()).for_each(|index| self.write_through(index));
        let frame = |scope: &super::Scope| ExitFrame {
            function: scope.function.clone(),
            base: scope.base,
            pc: scope.pc,
        };
        let mut frames: Vec<_> = self.scopes.iter().map(frame).collect();
        frames.last_mut().into_iter().for_each(|innermost| innermost.pc = pc);
        let held = self.state.held.iter().enumerate().filter(|(_, held)| **held != Held::Dead);
        let exit = Exit {
            frames,
            held: held.map(|(index, held)| (index, held.kind())).collect(),
            reason,
            blamed: blames.then(|| (self.scope().pc, self.note.clone())),
            is_taken: Cell::new(false),
        };
        self.output.exits.push(exit);
        let block = self.cold_block();
        self.exit_blocks.push(block);
        block
    }

    /// The exit to the start of this instruction.
    pub(super) fn side_exit(&mut self) -> Block {
        let exit = self.exit.unwrap_or_else(|| self.exit_to(self.scope().pc, Reason::Before, true));
        *self.exit.insert(exit)
    }

    pub(super) fn require_else(&mut self, condition: Word, exit: Block) {
        let next = self.builder.create_block();
        self.ins().brif(condition, next, &[], exit, &[]);
        self.builder.switch_to_block(next);
    }

    pub(super) fn require(&mut self, condition: Word) {
        let exit = self.side_exit();
        self.require_else(condition, exit);
    }

    pub(super) fn forbid(&mut self, condition: Word) {
        let (exit, next) = (self.side_exit(), self.builder.create_block());
        self.ins().brif(condition, exit, &[], next, &[]);
        self.builder.switch_to_block(next);
    }

    pub(super) fn leave_by(&mut self, exit: Block) {
        self.ins().jump(exit, &[]);
        self.is_reachable = false;
    }

    /// Fills the exits' blocks, at the end.
    pub(super) fn emit_exits(&mut self) {
        let deoptimize = self.cold_block();
        let number = self.builder.append_block_param(deoptimize, self.pointer);
        for (index, block) in std::mem::take(&mut self.exit_blocks).into_iter().enumerate() {
            self.builder.switch_to_block(block);
            let index = self.size(index);
            self.ins().jump(deoptimize, &[index.into()]);
        }
        self.builder.switch_to_block(deoptimize);
        let frame = self.in_frame(0).base;
        let status = self.call(
            code::deoptimize as *const (),
            &[self.table, number, frame, self.inputs, self.result],
            Some(I32),
        );
        self.ins().return_(&[status]);
    }
}
