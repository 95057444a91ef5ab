//! A game with its watcher and the terminal: what the window, or a headless loop, plays.

use std::time::{Duration, Instant};

use glam::DVec2;
use hotfoot_assets::{Folder, Images};
use hotfoot_game::Game;
use hotfoot_problem::Problem;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::input::{InputEvent, Key, Rumble};
use hotfoot_world::settings::Settings;

use crate::recording::Recorder;
use crate::sound::Speakers;
use crate::watcher::{Changes, Watcher};
use crate::window::Play;
use crate::{interrupt, terminal};

/// Reloaded files that are named one by one. A branch switch has hundreds.
const FILES_NAMED: usize = 5;
/// The longest stretch of work on the ghost path. The rest of a 60 Hz frame is for the tick and for drawing.
const GHOST_WORK: Duration = Duration::from_millis(12);

pub struct Session {
    pub game: Game,
    /// The session ends once the game is at this tick, as a replay's does.
    pub last_tick: Option<u64>,
    pub recorder: Option<Recorder>,
    /// Without one, nothing can mend an error, so the first ends the session.
    watcher: Option<Watcher>,
    speakers: Option<Speakers>,
    shows_shapes: bool,
    /// When the ghost path may next be worked on. A frame polls several times.
    ghost_due: Instant,
}

impl Session {
    pub fn new(game: Game, watcher: Option<Watcher>) -> Self {
        let mut session = Self {
            game,
            last_tick: None,
            recorder: None,
            watcher,
            speakers: None,
            shows_shapes: false,
            ghost_due: Instant::now(),
        };
        session.report();
        session
    }

    /// Without this the game plays the same, unheard.
    pub fn open_speakers(&mut self) {
        self.speakers = Some(Speakers::open());
    }

    pub fn has_errors(&self) -> bool {
        self.game.problems().iter().any(Problem::is_error)
    }

    /// Called before a tick too, for what a start or a reload has played.
    fn sound(&mut self) {
        if let Some(speakers) = &mut self.speakers {
            speakers.obey(self.game.take_sounds());
        }
    }

    fn take_saves(&mut self) {
        let Some(changes) = self.watcher.as_ref().and_then(Watcher::take) else { return };
        let had_errors = self.has_errors();
        let taken = self.game.reload(if let Changes::Paths(paths) = changes { Some(paths) } else { None });
        match taken.len() {
            0 if had_errors && !self.has_errors() => terminal::remark("The problem is gone."),
            0 => {}
            1..=FILES_NAMED => terminal::remark(format_args!("Reloaded {}.", taken.join(", "))),
            count => terminal::remark(format_args!("Reloaded {count} files.")),
        }
        self.report();
    }

    /// A path that is not done in one stretch leaves as long again to the game before the next.
    fn trace_ghost(&mut self) {
        let start = Instant::now();
        if start >= self.ghost_due && !self.game.trace_ghost(GHOST_WORK) {
            self.ghost_due = Instant::now() + start.elapsed();
        }
    }

    fn report(&mut self) {
        let problems = self.game.take_new_problems();
        terminal::report(&problems);
        if self.watcher.is_some() && self.game.is_stopped_by_error() && problems.iter().any(Problem::is_error)
        {
            terminal::remark("The game is paused. It goes on when a save mends this.\n");
        }
    }
}

impl Play for Session {
    fn settings(&self) -> &Settings {
        self.game.settings()
    }

    fn images(&self) -> &Images {
        self.game.images()
    }

    fn problems(&self) -> &[Problem] {
        if self.game.is_shipped() { &[] } else { self.game.problems() }
    }

    fn paused_by_error(&self) -> bool {
        self.game.is_stopped_by_error()
    }

    fn stands_still(&self) -> bool {
        self.game.is_stopped_by_error() || self.game.is_paused()
    }

    fn speed(&self) -> f64 {
        self.game.speed()
    }

    fn fullscreen(&self) -> bool {
        self.game.wants_fullscreen()
    }

    fn finished(&self) -> bool {
        self.game.has_quit()
            || interrupt::has_come()
            || self.last_tick.is_some_and(|last| self.game.current_tick() >= last)
            || (self.watcher.is_none() && self.game.is_stopped_by_error())
    }

    fn keeps_key(&self, key: Key, with_ctrl: bool) -> bool {
        // Players get none of the runtime's own keys.
        self.game.is_shipped() || (!with_ctrl && self.game.listens_to(key))
    }

    fn input(&mut self, event: InputEvent) {
        self.game.input(event);
    }

    fn set_view_size(&mut self, size: DVec2) {
        self.game.set_view_size(size);
    }

    fn poll(&mut self) {
        self.take_saves();
        self.trace_ghost();
    }

    fn tick(&mut self) {
        self.sound();
        self.game.tick();
        self.sound();
        self.recorder.iter_mut().for_each(|recorder| recorder.follow(&self.game));
        self.report();
    }

    fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.game.take_rumbles()
    }

    fn draw(&self, view: View, alpha: f64, list: &mut DrawList) {
        self.game.draw(view, alpha, self.shows_shapes, list);
    }

    fn project(&mut self) -> Option<(&mut Game, &Folder)> {
        self.watcher.as_ref().map(|watcher| (&mut self.game, watcher.folder()))
    }

    fn restart(&mut self) {
        self.game.restart_scene();
        self.report();
    }

    fn toggle_shapes(&mut self) {
        self.shows_shapes = !self.shows_shapes;
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.game.flush();
        self.report();
    }
}
