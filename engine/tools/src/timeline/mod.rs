//! The timeline: a live game's position in time, and the data for rewinding, seeking and looping.
//!
//! The history is an occasional snapshot and the input of every tick. To reach a tick, the game restores the snapshot
//! before it and resimulates with the files of that time, so the result is exactly as it was. Later file changes and
//! edits are then applied, as they are to a live game.

pub(crate) mod edits;
pub(crate) mod ghost;
pub(crate) mod recording_state;
mod slow_ticks;
pub(crate) mod span;

use std::rc::Rc;
use std::time::Duration;

use hotfoot_game::host::HostAccess;
use hotfoot_game::recording::input_log::{GameEvent, InputLog};
use hotfoot_script::Vm;

use self::edits::LiveEdits;
use self::ghost::GhostTracer;
use self::slow_ticks::SlowTicks;
use self::span::MarkedSpan;
use crate::history::devices::DeviceTracker;
use crate::history::epoch::{EpochSources, ReloadEpoch};
use crate::history::keyframes::{History, ReplayContext};
use crate::history::resimulate::now;
use crate::timeline::recording_state::RecordingState;

/// Where on the timeline the game's state is from.
#[derive(Default)]
pub(crate) enum TimelinePosition {
    /// The end of the history.
    #[default]
    Present,
    Past,
    /// One pass of the loop, with its own history. That joins the main history only if play continues from it.
    LoopPass(Box<History>),
}

pub(crate) struct Timeline {
    pub history: History,
    pub edits: LiveEdits,
    pub journal: RecordingState,
    pub slow_ticks: SlowTicks,
    /// The present's window options while the game is elsewhere, since rewinding does not change the window.
    pub window: Option<hotfoot_game::WindowOptions>,
    pub position: TimelinePosition,
    pub context: ReplayContext,
    /// The epoch of the current files.
    epoch: Rc<ReloadEpoch>,
    /// The state of the real input devices.
    devices: DeviceTracker,
    /// The events queued for the next live tick.
    pub events: Vec<GameEvent>,
    /// The events of the live tick that failed, which it receives again when it is retried.
    pub retry: Option<Vec<GameEvent>>,
    pub is_paused: bool,
    pub speed: f64,
    pub span: Option<MarkedSpan>,
    pub is_looping: bool,
    /// A dirty flag: a file change or a live edit has come since the loop's pass began.
    pub is_pass_dirty: bool,
    pub ghost: Option<GhostTracer>,
}

impl Default for Timeline {
    fn default() -> Self {
        let context = ReplayContext::default();
        Self {
            history: History::default(),
            edits: LiveEdits::default(),
            journal: RecordingState::default(),
            slow_ticks: SlowTicks::default(),
            window: None,
            position: TimelinePosition::Present,
            epoch: context.epoch.clone(),
            context,
            devices: DeviceTracker::default(),
            events: Vec::new(),
            retry: None,
            is_paused: false,
            speed: 1.0,
            span: None,
            is_looping: false,
            is_pass_dirty: false,
            ghost: None,
        }
    }
}

impl Timeline {
    pub fn is_in_the_present(&self) -> bool {
        matches!(self.position, TimelinePosition::Present)
    }

    /// The input of the tick after the history's end, if that has failed.
    pub fn failed_tick(&self) -> Option<&[GameEvent]> {
        self.retry.as_deref()
    }

    /// All the input up to `tick`, which is the current tick. In a loop, the input goes up to the span's end.
    pub fn input_log_to(&self, tick: u64) -> InputLog {
        let mut input_log = self.history.input_log.clone();
        match &self.position {
            TimelinePosition::Present => self.retry.iter().for_each(|events| input_log.push_tick(events)),
            TimelinePosition::Past => input_log.truncate_after(tick),
            TimelinePosition::LoopPass(pass) => input_log.splice(pass.input_log.clone()),
        }
        input_log
    }

    pub fn queue_event(&mut self, event: GameEvent) {
        self.devices.apply(event);
        if !self.is_paused && !self.is_looping {
            event.push_onto(&mut self.events);
        }
    }

    /// Queues the events that bring the game's input state in line with the real devices.
    pub fn resync_devices(&mut self) {
        let mut expected = self.context.devices.clone();
        self.retry.iter().flatten().chain(&self.events).for_each(|&event| expected.apply(event));
        self.events.extend(expected.events_to_match(&self.devices));
    }

    /// Call this when the history changes from that tick on. A span that starts there no longer has a past that leads
    /// to it.
    pub fn unmark_span_from(&mut self, tick: u64) {
        if self.span.as_ref().is_some_and(|span| span.input_log.first >= tick) {
            self.set_span(None);
        }
    }

    pub fn set_span(&mut self, span: Option<MarkedSpan>) {
        self.span = span;
        self.is_pass_dirty = true;
        self.ghost.iter_mut().for_each(|ghost| ghost.reset());
    }

    /// Call this after a hot reload. `sources` holds the files from before it.
    pub fn end_epoch(&mut self, sources: EpochSources) {
        self.epoch = Rc::new(self.epoch.end(sources));
        self.invalidate(false);
    }

    /// Invalidates the loop's pass, the recording's hashes and the ghost path, since ticks may go differently now.
    pub fn invalidate(&mut self, continues_the_last: bool) {
        self.is_pass_dirty = true;
        self.journal.invalidate_hashes();
        self.ghost.iter_mut().for_each(|ghost| ghost.invalidate(continues_the_last));
    }

    /// Records that the state runs on the current files.
    pub fn enter_current_epoch(&mut self) {
        self.context.epoch = self.epoch.clone();
    }

    pub fn apply_unseen_edits(&mut self, vm: &Vm) {
        self.edits.apply_unseen(vm, &mut self.context);
    }

    pub fn record_restart(&mut self, time: Duration) {
        self.slow_ticks.record(self.history.input_log.last, time);
        self.enter_current_epoch();
        self.history.record_restart();
        self.journal.truncate_after(self.history.input_log.last);
        self.unmark_span_from(self.history.input_log.last);
    }

    /// Makes the current state the end of the history, and discards whatever came after it.
    pub fn enter_present(&mut self, vm: &Vm) {
        let tick = now(vm);
        match std::mem::take(&mut self.position) {
            TimelinePosition::Present => return,
            TimelinePosition::Past => {
                self.journal.truncate_after(tick);
                self.history.truncate_after(tick);
            }
            TimelinePosition::LoopPass(pass) => {
                self.journal.truncate_after(pass.input_log.first);
                self.history.splice(*pass, tick);
            }
        }
        self.edits.truncate_after(tick);
        self.slow_ticks.truncate_after(tick);
        self.unmark_span_from(tick + 1);
        self.history.request_keyframe();
        // A loop ignores `quit()`, so its pass may have left the flag set.
        vm.state_mut().quitting = false;
        self.window = None;
    }
}
