//! Branches that meet again, and doing the likely cases of an operation in place.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, BlockArg, InstBuilder};
use rhai::Position;

use super::boundary;
use super::emitter::{Emitter, Join};
use super::operand::{Operand, Plain, Register};
use super::types::{PLAIN, Type};
use crate::{Kind, Kinds};

/// Where code goes when a guess is wrong. The block exists only if something can go there.
#[derive(Default)]
pub(super) struct Exit(pub Option<Block>);

impl<'a> Emitter<'a, '_> {
    /// Goes on only if a call has succeeded.
    pub fn check(&mut self, succeeded: Register, position: Position) {
        let (position, next, handler) = (self.word(boundary::pack(position)), self.block(), self.handler);
        self.ins().brif(succeeded, next, &[], handler, &[BlockArg::Value(position)]);
        self.enter(next);
    }

    /// Calls a function of [`boundary`] that takes the VM first, and leaves for the handler if it fails.
    pub fn call_checked(&mut self, function: *const (), arguments: &[Register], position: Position) {
        let arguments: Vec<_> = [self.vm].iter().chain(arguments).copied().collect();
        let succeeded = self.call(function, &arguments);
        self.check(succeeded, position);
    }

    fn exit_block(&mut self, exit: &mut Exit) -> Block {
        *exit.0.get_or_insert_with(|| self.block())
    }

    pub fn require(&mut self, condition: Register, otherwise: &mut Exit) {
        let (next, exit) = (self.block(), self.exit_block(otherwise));
        self.branch(condition, next, exit);
        self.enter(next);
    }

    pub fn forbid(&mut self, condition: Register, otherwise: &mut Exit) {
        let (next, exit) = (self.block(), self.exit_block(otherwise));
        self.branch(condition, exit, next);
        self.enter(next);
    }

    pub fn are_same(&mut self, a: Register, b: Register) -> Register {
        self.ins().icmp(IntCC::Equal, a, b)
    }

    pub fn require_equal(&mut self, value: Register, wanted: i64, otherwise: &mut Exit) {
        let is_equal = self.ins().icmp_imm_s(IntCC::Equal, value, wanted);
        self.require(is_equal, otherwise);
    }

    /// The operand as one of that kind, which it must be able to have.
    pub fn narrow(&mut self, operand: Operand<'a>, kind: Kind, otherwise: &mut Exit) -> Operand<'a> {
        if let Operand::Plain(_) | Operand::Constant(_) = operand {
            return operand;
        }
        let (address, ty) = (self.locate(operand, 0), Type::exactly(kind));
        if operand.ty().possible != ty.possible || !PLAIN.contains(kind) {
            let tag = self.tag(address);
            self.require_equal(tag, kind as i64, otherwise);
        }
        match operand {
            Operand::Owned { slot, .. } => self.filled(slot, ty),
            Operand::Borrowed { sample, .. } => self.borrowed(address, ty, sample),
            _ => operand,
        }
    }

    /// Ends the current branch with that value, which must stay where it is until the branches meet.
    pub fn arrive(&mut self, join: &mut Join<'a>, operand: Operand<'a>) {
        let handover = self.block();
        self.jump(handover);
        join.arrivals.push((handover, operand));
        if !self.cold {
            join.likely = join.likely | operand.ty().likely;
        }
    }

    /// Goes on where the branches meet, with their value in registers or in `slot`. `None` if none comes.
    pub fn meet(&mut self, join: Join<'a>, slot: usize) -> Option<Operand<'a>> {
        if let [(handover, operand)] = *join.arrivals {
            self.enter(handover);
            return Some(self.own(operand, slot));
        }
        let mut ty = join.arrivals.iter().fold(Type::NEVER, |ty, (_, operand)| ty.or(operand.ty()));
        if join.likely != Kinds::NONE {
            ty.likely = join.likely;
        }
        let after = self.block();
        let plain =
            ty.plain().map(|kind| Plain::build(kind, |_, ty| self.builder.append_block_param(after, ty)));
        for &(handover, operand) in &join.arrivals {
            self.enter(handover);
            if plain.is_none() {
                self.put(operand, slot);
            }
            let registers: Vec<_> =
                plain.iter().flat_map(|_| operand.plain().registers()).map(BlockArg::Value).collect();
            self.ins().jump(after, &registers);
        }
        self.enter(after);
        (!join.arrivals.is_empty()).then(|| plain.map_or(Operand::Owned { slot, ty }, Operand::Plain))
    }

    /// Tries each case in turn, and does the operation the general way if none fits or one gives up.
    ///
    /// `attempt` gets two exits: to the next case, and to the general way. It must have no effect before it
    /// takes one. The result is in registers or in `slot`.
    pub fn speculate<C>(
        &mut self,
        slot: usize,
        cases: impl IntoIterator<Item = C>,
        attempt: impl FnMut(&mut Self, C, &mut Exit, &mut Exit) -> Operand<'a>,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        self.speculate_warmly(slot, cases, attempt, false, general)
    }

    /// The same, where `general` has likely cases of its own if it `is_warm`.
    pub fn speculate_warmly<C>(
        &mut self,
        slot: usize,
        cases: impl IntoIterator<Item = C>,
        mut attempt: impl FnMut(&mut Self, C, &mut Exit, &mut Exit) -> Operand<'a>,
        is_warm: bool,
        general: impl FnOnce(&mut Self) -> Operand<'a>,
    ) -> Operand<'a> {
        let (mut join, mut give_up) = (Join::default(), Exit::default());
        let mut unmatched = None;
        for case in cases {
            unmatched.inspect(|&block| self.enter(block));
            let mut next = Exit::default();
            let result = attempt(self, case, &mut next, &mut give_up);
            if next.0.is_none() && give_up.0.is_none() && join.arrivals.is_empty() {
                return if let Operand::Owned { .. } = result { self.own(result, slot) } else { result };
            }
            self.arrive(&mut join, result);
            unmatched = next.0;
            if unmatched.is_none() {
                break;
            }
        }
        if join.arrivals.is_empty() {
            return general(self);
        }
        if let (Some(unmatched), Some(give_up)) = (unmatched, give_up.0) {
            self.in_cold(unmatched, |this| this.jump(give_up));
        }
        if let Some(block) = give_up.0.or(unmatched) {
            self.enter_and(block, !is_warm, |this| {
                let result = general(this);
                this.arrive(&mut join, result);
            });
        }
        self.meet(join, slot).unwrap_or(Operand::UNIT)
    }

    /// The result of an operation done the general way, which is in `slot`.
    pub fn outcome(&mut self, slot: usize, possible: Kinds, likely: Kinds) -> Operand<'a> {
        let likely = if likely.meets(possible) { likely & possible } else { possible };
        self.filled(slot, Type { possible, likely })
    }
}
