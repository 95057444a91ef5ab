//! What a game can ask of areas.

use super::Physics;
use super::moves::wrong_type;
use crate::{Area, NodeId, NodeType, TileMap, Tree};

impl Physics {
    /// Call it when a script takes an interest in what a node senses. Takes any handle.
    pub fn heed(&mut self, tree: &mut Tree, node: NodeId) {
        if tree.data::<Area>(node).is_none_or(|area| area.is_heeded) {
            return;
        }
        tree.get_mut::<Area>(node).is_heeded = true;
        self.areas.wake(&self.store, node);
    }

    /// What an Area held when its signals were last sent: all that has entered and not exited. Until it has
    /// sensed once, what it overlaps now.
    pub fn overlapping(&mut self, tree: &mut Tree, area: NodeId) -> Result<Vec<NodeId>, String> {
        if tree.data::<Area>(area).is_none() && tree.data::<TileMap>(area).is_none() {
            return Err(wrong_type(tree, area, "overlapping", NodeType::Area));
        }
        self.heed(tree, area);
        if let Some(inside) = self.areas.inside(area) {
            return Ok(inside.iter().copied().filter(|&node| tree.alive(node)).collect());
        }
        let is_known = self.body_of(area).is_some_and(|body| self.store.colliders[body].node == Some(area));
        if !is_known && tree.snaps(area) {
            self.asked_early.insert(area);
        }
        self.sync(tree);
        Ok(self.areas.overlaps(&mut self.store, area))
    }

    /// How many have entered an area and not exited, alive or not. It is `None` while the area rests, and until it
    /// has sensed. Takes any handle.
    pub fn overlap_count(&self, area: NodeId) -> Option<usize> {
        self.areas.inside(area).map(<[NodeId]>::len)
    }

    /// Queues the `exited` signals that are due because a node and all below it are about to be removed: both
    /// for such nodes in areas, and for what is in such areas. Each is given once. Takes any handle.
    pub fn exits_before_free(&mut self, tree: &Tree, root: NodeId) {
        self.areas.exit_all(tree, &self.store, root);
    }
}
