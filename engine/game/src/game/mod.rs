//! A game being played, as the window and the commands see it.
//!
//! Its timeline needs [`Launch::live`]. A moment is named by its tick: "tick 5" is the state after five ticks, where
//! `time.tick` is 5.
//!
//! | For | Call |
//! |---|---|
//! | Pause, step, slow motion | [`Game::pause`], [`Game::play`], [`Game::step`], [`Game::set_speed`] |
//! | A scrubber | [`Game::reach`], [`Game::current_tick`], [`Game::seek`] |
//! | A loop | [`Game::mark_span`], [`Game::start_loop`], [`Game::stop_loop`] |
//! | The ghost path | [`Game::set_ghost_node`], [`Game::trace_ghost`], [`Game::ghost`] |
//! | Changing a value | [`Game::edit`], [`Game::finish_edit`] |
//! | Saving it as a test | [`Game::draft_recording`], or the runtime's `recording::SavingTest`, which does it all |

mod controls;
mod debug_shapes;
mod editing;
mod ghost;
mod keeper;
mod looping;
mod recording;
mod sounds;
mod ticking;

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use glam::DVec2;
use hotfoot_assets::{Files, Images};
use hotfoot_problem::Problem;
use hotfoot_script::{FunctionProfile, Result, Unit, Vm};
use hotfoot_world::NodeId;
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::input::{Binding, InputEvent, Key, Rumble};
use hotfoot_world::settings::Settings;

use self::keeper::Keeper;
use self::sounds::Announced;
use crate::check::load;
use crate::launch::{Launch, idle_vm};
use crate::past::track::Event;
use crate::phase::Phase;
use crate::play::faults::Faulty;
use crate::play::hash::state_hash;
use crate::play::running::{exclusively, report};
use crate::play::{drawing, reload, rerun, scenes, snapshots};
use crate::project::{Project, distinct};
use crate::recording::Start;
use crate::stage::OnStage;
use crate::timeline::Timeline;

