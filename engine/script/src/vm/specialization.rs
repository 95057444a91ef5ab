//! Functions as they run for one script on one type of node.

use std::cell::{Cell, OnceCell, RefCell};
use std::mem::discriminant;
use std::rc::{Rc, Weak};

use rustc_hash::FxHashMap;

use super::{Compiled, FunctionProfile, Note, Notes, Resumed, Untouched};
use crate::bytecode::{Chunk, Instruction, lower};
use crate::{Execution, FunctionRef, Instance, Kinds, Unit, Value, Vm};

/// A script on a type of node. Code is made for the pair, so it knows what `this.name` is.
pub struct Binding {
    pub unit: Rc<Unit>,
    pub node_type: Option<u32>,
    /// By the unit's function.
    own: Box<[OnceCell<Rc<Specialization>>]>,
    /// Those of bases, of modules and of other scripts' closures, by unit and function.
    foreign: RefCell<FxHashMap<(u64, usize), Rc<Specialization>>>,
    /// Since the version from which a node last came to this one.
    pub(crate) untouched: RefCell<Option<Rc<Untouched>>>,
}

pub struct Specialization {
    pub function: FunctionRef,
    pub chunk: Chunk,
    pub notes: RefCell<Notes>,
    /// Whether the same function had machine code before a reload, and has not run since.
    pub was_compiled: Cell<bool>,
    /// Whether code for it is being made, which no further note can help.
    pub is_compiling: Cell<bool>,
    compiled: OnceCell<Option<Rc<dyn Compiled>>>,
    itself: Weak<Self>,
    pub(crate) has_run: Cell<bool>,
    pub(super) profile: OnceCell<Rc<RefCell<FunctionProfile>>>,
}

impl Binding {
    pub(super) fn new(unit: Rc<Unit>, node_type: Option<u32>) -> Rc<Self> {
        Rc::new(Self {
            own: (0..unit.functions.len() + unit.inherited.len()).map(|_| OnceCell::new()).collect(),
            unit,
            node_type,
            foreign: RefCell::default(),
            untouched: RefCell::default(),
        })
    }

    #[inline(always)]
    pub(crate) fn own(&self, index: usize) -> &Rc<Specialization> {
        self.own[index].get_or_init(|| self.first_use(index))
    }

    #[inline(never)]
    fn first_use(&self, index: usize) -> Rc<Specialization> {
        let function = self.unit.function_at(index);
        if self.unit.is_inherited(index) { self.specialization(&function) } else { self.specialize(function) }
    }

    #[inline]
    pub fn specialization(&self, function: &FunctionRef) -> Rc<Specialization> {
        if Rc::ptr_eq(&function.unit, &self.unit) {
            return self.own(function.index).clone();
        }
        let mut foreign = self.foreign.borrow_mut();
        foreign
            .entry((function.unit.id, function.index))
            .or_insert_with(|| self.specialize(function.clone()))
            .clone()
    }

    #[inline(never)]
    fn specialize(&self, function: FunctionRef) -> Rc<Specialization> {
        let chunk = lower(&function, &self.unit);
        let notes = Notes {
            inputs: vec![Kinds::NONE; chunk.inputs],
            instructions: vec![Note::default(); chunk.code.len()],
        };
        Rc::new_cyclic(|itself| Specialization {
            function,
            was_compiled: Cell::new(false),
            is_compiling: Cell::new(false),
            notes: RefCell::new(notes),
            compiled: OnceCell::new(),
            itself: itself.clone(),
            has_run: Cell::new(false),
            profile: OnceCell::new(),
            chunk,
        })
    }

    pub(crate) fn specializations(&self) -> Vec<Rc<Specialization>> {
        let own = self.own[..self.unit.functions.len()].iter().filter_map(OnceCell::get);
        own.chain(self.foreign.borrow().values()).cloned().collect()
    }

    /// Forgets the functions of a unit that has been replaced.
    pub(crate) fn forget(&self, unit: &Unit, may_be_running: bool) {
        let mut foreign = self.foreign.borrow_mut();
        foreign
            .extract_if(|&(id, _), _| id == unit.id)
            .for_each(|(_, function)| function.discard_code(may_be_running));
    }
}

/// Code holds the functions that it calls, which may be its own.
impl Drop for Binding {
    fn drop(&mut self) {
        let inherited = self.own.iter().filter_map(OnceCell::get);
        self.specializations().iter().chain(inherited).for_each(|function| function.discard_code(false));
    }
}

impl Specialization {
    pub(crate) fn shared(&self) -> Rc<Self> {
        self.itself.upgrade().expect("it is only ever made in an `Rc`")
    }

    /// Takes the notes of the same function before a reload, unless a change around it has given it other instructions.
    pub(crate) fn inherit(&self, earlier: &Self) {
        let form = |it: &Instruction| {
            (discriminant(it), it.operation().map(|operation| discriminant(&operation.root)))
        };
        if self.chunk.inputs == earlier.chunk.inputs
            && self.chunk.code.iter().map(form).eq(earlier.chunk.code.iter().map(form))
        {
            self.notes.replace(earlier.notes.borrow().clone());
            self.was_compiled.set(
                earlier.was_compiled.get()
                    || earlier.compiled.get().into_iter().flatten().any(|it| it.has_code()),
            );
        }
    }

    #[inline(always)]
    pub fn compiled(&self, vm: &Vm) -> Option<&Rc<dyn Compiled>> {
        let start = || {
            vm.platform
                .compiled(self.itself.clone())
                .filter(|_| vm.options.execution != Execution::Interpreted)
        };
        self.compiled.get_or_init(start).as_ref().filter(|_| !vm.interprets_only.get())
    }

    #[inline]
    pub(crate) fn is_observed(&self, vm: &Vm) -> bool {
        self.compiled(vm).is_some_and(|compiled| compiled.refusal().is_none())
    }

    pub(crate) fn enter_loop(
        &self,
        vm: &Vm,
        this: &Rc<Instance>,
        index: usize,
        registers: &mut [Value],
    ) -> Option<Resumed> {
        self.compiled(vm)?.enter_loop(vm, this, index, registers)
    }

    pub(crate) fn why_interpreted(&self, vm: &Vm) -> Option<String> {
        let is_off = vm.options.execution == Execution::Interpreted;
        let why = if is_off { "the compiler is off" } else { "it has not run enough to be compiled" };
        self.compiled(vm).map_or_else(|| Some(why.to_owned()), |compiled| compiled.why_interpreted())
    }

    pub(crate) fn discard_code(&self, may_be_running: bool) {
        self.compiled.get().into_iter().flatten().for_each(|compiled| compiled.discard(may_be_running));
    }
}

impl Vm {
    pub(crate) fn specializations(&self) -> Vec<Rc<Specialization>> {
        self.bindings
            .borrow()
            .values()
            .chain([&self.nobody.binding])
            .flat_map(|binding| binding.specializations())
            .collect()
    }

    /// The functions on nodes that have been called and have no machine code, each with why.
    pub fn interpreted_functions(&self) -> Vec<String> {
        let explain =
            |it: &Rc<Specialization>| Some(format!("{}: {}", it.function.title(), it.why_interpreted(self)?));
        let mut all: Vec<_> =
            self.specializations().iter().filter(|it| it.has_run.get()).filter_map(explain).collect();
        all.sort();
        all
    }
}
