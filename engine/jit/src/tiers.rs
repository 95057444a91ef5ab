//! Tiering: when a function or one of its loops is compiled, and compiled again.
#![allow(unsafe_code)]

use std::any::Any;
use std::cell::{Cell, OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::{Rc, Weak};

use hotfoot_script::vm::{Compiled, Resumed, Specialization};
use hotfoot_script::{Execution, Instance, Kinds, Result, Value, Vm};

use crate::backend::{Backend, Job};
use crate::code::{Code, Entry, Table, finish};
use crate::emit::{Request, emit};
use crate::runtime::take_error;

/// Heat is counted in passes of a loop. A function, or a loop within one call, is compiled at this much.
const HOT: u32 = 400;
const HEAT_OF_CALL: u32 = 8;
/// Code that keeps leaving is made again, once the interpreter has had a few looks at what is new.
const HEAT_OF_EXIT: u32 = 32;
/// After so many versions, code that has not run is compiled too, in its general form.
const SPECULATIVE_VERSIONS: usize = 8;
const MOST_VERSIONS: usize = 32;

/// Compiled callers read the first two fields.
#[repr(C)]
pub(crate) struct Tiers {
    entry: Cell<Entry>,
    table: Cell<*const Table>,
    /// The table of `enter_slowly`.
    slow_table: OnceCell<Table>,
    function: Weak<Specialization>,
    whole: Tier,
    loops: OnceCell<Box<[Tier]>>,
    /// Why nothing of it can be compiled.
    refusal: OnceCell<String>,
}

/// A function, one of its loops, or an entry point of a function that waits.
#[derive(Default)]
struct Tier {
    heat: Cell<u32>,
    pending: RefCell<Option<(Rc<Code>, Job)>>,
    current: RefCell<Option<(Rc<Code>, Entry)>>,
    /// Earlier ones may still be running, further up the stack.
    versions: RefCell<Vec<(Rc<Code>, Job)>>,
    /// For a loop, what each register has held on the way in.
    kinds: RefCell<Vec<Kinds>>,
}

impl Tiers {
    pub const ENTRY: usize = std::mem::offset_of!(Self, entry);
    pub const TABLE: usize = std::mem::offset_of!(Self, table);

    pub fn new(function: Weak<Specialization>) -> Self {
        Self {
            entry: Cell::new(enter_slowly),
            table: Cell::new(std::ptr::null()),
            slow_table: OnceCell::new(),
            function,
            whole: Tier::default(),
            loops: OnceCell::new(),
            refusal: OnceCell::new(),
        }
    }

    /// The function's tiers, ready to be called from machine code.
    pub fn of(vm: &Vm, function: &Specialization) -> Option<Rc<Self>> {
        let tiers = (function.compiled(vm)?.clone() as Rc<dyn Any>).downcast::<Self>().ok()?;
        let slow_table = tiers.slow_table.get_or_init(|| Table { vm, owner: Rc::as_ptr(&tiers).cast() });
        if tiers.table.get().is_null() {
            tiers.table.set(slow_table);
        }
        Some(tiers)
    }

    fn tier(&self, repeat: Option<usize>) -> &Tier {
        let count =
            || self.function.upgrade().map_or(0, |it| it.chunk.loops.len() + 1 + it.chunk.awaits.len());
        repeat.map_or(&self.whole, |index| {
            &self.loops.get_or_init(|| (0..count()).map(|_| Tier::default()).collect())[index]
        })
    }

    fn is_entry_point(&self, index: usize) -> bool {
        self.function.upgrade().is_some_and(|function| function.chunk.entry_point(index).is_some())
    }

    pub fn count_exit(&self, vm: &Vm, repeat: Option<usize>) {
        self.warm(vm, repeat, HEAT_OF_EXIT);
    }

    /// Adds heat, asks for code when that is due, and takes it when it is ready.
    #[inline]
    fn warm(&self, vm: &Vm, repeat: Option<usize>, heat: u32) {
        let tier = self.tier(repeat);
        let is_pending = tier.pending.borrow().is_some();
        let due = match vm.options.execution {
            Execution::Compiled => HOT.min(heat + 1),
            Execution::Precompiled if repeat.is_none_or(|index| self.is_entry_point(index)) => 0,
            _ => HOT,
        };
        tier.heat.update(|before| before.saturating_add(heat));
        if !is_pending && tier.heat.get() >= due {
            self.request(vm, repeat);
        }
        let is_ready = |(_, job): &mut (_, Job)| job.get().is_some();
        if let Some((code, job)) = tier.pending.borrow_mut().take_if(is_ready) {
            self.install(tier, code, job);
        }
    }

    #[cold]
    fn request(&self, vm: &Vm, repeat: Option<usize>) {
        let tier = self.tier(repeat);
        let versions = tier.versions.borrow().len();
        tier.heat.set(0);
        let Some(function) =
            self.function.upgrade().filter(|_| versions < MOST_VERSIONS && self.refusal.get().is_none())
        else {
            return;
        };
        tier.current.borrow().iter().for_each(|(code, _)| code.learn_from_exits());
        let start = || {
            let (backend, kinds) = (Backend::get()?, tier.kinds.borrow());
            let repeat = repeat.map(|index| (index, &kinds[..]));
            let skips_unseen =
                versions < SPECULATIVE_VERSIONS && vm.options.execution != Execution::Precompiled;
            let request = Request { vm, function: &function, repeat, skips_unseen };
            let (ir, code) = emit(&request, backend.compiler.target())?;
            Ok((code, backend.submit(ir, vm.options.execution != Execution::Mixed)))
        };
        match vm
            .pausing(|| catch_unwind(AssertUnwindSafe(start)))
            .unwrap_or_else(|_| Err("the compiler failed".to_owned()))
        {
            Ok(pending) => {
                function.is_compiling.set(tier.current.borrow().is_none());
                tier.pending.replace(Some(pending));
            }
            Err(why) => _ = self.refusal.set(why),
        }
    }

    #[cold]
    fn install(&self, tier: &Tier, code: Rc<Code>, job: Job) {
        self.stop_waiting();
        match job.wait() {
            Err(why) => _ = self.refusal.set(why.clone()),
            Ok(machine) => {
                if code.repeat.is_none() {
                    self.entry.set(machine.entry);
                    self.table.set(code.table());
                }
                tier.heat.set(0);
                // A function that has had a long loop is compiled at its next call.
                self.whole
                    .heat
                    .update(|heat| if self.has_code() || code.repeat.is_none() { heat } else { HOT });
                tier.current.replace(Some((code.clone(), machine.entry)));
                tier.versions.borrow_mut().push((code, job.clone()));
            }
        }
    }

    fn stop_waiting(&self) {
        self.function.upgrade().inspect(|function| function.is_compiling.set(false));
    }

    /// That loop is about to make another pass in the interpreter.
    fn note_pass(&self, index: usize, registers: &[Value]) {
        let tier = self.tier(Some(index));
        let mut kinds = tier.kinds.borrow_mut();
        // The first pass may not be like the others, so what came before the first code does not count.
        if tier.versions.borrow().is_empty() {
            kinds.clear();
        }
        kinds.resize(registers.len(), Kinds::NONE);
        kinds.iter_mut().zip(registers).for_each(|(kinds, value)| kinds.add(value.kind()));
        let Some(function) = self.function.upgrade() else { return };
        let loops = &function.chunk.loops;
        self.gather_heat(
            tier,
            (index + 1..loops.len()).take_while(|&inner| loops[inner].start < loops[index].end),
        );
    }

    /// The heat of inner loops counts for what is around them. So one is compiled by itself only if it is long.
    fn gather_heat(&self, outer: &Tier, inner: impl Iterator<Item = usize>) {
        let loops = self.loops.get().map_or(&[][..], |loops| loops);
        let heat = inner
            .filter_map(|index| loops.get(index))
            .fold(0, |sum: u32, tier| sum.saturating_add(tier.heat.take()));
        if outer.current.borrow().is_none() {
            outer.heat.update(|before| before.saturating_add(heat));
        }
    }

    #[inline(never)]
    fn call_slowly(
        &self,
        vm: &Vm,
        this: &Rc<Instance>,
        inputs: &mut [Value],
        result: &mut Value,
    ) -> Result<()> {
        let function = self.function.upgrade().ok_or("this function's file is no longer loaded")?;
        // It is compiled by its entry points instead.
        if function.function.waits {
            return hotfoot_script::interpret::call(vm, &function, this, inputs, result);
        }
        self.gather_heat(&self.whole, 0..function.chunk.loops.len());
        // Its code is likely in the cache, and is found only while the notes are as they were.
        self.warm(vm, None, if function.was_compiled.take() { HOT } else { HEAT_OF_CALL });
        if self.has_code() {
            return self.call(vm, this, inputs, result);
        }
        interpret(vm, &function, this, inputs, result)
    }
}

/// Notes the inputs, and interprets the call.
pub(crate) fn interpret(
    vm: &Vm,
    function: &Specialization,
    this: &Rc<Instance>,
    inputs: &mut [Value],
    result: &mut Value,
) -> Result<()> {
    function
        .notes
        .borrow_mut()
        .inputs
        .iter_mut()
        .zip(&*inputs)
        .for_each(|(kinds, input)| kinds.add(input.kind()));
    hotfoot_script::interpret::call(vm, function, this, inputs, result)
}

/// A function's entry until it has machine code.
unsafe extern "C" fn enter_slowly(
    table: *const Table,
    _: *const Instance,
    inputs: *mut Value,
    result: *mut Value,
) -> u32 {
    // SAFETY: the caller's code holds the function, and passes as many inputs as that takes.
    unsafe {
        let (vm, tiers) = (&*(*table).vm, &*(*table).owner.cast::<Tiers>());
        let count = tiers.function.upgrade().map_or(0, |function| function.chunk.inputs);
        finish(result, |result| {
            tiers.call_slowly(vm, &vm.current(), std::slice::from_raw_parts_mut(inputs, count), result)
        })
    }
}

impl Compiled for Tiers {
    fn call(&self, vm: &Vm, this: &Rc<Instance>, inputs: &mut [Value], result: &mut Value) -> Result<()> {
        if !self.has_code() {
            return self.call_slowly(vm, this, inputs, result);
        }
        // SAFETY: the VM passes the function's own inputs, and an instance of the binding that it was specialized for.
        let status =
            unsafe { self.entry.get()(self.table.get(), Rc::as_ptr(this), inputs.as_mut_ptr(), result) };
        if status == 0 { Err(take_error()) } else { Ok(()) }
    }

    fn enter_loop(
        &self,
        vm: &Vm,
        this: &Rc<Instance>,
        index: usize,
        registers: &mut [Value],
    ) -> Option<Resumed> {
        let tier = self.tier(Some(index));
        let fits = |(code, _): &(Rc<Code>, Entry)| {
            let mut taken = code.repeat.iter().flat_map(|(_, taken)| taken);
            taken.all(|&(register, kind)| kind.is_none_or(|kind| registers[register].kind() == kind))
        };
        let fitting = || tier.current.borrow().clone().filter(fits);
        let (code, entry) = fitting().or_else(|| {
            if tier.pending.borrow().is_none() {
                self.note_pass(index, registers);
            }
            self.warm(vm, Some(index), 1);
            fitting()
        })?;
        // SAFETY: the interpreter passes the function's own frame, whose kinds have been checked. A loop has no result.
        let status =
            unsafe { entry(code.table(), Rc::as_ptr(this), registers.as_mut_ptr(), std::ptr::null_mut()) };
        let pc = status as usize / 2;
        Some(if status % 2 == 1 { Resumed::At(pc) } else { Resumed::Failed(pc, take_error()) })
    }

    #[inline(always)]
    fn has_code(&self) -> bool {
        self.whole.current.borrow().is_some()
    }

    fn why_interpreted(&self) -> Option<String> {
        let has_compiled_loop =
            self.loops.get().into_iter().flatten().any(|tier| tier.current.borrow().is_some());
        let waiting = || {
            (!self.has_code() && !has_compiled_loop)
                .then(|| "it has not run enough to be compiled".to_owned())
        };
        self.refusal.get().cloned().or_else(waiting)
    }

    fn refusal(&self) -> Option<&str> {
        self.refusal.get().map(String::as_str)
    }

    fn discard(&self, may_be_running: bool) {
        self.stop_waiting();
        self.entry.set(enter_slowly);
        self.table.set(self.slow_table.get().map_or(std::ptr::null(), std::ptr::from_ref));
        for tier in self.loops.get().into_iter().flatten().chain([&self.whole]) {
            drop((tier.pending.take(), tier.current.take(), (!may_be_running).then(|| tier.versions.take())));
        }
    }
}
