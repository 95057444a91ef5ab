//! The narrow phase: overlap, distance, sweep (shape cast) and raycast tests between two convex hulls.
//!
//! Each test shrinks the moving hull to a point and inflates the fixed one by it, which gives their Minkowski
//! sum. `boxes`, `polygons` and `ellipses` each answer two questions about one family of sums: where a line
//! enters it, and how far a point is from it.

use glam::DVec2;

use super::minkowski::{HullPair, RayEntry, Separation};
use super::{DISTANCE_EPSILON, LINEAR_SLOP, boxes, ellipses, polygons};

/// The cosine by which a direction must oppose a normal to lead inward rather than along.
const INWARD: f64 = 1e-9;

/// The first contact of a sweep: its time of impact, as a distance.
#[derive(Clone, Copy, Debug)]
pub struct Impact {
    /// How far the hull gets, in pixels.
    pub distance: f64,
    pub normal: DVec2,
    /// How far it would go before it penetrates by `LINEAR_SLOP`. Negative if it is deeper already.
    pub deep_distance: f64,
}

impl Impact {
    /// Whether this impact comes first. At a seam, the mover touches the surface and the internal edge of the
    /// next collider at once. The tie goes to the one that it would penetrate first, which is the surface.
    #[inline]
    pub fn precedes(&self, other: &Self) -> bool {
        if (self.distance - other.distance).abs() > DISTANCE_EPSILON {
            self.distance < other.distance
        } else {
            self.deep_distance < other.deep_distance
        }
    }

    /// Whether the two overlapped by more than `LINEAR_SLOP` before the sweep began.
    #[inline]
    pub fn began_inside(&self) -> bool {
        self.deep_distance < 0.0
    }
}

