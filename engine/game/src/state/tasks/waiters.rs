//! Who waits for whom, and what ended tasks have given.

use hotfoot_script::{Coroutine, Value};
use hotfoot_world::NodeId;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::Tasks;
use super::activity::Activity;
use super::callback::TaskId;
use super::wait::Wait;

/// The fewest results, signal waits and groups that are made between two collections.
const FEWEST_BEFORE_COLLECTING: usize = 1024;

pub type TaskList = SmallVec<[TaskId; 2]>;

#[derive(Clone, Default)]
pub(super) struct Waits {
    /// By the task that they wait for. Some may have been cancelled since.
    waiters: FxHashMap<TaskId, TaskList>,
    /// What ended tasks have given, unless that is `()`. Handles are not counted, so a collector removes these.
    pub results: FxHashMap<TaskId, Value>,
    /// How much that may become garbage has been made since the last collection, and how much more than the fewest may.
    debt: usize,
    allowance: usize,
}

impl Tasks {
    /// `()` for one that has not finished.
    pub fn result_of(&self, id: TaskId) -> Value {
        self.waits.results.get(&id).cloned().unwrap_or_default()
    }

    pub(super) fn store_result(&mut self, id: TaskId, result: Value) {
        if !matches!(result, Value::Unit) {
            self.waits.results.insert(id, result);
            self.waits.debt += 1;
        }
    }

    /// Makes the task at that index wait.
    #[inline]
    pub fn set_wait(&mut self, index: usize, wait: Wait, coroutine: Option<Box<Coroutine>>) {
        self.schedule[index].activity = Some(Activity::Await { wait, coroutine });
        self.enlist(index);
    }

    #[inline]
    pub(super) fn enlist(&mut self, index: usize) {
        let task = &self.schedule[index];
        let Some(activity @ Activity::Await { wait, .. }) = &task.activity else { return };
        self.waits.debt += usize::from(matches!(wait, Wait::Signal)) + activity.awaited().len();
        for &awaited in
            activity.awaited().iter().filter(|&&awaited| super::index_in(&self.schedule, awaited).is_some())
        {
            self.waits.waiters.entry(awaited).or_default().push(task.id);
        }
    }

    /// Tells those that wait for a task of its end. Gives the ones whose waits are now over.
    pub(super) fn notify(&mut self, ended: TaskId) -> TaskList {
        let mut waiters = self.waits.waiters.remove(&ended).unwrap_or_default();
        waiters.retain(|waiter| {
            let Some(index) = self.index_of(*waiter) else { return false };
            let result_of = |id: &TaskId| self.waits.results.get(id).cloned().unwrap_or_default();
            let Some(Activity::Await { wait, .. }) = &mut self.schedule[index].activity else { return false };
            let result = match wait {
                Wait::Task(task) if *task == ended => result_of(&ended),
                Wait::Group { left: left @ 2.., .. } => {
                    *left -= 1;
                    return false;
                }
                Wait::Group { members, wants_all: true, .. } => {
                    Value::array(members.iter().map(result_of)).unwrap_or_default()
                }
                Wait::Group { .. } => result_of(&ended),
                _ => return false,
            };
            if let Wait::Group { members, .. } = std::mem::replace(wait, Wait::Over(result)) {
                let own: Vec<_> =
                    members.iter().filter(|&&member| self.starter_of(member) == Some(*waiter)).collect();
                own.into_iter().for_each(|&member| self.cancel(member));
            }
            true
        });
        waiters
    }

    pub(super) fn starter_of(&self, id: TaskId) -> Option<TaskId> {
        Some(self.schedule[self.index_of(id)?].starter)
    }

    /// Makes `starter` that of the tasks that are newer than `last`, and have none.
    #[inline]
    pub fn claim_since(&mut self, last: TaskId, starter: TaskId) {
        let new = self.schedule.iter_mut().rev().take_while(|task| task.id > last);
        new.filter(|task| task.starter == TaskId::NOBODY && task.id != starter)
            .for_each(|task| task.starter = starter);
    }

    /// Whether `awaited` cannot end before `waiter` does.
    pub fn depends_on(&self, awaited: TaskId, waiter: TaskId) -> bool {
        // Most tasks that are awaited wait for no other, which saves the search.
        let activity = self.index_of(awaited).and_then(|index| self.schedule[index].activity.as_ref());
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        if awaited == waiter || activity.is_some_and(|activity| !activity.awaited().is_empty()) {
            pending.push(waiter);
        }
        while let Some(id) = pending.pop() {
            if id == awaited {
                return true;
            }
            let is_stuck = |&&other: &&TaskId| {
                let activity = self.index_of(other).and_then(|index| self.schedule[index].activity.as_ref());
                matches!(
                    activity,
                    Some(Activity::Await { wait: Wait::Task(_) | Wait::Group { wants_all: true, .. }, .. })
                )
            };
            let waiters = self.waits.waiters.get(&id).into_iter().flatten();
            pending.extend(waiters.filter(is_stuck).filter(|&&other| seen.insert(other)));
        }
        false
    }

    /// The functions that wait on that node, oldest first.
    pub fn coroutines_of(&self, node: NodeId) -> impl Iterator<Item = &Coroutine> {
        self.schedule.iter().filter(move |task| task.node == node).filter_map(|task| match &task.activity {
            Some(Activity::Await { coroutine, .. }) => coroutine.as_deref(),
            _ => None,
        })
    }

    pub fn coroutines_mut(&mut self) -> impl Iterator<Item = &mut Coroutine> {
        self.schedule.iter_mut().filter_map(|task| match &mut task.activity {
            Some(Activity::Await { coroutine, .. }) => coroutine.as_deref_mut(),
            _ => None,
        })
    }

    pub fn is_collection_due(&self) -> bool {
        self.waits.debt > FEWEST_BEFORE_COLLECTING + self.waits.allowance
    }

    /// Drops the results and the signal waits that nothing can ask for. `held` are the tasks that scripts have handles
    /// to, and `work` is how many values it took to find those.
    pub fn collect(&mut self, mut held: FxHashSet<TaskId>, work: usize) {
        let activities = self.schedule.iter().filter_map(|task| task.activity.as_ref());
        held.extend(
            activities.flat_map(|activity| activity.awaited().iter().copied().chain(activity.child_tasks())),
        );
        self.waits.results.retain(|id, _| held.contains(id));
        let is_signal = |task: &&super::activity::Task| {
            matches!(task.activity, Some(Activity::Await { wait: Wait::Signal, .. }))
        };
        let unheard = self.schedule.iter().filter(is_signal).map(|task| task.id);
        let unheard: Vec<_> =
            unheard.filter(|id| !held.contains(id) && !self.listeners.follow_task(*id)).collect();
        unheard.into_iter().for_each(|id| self.cancel(id));
        let schedule = &self.schedule;
        self.waits.waiters.retain(|_, waiters| {
            waiters.retain(|waiter| super::index_in(schedule, *waiter).is_some());
            !waiters.is_empty()
        });
        // The more there is to go through, the rarer collections are, so that they take constant time a task.
        (self.waits.debt, self.waits.allowance) =
            (0, 4 * (self.waits.results.len() + schedule.len()) + work / 4);
    }
}
