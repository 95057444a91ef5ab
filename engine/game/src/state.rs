//! The game's state apart from scripts' fields, which the VM holds. All of it can be cloned and hashed.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::rc::Rc;

use glam::DVec2;
use hotfoot_script::{Closure, Vm};
use hotfoot_world::draw::Canvas;
use hotfoot_world::input::{Input, Player};
use hotfoot_world::{Fault, HashBits, Menus, NodeId, Physics, Tree};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};
use rustc_hash::FxHashMap;

use crate::audio::Audio;
use crate::kept::Kept;
use crate::stage::OnStage;
use crate::tasks::Tasks;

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
    pub canvases: FxHashMap<NodeId, Canvas>,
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
}

#[derive(Clone)]
pub(crate) struct Time {
    pub tick: u64,
    pub paused: bool,
    scale: f64,
    rate: u32,
    /// Seconds are counted in whole ticks since the last change of pace, so that no error builds up.
    earlier_seconds: f64,
    ticks_at_this_pace: u64,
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
            canvases: FxHashMap::default(),
            view_size: None,
            faults: Vec::new(),
            fullscreen: false,
            quitting: false,
        }
    }

    /// Whether the node's updates, timers and tweens run now.
    #[inline]
    pub fn is_running(&self, id: NodeId) -> bool {
        !self.time.paused || (self.tree.alive(id) && self.tree.runs_when_paused(id))
    }

    /// Whether the node is there, and is not going at the end of this tick.
    pub fn is_staying(&self, id: NodeId) -> bool {
        self.tree.alive(id)
            && (self.doomed.is_empty() || !self.tree.ancestry(id).any(|id| self.doomed.contains(&id)))
    }
}

/// Equal for two games that will go on alike.
pub(crate) fn state_hash(vm: &Vm) -> u64 {
    let (state, mut hasher) = (vm.state(), DefaultHasher::new());
    (hash_without_input(vm), &state.input, &state.menus).hash(&mut hasher);
    hasher.finish()
}

/// For game tests, in which a press that no tick has seen yet is no change of state.
pub(crate) fn hash_without_input(vm: &Vm) -> u64 {
    let (state, mut hasher) = (vm.state(), DefaultHasher::new());
    (&state.tree, &state.physics, &state.scene, &state.autoloads, &state.doomed).hash(&mut hasher);
    (state.time.tick, state.time.paused, &state.next_scene, state.random.clone().next_u64())
        .hash(&mut hasher);
    [state.time.scale, state.time.seconds()].iter().for_each(|number| number.hash_bits(&mut hasher));
    state.tasks.hash(vm, &mut hasher);
    (&state.audio, &state.kept).hash(&mut hasher);
    state.captures.values().for_each(|callback| crate::tasks::hash_callback(vm, callback, &mut hasher));
    vm.hash_state(&mut hasher);
    hasher.finish()
}

impl Default for Time {
    fn default() -> Self {
        Self { tick: 0, paused: false, scale: 1.0, rate: 60, earlier_seconds: 0.0, ticks_at_this_pace: 0 }
    }
}

impl Time {
    /// Faster than this, a tick's step is too long to mean anything.
    pub const MAX_SCALE: f64 = 100.0;

    #[inline]
    pub fn dt(&self) -> f64 {
        self.scale / f64::from(self.rate)
    }

    pub fn seconds(&self) -> f64 {
        self.earlier_seconds + self.ticks_at_this_pace as f64 * self.scale / f64::from(self.rate)
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f64) {
        self.set_pace(scale, self.rate);
    }

    pub fn set_rate(&mut self, rate: u32) {
        self.set_pace(self.scale, rate);
    }

    fn set_pace(&mut self, scale: f64, rate: u32) {
        if (scale, rate) != (self.scale, self.rate) {
            *self = Self { scale, rate, earlier_seconds: self.seconds(), ticks_at_this_pace: 0, ..*self };
        }
    }

    pub fn advance(&mut self) {
        self.tick += 1;
        self.ticks_at_this_pace += u64::from(!self.paused);
    }
}
