//! Shape casts: a circle or a rectangle swept along a line.

use glam::{DAffine2, DVec2};

use super::Physics;
use super::collider::{Collider, kind};
use super::hooks::ONE_WAY_ANGLE;
use super::queries::{RayHit, check_in_range};
use crate::collision::{GridAabb, Hull, Impact, LINEAR_SLOP, Shape};
use crate::{Contact, Tree, Value};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShapeHit {
    pub hit: RayHit,
    /// The shape's centre when it touches.
    pub position: DVec2,
}

impl ShapeHit {
    /// As scripts see it: a ray's hit with `position`.
    pub fn entries(self) -> [(&'static str, Value); 5] {
        let [node, point, normal, distance] = self.hit.entries();
        [node, point, normal, distance, ("position", self.position.into())]
    }
}

impl Physics {
    /// The first body that a circle meets as its centre goes between two points. It passes what a ray would.
    pub fn cast_circle(
        &mut self,
        tree: &mut Tree,
        from: DVec2,
        to: DVec2,
        radius: f64,
        mask: Option<u64>,
    ) -> Result<Option<ShapeHit>, String> {
        if radius == 0.0 {
            return Ok(self
                .ray(tree, from, to, mask)?
                .map(|hit| ShapeHit { hit, position: hit.contact.point }));
        }
        self.cast_shape(tree, [from, to], Shape::Circle { radius }, mask)
    }

    /// The same for an axis-aligned rectangle.
    pub fn cast_rectangle(
        &mut self,
        tree: &mut Tree,
        from: DVec2,
        to: DVec2,
        size: DVec2,
        mask: Option<u64>,
    ) -> Result<Option<ShapeHit>, String> {
        self.cast_shape(tree, [from, to], super::queries::rectangle(size), mask)
    }

    fn cast_shape(
        &mut self,
        tree: &mut Tree,
        [from, to]: [DVec2; 2],
        shape: Shape,
        mask: Option<u64>,
    ) -> Result<Option<ShapeHit>, String> {
        check_in_range("the start of a cast", from)?;
        check_in_range("the end of a cast", to)?;
        let mut hull = Hull::default();
        shape.geometry()?.hulls(&DAffine2::IDENTITY, |only| hull = only);
        let filter = self.prepare_query(tree, mask, kind::SOLID);
        let (direction, mut length) = (to - from).normalize_and_length();
        if length == 0.0 {
            return Ok(None);
        }
        let (store, started_in) = (&self.store, &mut self.candidates);
        let bounds = (from, hull.half_extents() + LINEAR_SLOP);
        started_in.clear();
        store.query_aabb(filter, GridAabb::from_center(bounds.0, bounds.1), |id| {
            let collider = store.collider(id);
            started_in
                .extend(collider.pair_with(&hull, from).closer_than(-LINEAR_SLOP).map(|_| collider.shape));
        });
        // A cast that starts in tiles passes their seams with those that it is in, and hits the rest of the map.
        let is_seam = |tile: &Collider, point: DVec2, center: DVec2| {
            let near = store.tiles_of(
                tile.owner,
                kind::WALL,
                GridAabb::from_center(point, DVec2::splat(LINEAR_SLOP)),
            );
            near.iter().any(|other| {
                other.pair_with(Hull::point(), point).closer_than(LINEAR_SLOP).is_some()
                    && other.pair_with(&hull, center).closer_than(-LINEAR_SLOP).is_some()
            })
        };
        let mut first: Option<(Impact, Contact)> = None;
        store.query_sweep(filter, bounds, direction, length, |id| {
            let collider = store.collider(id);
            let impact = collider.pair_with(&hull, from).sweep(direction, length);
            let Some(impact) = impact.filter(|impact| !impact.began_inside()) else { return length };
            let (normal, center) = (impact.normal + 0.0, from + direction * impact.distance);
            let point = collider.position + collider.pair_with(&hull, center).contact_point(normal);
            let contact = Contact { node: collider.body_node(), point, normal };
            let is_first = |(other, other_contact): (Impact, Contact)| {
                impact.precedes(&other) || (!other.precedes(&impact) && contact.node < other_contact.node)
            };
            if !(started_in.contains(&collider.shape)
                && (!collider.is_tile() || is_seam(collider, point, center)))
                && (!collider.is_one_way || normal.dot(collider.one_way_normal) >= libm::cos(ONE_WAY_ANGLE))
                && first.is_none_or(is_first)
            {
                (first, length) = (Some((impact, contact)), length.min(impact.distance + LINEAR_SLOP));
            }
            length
        });
        Ok(first.map(|(Impact { distance, .. }, contact)| ShapeHit {
            hit: RayHit { contact, distance },
            position: from + direction * distance,
        }))
    }
}
