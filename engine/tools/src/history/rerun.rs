//! Resimulation: replaying ticks from the input log, and rewinding by restoring a keyframe and replaying.

use hotfoot_game::host::OnStage;
use hotfoot_game::recording::input_log::{Event, Track};
use hotfoot_game::sim::faults::Faulty;
use hotfoot_game::sim::running::{exclusively, report};
use hotfoot_game::sim::snapshots::{self, silently};
use hotfoot_game::sim::{reload, tick};
use hotfoot_script::{Result, Vm};

use super::assign::apply_again;
use crate::history::era::{Era, Sources};
use crate::history::history::{Context, History};

pub(crate) fn now(vm: &Vm) -> u64 {
    vm.state().time.tick
}

/// Advances the game from the previous tick to `tick`, with the events in the input log.
pub(crate) fn follow_track(vm: &Vm, track: &Track, tick: u64, context: &mut Context) -> Result<()> {
    tick::tick_with(vm, track.events_of(tick))?;
    let mut restarts = track.events_of(tick).filter(|&event| event == Event::Restart);
    restarts.try_for_each(|_| exclusively(vm, || reload::restart(vm)))?;
    track.events_of(tick).for_each(|event| context.devices.apply(event));
    Ok(())
}

/// Replays a tick whose faults have already been reported, and discards them.
pub(crate) fn run_again(vm: &Vm, track: &Track, tick: u64, context: &mut Context) -> Result<()> {
    follow_track(vm, track, tick, context)?;
    Faulty::default().take_new(vm);
    Ok(())
}

/// Lets the history take a keyframe if one is due. Call it at the end of the history, before the game moves.
pub(crate) fn settle(vm: &Vm, history: &mut History, context: &Context) {
    let tick_rate = vm.project().settings.game.tick_rate.into();
    history.settle(now(vm), tick_rate, context, || snapshots::take(vm));
}

/// Restores the game exactly as it was at `tick`, which must be within the history.
pub(crate) fn go_back(vm: &Vm, history: &History, tick: u64) -> Context {
    let keyframe = history.keyframe_for(tick);
    let (mut context, mut edits) =
        (keyframe.context.clone(), history.edits_after(keyframe.tick()).peekable());
    snapshots::restore(vm, &keyframe.snapshot);
    let run = |tick| -> Result<()> {
        run_again(vm, &history.track, tick, &mut context)?;
        while let Some((_, edit)) = edits.next_if(|(at, _)| *at == tick) {
            apply_again(vm, edit, &mut context);
        }
        Ok(())
    };
    let run_all = || (keyframe.tick() + 1..=tick).try_for_each(run).map_err(|it| report(vm, &it));
    // These ticks ran before, so only the watchdog can fail them. Fall back to the keyframe, a consistent state.
    if silently(vm, || visit(vm, &keyframe.context.era, run_all)).is_err() {
        snapshots::restore(vm, &keyframe.snapshot);
        return keyframe.context.clone();
    }
    context
}

/// The current version of the project's files.
pub(crate) fn sources(vm: &Vm) -> Sources {
    Sources { project: vm.project().clone().into(), replacements: vm.replacements() }
}

/// Runs `work` with that epoch's files swapped in for the current ones.
fn visit<R>(vm: &Vm, era: &Era, work: impl FnOnce() -> R) -> R {
    let Some(sources) = era.sources() else { return work() };
    let replacements = vm.replacements();
    vm.stage().project.swap(&sources.project);
    vm.set_replacements(&sources.replacements);
    let result = work();
    vm.set_replacements(&replacements);
    vm.stage().project.swap(&sources.project);
    result
}
