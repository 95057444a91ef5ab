//! Signals, timers, tweens and sequences. Scripts refer to each by an id.

pub(crate) mod activity;
pub mod callback;
pub mod channel;
pub(crate) mod listeners;
pub mod target;
pub mod tween;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Result, Text, Vm};
use hotfoot_world::{HashBits, NodeId, Tree};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::activity::{Activity, Item, Task};
use self::callback::{MOST, TaskId, hash_callback};
use self::channel::Channel;
use self::listeners::{Emitter, Listeners};

/// How deeply sequences may nest.
const NESTING: usize = 32;

/// Callbacks at shorter intervals than this would only stall the tick.
pub(crate) const SHORTEST_WAIT: f64 = 0.001;

#[derive(Clone, Default)]
pub struct Tasks {
    last_id: u64,
    /// In creation order, which is also id order.
    pub schedule: Vec<Task>,
    pub listeners: Listeners,
    /// The tweens that have started, by the value that they animate.
    channels: FxHashMap<Channel, SmallVec<[TaskId; 2]>>,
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

    /// Every task or listener that is created later has a higher id.
    #[inline]
    pub fn last_id(&self) -> TaskId {
        TaskId(self.last_id)
    }

    pub fn listen(
        &mut self,
        tree: &Tree,
        emitter: Emitter,
        signal: Text,
        callback: Rc<Closure>,
    ) -> Result<TaskId> {
        let count = self.listeners.count(tree);
        let id = self.next_id(count)?;
        if !matches!(emitter, Emitter::Task(task) if self.task(task).is_none()) {
            self.listeners.add(id, emitter, signal, callback);
        }
        Ok(id)
    }

    pub fn begin(&mut self, node: NodeId, owner: NodeId, activity: Activity) -> Result<TaskId> {
        if activity.held().any(|held| self.listeners.has(held)) {
            return Err(crate::unknown::listener_as_step());
        }
        let (id, mut nesting) = (self.next_id(self.schedule.len())?, 0);
        for held in activity.held() {
            if let Some(index) = self.task(held) {
                self.schedule[index].is_held = true;
                nesting = nesting.max(self.schedule[index].nesting + 1);
            }
        }
        if nesting > NESTING {
            return Err(format!("sequences nest more than {NESTING} deep").into());
        }
        self.schedule.push(Task {
            id,
            node,
            owner,
            is_held: false,
            nesting,
            carried: 0.0,
            activity: Some(activity),
        });
        Ok(id)
    }

    /// The task's index in the schedule, unless it has ended.
    pub fn task(&self, id: TaskId) -> Option<usize> {
        self.schedule
            .binary_search_by_key(&id, |task| task.id)
            .ok()
            .filter(|&index| self.schedule[index].activity.is_some())
    }

    /// The duration of a new task's first step, in seconds.
    pub fn first_wait(&self, index: usize) -> f64 {
        match &self.schedule[index].activity {
            Some(Activity::Timer { left, .. }) => *left,
            Some(Activity::Tween(tween)) => tween.seconds,
            Some(Activity::Sequence { items, .. }) => match items.first() {
                Some(&Item::Wait(seconds)) => seconds,
                Some(&Item::Task(held)) => self.task(held).map_or(0.0, |held| self.first_wait(held)),
                _ => 0.0,
            },
            None => 0.0,
        }
    }

    pub fn end(&mut self, id: TaskId) {
        if let Some(activity) = self.task(id).and_then(|index| self.schedule[index].activity.take()) {
            if let Activity::Tween(tween) = &activity {
                self.leave_channel(id, &tween.channel);
            }
            activity.held().for_each(|held| self.cancel(held));
        }
    }

    /// An empty state that keeps the id counter, so that ids are never reused.
    pub fn emptied(&self) -> Self {
        Self { last_id: self.last_id, ..Self::default() }
    }

    /// Ends a task or listener without emitting `finished`. Does nothing if it has already ended.
    pub fn cancel(&mut self, id: TaskId) {
        self.listeners.cancel(id);
        self.end(id);
        self.listeners.forget(Emitter::Task(id));
    }

    /// Disconnects the node's signals. Its tasks and its own listeners are dropped lazily, when they are next visited.
    pub fn forget_node(&mut self, id: NodeId) {
        self.listeners.forget(Emitter::Node(id));
    }

    /// Cancels the tasks and listeners that the node's script created, for when another script replaces it.
    pub fn end_all_of(&mut self, owner: NodeId) {
        let owned = self.schedule.iter().filter(|task| task.owner == owner).map(|task| task.id);
        let all: Vec<_> = owned.chain(self.listeners.owned_by(owner)).collect();
        all.into_iter().for_each(|id| self.cancel(id));
    }

    /// In no fixed order.
    pub fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let activities = self.schedule.iter().filter_map(|task| task.activity.as_ref());
        activities.flat_map(|activity| activity.callbacks()).chain(self.listeners.callbacks())
    }

    /// An estimate of the memory that a clone takes.
    pub fn bytes(&self) -> usize {
        /// Bytes per listener, counting both of its tables.
        const LISTENER: usize = 256;
        size_of_val(&*self.schedule) + self.listeners.callbacks().count() * LISTENER
    }

    pub fn hash(&self, vm: &Vm, tree: &Tree, hasher: &mut impl Hasher) {
        self.last_id.hash(hasher);
        for task in &self.schedule {
            if let Some(activity) = &task.activity {
                (task.id, task.node, task.owner).hash(hasher);
                task.carried.hash_bits(hasher);
                activity.hash_progress(vm, hasher);
                activity.callbacks().for_each(|callback| hash_callback(vm, callback, hasher));
            }
        }
        self.listeners.hash(vm, tree, hasher);
    }
}
