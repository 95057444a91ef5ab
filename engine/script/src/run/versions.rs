//! Finding a call's [`Version`], which is interpreted until it proves worth compiling.
#![allow(unsafe_code)]

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::{Duration, Instant};

use crate::compile::compile;
use crate::ir::ExprKind;
use crate::vm::{Binding, Entry, Version, deliver};
use crate::{Execution, FunctionRef, Instance, Kind, Kinds, Slot, Value, Vm, interpret};

/// Versions of one function for exact kinds. Further calls share one that takes anything.
const EXACT_VERSIONS: usize = 6;
/// Calls after which a function is compiled if the tick has time to spare. By then its fields have settled.
const WARM: u32 = 3;
/// Time on the interpreter after which it is compiled at any cost: about as long as that takes.
const HOT: Duration = Duration::from_micros(500);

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

    /// The functions on nodes that have been called and have no machine code, each with why.
    pub fn interpreted_functions(&self) -> Vec<String> {
        let mut all = Vec::new();
        for binding in self.bindings.borrow().values().chain([&self.nobody.binding]) {
            for version in binding.versions.borrow().values().flatten().filter(|it| it.calls.get() > 0) {
                all.extend(
                    version.why_interpreted().map(|why| format!("{}: {why}", version.function.title())),
                );
            }
        }
        all.sort();
        all
    }

    /// Profiles for a while, even if the options do not ask for it.
    pub fn set_profiling(&self, is_on: bool) {
        if !self.profile.is_switched_on.replace(is_on) && is_on {
            for binding in self.bindings.borrow().values() {
                binding.versions.borrow().values().flatten().for_each(|version| version.reset_entry());
            }
        }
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

    pub(crate) fn version(&self, function: &FunctionRef, mut inputs: Box<[Kinds]>) -> Rc<Version> {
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
                entry: Cell::new(enter_slowly),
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
    /// The machine code, if this call should run on it.
    fn code(&self, vm: &Vm, this: &Instance, inputs: &[Slot]) -> Option<Entry> {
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
            self.code.get_or_init(|| compile(vm, self, this, inputs))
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
    fn reset_entry(&self) {
        self.entry.set(enter_slowly);
    }
}

/// A version's entry until it has machine code, and always while profiling.
unsafe extern "C" fn enter_slowly(vm: &Vm, version: &Version, this: &Instance, frame: *const Slot) -> bool {
    // SAFETY: the promises of `compile::boundary`; a call's operands are its inputs.
    let slots = unsafe { vm.stack.claim(frame, 1 + version.inputs.len()) };
    let run = || {
        let mut code = None;
        deliver(vm, &slots[0], || {
            code = version.code(vm, this, &slots[1..]);
            Ok(Value::Unit)
        }) && match code {
            // SAFETY: this is the version's own code, given what its entry was.
            Some(code) => unsafe { code(vm, version, this, frame) },
            None => deliver(vm, &slots[0], || {
                let start = Instant::now();
                let result = interpret::run(vm, &version.function, &slots[1..]);
                version.interpreted_for.update(|before| before + start.elapsed());
                result.inspect_err(|error| vm.fault.leave(&version.function, error))
            }),
        }
    };
    if vm.is_profiling() { vm.profile.measure(version, run) } else { run() }
}
