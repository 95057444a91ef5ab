//! The tests of a `switch`.

use std::rc::Rc;

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I64;
use hotfoot_script::bytecode::{Operand, Register};
use hotfoot_script::ir::{BinaryOp, RangeCase};
use hotfoot_script::{Kind, Value};

use super::Emitter;
use super::state::{Source, Typed};

/// Values of a `switch` that are told apart by comparing.
const FEW_CASES: usize = 16;
/// A state machine reaches its states one by one, so a `switch` may miss this often before it is compiled in general.
const MOST_SETBACKS: u8 = 6;

impl Emitter<'_> {
    /// Which group of a `switch` a value is in, if it is one of the few that have been met.
    pub(super) fn case(
        &mut self,
        to: Option<Register>,
        operand: Operand,
        known: &[(Value, i64)],
    ) -> Option<()> {
        let source = self.source(operand, 0);
        let is_alike =
            |(value, _): &(Value, _)| source.kinds().is_only(value.kind()) && value.kind() != Kind::Vector;
        if self.note.setbacks > MOST_SETBACKS
            || known.is_empty()
            || known.len() > FEW_CASES
            || !known.iter().all(is_alike)
        {
            return None;
        }
        let (subject, exit, after) =
            (Source::Typed(self.typed(source)?), self.side_exit(), self.builder.create_block());
        let group = self.builder.append_block_param(after, I64);
        for (value, number) in known {
            let value = Rc::new(value.clone());
            let literal = Source::Typed(self.constant(&value));
            self.output.kept.push(value);
            let (is_it, next) =
                (self.calculate(BinaryOp::Equal, subject, literal)?.word(), self.builder.create_block());
            let number = self.ins().iconst(I64, *number);
            self.ins().brif(is_it, after, &[number.into()], next, &[]);
            self.builder.switch_to_block(next);
        }
        self.ins().jump(exit, &[]);
        self.builder.switch_to_block(after);
        self.conclude(to, Source::Typed(Typed::new(Kind::Int, group)), [operand]);
        Some(())
    }

    pub(super) fn in_range(
        &mut self,
        to: Option<Register>,
        operand: Operand,
        range: &RangeCase,
    ) -> Option<()> {
        let (start, end, below) = match range {
            RangeCase::ExclusiveInt(range, _) => (range.start, range.end, IntCC::SignedLessThan),
            RangeCase::InclusiveInt(range, _) => (*range.start(), *range.end(), IntCC::SignedLessThanOrEqual),
        };
        let source = self.source(operand, 0);
        let int = self.typed(source).filter(|value| value.kind == Kind::Int)?.word();
        let (is_above, is_below) = (
            self.ins().icmp_imm_s(IntCC::SignedGreaterThanOrEqual, int, start),
            self.ins().icmp_imm_s(below, int, end),
        );
        let is_within = self.ins().band(is_above, is_below);
        self.conclude(to, Source::Typed(Typed::new(Kind::Bool, is_within)), [operand]);
        Some(())
    }
}
