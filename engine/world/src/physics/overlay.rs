//! Debug draw data for the collision overlay: outlines and contacts. Reading it has no side effects.

use glam::DVec2;

use super::Physics;
use crate::collision::GridAabb;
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
                    points: collider
                        .hull
                        .boundary()
                        .into_iter()
                        .map(|point| point + collider.position)
                        .collect(),
                    one_way: collider.is_one_way.then_some(collider.one_way_normal),
                }
            })
        })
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
