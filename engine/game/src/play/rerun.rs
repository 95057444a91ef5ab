//! Running ticks from their recorded input, and so going back to earlier ones.

use hotfoot_script::{Result, Vm};

use super::assign::apply_again;
use super::faults::Faulty;
use super::running::{exclusively, report};
use super::snapshots::{self, silently};
use super::{reload, tick};
use crate::past::era::{Era, Sources};
use crate::past::history::{Context, History};
use crate::past::track::{Event, Track};
use crate::stage::OnStage;

/// Runs one tick with its events.
pub(crate) fn run_tick(vm: &Vm, events: impl IntoIterator<Item = Event>) -> Result<()> {
    for event in events {
        match event {
            Event::Input(event) => vm.state_mut().take_input(event),
            Event::ViewSize(size) => vm.state_mut().view_size = Some(size),
            Event::Restart => {}
        }
    }
    tick::tick(vm)
}

pub(crate) fn now(vm: &Vm) -> u64 {
    vm.state().time.tick
}

/// Takes the game from the tick before to this one of the track.
pub(crate) fn follow_track(vm: &Vm, track: &Track, tick: u64, context: &mut Context) -> Result<()> {
    run_tick(vm, track.events_of(tick))?;
    let mut restarts = track.events_of(tick).filter(|&event| event == Event::Restart);
    restarts.try_for_each(|_| exclusively(vm, || reload::restart(vm)))?;
    track.events_of(tick).for_each(|event| context.devices.apply(event));
    Ok(())
}

/// The same for a tick whose faults have been reported once.
pub(crate) fn run_again(vm: &Vm, track: &Track, tick: u64, context: &mut Context) -> Result<()> {
    follow_track(vm, track, tick, context)?;
    Faulty::default().take_new(vm);
    Ok(())
}

/// Called with the game at the end of the history, before it leaves there.
pub(crate) fn settle(vm: &Vm, history: &mut History, context: &Context) {
    let tick_rate = vm.project().settings.game.tick_rate.into();
    history.settle(now(vm), tick_rate, context, || snapshots::take(vm));
}

/// Puts the game at a tick within reach, exactly as it was.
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
    // They ran before, so only the watchdog could stop them now. The keyframe is still a whole state.
    if silently(vm, || visit(vm, &keyframe.context.era, run_all)).is_err() {
        snapshots::restore(vm, &keyframe.snapshot);
        return keyframe.context.clone();
    }
    context
}

/// The files as they are now.
pub(crate) fn sources(vm: &Vm) -> Sources {
    Sources { project: vm.project().clone().into(), replacements: vm.replacements() }
}

/// Does `work` with the era's files in place of today's.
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
