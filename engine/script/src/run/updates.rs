//! Calls `update` on one node after another, with all that the calls share done once.
#![allow(unsafe_code)]

use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use crate::vm::{Instance, Version};
use crate::{Hook, Node, Result, Slot, Value, Vm};

/// Nothing else may call a script until it is dropped, except from inside those calls.
pub struct Updates<'a> {
    vm: &'a Vm,
    dt: f64,
    frame: &'a [Slot; 2],
    caller: Rc<Instance>,
    caller_depth: usize,
}

impl Vm {
    pub fn updates(&self, dt: f64) -> Updates<'_> {
        let frame = self.stack.free().first_chunk().expect("the stack has room at every allowed depth");
        Updates { vm: self, dt, frame, caller: self.current(), caller_depth: self.depth.get() }
    }
}

impl Updates<'_> {
    /// The same as calling [`Hook::Update`].
    #[inline(always)]
    pub fn run(&mut self, node: Node) -> Result<()> {
        let (vm, [result, dt]) = (self.vm, self.frame);
        let Some(instance) = self.instance_at(node).filter(|instance| instance.is_live(node)).cloned() else {
            return Ok(());
        };
        dt.fill(Value::Float(self.dt));
        let Some(version) = instance.binding.update.get().or_else(|| self.look_up(&instance)) else {
            return Ok(());
        };
        if self.caller_depth >= vm.watchdog.allowed_depth().load(Ordering::Relaxed) {
            return Err(vm.watchdog.refusal());
        }
        // SAFETY: `current` keeps the instance alive: a call on another node holds it meanwhile, and puts it
        // back. That keeps its binding, which forgets its versions only between calls, when nothing else holds one.
        let (this, version) = unsafe { (&*Rc::as_ptr(&instance), version.as_ref()) };
        vm.current.replace(instance);
        vm.depth.set(self.caller_depth + 1);
        let outcome = version.run(vm, this, self.frame);
        vm.depth.set(self.caller_depth);
        outcome?;
        vm.count_call(self.caller_depth);
        if result.kind().owns() {
            result.set(Value::Unit);
        }
        Ok(())
    }

    #[cold]
    fn look_up(&self, instance: &Instance) -> Option<NonNull<Version>> {
        let function = instance.function(instance.unit().hook(Hook::Update)?);
        let version = NonNull::from(&*self.vm.version_for(instance, &function, &self.frame[1..]));
        instance.binding.update.set(Some(version));
        Some(version)
    }

    /// Whatever is in the node's slot. It must be let go before a script runs.
    #[inline(always)]
    fn instance_at(&self, node: Node) -> Option<&Rc<Instance>> {
        // SAFETY: the list changes only in calls of the VM, and the caller is done with it before any.
        unsafe { &*self.vm.instances.as_ptr() }.get(node.index as usize)?.as_ref()
    }
}

impl Drop for Updates<'_> {
    fn drop(&mut self) {
        self.vm.current.replace(self.caller.clone());
    }
}
