//! Ids and callback hashing, shared by timers, tweens, sequences and signal listeners.

use std::hash::Hasher;
use std::rc::Rc;

use hotfoot_script::{Closure, Vm};

/// The limit on live timers, tweens and sequences, and separately on listeners. It stops a script that creates them
/// endlessly.
pub(super) const MAX_TASKS: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TaskId(pub u64);

pub(crate) fn hash_callback(vm: &Vm, callback: &Rc<Closure>, hasher: &mut impl Hasher) {
    vm.hash_value(&hotfoot_script::Value::Closure(callback.clone()), hasher);
}
