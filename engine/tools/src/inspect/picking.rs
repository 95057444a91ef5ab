//! Mouse picking: finds the nodes at a point on screen.

use glam::DVec2;
use hotfoot_game::host::HostAccess;
use hotfoot_world::draw::{ScreenBounds, View};
use hotfoot_world::{NodeId, NodeType, Tree};

use super::Inspection;

impl Inspection<'_> {
    /// The area that a node covers on screen. `view` is the camera's.
    pub fn footprint(self, id: NodeId, view: View, alpha: f64) -> ScreenBounds {
        let state = self.vm.state();
        state.tree.screen_bounds(id, view, alpha, state.canvases.get(&id))
    }

    /// The visible nodes within `reach` of a point, in screen units. The smallest come first, as they are the
    /// hardest to hit, and a body comes before the sprite or shape that was hit on it.
    pub fn nodes_at(self, point: DVec2, reach: f64, view: View) -> Vec<NodeId> {
        let tree = self.tree();
        let (mut hits, mut walk) = (Vec::new(), tree.walk(tree.top()));
        while let Some(id) = walk.next() {
            if !tree.visible(id) {
                walk.skip_children();
            } else if id != tree.top() {
                let footprint = self.footprint(id, view, 1.0);
                let distance = footprint.distance_to(point);
                // A node with no size ranks after anything visible at that point, except a tile map.
                let is_seen = footprint.area() > 0.0;
                let rank = (tree.node_type(id) == NodeType::TileMap, !is_seen, distance > 0.0);
                hits.extend((distance <= reach).then_some((rank, footprint.area(), id)));
            }
        }
        // On a tie, the node that is drawn last comes first.
        hits.reverse();
        hits.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let mut seen = std::collections::BTreeSet::new();
        let nodes = hits.into_iter().flat_map(|(_, _, id)| pick_owner(&tree, id).into_iter().chain([id]));
        nodes.filter(|&id| seen.insert(id)).collect()
    }
}

/// The body or scripted node that this node is a plain part of, such as the body of a sprite or a shape.
fn pick_owner(tree: &Tree, id: NodeId) -> Option<NodeId> {
    use NodeType::{AnimatedSprite, CollisionShape, Node, Sprite, TileMap};
    let is_plain = |&id: &NodeId| {
        matches!(tree.node_type(id), Node | Sprite | AnimatedSprite | CollisionShape)
            && tree.script(id).is_none()
    };
    let found = tree.ancestry(id).find(|id| !is_plain(id))?;
    (tree.depth(found) > 1 && tree.node_type(found) != TileMap).then_some(found)
}
