//! A game being played: input goes in, a tick runs, and a draw list, sounds and rumble come out.

mod diagnostics;
mod preload;
mod save_store;
mod sounds;

use std::rc::{Rc, Weak};
use std::sync::Arc;
use std::time::Duration;

use hotfoot_assets::{Files, Images};
use hotfoot_problem::Problem;
use hotfoot_script::{FunctionProfile, Result, Vm};
use hotfoot_world::NodeId;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::input::{Binding, InputEvent, Key, Rumble};
use hotfoot_world::settings::Settings;

use self::save_store::SaveStore;
use self::sounds::SoundSync;
use crate::host::HostAccess;
use crate::launch::{Launch, idle_vm};
use crate::phase::Phase;
use crate::project::Project;
use crate::recording::StartConditions;
use crate::recording::input_log::GameEvent;
use crate::sim::hash::state_hash;
use crate::sim::running::{exclusively, report};
use crate::sim::{reload, scenes, snapshots, tick};
use crate::snapshot::GameSnapshot;
use crate::state::window::WindowOptions;

pub use self::diagnostics::Diagnostics;
pub use self::save_store::Storage;
pub use self::sounds::{Playback, SoundCommand, VoiceParams};

/// A moment is named by its tick: "tick 5" is the state after five ticks, where `time.tick` is 5.
pub struct Game {
    /// Its host holds the state and the project.
    pub vm: Rc<Vm>,
    pub diagnostics: Diagnostics,
    launch: Launch,
    /// `None` until the game has started.
    start: Option<StartConditions>,
    /// The input queue for the next tick.
    events: Vec<GameEvent>,
    /// The snapshots that callers hold, whose assets must stay loaded.
    snapshots: Vec<Weak<GameSnapshot>>,
    sound_sync: SoundSync,
    save_store: Option<SaveStore>,
    /// Copies of the project's settings and images, so that callers need not borrow the project.
    settings: Rc<Settings>,
    images: Images,
}

impl Game {
    /// Starts the game. If it is broken it is stopped, with [`Game::problems`]. `print` gets what scripts print.
    pub fn new(files: Arc<dyn Files>, launch: Launch, print: impl Fn(&str) + 'static) -> Self {
        Self::with_storage(files, launch, None, print)
    }

    /// Like [`Game::new`], with persistent save data and rebindings. Call [`Game::flush`] at the end.
    pub fn with_storage(
        files: Arc<dyn Files>,
        launch: Launch,
        storage: Option<Box<dyn Storage>>,
        print: impl Fn(&str) + 'static,
    ) -> Self {
        let mut game = Self::unstarted(files, launch, storage, Rc::new(print));
        if game.start() {
            game.follow_replay();
        }
        game.publish();
        game
    }

    /// For the tools, which call [`Game::start`] themselves, and again after each fix until it succeeds.
    pub fn unstarted(
        files: Arc<dyn Files>,
        launch: Launch,
        storage: Option<Box<dyn Storage>>,
        print: Rc<dyn Fn(&str)>,
    ) -> Self {
        let save_store = storage.filter(|_| launch.replay.is_none()).map(SaveStore::new);
        let launch = match launch.replay.as_ref().map(|replay| replay.start().clone()) {
            Some(StartConditions { seed, scene, date, platform, languages, .. }) => Launch {
                seed,
                date,
                platform: platform.unwrap_or_default(),
                languages,
                scene: Some(scene),
                live: false,
                ..launch
            },
            None => launch,
        };
        let mut project = Project::new(files, launch.extensions);
        project.parse_settings();
        Self {
            settings: project.settings.clone(),
            vm: idle_vm(project, &launch, print),
            diagnostics: Diagnostics::default(),
            launch,
            start: None,
            events: Vec::new(),
            snapshots: Vec::new(),
            sound_sync: SoundSync::default(),
            save_store,
            images: Images::default(),
        }
    }

    /// Reads the save data, and builds the autoloads and the first scene. Returns whether that succeeded.
    pub fn start(&mut self) -> bool {
        self.load_save_data();
        if let Some(replay) = &self.launch.replay {
            self.vm.state_mut().set_save_data(replay.start().save_data.clone());
        }
        let (scene, seed, save_data) =
            (self.launch.scene.clone(), self.launch.seed, self.vm.state().save_data());
        if self.transaction(|vm| scenes::start(vm, scene.as_deref())) {
            self.start = scenes::current_file(&self.vm).map(|scene| StartConditions {
                seed,
                scene: scene.to_string(),
                date: self.launch.date,
                platform: Some(self.launch.platform),
                languages: self.launch.languages.clone(),
                save_data,
            });
        }
        self.start.is_some()
    }

