//! `hotfoot run`'s session: a live game with the file watcher, the recorder, the inspector and the error overlay.

use std::sync::Arc;
use std::time::{Duration, Instant};

use hotfoot_game::WindowOptions;
use hotfoot_game::{Game, GameEvent, SoundCommand};
use hotfoot_player::{Session, WindowHooks, terminal};
use hotfoot_problem::Problem;
use hotfoot_render::{Gpu, Viewport};
use hotfoot_world::draw::{DrawList, View};
use winit::event::WindowEvent;
use winit::window::Window;

use crate::LiveGame;
use crate::inspector::{Inspector, TimeCategory};
use crate::overlay::ErrorOverlay;
use crate::recorder::Recorder;
use crate::shortcuts::{Shortcut, Shortcuts};
use crate::watcher::{FileChanges, FileWatcher};

/// The most reloaded files that a message lists by name. A branch switch has hundreds.
const MAX_FILES_LISTED: usize = 5;
/// The time slice for computing the ghost path. The rest of a 60 Hz frame is for the tick and for drawing.
const GHOST_BUDGET: Duration = Duration::from_millis(12);

/// What is drawn over the game, while there is a window.
struct ToolWindows {
    window: Arc<Window>,
    inspector: Inspector,
    overlay: ErrorOverlay,
}

pub struct DevSession {
    pub game: LiveGame,
    pub recorder: Option<Recorder>,
    /// How the recorder has finished.
    pub recorded: Result<(), String>,
    /// Without one there is no inspector, and nothing can fix an error, so the first ends the session.
    watcher: Option<FileWatcher>,
    ui: Option<ToolWindows>,
    shortcuts: Shortcuts,
    shows_shapes: bool,
    /// When the ghost path may next be worked on. A frame polls several times.
    ghost_due: Instant,
}

impl DevSession {
    pub fn new(game: LiveGame, watcher: Option<FileWatcher>) -> Self {
        let (shortcuts, ghost_due) = (Shortcuts::default(), Instant::now());
        Self {
            game,
            recorder: None,
            recorded: Ok(()),
            watcher,
            ui: None,
            shortcuts,
            shows_shapes: false,
            ghost_due,
        }
    }

    fn reload_changed_files(&mut self) {
        let Some(changes) = self.watcher.as_ref().and_then(FileWatcher::take) else { return };
        let had_errors = self.game.has_errors();
        let reloaded =
            self.game.reload(if let FileChanges::Paths(paths) = changes { Some(paths) } else { None });
        match reloaded.len() {
            0 if had_errors && !self.game.has_errors() => terminal::eprint("The problem is gone."),
            0 => {}
            1..=MAX_FILES_LISTED => terminal::eprint(format_args!("Reloaded {}.", reloaded.join(", "))),
            count => terminal::eprint(format_args!("Reloaded {count} files.")),
        }
        self.report();
    }

    /// If the path is not done in one time slice, the game gets an equal time before the next.
    fn trace_ghost(&mut self) {
        let start = Instant::now();
        if start >= self.ghost_due && !self.game.trace_ghost(GHOST_BUDGET) {
            self.ghost_due = Instant::now() + start.elapsed();
        }
    }

    fn record_time(&mut self, work: TimeCategory, time: Duration) {
        self.ui.iter_mut().for_each(|ui| ui.inspector.record_time(work, time));
    }
}

impl Session for DevSession {
    fn game(&self) -> &Game {
        &self.game
    }

    fn send(&mut self, event: GameEvent) {
        match self.shortcuts.translate(event, &self.game) {
            Shortcut::None => self.game.send(event),
            Shortcut::Released => {}
            Shortcut::ToggleShapes => self.shows_shapes = !self.shows_shapes,
            Shortcut::Restart => {
                self.game.restart_scene();
                self.report();
            }
        }
    }

    fn poll(&mut self) {
        self.reload_changed_files();
        self.trace_ghost();
    }

    fn tick(&mut self) {
        let start = self.ui.is_some().then(Instant::now);
        self.game.tick();
        self.recorder.iter_mut().for_each(|recorder| recorder.update(&self.game));
        start.inspect(|start| self.record_time(TimeCategory::Ticks, start.elapsed()));
    }

