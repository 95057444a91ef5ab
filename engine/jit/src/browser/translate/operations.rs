//! The IR's operations on numbers and memory, as far as the emitter uses them. Each leaves its results on the stack.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{Inst, InstructionData, Opcode, Value};
use wasm_encoder::Instruction::{self, *};
use wasm_encoder::MemArg;

use super::Translator;

/// A product whose estimate in floats is below this cannot overflow. The few that are just above it, and still fit, are
/// said to overflow too, which only leaves them to the interpreter.
const SAFE_PRODUCT: f64 = 9.223e18;

/// For 32 bits, and for 64.
fn comparison(condition: IntCC) -> [Instruction<'static>; 2] {
    match condition {
        IntCC::Equal => [I32Eq, I64Eq],
        IntCC::NotEqual => [I32Ne, I64Ne],
        IntCC::SignedLessThan => [I32LtS, I64LtS],
        IntCC::SignedLessThanOrEqual => [I32LeS, I64LeS],
        IntCC::SignedGreaterThan => [I32GtS, I64GtS],
        IntCC::SignedGreaterThanOrEqual => [I32GeS, I64GeS],
        IntCC::UnsignedLessThan => [I32LtU, I64LtU],
        IntCC::UnsignedLessThanOrEqual => [I32LeU, I64LeU],
        IntCC::UnsignedGreaterThan => [I32GtU, I64GtU],
        IntCC::UnsignedGreaterThanOrEqual => [I32GeU, I64GeU],
    }
}

fn float_comparison(condition: FloatCC) -> Option<&'static [Instruction<'static>]> {
    Some(match condition {
        FloatCC::Equal => &[F64Eq],
        FloatCC::NotEqual => &[F64Ne],
        FloatCC::LessThan => &[F64Lt],
        FloatCC::LessThanOrEqual => &[F64Le],
        FloatCC::GreaterThan => &[F64Gt],
        FloatCC::GreaterThanOrEqual => &[F64Ge],
        FloatCC::UnorderedOrLessThan => &[F64Ge, I32Eqz],
        FloatCC::UnorderedOrLessThanOrEqual => &[F64Gt, I32Eqz],
        FloatCC::UnorderedOrGreaterThan => &[F64Le, I32Eqz],
        FloatCC::UnorderedOrGreaterThanOrEqual => &[F64Lt, I32Eqz],
        _ => return None,
    })
}

