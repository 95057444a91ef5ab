//! The bytecode interpreter. New code runs on it at once, and compiled code falls back to it.

mod frame;
mod observe;
mod paths;
mod trace;

use std::mem::ManuallyDrop;
use std::rc::Rc;

use crate::bytecode::{Instruction, Operand};
use crate::error::not_constant;
use crate::ir::{BinaryOp, Constant};
use crate::operate::{self, Arguments, iteration};
use crate::vm::{Resumed, Specialization};
use crate::{Error, Instance, Result, Value, Vm};

use frame::Frame;
pub(crate) use trace::Tracing;
pub use trace::{Activation, TraceEvent, Tracer};

/// Frames of at most so many registers are on the stack.
const SMALL_FRAME: usize = 16;

/// Runs a function from its start. It takes the inputs, but for a `this` that it gives back.
#[inline]
pub fn call(
    vm: &Vm,
    function: &Specialization,
    this: &Rc<Instance>,
    inputs: &mut [Value],
    result: &mut Value,
) -> Result<()> {
    if function.function.waits {
        return crate::run::start_task(vm, function, this, inputs).map(|task| result.set(task));
    }
    function.has_run.set(true);
    vm.check_native_stack()?;
    // Nothing is left in the registers at the end.
    let (mut small, mut large) = (ManuallyDrop::new([const { Value::Unit }; SMALL_FRAME]), Vec::new());
    let registers = match function.chunk.registers {
        ..=SMALL_FRAME => &mut small[..],
        count => {
            large.resize_with(count, Value::default);
            &mut large
        }
    };
    registers.iter_mut().zip(&mut *inputs).for_each(|(register, input)| register.set(input.take()));
    let outcome = resume(vm, function, this, registers, (0, None), result).map(drop);
    if function.chunk.gives_this_back {
        inputs[0].set(registers[0].take());
    }
    debug_assert!(registers.iter().all(|register| !register.kind().owns()));
    outcome
}

/// Runs a frame from `pc` to its end or to an `await`, and gives where that is. With an error, the instruction at `pc` has
/// just failed.
pub fn resume(
    vm: &Vm,
    function: &Specialization,
    this: &Rc<Instance>,
    registers: &mut [Value],
    (mut pc, mut failure): (usize, Option<Error>),
    result: &mut Value,
) -> Result<usize> {
    let chunk = &function.chunk;
    loop {
        if let Some(error) = failure {
            let (error, handler) = (vm.fault.at(error, chunk.positions[pc]), chunk.handler_at(pc));
            let caught = match handler {
                Some(handler) => operate::catch(vm, error).map(|caught| (handler, caught)),
                None => Err(error),
            };
            let (handler, caught) = caught.inspect_err(|error| {
                vm.fault.leave(&function.function, error);
                registers[usize::from(chunk.gives_this_back)..].fill_with(Value::default);
            })?;
            pc = handler.target as usize;
            let is_dead = |register| chunk.live_at(pc).is_some_and(|live| !live.contains(register));
            (0..registers.len())
                .filter(|&register| is_dead(register))
                .for_each(|dead| registers[dead].set(Value::Unit));
            registers[handler.caught as usize].set(caught);
        }
        let frame = Frame { vm, this, registers: &mut *registers, constants: &chunk.constants };
        let run = match function.is_observed(vm) {
            true => run::<true, false>,
            false => vm.tracing.run.get(),
        };
        match run(frame, function, &mut pc, result) {
            Ok(()) => return Ok(pc),
            Err(error) => failure = Some(error),
        }
    }
}

