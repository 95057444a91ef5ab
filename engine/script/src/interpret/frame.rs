//! The registers of a running function.

use std::rc::Rc;

use crate::bytecode::{Operand, Operation, Register, Root};
use crate::operate::operate;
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
        match operand {
            Operand::Copy(register) | Operand::Move(register) => &self.registers[register as usize],
            Operand::Constant(index) => &self.constants[index as usize],
        }
    }

    #[inline(always)]
    pub fn fetch(&mut self, operand: Operand) -> Value {
        if let Operand::Move(register) = operand { self.registers[register as usize].take() } else { self.peek(operand).clone() }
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

    /// Lends the operands' values, side by side.
    #[inline(always)]
    pub fn with_fetched<R>(&mut self, operands: &[Operand], work: impl FnOnce(&mut Self, &mut [Value]) -> R) -> R {
        with_values(operands.len(), |values| {
            values.iter_mut().zip(operands).for_each(|(value, &operand)| value.set(self.fetch(operand)));
            work(self, values)
        })
    }

    /// Does any operation, the general way.
    #[inline(never)]
    pub fn operate(&mut self, operation: &Operation) -> Result<Value> {
        self.with_fetched(&operation.operands, |frame, operands| {
            let mut root = match operation.root {
                Root::Variable(register) => {
                    return operate(frame.vm, &operation.site, &mut frame.registers[register as usize], operands);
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
