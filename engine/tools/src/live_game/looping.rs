//! The marked span, and looping it.

use std::ops::RangeInclusive;

use hotfoot_game::sim::snapshots;

use super::LiveGame;
use crate::history::keyframes::{History, Keyframe};
use crate::history::resimulate::{now, replay_tick, rewind_to};
use crate::timeline::span::MarkedSpan;
use crate::timeline::{Timeline, TimelinePosition};

impl LiveGame {
    /// The ticks that the loop and the ghost path cover.
    pub fn span(&self) -> Option<RangeInclusive<u64>> {
        self.timeline.span.as_ref().map(|span| span.input_log.first..=span.input_log.last)
    }

    /// Marks the span between two ticks, given in either order and clamped to [`LiveGame::seekable_range`]. The game
    /// stays where it is, and a running loop switches to the new span. It costs about as much as a seek. On an error,
    /// which says why, the old span stays.
    ///
    /// The span keeps its current input, however the game goes on and after its ticks have left the history. Only a new
    /// future from before its start unmarks it.
    pub fn mark_span(&mut self, from: u64, to: u64) -> Result<(), String> {
        let (vm, reach) = (&*self.game.vm, self.seekable_range());
        let [first, last] = [from.min(to), from.max(to)].map(|tick| tick.clamp(*reach.start(), *reach.end()));
        if !self.has_history() || first == last {
            return Err("a span needs at least one tick that has been played".to_owned());
        }
        let history = &self.timeline.history;
        let live = snapshots::take_out(vm);
        let context = rewind_to(vm, history, first);
        let start = Keyframe::new(snapshots::take(vm), &context, None);
        snapshots::put_back(vm, live);
        let input_log = history.input_log.slice(start.tick(), last);
        let time_limit = self.timeline.slow_ticks.limit(input_log.first, last);
        self.timeline.set_span(Some(MarkedSpan { start, input_log, time_limit }));
        Ok(())
    }

    /// Ends the loop too, and leaves no ghost path.
    pub fn clear_span(&mut self) {
        self.stop_loop();
        self.timeline.set_span(None);
    }

    pub fn is_looping(&self) -> bool {
        self.timeline.is_looping
    }

    /// Goes to the span's start and plays it again and again, with its recorded input in place of the player's.
    /// Without a span it does nothing. It can be paused, stepped and slowed.
    ///
    /// A file change or a live edit takes effect at once, and the next tick restarts the span with it. The loop plays
    /// sounds and prints, but writes no save data, cannot quit, and leaves the history unchanged.
    pub fn start_loop(&mut self) {
        if self.timeline.span.is_some() {
            self.leave_present();
            (self.timeline.is_looping, self.timeline.is_paused) = (true, false);
            self.begin_pass();
        }
    }

    /// Leaves the game at the loop's current tick, paused or not. Playing on makes this pass part of the history.
    /// Seeking returns to the history as it was.
    pub fn stop_loop(&mut self) {
        if std::mem::take(&mut self.timeline.is_looping) && !self.is_paused() {
            self.timeline.resync_devices();
        }
    }

    /// After an error, the loop waits for a file change or a live edit.
    pub(super) fn begin_pass_if_due(&mut self) {
        let is_at_end = self.span().is_some_and(|span| self.current_tick() >= *span.end());
        if self.timeline.is_pass_dirty || (is_at_end && self.game.diagnostics.error.is_none()) {
            self.begin_pass();
        }
    }

    pub(super) fn begin_pass(&mut self) {
        let Some(MarkedSpan { start, input_log, .. }) = &self.timeline.span else { return };
        let (input_log, had_error) = (input_log.clone(), self.game.diagnostics.error.is_some());
        snapshots::restore(&self.game.vm, &start.snapshot);
        self.timeline.context = start.context.clone();
        self.apply_later_changes();
        let start = Keyframe::new(snapshots::take(&self.game.vm), &self.timeline.context, None);
        self.timeline.position = TimelinePosition::LoopPass(Box::new(History::starting_at(start, input_log)));
        self.timeline.is_pass_dirty = false;
        if had_error || self.game.diagnostics.error.is_some() {
            self.game.publish();
        }
    }

    pub(super) fn tick_in_loop(&mut self) -> hotfoot_script::Result<()> {
        let (vm, Timeline { position, context, edits, .. }) = (&*self.game.vm, &mut self.timeline);
        let TimelinePosition::LoopPass(pass) = position else { return Ok(()) };
        let tick = now(vm) + 1;
        replay_tick(vm, &pass.input_log, tick, context)?;
        edits.apply_in_span(vm, context).into_iter().for_each(|edit| pass.push_edit(tick, edit));
        Ok(())
    }
}
