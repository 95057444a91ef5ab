//! An index of the subtrees in which the pointer can hit something, so that hit testing skips the rest of the tree.

use super::Tree;
use crate::NodeId;

impl Tree {
    #[inline]
    pub(crate) fn holds_pointer_targets(&self, id: NodeId) -> bool {
        self.holds_pointer_targets.contains(id.index())
    }

    /// Marks a node and its ancestors. A mark lasts until its node is freed.
    pub(crate) fn mark_pointer_target(&mut self, id: NodeId) {
        let mut next = Some(id);
        while let Some(id) = next {
            self.holds_pointer_targets.grow_and_insert(id.index());
            next = self.parent(id).filter(|&parent| !self.holds_pointer_targets(parent));
        }
    }

    #[inline]
    pub(super) fn unmark_pointer_target(&mut self, id: NodeId) {
        if self.holds_pointer_targets(id) {
            self.holds_pointer_targets.remove(id.index());
        }
    }
}
