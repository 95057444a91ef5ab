//! A game being played, as the window and the commands see it.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use glam::DVec2;
use hotfoot_assets::{Files, Images};
use hotfoot_problem::{Problem, Source};
use hotfoot_script::{Error, Execution, FunctionProfile, Options, Result, Unit, Vm};
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::input::{Binding, InputEvent, Key, Rumble};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};

use crate::audio::{Announced, SoundCommand};
use crate::history::{Event, History, Snapshot, tick_after};
use crate::kept::{Keeper, Storage};
use crate::project::{Project, distinct};
use crate::stage::{OnStage, Stage};
use crate::state::{State, state_hash};
use crate::tick::{Phase, exclusively};
use crate::{api, check, debug_shapes, reload, scenes};

/// How long scripts may take over one tick: twice what a slow level generator needs, and soon enough that
/// an endless loop is reported within five seconds.
const TIME_LIMIT: Duration = Duration::from_secs(4);
/// The same on Rhai's interpreter, which is many times slower.
const INTERPRETED_TIME_LIMIT: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, Default)]
pub struct Launch {
    /// In place of the main scene.
    pub scene: Option<String>,
    pub seed: u64,
    /// Runs scripts on Rhai's interpreter alone.
    pub interpret: bool,
    /// Keeps what it takes to run a failed tick again after a save.
    pub live: bool,
    pub profile: bool,
}

pub struct Game {
    vm: Rc<Vm>,
    launch: Launch,
    has_started: bool,
    /// A restart has failed, and is tried again at the next good save.
    owes_restart: bool,
    /// Scripts whose files have gone. Nodes and closures still run them, until the files return.
    unloaded: Vec<Rc<Unit>>,
    /// Why the game stands still until the next good save.
    error: Option<Problem>,
    history: History,
    announced: Announced,
    keeper: Option<Keeper>,
    events: Vec<Event>,
    /// The events of the tick that failed, which it gets again.
    retry: Option<Vec<Event>>,
    /// Notices and faults since the last save.
    remarks: Vec<Problem>,
    /// Copies of what the project holds, to lend out.
    settings: Rc<Settings>,
    images: Images,
    problems: Vec<Problem>,
    unreported: Vec<Problem>,
}

/// A VM with the project on its stage, and no scene yet.
pub(crate) fn idle_vm(project: Project, launch: &Launch, print: Rc<dyn Fn(&str)>) -> Rc<Vm> {
    let (execution, time_limit) = match launch.interpret {
        true => (Execution::Interpreted, INTERPRETED_TIME_LIMIT),
        false => (Execution::Mixed, TIME_LIMIT),
    };
    let stage = Stage::new(project, State::new(launch.seed), launch.profile, print);
    Vm::new(api::shared(), stage, Options { execution, time_limit, profile: launch.profile })
}

/// An error that never got into a script is put down to the settings.
pub(crate) fn report(vm: &Vm, error: &Error) -> Problem {
    vm.report(error, || {
        vm.project().text(SETTINGS_FILE).unwrap_or_else(|_| Source::new(SETTINGS_FILE, "")).start()
    })
}

impl Game {
    /// Starts the game. If it is broken it stands still, with [`Game::problems`], until a save mends it.
    /// `print` gets each line that scripts print.
    pub fn new(files: Arc<dyn Files>, launch: Launch, print: impl Fn(&str) + 'static) -> Self {
        Self::with_storage(files, launch, None, print)
    }

    /// The same, with save data and rebindings that outlast it. Call [`Game::flush`] at the end.
    pub fn with_storage(
        files: Arc<dyn Files>,
        launch: Launch,
        storage: Option<Box<dyn Storage>>,
        print: impl Fn(&str) + 'static,
    ) -> Self {
        let mut project = Project::new(files);
        project.parse_settings();
        let mut game = Self {
            settings: project.settings.clone(),
            vm: idle_vm(project, &launch, Rc::new(print)),
            launch,
            has_started: false,
            owes_restart: false,
            unloaded: Vec::new(),
            error: None,
            history: History::default(),
            announced: Announced::default(),
            keeper: storage.map(Keeper::new),
            events: Vec::new(),
            retry: None,
            remarks: Vec::new(),
            images: Images::default(),
            problems: Vec::new(),
            unreported: Vec::new(),
        };
        game.start();
        game.publish();
        game
    }

