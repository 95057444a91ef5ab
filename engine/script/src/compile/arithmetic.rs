//! Operators and maths on values in registers. Whatever could fail gives up, and the general way reports it.

use std::rc::Rc;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{AbiParam, BlockArg, InstBuilder, InstructionData, MemFlagsData, Signature};

use super::branching::Exit;
use super::emitter::Emitter;
use super::operand::{Operand, Plain, Register};
use super::shortcuts::Memo;
use super::types::{inline_cases, result_kinds};
use super::{boundary, shortcuts};
use crate::api::Intrinsic;
use crate::ir::{BinaryOp, Operation, UnaryOp};
use crate::{Kind, Kinds};

/// Floats further apart than this share of their size, plus this, differ by Rhai's measure too.
const CLEARLY: f64 = 1e-15;

impl<'a> Emitter<'a, '_> {
    pub fn unary(&mut self, operation: &'a Operation, op: UnaryOp) -> Operand<'a> {
        let (frame, operands) = (self.top(), self.operands(&operation.operands, None));
        let ty = operands[0].ty();
        let (inline, possible) = match op {
            UnaryOp::Not => (Kind::Bool.only(), Kind::Bool.only()),
            UnaryOp::Negate => {
                (Kinds::NUMBER.with(Kind::Vector), ty.possible & Kinds::NUMBER.with(Kind::Vector))
            }
            UnaryOp::Plus => (Kinds::NONE, ty.possible & Kinds::NUMBER),
        };
        let attempt = |this: &mut Self, kind, next: &mut Exit, give_up: &mut Exit| {
            Operand::Plain(match this.narrow(operands[0], kind, next).plain() {
                Plain::Bool(bool) => Plain::Bool(this.ins().icmp_imm_s(IntCC::Equal, bool, 0)),
                Plain::Float(float) => Plain::Float(this.ins().fneg(float)),
                Plain::Vector(x, y) => Plain::Vector(this.ins().fneg(x), this.ins().fneg(y)),
                int => {
                    let zero = Plain::Int(this.word(0));
                    this.calculate(BinaryOp::Subtract, zero, int, give_up)
                }
            })
        };
        self.speculate(frame, (ty.likely & inline).iter(), attempt, |this| {
            this.operate(operation, frame, &operands, None);
            this.outcome(frame, possible, ty.likely)
        })
    }

    pub fn binary(&mut self, operation: &'a Operation, op: BinaryOp) -> Operand<'a> {
        let (frame, operands) = (self.top(), self.operands(&operation.operands, None));
        let (a, b) = (operands[0], operands[1]);
        if let (BinaryOp::Equal | BinaryOp::NotEqual, Operand::Plain(Plain::Unit)) = (op, b) {
            let is_nothing = self.is_nothing(a);
            self.release(a);
            return Operand::Plain(self.equality(op, is_nothing));
        }
        let attempt = |this: &mut Self, [x, y]: [Kind; 2], next: &mut Exit, give_up: &mut Exit| {
            if x == Kind::Text {
                let texts = [this.text_of(a, next), this.text_of(b, next)];
                let are_equal = this.call(shortcuts::are_equal as *const (), &texts);
                operands.iter().for_each(|&text| this.release(text));
                return Operand::Plain(this.equality(op, are_equal));
            }
            let (a, b) = (this.narrow(a, x, next).plain(), this.narrow(b, y, next).plain());
            Operand::Plain(this.calculate(op, a, b, give_up))
        };
        let mut cases = inline_cases(op, a.ty(), b.ty());
        if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
            && (a.ty().likely & b.ty().likely).contains(Kind::Text)
        {
            cases.push([Kind::Text; 2]);
        }
        self.speculate(frame, cases, attempt, |this| {
            let owned = |operand, bit| if let Operand::Owned { .. } = operand { bit } else { 0 };
            let code = this.word(op as i64 | owned(a, 0x100) | owned(b, 0x200));
            let [left, right] = [(a, 1), (b, 2)].map(|(operand, side)| {
                let address = this.locate(operand, frame + side);
                this.address(address)
            });
            let result = this.slot_address(frame);
            this.call_checked(
                boundary::binary as *const (),
                &[code, left, right, result],
                operation.site.position,
            );
            this.outcome(
                frame,
                result_kinds(op, a.ty().possible, b.ty().possible),
                result_kinds(op, a.ty().likely, b.ty().likely),
            )
        })
    }

    /// `a op b`, for a pair that [`inline_result`](super::types::inline_result) knows.
    pub fn calculate(&mut self, op: BinaryOp, a: Plain, b: Plain, give_up: &mut Exit) -> Plain {
        match (a, b) {
            (Plain::Int(a), Plain::Int(b)) if op.is_comparison() => {
                Plain::Bool(self.ins().icmp(integer_order(op), a, b))
            }
            (Plain::Bool(a), Plain::Bool(b))
            | (Plain::Node(a), Plain::Node(b))
            | (Plain::Char(a), Plain::Char(b))
                if op.is_comparison() =>
            {
                Plain::Bool(self.ins().icmp(integer_order(op), a, b))
            }
            (Plain::Int(a), Plain::Int(b)) => Plain::Int(self.integers(op, a, b, give_up)),
            (Plain::Bool(a), Plain::Bool(b)) => Plain::Bool(self.integers(op, a, b, give_up)),
            (Plain::Vector(..), _) | (_, Plain::Vector(..)) => {
                let ([ax, ay], [bx, by]) = (self.components(a), self.components(b));
                if !op.is_comparison() {
                    return Plain::Vector(self.floats(op, ax, bx), self.floats(op, ay, by));
                }
                let (x, y) = (self.floats(BinaryOp::Equal, ax, bx), self.floats(BinaryOp::Equal, ay, by));
                let both = self.ins().band(x, y);
                self.equality(op, both)
            }
            _ => {
                let (a, b) = (self.float(a), self.float(b));
                let result = self.floats(op, a, b);
                if op.is_comparison() { Plain::Bool(result) } else { Plain::Float(result) }
            }
        }
    }

    fn equality(&mut self, op: BinaryOp, are_equal: Register) -> Plain {
        Plain::Bool(if op == BinaryOp::Equal {
            are_equal
        } else {
            self.ins().icmp_imm_s(IntCC::Equal, are_equal, 0)
        })
    }

    /// A number as a float.
    pub fn float(&mut self, number: Plain) -> Register {
        match number {
            Plain::Float(float) => float,
            Plain::Int(int) => match self.known_integer(int) {
                Some(known) => self.ins().f64const(known as f64),
                None => self.ins().fcvt_from_sint(F64, int),
            },
            _ => unreachable!("only numbers become floats"),
        }
    }

    fn components(&mut self, value: Plain) -> [Register; 2] {
        if let Plain::Vector(x, y) = value { [x, y] } else { [self.float(value); 2] }
    }

    fn definition(&self, register: Register) -> Option<&InstructionData> {
        let graph = &self.builder.func.dfg;
        graph.value_def(register).inst().map(|instruction| &graph.insts[instruction])
    }

    fn known_integer(&self, register: Register) -> Option<i64> {
        if let InstructionData::UnaryImm { imm, .. } = self.definition(register)? {
            Some(imm.bits())
        } else {
            None
        }
    }

    fn known_float(&self, register: Register) -> Option<f64> {
        if let InstructionData::UnaryIeee64 { imm, .. } = self.definition(register)? {
            Some(f64::from_bits(imm.bits()))
        } else {
            None
        }
    }

    fn integers(&mut self, op: BinaryOp, a: Register, b: Register, give_up: &mut Exit) -> Register {
        let (result, overflowed) = match op {
            BinaryOp::Add => self.ins().sadd_overflow(a, b),
            BinaryOp::Subtract => self.ins().ssub_overflow(a, b),
            BinaryOp::Multiply => self.ins().smul_overflow(a, b),
            BinaryOp::BitAnd => return self.ins().band(a, b),
            BinaryOp::BitOr => return self.ins().bor(a, b),
            BinaryOp::BitXor => return self.ins().bxor(a, b),
            BinaryOp::Divide | BinaryOp::Remainder => {
                // 0 and -1 are the divisors that can trap.
                if self.known_integer(b).is_none_or(|known| known == 0 || known == -1) {
                    let shifted = self.ins().iadd_imm_s(b, 1);
                    let is_safe = self.ins().icmp_imm_u(IntCC::UnsignedGreaterThan, shifted, 1);
                    self.require(is_safe, give_up);
                }
                return if op == BinaryOp::Divide { self.ins().sdiv(a, b) } else { self.ins().srem(a, b) };
            }
            _ => {
                let is_ordinary = self.ins().icmp_imm_u(IntCC::UnsignedLessThan, b, 64);
                self.require(is_ordinary, give_up);
                return if op == BinaryOp::ShiftLeft { self.ins().ishl(a, b) } else { self.ins().sshr(a, b) };
            }
        };
        self.forbid(overflowed, give_up);
        result
    }

    fn floats(&mut self, op: BinaryOp, a: Register, b: Register) -> Register {
        let (order, bound) = match op {
            BinaryOp::Add => return self.ins().fadd(a, b),
            BinaryOp::Subtract => return self.ins().fsub(a, b),
            BinaryOp::Multiply => return self.ins().fmul(a, b),
            BinaryOp::Divide => return self.ins().fdiv(a, b),
            BinaryOp::Remainder => return self.call_maths(boundary::remainder as *const (), &[a, b]),
            BinaryOp::Power if self.known_float(b) == Some(2.0) => return self.ins().fmul(a, a),
            BinaryOp::Power => return self.call_maths(boundary::power as *const (), &[a, b]),
            BinaryOp::Greater => (FloatCC::GreaterThan, f64::EPSILON),
            BinaryOp::GreaterOrEqual => (FloatCC::GreaterThan, -f64::EPSILON),
            BinaryOp::Less => (FloatCC::LessThan, -f64::EPSILON),
            BinaryOp::LessOrEqual => (FloatCC::LessThan, f64::EPSILON),
            BinaryOp::Equal => (FloatCC::LessThanOrEqual, f64::EPSILON),
            _ => (FloatCC::UnorderedOrGreaterThan, f64::EPSILON),
        };
        let mut difference = self.difference(a, b);
        if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) {
            difference = self.ins().fabs(difference);
        }
        let bound = self.ins().f64const(bound);
        self.ins().fcmp(order, difference, bound)
    }

    /// A number on the same side of `±EPSILON` as [`relative_difference`](crate::value::tolerance::relative_difference).
    fn difference(&mut self, a: Register, b: Register) -> Register {
        if self.known_float(b) == Some(0.0) {
            return a;
        }
        let (difference, after, close) = (self.ins().fsub(a, b), self.block(), self.block());
        let result = self.builder.append_block_param(after, F64);
        // Against a known number, its size alone will do: anything close to it is about as large.
        let margin = match self.known_float(b) {
            Some(known) => self.ins().f64const((2.0 * known.abs() + 1.0) * CLEARLY),
            None => {
                let (size, factor) = (self.ins().fabs(b), self.ins().f64const(2.0 * CLEARLY));
                let share = self.ins().fmul(size, factor);
                self.ins().fadd(share, factor)
            }
        };
        let distance = self.ins().fabs(difference);
        let is_clear = self.ins().fcmp(FloatCC::GreaterThan, distance, margin);
        self.ins().brif(is_clear, after, &[BlockArg::Value(difference)], close, &[]);
        self.in_cold(close, |this| {
            let (zero, one, infinity) =
                (this.ins().f64const(0.0), this.ins().f64const(1.0), this.ins().f64const(f64::INFINITY));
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
            let exact = this.ins().select(are_same, zero, relative);
            this.ins().jump(after, &[BlockArg::Value(exact)]);
        });
        self.enter(after);
        result
    }

    fn call_maths(&mut self, function: *const (), arguments: &[Register]) -> Register {
        let (params, returns) = (vec![AbiParam::new(F64); arguments.len()], vec![AbiParam::new(F64)]);
        let (signature, function) = (
            Signature { params, returns, call_conv: self.builder.func.signature.call_conv },
            self.pointer(function),
        );
        self.call_with(signature, function, arguments)
    }

    /// One of the memo's results for `x`, which are worked out only if `x` is not what it was last time.
    fn remember(&mut self, memo: Rc<Memo>, result: i32, x: Register) -> Register {
        let (address, bits) =
            (self.pointer(Rc::as_ptr(&memo)), self.ins().bitcast(I64, MemFlagsData::new(), x));
        let known = self.load(I64, address, 0);
        let is_new = self.ins().icmp(IntCC::NotEqual, known, bits);
        self.when(is_new, false, |this| {
            this.store(bits, address, 0);
            this.call(memo.work_out as *const (), &[address]);
        });
        self.pass.kept.push(memo);
        self.load(F64, address, 8 + 8 * result)
    }

    fn dot(&mut self, [ax, ay]: [Register; 2], [bx, by]: [Register; 2]) -> Register {
        let (x, y) = (self.ins().fmul(ax, bx), self.ins().fmul(ay, by));
        self.ins().fadd(x, y)
    }

    fn magnitude(&mut self, vector: [Register; 2]) -> Register {
        let squared = self.dot(vector, vector);
        self.ins().sqrt(squared)
    }

    /// The same as the function that is declared with it, on arguments that that accepts.
    pub fn intrinsic(&mut self, intrinsic: Intrinsic, arguments: &[Plain], give_up: &mut Exit) -> Plain {
        let (first, last) = (arguments[0], arguments[arguments.len() - 1]);
        match (intrinsic, first, last) {
            (Intrinsic::ToInt, Plain::Int(_), _) => return first,
            (Intrinsic::Min, Plain::Int(a), Plain::Int(b)) => return Plain::Int(self.ins().smin(a, b)),
            (Intrinsic::Max, Plain::Int(a), Plain::Int(b)) => return Plain::Int(self.ins().smax(a, b)),
            (Intrinsic::Abs, Plain::Int(int), _) => {
                let overflows = self.ins().icmp_imm_s(IntCC::Equal, int, i64::MIN);
                self.forbid(overflows, give_up);
                return Plain::Int(self.ins().iabs(int));
            }
            _ => {}
        }
        let a = self.components(first);
        let b = if arguments.len() == 1 { a } else { self.components(last) };
        Plain::Float(match intrinsic {
            Intrinsic::Unary(function) => self.call_maths(function as *const (), &[a[0]]),
            Intrinsic::Exp => self.remember(Rc::new(Memo::new(shortcuts::exp)), 0, a[0]),
            Intrinsic::Sin => self.remember(self.pass.sines.clone(), 0, a[0]),
            Intrinsic::Cos => self.remember(self.pass.sines.clone(), 1, a[0]),
            Intrinsic::Vector => return Plain::Vector(a[0], b[0]),
            Intrinsic::Sqrt => self.ins().sqrt(a[0]),
            Intrinsic::Abs => self.ins().fabs(a[0]),
            Intrinsic::ToFloat => a[0],
            Intrinsic::Min | Intrinsic::Max => {
                let order = if let Intrinsic::Min = intrinsic {
                    FloatCC::LessThanOrEqual
                } else {
                    FloatCC::GreaterThanOrEqual
                };
                let is_first = self.ins().fcmp(order, a[0], b[0]);
                self.ins().select(is_first, a[0], b[0])
            }
            Intrinsic::ToInt => {
                let (size, limit) = (self.ins().fabs(a[0]), self.ins().f64const(-(i64::MIN as f64)));
                let fits = self.ins().fcmp(FloatCC::LessThan, size, limit);
                self.require(fits, give_up);
                return Plain::Int(self.ins().fcvt_to_sint_sat(I64, a[0]));
            }
            Intrinsic::Length => self.magnitude(a),
            Intrinsic::LengthSquared | Intrinsic::Dot => self.dot(a, b),
            Intrinsic::Distance => {
                let between = [self.ins().fsub(a[0], b[0]), self.ins().fsub(a[1], b[1])];
                self.magnitude(between)
            }
            Intrinsic::Normalized => return self.normalized(a),
            Intrinsic::Direction => {
                let between = [self.ins().fsub(b[0], a[0]), self.ins().fsub(b[1], a[1])];
                return self.normalized(between);
            }
        })
    }

    fn normalized(&mut self, vector: [Register; 2]) -> Plain {
        let (length, zero) = (self.magnitude(vector), self.ins().f64const(0.0));
        let has_length = self.ins().fcmp(FloatCC::GreaterThan, length, zero);
        let [x, y] = vector.map(|component| self.ins().fdiv(component, length));
        Plain::Vector(self.ins().select(has_length, x, zero), self.ins().select(has_length, y, zero))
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
