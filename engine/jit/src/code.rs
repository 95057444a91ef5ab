//! A compiled function or loop, and deoptimization: how its frames become the interpreter's again.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::Cell;
use std::rc::{Rc, Weak};

use hotfoot_script::bytecode::Register;
use hotfoot_script::vm::{Note, Specialization};
use hotfoot_script::{Error, Instance, Kind, Result, Value, Vm, interpret};

use crate::runtime::{catching, hold, take_error};
use crate::tiers::Tiers;

/// A function takes its inputs, writes its result, and gives 1, or 0 if an error is held. A loop takes its live registers
/// from among the inputs and puts them back, and gives twice the position to go on from, plus 1 unless an error is held.
pub(crate) type Entry = unsafe extern "C" fn(
    table: *const Table,
    this: *const Instance,
    inputs: *mut Value,
    result: *mut Value,
) -> u32;

/// The start of the table of addresses that machine code works with.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Table {
    pub vm: *const Vm,
    /// The [`Code`], or for a function that has none its [`Tiers`].
    pub owner: *const (),
}

pub(crate) struct Code {
    /// It starts as a [`Table`].
    pub table: Box<[Cell<usize>]>,
    /// What the table points at.
    pub _kept: Vec<Rc<dyn Any>>,
    pub exits: Vec<Exit>,
    pub tiers: Weak<Tiers>,
    /// For a loop, its index and the registers that it takes, each with the kind that it must have.
    pub repeat: Option<(usize, Registers)>,
}

/// Some registers, each with its kind if that is known.
pub(crate) type Registers = Vec<(usize, Option<Kind>)>;

pub(crate) struct Exit {
    /// The function, and then those inlined one in another.
    pub frames: Vec<ExitFrame>,
    /// The registers that hold a value. Where a kind is given, only the payload has been stored.
    pub held: Registers,
    pub reason: Reason,
    /// The instruction whose note the guard relied on, and that note.
    pub blamed: Option<(usize, Note)>,
    pub is_taken: Cell<bool>,
}

pub(crate) struct ExitFrame {
    pub function: Rc<Specialization>,
    /// Where its registers start in the machine's frame, whose first value is for results.
    pub base: usize,
    pub pc: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reason {
    /// Nothing has been taken from the inputs, which are not of the expected kinds.
    Inputs,
    /// The instruction has not started.
    Before,
    /// It has failed.
    Error,
    /// It is done, but its result is not of the expected kind, and has yet to be put in that register.
    Result(Register),
}

impl Code {
    pub fn table(&self) -> *const Table {
        self.table.as_ptr().cast()
    }

