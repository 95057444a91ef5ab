//! The game's state apart from scripts' fields, which the VM holds. All of it can be cloned and hashed.

pub mod audio;
mod local;
pub(crate) mod save_data;
pub mod tasks;
pub mod time;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use hotfoot_script::Closure;
use hotfoot_world::draw::Canvases;
use hotfoot_world::input::{Input, InputEvent, Player};
use hotfoot_world::{Fault, Menus, NodeId, Physics, Tree};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use self::audio::Audio;
use self::local::LocalState;
use self::save_data::{Kept, KeptFile, Records};
use self::tasks::Tasks;
use self::time::Time;

#[derive(Clone)]
pub struct State {
    pub tree: Tree,
    pub physics: Physics,
    pub input: Input,
    pub menus: Menus,
    pub time: Time,
    pub random: Pcg32,
    pub tasks: Tasks,
    pub audio: Audio,
    pub save: Records,
    /// What `input.capture` was given, for one player or for anyone.
    pub captures: BTreeMap<Option<Player>, Rc<Closure>>,
    pub scene: Option<Root>,
    /// Includes the stashed autoloads that a file change has removed from the settings.
    pub autoloads: Vec<Root>,
    /// Nodes that are queued for freeing at the end of this tick.
    pub doomed: BTreeSet<NodeId>,
    pub next_scene: Option<Rc<str>>,
    pub canvases: Canvases,
    /// Errors that have been detected but not reported yet. Physics has its own list.
    pub faults: Vec<Fault>,
    pub quitting: bool,
    /// All else is the simulation, which is the same on every machine.
    pub local: LocalState,
}

/// A child of the tree's hidden root: the scene's root or an autoload.
#[derive(Clone, Hash)]
pub struct Root {
    pub name: Rc<str>,
    pub file: Rc<str>,
    pub node: NodeId,
    /// The settings named this file while it existed, so after a rename they give its new path.
    pub is_in_settings: bool,
}

impl State {
    pub fn new(seed: u64) -> Self {
        Self {
            tree: Tree::new(),
            physics: Physics::new(),
            input: Input::default(),
            menus: Menus::default(),
            time: Time::default(),
            random: Pcg32::seed_from_u64(seed),
            tasks: Tasks::default(),
            audio: Audio::default(),
            save: Records::default(),
            captures: BTreeMap::new(),
            scene: None,
            autoloads: Vec::new(),
            doomed: BTreeSet::new(),
            next_scene: None,
            canvases: Canvases::default(),
            faults: Vec::new(),
            quitting: false,
            local: LocalState::default(),
        }
    }

    /// The save data and the rebindings.
    pub fn kept(&self) -> Kept {
        Kept { save: self.save.clone(), bindings: self.local.bindings.clone() }
    }

    pub fn set_kept(&mut self, kept: Kept) {
        (self.save, self.local.bindings) = (kept.save, kept.bindings);
    }

    pub fn records_mut(&mut self, file: KeptFile) -> &mut Records {
        match file {
            KeptFile::Save => &mut self.save,
            KeptFile::Bindings => &mut self.local.bindings,
        }
    }

    /// The entry point for all input. UI controls see an event before the actions do.
    pub fn take_input(&mut self, event: InputEvent) {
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
        (self.doomed.is_empty() || !self.tree.is_doomed(id))
            && (!self.time.paused || (self.tree.alive(id) && self.tree.runs_when_paused(id)))
    }

    /// Whether the node is alive and not queued for freeing.
    pub fn is_staying(&self, id: NodeId) -> bool {
        self.tree.is_staying(id)
    }

    /// Deferred deletion, like Godot's `queue_free`: the subtree leaves play now, and is removed at the end of this
    /// tick. Stale handles are ignored.
    pub fn free(&mut self, id: NodeId) {
        if self.tree.alive(id) && id != self.tree.top() {
            self.tree.doom(id);
            self.doomed.insert(id);
        }
    }
}