    fn start(&mut self) {
        let scene = self.launch.scene.clone();
        self.has_started = self.attempt(|vm| scenes::start(vm, scene.as_deref()));
    }

    /// Does work between ticks, whole or not at all.
    fn attempt(&mut self, work: impl FnOnce(&Vm) -> Result<()>) -> bool {
        self.history.forget();
        self.keeper.iter_mut().for_each(|keeper| keeper.follow_id(&self.vm));
        let before = self.launch.live.then(|| Snapshot::take(&self.vm));
        self.error = exclusively(&self.vm, || work(&self.vm)).err().map(|error| report(&self.vm, &error));
        before.filter(|_| self.error.is_some()).inspect(|before| before.restore(&self.vm));
        self.remarks.extend(self.vm.stage().notices.take().into_iter().filter(|_| self.error.is_none()));
        self.error.is_none()
    }

    pub fn input(&mut self, event: InputEvent) {
        // While the game stands still the pointer can move for hours.
        if let (InputEvent::PointerMoved(_), Some(Event::Input(InputEvent::PointerMoved(_)))) =
            (event, self.events.last())
        {
            self.events.pop();
        }
        self.events.push(Event::Input(event));
    }

    /// What `window.size` is from the next tick on.
    pub fn set_view_size(&mut self, size: DVec2) {
        self.events.push(Event::ViewSize(size));
    }

    /// While an error has stopped the game, it only goes on storing what came before.
    pub fn tick(&mut self) {
        self.advance();
        self.store();
    }

    /// Whether the state is that of a whole tick. Only a live game takes back what it did before it failed.
    fn is_whole(&self) -> bool {
        self.error.is_none() || self.launch.live
    }

    fn store(&mut self) {
        let is_whole = self.is_whole();
        let problems = self.keeper.as_mut().filter(|_| is_whole).map(|keeper| keeper.store(&self.vm));
        if let Some(problems) = problems.filter(|problems| !problems.is_empty()) {
            self.remarks = distinct(self.remarks.drain(..).chain(problems));
            self.publish();
        }
    }

    /// Waits until save data and rebindings are stored. A failure is among the new problems.
    pub fn flush(&mut self) {
        let is_whole = self.is_whole();
        self.keeper.iter_mut().filter(|_| is_whole).for_each(|keeper| keeper.flush(&self.vm));
        self.store();
    }

    fn advance(&mut self) {
        if self.error.is_some() {
            return;
        }
        let events = self.retry.take().unwrap_or_else(|| std::mem::take(&mut self.events));
        let result = if self.launch.live {
            self.history.tick(&self.vm, &events)
        } else {
            tick_after(&self.vm, &events)
        };
        if let Err(error) = result {
            self.error = Some(report(&self.vm, &error));
            self.history.undo_failed_tick(&self.vm);
            self.retry = Some(events);
        }
        let faults = check::physics_faults(&self.vm);
        let known = self.remarks.len();
        if !faults.is_empty() {
            self.remarks = distinct(self.remarks.drain(..).chain(faults));
        }
        if self.error.is_some() || self.remarks.len() != known || self.vm.project().has_news {
            self.publish();
        }
    }

    /// Takes up the saved files among `paths`, or among all that the game has read. Gives those whose new
    /// contents are now in use.
    pub fn reload(&mut self, paths: Option<BTreeSet<String>>) -> Vec<String> {
        let vm = self.vm.clone();
        // A file that was missing is not in use yet, but may be what the game is waiting for.
        let may_mend = self.error.as_ref().is_some_and(|error| {
            paths.as_ref().is_none_or(|paths| paths.iter().any(|path| error.cause.contains(path.as_str())))
        });
        let paths = paths.unwrap_or_else(|| vm.project().known_paths());
        let before: Vec<Rc<Unit>> = vm.project().loaded_scripts().cloned().collect();
        let had_errors = vm.project().problems();
        let mut taken = vm.run(|| vm.project().take_saves(&vm, &paths));
        if !taken.is_empty() || may_mend || (!self.has_started && had_errors != vm.project().problems()) {
            self.remarks.clear();
            self.unloaded.extend(before);
            self.unloaded.retain(|old| {
                let Some(new) = vm.project().loaded_script(old.path()).cloned() else { return true };
                if !Rc::ptr_eq(old, &new) {
                    self.remarks.extend(vm.run(|| vm.replace_unit(old, &new)));
                }
                false
            });
            self.resume();
            // The same error after a save is news.
            self.problems
                .retain(|problem| !self.remarks.contains(problem) && self.error.as_ref() != Some(problem));
        }
        self.publish();
        taken.retain(|path| vm.project().is_sound(path));
        taken
    }

