//! The intrusive linked lists that tie a node to its children and siblings.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Tree;
use crate::NodeId;

#[derive(Clone, Copy, Default)]
pub(super) struct SiblingPair {
    pub previous: Option<NodeId>,
    pub next: Option<NodeId>,
}

/// The slot of a related node. It is half the size of a handle, and needs no generation, because a node is
/// unlinked before its slot is reused.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct NodeLink(u32);

impl NodeLink {
    /// This is past every slot, so the bounds check also tests for it.
    pub const NONE: Self = Self(u32::MAX);

    #[inline]
    pub fn to(node: Option<NodeId>) -> Self {
        node.map_or(Self::NONE, |id| Self(id.index() as u32))
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        self.0 as usize
    }
}

impl Default for NodeLink {
    fn default() -> Self {
        Self::NONE
    }
}

impl Tree {
    #[inline(always)]
    pub(super) fn linked(&self, link: NodeLink) -> Option<NodeId> {
        self.id_in_slot(link.slot())
    }
}

/// The first child and the next sibling, which walks follow, are in `WarmNode`.
#[derive(Clone, Default)]
pub(super) struct NodeLinks {
    pub last_child: NodeLink,
    pub previous_sibling: NodeLink,
    /// The nearest siblings with the same name, if the parent has a name index.
    pub previous_same_name: NodeLink,
    pub next_same_name: NodeLink,
    pub child_count: u32,
    /// Counts the changes to its listed children, other than appending one.
    pub removals: u32,
    /// How many of `child_count` are queued for freeing.
    pub queued_children: u32,
}

/// The first and last child of each name. Those between are linked through `next_same_name`.
pub(super) type NameIndex = FxHashMap<Rc<str>, SameNameList>;

#[derive(Clone, Copy, Default)]
pub(super) struct SameNameList {
    pub first: Option<NodeId>,
    pub last: Option<NodeId>,
}
