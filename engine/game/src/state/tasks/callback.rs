//! What timers, tweens, sequences and listeners have in common.

use std::hash::Hasher;
use std::rc::Rc;

use hotfoot_script::{Closure, Vm};

/// Timers, tweens and sequences at once, and listeners too. It stops a script that makes them without end.
pub(super) const MOST: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TaskId(pub u64);

pub(crate) fn hash_callback(vm: &Vm, callback: &Rc<Closure>, hasher: &mut impl Hasher) {
    vm.hash_value(&hotfoot_script::Value::Closure(callback.clone()), hasher);
}
