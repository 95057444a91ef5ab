//! Live edits: a value that the user has set in the inspector while playing, and the node that it is for.

use hotfoot_world::{NodeId, Tree, Value as Plain};

/// Identifies a node so that it can be found again at another point in the timeline.
#[derive(Clone)]
pub(crate) struct NodeLocator {
    pub id: NodeId,
    path: String,
    /// No other node had this path, so a node that has it at another time counts as the same, as after a restart.
    is_unique: bool,
}

impl NodeLocator {
    pub fn of(tree: &Tree, id: NodeId) -> Self {
        let has_duplicate_name = |id| {
            let mut siblings = tree.parent(id).into_iter().flat_map(|parent| tree.children(parent));
            siblings.any(|other| other != id && tree.name(other) == tree.name(id))
        };
        Self { id, path: tree.path(id), is_unique: !tree.ancestry(id).any(has_duplicate_name) }
    }

    pub fn find(&self, tree: &Tree) -> Option<NodeId> {
        if tree.alive(self.id) && tree.path(self.id) == self.path {
            return Some(self.id);
        }
        self.is_unique.then(|| tree.find(tree.top(), &self.path)).flatten()
    }

    pub fn is(&self, other: &Self) -> bool {
        self.path == other.path && (self.id == other.id || (self.is_unique && other.is_unique))
    }
}

pub(crate) struct LiveEdit {
    /// A sequence number, from 1.
    pub number: u64,
    pub target: NodeLocator,
    pub name: String,
    pub value: Plain,
}
