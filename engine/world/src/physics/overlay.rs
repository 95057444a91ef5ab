//! What drawing reads of physics: outlines and contacts for the collision overlay, and occluders for shadows.
//! Reading it has no side effects.

use glam::DVec2;

use super::Physics;
use super::collider::{Collider, kind};
use crate::collision::{CollisionFilter, GridAabb};
use crate::{CharacterMover, Contact, NodeId, Tree};

/// One collider's outline, as a closed loop in world space. A segment has two points.
#[derive(Clone, Debug)]
pub struct ColliderOutline {
    /// The body that it belongs to.
    pub node: NodeId,
    pub points: Vec<DVec2>,
    /// For a one-way shape, the direction in which its solid side faces.
    pub one_way: Option<DVec2>,
}

impl Physics {
    /// The outlines that overlap the box from `low` to `high`, as of the last sync.
    pub fn outlines(&self, tree: &Tree, low: DVec2, high: DVec2) -> impl Iterator<Item = ColliderOutline> {
        let tiles = self.store.all_tiles(GridAabb::from_center((low + high) / 2.0, (high - low) / 2.0));
        self.store.colliders.iter().chain(tiles).filter_map(move |collider| {
            let node = collider.node.filter(|&node| tree.alive(node))?;
            let (center, extent) = collider.bounds();
            ((center + extent).cmpge(low).all() && (center - extent).cmple(high).all()).then(|| {
                ColliderOutline {
                    node,
                    points: outline_of(collider),
                    one_way: collider.is_one_way.then_some(collider.one_way_normal),
                }
            })
        })
    }

    /// The ids of the convex colliders that may block light within that reach of a point.
    pub(crate) fn occluders(&self, center: DVec2, reach: DVec2) -> Vec<u32> {
        let filter = CollisionFilter { layers: u64::MAX, kinds: kind::WALL | CollisionFilter::ANY_LAYERS };
        let mut ids = Vec::new();
        self.store.query_aabb(filter, GridAabb::from_center(center, reach), |id| ids.push(id));
        ids.sort_unstable();
        ids.dedup();
        ids.retain(|&id| !self.store.collider(id).is_one_way);
        ids
    }

    pub(crate) fn occluder_outline(&self, id: u32) -> Vec<DVec2> {
        outline_of(self.store.collider(id))
    }

    /// The contacts of every mover's last move, and those of the rigid bodies.
    pub fn contacts(&self, tree: &Tree) -> Vec<Contact> {
        let movers =
            self.store.bodies.iter().filter_map(|body_data| tree.data::<CharacterMover>(body_data.node?));
        let mut contacts: Vec<_> = movers.flat_map(|mover| &mover.last_move.contacts).copied().collect();
        if let Some(dynamics) = &self.dynamics {
            dynamics.add_contacts(&mut contacts);
        }
        contacts
    }
}

fn outline_of(collider: &Collider) -> Vec<DVec2> {
    collider.hull.boundary().into_iter().map(|point| point + collider.position).collect()
}
