//! Operators on unboxed values. Whatever would fail takes the exit, and the interpreter reports it.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I32, I64};
use cranelift_codegen::ir::{InstBuilder, InstructionData};
use hotfoot_script::bytecode::{Operand, Register};
use hotfoot_script::ir::{BinaryOp, UnaryOp};
use hotfoot_script::{Kind, Kinds, Text, Value, offsets, operate};

use super::facts::Question;
use super::state::{Source, Typed};
use super::{Emitter, Word};
use crate::runtime;

/// Floats further apart than this share of their size, plus this, differ by Rhai's measure too.
const CLEARLY: f64 = 1e-15;

impl Emitter<'_> {
    pub(super) fn unary(&mut self, op: UnaryOp, to: Register, operand: Operand) {
        let result = self.speculate(|this| {
            let source = this.source(operand, 0);
            let value = this.typed(source)?;
            let word = match (op, value.kind) {
                (UnaryOp::Not, Kind::Bool) => this.ins().bxor_imm_u(value.word(), 1),
                (UnaryOp::Negate, Kind::Float) => this.ins().fneg(value.word()),
                (UnaryOp::Negate, Kind::Vector) => {
                    return Some(Typed::vector(value.words.map(|word| this.ins().fneg(word))));
                }
                (UnaryOp::Negate, Kind::Int) => {
                    let zero = this.ins().iconst(I64, 0);
                    this.integers(BinaryOp::Subtract, zero, value.word())?
                }
                _ => return None,
            };
            Some(Typed::new(value.kind, word))
        });
        if let Some(result) = result {
            return self.conclude(Some(to), Source::Typed(result), [operand]);
        }
        self.pass(&[operand], 0);
        self.slow_path(1, move |vm, values| operate::unary(vm, op, &values[0]));
        self.take_result(Some(to), Kinds::ANY);
    }

    fn calculate_on(&mut self, op: BinaryOp, [a, b]: [Operand; 2]) -> Option<Typed> {
        let (a, b) = (self.source(a, 0), self.source(b, 1));
        self.speculate(|this| this.calculate(op, a, b))
    }

    pub(super) fn binary(&mut self, op: BinaryOp, to: Register, operands: [Operand; 2]) {
        if let Some(result) = self.calculate_on(op, operands) {
            return self.conclude(Some(to), Source::Typed(result), operands);
        }
        self.pass(&operands, 0);
        self.slow_path(2, move |vm, values| {
            let (a, b) = values.split_at_mut(1);
            operate::binary(vm, op, &mut a[0], &b[0])
        });
        self.take_result(Some(to), Kinds::ANY);
    }

    pub(super) fn compare(&mut self, op: BinaryOp, operands: [Operand; 2]) -> Word {
        if let Some(result) = self.calculate_on(op, operands) {
            self.release_moved(operands);
            return result.word();
        }
        self.pass(&operands, 0);
        self.slow_condition(2, move |vm, values| {
            let (a, b) = values.split_at_mut(1);
            operate::condition(vm, &operate::binary(vm, op, &mut a[0], &b[0])?)
        })
    }

    pub(super) fn apply(&mut self, op: BinaryOp, variable: Register, operand: Operand) {
        let (a, b) = (self.source_at(self.index(variable), self.note.end), self.source(operand, 0));
        if let Some(result) = self.speculate(|this| this.calculate(op, a, b)) {
            return self.conclude(Some(variable), Source::Typed(result), [operand]);
        }
        if op == BinaryOp::Add && self.speculate(|this| this.append(variable, operand)).is_some() {
            return;
        }
        self.pass(&[operand], 1);
        self.slow_path_on::<1>(variable, 2, move |vm, values| {
            let operand = values[1].take();
            operate::apply(vm, op, &mut values[0], operand).map(|()| Value::Unit)
        });
        self.unbox_afterwards(variable, self.note.result);
    }

    /// The result owns nothing.
    pub(super) fn calculate(&mut self, op: BinaryOp, a: Source, b: Source) -> Option<Typed> {
        use BinaryOp::{Add, Divide, Equal, Multiply, NotEqual, Subtract};
        let (is_equality, nothing) = (matches!(op, Equal | NotEqual), Source::Typed(Typed::unit()));
        let [left, right] = [a, b].map(Source::kinds);
        let is_number = |kinds: Kinds| kinds != Kinds::NONE && kinds.is_within(Kinds::NUMBER);
        if is_equality && (a == nothing || b == nothing) {
            let is_nothing = match if a == nothing { b } else { a } {
                Source::Typed(other) => self.ins().iconst(I8, i64::from(other.kind == Kind::Unit)),
                Source::At(place, _) => self.has_kind(place, Kind::Unit),
            };
            return Some(self.equality(op, is_nothing));
        }
        if is_number(left) && is_number(right) && (left.is_only(Kind::Float) || right.is_only(Kind::Float)) {
            let (a, b) = (self.float(a)?, self.float(b)?);
            return Some(Typed::new(
                if op.is_comparison() { Kind::Bool } else { Kind::Float },
                self.floats(op, a, b)?,
            ));
        }
        let on_vectors = match (left.is_only(Kind::Vector), right.is_only(Kind::Vector)) {
            (true, true) => is_equality || matches!(op, Add | Subtract | Multiply | Divide),
            (true, _) => is_number(right) && matches!(op, Multiply | Divide),
            (_, is_vector) => is_vector && is_number(left) && op == Multiply,
        };
        if on_vectors {
            let (a, b, each) =
                (self.components(a)?, self.components(b)?, if is_equality { Equal } else { op });
            let [x, y] = [self.floats(each, a[0], b[0])?, self.floats(each, a[1], b[1])?];
            let both = is_equality.then(|| self.ins().band(x, y));
            return Some(both.map_or(Typed::vector([x, y]), |both| self.equality(op, both)));
        }
        let kind = left.single().filter(|_| left == right)?;
        let (a, b) = (self.typed(a)?.word(), self.typed(b)?.word());
        let word = match kind {
            Kind::Int if !op.is_comparison() => {
                return self.integers(op, a, b).map(|word| Typed::new(kind, word));
            }
            Kind::Int | Kind::Char if op.is_comparison() => self.ins().icmp(integer_order(op), a, b),
            Kind::Bool | Kind::Node if is_equality => self.ins().icmp(integer_order(op), a, b),
            Kind::Text if is_equality => {
                let are_equal = self.texts_equal(a, b);
                return Some(self.equality(op, are_equal));
            }
            _ => return None,
        };
        Some(Typed::new(Kind::Bool, word))
    }

    fn equality(&mut self, op: BinaryOp, are_equal: Word) -> Typed {
        Typed::new(
            Kind::Bool,
            if op == BinaryOp::Equal { are_equal } else { self.ins().bxor_imm_u(are_equal, 1) },
        )
    }

    /// Only different strings of one length are compared, and not if both are interned.
    fn texts_equal(&mut self, a: Word, b: Word) -> Word {
        let are_same = self.ins().icmp(IntCC::Equal, a, b);
        let [first, second] = [a, b].map(|text| self.load(I32, text, offsets::LENGTH));
        let are_alike = self.ins().icmp(IntCC::Equal, first, second);
        let [first, second] = [a, b].map(|text| self.load(I8, text, Text::IS_INTERNED));
        let (are_interned, differ) = (self.ins().band(first, second), self.ins().bxor(are_alike, are_same));
        let is_open = self.ins().icmp(IntCC::UnsignedGreaterThan, differ, are_interned);
        self.when(is_open, [are_same], |this| {
            let answer = this.call(runtime::are_equal as *const (), &[a, b], Some(this.pointer));
            [this.ins().ireduce(I8, answer)]
        })[0]
    }

    /// A number as a float, whichever kind it turns out to be.
    pub(super) fn float(&mut self, number: Source) -> Option<Word> {
        if let Source::At(place, Kinds::NUMBER) = number {
            let (is_int, is_float) = (self.has_kind(place, Kind::Int), self.has_kind(place, Kind::Float));
            let is_number = self.ins().bor(is_int, is_float);
            self.require(is_number);
            let (int, float) = (self.load_payload(place, Kind::Int), self.load_payload(place, Kind::Float));
            return Some(
                self.when(is_int, [float.word()], |this| [this.ins().fcvt_from_sint(F64, int.word())])[0],
            );
        }
        let value = self.typed(number)?;
        match value.kind {
            Kind::Float => Some(value.word()),
            Kind::Int if let Some(known) = self.known_integer(value.word()) => {
                Some(self.ins().f64const(known as f64))
            }
            Kind::Int => Some(self.ins().fcvt_from_sint(F64, value.word())),
            _ => None,
        }
    }

    /// A vector's, or a number twice.
    pub(super) fn components(&mut self, source: Source) -> Option<[Word; 2]> {
        if source.kinds().is_only(Kind::Vector) {
            self.typed(source).map(|vector| vector.words)
        } else {
            self.float(source).map(|it| [it; 2])
        }
    }

    pub(super) fn integers(&mut self, op: BinaryOp, a: Word, b: Word) -> Option<Word> {
        let known = self.known_integer(b);
        let checked = |this: &mut Self| {
            let (result, overflowed) = match op {
                BinaryOp::Add => this.ins().sadd_overflow(a, b),
                BinaryOp::Subtract => this.ins().ssub_overflow(a, b),
                _ => this.ins().smul_overflow(a, b),
            };
            this.forbid(overflowed);
            result
        };
        Some(match op {
            // An index such as `i + 1` is then the same word each time, and its item is found once.
            BinaryOp::Add if let Some(known) = known => self.answer(Question::Sum(a, known), checked),
            BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply => checked(self),
            BinaryOp::BitAnd => self.ins().band(a, b),
            BinaryOp::BitOr => self.ins().bor(a, b),
            BinaryOp::BitXor => self.ins().bxor(a, b),
            BinaryOp::Divide | BinaryOp::Remainder => {
                // 0 and -1 are the divisors that can trap.
                if known.is_none_or(|known| known == 0 || known == -1) {
                    let shifted = self.ins().iadd_imm_s(b, 1);
                    let is_safe = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, shifted, 1);
                    self.require(is_safe);
                }
                if op == BinaryOp::Divide { self.ins().sdiv(a, b) } else { self.ins().srem(a, b) }
            }
            BinaryOp::ShiftLeft | BinaryOp::ShiftRight => {
                if known.is_none_or(|known| !(0..64).contains(&known)) {
                    let is_ordinary = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, b, 64);
                    self.require(is_ordinary);
                }
                if op == BinaryOp::ShiftLeft { self.ins().ishl(a, b) } else { self.ins().sshr(a, b) }
            }
            BinaryOp::Power if known == Some(2) => return self.integers(BinaryOp::Multiply, a, a),
            _ => return None,
        })
    }

    fn known_float(&self, word: Word) -> Option<f64> {
        if let InstructionData::UnaryIeee64 { imm, .. } = self.definition(word)? {
            Some(f64::from_bits(imm.bits()))
        } else {
            None
        }
    }

    fn floats(&mut self, op: BinaryOp, a: Word, b: Word) -> Option<Word> {
        Some(match op {
            BinaryOp::Add => self.ins().fadd(a, b),
            BinaryOp::Subtract => self.ins().fsub(a, b),
            BinaryOp::Multiply => self.ins().fmul(a, b),
            BinaryOp::Divide => self.ins().fdiv(a, b),
            BinaryOp::Remainder => self.call(runtime::remainder as *const (), &[a, b], Some(F64)),
            BinaryOp::Power if self.known_float(b) == Some(2.0) => self.ins().fmul(a, a),
            BinaryOp::Power => self.call(runtime::power as *const (), &[a, b], Some(F64)),
            _ if op.is_comparison() => self.compare_floats(op, a, b),
            _ => return None,
        })
    }

    fn compare_floats(&mut self, op: BinaryOp, a: Word, b: Word) -> Word {
        let (order, bound) = match op {
            BinaryOp::Greater => (FloatCC::GreaterThan, f64::EPSILON),
            BinaryOp::GreaterOrEqual => (FloatCC::GreaterThan, -f64::EPSILON),
            BinaryOp::Less => (FloatCC::LessThan, -f64::EPSILON),
            BinaryOp::LessOrEqual => (FloatCC::LessThan, f64::EPSILON),
            BinaryOp::Equal => (FloatCC::LessThanOrEqual, f64::EPSILON),
            _ => (FloatCC::UnorderedOrGreaterThan, f64::EPSILON),
        };
        let difference = self.difference(a, b);
        let difference = if op.is_ordering() { difference } else { self.ins().fabs(difference) };
        let bound = self.ins().f64const(bound);
        self.ins().fcmp(order, difference, bound)
    }

    /// A number on the same side of `±EPSILON` as the relative difference by which Rhai compares floats.
    fn difference(&mut self, a: Word, b: Word) -> Word {
        if self.known_float(b) == Some(0.0) {
            return a;
        }
        let difference = self.ins().fsub(a, b);
        // The size of one alone will do: anything close to it is about as large.
        let margin = match self.known_float(b) {
            Some(known) => self.ins().f64const((2.0 * known.abs() + 1.0) * CLEARLY),
            None => {
                let (size, factor) = (self.ins().fabs(b), self.ins().f64const(2.0 * CLEARLY));
                let share = self.ins().fmul(size, factor);
                self.ins().fadd(share, factor)
            }
        };
        let distance = self.ins().fabs(difference);
        let is_close = self.ins().fcmp(FloatCC::UnorderedOrLessThanOrEqual, distance, margin);
        self.when(is_close, [difference], |this| {
            let [zero, one, infinity] = [0.0, 1.0, f64::INFINITY].map(|float| this.ins().f64const(float));
            let (size_a, size_b) = (this.ins().fabs(a), this.ins().fabs(b));
            let (smaller, larger) = (this.ins().fmin(size_a, size_b), this.ins().fmax(size_a, size_b));
            let (has_zero, has_infinity) = (
                this.ins().fcmp(FloatCC::Equal, smaller, zero),
                this.ins().fcmp(FloatCC::Equal, larger, infinity),
            );
            let is_absolute = this.ins().bor(has_zero, has_infinity);
            let scale = this.ins().select(is_absolute, one, larger);
            let (relative, are_same) =
                (this.ins().fdiv(difference, scale), this.ins().fcmp(FloatCC::Equal, a, b));
            [this.ins().select(are_same, zero, relative)]
        })[0]
    }
}

fn integer_order(op: BinaryOp) -> IntCC {
    match op {
        BinaryOp::Equal => IntCC::Equal,
        BinaryOp::NotEqual => IntCC::NotEqual,
        BinaryOp::Less => IntCC::SignedLessThan,
        BinaryOp::LessOrEqual => IntCC::SignedLessThanOrEqual,
        BinaryOp::Greater => IntCC::SignedGreaterThan,
        _ => IntCC::SignedGreaterThanOrEqual,
    }
}
