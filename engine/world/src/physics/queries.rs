//! Space queries: ray casts, shape and point overlaps, and pathfinding. A mask of `None` means every layer.

use glam::{DAffine2, DVec2};

use super::Physics;
use super::collider::{Collider, kind};
use crate::collision::{
    CollisionFilter, DISTANCE_EPSILON, GridAabb, Hull, LINEAR_SLOP, MAX_COORDINATE, Shape, in_range,
};
use crate::{Contact, Layers, NodeId, Tree, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RayHit {
    pub contact: Contact,
    /// From the start of the ray, in pixels.
    pub distance: f64,
}

impl RayHit {
    /// As scripts see it: a contact with `distance`.
    pub fn entries(self) -> [(&'static str, Value); 4] {
        let [node, point, normal] = self.contact.entries();
        [node, point, normal, ("distance", self.distance.into())]
    }
}

pub(super) fn check_in_range(what: &str, point: DVec2) -> Result<(), String> {
    if in_range(point) {
        return Ok(());
    }
    Err(format!(
        "{what} must be within {MAX_COORDINATE} pixels of the origin, but it is {}",
        Value::from(point)
    ))
}

/// A drag selection can have a negative size, and starts with a size of zero.
pub(super) fn rectangle(size: DVec2) -> Shape<'static> {
    Shape::Rectangle {
        size: DVec2::select(size.cmpeq(DVec2::ZERO), DVec2::splat(DISTANCE_EPSILON), size.abs()),
    }
}

impl Physics {
    /// Casts a ray and returns the first body between two points. A ray passes through areas, through any shape that
    /// it starts in, and through a one-way shape unless it comes from above.
    pub fn ray(
        &mut self,
        tree: &mut Tree,
        from: DVec2,
        to: DVec2,
        mask: Option<u64>,
    ) -> Result<Option<RayHit>, String> {
        check_in_range("the start of a ray", from)?;
        check_in_range("the end of a ray", to)?;
        let filter = self.prepare_query(tree, mask, kind::SOLID);
        let (direction, mut length) = (to - from).normalize_and_length();
        if length == 0.0 {
            return Ok(None);
        }
        let (store, started_in) = (&self.store, &mut self.candidates);
        let bounds = (from, DVec2::splat(DISTANCE_EPSILON));
        started_in.clear();
        store.query_aabb(filter, GridAabb::from_center(bounds.0, bounds.1), |id| {
            let pair = store.collider(id).pair_with(Hull::point(), from);
            // A ray that starts on the surface counts as starting inside, unless it points inwards.
            if pair.closer_than(DISTANCE_EPSILON).is_some() && pair.raycast(direction, length).is_none() {
                started_in.push(store.collider(id).shape);
            }
        });
        // Connected tiles count as one shape, but a separate wall of the same map is another.
        let is_still_inside = |collider: &Collider, distance: f64| {
            let before = from + direction * (distance - LINEAR_SLOP).max(0.0);
            let holds = |tile: &&Collider| {
                tile.pair_with(Hull::point(), before).closer_than(DISTANCE_EPSILON).is_some()
            };
            !collider.is_tile()
                || store
                    .tiles_of(collider.owner, kind::WALL, GridAabb::from_center(before, bounds.1))
                    .iter()
                    .any(holds)
        };
        let mut first: Option<(RayHit, f64)> = None;
        store.query_sweep(filter, bounds, direction, length, |id| {
            let collider = store.collider(id);
            if let Some(entry) = collider.pair_with(Hull::point(), from).raycast(direction, length)
                && !(started_in.contains(&collider.shape) && is_still_inside(collider, entry.distance))
                && (!collider.is_one_way || entry.normal.dot(collider.one_way_normal) > LINEAR_SLOP)
            {
                let (distance, normal) = (entry.distance, entry.normal + 0.0);
                let contact =
                    Contact { node: collider.body_node(), point: from + direction * distance, normal };
                let facing = normal.dot(direction);
                let rank = |hit: &RayHit, facing: f64| (hit.distance, facing, hit.contact.node);
                let hit = RayHit { contact, distance };
                if first.is_none_or(|(first, first_facing)| rank(&hit, facing) < rank(&first, first_facing)) {
                    (first, length) = (Some((hit, facing)), length.min(distance + DISTANCE_EPSILON));
                }
            }
            length
        });
        Ok(first.map(|(hit, _)| hit))
    }

    /// The bodies and areas that overlap a circle, in a fixed order.
    pub fn overlap_circle(
        &mut self,
        tree: &mut Tree,
        center: DVec2,
        radius: f64,
        mask: Option<u64>,
    ) -> Result<Vec<NodeId>, String> {
        if radius == 0.0 {
            return self.point(tree, center, mask);
        }
        self.overlap_shape(tree, center, Shape::Circle { radius }, mask)
    }

    /// The bodies and areas that overlap an axis-aligned rectangle, in a fixed order.
    pub fn overlap_rectangle(
        &mut self,
        tree: &mut Tree,
        center: DVec2,
        size: DVec2,
        mask: Option<u64>,
    ) -> Result<Vec<NodeId>, String> {
        self.overlap_shape(tree, center, rectangle(size), mask)
    }

    /// The bodies and areas that have this point in them or on their edge, in a fixed order.
    pub fn point(&mut self, tree: &mut Tree, point: DVec2, mask: Option<u64>) -> Result<Vec<NodeId>, String> {
        check_in_range("the point", point)?;
        Ok(self.closer_than(tree, Hull::point(), point, DISTANCE_EPSILON, mask))
    }

    fn overlap_shape(
        &mut self,
        tree: &mut Tree,
        center: DVec2,
        shape: Shape,
        mask: Option<u64>,
    ) -> Result<Vec<NodeId>, String> {
        check_in_range("the centre", center)?;
        let mut nodes = Vec::new();
        shape.geometry()?.hulls(&DAffine2::IDENTITY, |hull| {
            nodes = self.closer_than(tree, &hull, center, -DISTANCE_EPSILON, mask)
        });
        Ok(nodes)
    }

    fn closer_than(
        &mut self,
        tree: &mut Tree,
        hull: &Hull,
        position: DVec2,
        gap: f64,
        mask: Option<u64>,
    ) -> Vec<NodeId> {
        let filter = self.prepare_query(tree, mask, kind::ANY);
        let mut nodes = Vec::new();
        self.store.query_aabb(
            filter,
            GridAabb::from_center(position, hull.half_extents() + DISTANCE_EPSILON),
            |id| {
                let collider = self.store.collider(id);
                nodes.extend(
                    collider.pair_with(hull, position).closer_than(gap).map(|_| collider.body_node()),
                );
            },
        );
        nodes.sort_unstable();
        nodes.dedup();
        nodes
    }

    pub(super) fn prepare_query(&mut self, tree: &mut Tree, mask: Option<u64>, kinds: u8) -> CollisionFilter {
        self.sync(tree);
        let filter = CollisionFilter { layers: mask.unwrap_or(Layers::ALL), kinds };
        self.store.update_broad_phase(filter);
        filter
    }
}
