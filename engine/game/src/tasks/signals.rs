//! Who listens to what, and calling them in the order in which they began to.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use hotfoot_script::{Closure, Result, Slot, Text, Value, Vm};
use hotfoot_world::{NodeId, Signal, Tree};
use rustc_hash::FxHashMap;

use super::{TaskId, Tasks};
use crate::stage::{OnStage, id_of, node_of};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Emitter {
    Node(NodeId),
    Task(TaskId),
}

#[derive(Clone)]
struct Listener {
    id: TaskId,
    signal: Text,
    /// `None` once cancelled, until the list is tidied.
    callback: Option<Rc<Closure>>,
}

#[derive(Clone, Default)]
pub(super) struct Listeners {
    /// In the order of their numbers.
    by_emitter: FxHashMap<Emitter, Vec<Listener>>,
    emitters: FxHashMap<TaskId, Emitter>,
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
    pub fn cancel(&mut self, id: TaskId) {
        let listeners = self.emitters.remove(&id).and_then(|emitter| self.by_emitter.get_mut(&emitter));
        if let Some(listeners) = listeners
            && let Ok(index) = listeners.binary_search_by_key(&id, |listener| listener.id)
        {
            listeners[index].callback = None;
        }
    }

    pub fn forget(&mut self, emitter: Emitter) {
        for listener in self.by_emitter.remove(&emitter).into_iter().flatten() {
            self.emitters.remove(&listener.id);
        }
    }

    pub fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        let tree = &vm.state().tree;
        let all = self
            .by_emitter
            .iter()
            .flat_map(|(emitter, listeners)| listeners.iter().map(move |listener| (emitter, listener)));
        let mut all: Vec<_> = all.filter(|(_, listener)| !listener.is_over(tree)).collect();
        all.sort_unstable_by_key(|(_, listener)| listener.id);
        for (emitter, listener) in all {
            (emitter, listener.id, listener.signal.as_str()).hash(hasher);
            listener.callback.iter().for_each(|callback| super::hash_callback(vm, callback, hasher));
        }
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
        let id = self.next_id(self.listeners.emitters.len())?;
        if matches!(emitter, Emitter::Task(task) if self.task(task).is_none()) {
            return Ok(id);
        }
        let Listeners { by_emitter, emitters } = &mut self.listeners;
        let listeners = by_emitter.entry(emitter).or_default();
        // Tidied only when it would grow, so that nodes which come and go cost a constant each.
        if listeners.len() == listeners.capacity() {
            for over in listeners.extract_if(.., |listener| listener.is_over(tree)) {
                emitters.remove(&over.id);
            }
            listeners.reserve(listeners.len());
        }
        listeners.push(Listener { id, signal, callback: Some(callback) });
        emitters.insert(id, emitter);
        Ok(id)
    }
}

/// Listeners that are added meanwhile do not hear it, and those that are cancelled meanwhile no longer do.
pub(crate) fn emit(vm: &Vm, emitter: Emitter, signal: &str, arguments: &[Slot]) -> Result<()> {
    let (mut after, last) = (TaskId(0), TaskId(vm.state().tasks.last_id));
    let mut next = || {
        let state = vm.state();
        let listeners = state.tasks.listeners.by_emitter.get(&emitter)?;
        let rest = &listeners[listeners.partition_point(|listener| listener.id <= after)..];
        let hears = |listener: &&Listener| {
            listener.signal == signal
                && listener.callback.as_ref().is_some_and(|callback| state.tree.alive(id_of(callback.node())))
        };
        let listener = rest.iter().take_while(|listener| listener.id <= last).find(hears)?;
        after = listener.id;
        listener.callback.clone()
    };
    let mut copies = Vec::new();
    while let Some(callback) = next() {
        arguments.clone_into(&mut copies);
        super::run(vm, &callback, &copies)?;
    }
    Ok(())
}

pub(crate) fn emit_physics(vm: &Vm, signals: Vec<Signal>) -> Result<()> {
    let with = |id| [Slot::new(Value::Node(node_of(id)))];
    signals.into_iter().try_for_each(|signal| match signal {
        Signal::Entered { area, node } => emit(vm, Emitter::Node(area), "entered", &with(node)),
        Signal::Exited { area, node } => emit(vm, Emitter::Node(area), "exited", &with(node)),
        Signal::Crushed { mover } => emit(vm, Emitter::Node(mover), "crushed", &[]),
    })
}
