//! Deferred freeing, as Godot's `queue_free`: a freed node leaves the game at once, and is removed at the end of the
//! tick.

use super::{State, Tree};
use crate::NodeId;

impl Tree {
    /// Queues a subtree for freeing. It leaves its groups, physics and its parent's listed children. The links within
    /// the subtree do not change. Accepts any handle.
    pub fn doom(&mut self, root: NodeId) {
        let Some(parent) = self.alive(root).then(|| self.parent(root)).flatten() else { return };
        if self.is_unlisted(root) {
            return;
        }
        let mut next = Some(root);
        while let Some(id) = next {
            let was_staying = self.is_staying(id);
            if was_staying {
                self.hot_mut(id).state = State::BelowDoomed;
                self.note_changed(id);
                for group in &self.cold(id).common.clone().groups {
                    self.withdraw(id, group);
                }
            }
            next = self.step(root, id, was_staying);
        }
        self.hot_mut(root).state = State::Doomed;
        let links = &mut self.cold_mut(parent).links;
        links.doomed_children += 1;
        links.departures = links.departures.wrapping_add(1);
    }

    /// Whether it is alive, and neither it nor an ancestor is queued for freeing. Accepts any handle.
    #[inline]
    pub fn is_staying(&self, id: NodeId) -> bool {
        self.state(id) == Some(State::Alive)
    }

    /// Whether it or an ancestor is queued for freeing. Accepts any handle.
    #[inline]
    pub fn is_doomed(&self, id: NodeId) -> bool {
        self.alive(id) && !self.is_staying(id)
    }

    /// Whether the node itself is queued for freeing, so that its parent does not list it among its children.
    #[inline]
    pub fn is_unlisted(&self, id: NodeId) -> bool {
        self.hot(id).state == State::Doomed
    }

    /// Cancels the freeing of a node that is being stashed, so that it can be restored complete.
    pub(super) fn undo_doom(&mut self, id: NodeId) {
        self.cold_mut(id).links.doomed_children = 0;
        if self.is_doomed(id) {
            self.hot_mut(id).state = State::Alive;
            for group in &self.cold(id).common.clone().groups {
                self.enrol(id, group);
            }
        }
    }
}
