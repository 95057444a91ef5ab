//! Recording a game, and playing a recording back.
//!
//! | To | Use |
//! |---|---|
//! | Keep a file up to date while playing | [`Launch::record`], and [`LiveGame::update_recording`] after each tick |
//! | Save the play as a test | [`LiveGame::draft_recording`], then [`RecordingDraft::finish`] on any thread |
//! | Play one back | [`Replay::read`] and [`Launch::replay`] |

use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_game::host::HostAccess;
use hotfoot_game::launch::Launch;
use hotfoot_game::recording::input_log::InputLog;
use hotfoot_game::recording::{Recording, RecordingWriter, Replay, digest, record_fields};
use hotfoot_game::sim::scenes;
use hotfoot_problem::Problem;

use super::LiveGame;
use crate::timeline::recording_state::RecordingState;

/// A recording that has no hashes yet. It can go to another thread.
pub struct RecordingDraft {
    recording: Recording,
    files: Arc<dyn Files>,
    interpret: bool,
    /// Files were changed or values edited during the play, so a replay may not go as the player saw it.
    pub is_altered: bool,
}

/// A complete recording, with its hashes.
pub struct FinishedRecording {
    /// The contents of its file.
    pub text: String,
    pub ticks: u64,
    /// The error at which its replay stops, if there is one.
    pub error: Option<Problem>,
}

impl RecordingDraft {
    /// Computes the hashes by resimulating every tick, in silence, on the project's current files.
    pub fn finish(self) -> FinishedRecording {
        let Self { mut recording, files, interpret, .. } = self;
        let replay = Some(Replay::unchecked_of(recording.clone()));
        let mut game =
            LiveGame::new(files, Launch { replay, record: true, interpret, ..Launch::default() }, |_| {});
        game.play_to_the_end();
        if game.has_quit() {
            recording.input_log.truncate_after(game.current_tick());
        }
        recording.hashes = std::mem::take(&mut game.timeline.journal.hashes);
        recording.fields = std::mem::take(&mut game.timeline.journal.fields);
        FinishedRecording {
            text: recording.to_text(),
            ticks: recording.input_log.last,
            error: game.game.diagnostics.error,
        }
    }
}

impl LiveGame {
    /// Called at the start and after each live tick.
    pub(super) fn record_hash(&mut self) {
        let (tick, journal) = (self.current_tick(), &mut self.timeline.journal);
        if self.game.launch().record && !journal.is_altered && journal.hashes.len() as u64 == tick {
            journal.hashes.push(digest(&self.game.vm, |unit| record_fields(&mut journal.fields, unit)));
        }
    }

    fn draft(&self, input_log: InputLog) -> Result<RecordingDraft, String> {
        let journal = &self.timeline.journal;
        let mut start = journal.start.clone().ok_or("the game has not started")?;
        if let Some((main, _)) =
            scenes::fallback_scene(&self.game.vm, &start.scene).filter(|_| self.game.launch().scene.is_none())
        {
            start.scene = main.to_string();
        }
        if input_log.first > 0 {
            return Err("the game has run for so long that its first input is no longer kept".to_owned());
        }
        Ok(RecordingDraft {
            recording: Recording { start, input_log, hashes: Vec::new(), fields: Vec::new() },
            files: self.game.vm.project().files.clone(),
            interpret: self.game.launch().interpret,
            is_altered: journal.is_altered,
        })
    }

    /// What has been played from the launch up to the current tick, or in a loop up to the span's end. A tick that
    /// has just failed is part of it. Futures that were dropped are not, nor are edits.
    pub fn draft_recording(&self) -> Result<RecordingDraft, String> {
        let input_log = self.timeline.input_log_to(self.current_tick());
        match input_log.last {
            0 => Err("no tick has been played".to_owned()),
            _ => self.draft(input_log),
        }
    }

    /// For the end of a game with [`Launch::record`]: the whole recording, if what has been written lacks hashes.
    pub fn draft_missing_hashes(&self) -> Option<RecordingDraft> {
        let (timeline, mut input_log) = (&self.timeline, self.timeline.history.input_log.clone());
        let is_whole = timeline.journal.hashes.len() as u64 > input_log.last;
        timeline.failed_tick().inspect(|events| input_log.push_tick(events));
        self.draft(input_log).ok().filter(|_| !is_whole)
    }

    /// Brings the file of a game with [`Launch::record`] up to date. Returns an offset in it and the text that is to
    /// replace all from there on, or `None` if nothing is new. After that the file is complete.
    pub fn update_recording(&self, written: &mut RecordingWriter) -> Option<(u64, String)> {
        let timeline = &self.timeline;
        let (RecordingState { start, hashes, fields, revision, .. }, input_log) =
            (&timeline.journal, &timeline.history.input_log);
        written.next_chunk(*revision, start.as_ref()?, input_log, hashes, fields, timeline.failed_tick())
    }

    /// Called at the start and after each tick. A difference stops the game, as an error does.
    pub(super) fn follow_replay(&mut self) {
        for _ in 0..self.game.verify_replay() {
            if self.game.diagnostics.error.is_none() {
                self.restart();
            }
        }
    }

    /// Plays what is left of [`Launch::replay`](hotfoot_game::Launch::replay), unless the game quits or stops first.
    pub fn play_to_the_end(&mut self) {
        let ticks = self.game.launch().replay.as_ref().map_or(0, Replay::ticks);
        while self.current_tick() < ticks && !self.has_quit() && !self.is_stopped_by_error() {
            self.advance();
        }
    }
}
