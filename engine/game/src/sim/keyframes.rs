//! Running AnimationPlayers: starting them, their tasks and signals, and their part of each tick.

use std::rc::Rc;

use hotfoot_script::{Result, Value, Vm};
use hotfoot_world::keyframes::find_clip;
use hotfoot_world::{AnimationPlayer, BuiltInSignal, Fade, NodeId, NodeType, Timestep, Value as Plain};

use super::{awaiting, signals, tracks};
use crate::convert::to_script;
use crate::host::HostAccess;
use crate::state::GameState;
use crate::state::tasks::activity::Activity;
use crate::state::tasks::callback::TaskId;
use crate::state::tasks::listeners::SignalSource;

/// What a player has come past in a tick.
pub(super) enum PlayerEvent {
    Signal { player: NodeId, name: Rc<str>, arguments: Vec<Plain> },
    Finish(TaskId),
}

/// Starts the animation, or goes on with it if it is the current one, and gives its task.
pub(crate) fn play(vm: &Vm, id: NodeId, name: &str, fade: f64) -> Result<TaskId> {
    sync_task(&mut vm.state_mut(), id);
    if !vm.state().tree.get::<AnimationPlayer>(id).is_within(name) {
        let clip = find_clip(vm.state().tree.animation_library(id), name)?.clone();
        let first_values = (fade > 0.0).then(|| Rc::new(tracks::read(vm, id, &clip)));
        let state = &mut *vm.state_mut();
        let player = state.tree.get_mut::<AnimationPlayer>(id);
        let outgoing = player.outgoing();
        player.start(clip.name.clone());
        player.fade =
            first_values.map(|first_values| Fade { length: fade, elapsed: 0.0, outgoing, first_values });
        sync_task(state, id);
    }
    let task = {
        let GameState { tree, tasks, .. } = &mut *vm.state_mut();
        let player = tree.get_mut::<AnimationPlayer>(id);
        let task = player
            .task
            .map_or_else(|| tasks.begin(id, id, Activity::Animation), |(task, _)| Ok(TaskId(task)))?;
        (player.is_playing, player.task) = (true, Some((task.0, true)));
        task
    };
    show_if_stale(vm, id);
    Ok(task)
}

pub(crate) fn stop(vm: &Vm, id: NodeId) {
    vm.state_mut().tree.get_mut::<AnimationPlayer>(id).stop();
    sync_task(&mut vm.state_mut(), id);
    show_if_stale(vm, id);
}

/// Cancels the task of an animation that has been left, or pauses an animation whose task has been cancelled.
fn sync_task(GameState { tree, tasks, .. }: &mut GameState, id: NodeId) {
    let Some((task, is_current)) = tree.get::<AnimationPlayer>(id).task else { return };
    if !is_current || tasks.index_of(TaskId(task)).is_none() {
        tasks.cancel(TaskId(task));
        let player = tree.get_mut::<AnimationPlayer>(id);
        player.task = None;
        player.is_playing &= !is_current;
    }
}

/// Call this when a property of a node has been set. It may be of any type.
pub(super) fn on_property_set(vm: &Vm, id: NodeId, name: &str) {
    if vm.state().tree.data::<AnimationPlayer>(id).is_some() {
        if name == "animations" {
            mark_if_edited(vm, id);
        }
        show_if_stale(vm, id);
    }
}

fn mark_if_edited(vm: &Vm, id: NodeId) {
    let tree = &mut vm.state_mut().tree;
    if tree.is_clip_edited(id) {
        tree.get_mut::<AnimationPlayer>(id).is_stale = true;
    }
}

fn show_if_stale(vm: &Vm, id: NodeId) {
    if vm.state().tree.data::<AnimationPlayer>(id).is_some_and(|player| player.is_stale) {
        vm.state_mut().tree.refresh_clip(id);
        tracks::write(vm, id);
    }
}

fn players(vm: &Vm) -> Vec<NodeId> {
    vm.state().tree.listed(NodeType::AnimationPlayer).collect()
}

/// Sets the values of new players, so that no frame shows their nodes without them.
pub(super) fn show_new(vm: &Vm) {
    players(vm).into_iter().for_each(|id| show_if_stale(vm, id));
}

/// After a hot reload, each player shows the same moment of its edited animation.
pub(super) fn show_edited(vm: &Vm) {
    players(vm).into_iter().for_each(|id| mark_if_edited(vm, id));
    show_new(vm);
}

/// Advances all players by one tick, and sets their values. No script hears of it before [`emit`].
pub(super) fn advance_all(vm: &Vm) -> Vec<PlayerEvent> {
    let (step, mut events) = (vm.state().time.step(), Vec::new());
    for id in players(vm) {
        if advance(&mut vm.state_mut(), id, step, &mut events) {
            tracks::write(vm, id);
        }
        report_fault(&mut vm.state_mut(), id);
    }
    events
}

/// Returns whether it has values to set.
fn advance(state: &mut GameState, id: NodeId, step: Timestep, events: &mut Vec<PlayerEvent>) -> bool {
    if !state.is_staying(id) {
        return false;
    }
    sync_task(state, id);
    let &AnimationPlayer { is_stale, is_playing, .. } = state.tree.get(id);
    if is_stale {
        state.tree.refresh_clip(id);
    }
    let Some(dt) = state.tree.time_passed(id, step).filter(|_| is_playing) else { return is_stale };
    let player = state.tree.get_mut::<AnimationPlayer>(id);
    let mut signal = |name, arguments| events.push(PlayerEvent::Signal { player: id, name, arguments });
    if player.advance(dt, |key| signal(key.name.clone(), key.arguments.clone())) {
        signal(
            BuiltInSignal::FINISHED.name.into(),
            player.clip().iter().map(|it| it.name.clone().into()).collect(),
        );
        events.extend(player.task.take().map(|(task, _)| PlayerEvent::Finish(TaskId(task))));
    }
    true
}

fn report_fault(GameState { tree, faults, .. }: &mut GameState, id: NodeId) {
    if tree.data::<AnimationPlayer>(id).is_some_and(|player| player.has_warned != player.fault.is_some()) {
        faults.extend(tree.keyframe_fault(id));
        tree.get_mut::<AnimationPlayer>(id).has_warned ^= true;
    }
}

pub(super) fn emit(vm: &Vm, events: Vec<PlayerEvent>) -> Result<()> {
    events.into_iter().try_for_each(|event| match event {
        PlayerEvent::Signal { player, .. } if !vm.state().is_staying(player) => Ok(()),
        PlayerEvent::Signal { player, name, arguments } => {
            let arguments = arguments.iter().map(to_script).collect::<Result<Vec<_>>>()?;
            signals::emit(vm, SignalSource::Node(player), &name, &arguments)
        }
        PlayerEvent::Finish(task) => awaiting::finish(vm, task, Value::Unit),
    })
}
