//! A pair of hulls as a point and their Minkowski sum, and the results of the tests on it.

use glam::DVec2;

use super::Hull;

/// Two hulls at a given offset. Normals point from `fixed` to `moving`.
#[derive(Clone, Copy)]
pub struct HullPair<'a> {
    pub(super) moving: &'a Hull,
    pub(super) fixed: &'a Hull,
    /// From the centre of `fixed` to that of `moving`.
    pub(super) point: DVec2,
    /// The sum of both radii.
    pub(super) radius: f64,
}

#[derive(Clone, Copy, Debug)]
pub struct Separation {
    /// The gap in pixels, or if negative, the depth of the overlap.
    pub distance: f64,
    pub normal: DVec2,
}

/// Where an infinite line enters a Minkowski sum. The distance is negative if that is behind its start.
#[derive(Clone, Copy)]
pub(super) struct RayEntry {
    pub distance: f64,
    pub normal: DVec2,
    /// Whether it enters through a straight edge.
    pub flat: bool,
}

impl<'a> HullPair<'a> {
    /// `offset` leads from the position of the owner of `fixed` to that of the owner of `moving`.
    #[inline]
    pub fn new(moving: &'a Hull, fixed: &'a Hull, offset: DVec2) -> Self {
        let point = offset + (moving.center - fixed.center);
        Self { moving, fixed, point, radius: moving.radius + fixed.radius }
    }

    /// The same pair, with a margin added round `fixed`.
    #[inline]
    pub fn with_margin(self, padding: f64) -> Self {
        Self { radius: self.radius + padding, ..self }
    }

    /// How far `moving` must go in a unit direction to lie wholly beyond `fixed`.
    pub fn clearance(&self, direction: DVec2) -> f64 {
        (self.support_point(direction) - self.point).dot(direction) + self.radius
    }

    /// The support point of the Minkowski sum in a direction, without the radius.
    pub(super) fn support_point(&self, direction: DVec2) -> DVec2 {
        self.fixed.support_point(direction) - self.moving.support_point(-direction)
    }
}
