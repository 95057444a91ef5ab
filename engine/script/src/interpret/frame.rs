//! The registers of a running function.

use std::rc::Rc;

use crate::bytecode::{Call, Operand, Operation, Register, Root};
use crate::ir::BinaryOp;
use crate::operate::{float_arithmetic, on_numbers, operate};
use crate::value::with_values;
use crate::{Instance, Result, Value, Vm};

pub(super) struct Frame<'a> {
    pub vm: &'a Vm,
    pub this: &'a Rc<Instance>,
    pub registers: &'a mut [Value],
    pub constants: &'a [Value],
}

impl Frame<'_> {
    #[inline(always)]
    pub fn peek(&self, operand: Operand) -> &Value {
        // Without a branch, which would be hard to predict.
        let (Operand::Copy(index) | Operand::Move(index) | Operand::Constant(index)) = operand;
        &std::hint::select_unpredictable(
            matches!(operand, Operand::Constant(_)),
            self.constants,
            self.registers,
        )[index as usize]
    }

    #[inline(always)]
    pub fn fetch(&mut self, operand: Operand) -> Value {
        if let Operand::Move(register) = operand {
            self.registers[register as usize].take()
        } else {
            self.peek(operand).clone()
        }
    }

    /// Ends the use of an operand that was only looked at.
    #[inline(always)]
    pub fn release(&mut self, operand: Operand) {
        if let Operand::Move(register) = operand {
            self.clear(register);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, register: Register) {
        let value = &mut self.registers[register as usize];
        if value.kind().owns() {
            value.set(Value::Unit);
        }
    }

    #[inline(always)]
    pub fn set(&mut self, register: Register, value: Value) {
        self.registers[register as usize].set(value);
    }

    /// Does an operator on numbers and vectors, and gives whether it could.
    #[inline(always)]
    pub fn calculate(&mut self, op: BinaryOp, to: Register, a: Operand, b: Operand) -> bool {
        // The usual case apart, so that its result need not meet the others' in memory.
        if let (&Value::Float(a), &Value::Float(b)) = (self.peek(a), self.peek(b)) {
            return float_arithmetic(op, a, b).map(|result| self.set(to, Value::Float(result))).is_some();
        }
        on_numbers(op, self.peek(a), self.peek(b)).map(|result| self.set(to, result)).is_some()
    }

    #[inline(never)]
    pub fn call(&mut self, to: Option<Register>, call: &Call) -> Result<()> {
        let (called, mut result) = (self.this.binding.specialization(&call.function), Value::Unit);
        self.with_fetched(&call.arguments, |frame, inputs| {
            frame.vm.enter(&called, frame.this, inputs, &mut result)
        })?;
        self.keep(to, &mut result);
        Ok(())
    }

    #[inline(never)]
    pub fn operate_into(&mut self, to: Option<Register>, operation: &Operation) -> Result<()> {
        match &mut self.operate(operation) {
            Ok(result) => {
                self.keep(to, result);
                Ok(())
            }
            failed => std::mem::replace(failed, Ok(Value::Unit)).map(drop),
        }
    }

    #[inline(always)]
    fn keep(&mut self, to: Option<Register>, result: &mut Value) {
        to.into_iter().for_each(|to| self.set(to, result.take()));
    }

    /// Lends the operands' values, side by side.
    #[inline(always)]
    pub fn with_fetched<R>(
        &mut self,
        operands: &[Operand],
        work: impl FnOnce(&mut Self, &mut [Value]) -> R,
    ) -> R {
        with_values(operands.len(), |values| {
            values.iter_mut().zip(operands).for_each(|(value, &operand)| value.set(self.fetch(operand)));
            work(self, values)
        })
    }

    /// Does any operation, the general way.
    #[inline(always)]
    pub fn operate(&mut self, operation: &Operation) -> Result<Value> {
        self.with_fetched(&operation.operands, |frame, operands| {
            let mut root = match operation.root {
                Root::Variable(register) => {
                    return operate(
                        frame.vm,
                        &operation.site,
                        &mut frame.registers[register as usize],
                        operands,
                    );
                }
                Root::None => Value::Unit,
                Root::Value(operand) => frame.fetch(operand),
                Root::This | Root::Field(_) => frame.node()?,
            };
            let result = operate(frame.vm, &operation.site, &mut root, operands);
            root.discard();
            result
        })
    }
}
