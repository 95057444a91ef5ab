//! Intrinsics: the maths functions that are done in place.

use std::cell::Cell;
use std::rc::Rc;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData};
use hotfoot_script::Kind;
use hotfoot_script::api::Intrinsic;

use super::facts::Question;
use super::state::{Source, Typed};
use super::{Emitter, Word};
use crate::runtime;

impl Emitter<'_> {
    /// The same as the function that is declared with it, which gives that kind and accepts the arguments.
    pub(super) fn intrinsic(
        &mut self,
        intrinsic: Intrinsic,
        returns: Kind,
        arguments: &[Source],
    ) -> Option<Typed> {
        if returns == Kind::Int && arguments[0].kinds().is_only(Kind::Int) {
            let words: Vec<_> = arguments
                .iter()
                .map(|&argument| self.typed(argument).map(Typed::word))
                .collect::<Option<_>>()?;
            return self.on_integers(intrinsic, &words).map(|word| Typed::new(returns, word));
        }
        let all: Vec<_> =
            arguments.iter().map(|&argument| self.components(argument)).collect::<Option<_>>()?;
        let (a, b) = (all[0], all[all.len().min(2) - 1]);
        let each = |this: &mut Self, work: &dyn Fn(&mut Self, usize) -> Word| match returns {
            Kind::Vector => Typed::vector([0, 1].map(|axis| work(this, axis))),
            _ => Typed::new(returns, work(this, 0)),
        };
        let word = match intrinsic {
            Intrinsic::Abs => return Some(each(self, &|this, axis| this.ins().fabs(a[axis]))),
            Intrinsic::Floor => return Some(each(self, &|this, axis| this.ins().floor(a[axis]))),
            Intrinsic::Lerp => return Some(each(self, &|this, axis| this.lerp(a[axis], b[axis], all[2][0]))),
            Intrinsic::Vector => return Some(Typed::vector([a[0], b[0]])),
            Intrinsic::Normalized => return Some(self.normalized(a)),
            Intrinsic::Direction => {
                let between = self.between(a, b);
                return Some(self.normalized(between));
            }
            Intrinsic::Unary(function) => self.call(function as *const (), &[a[0]], Some(F64)),
            Intrinsic::Sin | Intrinsic::Cos => {
                self.sine_and_cosine(a[0])[usize::from(matches!(intrinsic, Intrinsic::Cos))]
            }
            Intrinsic::Exp => self.exponential(a[0]),
            Intrinsic::Sqrt => self.ins().sqrt(a[0]),
            Intrinsic::Ceiling => self.ins().ceil(a[0]),
            Intrinsic::ToFloat => a[0],
            Intrinsic::Min => self.first_if(FloatCC::LessThanOrEqual, a[0], b[0]),
            Intrinsic::Max => self.first_if(FloatCC::GreaterThanOrEqual, a[0], b[0]),
            Intrinsic::Clamp => {
                let is_backwards = self.ins().fcmp(FloatCC::GreaterThan, b[0], all[2][0]);
                self.forbid(is_backwards);
                let capped = self.first_if(FloatCC::LessThan, all[2][0], a[0]);
                self.first_if(FloatCC::GreaterThan, b[0], capped)
            }
            Intrinsic::ToInt => {
                let (size, limit) = (self.ins().fabs(a[0]), self.ins().f64const(-(i64::MIN as f64)));
                let fits = self.ins().fcmp(FloatCC::LessThan, size, limit);
                self.require(fits);
                self.ins().fcvt_to_sint_sat(I64, a[0])
            }
            Intrinsic::Length => self.magnitude(a),
            Intrinsic::LengthSquared | Intrinsic::Dot => self.dot(a, b),
            Intrinsic::Distance | Intrinsic::DistanceSquared => {
                let between = self.between(b, a);
                if matches!(intrinsic, Intrinsic::Distance) {
                    self.magnitude(between)
                } else {
                    self.dot(between, between)
                }
            }
        };
        Some(Typed::new(returns, word))
    }

    fn on_integers(&mut self, intrinsic: Intrinsic, words: &[Word]) -> Option<Word> {
        Some(match (intrinsic, words) {
            (Intrinsic::ToInt, &[int]) => int,
            (Intrinsic::Min, &[a, b]) => self.ins().smin(a, b),
            (Intrinsic::Max, &[a, b]) => self.ins().smax(a, b),
            (Intrinsic::Abs, &[int]) => {
                let overflows = self.ins().icmp_imm_s(IntCC::Equal, int, i64::MIN);
                self.forbid(overflows);
                self.ins().iabs(int)
            }
            (Intrinsic::Clamp, &[int, low, high]) => {
                let is_backwards = self.ins().icmp(IntCC::SignedGreaterThan, low, high);
                self.forbid(is_backwards);
                let capped = self.ins().smin(int, high);
                self.ins().smax(capped, low)
            }
            _ => return None,
        })
    }

    fn first_if(&mut self, order: FloatCC, a: Word, b: Word) -> Word {
        let is_first = self.ins().fcmp(order, a, b);
        self.ins().select(is_first, a, b)
    }

    fn lerp(&mut self, from: Word, to: Word, weight: Word) -> Word {
        let way = self.ins().fsub(to, from);
        let part = self.ins().fmul(way, weight);
        self.ins().fadd(from, part)
    }

    fn sine_and_cosine(&mut self, angle: Word) -> [Word; 2] {
        self.answers(Question::SineAndCosine(angle), |this| {
            let both = this.argument(0).base;
            this.call(runtime::sine_and_cosine as *const (), &[angle, both], None);
            [0, size_of::<f64>()].map(|offset| this.load(F64, both, offset))
        })
    }

    /// It is worked out only if the power is not what it was last time.
    fn exponential(&mut self, power: Word) -> Word {
        let (last, bits) =
            (self.keep(Rc::new(Cell::new([0.0, 1.0]))), self.ins().bitcast(I64, MemFlagsData::new(), power));
        let (known, result) = (self.load(I64, last, 0), self.load(F64, last, size_of::<f64>()));
        let is_new = self.ins().icmp(IntCC::NotEqual, known, bits);
        self.when(is_new, [result], |this| {
            let result = this.call(runtime::exponential as *const (), &[power], Some(F64));
            this.store(power, last, 0);
            this.store(result, last, size_of::<f64>());
            [result]
        })[0]
    }

    fn between(&mut self, from: [Word; 2], to: [Word; 2]) -> [Word; 2] {
        [0, 1].map(|axis| self.ins().fsub(to[axis], from[axis]))
    }

    fn dot(&mut self, a: [Word; 2], b: [Word; 2]) -> Word {
        let [x, y] = [0, 1].map(|axis| self.ins().fmul(a[axis], b[axis]));
        self.ins().fadd(x, y)
    }

    fn magnitude(&mut self, vector: [Word; 2]) -> Word {
        let squared = self.dot(vector, vector);
        self.ins().sqrt(squared)
    }

    fn normalized(&mut self, vector: [Word; 2]) -> Typed {
        let (length, zero) = (self.magnitude(vector), self.ins().f64const(0.0));
        let has_no_length = self.ins().fcmp(FloatCC::UnorderedOrLessThanOrEqual, length, zero);
        let scaled = vector.map(|component| self.ins().fdiv(component, length));
        Typed::vector(self.when(has_no_length, scaled, |_| [zero; 2]))
    }
}
