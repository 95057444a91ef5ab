//! Resimulation: replaying ticks from the input log, and rewinding by restoring a keyframe and replaying.

use hotfoot_game::host::HostAccess;
use hotfoot_game::recording::input_log::{GameEvent, InputLog};
use hotfoot_game::sim::faults::FaultTracker;
use hotfoot_game::sim::running::{exclusively, report};
use hotfoot_game::sim::snapshots::{self, silently};
use hotfoot_game::sim::{reload, tick};
use hotfoot_script::{Result, Vm};

use super::assign::reapply_edit;
use crate::history::epoch::{EpochSources, ReloadEpoch};
use crate::history::keyframes::{History, ReplayContext};

pub(crate) fn now(vm: &Vm) -> u64 {
    vm.state().time.tick
}

/// Advances the game from the previous tick to `tick`, with the events in the input log.
pub(crate) fn replay_tick(
    vm: &Vm,
    input_log: &InputLog,
    tick: u64,
    context: &mut ReplayContext,
) -> Result<()> {
    tick::tick_with(vm, input_log.events_of(tick))?;
    let mut restarts = input_log.events_of(tick).filter(|&event| event == GameEvent::Restart);
    restarts.try_for_each(|_| exclusively(vm, || reload::restart(vm)))?;
    input_log.events_of(tick).for_each(|event| context.devices.apply(event));
    Ok(())
}

/// Replays a tick whose faults have already been reported, and discards them.
pub(crate) fn resimulate_tick(
    vm: &Vm,
    input_log: &InputLog,
    tick: u64,
    context: &mut ReplayContext,
) -> Result<()> {
    replay_tick(vm, input_log, tick, context)?;
    FaultTracker::default().take_new(vm);
    Ok(())
}

/// Lets the history take a keyframe if one is due. Call it at the end of the history, before the game moves.
pub(crate) fn take_keyframe_if_due(vm: &Vm, history: &mut History, context: &ReplayContext) {
    let tick_rate = vm.project().settings.game.tick_rate.into();
    history.take_keyframe_if_due(now(vm), tick_rate, context, || snapshots::take(vm));
}

/// Restores the game exactly as it was at `tick`, which must be within the history.
pub(crate) fn rewind_to(vm: &Vm, history: &History, tick: u64) -> ReplayContext {
    let keyframe = history.keyframe_for(tick);
    let (mut context, mut edits) =
        (keyframe.context.clone(), history.edits_after(keyframe.tick()).peekable());
    snapshots::restore(vm, &keyframe.snapshot);
    let run = |tick| -> Result<()> {
        resimulate_tick(vm, &history.input_log, tick, &mut context)?;
        while let Some((_, edit)) = edits.next_if(|(at, _)| *at == tick) {
            reapply_edit(vm, edit, &mut context);
        }
        Ok(())
    };
    let run_all = || (keyframe.tick() + 1..=tick).try_for_each(run).map_err(|it| report(vm, &it));
    // These ticks ran before, so only the watchdog can fail them. Fall back to the keyframe, a consistent state.
    if silently(vm, || with_epoch(vm, &keyframe.context.epoch, run_all)).is_err() {
        snapshots::restore(vm, &keyframe.snapshot);
        return keyframe.context.clone();
    }
    context
}

/// The current version of the project's files.
pub(crate) fn sources(vm: &Vm) -> EpochSources {
    EpochSources { project: vm.project().clone().into(), replacements: vm.replacements() }
}

/// Runs `work` with that epoch's files swapped in for the current ones.
pub(crate) fn with_epoch<R>(vm: &Vm, era: &ReloadEpoch, work: impl FnOnce() -> R) -> R {
    let Some(sources) = era.sources() else { return work() };
    let replacements = vm.replacements();
    vm.script_host().project.swap(&sources.project);
    vm.set_replacements(&sources.replacements);
    let result = work();
    vm.set_replacements(&replacements);
    vm.script_host().project.swap(&sources.project);
    result
}
