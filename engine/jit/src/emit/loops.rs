//! Loops. The first pass of a small one is peeled off, and the checks that it makes then hold for the rest: that is how
//! checks of shapes, bounds and uniqueness are hoisted.

use std::ops::Range;

use cranelift_codegen::ir::{InstBuilder, TrapCode};
use hotfoot_script::bytecode::Instruction;
use hotfoot_script::ir::{Builtin, Op};
use rustc_hash::FxHashSet;

use super::Emitter;
use super::facts::Effect;
use super::state::Held;

/// Instructions in a loop that is peeled.
const SMALL: usize = 64;

/// What a loop's body has been found to do, by the registers' places in the frame.
#[derive(Clone, Default)]
pub(super) struct Assumptions {
    varying: FxHashSet<usize>,
    boxed: FxHashSet<usize>,
    effects: Vec<Effect>,
}

impl Emitter<'_> {
    pub(super) fn repeat(&mut self, index: usize, range: Range<usize>) {
        let function = self.scope().function.clone();
        let code = &function.chunk.code[range.clone()];
        if self.is_worth_peeling(code) {
            self.budget -= code.len();
            self.pass_through(index, range.clone());
            if !self.is_reachable {
                return;
            }
        }

        let outer = self.scopes[..self.scopes.len() - 1].iter().map(|scope| scope.pc);
        let key: Vec<_> = outer.chain([index]).collect();
        let written = code.iter().flat_map(Instruction::written).map(|register| self.index(register));
        let mut assumed = self
            .assumptions
            .get(&key)
            .cloned()
            .unwrap_or_else(|| Assumptions { varying: written.collect(), ..Default::default() });
        let (head, mut at_head, mut varying) =
            (self.builder.create_block(), self.state.held.clone(), Vec::new());
        for (index, held) in at_head.iter_mut().enumerate() {
            *held = match *held {
                _ if *held == Held::Dead || !self.is_live_at(range.start, index) => Held::Dead,
                Held::Typed { value, .. } if !self.assumes_nothing && !assumed.boxed.contains(&index) => {
                    let varies = assumed.varying.contains(&index);
                    varying.extend(varies.then_some(index));
                    Held::Typed {
                        value: if varies { self.parameters_like(value, head) } else { value },
                        is_stored: !varies,
                    }
                }
                _ => Held::Boxed,
            };
        }
        self.hand_over(head, &at_head, &varying);
        self.builder.switch_to_block(head);
        self.state.held.clone_from(&at_head);
        assumed.effects.iter().for_each(|&effect| self.suffer(effect));
        self.assumes_nothing.then(|| self.state.facts.clear());
        let facts = self.state.facts.clone();

        self.effects.push(assumed.effects.clone());
        self.pass_through(index, range);
        assumed.effects = self.effects.pop().unwrap_or_default();
        if self.is_reachable {
            let mut is_wrong = false;
            for (index, (before, after)) in at_head.iter().zip(&self.state.held).enumerate() {
                match (before, after) {
                    (Held::Typed { .. }, _) if before.kind() != after.kind() => {
                        is_wrong |= assumed.boxed.insert(index)
                    }
                    (Held::Typed { value, .. }, Held::Typed { value: now, .. }) if value != now => {
                        is_wrong |= assumed.varying.insert(index)
                    }
                    _ => {}
                }
            }
            is_wrong |=
                !facts.iter().all(|&fact| assumed.effects.iter().all(|effect| effect.spares(fact, &at_head)));
            self.output.is_wrong |= is_wrong;
            if is_wrong {
                self.ins().trap(TrapCode::unwrap_user(1));
            } else {
                self.hand_over(head, &at_head, &varying);
            }
            self.is_reachable = false;
        }
        self.assumptions.insert(key, assumed);
    }

    /// Emits all that can follow `pc`. Each loop around it is entered at its head, after the rest of the pass is peeled off.
    pub(super) fn rest_of_function(&mut self, mut pc: usize) {
        let (function, start) = (self.scope().function.clone(), pc);
        let loops = function.chunk.loops.iter().enumerate().rev();
        for (index, range) in loops.filter(|(_, range)| range.start < start && start < range.end) {
            self.pass_through(index, pc..range.end);
            self.is_reachable.then(|| self.repeat(index, range.clone()));
            pc = range.end;
        }
        self.instructions(pc..function.chunk.code.len(), 0);
    }

    /// A call, and most other operations, would undo what the first pass has checked.
    fn is_worth_peeling(&self, code: &[Instruction]) -> bool {
        let is_done_in_place =
            |instruction: &Instruction| match (instruction, instruction.operation().map(|it| &it.site.op)) {
                (_, Some(Op::Call(callee) | Op::Method(_, callee))) => {
                    matches!(
                        callee.builtin,
                        Some(Builtin::Len | Builtin::Push | Builtin::Pop | Builtin::Contains)
                    ) || callee.natives.iter().any(|native| native.intrinsic.is_some())
                }
                _ => !matches!(
                    instruction,
                    Instruction::Repeat { .. } | Instruction::Call { .. } | Instruction::Operate { .. }
                ),
            };
        code.len() <= SMALL.min(self.budget)
            && code
                .iter()
                .any(|instruction| matches!(instruction, Instruction::Read { .. } | Instruction::Assign(_)))
            && code[..code.len() - 1].iter().all(is_done_in_place)
    }

    /// One pass of the loop, up to its jump back.
    fn pass_through(&mut self, index: usize, range: Range<usize>) {
        let last = range.end - 1;
        self.instructions(range.start..last, index + 1);
        self.arrive_at(last);
        if self.is_reachable {
            self.end_pass(last, index);
        }
    }
}
