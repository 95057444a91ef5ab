//! `for` loops over ranges, arrays and strings. See [`hotfoot_script::operate::iteration`] for their three registers.

use std::rc::Rc;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use hotfoot_script::bytecode::{Operand, Register};
use hotfoot_script::ir::{BinaryOp, Op, Site};
use hotfoot_script::operate::iteration;
use hotfoot_script::{Kind, Kinds, Value};

use super::memory::{Place, Region};
use super::state::{Held, Source, Typed};
use super::{Emitter, Word};

impl Emitter<'_> {
    pub(super) fn iterate(&mut self, state: Register, range: Option<&Rc<Site>>, operands: &[Operand]) {
        if self.speculate(|this| this.iterate_quickly(state, range, operands)).is_some() {
            return;
        }
        let range = range.cloned();
        self.pass(operands, 3);
        self.slow_path_on::<3>(state, 3 + operands.len(), move |vm, values| {
            let (state, operands) = values.split_at_mut(3);
            iteration::start(vm, range.as_deref(), operands)
                .map(|mut values| state.swap_with_slice(&mut values))
                .map(|()| Value::Unit)
        });
        (1..3).for_each(|counter| self.unbox_register(self.index(state + counter), Kind::Int));
        self.unbox_afterwards(state, self.note.result);
    }

    fn iterate_quickly(
        &mut self,
        state: Register,
        range: Option<&Rc<Site>>,
        operands: &[Operand],
    ) -> Option<()> {
        let sources: Vec<_> =
            operands.iter().enumerate().map(|(number, &operand)| self.source(operand, number)).collect();
        let values: Vec<_> = sources.into_iter().map(|source| self.typed(source)).collect::<Option<_>>()?;
        let (zero, one) = (self.ins().iconst(I64, 0), self.ins().iconst(I64, 1));
        let (items, cursor, left) = match (range, &values[..]) {
            (None, &[array @ Typed { kind: Kind::Array | Kind::Text, .. }]) => {
                self.own(operands[0], 0);
                (array, zero, self.length(array))
            }
            (Some(site), &[from @ Typed { kind: Kind::Int, .. }, to @ Typed { kind: Kind::Int, .. }]) => {
                let end = match site.op {
                    Op::Binary(BinaryOp::RangeInclusive) => self.integers(BinaryOp::Add, to.word(), one)?,
                    _ => to.word(),
                };
                let end = self.ins().smax(end, from.word());
                operands.iter().for_each(|&operand| self.forget_plain(operand));
                (Typed::new(Kind::Int, one), from.word(), self.ins().isub(end, from.word()))
            }
            _ => return None,
        };
        self.define(self.index(state), Source::Typed(items));
        self.set_counters(state, cursor, left);
        Some(())
    }

    fn set_counters(&mut self, state: Register, cursor: Word, left: Word) {
        for (register, word) in [(state + 1, cursor), (state + 2, left)] {
            self.set_held(
                self.index(register),
                Held::Typed { value: Typed::new(Kind::Int, word), is_stored: false },
            );
        }
    }

    pub(super) fn next(&mut self, state: Register, item: Register, done: usize) {
        let held = [0, 1, 2].map(|part| self.held(state + part));
        let may_be_quick =
            |kind| kind == Kind::Int || (matches!(kind, Kind::Array | Kind::Text) && self.note.setbacks == 0);
        let [
            Held::Typed { value: items, .. },
            Held::Typed { value: cursor, .. },
            Held::Typed { value: left, .. },
        ] = held
        else {
            return self.next_slowly(state, item, done);
        };
        if !may_be_quick(items.kind) {
            return self.next_slowly(state, item, done);
        }
        let is_done = self.ins().icmp_imm_s(IntCC::Equal, left.word(), 0);
        self.branch(is_done, true, done);
        if !self.is_reachable {
            return;
        }
        let (value, step) = if items.kind == Kind::Int {
            (Source::Typed(cursor), items.word())
        } else if items.kind == Kind::Text {
            let (char, one) = (self.byte(items, cursor.word()), self.ins().iconst(I64, 1));
            let is_ascii = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, char.word(), 0x80);
            self.require(is_ascii);
            (Source::Typed(char), one)
        } else {
            let base = self.item_address(items.word(), cursor.word());
            let found = Source::At(
                Place { base, offset: hotfoot_script::Array::ITEMS, region: Region::Item },
                self.note.result,
            );
            (self.typed(found).map_or(found, Source::Typed), self.ins().iconst(I64, 1))
        };
        let (cursor, left) = (self.ins().iadd(cursor.word(), step), self.ins().iadd_imm_s(left.word(), -1));
        self.set_counters(state, cursor, left);
        self.conclude(Some(item), value, []);
    }

    /// The cursor becomes `()` at the end.
    fn next_slowly(&mut self, state: Register, item: Register, done: usize) {
        let kind = self.held(state).kind();
        self.slow_path_on::<3>(state, 3, |_, state| {
            let mut item = Value::Unit;
            iteration::next(state, &mut item).map(|has_more| if has_more { item } else { state[1].take() })
        });
        let cursor = self.in_frame(self.index(state + 1));
        let is_done = self.has_kind(cursor, Kind::Unit);
        self.branch(is_done, true, done);
        (1..3).for_each(|counter| self.unbox_register(self.index(state + counter), Kind::Int));
        kind.inspect(|&kind| self.unbox_register(self.index(state), kind));
        self.take_result(Some(item), if kind == Some(Kind::Text) { Kind::Char.only() } else { Kinds::ANY });
    }
}
