//! The scene graph.

mod aside;
mod blueprint;
mod change;
mod claims;
mod common;
mod doom;
mod family;
mod globals;
mod groups;
mod known_layout;
mod life;
mod links;
mod members;
mod names;
mod physics_changes;
mod pose;
mod property;
mod prototype;
mod ranks;
mod rosters;
mod shelf;
#[cfg(test)]
mod tests;
mod transform;
mod twins;
mod version;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub(crate) use aside::Withdrawn;
pub(crate) use blueprint::Manifest;
pub use blueprint::{Blueprint, NamedFile, Setting};
pub use change::PhysicsChange;
pub use family::Walk;
use glam::DVec2;
pub(crate) use known_layout::{KnownLayout, Reliance};
pub use life::{MAX_DEPTH, MAX_NODES};
pub(crate) use names::check_name;
use pose::Pose;
pub use pose::Transform;
pub use property::{Access, Getter, Property, Setter};
use prototype::Mould;
pub(crate) use prototype::Prototype;
pub use rosters::RosterStamp;
use rustc_hash::FxHashMap;
pub(crate) use twins::Twins;

use crate::nodes::Common;
use crate::{Assets, Body, Layers, NodeData, NodeId, NodeType, Picture, TypeData};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Hash)]
enum State {
    Alive,
    /// A node above it is doomed.
    BelowDoomed,
    /// A script has freed it. It is out of the game, but its handle works until it is removed.
    Doomed,
    /// A reload took it away, and may bring it back.
    Shelved,
    Freed,
}

/// The part of a node that moving and drawing a crowd go through: one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Head {
    id: NodeId,
    state: State,
    /// It was added or teleported in the tick of `stamp`, so it is drawn without a glide.
    snaps: bool,
    /// The top is at 0.
    depth: u16,
    /// The tick in which `previous_position` was saved.
    stamp: u32,
    /// How many bodies and shapes its subtree has, itself included.
    physical: u32,
    /// Its prototype's, for as long as it has had no child and no change but of position.
    mould: Option<Mould>,
    position: DVec2,
    previous_position: DVec2,
    next_sibling: Option<NodeId>,
}

/// The rest of a node. In the order written, so that what a mover touches comes first and together.
#[derive(Clone)]
#[repr(C)]
struct Node {
    data: NodeData,
    /// Its entry in the list of physics changes, counted from 1; or 0.
    change: u32,
    /// The tick in which `previous_pose` was saved.
    pose_stamp: u32,
    /// Without one, no move of it needs passing down: shapes go with their body.
    has_had_body_below: bool,
    links: links::Links,
    common: Rc<Common>,
    pose: Pose,
    previous_pose: Pose,
    /// The cosine and sine of its rotation.
    turn: DVec2,
    blueprint: Option<Rc<Blueprint>>,
}

