//! Dirty tracking for physics: the list of bodies and shapes that were added, removed, moved or edited.

use super::Tree;
use super::change::PhysicsChange;
use super::storage::reserve_if_large;
use crate::{NodeId, NodeType};

impl Tree {
    #[inline]
    pub fn has_physics_changes(&self) -> bool {
        !self.physics_changes.is_empty()
    }

    /// Whether a physical property of it has changed since the last drain.
    pub(crate) fn has_changed(&self, id: NodeId) -> bool {
        let entry = (self.tracking[id.index()].change as usize).checked_sub(1);
        entry.is_some_and(|entry| self.physics_changes[entry].changed)
    }

    /// How many bodies and shapes there are in a subtree, its root included.
    #[inline]
    pub fn physical_count(&self, id: NodeId) -> usize {
        self.tracking[id.index()].physical as usize
    }

    /// Replaces the contents of `changes` with one entry for each body or shape that changed, in the order of
    /// first change. A removal comes before the addition that takes its slot, and a node that came and went
    /// is left out.
    pub fn drain_physics_changes(&mut self, changes: &mut Vec<PhysicsChange>) {
        for index in 0..self.physics_changes.len() {
            let change = self.physics_changes[index];
            if change.moved_locally && self.tracking[change.node.index()].has_had_body_below {
                self.propagate_move(change);
            }
        }
        changes.clear();
        std::mem::swap(changes, &mut self.physics_changes);
        changes.retain(|change| {
            if change.removed {
                return !change.added;
            }
            self.tracking[change.node.index()].change = 0;
            self.node_type(change.node).is_physical()
        });
        for &PhysicsChange { node, .. } in changes.iter().filter(|change| change.added) {
            if self.node_data(node).body().is_some() && self.is_under_control(node) {
                self.laid_out_bodies.insert(node, self.parent_transform(node));
            }
        }
    }

    /// Marks the bodies that layout has moved. Layout is lazy, so nothing announces that, and it is polled once a tick.
    pub(crate) fn mark_moved_by_layout(&mut self) {
        let mut bodies = std::mem::take(&mut self.laid_out_bodies);
        bodies.retain(|&id, _| self.alive(id));
        for (&id, last) in &mut bodies {
            let now = self.parent_transform(id);
            if std::mem::replace(last, now) != now {
                self.mark_moved(id, false);
            }
        }
        self.laid_out_bodies = bodies;
    }

    fn propagate_move(&mut self, from: PhysicsChange) {
        let mut next = self.first_child(from.node);
        while let Some(id) = next {
            let mut descend = false;
            if self.physical_count(id) > 0 {
                let change = self.change_of(id);
                // A node that is already marked has propagated the move, or will when the loop reaches it.
                descend = !change.moved || (from.teleported && !change.teleported);
                change.moved = true;
                change.teleported |= from.teleported;
            }
            next = self.next_in_walk(from.node, id, descend);
        }
    }

    /// Marks a body or a shape dirty, after a change to a physical property.
    pub fn mark_physics_dirty(&mut self, id: NodeId) {
        if self.is_in_physics(id) {
            self.change_of(id).changed = true;
        }
    }

    /// Marks a body or a shape as enabled. Comparing at the next drain would miss one that was disabled since the last.
    pub(super) fn mark_enabled(&mut self, id: NodeId, was_off_its_layers: bool) {
        if self.is_in_physics(id) {
            let change = self.change_of(id);
            (change.changed, change.enabled) = (true, true);
            change.was_off_its_layers |= was_off_its_layers;
            self.mark_body_placed(id);
        }
    }

    pub(super) fn mark_added(&mut self, id: NodeId) {
        if self.is_in_physics(id) {
            reserve_if_large(&mut self.physics_changes);
            self.change_of(id).added = true;
            self.mark_body_placed(id);
        }
    }

    pub(super) fn mark_removed(&mut self, id: NodeId) {
        if self.is_in_physics(id) || self.tracking[id.index()].change != 0 {
            // Physics never saw a node that is not physical, so such a node counts as added and removed.
            let unknown = !self.is_in_physics(id);
            let change = self.change_of(id);
            *change =
                PhysicsChange { added: change.added || unknown, removed: true, ..PhysicsChange::none(id) };
            self.tracking[id.index()].change = 0;
        }
    }

    /// Only for a node with something physical in its subtree.
    #[inline(never)]
    pub(super) fn mark_moved(&mut self, id: NodeId, teleported: bool) {
        self.change_of(id).mark_moved(teleported);
    }

    /// As `mark_moved`, for a change that physics did not make.
    #[inline(never)]
    pub(super) fn mark_position_set(&mut self, id: NodeId) {
        self.change_of(id).mark_moved(false);
        if matches!(self.node_type(id), NodeType::CharacterMover | NodeType::DynamicBody) {
            self.mark_body_placed(id);
        }
    }

    fn is_in_physics(&self, id: NodeId) -> bool {
        self.alive(id) && self.node_type(id).is_physical()
    }

    #[inline]
    fn change_of(&mut self, id: NodeId) -> &mut PhysicsChange {
        let node = &mut self.tracking[id.index()];
        if node.change == 0 {
            self.physics_changes.push(PhysicsChange::none(id));
            node.change = self.physics_changes.len() as u32;
        }
        &mut self.physics_changes[node.change as usize - 1]
    }
}