    fn resume(&mut self) {
        if !self.has_started {
            return self.start();
        }
        let mut remarks = Vec::new();
        self.attempt(|vm| reload::catch_up(vm, &mut remarks));
        self.remarks.append(&mut remarks);
        if self.owes_restart {
            self.restart();
        }
    }

    /// Starts the current scene afresh, or the main one if its file has gone. Autoloads stay as they are.
    pub fn restart_scene(&mut self) {
        self.restart();
        self.publish();
    }

    fn restart(&mut self) {
        self.remarks.clear();
        let Some(file) = scenes::file_to_restart(&self.vm) else { return self.start() };
        // Catching up may be what has failed, and the old scene may be why, so that goes first.
        self.owes_restart = !self.attempt(|vm| {
            scenes::change(vm, &file)?;
            reload::catch_up(vm, &mut Vec::new())
        });
    }

    /// Brings what is lent out up to date.
    fn publish(&mut self) {
        let mut project = self.vm.project();
        project.has_news = false;
        self.settings = project.settings.clone();
        if self.images.version() != project.assets.images.version() {
            self.images = project.assets.images.clone();
        }
        let problems = distinct(
            self.error.iter().cloned().chain(project.problems()).chain(self.remarks.iter().cloned()),
        );
        self.unreported.extend(problems.iter().filter(|problem| !self.problems.contains(problem)).cloned());
        self.problems = problems;
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn images(&self) -> &Images {
        &self.images
    }

    /// What is wrong now, and the notices since the last save.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The problems that have come up since the last call, each once.
    pub fn take_new_problems(&mut self) -> Vec<Problem> {
        std::mem::take(&mut self.unreported)
    }

    pub fn take_rumbles(&mut self) -> Vec<Rumble> {
        self.vm.stage().rumbles.take()
    }

    /// What has changed in the game's sound since the last call. Call it after every tick: a short effect may
    /// have ended by the next.
    pub fn take_sounds(&mut self) -> Vec<SoundCommand> {
        if !self.is_whole() {
            return Vec::new();
        }
        let state = self.vm.state();
        let view = View::new(state.view_size.unwrap_or(self.settings.window.size.as_dvec2()));
        self.announced
            .catch_up(&state, &self.vm.project().assets.loaded, || state.tree.camera_view(view, 1.0))
    }

    /// Whether an action, as it is bound now, or a capture wants the key.
    pub fn listens_to(&self, key: Key) -> bool {
        let input = &self.vm.state().input;
        input.capture.is_waiting() || input.actions().listens_to(Binding::Key(key))
    }

    pub fn is_stopped_by_error(&self) -> bool {
        self.error.is_some()
    }

    pub fn has_quit(&self) -> bool {
        self.vm.state().quitting
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.vm.state().fullscreen
    }

    pub fn state_hash(&self) -> u64 {
        state_hash(&self.vm)
    }

    /// Rebuilds `list` for `alpha` of the way through the last tick, and with collision shapes over it if asked.
    pub fn draw(&self, view: View, alpha: f64, with_shapes: bool, list: &mut DrawList) {
        let state = self.vm.state();
        list.seconds = state.time.seconds();
        let view = state.tree.camera_view(view, alpha);
        list.build(&state.tree, view, alpha, |id| state.canvases.get(&id));
        if with_shapes {
            debug_shapes::draw(&state, view, list);
        }
    }

    /// Where the time went, if [`Launch::profile`] asked.
    pub fn profile(&self) -> (Vec<(Phase, Duration)>, Vec<FunctionProfile>) {
        (Phase::ALL.into_iter().zip(*self.vm.stage().phase_times.borrow()).collect(), self.vm.profile())
    }
}
