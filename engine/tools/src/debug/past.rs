//! Running ticks of the history again as they were played, while the live state is set aside.

use std::rc::Rc;
use std::time::Duration;

use hotfoot_game::GameSnapshot;
use hotfoot_game::recording::input_log::GameEvent;
use hotfoot_game::sim::running::report;
use hotfoot_game::sim::snapshots::{self, silently};
use hotfoot_game::sim::tick::tick_with;
use hotfoot_problem::Problem;
use hotfoot_script::{Result, Value, Vm};

use super::observer::{Observer, observe};
use super::watched::{Probe, Watched};
use crate::history::assign::reapply_edit;
use crate::history::keyframes::History;
use crate::history::resimulate::{now, replay_tick, resimulate_tick, rewind_to, with_epoch};

/// The window waits for a traced tick, which may have an endless loop.
const TRACE_TIME_LIMIT: Duration = Duration::from_secs(2);
const INSPECTOR: &str = "the inspector";

pub(crate) struct Past<'a> {
    pub vm: &'a Vm,
    pub history: &'a History,
    live: &'a GameSnapshot,
    /// The input of the tick after the live state, if that has failed.
    failed_input: Option<&'a [GameEvent]>,
}

pub(crate) struct Traced<O> {
    pub observer: O,
    pub error: Option<Problem>,
    pub failed_step: Option<u64>,
}

/// A look at a watched value after a tick, or after something that came before the next.
pub(crate) struct Reading<'a> {
    pub tick: u64,
    /// `None` for the tick itself.
    pub agent: Option<&'static str>,
    /// The value before, if it has changed.
    pub old: Option<Option<Value>>,
    pub value: Option<&'a Value>,
}

impl Past<'_> {
    /// Lends the past to `work`. That causes no output, and leaves the live game unchanged.
    pub fn visit<R>(
        vm: &Vm,
        history: &History,
        failed_input: Option<&[GameEvent]>,
        work: impl FnOnce(&Past) -> R,
    ) -> R {
        let live = snapshots::take_out(vm);
        let result = silently(vm, || work(&Past { vm, history, live: &live, failed_input }));
        snapshots::put_back(vm, live);
        result
    }

    pub fn first_tick(&self) -> u64 {
        *self.history.seekable_range().start()
    }

    pub fn failed_tick(&self) -> Option<u64> {
        self.failed_input.map(|_| self.live.tick() + 1)
    }

    /// Runs one tick with the observer that `make` gives at its start. `None` if the history does not have it.
    pub fn trace<O: Observer>(&self, tick: u64, make: impl FnOnce() -> O) -> Option<Traced<O>> {
        let vm = self.vm;
        let traced = |work: &mut dyn FnMut() -> Result<()>| {
            let (observer, progress, result) =
                observe(vm, make(), "the engine", || vm.hurrying(TRACE_TIME_LIMIT, work));
            let error = result.err().map(|error| report(vm, &error));
            Traced { observer, error, failed_step: progress.failed_step }
        };
        if let Some(events) = self.failed_input.filter(|_| self.failed_tick() == Some(tick)) {
            snapshots::restore(vm, self.live);
            return Some(traced(&mut || tick_with(vm, events.iter().copied())));
        }
        if tick <= self.first_tick() || tick > self.history.input_log.last {
            return None;
        }
        let mut context = rewind_to(vm, self.history, tick - 1);
        let epoch = context.epoch.clone();
        let mut replay = || replay_tick(vm, &self.history.input_log, tick, &mut context);
        (now(vm) + 1 == tick).then(|| with_epoch(vm, &epoch, || traced(&mut replay)))
    }

    /// Reads a value through the ticks from the last keyframe before `last` up to `last`, which must be after the
    /// first tick. Returns that keyframe's tick.
    pub fn scan(&self, watched: &Watched, last: u64, mut visit: impl FnMut(Reading)) -> u64 {
        let (vm, history) = (self.vm, self.history);
        let keyframe = history.keyframe_for(last - 1);
        let (mut context, mut edits) =
            (keyframe.context.clone(), history.edits_after(keyframe.tick()).peekable());
        snapshots::restore(vm, &keyframe.snapshot);
        let mut probe = Probe::new(vm, watched.clone());
        let mut read = |probe: &mut Probe, tick, agent| {
            let old = probe.update(vm);
            visit(Reading { tick, agent, old, value: probe.value.as_ref() });
        };
        let run = |tick| -> Result<()> {
            resimulate_tick(vm, &history.input_log, tick, &mut context)?;
            read(&mut probe, tick, None);
            while let Some((_, edit)) = edits.next_if(|(at, _)| *at == tick) {
                reapply_edit(vm, edit, &mut context);
                read(&mut probe, tick, Some(INSPECTOR));
            }
            Ok(())
        };
        // These ticks ran before, so only the watchdog can fail them.
        let outcome =
            with_epoch(vm, &keyframe.context.epoch, || (keyframe.tick() + 1..=last).try_for_each(run));
        let is_complete = outcome.map_err(|error| report(vm, &error)).is_ok();

        // What the log cannot repeat shows as a difference from the next keyframe.
        let next = history.keyframe_for(last);
        if is_complete && next.tick() == last {
            snapshots::restore(vm, &next.snapshot);
            probe.forget_node();
            let is_reloaded = !Rc::ptr_eq(&next.context.epoch, &keyframe.context.epoch);
            read(&mut probe, last, Some(if is_reloaded { "a reload" } else { INSPECTOR }));
        }
        keyframe.tick()
    }
}
