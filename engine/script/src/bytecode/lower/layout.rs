//! Lays the blocks out as a [`Chunk`], once the passes over them are done.

use rustc_hash::FxHashMap;

use super::Lowering;
use crate::bytecode::Registers;
use crate::bytecode::{Chunk, Handler, Instruction, Label, liveness, store_back};

impl Lowering<'_> {
    pub(super) fn finish(mut self) -> Chunk {
        let (inputs, registers) = (self.function.inputs().count(), self.registers as usize);
        let count = self.blocks.len();
        for (index, block) in self.blocks.iter_mut().enumerate() {
            let mut last = block.code.last_mut().map(|(last, _)| last);
            if last.as_ref().is_none_or(|last| last.falls_through()) && index + 1 < count {
                block.successors.push(index + 1);
            }
            if let Some(target) = last.as_mut().and_then(|last| last.target_mut()) {
                *target = self.labels[*target as usize];
                block.successors.push(*target as usize);
            }
            block
                .handler
                .iter_mut()
                .for_each(|handler| handler.target = self.labels[handler.target as usize]);
        }
        let gives_this_back =
            self.function.this.is_some_and(|this| self.function.locals[this.0].usage.changed.get());
        store_back::take_items(&mut self.blocks, &self.constants, gives_this_back);
        let mut always = Registers::with_capacity(registers);
        always.extend(gives_this_back.then_some(0));
        self.settle_awaits(&always);
        let live = liveness::move_and_clear(&mut self.blocks, inputs, &always);

        let mut starts = vec![0];
        self.blocks.iter().for_each(|block| starts.push(starts[starts.len() - 1] + block.code.len()));
        let mut chunk = Chunk {
            code: Vec::new(),
            positions: Vec::new(),
            constants: self.constants,
            inputs,
            registers,
            homes: self.homes,
            gives_this_back,
            loops: vec![0..0; self.loop_count as usize],
            awaits: self.awaits,
            handlers: Vec::new(),
            live: starts.iter().copied().zip(live).collect::<FxHashMap<_, _>>(),
        };
        for (index, block) in self.blocks.into_iter().enumerate() {
            let placed =
                |handler: Handler| Handler { target: starts[handler.target as usize] as Label, ..handler };
            chunk
                .handlers
                .extend(block.handler.map(|handler| (starts[index]..starts[index + 1], placed(handler))));
            for (mut instruction, position) in block.code {
                instruction
                    .target_mut()
                    .into_iter()
                    .for_each(|target| *target = starts[*target as usize] as Label);
                if let Instruction::Repeat { index, head } = instruction {
                    chunk.loops[index as usize] = head as usize..chunk.code.len() + 1;
                }
                if let Instruction::Await { index, .. } = instruction {
                    chunk.awaits[index as usize].pc = chunk.code.len();
                }
                chunk.code.push(instruction);
                chunk.positions.push(position);
            }
        }
        chunk
    }
}
