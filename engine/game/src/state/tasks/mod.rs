//! Signals, timers, tweens, sequences, watches and waits. Scripts refer to each by an id.

pub(crate) mod activity;
pub mod callback;
mod channel;
pub mod component_mask;
pub(crate) mod listeners;
pub mod target;
pub mod tween;
pub(crate) mod wait;
mod waiters;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::Value;
use hotfoot_script::{Closure, Result, Text, Vm};
use hotfoot_world::{HashBits, NodeId, Tree};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::activity::{Activity, SequenceStep, Task};
use self::callback::{MAX_TASKS, TaskId, hash_callback};
use self::listeners::Receiver;
use self::listeners::{Listeners, SignalSource};
use self::tween::TweenChannel;
use self::waiters::{TaskList, Waits};

/// How deeply sequences may nest.
const MAX_SEQUENCE_DEPTH: u32 = 32;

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
    waits: Waits,
    /// Set while the schedule may have a watch.
    pub has_watches: bool,
    /// The indices of the functions that have begun to wait for seconds again, during the callback that is running.
    pub rearmed: Vec<usize>,
}

fn index_in(schedule: &[Task], id: TaskId) -> Option<usize> {
    schedule
        .binary_search_by_key(&id, |task| task.id)
        .ok()
        .filter(|&index| schedule[index].activity.is_some())
}

impl Tasks {
    fn next_id(&mut self, count: usize) -> Result<TaskId> {
        if count >= MAX_TASKS {
            return Err(hotfoot_script::fatal(format!(
                "a game has at most {MAX_TASKS} timers, tweens and other tasks, and as many listeners"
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
            self.listeners.add(id, emitter, signal, Receiver::Callback(callback));
        }
        Ok(id)
    }

    pub fn begin(&mut self, node: NodeId, owner: NodeId, activity: Activity) -> Result<TaskId> {
        if activity.child_tasks().any(|held| self.listeners.has_callback(held)) {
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
        self.has_watches |= matches!(activity, Activity::Watch(_));
        self.schedule.push(Task {
            id,
            node,
            owner,
            starter: TaskId::NOBODY,
            is_in_sequence: false,
            nesting,
            carried_seconds: 0.0,
            activity: Some(activity),
        });
        self.enlist(self.schedule.len() - 1);
        Ok(id)
    }

    /// A task that has finished already, with that result.
    pub fn begin_finished(&mut self, result: Value) -> Result<TaskId> {
        self.next_id(0).inspect(|&id| self.store_result(id, result))
    }

    /// The task's index in the schedule, unless it has ended.
    pub fn index_of(&self, id: TaskId) -> Option<usize> {
        index_in(&self.schedule, id)
    }

    /// The duration of a new task's first step, in seconds.
    pub fn first_wait(&self, index: usize) -> f64 {
        match &self.schedule[index].activity {
            Some(Activity::Timer { left, .. } | Activity::Await { wait: wait::Wait::Seconds(left), .. }) => {
                *left
            }
            Some(Activity::Tween(tween)) => tween.seconds,
            Some(Activity::Sequence { items, .. }) => match items.first() {
                Some(&SequenceStep::Wait(seconds)) => seconds,
                Some(&SequenceStep::Task(held)) => {
                    self.index_of(held).map_or(0.0, |held| self.first_wait(held))
                }
                _ => 0.0,
            },
            _ => 0.0,
        }
    }

    /// Takes the task out of the schedule. Gives what it was doing, and the tasks whose waits that ends.
    fn close(&mut self, id: TaskId, result: Value) -> Option<(Activity, TaskList)> {
        let activity = self.index_of(id).and_then(|index| self.schedule[index].activity.take())?;
        match &activity {
            Activity::Tween(tween) => self.leave_channel(id, &tween.channel),
            Activity::Await { wait: wait::Wait::Signal, .. } => self.listeners.cancel(id),
            _ => {}
        }
        self.store_result(id, result);
        Some((activity, self.notify(id)))
    }

    /// Gives the tasks whose waits that ends.
    pub fn end(&mut self, id: TaskId, result: Value) -> TaskList {
        let Some((activity, ready)) = self.close(id, result) else { return TaskList::new() };
        activity.child_tasks().for_each(|held| self.cancel(held));
        ready
    }

    /// An empty state that keeps the id counter, so that ids are never reused.
    pub fn cleared(&self) -> Self {
        Self { last_id: self.last_id, ..Self::default() }
    }

    /// Ends a task or listener without emitting `finished`, with its steps and what it has started and is waiting for.
    /// Does nothing if it has already ended.
    pub fn cancel(&mut self, id: TaskId) {
        // Each with the waiting function whose tasks go with it. A chain of those can be too long for recursion.
        let mut pending = SmallVec::<[_; 4]>::from_elem((id, id), 1);
        while let Some((id, starter)) = pending.pop() {
            self.listeners.cancel(id);
            self.listeners.disconnect_all(SignalSource::Task(id));
            let Some((activity, _)) = self.close(id, Value::Unit) else { continue };
            let starter =
                if matches!(activity, Activity::Await { coroutine: Some(_), .. }) { id } else { starter };
            let is_own =
                |&&awaited: &&TaskId| self.starter_of(awaited).is_some_and(|it| it == id || it == starter);
            let own = activity.awaited().iter().filter(is_own).copied();
            pending.extend(own.chain(activity.child_tasks()).map(|id| (id, starter)));
        }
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

    /// All script values that tasks hold, callbacks included, in no fixed order.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let activities = || self.schedule.iter().filter_map(|task| task.activity.as_ref());
        let callbacks = activities().flat_map(Activity::callbacks).chain(self.listeners.callbacks());
        let others = activities().flat_map(Activity::values).chain(self.waits.results.values());
        callbacks.cloned().map(Value::Closure).chain(others.cloned())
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
                (task.id, task.node, task.owner, task.starter).hash(hasher);
                task.carried_seconds.hash_bits(hasher);
                activity.hash_progress(vm, hasher);
                activity.callbacks().for_each(|callback| hash_callback(vm, callback, hasher));
            }
        }
        self.listeners.hash(vm, tree, hasher);
    }
}
