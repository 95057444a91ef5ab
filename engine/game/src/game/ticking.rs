//! Running the next tick: a live one, or one of the loop.

use std::time::Instant;

use hotfoot_script::Result;

use super::Game;
use crate::play::rerun::{go_back, now, run_tick, settle};
use crate::play::running::report;
use crate::project::distinct;
use crate::stage::OnStage;
use crate::timeline::Whereabouts;

impl Game {
    pub(super) fn advance(&mut self) {
        if self.timeline.is_looping {
            self.begin_pass_if_due();
        }
        if self.error.is_some() {
            return;
        }
        let (tick, is_retry) = (now(&self.vm), self.timeline.retry.is_some());
        let result = if self.timeline.is_looping { self.tick_in_loop() } else { self.tick_live() };
        match result {
            Ok(()) if self.timeline.is_looping => {}
            Ok(()) => {
                self.note_hash();
                self.follow_replay();
            }
            Err(error) => {
                self.error = Some(report(&self.vm, &error));
                self.undo_failed_tick(tick);
            }
        }
        self.evict_unused_assets();
        let (faults, known) = (self.faulty.take_new(&self.vm), self.remarks.len());
        if !faults.is_empty() {
            self.remarks = distinct(self.remarks.drain(..).chain(faults));
        }
        if is_retry || self.error.is_some() || self.remarks.len() != known || self.vm.project().has_news {
            self.publish();
        }
    }

    pub(super) fn evict_unused_assets(&self) {
        let first = *self.timeline.history.reach().start();
        let first = self.span().map_or(first, |span| first.min(*span.start()));
        self.vm.project().evict_unused(&mut self.vm.state_mut(), self.launch.live.then_some(first));
    }

    fn tick_live(&mut self) -> Result<()> {
        let (vm, timeline) = (&*self.vm, &mut self.timeline);
        timeline.enter_present(vm);
        if let Some(replay) = &self.launch.replay {
            timeline.events = replay.input_of(now(vm) + 1);
        }
        let events = timeline.retry.take().unwrap_or_else(|| std::mem::take(&mut timeline.events));
        if self.launch.live {
            settle(vm, &mut timeline.history, &timeline.context);
        }
        let start = Instant::now();
        if let Err(error) = run_tick(vm, events.iter().copied()) {
            timeline.retry = Some(events);
            return Err(error);
        }
        if self.launch.live || self.launch.record {
            let time = start.elapsed();
            timeline.history.work += time;
            timeline.slow_ticks.note(now(vm), time);
            timeline.history.track.push_tick(&events);
            events.iter().for_each(|&event| timeline.context.devices.apply(event));
            for edit in timeline.edits.apply_waiting(vm, &mut timeline.context) {
                timeline.history.note_edit(now(vm), edit);
            }
        }
        Ok(())
    }

    fn undo_failed_tick(&mut self, tick: u64) {
        let timeline = &mut self.timeline;
        timeline.context = match &timeline.whereabouts {
            _ if !self.launch.live => return,
            Whereabouts::Pass(pass) => go_back(&self.vm, pass, tick),
            _ => go_back(&self.vm, &timeline.history, tick),
        };
        if timeline.is_in_the_present() && now(&self.vm) != tick {
            timeline.whereabouts = Whereabouts::Past;
            timeline.retry = None;
            timeline.rejoin_devices();
        }
    }
}
