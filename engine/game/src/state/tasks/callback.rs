//! Ids and callback hashing, shared by timers, tweens, sequences and signal listeners.

use std::hash::Hasher;
use std::rc::Rc;

use hotfoot_script::Value;
use hotfoot_script::{Closure, Vm};

use crate::handle::handle;

/// The limit on live timers, tweens and sequences, and separately on listeners. It stops a script that creates them
/// endlessly.
pub(super) const MAX_TASKS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(pub u64);

handle!(TaskHandle, "task");

impl TaskId {
    /// The starter of a task that no waiting function has started.
    pub const NOBODY: Self = Self(0);

    pub fn of(value: &Value) -> Option<Self> {
        match value {
            Value::Handle(handle) if std::ptr::eq(handle.kind, TaskHandle::KIND) => Some(Self(handle.id)),
            _ => None,
        }
    }

    pub fn value(self) -> Value {
        TaskHandle(self.0).value()
    }
}

pub(crate) fn hash_callback(vm: &Vm, callback: &Rc<Closure>, hasher: &mut impl Hasher) {
    vm.hash_value(&Value::Closure(callback.clone()), hasher);
}