impl Translator<'_> {
    /// Pushes the values, and then does the instructions.
    fn apply(&mut self, values: &[Value], instructions: &[Instruction]) {
        values.iter().for_each(|&value| self.push(value));
        instructions.iter().for_each(|instruction| _ = self.body.instruction(instruction));
    }

    pub(super) fn operation(&mut self, inst: Inst) -> Result<(), String> {
        let dfg = &self.function.dfg;
        let (data, all) = (dfg.insts[inst], dfg.inst_args(inst));
        let given = all.first().map(|&first| dfg.value_type(first));
        let made = dfg.inst_results(inst).first().map(|&result| dfg.value_type(result));
        let sized =
            |[narrow, wide]: [Instruction<'static>; 2]| if given == Some(I64) { wide } else { narrow };
        let offset = data.load_store_offset().unwrap_or_default() as u64;
        let at = MemArg { offset, align: 0, target: Default::default(), ordering: None };
        let unknown = || format!("WebAssembly is not made for `{}`", dfg.display_inst(inst));
        let single = match (data.opcode(), data, all) {
            (Opcode::Load | Opcode::AtomicLoad, ..) => match made {
                Some(I8) => I32Load8U(at),
                Some(I64) => I64Load(at),
                Some(F64) => F64Load(at),
                _ => I32Load(at),
            },
            (Opcode::Store, _, &[value, address]) => {
                let store = match given {
                    Some(I8) => I32Store8(at),
                    Some(F64) => F64Store(at),
                    _ => sized([I32Store(at), I64Store(at)]),
                };
                self.apply(&[address, value], &[store]);
                return Ok(());
            }
            (Opcode::Trap, ..) => Unreachable,
            (Opcode::Iadd, ..) => sized([I32Add, I64Add]),
            (Opcode::Isub, ..) => sized([I32Sub, I64Sub]),
            (Opcode::Sdiv, ..) => sized([I32DivS, I64DivS]),
            (Opcode::Srem, ..) => sized([I32RemS, I64RemS]),
            (Opcode::Band, ..) => sized([I32And, I64And]),
            (Opcode::Bor, ..) => sized([I32Or, I64Or]),
            (Opcode::Bxor, ..) => sized([I32Xor, I64Xor]),
            (Opcode::Ishl, _, &[a, b]) if self.class(a) == self.class(b) => sized([I32Shl, I64Shl]),
            (Opcode::Sshr, _, &[a, b]) if self.class(a) == self.class(b) => sized([I32ShrS, I64ShrS]),
            (_, InstructionData::IntCompare { cond, .. }, _) => sized(comparison(cond)),
            (Opcode::Fadd, ..) => F64Add,
            (Opcode::Fsub, ..) => F64Sub,
            (Opcode::Fmul, ..) => F64Mul,
            (Opcode::Fdiv, ..) => F64Div,
            (Opcode::Fmin, ..) => F64Min,
            (Opcode::Fmax, ..) => F64Max,
            (Opcode::Fneg, ..) => F64Neg,
            (Opcode::Fabs, ..) => F64Abs,
            (Opcode::Sqrt, ..) => F64Sqrt,
            (Opcode::Floor, ..) => F64Floor,
            (Opcode::Ceil, ..) => F64Ceil,
            (Opcode::FcvtFromSint, ..) => sized([F64ConvertI32S, F64ConvertI64S]),
            (Opcode::FcvtToSintSat, ..) if made == Some(I64) => I64TruncSatF64S,
            (Opcode::Bitcast, ..) => sized([I64ReinterpretF64, F64ReinterpretI64]),
            (Opcode::Uextend, ..) if made == Some(I64) => I64ExtendI32U,
            (Opcode::Uextend, ..) => Nop,
            (Opcode::Ireduce, ..) if made != Some(I8) => I32WrapI64,
            _ => return self.sequence(data, all, sized).ok_or_else(unknown),
        };
        self.apply(all, &[single]);
        Ok(())
    }

    /// The operations that WebAssembly has no one instruction for.
    fn sequence(
        &mut self,
        data: InstructionData,
        all: &[Value],
        sized: impl Fn([Instruction<'static>; 2]) -> Instruction<'static>,
    ) -> Option<()> {
        let mut choose = |a, b, condition| self.apply(&[a, b, a, b], &[sized(comparison(condition)), Select]);
        match (data.opcode(), all) {
            (Opcode::Smin, &[a, b]) => choose(a, b, IntCC::SignedLessThan),
            (Opcode::Smax, &[a, b]) => choose(a, b, IntCC::SignedGreaterThan),
            (Opcode::Umax, &[a, b]) => choose(a, b, IntCC::UnsignedGreaterThan),
            (Opcode::Fcmp, _) => self.apply(all, float_comparison(data.fp_cond_code()?)?),
            (Opcode::Ireduce, _) => self.apply(all, &[sized([Nop, I32WrapI64]), I32Const(0xff), I32And]),
            (Opcode::Select, &[condition, a, b]) => {
                self.apply(&[a, b], &[]);
                self.push_condition(condition);
                self.ins().select();
            }
            (Opcode::Iabs, &[a]) => {
                self.apply(&[a], &[I64Const(0)]);
                self.apply(&[a], &[I64Sub]);
                self.apply(&[a], &[I64Const(0), I64GeS, Select]);
            }
            // It has overflowed if it is on the wrong side of `a` for the sign of `b`.
            (opcode @ (Opcode::SaddOverflow | Opcode::SsubOverflow), &[a, b]) => {
                let (operation, side) =
                    if opcode == Opcode::SaddOverflow { (I64Add, I64LtS) } else { (I64Sub, I64GtS) };
                (0..2).for_each(|_| self.apply(all, std::slice::from_ref(&operation)));
                self.apply(&[a], std::slice::from_ref(&side));
                self.apply(&[b], &[I64Const(0), I64LtS, I32Xor]);
            }
            (Opcode::SmulOverflow, _) => {
                self.apply(all, &[I64Mul]);
                all.iter().for_each(|&factor| self.apply(&[factor], &[F64ConvertI64S]));
                self.apply(&[], &[F64Mul, F64Abs, F64Const(SAFE_PRODUCT.into()), F64Ge]);
            }
            _ => return None,
        }
        Some(())
    }
}
