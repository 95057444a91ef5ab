//! What a game can ask of areas.

use super::moves::wrong_type;
use super::{Physics, Signal};
use crate::{Area, NodeId, NodeType, TileMap, Tree};

impl Physics {
    /// Call it when a script takes an interest in what a node senses. Takes any handle.
    pub fn heed(&mut self, tree: &mut Tree, node: NodeId) {
        if tree.data::<Area>(node).is_none_or(|area| area.is_heeded) {
            return;
        }
        tree.get_mut::<Area>(node).is_heeded = true;
        let is_known = self.body_of(node).is_some_and(|body| self.store.colliders[body].node == Some(node));
        if is_known && !self.areas.is_sensing(node) {
            self.sync(tree);
            if let Some(body) = self.body_of(node) {
                self.areas.wake(tree, &mut self.store, node, body);
            }
        }
    }

    /// What an Area held when its signals were last sent: all that has entered and not exited.
    pub fn overlapping(&mut self, tree: &mut Tree, area: NodeId) -> Result<Vec<NodeId>, String> {
        if tree.data::<Area>(area).is_none() && tree.data::<TileMap>(area).is_none() {
            return Err(wrong_type(tree, area, "overlapping", NodeType::Area));
        }
        self.heed(tree, area);
        Ok(self.areas.inside(area).iter().copied().filter(|&node| tree.alive(node)).collect())
    }

    /// How many have entered an area and not exited, alive or not. Takes any handle.
    pub fn overlap_count(&self, area: NodeId) -> usize {
        self.areas.inside(area).len()
    }

    /// The `exited` signals that are due because a node and all below it are about to be removed: both
    /// for such nodes in areas, and for what is in such areas. Each is given once. Takes any handle.
    pub fn exits_before_free(&mut self, tree: &Tree, root: NodeId) -> Vec<Signal> {
        self.areas.exit_all(tree, root)
    }
}