/// On an error, `at` is the instruction that failed.
fn run<const OBSERVES: bool, const TRACES: bool>(
    frame: Frame,
    function: &Specialization,
    at: &mut usize,
    result: &mut Value,
) -> Result<()> {
    let Frame { vm, this, registers, constants } = frame;
    let (code, mut pc, mut previous) = (&function.chunk.code[..], *at, None);
    // What has made compiled code give up is always noted.
    let mut takes_notes = pc != 0 || !function.is_compiling.get();
    // A frame is made for each use, so that its parts can stay in the processor's registers.
    macro_rules! frame {
        () => {
            Frame { vm, this, registers: &mut *registers, constants }
        };
    }
    loop {
        *at = pc;
        if OBSERVES && takes_notes {
            observe::note(&frame!(), function, previous.replace(pc), pc);
        }
        if TRACES {
            trace::step(&frame!(), function, pc);
        }
        let instruction = &code[pc];
        pc += 1;
        match *instruction {
            Instruction::Move { to, from } => {
                let value = frame!().fetch(from);
                frame!().set(to, value);
            }
            Instruction::Clear(ref dead) => dead.iter().for_each(|&register| frame!().clear(register)),
            Instruction::Binary { op, to, operands: [a, b] } => {
                if !frame!().calculate(op, to, a, b) {
                    binary(&mut frame!(), op, a, b).map(|value| frame!().set(to, value))?;
                }
            }
            Instruction::Apply { op, variable, operand } => {
                if !frame!().calculate(op, variable, Operand::Copy(variable), operand) {
                    let operand = frame!().fetch(operand);
                    operate::apply(vm, op, &mut registers[variable as usize], operand)?;
                }
            }
            Instruction::Compare { op, operands: [a, b], when, target } => {
                let frame = &frame!();
                let holds = match operate::compare_numbers(op, frame.peek(a), frame.peek(b)) {
                    Some(holds) => holds,
                    None => compare(&mut frame!(), op, a, b)?,
                };
                if holds == when {
                    pc = target as usize;
                }
            }
            Instruction::Branch { test, when, target } => {
                if operate::condition(vm, frame!().peek(test))? == when {
                    pc = target as usize;
                }
            }
            Instruction::Expect { kind, test, target } => {
                if frame!().peek(test).kind() != kind {
                    pc = target as usize;
                }
                frame!().release(test);
            }
            Instruction::Jump(target) => pc = target as usize,
            Instruction::Read { to, ref operation } => paths::read(&mut frame!(), to, operation)?,
            Instruction::Assign(ref operation) => paths::assign(&mut frame!(), operation)?,
            Instruction::Operate { to, ref operation } => frame!().operate_into(to, operation)?,
            Instruction::Call { to, ref call } => frame!().call(to, call)?,
            Instruction::Next { state, item, done } => {
                let (state, item) = registers[state as usize..].split_at_mut((item - state) as usize);
                if !iteration::next(state, &mut item[0])? {
                    (pc, previous) = (done as usize, None);
                }
            }
            Instruction::Repeat { index, head } => {
                vm.watchdog.check()?;
                pc = head as usize;
                let resumed =
                    OBSERVES.then(|| function.enter_loop(vm, this, index as usize, registers)).flatten();
                (takes_notes, previous) = (resumed.is_some() || !function.is_compiling.get(), None);
                match resumed {
                    Some(Resumed::At(next)) => pc = next,
                    Some(Resumed::Failed(place, error)) => {
                        *at = place;
                        return Err(error);
                    }
                    None => {}
                }
            }
            Instruction::Return(value) => {
                result.set(frame!().fetch(value));
                return Ok(());
            }
            Instruction::Await { .. } => return Ok(()),
            _ => rare(&mut frame!(), instruction)?,
        }
    }
}

#[inline(never)]
fn compare(frame: &mut Frame, op: BinaryOp, a: Operand, b: Operand) -> Result<bool> {
    binary(frame, op, a, b).and_then(|answer| operate::condition(frame.vm, &answer))
}

#[inline]
fn binary(frame: &mut Frame, op: BinaryOp, a: Operand, b: Operand) -> Result<Value> {
    let mut left = frame.fetch(a);
    let result = operate::binary(frame.vm, op, &mut left, frame.peek(b));
    left.discard();
    frame.release(b);
    result
}

/// The less common instructions, which would only crowd the loop.
#[inline(never)]
fn rare(frame: &mut Frame, instruction: &Instruction) -> Result<()> {
    let vm = frame.vm;
    let result = match *instruction {
        Instruction::Unary { op, operand, .. } => {
            operate::unary(vm, op, frame.peek(operand)).inspect(|_| frame.release(operand))?
        }
        Instruction::Take { ref operation, .. } => paths::take(frame, operation)?,
        Instruction::This { .. } => frame.node()?,
        Instruction::Constant { ref constant, .. } => value_of(constant)?,
        Instruction::NewCell { from, .. } => vm.new_cell(frame.fetch(from)),
        Instruction::GetCell { cell, .. } => frame.fetch(cell).into_content(),
        Instruction::Iterate { state, ref range, ref operands } => {
            let mut operands: Arguments = operands.iter().map(|&operand| frame.fetch(operand)).collect();
            let values = iteration::start(vm, range.as_deref(), &mut operands)?;
            (state..).zip(values).for_each(|(register, value)| frame.set(register, value));
            return Ok(());
        }
        _ => unreachable!("`run` does the others"),
    };
    match instruction.written().next() {
        Some(to) => frame.set(to, result),
        None => result.discard(),
    }
    Ok(())
}

pub fn value_of(constant: &Constant) -> Result<Value> {
    let too_early =
        || format!("`{}` is used before it has its value\nmove it higher up", constant.name).into();
    constant.value.get().cloned().ok_or_else(too_early)
}

impl Frame<'_> {
    fn node(&self) -> Result<Value> {
        if self.vm.is_computing_constant() {
            Err(not_constant("this"))
        } else {
            Ok(Value::Node(self.this.node()))
        }
    }
}
