//! Running a function that has `await`, from one of those to the next. What it waits for is the host's business.

use std::rc::Rc;

use crate::bytecode::{Instruction, Operand};
use crate::vm::{Resumed, Specialization};
use crate::{Coroutine, Instance, Kind, Progress, Result, Value, Vm, error_with_help, interpret, operate};

/// What a call of such a function does. It takes the inputs, but for a `this` that the function gives back.
#[inline(never)]
pub(crate) fn start_task(
    vm: &Vm,
    function: &Specialization,
    this: &Rc<Instance>,
    inputs: &mut [Value],
) -> Result<Value> {
    if vm.is_computing_constant() {
        return Err(crate::error::not_constant("await"));
    }
    let given_back = function.chunk.gives_this_back.then(|| inputs[0].clone());
    if given_back.as_ref().is_some_and(|this| this.kind() != Kind::Node) {
        let cause = "a closure with `await` cannot change the value that it is called on";
        return Err(error_with_help(cause, "keep that value in a field, and change it there".to_owned()));
    }
    let coroutine = Coroutine::of(function.shared(), this, inputs);
    given_back.into_iter().for_each(|this| inputs[0].set(this));
    vm.host().start_task(vm, coroutine)
}

impl Vm {
    /// Runs what [`Host::start_task`](crate::Host::start_task) is given, up to its first `await`.
    pub fn begin(&self, coroutine: &mut Coroutine) -> Result<Progress> {
        self.advance(coroutine, &self.current(), Ok(Value::Unit))
    }

    /// Goes on up to the next `await`. The one that it is at gives `outcome`.
    #[inline]
    pub fn resume(&self, coroutine: &mut Coroutine, outcome: Result<Value>) -> Result<Progress> {
        let node = coroutine.node;
        let this = self.instance(node).unwrap_or_else(|| Instance::of_freed(node, &self.nobody));
        // The code knows where the script's fields are. The same function has the same registers for any script.
        if !Rc::ptr_eq(&this.binding, &coroutine.binding) {
            coroutine.function = this.binding.specialization(&coroutine.function.function);
            coroutine.binding = this.binding.clone();
        }
        self.as_call(&this, || match self.is_profiling() {
            true => self
                .profile
                .measure(self, &coroutine.function.clone(), || self.advance(coroutine, &this, outcome)),
            false => self.advance(coroutine, &this, outcome),
        })
    }

    #[inline]
    fn advance(
        &self,
        coroutine: &mut Coroutine,
        this: &Rc<Instance>,
        outcome: Result<Value>,
    ) -> Result<Progress> {
        let Coroutine { function, registers, point, .. } = coroutine;
        let chunk = &function.chunk;
        function.has_run.set(true);
        self.check_native_stack()?;
        let at = point.map(|point| &chunk.awaits[point as usize]);
        let mut start = match outcome {
            Err(error) => (at.map_or(0, |at| at.pc), Some(error)),
            Ok(value) => {
                at.into_iter().zip([value]).for_each(|(at, value)| registers[at.result as usize].set(value));
                let index = chunk.loops.len() + point.map_or(0, |point| point as usize + 1);
                match function.enter_loop(self, this, index, registers) {
                    Some(Resumed::At(pc)) => (pc, None),
                    Some(Resumed::Failed(pc, error)) => (pc, Some(error)),
                    None => (at.map_or(0, |at| at.pc + 1), None),
                }
            }
        };
        loop {
            let mut result = Value::Unit;
            let pc = match start {
                (pc, None) if matches!(chunk.code[pc], Instruction::Await { .. }) => pc,
                start => interpret::resume(self, function, this, registers, start, &mut result)?,
            };
            let Instruction::Await { operand, index, .. } = chunk.code[pc] else {
                return Ok(Progress::Returned(result));
            };
            if let Err(error) = operate::make_copyable(self, registers) {
                start = (pc, Some(error));
                continue;
            }
            *point = Some(index);
            return Ok(Progress::Waits(match operand {
                Operand::Move(register) => registers[register as usize].take(),
                Operand::Copy(register) => registers[register as usize].clone(),
                Operand::Constant(index) => chunk.constants[index as usize].clone(),
            }));
        }
    }
}
