//! Questions about the past: a value's plot and last change, an error's cause, and the source that ran in a tick.

use std::time::{Duration, Instant};

use hotfoot_game::GameEvent;
use hotfoot_game::convert::node_of;
use hotfoot_game::host::HostAccess;
use hotfoot_game::sim::snapshots::silently;
use hotfoot_problem::Problem;
use hotfoot_world::NodeId;

use super::LiveGame;
use crate::debug::diagnosis::Inquiry;
use crate::debug::lines::LineRecorder;
use crate::debug::past::Past;
use crate::debug::search::Search;
use crate::debug::watched::Watched;
use crate::debug::{Answer, Diagnosis, Plot, SourceTrace};
use crate::history::resimulate::take_keyframe_if_due;
use crate::timeline::TimelinePosition;

/// While this stays the same, so do the current state and the ticks that led to it.
#[derive(Clone, PartialEq)]
struct Stamp {
    tick: u64,
    revision: u64,
    epoch: u64,
    edits_seen: u64,
    /// In a pass of the loop, whether that is out of date.
    pass: Option<bool>,
    error: Option<Problem>,
}

#[derive(Default)]
pub(super) struct Debugging {
    plot: Option<Plot>,
    search: Option<(Stamp, Search)>,
    /// With the revision of the history that it is about.
    answer: Option<(u64, Answer)>,
    inquiry: Option<(Stamp, Inquiry)>,
    source: Option<((Stamp, NodeId), Option<SourceTrace>)>,
}

impl LiveGame {
    /// Chooses the property or field that is plotted, and that [`LiveGame::ask_why`] asks about.
    pub fn watch(&mut self, node: NodeId, name: &str) -> Result<(), String> {
        let tree = &self.game.vm.state().tree;
        tree.check(node)?;
        let plot = Plot::new(Watched::member(tree, node, vec![name.into()]));
        (self.debugging.plot, self.debugging.search, self.debugging.answer) = (Some(plot), None, None);
        Ok(())
    }

    /// Afterwards, ticks take no samples.
    pub fn unwatch(&mut self) {
        (self.debugging.plot, self.debugging.search, self.debugging.answer) = (None, None, None);
    }

    /// As far as [`LiveGame::investigate`] has come with it.
    pub fn plot(&self) -> Option<&Plot> {
        self.debugging.plot.as_ref()
    }

    /// Pauses, and starts to look for the last change of the watched value up to that tick.
    /// [`LiveGame::investigate`] goes to it. Moving the game meanwhile cancels the search.
    pub fn ask_why(&mut self, tick: u64) {
        let Some(watched) = self.plot().filter(|_| self.has_history()).map(|plot| plot.watched.clone())
        else {
            return;
        };
        self.pause();
        self.log_the_present();
        let last = tick.min(*self.seekable_range().end());
        (self.debugging.search, self.debugging.answer) =
            (Some((self.stamp(), Search { watched, last })), None);
    }

    /// The tick that the search has come back to, until it has an answer.
    pub fn searching_at(&self) -> Option<u64> {
        self.debugging.search.as_ref().map(|(_, search)| search.last)
    }

    pub fn answer(&self) -> Option<&Answer> {
        let (revision, answer) = self.debugging.answer.as_ref()?;
        (*revision == self.timeline.journal.revision).then_some(answer)
    }

