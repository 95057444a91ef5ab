//! The game's state apart from scripts' fields, which the VM holds. All of it can be cloned and hashed.

pub(crate) mod audio;
pub(crate) mod kept;
pub(crate) mod tasks;
pub(crate) mod time;

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::DVec2;
use hotfoot_script::Closure;
use hotfoot_world::draw::Canvases;
use hotfoot_world::input::{Input, InputEvent, Player};
use hotfoot_world::{Fault, Menus, NodeId, Physics, Tree};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::SeedableRng;

use self::audio::Audio;
use self::kept::Kept;
use self::tasks::Tasks;
use self::time::Time;

#[derive(Clone)]
pub(crate) struct State {
    pub tree: Tree,
    pub physics: Physics,
    pub input: Input,
    pub menus: Menus,
    pub time: Time,
    pub random: Pcg32,
    pub tasks: Tasks,
    pub audio: Audio,
    pub kept: Kept,
    /// What `input.capture` was given, for one player or for anyone.
    pub captures: BTreeMap<Option<Player>, Rc<Closure>>,
    pub scene: Option<Root>,
    /// With those that a save has taken out of the settings, which are shelved.
    pub autoloads: Vec<Root>,
    /// Nodes that go at the end of this tick.
    pub doomed: BTreeSet<NodeId>,
    pub next_scene: Option<Rc<str>>,
    pub canvases: Canvases,
    /// What `window.size` is, once a window has said. Until then it is the design size.
    pub view_size: Option<DVec2>,
    /// Mistakes that have come to light and are not reported yet, beside those that physics keeps.
    pub faults: Vec<Fault>,
    pub fullscreen: bool,
    pub quitting: bool,
}

/// A child of the tree's hidden top: the scene's root or an autoload.
#[derive(Clone, Hash)]
pub(crate) struct Root {
    pub name: Rc<str>,
    pub file: Rc<str>,
    pub node: NodeId,
    /// The settings named its file while that was there, so they tell what that is renamed to.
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
            kept: Kept::default(),
            captures: BTreeMap::new(),
            scene: None,
            autoloads: Vec::new(),
            doomed: BTreeSet::new(),
            next_scene: None,
            canvases: Canvases::default(),
            view_size: None,
            faults: Vec::new(),
            fullscreen: false,
            quitting: false,
        }
    }

    /// Where all input enters. Controls see it before the actions do.
    pub fn take_input(&mut self, event: InputEvent) {
        self.menus.apply(event, &mut self.input, &mut self.tree, self.time.paused);
    }

    /// It takes the place of an earlier one for the same player.
    pub fn begin_capture(&mut self, player: Option<Player>, callback: Rc<Closure>) {
        self.input.capture.begin(player);
        self.captures.insert(player, callback);
    }

    pub fn cancel_captures(&mut self, is_over: impl Fn(Option<Player>, &Closure) -> bool) {
        for (player, _) in self.captures.extract_if(.., |&player, callback| is_over(player, callback)) {
            self.input.capture.cancel(player);
        }
    }

    /// Whether the node's updates, timers and tweens run now.
    #[inline]
    pub fn is_running(&self, id: NodeId) -> bool {
        (self.doomed.is_empty() || !self.tree.is_doomed(id))
            && (!self.time.paused || (self.tree.alive(id) && self.tree.runs_when_paused(id)))
    }

    /// Whether the node is there, and is not going at the end of this tick.
    pub fn is_staying(&self, id: NodeId) -> bool {
        self.tree.is_staying(id)
    }

    /// Takes a subtree out of the game now, and has it removed at the end of this tick. Takes any handle.
    pub fn free(&mut self, id: NodeId) {
        if self.tree.alive(id) && id != self.tree.top() {
            self.tree.doom(id);
            self.doomed.insert(id);
        }
    }
}