/// Every node of a game, under one hidden top node.
///
/// Methods that take a [`NodeId`] expect a node that is alive, unless they say otherwise: test a handle from
/// a script with [`alive`](Self::alive) or [`check`](Self::check) first.
#[derive(Clone)]
pub struct Tree {
    /// Both by slot.
    heads: Vec<Head>,
    nodes: Vec<Node>,
    free_slots: Vec<u32>,
    /// The latest freed nodes whose slots have been taken, oldest first.
    freed_names: VecDeque<(NodeId, Rc<str>)>,
    /// Only for parents with many children.
    name_indexes: FxHashMap<NodeId, links::NameIndex>,
    /// Only for those among them whose children have been renamed in a scattered order.
    ranks: FxHashMap<NodeId, ranks::Ranks>,
    groups: BTreeMap<Rc<str>, members::Members>,
    /// The nodes of types that ask for it, shelved ones included.
    listed: BTreeMap<NodeType, BTreeSet<NodeId>>,
    /// Those of them that make a claim, by its strength.
    claims: BTreeMap<NodeType, BTreeSet<(u64, NodeId)>>,
    physics_changes: Vec<PhysicsChange>,
    asides: BTreeMap<NodeId, aside::Aside>,
    /// By TileMap, a blueprint whose children are the objects that have been made into nodes.
    pub(crate) placed_objects: BTreeMap<NodeId, Rc<Blueprint>>,
    reload_count: u64,
    globals: RefCell<globals::Globals>,
    tick: u32,
    structure_version: u64,
    edition: version::Edition,
    pub(crate) known_layout: RefCell<KnownLayout>,
    /// The camera that shows, and the structure version for which that holds. Version 0 is none.
    pub(crate) known_camera: Cell<(u64, Option<NodeId>)>,
    /// By node type.
    defaults: Rc<[Prototype]>,
    layers: Rc<Layers>,
    assets: Assets,
    /// What controls are anchored to.
    pub screen_size: DVec2,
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
        let top = &defaults[NodeType::Node as usize];
        Self {
            heads: vec![Head::new(NodeId::first_in_slot(0), top, 0, 0)],
            nodes: vec![Node::new(top, 0)],
            free_slots: Vec::new(),
            freed_names: VecDeque::new(),
            name_indexes: FxHashMap::default(),
            ranks: FxHashMap::default(),
            groups: BTreeMap::new(),
            listed: BTreeMap::new(),
            claims: BTreeMap::new(),
            physics_changes: Vec::new(),
            asides: BTreeMap::new(),
            placed_objects: BTreeMap::new(),
            reload_count: 0,
            globals: RefCell::default(),
            tick: 0,
            structure_version: version::unique_version(),
            edition: version::Edition::default(),
            known_layout: RefCell::default(),
            known_camera: Cell::default(),
            defaults,
            layers,
            assets: Assets::default(),
            screen_size: DVec2::ZERO,
        }
    }

    /// The hidden node that holds the autoloads and the scene's root. It cannot be removed.
    #[inline]
    pub fn top(&self) -> NodeId {
        NodeId::first_in_slot(0)
    }

    /// The length that a side table needs.
    pub fn slot_count(&self) -> usize {
        self.nodes.len()
    }

    /// Roughly the memory that a copy takes, once every node has changed in the original.
    pub fn bytes(&self) -> usize {
        /// What a node has apart from its slot: its type's data, and its places in the indexes.
        const BESIDE_THE_SLOT: usize = 160;
        self.nodes.len() * (size_of::<Head>() + size_of::<Node>() + BESIDE_THE_SLOT)
            + self
                .listed(NodeType::Particles)
                .map(|id| self.get::<crate::Particles>(id).bytes())
                .sum::<usize>()
    }

    /// Shelved nodes are counted, and the top is not.
    pub fn node_count(&self) -> usize {
        self.nodes.len() - self.free_slots.len() - 1
    }

    /// Changes when a node is added, removed or renamed. Trees that differ in those never share a version,
    /// not even a tree and its older copy that went another way.
    #[inline]
    pub fn structure_version(&self) -> u64 {
        self.structure_version
    }

    /// Whether a handle can be used, which that of a [doomed](Self::doom) node still can. Takes any handle.
    #[inline]
    pub fn alive(&self, id: NodeId) -> bool {
        self.heads.get(id.index()).is_some_and(|head| head.id == id && head.state <= State::Doomed)
    }

    /// Takes any handle, and says what became of one that is not alive.
    #[inline]
    pub fn check(&self, id: NodeId) -> Result<(), String> {
        if self.alive(id) { Ok(()) } else { Err(self.freed_message(id)) }
    }

    #[inline]
    pub fn node_type(&self, id: NodeId) -> NodeType {
        self.node(id).data.node_type()
    }

    #[inline]
    pub fn node_data(&self, id: NodeId) -> &NodeData {
        &self.node(id).data
    }

    #[inline]
    pub(crate) fn node_data_mut(&mut self, id: NodeId) -> &mut NodeData {
        &mut self.altered(id).data
    }

    /// Takes any handle: `None` if the node is of another type or not alive.
    #[inline]
    pub fn data<T: TypeData>(&self, id: NodeId) -> Option<&T> {
        if self.alive(id) { T::of(self.node_data(id)) } else { None }
    }

    /// Panics if the node is of another type.
    #[inline]
    pub fn get<T: TypeData>(&self, id: NodeId) -> &T {
        T::of(self.node_data(id)).expect("the caller knows the node's type")
    }

    /// For what collision need not hear of. Panics if the node is of another type.
    #[inline]
    pub fn get_mut<T: TypeData>(&mut self, id: NodeId) -> &mut T {
        T::of_mut(self.node_data_mut(id)).expect("the caller knows the node's type")
    }

    /// [`get_mut`](Self::get_mut), and collision hears that the node has changed.
    pub fn change<T: TypeData>(&mut self, id: NodeId) -> &mut T {
        self.note_changed(id);
        self.get_mut(id)
    }

    #[inline]
    pub fn body(&self, id: NodeId) -> Option<&Body> {
        self.node_data(id).body()
    }

    /// Collision hears that the body has changed.
    pub fn body_mut(&mut self, id: NodeId) -> Option<&mut Body> {
        self.note_changed(id);
        self.node_data_mut(id).body_mut()
    }

    /// The live nodes of a type that is [`LISTED`](crate::Declaration::LISTED), in a fixed order, without a walk.
    pub fn listed(&self, node_type: NodeType) -> impl Iterator<Item = NodeId> + '_ {
        self.listed.get(&node_type).into_iter().flatten().copied().filter(|&id| self.alive(id))
    }

    pub fn layers(&self) -> &Rc<Layers> {
        &self.layers
    }

    /// Takes the project's layers, at the start or after an edit. Bodies stay on their layers by name.
    pub fn set_layer_names(&mut self, names: &[impl AsRef<str>]) -> Result<(), String> {
        let (layers, reused) = self.layers.edited(names)?;
        if layers != *self.layers {
            self.layers = Rc::new(layers);
        }
        if reused != 0 {
            for index in 0..self.nodes.len() {
                if let Some(body) = self.body_mut(self.heads[index].id) {
                    body.layers &= !reused;
                    body.mask &= if body.mask == Layers::ALL { Layers::ALL } else { !reused };
                }
            }
        }
        Ok(())
    }

    /// The files that nodes name, as far as they are loaded.
    #[inline]
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    pub fn set_assets(&mut self, assets: &Assets) {
        if !self.assets.is_same_as(assets) {
            self.assets.clone_from(assets);
            self.known_layout.get_mut().forget();
        }
    }

    pub fn image_size(&self, path: &str) -> Option<DVec2> {
        self.assets.get::<Picture>(path).map(|picture| picture.frames.size)
    }

    /// Tells sprites of a still image, in a tree that has no project to load it.
    pub fn set_image_size(&mut self, path: &str, size: DVec2) {
        self.assets.insert(path, Rc::new(Picture::still(size)));
    }

    #[inline]
    pub(crate) fn common(&self, id: NodeId) -> &Common {
        &self.node(id).common
    }

    /// Not for the name or the groups, which have indexes to keep up.
    #[inline]
    pub(crate) fn common_mut(&mut self, id: NodeId) -> &mut Common {
        Rc::make_mut(&mut self.altered(id).common)
    }

    #[inline]
    fn head(&self, id: NodeId) -> &Head {
        let head = &self.heads[id.index()];
        debug_assert_eq!(head.id, id, "a stale handle");
        head
    }

    #[inline]
    fn head_mut(&mut self, id: NodeId) -> &mut Head {
        let head = &mut self.heads[id.index()];
        debug_assert_eq!(head.id, id, "a stale handle");
        head
    }

    #[inline]
    fn node(&self, id: NodeId) -> &Node {
        debug_assert_eq!(self.heads[id.index()].id, id, "a stale handle");
        &self.nodes[id.index()]
    }

    /// For what does not show in the node's picture.
    #[inline]
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        debug_assert_eq!(self.heads[id.index()].id, id, "a stale handle");
        &mut self.nodes[id.index()]
    }

    /// For a change after which it may not look like its prototype.
    #[inline]
    fn altered(&mut self, id: NodeId) -> &mut Node {
        self.head_mut(id).mould = None;
        self.known_layout.get_mut().note_change(id);
        self.node_mut(id)
    }

    /// Has the processor fetch a node that will be used soon. Takes any handle.
    #[inline]
    pub(crate) fn expect(&self, id: NodeId) {
        prefetch_index::prefetch_index(&self.heads, id.index());
        prefetch_index::prefetch_index(&self.nodes, id.index());
    }
}

/// Covers what the game can observe. Caches and what serves only drawing are left out.
impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for (head, node) in self.heads.iter().zip(&self.nodes).filter(|(head, _)| head.state != State::Freed)
        {
            (head.id, head.state, node.pose.at(head.position), &node.common, &node.data).hash(state);
            (node.links.parent, head.next_sibling).hash(state);
        }
        (&self.free_slots, &self.groups, &self.layers).hash(state);
    }
}