    fn flush(&mut self) {
        self.game.flush();
        for path in self.game.documents().unsaved() {
            terminal::eprint(format_args!("warning: the edits to {path} were not saved"));
        }
        if let Some(recorder) = self.recorder.take() {
            self.recorded = recorder.finish(&self.game);
        }
    }

    fn take_sounds(&mut self) -> Vec<SoundCommand> {
        self.game.take_sounds()
    }

    fn report(&mut self) {
        let problems = self.game.take_new_problems();
        terminal::report(&problems);
        if self.watcher.is_some() && self.game.is_stopped_by_error() && problems.iter().any(Problem::is_error)
        {
            terminal::eprint("The game is paused. It goes on when you save a fix.\n");
        }
    }

    fn draw(&self, view: View, alpha: f64, list: &mut DrawList) {
        if let Some(view) = self.ui.as_ref().and_then(|ui| ui.inspector.edit_view()) {
            return self.game.draw_through(view, alpha, list);
        }
        self.game.draw(view, alpha, list);
        if self.shows_shapes {
            self.game.draw_collision_shapes(view, alpha, list);
        }
    }

    fn speed(&self) -> f64 {
        self.game.speed()
    }

    fn is_paused(&self) -> bool {
        self.game.is_stopped_by_error() || self.game.is_paused()
    }

    /// The inspector, and an author with an error to fix, need the system's cursor.
    fn window_options(&self) -> WindowOptions {
        let options = self.game.window_options();
        let is_inspected = self.ui.as_ref().is_some_and(|ui| ui.inspector.game_area().is_some());
        if is_inspected || self.is_paused() {
            WindowOptions { cursor: Default::default(), ..options }
        } else {
            options
        }
    }

    fn take_link(&self) -> Option<String> {
        self.game.take_link()
    }

    fn has_ended(&self) -> bool {
        self.game.has_quit() || (self.watcher.is_none() && self.game.is_stopped_by_error())
    }
}

impl WindowHooks for DevSession {
    fn window_opened(&mut self, gpu: &Gpu, window: &Arc<Window>) {
        let (inspector, overlay) = (Inspector::new(gpu, window.clone()), ErrorOverlay::new(gpu));
        self.ui = Some(ToolWindows { window: window.clone(), inspector, overlay });
    }

    fn window_closed(&mut self) {
        self.ui = None;
    }

    /// An inspector hotkey acts at once, in order with the game's keys.
    fn intercept(&mut self, event: &WindowEvent) -> bool {
        if let Some((ui, watcher)) = self.ui.as_mut().zip(self.watcher.as_ref())
            && ui.inspector.handle_event(event, &self.game)
        {
            ui.inspector.execute_commands(&mut self.game, watcher.folder());
            return true;
        }
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            self.shortcuts.modifiers = modifiers.state();
        }
        false
    }

    fn game_viewport(&self, whole: Viewport) -> Viewport {
        self.ui.as_ref().map_or(whole, |ui| ui.inspector.fit(whole, self.game.settings().window.scaling))
    }

    fn before_frame(&mut self, target: &wgpu::Texture, whole: Viewport, alpha: f64) {
        if let Some(ui) = self.ui.as_mut().filter(|_| self.watcher.is_some()) {
            ui.inspector.lay_out(target, whole, &self.game, alpha);
        }
    }

    fn draw_over_game(&mut self, target: &wgpu::Texture) {
        let Some(ToolWindows { window, inspector, overlay }) = &mut self.ui else { return };
        overlay.area = inspector.game_area();
        overlay.update(self.game.problems(), self.game.is_stopped_by_error(), Instant::now());
        overlay.draw(target, window.scale_factor() as f32);
        inspector.paint(target);
    }

    fn after_frame(&mut self, drawing: Duration) -> Vec<WindowEvent> {
        self.record_time(TimeCategory::Drawing, drawing);
        let Some((ui, watcher)) = self.ui.as_mut().zip(self.watcher.as_ref()) else { return Vec::new() };
        ui.inspector.execute_commands(&mut self.game, watcher.folder());
        ui.inspector.take_deferred()
    }
}
