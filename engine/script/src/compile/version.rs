//! A function for one [`Binding`] and one set of argument kinds. Every call goes through its `entry`, which
//! interprets until the function proves worth compiling.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use super::boundary::{self, Entry};
use super::jit::Code;
use crate::ir::ExprKind;
use crate::vm::Binding;
use crate::{Execution, FunctionProfile, FunctionRef, Instance, Kind, Kinds, Result, Slot, Vm};

/// Versions of one function for exact kinds. Further calls share one that takes anything.
const EXACT_VERSIONS: usize = 6;
/// Calls after which a function is compiled if the tick has time to spare. By then its fields have settled.
const WARM: u32 = 3;
/// Time on the interpreter after which it is compiled at any cost: about as long as that takes.
const HOT: Duration = Duration::from_micros(500);

/// Machine code reads `entry`.
#[repr(C)]
pub(crate) struct Version {
    pub(super) entry: Cell<Entry>,
    pub function: FunctionRef,
    pub inputs: Box<[Kinds]>,
    /// Which owns it. It is only compared.
    binding: *const Binding,
    calls: Cell<u32>,
    pub(super) interpreted_for: Cell<Duration>,
    /// A call that loops cannot change to machine code midway, so it starts there.
    loops: bool,
    /// Or why there is none.
    code: OnceCell<std::result::Result<Code, String>>,
    pub profile: OnceCell<Rc<RefCell<FunctionProfile>>>,
}

impl Vm {
    /// The version of `function` that takes these inputs on that node.
    #[inline]
    pub(crate) fn version_for(
        &self,
        this: &Instance,
        function: &FunctionRef,
        inputs: &[Slot],
    ) -> Rc<Version> {
        let last = function.last_version.borrow().upgrade();
        last.filter(|last| last.binding == Rc::as_ptr(&this.binding) && last.takes(inputs))
            .unwrap_or_else(|| this.binding.version_for(function, inputs))
    }
}

impl Binding {
    #[inline(never)]
    fn version_for(&self, function: &FunctionRef, inputs: &[Slot]) -> Rc<Version> {
        let known = self
            .versions
            .borrow()
            .get(&(function.unit.id, function.index))
            .and_then(|all| all.iter().find(|version| version.takes(inputs)).cloned());
        let version = known.unwrap_or_else(|| {
            self.version(function, inputs.iter().map(|input| input.kind().only()).collect())
        });
        function.last_version.replace(Rc::downgrade(&version));
        version
    }

    pub(super) fn version(&self, function: &FunctionRef, mut inputs: Box<[Kinds]>) -> Rc<Version> {
        let mut versions = self.versions.borrow_mut();
        let all = versions.entry((function.unit.id, function.index)).or_default();
        if all.len() >= EXACT_VERSIONS && all.iter().all(|version| version.inputs != inputs) {
            inputs
                .iter_mut()
                .filter(|kinds| !kinds.contains(Kind::Cell))
                .for_each(|kinds| *kinds = Kinds::ANY);
        }
        all.iter().find(|version| version.inputs == inputs).cloned().unwrap_or_else(|| {
            all.push(Rc::new(Version {
                entry: Cell::new(boundary::enter_slowly),
                function: function.clone(),
                inputs,
                binding: self,
                calls: Cell::new(0),
                interpreted_for: Cell::default(),
                loops: function.body.any(&mut |expr| matches!(expr.kind, ExprKind::Loop(_))),
                code: OnceCell::new(),
                profile: OnceCell::new(),
            }));
            all[all.len() - 1].clone()
        })
    }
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

    /// The machine code, if this call should run on it.
    pub(super) fn code(&self, vm: &Vm, this: &Instance, inputs: &[Slot]) -> Option<Entry> {
        let calls = self.calls.get().saturating_add(1);
        self.calls.set(calls);
        let is_due = match vm.options.execution {
            _ if vm.is_computing_constant() => false,
            Execution::Interpreted => false,
            Execution::Compiled => true,
            Execution::Mixed => {
                self.loops || self.interpreted_for.get() >= HOT || (calls >= WARM && vm.compiler.has_budget())
            }
        };
        let code = if is_due {
            self.code.get_or_init(|| vm.compiler.compile(vm, self, this, inputs))
        } else {
            self.code.get()?
        };
        let entry = code.as_ref().ok()?.entry;
        if !vm.is_profiling() {
            self.entry.set(entry);
        }
        Some(entry)
    }

    /// Has calls come by the slow way again, which is where they are timed.
    pub fn reset_entry(&self) {
        self.entry.set(boundary::enter_slowly);
    }

    /// The kinds that it has been seen to return, once it is compiled.
    pub(super) fn likely_result(&self) -> Option<Kinds> {
        Some(self.code.get()?.as_ref().ok()?.likely_result)
    }

    pub fn why_interpreted(&self) -> Option<String> {
        self.code.get().map_or_else(
            || Some("it ran too seldom to be worth compiling".to_owned()),
            |code| code.as_ref().err().cloned(),
        )
    }
}
