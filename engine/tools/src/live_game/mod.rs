//! A game as its author plays it: with hot reload, a timeline, live edits and recording.
//!
//! The timeline needs [`Launch::live`].
//!
//! | For | Call |
//! |---|---|
//! | Hot reload | [`LiveGame::reload`] |
//! | Pause, step, slow motion | [`LiveGame::pause`], [`LiveGame::play`], [`LiveGame::step`], [`LiveGame::set_speed`] |
//! | A scrubber | [`LiveGame::seekable_range`], [`LiveGame::seek`] |
//! | A loop | [`LiveGame::mark_span`], [`LiveGame::start_loop`], [`LiveGame::stop_loop`] |
//! | The ghost path | [`LiveGame::set_ghost_node`], [`LiveGame::trace_ghost`], [`LiveGame::ghost`] |
//! | Changing a value | [`LiveGame::edit`], [`LiveGame::finish_edit`] |
//! | Why a value is as it is | [`LiveGame::watch`], [`LiveGame::ask_why`], [`LiveGame::investigate`], [`LiveGame::trace_source`] |
//! | Changing a file | [`LiveGame::apply_change`], [`LiveGame::step_changes`], [`LiveGame::save_changes`] |
//! | Saving it as a test | [`LiveGame::draft_recording`] |

mod console;
mod controls;
mod debug_shapes;
mod debugging;
mod editing;
mod file_editing;
mod ghost;
mod hot_reload;
mod looping;
mod recording;
mod ticking;

use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_game::{Game, GameEvent, Launch, SoundCommand, Storage};
use hotfoot_problem::Problem;
use hotfoot_script::{Result, Unit, Vm};
use hotfoot_world::input::InputEvent;

use crate::editor::Documents;
use crate::extensions::TOOLS;
use crate::inspect::Inspection;
use crate::timeline::Timeline;

pub use self::console::LineOutcome;
pub use self::controls::MIN_SPEED;
pub use self::recording::{FinishedRecording, RecordingDraft};

/// It dereferences to its [`Game`] for reading. Changes go through it, so that the timeline has them all.
pub struct LiveGame {
    game: Game,
    timeline: Timeline,
    debugging: debugging::Debugging,
    documents: Documents,
    /// A restart has failed, and is tried again at the next good reload.
    restart_is_pending: bool,
    /// Scripts whose files have gone. Nodes and closures still run them, until the files return.
    unloaded: Vec<Rc<Unit>>,
}

impl Deref for LiveGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.game
    }
}

impl LiveGame {
    /// Starts the game. If it is broken it is stopped, with [`Game::problems`], until a reload fixes it.
    pub fn new(files: Arc<dyn Files>, launch: Launch, print: impl Fn(&str) + 'static) -> Self {
        Self::with_storage(files, launch, None, print)
    }

    /// Like [`LiveGame::new`], with persistent save data and rebindings. Call [`LiveGame::flush`] at the end.
    pub fn with_storage(
        files: Arc<dyn Files>,
        launch: Launch,
        storage: Option<Box<dyn Storage>>,
        print: impl Fn(&str) + 'static,
    ) -> Self {
        let mut live = Self::unstarted(files, launch, storage, print);
        live.start();
        live.game.publish();
        live
    }

    pub(crate) fn unstarted(
        files: Arc<dyn Files>,
        launch: Launch,
        storage: Option<Box<dyn Storage>>,
        print: impl Fn(&str) + 'static,
    ) -> Self {
        let mut timeline = Timeline::default();
        timeline.history.keeps_all_input = launch.record;
        let documents = Documents::new(files);
        let game = Game::unstarted(
            documents.files(),
            Launch { extensions: TOOLS, ..launch },
            storage,
            Rc::new(print),
        );
        let debugging = Default::default();
        Self { game, timeline, debugging, documents, restart_is_pending: false, unloaded: Vec::new() }
    }

    pub(crate) fn start(&mut self) {
        self.timeline.history.request_keyframe();
        self.game.start();
        self.timeline.enter_current_epoch();
        if let Some(start) = self.game.started_from() {
            self.timeline.journal.begin(start.clone());
            self.record_hash();
            self.follow_replay();
        }
    }

    fn has_started(&self) -> bool {
        self.game.started_from().is_some()
    }

    /// Changes the game between ticks, atomically. The input log cannot repeat that, so it takes a keyframe.
    fn transaction(&mut self, work: impl FnOnce(&Vm) -> Result<()>) -> bool {
        self.timeline.history.request_keyframe();
        self.game.transaction(work)
    }

    /// While the game is paused or loops, this only tracks which keys are held, for when live play resumes.
    pub fn send(&mut self, event: GameEvent) {
        if self.game.launch().replay.is_none() {
            self.timeline.queue_event(event);
        }
    }

    pub fn input(&mut self, event: InputEvent) {
        self.send(GameEvent::Input(event));
    }

    /// Call it at the tick rate times [`LiveGame::speed`]. While the game is paused, or an error has stopped it, it
    /// only goes on storing save data.
    pub fn tick(&mut self) {
        if !self.is_paused() {
            self.advance();
        }
        self.game.store_save_data(self.timeline.is_in_the_present());
    }

    /// Waits until save data and rebindings are stored. Those of a past tick never are.
    pub fn flush(&mut self) {
        if self.timeline.is_in_the_present() { self.game.flush() } else { self.game.store_save_data(false) }
    }

    pub fn take_new_problems(&mut self) -> Vec<Problem> {
        self.game.take_new_problems()
    }

    /// A paused game is silent.
    pub fn take_sounds(&mut self) -> Vec<SoundCommand> {
        if self.is_paused() { self.game.silence() } else { self.game.take_sounds() }
    }

    /// A `quit()` in the past or in a loop does not count.
    pub fn has_quit(&self) -> bool {
        self.game.has_quit() && self.timeline.is_in_the_present()
    }

    /// Going back in time does not change the window.
    pub fn window_options(&self) -> hotfoot_game::WindowOptions {
        self.timeline.window.clone().unwrap_or_else(|| self.game.window_options())
    }

    /// A loop, or a step through the past, opens no link again.
    pub fn take_link(&self) -> Option<String> {
        self.game.take_link().filter(|_| self.timeline.is_in_the_present())
    }

    pub fn inspect(&self) -> Inspection<'_> {
        Inspection { vm: &self.game.vm }
    }
}
