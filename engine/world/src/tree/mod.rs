//! The scene tree: a generational arena of nodes, with their hierarchy, names, groups and transforms.

mod blueprint;
mod change;
mod claims;
mod common;
mod global_transform_cache;
mod group_members;
mod groups;
mod hierarchy;
mod layout_cache;
mod lifecycle;
mod links;
mod list_stamps;
mod names;
mod node_ref;
mod node_stash;
mod physics_changes;
mod placing;
mod pointer_targets;
mod pose;
mod property;
mod prototype;
mod queue_free;
mod reparent;
mod sibling_order;
mod spaces;
mod stash;
mod storage;
#[cfg(test)]
mod tests;
mod transform;
mod version;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(crate) use blueprint::SceneManifest;
pub use blueprint::{Blueprint, ReferencedFile, Setting};
pub use change::PhysicsChange;
use glam::{DAffine2, DVec2};
pub use hierarchy::Walk;
pub(crate) use layout_cache::{LayoutCache, LayoutChange, LayoutDependency};
pub use lifecycle::{MAX_DEPTH, MAX_NODES};
pub use list_stamps::NodeListStamp;
pub(crate) use names::check_name;
pub(crate) use node_ref::{NodeRef, NodeRefs};
pub(crate) use node_stash::RemovedSetting;
pub use pose::Transform;
pub use property::{Getter, Property, PropertyAccess, Setter};
pub(crate) use prototype::Prototype;
use rustc_hash::FxHashMap;
use storage::{ColdNode, HotNode, PhysicsTracking, WarmNode};

use crate::nodes::CommonData;
use crate::{Assets, BodySettings, Layers, NodeData, NodeId, NodeType, SpriteSheet, TypeData};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
enum NodeState {
    Alive,
    /// One of its ancestors is queued for freeing.
    AncestorQueuedForFree,
    /// A script has queued it for freeing, as Godot's `queue_free` does. Its handle works until it is removed.
    QueuedForFree,
    /// A hot reload removed it, and a later one may restore it.
    Stashed,
    Freed,
}

/// Every node of a game, under one hidden top node.
///
/// Methods that take a [`NodeId`] expect a node that is alive, unless they say otherwise: test a handle from
/// a script with [`alive`](Self::alive) or [`check`](Self::check) first.
#[derive(Clone)]
pub struct Tree {
    /// Four parallel arrays, indexed by slot.
    hot: Vec<HotNode>,
    warm: Vec<WarmNode>,
    cold: Vec<ColdNode>,
    tracking: Vec<PhysicsTracking>,
    free_slots: Vec<u32>,
    /// The names of the latest freed nodes whose slots have been reused, oldest first, for error messages.
    freed_names: VecDeque<(NodeId, Rc<str>)>,
    /// Child lookup by name, only for parents with many children.
    name_indexes: FxHashMap<NodeId, links::NameIndex>,
    /// Only for indexed parents whose children have been renamed in a scattered order.
    sibling_orders: FxHashMap<NodeId, sibling_order::SiblingOrder>,
    groups: BTreeMap<Rc<str>, group_members::GroupMembers>,
    /// The nodes of each type that sets `NodeClass::LISTED`, stashed ones included.
    listed: BTreeMap<NodeType, BTreeSet<NodeId>>,
    /// The listed nodes that claim the focus or the view, ordered by priority.
    claims: BTreeMap<NodeType, BTreeSet<(u64, NodeId)>>,
    physics_changes: Vec<PhysicsChange>,
    /// The joints that are new, or have other ends, since physics last looked.
    pub(crate) edited_joints: BTreeSet<NodeId>,
    /// The bodies under controls, each with its parent's transform as physics last had it.
    laid_out_bodies: BTreeMap<NodeId, DAffine2>,
    /// The parent that each reparented node of a scene has in its file, so that edits still reach it.
    pub(crate) parents_in_file: BTreeMap<NodeId, NodeId>,
    stashes: BTreeMap<NodeId, node_stash::NodeStash>,
    /// For each TileMap, a blueprint whose children are the map objects that have been spawned as nodes.
    pub(crate) placed_objects: BTreeMap<NodeId, Rc<Blueprint>>,
    reload_count: u64,
    global_transforms: RefCell<global_transform_cache::GlobalTransformCache>,
    tick: u32,
    structure_version: u64,
    branch: version::HistoryBranch,
    pub(crate) cached_layout: RefCell<LayoutCache>,
    /// Caches the current camera, with the structure version for which it is valid. Version 0 is never valid.
    pub(crate) cached_camera: Cell<(u64, Option<NodeId>)>,
    /// The default prototype of each node type.
    defaults: Rc<[Prototype]>,
    layers: Rc<Layers>,
    assets: Assets,
    pub(crate) theme: Option<Rc<crate::Theme>>,
    /// By slot: whether a node is a target of the pointer or has had one under it. Hit testing skips the rest.
    holds_pointer_targets: fixedbitset::FixedBitSet,
    pub(crate) translator: Option<crate::locale::Translator>,
    /// The size of the screen that controls are anchored to.
    pub screen_size: DVec2,
    /// Whether the screen has ever been touched, so that touch controls show.
    pub(crate) is_touched: bool,
}

