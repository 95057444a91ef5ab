//! Adding and removing nodes.

use super::links::Links;
use super::prototype::{Mould, Prototype};
use super::{Head, Node, State, Tree};
use crate::{NodeData, NodeId, NodeType};

/// Far above any playable scene; it stops a script that adds nodes without end before memory runs out.
pub const MAX_NODES: usize = 1_000_000;
/// Levels below the top.
pub const MAX_DEPTH: usize = 256;
/// Names of freed nodes that are kept for error messages after their slots are taken.
const FREED_NAMES_KEPT: usize = 4096;

impl Head {
    pub(super) fn new(id: NodeId, prototype: &Prototype, depth: u16, tick: u32) -> Self {
        Self {
            id,
            state: State::Alive,
            snaps: true,
            depth,
            stamp: tick,
            physical: prototype.data.node_type().is_physical().into(),
            mould: prototype.mould,
            position: prototype.local.position,
            previous_position: prototype.local.position,
            next_sibling: None,
        }
    }
}

impl Node {
    pub(super) fn new(prototype: &Prototype, tick: u32) -> Self {
        Self {
            data: prototype.data.clone(),
            change: 0,
            pose_stamp: tick,
            has_had_body_below: false,
            links: Links::default(),
            common: prototype.common.clone(),
            pose: prototype.local.pose(),
            previous_pose: prototype.local.pose(),
            turn: prototype.turn,
            blueprint: None,
        }
    }
}

impl Tree {
    /// Adds a last child with its type's name and defaults. Takes any handle.
    pub fn add(&mut self, parent: NodeId, node_type: NodeType) -> Result<NodeId, String> {
        self.check_room(parent, 1, 1)?;
        let prototype = self.defaults[node_type as usize].clone();
        Ok(self.insert(parent, &prototype))
    }

    /// Whether `count` more nodes, `height` levels of them, fit under `parent`.
    pub(crate) fn check_room(&self, parent: NodeId, count: usize, height: usize) -> Result<(), String> {
        self.check(parent)?;
        if self.node_count() + count > MAX_NODES {
            return Err(format!("too many nodes: a game has at most {MAX_NODES}"));
        }
        if self.depth(parent) + height > MAX_DEPTH {
            return Err(format!("nodes are nested too deeply: the limit is {MAX_DEPTH} levels"));
        }
        Ok(())
    }

    /// A start for nodes like this one. With another type, it keeps only what every node has.
    pub(crate) fn prototype_of(&self, id: NodeId, node_type: NodeType) -> Prototype {
        let Node { turn, common, data, .. } = self.node(id);
        let data = if data.node_type() == node_type { data.clone() } else { node_type.default_data() };
        Prototype { local: self.local(id), turn: *turn, common: common.clone(), data, mould: Mould::new() }
    }

    /// Call [`check_room`](Self::check_room) first.
    pub(crate) fn insert(&mut self, parent: NodeId, prototype: &Prototype) -> NodeId {
        let (depth, node) = (self.head(parent).depth + 1, Node::new(prototype, self.tick));
        let id = if let Some(index) = self.free_slots.pop() {
            let (head, slot) = (&mut self.heads[index as usize], &mut self.nodes[index as usize]);
            if self.freed_names.len() == FREED_NAMES_KEPT {
                self.freed_names.pop_front();
            }
            self.freed_names.push_back((head.id, slot.common.name.clone()));
            (*head, *slot) = (Head::new(head.id.next_in_slot(), prototype, depth, self.tick), node);
            head.id
        } else {
            let id = NodeId::first_in_slot(self.nodes.len());
            self.heads.push(Head::new(id, prototype, depth, self.tick));
            self.nodes.push(node);
            id
        };
        if self.is_doomed(parent) {
            self.head_mut(id).state = State::BelowDoomed;
        }
        self.attach(id, parent, None);
        for group in &prototype.common.groups {
            self.enrol(id, group);
        }
        if self.node_type(id).is_listed() {
            self.listed.entry(self.node_type(id)).or_default().insert(id);
            self.file_claim(id);
        }
        self.note_added(id);
        id
    }

    /// Frees a node and all below it, and returns them, parents first. Nodes that a reload shelved under
    /// them go too, and end the list. Takes any handle.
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
            self.note_removed(id);
            if let Some(aside) = self.asides.remove(&id) {
                removed.extend(aside.shelved().flat_map(|(shelved, _)| self.walk(shelved)));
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
        for group in &self.node(id).common.clone().groups {
            self.withdraw(id, group);
        }
        if self.name_indexes.remove(&id).is_some() {
            self.ranks.remove(&id);
        }
        if self.node_type(id) == NodeType::TileMap {
            self.placed_objects.remove(&id);
        }
        if let Some(listed) = self.listed.get_mut(&self.node_type(id)) {
            listed.remove(&id);
            self.drop_claim(id);
        }
        let head = self.head_mut(id);
        (head.state, head.physical, head.next_sibling) = (State::Freed, 0, None);
        let node = self.altered(id);
        (node.data, node.links, node.blueprint) = (NodeData::Node, Links::default(), None);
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
        let difference = self.head(id).physical as i32 * sign;
        let mut above = self.parent(id).filter(|_| difference != 0);
        let has_body = self.node(id).has_had_body_below || self.node(id).data.body().is_some();
        while let Some(ancestor) = above {
            self.node_mut(ancestor).has_had_body_below |= has_body;
            let head = self.head_mut(ancestor);
            head.physical = head.physical.saturating_add_signed(difference);
            above = self.parent(ancestor);
        }
    }

    /// Takes any handle. The name of a freed node is remembered for a good while.
    pub fn remembered_name(&self, id: NodeId) -> Option<&str> {
        match self.heads.get(id.index()) {
            Some(head) if head.id == id => Some(&self.node(id).common.name),
            _ => self.freed_names.iter().rfind(|(freed, _)| *freed == id).map(|(_, name)| &**name),
        }
    }

    #[cold]
    pub fn freed_message(&self, id: NodeId) -> String {
        match self.remembered_name(id) {
            Some(name) if self.is_shelved(id) => {
                format!("node `{name}` has been freed: its scene file no longer has it")
            }
            Some(name) => format!("node `{name}` has been freed"),
            None => "this node has been freed".into(),
        }
    }
}
