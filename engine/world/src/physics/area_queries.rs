//! The public API of areas: starting to monitor, listing overlaps, and exits on freeing.

use super::Physics;
use super::collider::{Collider, kind};
use super::mover_api::wrong_type;
use super::sensor::Sensor;
use crate::collision::GridAabb;
use crate::{Area, NodeId, NodeListStamp, NodeType, TileMap, Tree};

impl Physics {
    /// Makes an Area start monitoring overlaps. Call it when a script connects to one. Other nodes and stale handles
    /// are ignored.
    pub fn start_sensing(&mut self, tree: &mut Tree, area: NodeId) {
        if tree.data::<Area>(area).is_none_or(|area| area.has_listeners) {
            return;
        }
        tree.get_mut::<Area>(area).has_listeners = true;
        // Most areas are connected to on creation, and get their sensor when they are first synced.
        if self.body_of(area).is_none_or(|body| self.store.bodies[body].node != Some(area)) {
            return;
        }
        self.sync(tree);
        let Some(body) = self.body_of(area) else { return };
        self.areas.configure(tree, &self.store, area, body);
        let mut inside = Sensor::new(tree, area, body).overlaps(&mut self.store);
        inside.retain(|&node| self.overlapped_before(tree, [area, node]).unwrap_or(false));
        self.areas.set_initial_overlaps(area, inside);
    }

    /// Whether two overlapping bodies also overlapped when the tick began. `None` if either has only just appeared.
    fn overlapped_before(&self, tree: &Tree, nodes: [NodeId; 2]) -> Option<bool> {
        let store = &self.store;
        let [area, other] = nodes.map(|node| {
            let body =
                self.body_of(node).filter(|&body| !store.is_new(body) && !store.is_newly_enabled(body))?;
            let back = tree.transform_at_tick_start(node).translation - store.bodies[body].position;
            (!tree.ancestry(node).any(|id| tree.snaps(id))).then_some((body, back))
        });
        let ((area, area_back), (other, other_back)) = (area?, other?);
        let overlapped = |collider: &Collider| {
            let position = collider.position + area_back - other_back;
            let region =
                GridAabb::from_center(position + collider.hull.center(), collider.hull.half_extents());
            let mut others = store.colliders_of(other).chain(store.tiles_of(other, kind::ANY, region));
            others.any(|other| other.pair_with(&collider.hull, position).overlaps())
        };
        Some(store.colliders_of(area).any(overlapped))
    }

    /// An area's overlaps as of its last signals: the nodes that have entered and not exited. An area with no
    /// listeners, or that has had no sensor pass, is queried directly.
    pub fn overlapping(&mut self, tree: &mut Tree, area: NodeId) -> Result<Vec<NodeId>, String> {
        self.sync(tree);
        let can_sense = tree.data::<Area>(area).is_some() || tree.data::<TileMap>(area).is_some();
        let Some(body) = self.body_of(area).filter(|_| can_sense) else {
            return Err(wrong_type(tree, area, "overlapping", NodeType::Area));
        };
        Ok(match self.areas.inside(area) {
            Some(inside) => inside.iter().copied().filter(|&node| tree.is_in_game(node)).collect(),
            None => Sensor::new(tree, area, body).overlaps(&mut self.store),
        })
    }

    /// A version stamp for the result of [`overlapping`](Self::overlapping). The handle may be stale.
    pub fn overlap_stamp(&mut self, tree: &mut Tree, area: NodeId) -> NodeListStamp {
        self.sync(tree);
        let moves = if self.areas.inside(area).is_some() { 0 } else { self.store.version };
        tree.stamp([self.areas.version, moves])
    }

    /// Queues the `exited` signals for a subtree that is about to be removed: both for its nodes that are in areas,
    /// and for the nodes in its areas. Each is sent once. The handle may be stale.
    pub fn exits_before_free(&mut self, tree: &Tree, root: NodeId) {
        self.areas.exit_all(tree, root);
    }
}