impl HullPair<'_> {
    #[inline]
    pub fn separation(&self) -> Separation {
        if self.is_boxes() { boxes::separation(self) } else { self.polygon_separation() }
    }

    /// The separation, if it is less than `limit`.
    #[inline(always)]
    pub fn closer_than(&self, limit: f64) -> Option<Separation> {
        if !self.may_be_within(limit) {
            return None;
        }
        Some(self.separation()).filter(|separation| separation.distance < limit)
    }

    /// A cheap rejection test, with no branch or square root. False only if the gap is certainly `limit` or more.
    #[inline]
    pub fn may_be_within(&self, limit: f64) -> bool {
        let beyond = self.point.abs() - (self.moving.half_size + self.fixed.half_size);
        let (outside, reach) = (beyond + beyond.abs(), self.radius + limit);
        (beyond.x < reach) & (beyond.y < reach) & (outside.length_squared() <= 4.0 * reach * reach)
    }

    /// Whether the two penetrate, rather than only touch.
    #[inline(always)]
    pub fn overlaps(&self) -> bool {
        self.closer_than(-DISTANCE_EPSILON).is_some()
    }

    /// Moves `moving` up to `length` in a unit direction. A path that only grazes does not hit,
    /// and hulls that overlap already hit only if the path leads further in.
    #[inline(always)]
    pub fn sweep(&self, direction: DVec2, length: f64) -> Option<Impact> {
        if !self.swept_aabbs_overlap(direction * length) {
            return None;
        }
        let touch = self.entry(direction, self.radius).filter(|touch| touch.distance <= length)?;
        // Grazing is tested on the infinite line, so that it does not depend on the speed.
        let deep = self.entry(direction, self.radius - LINEAR_SLOP)?;
        let normal = if deep.distance < 0.0 {
            let here = self.closer_than(-LINEAR_SLOP / 2.0)?;
            (here.normal.dot(direction) < -INWARD).then_some(here.normal)?
        } else if deep.flat {
            deep.normal
        } else if touch.distance < 0.0 {
            self.separation().normal
        } else {
            touch.normal
        };
        let distance = if touch.distance > 0.0 { touch.distance } else { 0.0 };
        Some(Impact { distance, normal, deep_distance: deep.distance })
    }

    /// The normal of the edge that a path hits when it is lifted off the surface that it slides along. This
    /// avoids ghost collisions: where two colliders join at an angle, the path itself hits the very corner of
    /// the second, and one of the edges there is internal.
    #[inline]
    pub fn exposed_normal(&self, direction: DVec2, surface: DVec2) -> Option<DVec2> {
        if self.is_boxes() {
            return None;
        }
        let lifted = Self { point: self.point + surface * LINEAR_SLOP, ..*self };
        let entry = lifted.polygon_entry(direction, self.radius)?;
        (entry.flat && self.clearance(entry.normal) <= LINEAR_SLOP).then_some(entry.normal)
    }

    /// Like `sweep`, but a graze counts as a hit, and a ray that starts inside hits nothing.
    #[inline]
    pub fn raycast(&self, direction: DVec2, length: f64) -> Option<Separation> {
        let entry = self.entry(direction, self.radius)?;
        (-DISTANCE_EPSILON..=length)
            .contains(&entry.distance)
            .then(|| Separation { distance: entry.distance.max(0.0), normal: entry.normal })
    }

    /// How far `moving` must go in a unit direction to come out on the far side of `fixed`.
    pub fn exit_distance(&self, direction: DVec2) -> f64 {
        self.entry(-direction, self.radius).map_or(0.0, |entry| (-entry.distance).max(0.0))
    }

    /// The middle of the contact, relative to the owner of `fixed`.
    #[inline(always)]
    pub fn contact_point(&self, normal: DVec2) -> DVec2 {
        if self.moving.is_circle() {
            self.fixed.center + self.point - normal * self.moving.radius
        } else if self.is_boxes() {
            self.fixed.center + boxes::contact_point(self, normal)
        } else {
            self.polygon_contact_point(normal)
        }
    }

    fn polygon_contact_point(self, normal: DVec2) -> DVec2 {
        let [start, end] = self.contact_span(normal);
        normal * self.fixed.support_distance(normal) + normal.perp() * ((start + end) / 2.0)
    }

    /// The place where the two touch that is nearest to a point. Both are relative to the owner of `fixed`.
    pub fn contact_point_near(&self, normal: DVec2, point: DVec2) -> DVec2 {
        let ([start, end], across) = (self.contact_span(normal), normal.perp());
        let place = if start < end { point.dot(across).clamp(start, end) } else { (start + end) / 2.0 };
        normal * self.fixed.support_distance(normal) + across * place
    }

    /// The ends of where the two touch, measured across the normal.
    fn contact_span(&self, normal: DVec2) -> [f64; 2] {
        let across = normal.perp();
        let shift = (self.point + self.fixed.center - self.moving.center).dot(across);
        let (moving, fixed) = (self.moving.face_span(-normal, across), self.fixed.face_span(normal, across));
        [fixed.0.max(moving.0 + shift), fixed.1.min(moving.1 + shift)]
    }

    /// Whether the swept AABB of `moving` intersects the AABB of `fixed`.
    #[inline]
    fn swept_aabbs_overlap(&self, motion: DVec2) -> bool {
        let half_motion = motion * 0.5;
        let beyond = (self.point + half_motion).abs()
            - half_motion.abs()
            - self.moving.half_size
            - self.fixed.half_size;
        beyond.x <= self.radius + DISTANCE_EPSILON && beyond.y <= self.radius + DISTANCE_EPSILON
    }

    #[inline]
    fn is_boxes(&self) -> bool {
        self.moving.polygon.is_none() && self.fixed.polygon.is_none()
    }

    fn has_ellipse(&self) -> bool {
        self.moving.ellipse().is_some() || self.fixed.ellipse().is_some()
    }

    /// Where the line enters the Minkowski sum of the cores, inflated by `radius`, which may be negative.
    #[inline(always)]
    fn entry(&self, direction: DVec2, radius: f64) -> Option<RayEntry> {
        if self.is_boxes() {
            boxes::entry(self, direction, radius)
        } else {
            self.polygon_entry(direction, radius)
        }
    }

    #[inline(never)]
    fn polygon_entry(self, direction: DVec2, radius: f64) -> Option<RayEntry> {
        if self.has_ellipse() {
            ellipses::entry(&self, direction, radius)
        } else {
            polygons::entry(&self, direction, radius)
        }
    }

    #[inline(never)]
    fn polygon_separation(self) -> Separation {
        if self.has_ellipse() { ellipses::separation(&self) } else { polygons::separation(&self) }
    }
}
