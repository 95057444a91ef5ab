//! Nodes that have been freed, and wait for the end of the tick to be removed.

use super::{State, Tree};
use crate::NodeId;

impl Tree {
    /// Takes a subtree out of its groups, out of collision and out of its parent's listed children. Within the
    /// subtree nothing changes. Takes any handle.
    pub fn doom(&mut self, root: NodeId) {
        let Some(parent) = self.alive(root).then(|| self.parent(root)).flatten() else { return };
        if self.is_unlisted(root) {
            return;
        }
        let mut next = Some(root);
        while let Some(id) = next {
            let was_staying = self.is_staying(id);
            if was_staying {
                self.head_mut(id).state = State::BelowDoomed;
                self.note_changed(id);
                for group in &self.node(id).common.clone().groups {
                    self.withdraw(id, group);
                }
            }
            next = self.step(root, id, was_staying);
        }
        self.head_mut(root).state = State::Doomed;
        let links = &mut self.node_mut(parent).links;
        links.doomed_children += 1;
        links.departures = links.departures.wrapping_add(1);
    }

    /// Whether it is alive, and neither it nor a node above it is doomed. Takes any handle.
    #[inline]
    pub fn is_staying(&self, id: NodeId) -> bool {
        self.heads.get(id.index()).is_some_and(|head| head.id == id && head.state == State::Alive)
    }

    /// Whether it or a node above it is doomed. Takes any handle.
    #[inline]
    pub fn is_doomed(&self, id: NodeId) -> bool {
        self.alive(id) && !self.is_staying(id)
    }

    /// Whether it is doomed itself, so that its parent does not list it among its children.
    #[inline]
    pub fn is_unlisted(&self, id: NodeId) -> bool {
        self.head(id).state == State::Doomed
    }

    /// For a node that is being shelved, and so must be able to come back whole.
    pub(super) fn undo_doom(&mut self, id: NodeId) {
        self.node_mut(id).links.doomed_children = 0;
        if self.is_doomed(id) {
            self.head_mut(id).state = State::Alive;
            for group in &self.node(id).common.clone().groups {
                self.enrol(id, group);
            }
        }
    }
}
