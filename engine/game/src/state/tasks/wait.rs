//! What a task waits for.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Value, Vm};
use hotfoot_world::HashBits;

use super::callback::TaskId;

#[derive(Clone)]
pub enum Wait {
    Seconds(f64),
    /// Any tick after that one.
    Tick(u64),
    /// It is asked in each tick after that one.
    Condition {
        callback: Rc<Closure>,
        after: u64,
    },
    /// A listener with the task's id ends it.
    Signal,
    Task(TaskId),
    /// `wait_all` or `wait_any`, with how many more members must end.
    Group {
        members: Rc<[TaskId]>,
        left: u32,
        wants_all: bool,
    },
    /// With what it gives. The task goes on as soon as its node runs.
    Over(Value),
    /// The function is running, and has been taken out of its task.
    Running,
}

impl Wait {
    pub(super) fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        std::mem::discriminant(self).hash(hasher);
        match self {
            Self::Seconds(left) => left.hash_bits(hasher),
            Self::Tick(after) | Self::Condition { after, .. } => after.hash(hasher),
            Self::Task(task) => task.hash(hasher),
            Self::Group { members, left, wants_all } => (members, left, wants_all).hash(hasher),
            Self::Over(value) => vm.hash_value(value, hasher),
            Self::Signal | Self::Running => {}
        }
    }
}
