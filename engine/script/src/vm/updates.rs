//! Calls `update` on one node after another, with all that the calls share done once.

use std::rc::Rc;
use std::slice::from_ref;
use std::sync::atomic::Ordering;

use prefetch_index::prefetch_index;

use super::{Binding, Hook, Instance};
use crate::compile::Version;
use crate::{Node, Result, Slot, Value, Vm};

/// Slots that are sure to span no more than a cache line.
const SLOTS_TO_A_LINE: usize = 2;
/// Fields past this many are left to be fetched when they are used.
const FIELDS_FETCHED: usize = 16;

/// Nothing else may call a script until it is dropped, except from inside those calls.
pub struct Updates<'a> {
    vm: &'a Vm,
    dt: f64,
    frame: &'a [Slot; 2],
    caller: Rc<Instance>,
    caller_depth: usize,
    /// The last node's script and its `update`.
    last: Option<(Rc<Binding>, Rc<Version>)>,
}

impl Vm {
    pub fn updates(&self, dt: f64) -> Updates<'_> {
        let frame = self.stack.free().first_chunk().expect("the stack has room at every allowed depth");
        Updates { vm: self, dt, frame, caller: self.current(), caller_depth: self.depth.get(), last: None }
    }
}

impl Updates<'_> {
    /// The same as calling [`Hook::Update`].
    #[inline(always)]
    pub fn run(&mut self, node: Node) -> Result<()> {
        let (vm, [result, dt]) = (self.vm, self.frame);
        let Some(instance) = vm.instance(node) else { return Ok(()) };
        dt.fill(Value::Float(self.dt));
        if self.last.as_ref().is_none_or(|(binding, _)| !Rc::ptr_eq(binding, &instance.binding)) {
            self.look_up(&instance);
        }
        let Some((_, version)) = &self.last else { return Ok(()) };
        if self.caller_depth >= vm.watchdog.allowed_depth().load(Ordering::Relaxed) {
            return Err(vm.watchdog.refusal());
        }
        vm.current.replace(instance.clone());
        vm.depth.set(self.caller_depth + 1);
        let outcome = version.run(vm, &instance, self.frame);
        vm.depth.set(self.caller_depth);
        outcome?;
        if result.kind().owns() {
            result.set(Value::Unit);
        }
        Ok(())
    }

    #[inline(never)]
    fn look_up(&mut self, instance: &Instance) {
        let version = |index| self.vm.version_for(instance, &instance.function(index), &self.frame[1..]);
        self.last =
            instance.unit().hook(Hook::Update).map(|index| (instance.binding.clone(), version(index)));
    }

    /// Has the processor fetch the script of a node whose turn comes `later`, and the fields of one that
    /// has been `later` and comes `soon`.
    #[inline(always)]
    pub fn expect(&self, soon: Node, later: Node) {
        let instances = self.vm.instances.borrow();
        let instance_of = |node: Node| instances.get(node.index as usize)?.as_deref();
        if let Some(instance) = instance_of(later) {
            prefetch_index(from_ref(instance), 0);
            prefetch_index(from_ref(&instance.shelved), 0);
        }
        if let Some(Instance { fields, .. }) = instance_of(soon) {
            let mut field = 0;
            while field <= fields.len().min(FIELDS_FETCHED) {
                prefetch_index(&**fields, field);
                field += SLOTS_TO_A_LINE;
            }
        }
    }
}

impl Drop for Updates<'_> {
    fn drop(&mut self) {
        self.vm.current.replace(self.caller.clone());
    }
}
