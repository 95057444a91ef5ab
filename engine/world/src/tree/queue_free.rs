//! Deferred freeing, as Godot's `queue_free`: a freed node leaves the game at once, and is removed at the end of the
//! tick.

use super::{LayoutChange, NodeState, Tree};
use crate::NodeId;

impl Tree {
    /// Queues a subtree for freeing. It leaves its groups, physics and its parent's listed children. The links within
    /// the subtree do not change. Accepts any handle.
    pub fn queue_free(&mut self, root: NodeId) {
        let Some(parent) = self.alive(root).then(|| self.parent(root)).flatten() else { return };
        if self.is_queued_itself(root) {
            return;
        }
        let mut next = Some(root);
        while let Some(id) = next {
            let was_staying = self.is_in_game(id);
            if was_staying {
                self.hot_mut(id).state = NodeState::AncestorQueuedForFree;
                self.mark_physics_dirty(id);
                for group in &self.cold(id).common.clone().groups {
                    self.remove_member(id, group);
                }
            }
            next = self.next_in_walk(root, id, was_staying);
        }
        self.hot_mut(root).state = NodeState::QueuedForFree;
        self.cached_layout.get_mut().mark(root, LayoutChange::InParent);
        let links = &mut self.cold_mut(parent).links;
        links.queued_children += 1;
        links.removals = links.removals.wrapping_add(1);
    }

    /// Whether it is alive, and neither it nor an ancestor is queued for freeing. Accepts any handle.
    #[inline]
    pub fn is_in_game(&self, id: NodeId) -> bool {
        self.state(id) == Some(NodeState::Alive)
    }

    /// Whether it or an ancestor is queued for freeing. Accepts any handle.
    #[inline]
    pub fn is_queued_for_free(&self, id: NodeId) -> bool {
        self.alive(id) && !self.is_in_game(id)
    }

    /// Whether the node itself is queued for freeing, so that its parent does not list it among its children.
    #[inline]
    pub fn is_queued_itself(&self, id: NodeId) -> bool {
        self.hot(id).state == NodeState::QueuedForFree
    }

    /// Cancels the freeing of a node that is being stashed, so that it can be restored complete.
    pub(super) fn cancel_free(&mut self, id: NodeId) {
        self.cold_mut(id).links.queued_children = 0;
        if self.is_queued_for_free(id) {
            self.hot_mut(id).state = NodeState::Alive;
            for group in &self.cold(id).common.clone().groups {
                self.insert_member(id, group);
            }
        }
    }
}
