//! The game's state apart from scripts' fields, which the VM holds. All of it can be cloned and hashed.

pub mod audio;
mod local;
pub(crate) mod save_data;
pub mod tasks;
pub mod time;
pub mod window;

use self::tasks::wait::Wait;
pub use local::{Date, Platform};

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::DVec2;
use hotfoot_script::Closure;
use hotfoot_script::Value;
use hotfoot_world::draw::Canvases;
use hotfoot_world::input::{Input, InputEvent, Player};
use hotfoot_world::{Menus, NodeFault, NodeId, Physics, Tree};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use self::audio::Audio;
use self::local::LocalState;
use self::save_data::{Records, SaveData, SaveFile};
use self::tasks::Tasks;
use self::tasks::activity::Activity;
use self::time::GameClock;

#[derive(Clone)]
pub struct GameState {
    pub tree: Tree,
    pub physics: Physics,
    pub input: Input,
    pub menus: Menus,
    pub time: GameClock,
    pub random: Pcg32,
    /// What a script has set `physics.gravity` to, and what the settings said then. An edit of those wins.
    pub gravity: Option<[DVec2; 2]>,
    pub tasks: Tasks,
    pub audio: Audio,
    pub save: Records,
    /// What `input.capture` was given, for one player or for anyone.
    pub captures: BTreeMap<Option<Player>, Rc<Closure>>,
    pub scene: Option<RootNode>,
    /// Includes the stashed autoloads that a file change has removed from the settings.
    pub autoloads: Vec<RootNode>,
    /// Nodes that are queued for freeing at the end of this tick.
    pub free_queue: BTreeSet<NodeId>,
    pub next_scene: Option<Rc<str>>,
    /// `language_changed` has yet to be emitted.
    pub has_new_language: bool,
    pub canvases: Canvases,
    /// Errors that have been detected but not reported yet. Physics has its own list.
    pub faults: Vec<NodeFault>,
    pub quitting: bool,
    /// The state that is local to this machine. All else is the simulation, which is the same on every machine.
    pub local: LocalState,
}

/// A child of the tree's hidden root: the scene's root or an autoload.
#[derive(Clone, Hash)]
pub struct RootNode {
    pub name: Rc<str>,
    pub file: Rc<str>,
    pub node: NodeId,
    /// The settings named this file while it existed, so after a rename they give its new path.
    pub is_in_settings: bool,
}

impl GameState {
    pub fn new(seed: u64) -> Self {
        Self {
            tree: Tree::new(),
            physics: Physics::new(),
            input: Input::default(),
            menus: Menus::default(),
            time: GameClock::default(),
            random: Pcg32::seed_from_u64(seed),
            gravity: None,
            tasks: Tasks::default(),
            audio: Audio::default(),
            save: Records::default(),
            captures: BTreeMap::new(),
            scene: None,
            autoloads: Vec::new(),
            free_queue: BTreeSet::new(),
            next_scene: None,
            has_new_language: false,
            canvases: Canvases::default(),
            faults: Vec::new(),
            quitting: false,
            local: LocalState::default(),
        }
    }

    /// The save data and the rebindings.
    pub fn save_data(&self) -> SaveData {
        SaveData { save: self.save.clone(), bindings: self.local.bindings.clone() }
    }

    pub fn set_save_data(&mut self, save_data: SaveData) {
        (self.save, self.local.bindings) = (save_data.save, save_data.bindings);
    }

    pub fn records_mut(&mut self, file: SaveFile) -> &mut Records {
        match file {
            SaveFile::Save => &mut self.save,
            SaveFile::Bindings => &mut self.local.bindings,
        }
    }

    /// The script values that are outside scripts' fields.
    pub fn script_values(&self) -> impl Iterator<Item = Value> {
        self.tasks.values().chain(self.captures.values().cloned().map(Value::Closure))
    }

    /// The entry point for all input. UI controls see an event before the actions do.
    pub fn handle_input(&mut self, event: InputEvent) {
        self.menus.has_touch_keyboard = self.local.platform.name() == "web";
        self.menus.apply(event, &mut self.input, &mut self.tree, self.time.paused);
    }

    /// Starts an input capture, replacing any earlier one for the same player.
    pub fn begin_capture(&mut self, player: Option<Player>, callback: Rc<Closure>) {
        self.input.capture.begin(player);
        self.captures.insert(player, callback);
    }

    pub fn cancel_captures(&mut self, should_cancel: impl Fn(Option<Player>, &Closure) -> bool) {
        for (player, _) in self.captures.extract_if(.., |&player, callback| should_cancel(player, callback)) {
            self.input.capture.cancel(player);
        }
    }

    /// Whether the node's updates, timers and tweens run now.
    #[inline]
    pub fn is_running(&self, id: NodeId) -> bool {
        (self.free_queue.is_empty() || !self.tree.is_queued_for_free(id))
            && (!self.time.paused || (self.tree.alive(id) && self.tree.runs_when_paused(id)))
    }

    /// As above. What has waited for a task or a signal goes on in a pause, as a callback would. So do a game test's
    /// own waits, since it is they that run the ticks.
    #[inline]
    pub(crate) fn is_task_running(&self, index: usize) -> bool {
        let task = &self.tasks.schedule[index];
        self.is_running(task.node)
            || matches!(&task.activity, Some(Activity::Await { wait, .. })
                if task.node == self.tree.top() || matches!(wait, Wait::Over(_)))
    }

    /// The length of this tick for that node.
    #[inline]
    pub fn dt_of(&self, id: NodeId) -> f64 {
        if self.time.scale() == 1.0 { self.time.dt() } else { self.tree.dt_of(id, self.time.step()) }
    }

    pub fn date(&self) -> Date {
        let (date, told_at) = self.local.date;
        // The epsilon keeps a sum of ticks from rounding to just below a whole second.
        let passed = (self.time.real_seconds() - told_at + 1e-9) as i64;
        Date { unix_seconds: date.unix_seconds.saturating_add(passed), ..date }
    }

    pub fn set_date(&mut self, date: Date) {
        self.local.date = (date, self.time.real_seconds());
    }

    /// Whether the node is alive and not queued for freeing.
    pub fn is_staying(&self, id: NodeId) -> bool {
        self.tree.is_in_game(id)
    }

    /// Deferred deletion, like Godot's `queue_free`: the subtree leaves play now, and is removed at the end of this
    /// tick. Stale handles are ignored.
    pub fn free(&mut self, id: NodeId) {
        if self.tree.alive(id) && id != self.tree.top() {
            self.tree.queue_free(id);
            self.free_queue.insert(id);
        }
    }
}
