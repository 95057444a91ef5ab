//! What collision needs to hear from the tree.

use super::Tree;
use super::change::PhysicsChange;
use crate::NodeId;

impl Tree {
    #[inline]
    pub fn has_physics_changes(&self) -> bool {
        !self.physics_changes.is_empty()
    }

    /// Whether a physical property of it has changed since the last drain.
    pub(crate) fn has_changed(&self, id: NodeId) -> bool {
        let entry = (self.node(id).change as usize).checked_sub(1);
        entry.is_some_and(|entry| self.physics_changes[entry].changed)
    }

    /// How many bodies and shapes there are in a subtree, its root included.
    #[inline]
    pub fn physical_count(&self, id: NodeId) -> usize {
        self.head(id).physical as usize
    }

    /// Replaces the contents of `changes` with one entry for each body or shape that changed, in the order of
    /// first change. A removal comes before the addition that takes its slot, and a node that came and went
    /// is left out.
    pub fn drain_physics_changes(&mut self, changes: &mut Vec<PhysicsChange>) {
        for index in 0..self.physics_changes.len() {
            let change = self.physics_changes[index];
            if change.moved_locally && self.node(change.node).has_had_body_below {
                self.pass_move_down(change);
            }
        }
        changes.clear();
        std::mem::swap(changes, &mut self.physics_changes);
        changes.retain(|change| {
            if change.removed {
                return !change.added;
            }
            let node = self.node_mut(change.node);
            node.change = 0;
            node.data.node_type().is_physical()
        });
    }

    fn pass_move_down(&mut self, from: PhysicsChange) {
        let mut next = self.first_child(from.node);
        while let Some(id) = next {
            let mut descend = false;
            if self.head(id).physical > 0 {
                let change = self.change_of(id);
                // A node already marked has passed the move down, or will in its own turn.
                descend = !change.moved || (from.teleported && !change.teleported);
                change.moved = true;
                change.teleported |= from.teleported;
            }
            next = self.step(from.node, id, descend);
        }
    }

    /// Tells collision that a physical property of a body or a shape has changed.
    pub fn note_changed(&mut self, id: NodeId) {
        if self.is_in_physics(id) {
            self.change_of(id).changed = true;
        }
    }

    pub(super) fn note_added(&mut self, id: NodeId) {
        if self.is_in_physics(id) {
            self.change_of(id).added = true;
        }
    }

    pub(super) fn note_removed(&mut self, id: NodeId) {
        if self.is_in_physics(id) || self.node(id).change != 0 {
            // Collision never knew a node that is not physical, so that one counts as having come and gone.
            let unknown = !self.is_in_physics(id);
            let change = self.change_of(id);
            *change =
                PhysicsChange { added: change.added || unknown, removed: true, ..PhysicsChange::none(id) };
            self.node_mut(id).change = 0;
        }
    }

    /// Only for a node with something physical in its subtree.
    #[inline(never)]
    pub(super) fn note_moved(&mut self, id: NodeId, teleported: bool) {
        let change = self.change_of(id);
        change.moved = true;
        change.moved_locally = true;
        change.teleported |= teleported;
    }

    fn is_in_physics(&self, id: NodeId) -> bool {
        self.alive(id) && self.node_type(id).is_physical()
    }

    #[inline]
    fn change_of(&mut self, id: NodeId) -> &mut PhysicsChange {
        let node = &mut self.nodes[id.index()];
        if node.change == 0 {
            self.physics_changes.push(PhysicsChange::none(id));
            node.change = self.physics_changes.len() as u32;
        }
        &mut self.physics_changes[node.change as usize - 1]
    }
}