impl Default for Tree {
    fn default() -> Self {
        Self::new()
    }
}

impl Tree {
    pub fn new() -> Self {
        Self::with(NodeType::ALL.iter().copied().map(Prototype::new).collect(), Rc::default())
    }

    /// An empty tree with the same layers, to try values on.
    pub(crate) fn scratch(&self) -> Self {
        Self::with(self.defaults.clone(), self.layers.clone())
    }

    fn with(defaults: Rc<[Prototype]>, layers: Rc<Layers>) -> Self {
        let top = defaults[NodeType::Node as usize].clone();
        let mut tree = Self {
            hot: Vec::new(),
            warm: Vec::new(),
            cold: Vec::new(),
            tracking: Vec::new(),
            free_slots: Vec::new(),
            freed_names: VecDeque::new(),
            name_indexes: FxHashMap::default(),
            sibling_orders: FxHashMap::default(),
            groups: BTreeMap::new(),
            listed: BTreeMap::new(),
            edited_joints: BTreeSet::new(),
            claims: BTreeMap::new(),
            physics_changes: Vec::new(),
            stashes: BTreeMap::new(),
            placed_objects: BTreeMap::new(),
            reload_count: 0,
            global_transforms: RefCell::default(),
            tick: 0,
            structure_version: version::unique_version(),
            branch: version::HistoryBranch::default(),
            cached_layout: RefCell::default(),
            laid_out_bodies: BTreeMap::new(),
            parents_in_file: BTreeMap::new(),
            cached_camera: Cell::default(),
            defaults,
            layers,
            assets: Assets::default(),
            theme: None,
            holds_pointer_targets: Default::default(),
            translator: None,
            screen_size: DVec2::ZERO,
            is_touched: false,
        };
        tree.fill_slot(tree.top(), &top, 0);
        tree
    }

    /// The hidden node that holds the autoloads and the scene's root. It cannot be removed.
    #[inline]
    pub fn top(&self) -> NodeId {
        NodeId::first_in_slot(0)
    }

    /// The length that a table indexed by node slot needs.
    pub fn slot_count(&self) -> usize {
        self.hot.len()
    }

    /// Estimates the memory of a snapshot, once every node has changed in the original.
    pub fn bytes(&self) -> usize {
        /// A node's bytes outside its slot: its type's data, and its entries in the indexes.
        const BESIDE_THE_SLOT: usize = 160;
        const SLOT: usize = size_of::<HotNode>()
            + size_of::<WarmNode>()
            + size_of::<ColdNode>()
            + size_of::<PhysicsTracking>();
        self.hot.len() * (SLOT + BESIDE_THE_SLOT)
            + self
                .listed(NodeType::Particles)
                .map(|id| self.get::<crate::Particles>(id).bytes())
                .sum::<usize>()
    }

    /// Stashed nodes are counted, and the top node is not.
    pub fn node_count(&self) -> usize {
        self.hot.len() - self.free_slots.len() - 1
    }

    /// A version stamp that changes when a node is added, removed or renamed. Trees that differ in those never share
    /// one, not even a tree and an older copy of it that has diverged.
    #[inline]
    pub fn structure_version(&self) -> u64 {
        self.structure_version
    }

    /// Whether a handle is valid. That of a node which is [queued for freeing](Self::queue_free) still is. Accepts any
    /// handle.
    #[inline]
    pub fn alive(&self, id: NodeId) -> bool {
        self.state(id).is_some_and(|state| state <= NodeState::QueuedForFree)
    }

    /// Accepts any handle. The error says what happened to a node that is not alive.
    #[inline]
    pub fn check(&self, id: NodeId) -> Result<(), String> {
        if self.alive(id) { Ok(()) } else { Err(self.freed_message(id)) }
    }

    #[inline]
    pub fn node_type(&self, id: NodeId) -> NodeType {
        self.hot(id).data.node_type()
    }

    #[inline]
    pub fn node_data(&self, id: NodeId) -> &NodeData {
        &self.hot(id).data
    }

    #[inline]
    pub(crate) fn node_data_mut(&mut self, id: NodeId) -> &mut NodeData {
        self.cached_layout.get_mut().mark(id, LayoutChange::Itself);
        &mut self.hot_mut(id).data
    }

