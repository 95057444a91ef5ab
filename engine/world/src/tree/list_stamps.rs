//! Version stamps for caches of a node's children and of a group's members.

use super::Tree;
use crate::NodeId;

/// Equal stamps mean equal lists.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeListStamp {
    /// While this stays the same, the list has only gained nodes at its end and lost those in `departures`.
    pub version: [u64; 3],
    pub removals: u32,
    /// No less than the list's length.
    pub count: usize,
}

impl Tree {
    /// The stamp of the children that are not queued for freeing.
    pub fn children_stamp(&self, id: NodeId) -> NodeListStamp {
        let links = &self.cold(id).links;
        let count = (links.child_count - links.queued_children) as usize;
        NodeListStamp { removals: links.removals, count, ..self.stamp([0, 0]) }
    }

    pub fn group_stamp(&self, name: &str) -> NodeListStamp {
        let Some(group) = self.groups.get(name) else { return self.stamp([0, 0]) };
        NodeListStamp {
            removals: group.removals,
            count: group.positions.len(),
            ..self.stamp([group.version, 0])
        }
    }

    /// The stamp of a list that has its own versions. It also changes when the tree is copied or nodes are stashed.
    pub(crate) fn stamp(&self, [first, second]: [u64; 2]) -> NodeListStamp {
        NodeListStamp { version: [self.branch.0, first, second], removals: 0, count: 0 }
    }
}
