//! The memory layout of nodes: a hot/warm/cold split over parallel arrays that are indexed by slot.
//!
//! A script that moves a node touches one cache line of it, and drawing touches two. What many nodes have in
//! common is behind an `Rc`, shared copy-on-write with their prototype and with snapshots.

use std::rc::Rc;

use glam::{DMat2, DVec2, Vec4};

use super::links::{NodeLink, NodeLinks};
use super::pose::Orientation;
use super::{Blueprint, MAX_NODES, NodeState, Prototype, Tree};
use crate::nodes::CommonData;
use crate::{NodeData, NodeId, NodeType};

/// An array that grows past this many slots reserves address space for [`MAX_NODES`]. Pages take no memory until
/// they are written, whereas doubling copies the array and leaves the old one behind with the allocator.
const MAX_DOUBLED_SLOTS: usize = 8192;

/// The part of a node that a move reads and writes: one cache line.
#[derive(Clone)]
#[repr(align(64))]
pub(super) struct HotNode {
    /// The upper half of its handle. The lower half is the slot.
    pub generation: u32,
    pub state: NodeState,
    /// It was added or teleported in the tick of `stamp`, so it is drawn without interpolation.
    pub snaps: bool,
    /// The top node is at depth 0.
    pub depth: u16,
    /// The tick in which `previous_position` was saved.
    pub stamp: u32,
    pub parent: NodeLink,
    pub position: DVec2,
    pub previous_position: DVec2,
    pub data: NodeData,
}

/// The part of a node that tree walks and drawing also read: a second cache line. All but its links are copies of what
/// is behind the pointers in [`ColdNode`], in the form that drawing needs.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct WarmNode {
    /// Its rotation and scale.
    pub matrix: DMat2,
    pub tint: Vec4,
    pub z: i32,
    pub first_child: NodeLink,
    pub next_sibling: NodeLink,
    /// The low bits of `ColdNode::pose_stamp`, which are enough to tell that most nodes are not turning.
    pub pose_stamp: u16,
    /// Its type draws at most a sprite, and it is visible, with no look and no `y_sort`.
    pub is_plain: bool,
    /// Its matrix is the identity.
    pub only_moves: bool,
}

impl WarmNode {
    #[inline]
    pub fn copy_from(&mut self, common: &CommonData, node_type: NodeType) {
        use NodeType::*;
        (self.tint, self.z) = (common.tint.to_vec4(), common.z);
        self.is_plain = common.visible
            && !common.y_sort
            && common.look.is_none()
            && matches!(
                node_type,
                Node | Sprite
                    | AnimatedSprite
                    | CollisionShape
                    | StaticBody
                    | CharacterMover
                    | DynamicBody
                    | Area
            );
    }

    #[inline]
    pub fn set_matrix(&mut self, matrix: DMat2, tick: u32) {
        (self.matrix, self.only_moves, self.pose_stamp) = (matrix, matrix == DMat2::IDENTITY, tick as u16);
    }
}

/// The rest of a node.
#[derive(Clone)]
pub(super) struct ColdNode {
    pub links: NodeLinks,
    /// The tick in which `orientation.previous_pose` was saved.
    pub pose_stamp: u32,
    pub orientation: Rc<Orientation>,
    pub common: Rc<CommonData>,
    pub blueprint: Option<Rc<Blueprint>>,
}

/// What decides whether physics is told of a change to a node.
#[derive(Clone, Copy, Default)]
pub(super) struct PhysicsTracking {
    /// How many bodies and shapes its subtree has, itself included.
    pub physical: u32,
    /// Its entry in the list of physics changes, counted from 1. It is 0 if there is none.
    pub change: u32,
    /// The last tick in which it was a body placed without a `teleport`.
    pub placed_in: u32,
    /// While this is false, a move need not be propagated to descendants, since shapes move with their body.
    pub has_had_body_below: bool,
}

impl HotNode {
    #[inline(always)]
    pub fn id(&self, slot: usize) -> Option<NodeId> {
        NodeId::from_bits(u64::from(self.generation) << 32 | slot as u64)
    }

    /// Whether the handle is for this node, and not for another that has used the slot.
    #[inline(always)]
    pub fn matches(&self, id: NodeId) -> bool {
        self.generation == generation_of(id)
    }
}