pub use self::controls::SLOWEST_SPEED;
pub use self::keeper::Storage;
pub use self::recording::{Draft, Finished};
pub use self::sounds::{Heard, Playback, SoundCommand};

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
    timeline: Timeline,
    announced: Announced,
    keeper: Option<Keeper>,
    /// Notices and faults since the last save.
    remarks: Vec<Problem>,
    faulty: Faulty,
    /// Copies of what the project holds, to lend out.
    settings: Rc<Settings>,
    images: Images,
    problems: Vec<Problem>,
    unreported: Vec<Problem>,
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
        let storage = storage.filter(|_| launch.replay.is_none());
        let launch = match launch.replay.as_ref().map(|replay| replay.start().clone()) {
            Some(Start { seed, scene, .. }) => Launch { seed, scene: Some(scene), live: false, ..launch },
            None => launch,
        };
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
            timeline: Timeline::default(),
            announced: Announced::default(),
            keeper: storage.map(Keeper::new),
            remarks: Vec::new(),
            faulty: Faulty::default(),
            images: Images::default(),
            problems: Vec::new(),
            unreported: Vec::new(),
        };
        game.timeline.history.keeps_all_input = game.launch.record;
        game.start();
        game.publish();
        game
    }

    fn start(&mut self) {
        let scene = self.launch.scene.clone();
        self.follow_id();
        if let Some(replay) = &self.launch.replay {
            self.vm.state_mut().kept = replay.start().kept.clone();
        }
        let kept = self.vm.state().kept.clone();
        self.has_started = self.attempt(|vm| scenes::start(vm, scene.as_deref()));
        self.timeline.has_caught_up();
        if let Some(scene) = scenes::current_file(&self.vm).filter(|_| self.has_started) {
            self.timeline.journal.begin(Start { seed: self.launch.seed, scene: scene.to_string(), kept });
            self.note_hash();
            self.follow_replay();
        }
    }

    /// The past has the save data of the id that it was played under, which must not get into another's.
    fn follow_id(&mut self) {
        let is_new = self.keeper.as_ref().is_some_and(|keeper| keeper.has_new_id(&self.vm));
        if is_new && self.has_started {
            // First, so that a look at the past does not replace the old id's newer data.
            self.flush();
            self.give_up_the_past();
        }
        self.keeper.iter_mut().for_each(|keeper| keeper.follow_id(&self.vm));
    }

    /// Does work between ticks, whole or not at all.
    fn attempt(&mut self, work: impl FnOnce(&Vm) -> Result<()>) -> bool {
        self.timeline.history.owe_keyframe();
        let before = self.launch.live.then(|| snapshots::take(&self.vm));
        self.error = exclusively(&self.vm, || work(&self.vm)).err().map(|error| report(&self.vm, &error));
        before.filter(|_| self.error.is_some()).inspect(|before| snapshots::restore(&self.vm, before));
        self.remarks.extend(self.vm.stage().notices.take().into_iter().filter(|_| self.error.is_none()));
        self.error.is_none()
    }

    /// While the game is paused or loops, it only notes what is held, for when live play goes on.
    pub fn input(&mut self, event: InputEvent) {
        self.hear(Event::Input(event));
    }

    /// What `window.size` is from the next tick on.
    pub fn set_view_size(&mut self, size: DVec2) {
        self.hear(Event::ViewSize(size));
    }

    fn hear(&mut self, event: Event) {
        if self.launch.replay.is_none() {
            self.timeline.hear(event);
        }
    }

    /// Call it at the tick rate times [`Game::speed`]. While the game is paused, or an error has stopped it, it
    /// only goes on storing what came before.
    pub fn tick(&mut self) {
        if !self.is_paused() {
            self.advance();
        }
        self.store();
    }

    /// Whether the state is that of a whole tick. Only a live game takes back what it did before it failed.
    fn is_whole(&self) -> bool {
        self.error.is_none() || self.launch.live
    }

    fn may_store(&self) -> bool {
        self.is_whole() && self.timeline.is_in_the_present()
    }

    fn store(&mut self) {
        let may_store = self.may_store();
        let problems = self
            .keeper
            .as_mut()
            .map(|keeper| if may_store { keeper.store(&self.vm) } else { keeper.take_problems() });
        if let Some(problems) = problems.filter(|problems| !problems.is_empty()) {
            self.remarks = distinct(self.remarks.drain(..).chain(problems));
            self.publish();
        }
    }

    /// Waits until save data and rebindings are stored. A failure is among the new problems.
    pub fn flush(&mut self) {
        let may_store = self.may_store();
        self.keeper.iter_mut().filter(|_| may_store).for_each(|keeper| keeper.flush(&self.vm));
        self.store();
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
        let until_now = rerun::sources(&vm);
        let mut taken = vm.run(|| load::saves(&mut vm.project(), &vm, &paths));
        if !taken.is_empty() || may_mend || (!self.has_started && had_errors != vm.project().problems()) {
            self.remarks.clear();
            self.timeline.end_era(until_now);
            self.unloaded.extend(before);
            self.unloaded.retain(|old| {
                let Some(new) = vm.project().loaded_script(old.path()).cloned() else { return true };
                if !Rc::ptr_eq(old, &new) {
                    self.remarks.extend(vm.run(|| vm.replace_unit(old, &new)));
                }
                false
            });
            self.drop_notices_about_the_past();
            self.resume();
            // The same error after a save is news.
            self.problems
                .retain(|problem| !self.remarks.contains(problem) && self.error.as_ref() != Some(problem));
            self.remarks.extend(self.faulty.standing(&vm));
            self.redraw_if_paused();
        }
        self.publish();
        taken.retain(|path| vm.project().is_sound(path));
        taken
    }

    /// A closure that only the history holds is not in use, unless a loop may come back to it.
    fn drop_notices_about_the_past(&mut self) {
        if !self.remarks.is_empty() && self.span().is_none() {
            let state = self.vm.state();
            let in_use =
                self.vm.closures_in_use(state.tasks.callbacks().chain(state.captures.values()).cloned());
            self.remarks.retain(|notice| in_use.contains(&notice.place));
        }
    }

    fn resume(&mut self) {
        if !self.has_started {
            return self.start();
        }
        self.follow_id();
        let (mut remarks, edited) = (Vec::new(), self.timeline.edits.live_values(&self.vm));
        if self.attempt(|vm| reload::catch_up(vm, &mut remarks)) {
            self.timeline.edits.drop_replaced(&self.vm, edited);
            self.timeline.has_caught_up();
            self.timeline.apply_unseen_edits(&self.vm);
        }
        self.remarks.append(&mut remarks);
        if self.owes_restart {
            self.restart();
        }
    }

    /// After a change that no tick is about to show.
    fn redraw_if_paused(&self) {
        if self.is_paused() && self.has_history() {
            drawing::refresh(&self.vm);
        }
    }

    /// Starts the current scene afresh, or the main one if its file has gone. Autoloads stay as they are.
    /// It ends a loop, and in the past it starts a new future.
    pub fn restart_scene(&mut self) {
        if self.launch.replay.is_none() {
            self.restart();
            self.redraw_if_paused();
            self.publish();
        }
    }

    fn restart(&mut self) {
        self.remarks.clear();
        if !self.has_started {
            return self.start();
        }
        self.stop_loop();
        self.timeline.enter_present(&self.vm);
        let start = Instant::now();
        self.owes_restart = !self.attempt(reload::restart);
        if !self.owes_restart {
            self.timeline.note_restart(start.elapsed());
        }
        self.remarks.extend(self.faulty.standing(&self.vm));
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
        if let Some(survived) = &self.vm.stage().survived {
            self.unreported.append(&mut survived.borrow_mut().unreported);
        }
        std::mem::take(&mut self.unreported)
    }

    pub fn is_shipped(&self) -> bool {
        self.launch.shipped
    }

    /// Whether a shipped game has played on after an error.
    pub fn has_survived_errors(&self) -> bool {
        self.vm.stage().survived.as_ref().is_some_and(|survived| !survived.borrow().is_empty())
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
        if self.is_paused() {
            return self.announced.silence();
        }
        let state = self.vm.state();
        self.announced.catch_up(&state, &self.vm.project().assets.loaded, || state.tree.view())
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
        self.vm.state().quitting && self.timeline.is_in_the_present()
    }

    pub fn wants_fullscreen(&self) -> bool {
        self.timeline.fullscreen.unwrap_or_else(|| self.vm.state().fullscreen)
    }

    /// By its path from the top of the tree, which starts with the name of the scene's root or an autoload.
    pub fn find_node(&self, path: &str) -> Option<NodeId> {
        let tree = &self.vm.state().tree;
        tree.find(tree.top(), path)
    }

    pub fn state_hash(&self) -> u64 {
        state_hash(&self.vm)
    }

    /// Rebuilds `list` for `alpha` of the way through the last tick, and with collision shapes over it if asked.
    pub fn draw(&self, view: View, alpha: f64, with_shapes: bool, list: &mut DrawList) {
        let state = self.vm.state();
        list.seconds = state.time.seconds();
        let view = state.tree.camera_view(view, alpha);
        list.build(&state.tree, view, alpha, &state.canvases);
        if with_shapes {
            debug_shapes::draw(&state, view, list);
        }
    }

    pub fn inspect(&self) -> crate::inspect::Inspection<'_> {
        crate::inspect::Inspection { vm: &self.vm }
    }

    /// Where the time went, if [`Launch::profile`] asked.
    pub fn profile(&self) -> (Vec<(Phase, Duration)>, Vec<FunctionProfile>) {
        (Phase::ALL.into_iter().zip(*self.vm.stage().phase_times.borrow()).collect(), self.vm.profile())
    }
}