    /// The seed, scene and save data that the game started with, once it has started.
    pub fn started_from(&self) -> Option<&StartConditions> {
        self.start.as_ref()
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Runs scripts between ticks, and returns whether they succeeded. If not, a live game is rolled back.
    pub fn transaction(&mut self, work: impl FnOnce(&Vm) -> Result<()>) -> bool {
        let before = self.launch.live.then(|| snapshots::take(&self.vm));
        let error = exclusively(&self.vm, || work(&self.vm)).err().map(|error| report(&self.vm, &error));
        let has_failed = error.is_some();
        before.filter(|_| has_failed).inspect(|before| snapshots::restore(&self.vm, before));
        self.diagnostics.error = error;
        self.diagnostics
            .notices
            .extend(self.vm.script_host().notices.take().into_iter().filter(|_| !has_failed));
        !has_failed
    }

    /// Queues an event for the next tick. A replay ignores it.
    pub fn send(&mut self, event: GameEvent) {
        if self.launch.replay.is_none() {
            event.push_onto(&mut self.events);
        }
    }

    pub fn input(&mut self, event: InputEvent) {
        self.send(GameEvent::Input(event));
    }

    /// Call it at the tick rate. Once an error has stopped the game, it does nothing.
    pub fn tick(&mut self) {
        if !self.is_stopped_by_error() {
            let events = self.replayed_input().unwrap_or_else(|| std::mem::take(&mut self.events));
            match tick::tick_with(&self.vm, events) {
                Ok(()) => self.follow_replay(),
                Err(error) => self.diagnostics.error = Some(report(&self.vm, &error)),
            }
            self.snapshots.retain(|snapshot| snapshot.strong_count() > 0);
            self.end_tick(self.snapshots.iter().filter_map(Weak::upgrade).map(|it| it.tick()).min());
        }
        self.store_save_data(true);
    }

    /// Unloads unused assets, and collects the tick's problems. Assets used since `history_start` stay loaded.
    pub fn end_tick(&mut self, history_start: Option<u64>) {
        self.vm.project().evict_unused(&mut self.vm.state_mut(), history_start);
        let faults = self.diagnostics.node_faults.take_new(&self.vm);
        if self.diagnostics.add_notices(faults) || self.is_stopped_by_error() || self.vm.project().is_dirty {
            self.publish();
        }
    }

    /// The next tick's input, if this is a replay.
    pub fn replayed_input(&self) -> Option<Vec<GameEvent>> {
        self.launch.replay.as_ref().map(|replay| replay.input_of(self.current_tick() + 1))
    }

    /// Compares a replay with its recorded hash: a desync stops the game, as an error does. Returns how often the
    /// recording restarts the scene after this tick.
    pub fn verify_replay(&mut self) -> usize {
        let (Some(replay), tick) = (&self.launch.replay, self.current_tick()) else { return 0 };
        if let Some(difference) = replay.desync_at(tick, &self.vm) {
            self.diagnostics.error = Some(difference);
        }
        replay.restarts_after(tick)
    }

    fn follow_replay(&mut self) {
        for _ in 0..self.verify_replay() {
            if !self.is_stopped_by_error() {
                self.transaction(reload::restart);
            }
        }
    }

    /// Copies the whole state, for a rewind or a rollback. Arrays, maps and tiles are shared, copy-on-write.
    pub fn snapshot(&mut self) -> Rc<GameSnapshot> {
        let snapshot = Rc::new(snapshots::take(&self.vm));
        self.snapshots.push(Rc::downgrade(&snapshot));
        snapshot
    }

    /// Goes back to a snapshot of this game. The same input then gives the same ticks again.
    pub fn restore(&mut self, snapshot: &GameSnapshot) {
        snapshots::restore(&self.vm, snapshot);
        self.diagnostics.error = None;
        self.publish();
    }

    /// False if a failed tick has left the state half updated. Only a live game rolls such a tick back.
    fn is_consistent(&self) -> bool {
        !self.is_stopped_by_error() || self.launch.live
    }

    /// Whether the game's `id` is not the one that its save data was read under.
    pub fn has_new_id(&self) -> bool {
        self.save_store.as_ref().is_some_and(|save_store| save_store.has_new_id(&self.vm))
    }

    /// Reads the save data, if the game has a new `id`.
    pub fn load_save_data(&mut self) {
        self.save_store.iter_mut().for_each(|save_store| save_store.load_if_id_changed(&self.vm));
    }

    /// Collects the storage's problems, and writes any changes to it if the state `is_current`.
    pub fn store_save_data(&mut self, is_current: bool) {
        let may_store = is_current && self.is_consistent();
        let Some(save_store) = &mut self.save_store else { return };
        let problems = if may_store { save_store.store(&self.vm) } else { save_store.take_problems() };
        if self.diagnostics.add_notices(problems) {
            self.publish();
        }
    }

    /// Waits until save data and rebindings are stored. A failure is among the new problems.
    pub fn flush(&mut self) {
        let is_consistent = self.is_consistent();
        self.save_store
            .iter_mut()
            .filter(|_| is_consistent)
            .for_each(|save_store| save_store.flush(&self.vm));
        self.store_save_data(true);
    }

    /// Refreshes the settings, images and problems that callers see.
    pub fn publish(&mut self) {
        let mut project = self.vm.project();
        project.is_dirty = false;
        self.settings = project.settings.clone();
        if self.images.version() != project.assets.images.version() {
            self.images = project.assets.images.clone();
        }
        self.diagnostics.publish(project.problems());
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn images(&self) -> &Images {
        &self.images
    }

    /// Roughly the memory that loaded images, sounds, fonts and maps take.
    pub fn asset_bytes(&self) -> usize {
        self.vm.project().assets.bytes()
    }

    /// What is wrong now, and the notices since the last reload.
    pub fn problems(&self) -> &[Problem] {
        self.diagnostics.published()
    }

    pub fn has_errors(&self) -> bool {
        self.problems().iter().any(Problem::is_error)
    }

    /// The problems that have come up since the last call, each once.
    pub fn take_new_problems(&mut self) -> Vec<Problem> {
        let mut problems = self.diagnostics.take_unreported();
        if let Some(recovered) = &self.vm.script_host().recovered_errors {
            problems.append(&mut recovered.borrow_mut().unreported);
        }
        problems
    }

    /// Whether a shipped game has played on after an error.
    pub fn has_survived_errors(&self) -> bool {
        self.vm
            .script_host()
            .recovered_errors
            .as_ref()
            .is_some_and(|recovered| !recovered.borrow().is_empty())
    }

    pub fn is_stopped_by_error(&self) -> bool {
        self.diagnostics.error.is_some()
    }

    pub fn take_rumbles(&self) -> Vec<Rumble> {
        self.vm.script_host().rumbles.take()
    }

    /// What has changed in the game's sound since the last call. Call it after every tick: a short effect may
    /// have ended by the next.
    pub fn take_sounds(&mut self) -> Vec<SoundCommand> {
        if !self.is_consistent() {
            return Vec::new();
        }
        let state = self.vm.state();
        self.sound_sync.sync(&state, &self.vm.project().assets.loaded, || state.tree.view())
    }

    /// Stops every sound, until the next [`Game::take_sounds`] starts them where the game has them.
    pub fn silence(&mut self) -> Vec<SoundCommand> {
        self.sound_sync.stop_all()
    }

    /// Whether an action, as it is bound now, or a capture wants the key.
    pub fn listens_to(&self, key: Key) -> bool {
        let input = &self.vm.state().input;
        input.capture.is_waiting() || input.actions().listens_to(Binding::Key(key))
    }

    /// The value of `time.tick`.
    pub fn current_tick(&self) -> u64 {
        self.vm.state().time.tick
    }

    /// What `time.date()` is made from.
    pub fn date(&self) -> crate::Date {
        self.vm.state().date()
    }

    pub fn has_quit(&self) -> bool {
        self.vm.state().quitting
    }

    pub fn window_options(&self) -> WindowOptions {
        self.vm.state().local.window.clone()
    }

    /// `None` unless the player is typing in a TextInput.
    pub fn text_focus(&self) -> Option<hotfoot_world::TextFocus> {
        let state = self.vm.state();
        state.menus.text_focus(&state.tree).filter(|_| self.launch.replay.is_none())
    }

    /// What the player last copied or cut there.
    pub fn copied_text(&self) -> String {
        self.vm.state().menus.copied_text().to_owned()
    }

    /// An address to open in the browser. A replay opens none.
    pub fn take_link(&self) -> Option<String> {
        self.vm.script_host().link.take().filter(|_| self.launch.replay.is_none())
    }

    /// Finds a node by its path from the top of the tree, which starts with the name of the scene's root or an
    /// autoload.
    pub fn find_node(&self, path: &str) -> Option<NodeId> {
        let tree = &self.vm.state().tree;
        tree.find(tree.top(), path)
    }

    pub fn state_hash(&self) -> u64 {
        state_hash(&self.vm)
    }

    /// Rebuilds `list`, interpolated `alpha` of the way through the last tick.
    pub fn draw(&self, view: View, alpha: f64, list: &mut DrawList) {
        let state = self.vm.state();
        (list.seconds, list.settings) = (state.time.seconds(), self.settings.window);
        list.real_seconds = state.time.real_seconds();
        list.build(&state.tree, state.tree.camera_view(view, alpha), alpha, &state.canvases);
        list.cast_shadows(&state.physics);
    }

    /// The time spent in each phase and script function, if [`Launch::profile`] is set.
    pub fn profile(&self) -> (Vec<(Phase, Duration)>, Vec<FunctionProfile>) {
        (Phase::ALL.into_iter().zip(*self.vm.script_host().phase_times.borrow()).collect(), self.vm.profile())
    }
}
