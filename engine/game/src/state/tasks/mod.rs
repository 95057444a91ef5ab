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

use self::activity::{Activity, SequenceStep, Task};
use self::callback::{MAX_TASKS, TaskId, hash_callback};
use self::channel::TweenChannel;
use self::listeners::{Listeners, SignalSource};

/// How deeply sequences may nest.
const MAX_SEQUENCE_DEPTH: usize = 32;

/// Callbacks at shorter intervals than this would only stall the tick.
pub(crate) const MIN_WAIT_SECONDS: f64 = 0.001;

#[derive(Clone, Default)]
pub struct Tasks {
    last_id: u64,
    /// In creation order, which is also id order.
    pub schedule: Vec<Task>,
    pub listeners: Listeners,
    /// The tweens that have started, by the value that they animate.
    channels: FxHashMap<TweenChannel, SmallVec<[TaskId; 2]>>,
}

impl Tasks {
    fn next_id(&mut self, count: usize) -> Result<TaskId> {
        if count >= MAX_TASKS {
            return Err(hotfoot_script::fatal(format!(
                "a game has at most {MAX_TASKS} timers and tweens, and as many listeners"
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

    pub fn connect(
        &mut self,
        tree: &Tree,
        emitter: SignalSource,
        signal: Text,
        callback: Rc<Closure>,
    ) -> Result<TaskId> {
        let count = self.listeners.count(tree);
        let id = self.next_id(count)?;
        if !matches!(emitter, SignalSource::Task(task) if self.index_of(task).is_none()) {
            self.listeners.add(id, emitter, signal, callback);
        }
        Ok(id)
    }

    pub fn begin(&mut self, node: NodeId, owner: NodeId, activity: Activity) -> Result<TaskId> {
        if activity.child_tasks().any(|held| self.listeners.has(held)) {
            return Err(crate::unknown::listener_as_step());
        }
        let (id, mut nesting) = (self.next_id(self.schedule.len())?, 0);
        for held in activity.child_tasks() {
            if let Some(index) = self.index_of(held) {
                self.schedule[index].is_in_sequence = true;
                nesting = nesting.max(self.schedule[index].nesting + 1);
            }
        }
        if nesting > MAX_SEQUENCE_DEPTH {
            return Err(format!("sequences nest more than {MAX_SEQUENCE_DEPTH} deep").into());
        }
        self.schedule.push(Task {
            id,
            node,
            owner,
            is_in_sequence: false,
            nesting,
            carried_seconds: 0.0,
            activity: Some(activity),
        });
        Ok(id)
    }

    /// The task's index in the schedule, unless it has ended.
    pub fn index_of(&self, id: TaskId) -> Option<usize> {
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
                Some(&SequenceStep::Wait(seconds)) => seconds,
                Some(&SequenceStep::Task(held)) => {
                    self.index_of(held).map_or(0.0, |held| self.first_wait(held))
                }
                _ => 0.0,
            },
            None => 0.0,
        }
    }

    pub fn end(&mut self, id: TaskId) {
        if let Some(activity) = self.index_of(id).and_then(|index| self.schedule[index].activity.take()) {
            if let Activity::Tween(tween) = &activity {
                self.leave_channel(id, &tween.channel);
            }
            activity.child_tasks().for_each(|held| self.cancel(held));
        }
    }

    /// An empty state that keeps the id counter, so that ids are never reused.
    pub fn cleared(&self) -> Self {
        Self { last_id: self.last_id, ..Self::default() }
    }

    /// Ends a task or listener without emitting `finished`. Does nothing if it has already ended.
    pub fn cancel(&mut self, id: TaskId) {
        self.listeners.cancel(id);
        self.end(id);
        self.listeners.disconnect_all(SignalSource::Task(id));
    }

    /// Disconnects the node's signals. Its tasks and its own listeners are dropped lazily, when they are next visited.
    pub fn on_node_freed(&mut self, id: NodeId) {
        self.listeners.disconnect_all(SignalSource::Node(id));
    }

    /// Cancels the tasks and listeners that the node's script created, for when another script replaces it.
    pub fn cancel_owned_by(&mut self, owner: NodeId) {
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
                task.carried_seconds.hash_bits(hasher);
                activity.hash_progress(vm, hasher);
                activity.callbacks().for_each(|callback| hash_callback(vm, callback, hasher));
            }
        }
        self.listeners.hash(vm, tree, hasher);
    }
}