#[inline(always)]
fn generation_of(id: NodeId) -> u32 {
    (id.to_bits() >> 32) as u32
}

fn put<T>(array: &mut Vec<T>, slot: usize, item: T) {
    if let Some(old) = array.get_mut(slot) {
        *old = item;
        return;
    }
    reserve_if_large(array);
    array.push(item);
}

/// Call it before a push onto an array that may come to have an item for each node.
pub(super) fn reserve_if_large<T>(array: &mut Vec<T>) {
    if array.len() == array.capacity() && array.len() >= MAX_DOUBLED_SLOTS {
        // If the address space is refused, `push` doubles as usual.
        _ = array.try_reserve_exact((MAX_NODES + 1).saturating_sub(array.len()));
    }
}

impl Tree {
    /// Writes a new, unlinked node to a free slot, or to the slot after the last.
    pub(super) fn fill_slot(&mut self, id: NodeId, prototype: &Prototype, depth: u16) {
        let hot = HotNode {
            generation: generation_of(id),
            state: NodeState::Alive,
            snaps: true,
            depth,
            stamp: self.tick,
            parent: NodeLink::NONE,
            position: prototype.position,
            previous_position: prototype.position,
            data: prototype.data.clone(),
        };
        let mut warm = WarmNode::default();
        // A new node is not turning, so its stamp is not this tick's.
        warm.set_matrix(prototype.orientation.matrix(), self.tick.wrapping_sub(1));
        warm.copy_from(&prototype.common, prototype.data.node_type());
        let cold = ColdNode {
            links: NodeLinks::default(),
            pose_stamp: self.tick,
            orientation: prototype.orientation.clone(),
            common: prototype.common.clone(),
            blueprint: None,
        };
        let physical = prototype.data.node_type().is_physical().into();
        put(&mut self.hot, id.index(), hot);
        put(&mut self.warm, id.index(), warm);
        put(&mut self.cold, id.index(), cold);
        put(&mut self.tracking, id.index(), PhysicsTracking { physical, ..PhysicsTracking::default() });
    }

    /// The handle of the node that is in a slot, or was last in it. `None` past the last slot.
    #[inline(always)]
    pub(super) fn id_in_slot(&self, slot: usize) -> Option<NodeId> {
        self.hot.get(slot)?.id(slot)
    }

    /// Accepts any handle. `None` if another node has the slot.
    #[inline(always)]
    pub(super) fn state(&self, id: NodeId) -> Option<NodeState> {
        self.hot.get(id.index()).filter(|node| node.matches(id)).map(|node| node.state)
    }

    #[inline(always)]
    fn slot(&self, id: NodeId) -> usize {
        debug_assert!(self.hot[id.index()].matches(id), "{id:?} is a stale handle");
        id.index()
    }

    #[inline(always)]
    pub(super) fn hot(&self, id: NodeId) -> &HotNode {
        &self.hot[self.slot(id)]
    }

    #[inline(always)]
    pub(super) fn hot_mut(&mut self, id: NodeId) -> &mut HotNode {
        let slot = self.slot(id);
        &mut self.hot[slot]
    }

    #[inline(always)]
    pub(super) fn warm(&self, id: NodeId) -> &WarmNode {
        &self.warm[self.slot(id)]
    }

    #[inline(always)]
    pub(super) fn warm_mut(&mut self, id: NodeId) -> &mut WarmNode {
        let slot = self.slot(id);
        &mut self.warm[slot]
    }

    #[inline(always)]
    pub(super) fn cold(&self, id: NodeId) -> &ColdNode {
        &self.cold[self.slot(id)]
    }

    /// For a change that cannot affect the layout of controls.
    #[inline(always)]
    pub(super) fn cold_mut(&mut self, id: NodeId) -> &mut ColdNode {
        let slot = self.slot(id);
        &mut self.cold[slot]
    }

    /// For any other change. It marks the node dirty in the layout cache.
    #[inline(always)]
    pub(super) fn cold_mut_dirty(&mut self, id: NodeId) -> &mut ColdNode {
        self.cached_layout.get_mut().mark(id, super::LayoutChange::InParent);
        self.cold_mut(id)
    }
}
