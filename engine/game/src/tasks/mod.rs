//! Callbacks over time: signals, timers, tweens and sequences. Scripts hold each by a number.

mod easing;
mod signals;
mod target;
mod timeline;
mod tween;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(crate) use easing::Easing;
use hotfoot_script::{Closure, Result, Slot, Vm};
use hotfoot_world::NodeId;
pub(crate) use signals::{Emitter, emit, emit_physics};
pub(crate) use timeline::{Activity, Item, advance_all};
pub(crate) use tween::Tween;

use crate::survival::survive;

/// Timers, tweens and sequences at once, and listeners too. It stops a script that makes them without end.
const MOST: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TaskId(pub u64);

#[derive(Clone, Default)]
pub(crate) struct Tasks {
    last_id: u64,
    /// In the order in which they were made, which is that of their numbers.
    timeline: Vec<timeline::Task>,
    listeners: signals::Listeners,
}

impl Tasks {
    fn next_id(&mut self, count: usize) -> Result<TaskId> {
        if count >= MOST {
            return Err(hotfoot_script::fatal(format!(
                "a game has at most {MOST} timers and tweens, and as many listeners"
            )));
        }
        self.last_id += 1;
        Ok(TaskId(self.last_id))
    }

    /// No tasks, and no new one with an old one's number.
    pub fn emptied(&self) -> Self {
        Self { last_id: self.last_id, ..Self::default() }
    }

    /// Ends it without `finished`. One that has ended already is left alone.
    pub fn cancel(&mut self, id: TaskId) {
        self.listeners.cancel(id);
        self.end(id);
        self.listeners.forget(Emitter::Task(id));
    }

    /// What runs for or on a freed node is dropped when it is next looked at.
    pub fn forget_node(&mut self, id: NodeId) {
        self.listeners.forget(Emitter::Node(id));
    }

    /// Ends what the node's script has begun and listens to, for when another script takes its place.
    pub fn end_all_of(&mut self, owner: NodeId) {
        let begun = self.timeline.iter().filter(|task| task.owner == owner).map(|task| task.id);
        let all: Vec<_> = begun.chain(self.listeners.owned_by(owner)).collect();
        all.into_iter().for_each(|id| self.cancel(id));
    }

    /// In no fixed order.
    pub fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let activities = self.timeline.iter().filter_map(|task| task.activity.as_ref());
        activities.flat_map(|activity| activity.callbacks()).chain(self.listeners.callbacks())
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        /// For a listener, in both of its tables.
        const LISTENER: usize = 256;
        size_of_val(&*self.timeline) + self.listeners.callbacks().count() * LISTENER
    }

    pub fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        self.last_id.hash(hasher);
        for task in &self.timeline {
            if let Some(activity) = &task.activity {
                (task.id, task.node, task.owner).hash(hasher);
                activity.hash_progress(vm, hasher);
                activity.callbacks().for_each(|callback| hash_callback(vm, callback, hasher));
            }
        }
        self.listeners.hash(vm, hasher);
    }
}

pub(crate) fn hash_callback(vm: &Vm, callback: &Rc<Closure>, hasher: &mut impl Hasher) {
    vm.hash_value(&hotfoot_script::Value::Closure(callback.clone()), hasher);
}

/// An error that arises before the callback is entered, such as a missing argument, is placed at the callback.
pub(crate) fn run(vm: &Vm, callback: &Closure, arguments: &[Slot]) -> Result<()> {
    if vm.is_shelved(callback.node()) {
        return Ok(());
    }
    let result = vm.run_callback(callback, arguments).map(drop);
    result.or_else(|error| survive(vm, vm.placed(error, || vm.place_of(callback))))
}
