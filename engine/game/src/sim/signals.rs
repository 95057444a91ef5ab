//! Emitting signals. Listeners are called in the order in which they were connected.

use hotfoot_script::{Closure, Result, Value, Vm};
use hotfoot_world::{BuiltInSignal, NodeId, Signal, Tree};
use smallvec::SmallVec;

use super::recovery::recover;
use crate::convert::{id_of, node_of, to_map};
use crate::host::HostAccess;
use crate::state::tasks::callback::TaskId;
use crate::state::tasks::listeners::Receiver;
use crate::state::tasks::listeners::{Listener, SignalSource};

/// How many listeners `emit` copies out at a time. Most signals have fewer.
const BATCH: usize = 8;

/// An error raised before the callback is entered, such as a missing argument, is located at the callback.
pub(crate) fn run_callback(vm: &Vm, callback: &Closure, arguments: &[Value]) -> Result<()> {
    if vm.is_shelved(callback.node()) {
        return Ok(());
    }
    let result = vm.run_callback(callback, arguments).map(drop);
    result.or_else(|error| recover(vm, vm.placed(error, || vm.place_of(callback))))
}

/// A node queued for freeing receives signals only from nodes that are queued too, such as itself and its children.
pub(super) fn can_receive(tree: &Tree, listener: NodeId, emitter: SignalSource) -> bool {
    !tree.is_queued_for_free(listener)
        || matches!(emitter, SignalSource::Node(id) if tree.is_queued_for_free(id))
}

/// Calls the signal's listeners, except those that are connected or cancelled during the emission.
pub fn emit(vm: &Vm, emitter: SignalSource, signal: &str, arguments: &[Value]) -> Result<()> {
    let (mut after, last, mut has_dead_listener) = (TaskId(0), vm.state().tasks.last_id(), false);
    let mut batch = SmallVec::<[Listener; BATCH]>::new();
    let mut may_have_more = true;
    while may_have_more {
        let ended = {
            let all = &vm.state().tasks.listeners;
            let Some(listeners) = all.of(emitter, signal) else { break };
            let called =
                if batch.is_empty() { 0 } else { listeners.partition_point(|listener| listener.id <= after) };
            let rest = &listeners[called..];
            batch.clear();
            batch.extend(rest.iter().take(BATCH).take_while(|listener| listener.id <= last).cloned());
            all.removal_count()
        };
        may_have_more = batch.len() == BATCH;
        for Listener { id, receiver } in &batch {
            after = *id;
            match receiver {
                Receiver::Callback(callback) if vm.state().tree.alive(id_of(callback.node())) => {
                    if can_receive(&vm.state().tree, id_of(callback.node()), emitter) {
                        run_callback(vm, callback, arguments)?;
                    }
                }
                Receiver::Task => {
                    has_dead_listener = true;
                    super::awaiting::finish(vm, *id, arguments.first().cloned().unwrap_or_default())?;
                }
                _ => has_dead_listener = true,
            }
            if vm.state().tasks.listeners.removal_count() != ended {
                may_have_more = true;
                break;
            }
        }
    }
    if has_dead_listener {
        let state = &mut *vm.state_mut();
        state.tasks.listeners.prune_signal(emitter, signal, &state.tree);
    }
    Ok(())
}

/// Emits `language_changed` on each node that is listened to for it, if the language has changed.
pub(crate) fn emit_language_change(vm: &Vm) -> Result<()> {
    let name = BuiltInSignal::LANGUAGE_CHANGED.name;
    if !std::mem::take(&mut vm.state_mut().has_new_language) {
        return Ok(());
    }
    let emitters = vm.state().tasks.listeners.emitters_of(name);
    emitters.into_iter().try_for_each(|emitter| emit(vm, emitter, name, &[]))
}

/// Emits all the signals that physics has queued.
pub(crate) fn emit_physics(vm: &Vm) -> Result<()> {
    let with = |id| [Value::Node(node_of(id))];
    let next = || {
        let state = &mut *vm.state_mut();
        state.physics.next_signal(&state.tree)
    };
    std::iter::from_fn(next).try_for_each(|signal| match signal {
        Signal::Entered { area, node } => {
            emit(vm, SignalSource::Node(area), BuiltInSignal::ENTERED.name, &with(node))
        }
        Signal::Exited { area, node } => {
            emit(vm, SignalSource::Node(area), BuiltInSignal::EXITED.name, &with(node))
        }
        Signal::Crushed { mover } => emit(vm, SignalSource::Node(mover), BuiltInSignal::CRUSHED.name, &[]),
        Signal::Collided(touch) => emit(
            vm,
            SignalSource::Node(touch.body),
            BuiltInSignal::COLLIDED.name,
            &[to_map(&touch.entries())?],
        ),
        Signal::Broke { joint, force } => {
            emit(vm, SignalSource::Node(joint), BuiltInSignal::BROKE.name, &[Value::Float(force)])
        }
    })
}
