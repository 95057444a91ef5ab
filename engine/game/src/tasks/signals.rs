//! Who listens to what, and calling them in the order in which they began to.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Result, Slot, Text, Value, Vm};
use hotfoot_world::{BuiltInSignal, NodeId, Signal, Tree};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{MOST, TaskId, Tasks};
use crate::stage::{OnStage, id_of, node_of};

/// The fewest new listeners between two tidyings of them all.
const TIDY_AFTER: usize = 1024;
/// Listeners that `emit` looks up at once. Most signals have no more.
const BATCH: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Emitter {
    Node(NodeId),
    Task(TaskId),
}

#[derive(Clone)]
struct Listener {
    id: TaskId,
    /// `None` once cancelled, until the list is tidied.
    callback: Option<Rc<Closure>>,
}

#[derive(Clone, Default)]
pub(super) struct Listeners {
    /// Each signal's are in the order of their numbers.
    by_emitter: FxHashMap<Emitter, FxHashMap<Text, Vec<Listener>>>,
    /// What each listens to, until it is tidied away.
    sources: FxHashMap<TaskId, (Emitter, Text)>,
    /// How many there may be before those that are over are looked for.
    tidy_at: usize,
    /// Counts those that were cancelled or forgotten, so that `emit` knows when to look again.
    ended: u64,
}

impl Listener {
    /// A listener whose node is shelved is deaf, but kept.
    fn is_over(&self, tree: &Tree) -> bool {
        self.callback
            .as_ref()
            .map(|callback| id_of(callback.node()))
            .is_none_or(|owner| !tree.alive(owner) && !tree.is_shelved(owner))
    }
}

impl Listeners {
    fn of(&mut self, emitter: Emitter, signal: &str) -> Option<&mut Vec<Listener>> {
        self.by_emitter.get_mut(&emitter)?.get_mut(signal)
    }

    pub fn cancel(&mut self, id: TaskId) {
        if let Some((emitter, signal)) = self.sources.get(&id).cloned()
            && let Some(listeners) = self.of(emitter, &signal)
            && let Ok(index) = listeners.binary_search_by_key(&id, |listener| listener.id)
        {
            listeners[index].callback = None;
            self.ended += 1;
        }
    }

    /// In no fixed order.
    pub fn owned_by(&self, owner: NodeId) -> impl Iterator<Item = TaskId> {
        let all = self.by_emitter.values().flat_map(|signals| signals.values().flatten());
        all.filter(move |listener| listener.callback.as_ref().is_some_and(|it| it.node() == node_of(owner)))
            .map(|listener| listener.id)
    }

    /// In no fixed order.
    pub fn callbacks(&self) -> impl Iterator<Item = &Rc<Closure>> {
        let all = self.by_emitter.values().flat_map(|signals| signals.values().flatten());
        all.filter_map(|listener| listener.callback.as_ref())
    }

    pub fn forget(&mut self, emitter: Emitter) {
        for listener in self.by_emitter.remove(&emitter).into_iter().flatten().flat_map(|(_, all)| all) {
            self.sources.remove(&listener.id);
            self.ended += 1;
        }
    }

    /// Drops those that are over. It waits for their number to double, so that each costs a constant.
    fn tidy_all(&mut self, tree: &Tree) {
        self.by_emitter.retain(|_, signals| {
            signals.retain(|_, listeners| {
                tidy(listeners, &mut self.sources, tree);
                !listeners.is_empty()
            });
            !signals.is_empty()
        });
        let count = self.sources.len();
        self.tidy_at = (2 * count).min(MOST).max(count + TIDY_AFTER);
    }

    pub fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        let tree = &vm.state().tree;
        let all = self.by_emitter.values().flat_map(|signals| signals.values().flatten());
        let mut all: Vec<_> = all.filter(|listener| !listener.is_over(tree)).collect();
        all.sort_unstable_by_key(|listener| listener.id);
        for listener in all {
            (listener.id, self.sources.get(&listener.id)).hash(hasher);
            listener.callback.iter().for_each(|callback| super::hash_callback(vm, callback, hasher));
        }
    }
}

fn tidy(listeners: &mut Vec<Listener>, sources: &mut FxHashMap<TaskId, (Emitter, Text)>, tree: &Tree) {
    for over in listeners.extract_if(.., |listener| listener.is_over(tree)) {
        sources.remove(&over.id);
    }
}

impl Tasks {
    pub fn listen(
        &mut self,
        tree: &Tree,
        emitter: Emitter,
        signal: Text,
        callback: Rc<Closure>,
    ) -> Result<TaskId> {
        if self.listeners.sources.len() >= self.listeners.tidy_at {
            self.listeners.tidy_all(tree);
        }
        let id = self.next_id(self.listeners.sources.len())?;
        if !matches!(emitter, Emitter::Task(task) if self.task(task).is_none()) {
            let listeners = self.listeners.by_emitter.entry(emitter).or_default().entry(signal.clone());
            listeners.or_default().push(Listener { id, callback: Some(callback) });
            self.listeners.sources.insert(id, (emitter, signal));
        }
        Ok(id)
    }
}

/// Listeners that are added meanwhile do not hear it, and those that are cancelled meanwhile no longer do.
pub(crate) fn emit(vm: &Vm, emitter: Emitter, signal: &str, arguments: &[Slot]) -> Result<()> {
    let (mut after, last, mut met_deaf) = (TaskId(0), TaskId(vm.state().tasks.last_id), false);
    let (mut batch, mut copies) = (SmallVec::<[Listener; BATCH]>::new(), SmallVec::<[Slot; 4]>::new());
    let mut may_have_more = true;
    while may_have_more {
        let ended = {
            let all = &vm.state().tasks.listeners;
            let Some(listeners) = all.by_emitter.get(&emitter).and_then(|signals| signals.get(signal)) else {
                break;
            };
            let rest = &listeners[listeners.partition_point(|listener| listener.id <= after)..];
            batch.clear();
            batch.extend(rest.iter().take(BATCH).take_while(|listener| listener.id <= last).cloned());
            all.ended
        };
        may_have_more = batch.len() == BATCH;
        for Listener { id, callback } in &batch {
            after = *id;
            let Some(callback) = callback.as_ref().filter(|it| vm.state().tree.alive(id_of(it.node())))
            else {
                met_deaf = true;
                continue;
            };
            copies.clear();
            arguments.iter().for_each(|argument| copies.push(argument.clone()));
            super::run(vm, callback, &copies)?;
            if vm.state().tasks.listeners.ended != ended {
                may_have_more = true;
                break;
            }
        }
    }
    if met_deaf {
        let state = &mut *vm.state_mut();
        let Listeners { by_emitter, sources, .. } = &mut state.tasks.listeners;
        if let Some(listeners) = by_emitter.get_mut(&emitter).and_then(|signals| signals.get_mut(signal)) {
            tidy(listeners, sources, &state.tree);
        }
    }
    Ok(())
}

pub(crate) fn emit_physics(vm: &Vm, signals: Vec<Signal>) -> Result<()> {
    let with = |id| [Slot::new(Value::Node(node_of(id)))];
    signals.into_iter().try_for_each(|signal| match signal {
        Signal::Entered { area, node } => {
            emit(vm, Emitter::Node(area), BuiltInSignal::ENTERED.name, &with(node))
        }
        Signal::Exited { area, node } => {
            emit(vm, Emitter::Node(area), BuiltInSignal::EXITED.name, &with(node))
        }
        Signal::Crushed { mover } => emit(vm, Emitter::Node(mover), BuiltInSignal::CRUSHED.name, &[]),
    })
}