    /// Where a guard has failed although its note stayed the same, the next code will speculate less.
    pub fn learn_from_exits(&self) {
        for exit in self.exits.iter().filter(|exit| exit.is_taken.get()) {
            if let (Some((pc, before)), Some(frame)) = (&exit.blamed, exit.frames.last()) {
                let note = &mut frame.function.notes.borrow_mut().instructions[*pc];
                note.setbacks = note.setbacks.saturating_add(u8::from(note == before));
            }
        }
    }
}

/// Ends compiled code: its frames go on in the interpreter. The last two arguments and the result are the entry's.
pub(crate) unsafe extern "C" fn deoptimize(
    table: &Table,
    exit: usize,
    frame: *mut Value,
    inputs: *mut Value,
    result: *mut Value,
) -> u32 {
    // SAFETY: the code is running, so it and its VM are alive.
    let (vm, code) = unsafe { (&*table.vm, &*table.owner.cast::<Code>()) };
    let (exit, this) = (&code.exits[exit], vm.current());
    let outer = &exit.frames[0].function;
    let count_exit = || {
        code.tiers
            .upgrade()
            .inspect(|tiers| tiers.count_exit(vm, code.repeat.as_ref().map(|(index, _)| *index)));
        // Only now, since the interpreter has yet to note what is new there.
        exit.is_taken.set(true);
    };
    if exit.reason == Reason::Inputs {
        // SAFETY: the entry's own arguments, untouched.
        return unsafe {
            finish(result, |result| {
                let inputs = std::slice::from_raw_parts_mut(inputs, outer.chunk.inputs);
                count_exit();
                crate::tiers::interpret(vm, outer, &this, inputs, result)
            })
        };
    }

    let innermost = &exit.frames[exit.frames.len() - 1];
    let mut registers = vec![Value::Unit; innermost.base + innermost.function.chunk.registers];
    // SAFETY: the emitter lists what it has stored, and owns each of those values. A tag is a value's first word.
    unsafe {
        for &(index, kind) in &exit.held {
            kind.inspect(|&kind| frame.add(index).cast::<u64>().write(kind as u64));
            registers[index] = frame.add(index).read();
        }
        if let Reason::Result(to) = exit.reason {
            innermost.function.notes.borrow_mut().instructions[innermost.pc].result.add((*frame).kind());
            registers[innermost.base + to as usize] = frame.read();
        }
    }
    let pc = innermost.pc + usize::from(matches!(exit.reason, Reason::Result(_)));
    let failure = (exit.reason == Reason::Error).then(take_error);
    if exit.blamed.is_some() {
        count_exit();
    }
    let (pc, failure) = finish_inlined(vm, &this, &exit.frames, &mut registers, pc, failure);
    let own = &mut registers[1..=outer.chunk.registers];

    // SAFETY: the code has taken these values from `inputs`, so what is left there is overwritten without being dropped.
    unsafe {
        let Some((_, taken)) = &code.repeat else {
            let status = finish(result, |result| {
                interpret::resume(vm, outer, &this, own, (pc, failure), result).map(drop)
            });
            if outer.chunk.gives_this_back {
                inputs.write(own[0].take());
            }
            return status;
        };
        taken.iter().for_each(|&(register, _)| inputs.add(register).write(Value::Unit));
        own.iter_mut().enumerate().for_each(|(register, value)| (*inputs.add(register)).set(value.take()));
    }
    2 * pc as u32 + u32::from(failure.map(hold).is_none())
}

/// Runs the inlined calls to their ends, and gives where the outermost function goes on.
fn finish_inlined(
    vm: &Vm,
    this: &Rc<Instance>,
    frames: &[ExitFrame],
    registers: &mut [Value],
    mut pc: usize,
    mut failure: Option<Error>,
) -> (usize, Option<Error>) {
    let (depth, _) = vm.depth_and_limit();
    let outermost = depth.get();
    for (level, [caller, called]) in frames.array_windows().enumerate().rev() {
        depth.set(outermost + level + 1);
        let own = &mut registers[called.base..][..called.function.chunk.registers];
        let mut value = Value::Unit;
        (pc, failure) = match catching(|| {
            interpret::resume(vm, &called.function, this, own, (pc, failure), &mut value).map(drop)
        }) {
            Ok(()) => {
                if let Some(to) = caller.function.chunk.code[caller.pc].written().next() {
                    caller.function.notes.borrow_mut().instructions[caller.pc].result.add(value.kind());
                    registers[caller.base + to as usize] = value;
                }
                (caller.pc + 1, None)
            }
            Err(error) => (caller.pc, Some(error)),
        };
    }
    depth.set(outermost);
    (pc, failure)
}

/// Ends a function as [`Entry`] says.
///
/// # Safety
/// `result` may be written.
#[inline(always)]
pub(crate) unsafe fn finish(result: *mut Value, work: impl FnOnce(&mut Value) -> Result<()>) -> u32 {
    // SAFETY: the caller's promise. It holds a valid value before it is referred to.
    let result = unsafe {
        result.write(Value::Unit);
        &mut *result
    };
    catching(|| work(result)).map_err(hold).is_ok().into()
}
