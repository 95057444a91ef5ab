//! Signal connections: the listeners of each node's and each task's signals.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Text, Vm};
use hotfoot_world::{NodeId, Tree};
use rustc_hash::FxHashMap;

use super::callback::{MAX_TASKS, TaskId, hash_callback};
use crate::convert::{id_of, node_of};

/// The minimum number of new listeners between two full prunes.
const PRUNE_INTERVAL: usize = 1024;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SignalSource {
    Node(NodeId),
    Task(TaskId),
}

#[derive(Clone)]
pub struct Listener {
    pub id: TaskId,
    pub receiver: Receiver,
}

#[derive(Clone)]
pub enum Receiver {
    Callback(Rc<Closure>),
    /// The task with the listener's id, which the signal finishes.
    Task,
    /// The entry stays until the list is pruned.
    Cancelled,
}

#[derive(Clone, Default)]
pub struct Listeners {
    /// Each signal's listeners are sorted by id.
    by_emitter: FxHashMap<SignalSource, FxHashMap<Text, Vec<Listener>>>,
    /// The signal that each listener is connected to, until the listener is pruned.
    sources: FxHashMap<TaskId, (SignalSource, Text)>,
    /// The listener count that triggers the next full prune.
    prune_at: usize,
    removal_count: u64,
}

impl Listener {
    /// A listener whose node is stashed is not called, but stays connected.
    fn is_dead(&self, tree: &Tree) -> bool {
        let is_gone = |owner| !tree.alive(owner) && !tree.is_stashed(owner);
        matches!(self.receiver, Receiver::Cancelled)
            || self.callback().is_some_and(|it| is_gone(id_of(it.node())))
    }

    fn callback(&self) -> Option<&Rc<Closure>> {
        if let Receiver::Callback(callback) = &self.receiver { Some(callback) } else { None }
    }
}

impl Listeners {
    /// A signal's listeners, sorted by id.
    #[inline]
    pub fn of(&self, emitter: SignalSource, signal: &str) -> Option<&[Listener]> {
        self.by_emitter.get(&emitter)?.get(signal).map(Vec::as_slice)
    }

    /// All that have listeners for a signal, in the order of their first.
    pub fn emitters_of(&self, signal: &str) -> Vec<SignalSource> {
        let first = |&emitter: &SignalSource| Some((self.of(emitter, signal)?.first()?.id, emitter));
        let mut found: Vec<_> = self.by_emitter.keys().filter_map(first).collect();
        found.sort_unstable();
        found.into_iter().map(|(_, emitter)| emitter).collect()
    }

    /// A version stamp that increases whenever a listener is cancelled or disconnected.
    #[inline]
    pub fn removal_count(&self) -> u64 {
        self.removal_count
    }

    /// The number of listeners, after pruning if that is due.
    pub fn count(&mut self, tree: &Tree) -> usize {
        if self.sources.len() >= self.prune_at {
            self.prune_all(tree);
        }
        self.sources.len()
    }

    /// `id` must be higher than all earlier ids.
    pub fn add(&mut self, id: TaskId, emitter: SignalSource, signal: Text, receiver: Receiver) {
        let listeners = self.by_emitter.entry(emitter).or_default().entry(signal.clone());
        listeners.or_default().push(Listener { id, receiver });
        self.sources.insert(id, (emitter, signal));
    }

    /// Removes one signal's dead listeners.
    pub fn prune_signal(&mut self, emitter: SignalSource, signal: &str, tree: &Tree) {
        if let Some(listeners) = self.by_emitter.get_mut(&emitter).and_then(|signals| signals.get_mut(signal))
        {
            prune(listeners, &mut self.sources, tree);
        }
    }

    fn of_mut(&mut self, emitter: SignalSource, signal: &str) -> Option<&mut Vec<Listener>> {
        self.by_emitter.get_mut(&emitter)?.get_mut(signal)
    }

    /// The callback of a listener that is still connected.
    pub fn callback_of(&self, id: TaskId) -> Option<&Rc<Closure>> {
        let listeners = self.sources.get(&id).and_then(|(emitter, signal)| self.of(*emitter, signal))?;
        listeners[listeners.binary_search_by_key(&id, |listener| listener.id).ok()?].callback()
    }

    pub fn has_callback(&self, id: TaskId) -> bool {
        self.callback_of(id).is_some()
    }

    /// Whether any listens to that task.
    pub fn follow_task(&self, task: TaskId) -> bool {
        self.by_emitter.contains_key(&SignalSource::Task(task))
    }

    pub fn cancel(&mut self, id: TaskId) {
        if let Some((emitter, signal)) = self.sources.get(&id).cloned()
            && let Some(listeners) = self.of_mut(emitter, &signal)
            && let Ok(index) = listeners.binary_search_by_key(&id, |listener| listener.id)
        {
            // An emit that still has a task in its batch finds that it has ended.
            let was = std::mem::replace(&mut listeners[index].receiver, Receiver::Cancelled);
            self.removal_count += u64::from(matches!(was, Receiver::Callback(_)));
        }
    }

    /// In no fixed order.
    pub fn owned_by(&self, owner: NodeId) -> impl Iterator<Item = TaskId> {
        let all = self.by_emitter.values().flat_map(|signals| signals.values().flatten());
        all.filter(move |listener| listener.callback().is_some_and(|it| it.node() == node_of(owner)))
            .map(|listener| listener.id)
    }

    /// In no fixed order.
    pub fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let all = self.by_emitter.values().flat_map(|signals| signals.values().flatten());
        all.filter_map(Listener::callback)
    }

    pub fn disconnect_all(&mut self, emitter: SignalSource) {
        for listener in self.by_emitter.remove(&emitter).into_iter().flatten().flat_map(|(_, all)| all) {
            self.sources.remove(&listener.id);
            self.removal_count += 1;
        }
    }

    /// Removes all dead listeners. It next runs when the count has doubled, so the amortised cost is constant.
    fn prune_all(&mut self, tree: &Tree) {
        self.by_emitter.retain(|_, signals| {
            signals.retain(|_, listeners| {
                prune(listeners, &mut self.sources, tree);
                !listeners.is_empty()
            });
            !signals.is_empty()
        });
        let count = self.sources.len();
        self.prune_at = (2 * count).min(MAX_TASKS).max(count + PRUNE_INTERVAL);
    }

    pub fn hash(&self, vm: &Vm, tree: &Tree, hasher: &mut impl Hasher) {
        let all = self.by_emitter.values().flat_map(|signals| signals.values().flatten());
        let mut all: Vec<_> = all.filter(|listener| !listener.is_dead(tree)).collect();
        all.sort_unstable_by_key(|listener| listener.id);
        for listener in all {
            (listener.id, self.sources.get(&listener.id)).hash(hasher);
            listener.callback().iter().for_each(|callback| hash_callback(vm, callback, hasher));
        }
    }
}

fn prune(listeners: &mut Vec<Listener>, sources: &mut FxHashMap<TaskId, (SignalSource, Text)>, tree: &Tree) {
    for dead in listeners.extract_if(.., |listener| listener.is_dead(tree)) {
        sources.remove(&dead.id);
    }
}
