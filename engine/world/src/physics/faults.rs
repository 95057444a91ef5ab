//! Errors and warnings about a scene's bodies and shapes. None stops the game: the shape is ignored.

use glam::DAffine2;

use super::Physics;
use crate::collision::{MAX_COORDINATE, in_range};
use crate::{CollisionShape, NodeFault, NodeId, NodeType, Tree};

/// Why a CollisionShape cannot be used, if it cannot. The handle may be stale or of another type.
pub fn shape_fault(tree: &Tree, node: NodeId) -> Option<String> {
    let shape = tree.data::<CollisionShape>(node)?;
    let (name, parent) = (tree.name(node), tree.parent(node)?);
    if tree.body(parent).is_none() {
        return Some(format!(
            "CollisionShape `{name}` does nothing here: its parent must be a CharacterMover, StaticBody, DynamicBody or Area"
        ));
    }
    if shape.disabled {
        return None;
    }
    let why = shape.geometry().and_then(|figure| {
        let transform =
            DAffine2::from_mat2(tree.global_transform(parent).matrix2) * tree.local_transform(node);
        let mut fits = true;
        figure.hulls(&transform, |hull| fits &= in_range(hull.center().abs() + hull.half_extents()));
        if fits { Ok(()) } else { Err(format!("it reaches more than {MAX_COORDINATE} pixels from its body")) }
    });
    why.err().map(|why| format!("CollisionShape `{name}` of `{}` cannot be used: {why}", tree.name(parent)))
}

impl Physics {
    /// The faults that have arisen since the last call and are still there. Call it after each tick: a
    /// script may build a shape in several steps, and only the result counts.
    pub fn take_faults(&mut self, tree: &Tree) -> Vec<NodeFault> {
        self.fault_candidates.sort_unstable();
        self.fault_candidates.dedup();
        let faults = self.fault_candidates.iter().filter_map(|&node| self.fault_of(tree, node)).collect();
        self.fault_candidates.clear();
        faults
    }

    /// Rechecks a shape, a joint, a mover or a map that had a fault. The handle may be stale.
    pub fn fault_of(&self, tree: &Tree, node: NodeId) -> Option<NodeFault> {
        let name = tree.alive(node).then(|| tree.name(node))?;
        let (message, is_warning) = match tree.node_type(node) {
            // A map that has changed is checked again when it is next synced.
            NodeType::TileMap => {
                self.body_of(node)
                    .filter(|&body| self.store.has_too_many_colliders(body) && !tree.has_changed(node))?;
                (format!("`{name}` does not collide: the maps have too many shapes"), false)
            }
            NodeType::Joint => (self.joint_fault(tree, node)?, true),
            NodeType::CharacterMover => {
                if tree.children(node).any(|child| tree.node_type(child) == NodeType::CollisionShape) {
                    return None;
                }
                (format!("`{name}` has no CollisionShape child, so it passes through everything"), true)
            }
            _ => (shape_fault(tree, node)?, false),
        };
        Some(NodeFault { node, message, is_warning })
    }
}