    /// Where the value came from that has failed the next tick, once [`LiveGame::investigate`] has found out.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        let (stamp, inquiry) = self.debugging.inquiry.as_ref()?;
        (inquiry.is_done() && *stamp == self.stamp()).then_some(&inquiry.diagnosis)
    }

    /// Works on the open question, the diagnosis of an error and the plot, for about `budget`. Returns whether they are
    /// all done, and costs nothing if they already were. It causes no sound, rumble, output or write of save data.
    pub fn investigate(&mut self, budget: Duration) -> bool {
        let (start, was_searching) = (Instant::now(), self.debugging.search.is_some());
        while self.has_history() && (self.advance_search() || self.advance_inquiry() || self.advance_plot()) {
            // An answer is shown before the plot goes on.
            if start.elapsed() >= budget || (was_searching && self.debugging.search.is_none()) {
                return false;
            }
        }
        true
    }

    fn advance_search(&mut self) -> bool {
        let Some((stamp, mut search)) = self.debugging.search.take().filter(|it| it.0 == self.stamp()) else {
            return false;
        };
        match self.visit_past(|past| search.advance(past)) {
            None => self.debugging.search = Some((stamp, search)),
            Some(answer) => {
                if let Answer::Changed(change) = &answer {
                    self.seek(change.tick);
                }
                self.debugging.answer = Some((self.timeline.journal.revision, answer));
            }
        }
        true
    }

    fn advance_inquiry(&mut self) -> bool {
        let known = self.debugging.inquiry.take();
        let Some(error) = self.failed_input().and(self.game.diagnostics.error.clone()) else { return false };
        let stamp = self.stamp();
        let mut inquiry = known.filter(|it| it.0 == stamp).map_or_else(|| Inquiry::new(error), |it| it.1);
        let has_work = !inquiry.is_done();
        if has_work {
            self.visit_past(|past| inquiry.advance(past));
            let is_outdated = |tick: &u64| {
                let then = &self.timeline.history.keyframe_for(tick - 1).context;
                then.epoch.has_ended() || then.edits_seen < stamp.edits_seen
            };
            // The launch comes last, as a restarted scene gets other random numbers.
            let launch = (inquiry.diagnosis.is_from_launch && stamp.epoch > 0).then_some(0);
            inquiry.diagnosis.replay_from = inquiry.diagnosis.written_at.filter(is_outdated).or(launch);
        }
        self.debugging.inquiry = Some((stamp, inquiry));
        has_work
    }

    fn advance_plot(&mut self) -> bool {
        let (Some(mut plot), reach) = (self.debugging.plot.take(), self.seekable_range()) else {
            return false;
        };
        plot.align(self.timeline.journal.revision, *reach.end());
        let has_work = !plot.reaches_back_to(*reach.start());
        if has_work {
            self.visit_past(|past| plot.extend_back(past));
        }
        self.debugging.plot = Some(plot);
        has_work
    }

    /// Called after each live tick.
    pub(super) fn extend_plot(&mut self) {
        if let Some(plot) = &mut self.debugging.plot {
            let reach = self.timeline.history.seekable_range();
            plot.align(self.timeline.journal.revision, reach.end().saturating_sub(1));
            plot.push(&self.game.vm, *reach.start());
        }
    }

    /// Traces what ran on the node in the current tick, as it was played, or in the next if that has failed. Asking
    /// for the same again costs nothing.
    pub fn trace_source(&mut self, node: NodeId) {
        let key = (self.stamp(), node);
        if !self.has_history() || self.debugging.source.as_ref().is_some_and(|(known, _)| *known == key) {
            return;
        }
        let history = match &self.timeline.position {
            TimelinePosition::LoopPass(pass) => &**pass,
            _ => &self.timeline.history,
        };
        let trace = Past::visit(&self.game.vm, history, self.failed_input(), |past| {
            let tick = past.failed_tick().unwrap_or(key.0.tick);
            Some(SourceTrace::new(tick, past.trace(tick, || LineRecorder::new(node_of(node)))?))
        });
        self.debugging.source = Some((key, trace));
    }

    /// What [`LiveGame::trace_source`] last gave. The history's first tick has none.
    pub fn source_trace(&self) -> Option<&SourceTrace> {
        self.debugging.source.as_ref()?.1.as_ref()
    }

    /// Plays the history again from that tick on, with its input and the current files, and then lets the game go on.
    /// It replaces the history from there, as resuming in the past does, and stops at the first error. Tick 0
    /// restarts the scene first.
    pub fn replay_from(&mut self, tick: u64) {
        let (reach, before) = (self.seekable_range(), tick.saturating_sub(1));
        if !self.has_history() || before < *reach.start() || tick > *reach.end() {
            return;
        }
        let input_log = self.timeline.history.input_log.slice(before, *reach.end());
        let retry = self.timeline.retry.clone();
        self.seek(before);
        if tick == 0 {
            self.restart();
        }
        silently(&self.game.vm.clone(), || {
            for tick in self.current_tick() + 1..=input_log.last {
                let (restarts, events): (Vec<_>, _) =
                    input_log.events_of(tick).partition(|&event| event == GameEvent::Restart);
                self.timeline.events = events;
                self.advance();
                if self.is_stopped_by_error() {
                    return;
                }
                restarts.iter().for_each(|_| self.restart());
            }
            self.timeline.retry = retry;
        });
        self.timeline.events.clear();
        self.play();
        self.game.publish();
    }

    fn stamp(&self) -> Stamp {
        let timeline = &self.timeline;
        Stamp {
            tick: self.current_tick(),
            revision: timeline.journal.revision,
            epoch: timeline.context.epoch.number,
            edits_seen: timeline.context.edits_seen,
            pass: matches!(timeline.position, TimelinePosition::LoopPass(_))
                .then_some(timeline.is_pass_dirty),
            error: self.game.diagnostics.error.clone(),
        }
    }

    fn failed_input(&self) -> Option<&[GameEvent]> {
        self.timeline
            .failed_tick()
            .filter(|_| self.is_stopped_by_error() && self.timeline.is_in_the_present())
    }

    /// Brings a reload or an edit since the last tick into the history.
    fn log_the_present(&mut self) {
        if self.timeline.is_in_the_present() {
            take_keyframe_if_due(&self.game.vm, &mut self.timeline.history, &self.timeline.context);
        }
    }

    fn visit_past<R>(&mut self, work: impl FnOnce(&Past) -> R) -> R {
        let result = Past::visit(&self.game.vm, &self.timeline.history, self.failed_input(), work);
        if self.game.vm.project().is_dirty {
            self.game.publish();
        }
        result
    }
}
