//! The timeline's controls: pause, step, slow motion and seeking (rewind).

use std::ops::RangeInclusive;

use hotfoot_game::sim::reload;
use hotfoot_game::sim::snapshots::silently;
use hotfoot_script::Vm;

use super::LiveGame;
use crate::history::resimulate::{rewind_to, take_keyframe_if_due};
use crate::timeline::TimelinePosition;

/// Slower than this, a game seems to stand still between its ticks.
pub const MIN_SPEED: f64 = 0.01;

impl LiveGame {
    /// The ticks that [`LiveGame::seek`] can go to. The range ends at the last tick played live, even while the game is
    /// in the past or loops. It covers about two minutes, and less only for a game whose state is huge, or after more
    /// than 64 hot reloads in that time.
    pub fn seekable_range(&self) -> RangeInclusive<u64> {
        match self.game.launch().live {
            true => self.timeline.history.seekable_range(),
            false => self.current_tick()..=self.current_tick(),
        }
    }

    /// An estimate of the memory that the history takes.
    pub fn history_bytes(&self) -> usize {
        self.timeline.history.bytes() + self.timeline.history.input_log.bytes()
    }

    /// Whether the timeline is paused, which has nothing to do with the scripts' `time.paused`.
    pub fn is_paused(&self) -> bool {
        self.timeline.is_paused
    }

    /// Makes [`LiveGame::tick`] do nothing, and silences the game. File changes and live edits still take effect.
    pub fn pause(&mut self) {
        self.timeline.is_paused = true;
    }

    /// Ends a pause. A loop goes on looping. In the past, the next tick starts a new future and discards the old one.
    /// The game's keys, pads and pointer are then resynchronised with the real ones.
    pub fn play(&mut self) {
        self.timeline.is_paused = false;
        if !self.timeline.is_looping {
            self.timeline.resync_devices();
        }
    }

    /// Advances one tick and pauses. In the past that is the next tick of the history, so nothing is lost; at its end
    /// it is a new tick, with the keys that are held; in a loop it is the loop's next. To step back, seek.
    pub fn step(&mut self) {
        if matches!(self.timeline.position, TimelinePosition::Past) {
            return self.seek(self.current_tick() + 1);
        }
        self.play();
        self.tick();
        self.pause();
    }

    /// The fraction of the tick rate at which the caller should run ticks.
    pub fn speed(&self) -> f64 {
        self.timeline.speed
    }

    /// Slow motion, from [`MIN_SPEED`] to 1. Ticks come less often and keep their size, so the game plays the
    /// same.
    pub fn set_speed(&mut self, speed: f64) {
        self.timeline.speed = if speed.is_nan() { 1.0 } else { speed.clamp(MIN_SPEED, 1.0) };
    }

    /// Pauses at that tick, or at the nearest within [`LiveGame::seekable_range`]. It ends a loop, and leaves the span
    /// marked.
    ///
    /// The game is as it was then, with later file changes and live edits applied. Nothing is printed or stored, and
    /// the history stays intact until live play resumes. Seeking also clears an error, if the past state has none. A
    /// node handle may be stale there.
    pub fn seek(&mut self, tick: u64) {
        self.pause();
        if !self.has_history() {
            return;
        }
        let reach = self.seekable_range();
        if self.timeline.is_in_the_present() && tick >= *reach.end() {
            return;
        }
        self.leave_present();
        let timeline = &mut self.timeline;
        timeline.is_looping = false;
        timeline.context =
            rewind_to(&self.game.vm, &timeline.history, tick.clamp(*reach.start(), *reach.end()));
        timeline.position = TimelinePosition::Past;
        self.apply_later_changes();
        if self.current_tick() == *reach.end() {
            self.timeline.enter_present(&self.game.vm);
        }
        self.game.end_tick(self.history_start());
        self.game.publish();
    }

    pub(super) fn has_history(&self) -> bool {
        self.game.launch().live && self.has_started()
    }

    /// Flushes save data and updates the history, so that nothing is lost when the state is replaced.
    pub(super) fn leave_present(&mut self) {
        if self.timeline.is_in_the_present() {
            self.flush();
            take_keyframe_if_due(&self.game.vm, &mut self.timeline.history, &self.timeline.context);
            self.timeline.window = Some(self.game.window_options());
        }
        self.timeline.events.clear();
        self.timeline.retry = None;
        self.restart_is_pending = false;
    }

    /// Applies later file changes and live edits to a state from the past. If that fails, the game stops with the
    /// error.
    pub(super) fn apply_later_changes(&mut self) {
        let vm = self.game.vm.clone();
        self.game.diagnostics.error = None;
        let is_behind = self.timeline.context.epoch.has_ended();
        let catch_up = |vm: &Vm| silently(vm, || reload::hot_reload(vm, &mut Vec::new()));
        if is_behind && !self.transaction(catch_up) {
            return;
        }
        self.timeline.enter_current_epoch();
        let edits_seen = self.timeline.context.edits_seen;
        silently(&vm, || self.timeline.apply_unseen_edits(&vm));
        if is_behind || self.timeline.context.edits_seen != edits_seen {
            self.redraw_if_paused();
        }
    }

    /// Makes the current tick the first seekable one.
    pub(super) fn clear_history(&mut self) {
        self.clear_span();
        self.timeline.enter_present(&self.game.vm);
        self.timeline.history.clear_keyframes();
    }
}
