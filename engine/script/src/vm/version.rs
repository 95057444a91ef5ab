//! A function for one [`Binding`] and one set of argument kinds. Every call goes through its `entry`.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::Binding;
use super::backend::Code;
use crate::{FunctionProfile, FunctionRef, Instance, Kinds, Result, Slot, Vm};

pub(crate) type Entry = unsafe extern "C" fn(&Vm, &Version, &Instance, *const Slot) -> bool;

/// Machine code reads `entry`.
#[repr(C)]
pub(crate) struct Version {
    pub entry: Cell<Entry>,
    pub function: FunctionRef,
    pub inputs: Box<[Kinds]>,
    /// Which owns it. It is only compared.
    pub binding: *const Binding,
    pub calls: Cell<u32>,
    pub interpreted_for: Cell<Duration>,
    /// A call that loops cannot change to machine code midway, so it starts there.
    pub loops: bool,
    /// Or why there is none.
    pub code: OnceCell<std::result::Result<Code, String>>,
    pub profile: OnceCell<Rc<RefCell<FunctionProfile>>>,
}

impl Version {
    #[inline(always)]
    pub fn takes(&self, inputs: &[Slot]) -> bool {
        self.inputs.iter().zip(inputs).all(|(kinds, input)| kinds.contains(input.kind()))
    }

    /// `frame` is the free end of the stack, with the inputs in place after a slot for the result.
    #[inline(always)]
    pub fn run(&self, vm: &Vm, this: &Instance, frame: &[Slot]) -> Result<()> {
        // SAFETY: the version is one of `this`'s binding, the inputs are of its kinds, and the stack has a
        // frame's room at every allowed depth.
        let succeeded =
            vm.stack.preserving_top(|| unsafe { self.entry.get()(vm, self, this, frame.as_ptr()) });
        if succeeded { Ok(()) } else { Err(vm.fault.take()) }
    }

    /// The kinds that it has been seen to return, once it is compiled.
    pub fn likely_result(&self) -> Option<Kinds> {
        Some(self.code.get()?.as_ref().ok()?.likely_result)
    }

    pub fn why_interpreted(&self) -> Option<String> {
        self.code.get().map_or_else(
            || Some("it ran too seldom to be worth compiling".to_owned()),
            |code| code.as_ref().err().cloned(),
        )
    }
}
