//! Moving values between registers and slots, and releasing them.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;

use super::boundary;
use super::emitter::Emitter;
use super::operand::{Address, Operand, PAYLOAD, Plain, Register, SLOT_BYTES};
use super::types::Type;
use crate::{Kind, Kinds, Slot};

impl<'a> Emitter<'a, '_> {
    pub fn slot(&self, slot: usize) -> Address {
        Address { base: self.frame, offset: slot as i32 * SLOT_BYTES }
    }

    pub fn address(&mut self, address: Address) -> Register {
        self.ins().iadd_imm_s(address.base, i64::from(address.offset))
    }

    pub fn slot_address(&mut self, slot: usize) -> Register {
        self.address(self.slot(slot))
    }

    /// Where the operand is in memory. One that is in registers is put in the slot `spare`.
    pub fn locate(&mut self, operand: Operand, spare: usize) -> Address {
        match operand {
            Operand::Plain(_) => {
                self.put(operand, spare);
                self.slot(spare)
            }
            Operand::Owned { slot, .. } => self.slot(slot),
            Operand::Borrowed { address, .. } => address,
            Operand::Constant(value) => Address { base: self.pointer(value), offset: 0 },
        }
    }

    pub fn tag(&mut self, address: Address) -> Register {
        self.load(I64, address.base, address.offset)
    }

    fn set_tag(&mut self, kind: Kind, address: Address) {
        let tag = self.word(kind as i64);
        self.store(tag, address.base, address.offset);
    }

    pub fn load_payload(&mut self, kind: Kind, payload: Address) -> Plain {
        Plain::build(kind, |index, ty| self.load(ty, payload.base, payload.offset + 8 * index as i32))
    }

    pub fn load_plain(&mut self, kind: Kind, address: Address) -> Plain {
        self.load_payload(kind, Address { offset: address.offset + PAYLOAD, ..address })
    }

    pub fn store_payload(&mut self, plain: Plain, address: Address) {
        for (index, mut register) in plain.registers().enumerate() {
            // A whole word, since a slot is copied by words, and a load waits long for a narrower store.
            if let Plain::Bool(_) | Plain::Char(_) = plain {
                register = self.ins().uextend(I64, register);
            }
            self.store(register, address.base, address.offset + PAYLOAD + 8 * index as i32);
        }
    }

    pub fn store_plain(&mut self, plain: Plain, address: Address) {
        self.set_tag(plain.kind(), address);
        self.store_payload(plain, address);
    }

    /// What is in that slot, which a call has just filled.
    pub fn filled(&mut self, slot: usize, ty: Type) -> Operand<'a> {
        match ty.plain() {
            Some(kind) => Operand::Plain(self.load_plain(kind, self.slot(slot))),
            None if ty.possible == Kinds::NONE => Operand::UNIT,
            None => Operand::Owned { slot, ty },
        }
    }

    pub fn borrowed(&mut self, address: Address, ty: Type, sample: Option<&'a Slot>) -> Operand<'a> {
        ty.plain().map_or(Operand::Borrowed { address, ty, sample }, |kind| {
            Operand::Plain(self.load_plain(kind, address))
        })
    }

    /// Moves or copies the operand into a slot that owns nothing.
    pub fn put(&mut self, operand: Operand, slot: usize) {
        self.pass.slots = self.pass.slots.max(slot + 3);
        if !matches!(operand, Operand::Owned { slot: from, .. } if from == slot) {
            self.put_at(operand, self.slot(slot));
        }
    }

    pub fn put_at(&mut self, operand: Operand, target: Address) {
        if let Operand::Plain(plain) = operand {
            return self.store_plain(plain, target);
        }
        let (source, ty) = (self.locate(operand, 0), operand.ty());
        let words =
            [0, PAYLOAD, 16].map(|offset| (offset, self.load(I64, source.base, source.offset + offset)));
        words.into_iter().for_each(|(offset, word)| self.store(word, target.base, target.offset + offset));
        match operand {
            _ if !ty.may_own() => {}
            Operand::Owned { .. } => self.set_tag(Kind::Unit, source),
            _ => self.if_owning(words[0].1, ty, |this| {
                let count = this.load(I64, words[1].1, 0);
                let count = this.ins().iadd_imm_s(count, 1);
                this.store(count, words[1].1, 0);
            }),
        }
    }

    /// The operand as one that no later code can change: in registers, a constant, or in that slot.
    pub fn own(&mut self, operand: Operand<'a>, slot: usize) -> Operand<'a> {
        if let Operand::Plain(_) | Operand::Constant(_) = operand {
            return operand;
        }
        self.put(operand, slot);
        Operand::Owned { slot, ty: operand.ty() }
    }

    fn if_owning(&mut self, tag: Register, ty: Type, work: impl FnOnce(&mut Self)) {
        let owns = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThanOrEqual, tag, Kind::FIRST_OWNING as i64);
        self.when(owns, !ty.likely.meets(Kinds::OWNING), work);
    }

    /// Leaves what is there owning nothing.
    pub fn release_at(&mut self, address: Address, ty: Type) {
        if !ty.may_own() {
            return;
        }
        let tag = self.tag(address);
        let drop_it = |this: &mut Self| {
            let words = [this.address(address), this.word(1)];
            this.call(boundary::release as *const (), &words);
        };
        self.if_owning(tag, ty, |this| {
            if this.cold || !this.is_worth_guessing(ty) {
                return drop_it(this);
            }
            // Most values have another holder, and then only their count changes.
            let counter = this.load(I64, address.base, address.offset + PAYLOAD);
            let count = this.load(I64, counter, 0);
            let (is_last, last, shared, after) =
                (this.ins().icmp_imm_s(IntCC::Equal, count, 1), this.block(), this.block(), this.block());
            this.branch(is_last, last, shared);
            this.in_cold(last, |this| {
                drop_it(this);
                this.jump(after);
            });
            this.enter(shared);
            let fewer = this.ins().iadd_imm_s(count, -1);
            this.store(fewer, counter, 0);
            this.set_tag(Kind::Unit, address);
            this.jump(after);
            this.enter(after);
        });
    }

    pub fn release_range(&mut self, first: usize, count: usize) {
        let arguments = [self.slot_address(first), self.word(count as i64)];
        self.call(boundary::release as *const (), &arguments);
    }

    /// Is done with an operand that nothing has taken.
    pub fn release(&mut self, operand: Operand) {
        if let Operand::Owned { slot, ty } = operand {
            self.release_at(self.slot(slot), ty);
        }
    }

    /// Empties the slots in use from `first` on, on the way out of their scopes.
    pub fn release_from(&mut self, first: usize) {
        let owning: Vec<_> = (first..self.top()).filter(|&slot| self.slots[slot]).collect();
        match *owning {
            [first, _, _, _, .., last] => self.release_range(first, last + 1 - first),
            _ => owning.into_iter().for_each(|slot| self.release_at(self.slot(slot), Type::ANY)),
        }
    }
}
