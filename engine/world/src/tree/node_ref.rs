//! Borrowed nodes, for a walk that reads several parts of each: a slot is looked up only once.

use glam::Vec4;

use super::Tree;
use super::links::NodeLink;
use super::storage::{HotNode, WarmNode};
use crate::simd::{Affine, pack};
use crate::{NodeData, NodeId};

/// The arrays that a walk reads. They have one length, so one bounds check serves both.
#[derive(Clone, Copy)]
pub(crate) struct NodeRefs<'a> {
    tree: &'a Tree,
    hot: &'a [HotNode],
    warm: &'a [WarmNode],
    tick: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct NodeRef<'a> {
    slot: usize,
    hot: &'a HotNode,
    warm: &'a WarmNode,
}

impl Tree {
    #[inline(always)]
    pub(crate) fn node_refs(&self) -> NodeRefs<'_> {
        NodeRefs { tree: self, hot: &self.hot, warm: &self.warm[..self.hot.len()], tick: self.tick }
    }

    /// The data in that slot and in those after it.
    #[inline(always)]
    pub(crate) fn data_in_slots(&self, first: usize) -> impl Iterator<Item = &NodeData> {
        self.hot[first..].iter().map(|node| &node.data)
    }
}

impl<'a> NodeRefs<'a> {
    #[inline(always)]
    pub fn get(self, id: NodeId) -> NodeRef<'a> {
        NodeRef { slot: id.index(), hot: self.tree.hot(id), warm: self.tree.warm(id) }
    }

    #[inline(always)]
    fn linked(self, link: NodeLink) -> Option<NodeRef<'a>> {
        let slot = link.slot();
        Some(NodeRef { slot, hot: self.hot.get(slot)?, warm: &self.warm[slot] })
    }

    #[inline(always)]
    pub fn first_child(self, node: NodeRef) -> Option<NodeRef<'a>> {
        self.linked(node.warm.first_child)
    }

    #[inline(always)]
    pub fn next_sibling(self, node: NodeRef) -> Option<NodeRef<'a>> {
        self.linked(node.warm.next_sibling)
    }

    /// The node's [interpolated transform](Tree::interpolated_transform), followed by its parent's.
    #[inline(always)]
    pub fn transform_within(self, node: NodeRef, parent: Affine, alpha: f64) -> Affine {
        if node.warm.pose_stamp == self.tick as u16 {
            std::hint::cold_path();
            return parent.after(Affine::pack(&self.tree.interpolated_transform(node.into(), alpha)));
        }
        let position = pack(node.hot.interpolated_position(self.tick, alpha));
        match node.warm.only_moves {
            true => Affine { translation: parent.point(position), ..parent },
            false => parent.after(Affine::new(&node.warm.matrix, position)),
        }
    }
}

impl From<NodeRef<'_>> for NodeId {
    #[inline(always)]
    fn from(node: NodeRef) -> Self {
        node.hot.id(node.slot).expect("generations start at 1")
    }
}

impl<'a> NodeRef<'a> {
    #[inline(always)]
    pub fn slot(self) -> usize {
        self.slot
    }

    #[inline(always)]
    pub fn has_children(self) -> bool {
        self.warm.first_child != NodeLink::NONE
    }

    #[inline(always)]
    pub fn data(self) -> &'a NodeData {
        &self.hot.data
    }

    /// Whether its type draws at most a sprite, and it is visible, with no look and no `y_sort`.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        self.warm.is_plain
    }

    #[inline(always)]
    pub fn tint(self) -> Vec4 {
        self.warm.tint
    }

    #[inline(always)]
    pub fn z(self) -> i32 {
        self.warm.z
    }
}
