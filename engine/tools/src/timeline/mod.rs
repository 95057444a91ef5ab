//! The timeline: a live game's position in time, and the data for rewinding, seeking and looping.
//!
//! The history is an occasional snapshot and the input of every tick. To reach a tick, the game restores the snapshot
//! before it and resimulates with the files of that time, so the result is exactly as it was. Later file changes and
//! edits are then applied, as they are to a live game.

pub(crate) mod edits;
pub(crate) mod ghost;
pub(crate) mod journal;
mod slow_ticks;
pub(crate) mod span;

use std::rc::Rc;
use std::time::Duration;

use hotfoot_game::host::OnStage;
use hotfoot_game::recording::input_log::{Event, Track};
use hotfoot_script::Vm;

use self::edits::Edits;
use self::ghost::Tracer;
use self::slow_ticks::SlowTicks;
use self::span::Span;
use crate::history::devices::Devices;
use crate::history::era::{Era, Sources};
use crate::history::history::{Context, History};
use crate::history::rerun::now;
use crate::timeline::journal::Journal;

/// Where on the timeline the game's state is from.
#[derive(Default)]
pub(crate) enum Whereabouts {
    /// The end of the history.
    #[default]
    Present,
    Past,
    /// One pass of the loop, with its own history. That joins the main history only if play continues from it.
    Pass(Box<History>),
}

pub(crate) struct Timeline {
    pub history: History,
    pub edits: Edits,
    pub journal: Journal,
    pub slow_ticks: SlowTicks,
    /// The present's fullscreen setting while the game is elsewhere, since rewinding does not change the window.
    pub fullscreen: Option<bool>,
    pub whereabouts: Whereabouts,
    pub context: Context,
    /// The epoch of the current files.
    era: Rc<Era>,
    /// The state of the real input devices.
    devices: Devices,
    /// The events queued for the next live tick.
    pub events: Vec<Event>,
    /// The events of the live tick that failed, which it receives again when it is retried.
    pub retry: Option<Vec<Event>>,
    pub is_paused: bool,
    pub speed: f64,
    pub span: Option<Span>,
    pub is_looping: bool,
    /// A dirty flag: a file change or a live edit has come since the loop's pass began.
    pub is_pass_stale: bool,
    pub ghost: Option<Tracer>,
}

impl Default for Timeline {
    fn default() -> Self {
        let context = Context::default();
        Self {
            history: History::default(),
            edits: Edits::default(),
            journal: Journal::default(),
            slow_ticks: SlowTicks::default(),
            fullscreen: None,
            whereabouts: Whereabouts::Present,
            era: context.era.clone(),
            context,
            devices: Devices::default(),
            events: Vec::new(),
            retry: None,
            is_paused: false,
            speed: 1.0,
            span: None,
            is_looping: false,
            is_pass_stale: false,
            ghost: None,
        }
    }
}

impl Timeline {
    pub fn is_in_the_present(&self) -> bool {
        matches!(self.whereabouts, Whereabouts::Present)
    }

    /// The input of the tick after the history's end, if that has failed.
    pub fn failed_tick(&self) -> Option<&[Event]> {
        self.retry.as_deref()
    }

    /// All the input up to `tick`, which is the current tick. In a loop, the input goes up to the span's end.
    pub fn track_to_here(&self, tick: u64) -> Track {
        let mut track = self.history.track.clone();
        match &self.whereabouts {
            Whereabouts::Present => self.retry.iter().for_each(|events| track.push_tick(events)),
            Whereabouts::Past => track.cut_after(tick),
            Whereabouts::Pass(pass) => track.graft(pass.track.clone()),
        }
        track
    }

    pub fn hear(&mut self, event: Event) {
        self.devices.apply(event);
        if !self.is_paused && !self.is_looping {
            event.push_onto(&mut self.events);
        }
    }

    /// Queues the events that bring the game's input state in line with the real devices.
    pub fn rejoin_devices(&mut self) {
        let mut expected = self.context.devices.clone();
        self.retry.iter().flatten().chain(&self.events).for_each(|&event| expected.apply(event));
        self.events.extend(expected.changes_to(&self.devices));
    }

    /// Call this when the history changes from that tick on. A span that starts there no longer has a past that leads
    /// to it.
    pub fn unmark_span_from(&mut self, tick: u64) {
        if self.span.as_ref().is_some_and(|span| span.track.first >= tick) {
            self.set_span(None);
        }
    }

    pub fn set_span(&mut self, span: Option<Span>) {
        self.span = span;
        self.is_pass_stale = true;
        self.ghost.iter_mut().for_each(|ghost| ghost.forget());
    }

    /// Call this after a hot reload. `sources` holds the files from before it.
    pub fn end_era(&mut self, sources: Sources) {
        self.era = Rc::new(self.era.end(sources));
        self.note_change(false);
    }

    /// Invalidates the loop's pass, the recording's hashes and the ghost path, since ticks may go differently now.
    pub fn note_change(&mut self, continues_the_last: bool) {
        self.is_pass_stale = true;
        self.journal.alter();
        self.ghost.iter_mut().for_each(|ghost| ghost.begin_again(continues_the_last));
    }

    /// Records that the state runs on the current files.
    pub fn has_caught_up(&mut self) {
        self.context.era = self.era.clone();
    }

    pub fn apply_unseen_edits(&mut self, vm: &Vm) {
        self.edits.catch_up(vm, &mut self.context);
    }

    pub fn note_restart(&mut self, time: Duration) {
        self.slow_ticks.note(self.history.track.last, time);
        self.has_caught_up();
        self.history.note_restart();
        self.journal.revise_after(self.history.track.last);
        self.unmark_span_from(self.history.track.last);
    }

    /// Makes the current state the end of the history, and discards whatever came after it.
    pub fn enter_present(&mut self, vm: &Vm) {
        let tick = now(vm);
        match std::mem::take(&mut self.whereabouts) {
            Whereabouts::Present => return,
            Whereabouts::Past => {
                self.journal.revise_after(tick);
                self.history.cut_after(tick);
            }
            Whereabouts::Pass(pass) => {
                self.journal.revise_after(pass.track.first);
                self.history.graft(*pass, tick);
            }
        }
        self.edits.cut_after(tick);
        self.slow_ticks.cut_after(tick);
        self.unmark_span_from(tick + 1);
        self.history.owe_keyframe();
        // A loop ignores `quit()`, so its pass may have left the flag set.
        vm.state_mut().quitting = false;
        self.fullscreen = None;
    }
}
