//! Running the next tick: a live one, or one of the loop.

use std::time::Instant;

use hotfoot_game::sim::running::report;
use hotfoot_game::sim::tick::tick_with;
use hotfoot_script::Result;

use super::LiveGame;
use crate::history::resimulate::{now, rewind_to, take_keyframe_if_due};
use crate::timeline::TimelinePosition;

impl LiveGame {
    pub(super) fn advance(&mut self) {
        if self.timeline.is_looping {
            self.begin_pass_if_due();
        }
        if self.game.diagnostics.error.is_some() {
            return;
        }
        let (tick, is_retry) = (now(&self.game.vm), self.timeline.retry.is_some());
        let result = if self.timeline.is_looping { self.tick_in_loop() } else { self.tick_live() };
        match result {
            Ok(()) if self.timeline.is_looping => {}
            Ok(()) => {
                self.record_hash();
                self.extend_plot();
                self.follow_replay();
            }
            Err(error) => {
                self.game.diagnostics.error = Some(report(&self.game.vm, &error));
                self.undo_failed_tick(tick);
            }
        }
        self.game.end_tick(self.history_start());
        if is_retry {
            self.game.publish();
        }
    }

    /// The first tick that a seek or the loop can go back to.
    pub(super) fn history_start(&self) -> Option<u64> {
        let first = *self.timeline.history.seekable_range().start();
        self.game.launch().live.then(|| self.span().map_or(first, |span| first.min(*span.start())))
    }

    fn tick_live(&mut self) -> Result<()> {
        let (vm, timeline) = (&*self.game.vm, &mut self.timeline);
        timeline.enter_present(vm);
        if let Some(events) = self.game.replayed_input() {
            timeline.events = events;
        }
        let events = timeline.retry.take().unwrap_or_else(|| std::mem::take(&mut timeline.events));
        if self.game.launch().live {
            take_keyframe_if_due(vm, &mut timeline.history, &timeline.context);
        }
        let start = Instant::now();
        if let Err(error) = tick_with(vm, events.iter().copied()) {
            timeline.retry = Some(events);
            return Err(error);
        }
        if self.game.launch().live || self.game.launch().record {
            let time = start.elapsed();
            timeline.history.work += time;
            timeline.slow_ticks.record(now(vm), time);
            timeline.history.input_log.push_tick(&events);
            events.iter().for_each(|&event| timeline.context.devices.apply(event));
            for edit in timeline.edits.apply_pending(vm, &mut timeline.context) {
                timeline.history.record_edit(now(vm), edit);
            }
        }
        Ok(())
    }

    fn undo_failed_tick(&mut self, tick: u64) {
        let timeline = &mut self.timeline;
        timeline.context = match &timeline.position {
            _ if !self.game.launch().live => return,
            TimelinePosition::LoopPass(pass) => rewind_to(&self.game.vm, pass, tick),
            _ => rewind_to(&self.game.vm, &timeline.history, tick),
        };
        if timeline.is_in_the_present() && now(&self.game.vm) != tick {
            timeline.position = TimelinePosition::Past;
            timeline.retry = None;
            timeline.resync_devices();
        }
    }
}
