//! What drawing reads of physics: outlines and contacts for the collision overlay, and occluders for shadows.
//! Reading it has no side effects.

use glam::DVec2;

use super::Physics;
use super::collider::{Collider, kind};
use crate::collision::{CollisionFilter, GridAabb};
use crate::{CharacterMover, Contact, Joint, NodeId, Tree};

/// One collider's outline, as a closed loop in world space. A segment has two points.
#[derive(Clone, Debug)]
pub struct ColliderOutline {
    /// The body or the joint that it belongs to.
    pub node: NodeId,
    pub points: Vec<DVec2>,
    /// For a one-way shape, the direction in which its solid side faces.
    pub one_way: Option<DVec2>,
}

impl Physics {
    /// The outlines that overlap the box from `low` to `high`, and those of the joints, as of the last sync.
    pub fn outlines(&self, tree: &Tree, low: DVec2, high: DVec2) -> impl Iterator<Item = ColliderOutline> {
        let tiles = self.store.all_tiles(GridAabb::from_center((low + high) / 2.0, (high - low) / 2.0));
        let shapes = self.store.colliders.iter().chain(tiles).filter_map(move |collider| {
            let node = collider.node.filter(|&node| tree.alive(node))?;
            let (center, extent) = collider.bounds();
            ((center + extent).cmpge(low).all() && (center - extent).cmple(high).all()).then(|| {
                ColliderOutline {
                    node,
                    points: outline_of(collider),
                    one_way: collider.is_one_way.then_some(collider.one_way_normal),
                }
            })
        });
        shapes.chain(self.joint_outlines(tree))
    }

    /// For each joint, a line from one body through the anchors to the other, and a diamond at each anchor.
    fn joint_outlines(&self, tree: &Tree) -> Vec<ColliderOutline> {
        /// In pixels.
        const ANCHOR_RADIUS: f64 = 2.0;
        let mut outlines = Vec::new();
        for (&node, record) in &self.joints {
            let Some(anchors) =
                record.anchors().filter(|_| tree.data::<Joint>(node).is_some_and(|it| !it.broken))
            else {
                continue;
            };
            let [a, b] = anchors.map(|anchor| match anchor.body {
                Some((_, body)) => {
                    let transform = self.store.bodies[body].transform();
                    [transform.translation, transform.transform_point2(anchor.point)]
                }
                None => [anchor.point; 2],
            });
            let diamond = |at: DVec2| {
                [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| at + way * ANCHOR_RADIUS)
            };
            for points in [&a[..], &[a[1], b[1]], &b, &diamond(a[1]), &diamond(b[1])] {
                outlines.push(ColliderOutline { node, points: points.to_vec(), one_way: None });
            }
        }
        outlines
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
