//! Adding and removing nodes. Freed slots go on a free list, and get a new generation when they are reused.

use std::rc::Rc;

use super::links::{NodeLink, NodeLinks};
use super::pose::Orientation;
use super::prototype::Prototype;
use super::{NodeState, Tree};
use crate::{NodeData, NodeId, NodeType};

/// Far above any playable scene; it stops a script that adds nodes without end before memory runs out.
pub const MAX_NODES: usize = 1_000_000;
/// The most levels below the top node.
pub const MAX_DEPTH: usize = 256;
/// How many names of freed nodes are remembered for error messages after their slots are reused.
const MAX_FREED_NAMES: usize = 4096;

impl Tree {
    /// Adds a last child with its type's name and defaults. Accepts any handle.
    pub fn add(&mut self, parent: NodeId, node_type: NodeType) -> Result<NodeId, String> {
        self.check_limits(parent, 1, 1)?;
        let prototype = self.defaults[node_type as usize].clone();
        Ok(self.insert(parent, &prototype))
    }

    /// Whether `count` more nodes, `height` levels of them, fit under `parent`.
    pub(crate) fn check_limits(&self, parent: NodeId, count: usize, height: usize) -> Result<(), String> {
        self.check(parent)?;
        if self.node_count() + count > MAX_NODES {
            return Err(format!("too many nodes: a game has at most {MAX_NODES}"));
        }
        if self.depth(parent) + height > MAX_DEPTH {
            return Err(format!("nodes are nested too deeply: the limit is {MAX_DEPTH} levels"));
        }
        Ok(())
    }

    /// A prototype for copies of this node. With another type, only the common properties are copied.
    pub(crate) fn prototype_of(&self, id: NodeId, node_type: NodeType) -> Prototype {
        let data = self.node_data(id);
        Prototype {
            position: self.position(id),
            orientation: Rc::new(Orientation::at_rest(self.local(id).pose())),
            common: self.cold(id).common.clone(),
            data: if data.node_type() == node_type { data.clone() } else { node_type.default_data() },
        }
    }

    /// Call [`check_limits`](Self::check_limits) first.
    pub(crate) fn insert(&mut self, parent: NodeId, prototype: &Prototype) -> NodeId {
        let id = match self.free_slots.pop().and_then(|slot| self.id_in_slot(slot as usize)) {
            Some(freed) => {
                if self.freed_names.len() == MAX_FREED_NAMES {
                    self.freed_names.pop_front();
                }
                self.freed_names.push_back((freed, self.name(freed).clone()));
                freed.next_in_slot()
            }
            None => NodeId::first_in_slot(self.slot_count()),
        };
        self.fill_slot(id, prototype, self.hot(parent).depth + 1);
        if self.is_queued_for_free(parent) {
            self.hot_mut(id).state = NodeState::AncestorQueuedForFree;
        }
        self.attach(id, parent, None);
        for group in &prototype.common.groups {
            self.insert_member(id, group);
        }
        if self.node_type(id).is_listed() {
            self.listed.entry(self.node_type(id)).or_default().insert(id);
            self.insert_claim(id);
            self.edited_joints.extend((self.node_type(id) == NodeType::Joint).then_some(id));
        }
        self.mark_added(id);
        if prototype.data.control().is_some() {
            self.control_added(id);
        }
        id
    }

    /// Frees a node and its descendants, and returns them, parents first. Nodes that a reload stashed under them are
    /// freed too, and end the list. Accepts any handle.
    pub fn remove(&mut self, id: NodeId) -> Vec<NodeId> {
        if !self.alive(id) || id == self.top() {
            return Vec::new();
        }
        self.detach(id);
        self.release_subtree(id)
    }

    pub(super) fn release_subtree(&mut self, root: NodeId) -> Vec<NodeId> {
        let mut removed: Vec<_> = self.walk(root).collect();
        let mut next = 0;
        while let Some(&id) = removed.get(next) {
            self.mark_removed(id);
            if let Some(stash) = self.stashes.remove(&id) {
                removed.extend(stash.stashed_nodes().flat_map(|(stashed, _)| self.walk(stashed)));
            }
            next += 1;
        }
        // Backwards, so that the next subtree of this shape takes the same slots in the same order.
        for &id in removed.iter().rev() {
            self.release(id);
        }
        removed
    }

    fn release(&mut self, id: NodeId) {
        for group in &self.cold(id).common.clone().groups {
            self.remove_member(id, group);
        }
        self.parents_in_file.remove(&id);
        self.unmark_pointer_target(id);
        if self.name_indexes.remove(&id).is_some() {
            self.sibling_orders.remove(&id);
        }
        if self.node_type(id) == NodeType::TileMap {
            self.placed_objects.remove(&id);
        }
        if let Some(listed) = self.listed.get_mut(&self.node_type(id)) {
            listed.remove(&id);
            self.remove_claim(id);
        }
        let hot = self.hot_mut(id);
        (hot.state, hot.parent, hot.data) = (NodeState::Freed, NodeLink::NONE, NodeData::Node);
        let warm = self.warm_mut(id);
        (warm.first_child, warm.next_sibling) = (NodeLink::NONE, NodeLink::NONE);
        let cold = self.cold_mut_dirty(id);
        (cold.links, cold.blueprint) = (NodeLinks::default(), None);
        self.tracking[id.index()].physical = 0;
        self.free_slots.push(id.index() as u32);
    }

    pub(super) fn attach(&mut self, id: NodeId, parent: NodeId, before: Option<NodeId>) {
        self.link(id, parent, before);
        self.count_physical_above(id, 1);
    }

    pub(super) fn detach(&mut self, id: NodeId) {
        self.count_physical_above(id, -1);
        self.unlink(id);
    }

    fn count_physical_above(&mut self, id: NodeId, sign: i32) {
        let difference = self.physical_count(id) as i32 * sign;
        let mut above = self.parent(id).filter(|_| difference != 0);
        let has_body = self.tracking[id.index()].has_had_body_below || self.body(id).is_some();
        while let Some(ancestor) = above {
            let tracking = &mut self.tracking[ancestor.index()];
            tracking.has_had_body_below |= has_body;
            tracking.physical = tracking.physical.saturating_add_signed(difference);
            above = self.parent(ancestor);
        }
    }

    /// Accepts any handle. The names of recently freed nodes are remembered.
    pub fn remembered_name(&self, id: NodeId) -> Option<&str> {
        match self.state(id) {
            Some(_) => Some(self.name(id)),
            None => self.freed_names.iter().rfind(|(freed, _)| *freed == id).map(|(_, name)| &**name),
        }
    }

    #[cold]
    pub fn freed_message(&self, id: NodeId) -> String {
        match self.remembered_name(id) {
            Some(name) if self.is_stashed(id) => {
                format!("node `{name}` has been freed: its scene file no longer has it")
            }
            Some(name) => format!("node `{name}` has been freed"),
            None => "this node has been freed".into(),
        }
    }
}