    /// Accepts any handle: `None` if the node is of another type or not alive.
    #[inline]
    pub fn data<T: TypeData>(&self, id: NodeId) -> Option<&T> {
        if self.alive(id) { T::of(self.node_data(id)).map(Rc::as_ref) } else { None }
    }

    /// Panics if the node is of another type.
    #[inline]
    pub fn get<T: TypeData>(&self, id: NodeId) -> &T {
        self.shared::<T>(id)
    }

    /// As [`get`](Self::get), with the pointer that copies of the node share.
    #[inline]
    pub(crate) fn shared<T: TypeData>(&self, id: NodeId) -> &Rc<T> {
        T::of(self.node_data(id)).expect("the caller knows the node's type")
    }

    /// For changes that do not affect physics. Panics if the node is of another type.
    #[inline]
    pub fn get_mut<T: TypeData>(&mut self, id: NodeId) -> &mut T {
        T::of_mut(self.node_data_mut(id)).expect("the caller knows the node's type")
    }

    /// As [`get_mut`](Self::get_mut), and marks the node dirty for physics.
    pub fn change<T: TypeData>(&mut self, id: NodeId) -> &mut T {
        self.mark_physics_dirty(id);
        self.get_mut(id)
    }

    #[inline]
    pub fn body(&self, id: NodeId) -> Option<&BodySettings> {
        self.node_data(id).body()
    }

    /// Marks the body dirty for physics.
    pub fn body_mut(&mut self, id: NodeId) -> Option<&mut BodySettings> {
        self.mark_physics_dirty(id);
        self.node_data_mut(id).body_mut()
    }

    /// Stashed ones are included.
    pub(crate) fn all_controls(&self) -> Vec<NodeId> {
        let ids = (0..self.slot_count()).filter_map(|slot| self.id_in_slot(slot));
        ids.filter(|&id| self.as_control(id).is_some()).collect()
    }

    /// The live nodes of a type that is [`LISTED`](crate::nodes::NodeClass::LISTED), in a fixed order, without a walk.
    pub fn listed(&self, node_type: NodeType) -> impl Iterator<Item = NodeId> + '_ {
        self.listed.get(&node_type).into_iter().flatten().copied().filter(|&id| self.alive(id))
    }

    pub fn layers(&self) -> &Rc<Layers> {
        &self.layers
    }

    /// Sets the project's collision layers, at the start or after an edit. Bodies stay on their layers by name.
    pub fn set_layer_names(&mut self, names: &[impl AsRef<str>]) -> Result<(), String> {
        let (layers, reused) = self.layers.edited(names)?;
        if layers != *self.layers {
            self.layers = Rc::new(layers);
        }
        if reused != 0 {
            for index in 0..self.hot.len() {
                if let Some(body) = self.id_in_slot(index).and_then(|id| self.body_mut(id)) {
                    body.layers &= !reused;
                    body.mask &= if body.mask == Layers::ALL { Layers::ALL } else { !reused };
                }
            }
        }
        Ok(())
    }

    /// The assets that have been loaded so far.
    #[inline]
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    pub fn set_assets(&mut self, assets: &Assets) {
        if !self.assets.is_same_as(assets) {
            self.assets.clone_from(assets);
            self.cached_layout.get_mut().clear();
        }
    }

    pub fn image_size(&self, path: &str) -> Option<DVec2> {
        self.assets.get::<SpriteSheet>(path).map(|picture| picture.frames.size)
    }

    /// Registers an image's size, for a tree that has no project to load the image from.
    pub fn set_image_size(&mut self, path: &str, size: DVec2) {
        self.assets.insert(path, Rc::new(SpriteSheet::still(size)));
    }

    #[inline]
    pub(crate) fn common(&self, id: NodeId) -> &CommonData {
        &self.cold(id).common
    }

    /// Do not change the name or the groups through this, because they have indexes to update.
    #[inline]
    pub(crate) fn edit_common<R>(&mut self, id: NodeId, edit: impl FnOnce(&mut CommonData) -> R) -> R {
        let result = edit(Rc::make_mut(&mut self.cold_mut_dirty(id).common));
        let node_type = self.node_type(id);
        self.warm[id.index()].copy_from(&self.cold[id.index()].common, node_type);
        result
    }
}

/// Hashes what the game can observe. Caches and interpolation state are left out.
impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let ids = (0..self.slot_count()).filter_map(|slot| self.id_in_slot(slot));
        for id in ids.filter(|&id| self.hot(id).state != NodeState::Freed) {
            (id, self.hot(id).state, self.local(id), self.common(id), self.node_data(id)).hash(state);
            (self.parent(id), self.next_sibling(id)).hash(state);
        }
        (&self.free_slots, &self.groups, &self.layers).hash(state);
        self.translator().map(|translator| translator.tag()).hash(state);
    }
}
