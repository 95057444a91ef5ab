//! Convex hulls, the primitive of the narrow phase: their vertices, bounds and support function.

use smallvec::SmallVec;
use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::DISTANCE_EPSILON;

/// Straight lines used to trace a full turn of a curve.
const CURVE_STEPS: usize = 32;

/// A convex core inflated by a radius, placed relative to its owner's position.
///
/// Without a polygon the core is an axis-aligned box. That covers circles, and axis-aligned rectangles and
/// capsules, with no allocation.
#[derive(Clone, Debug, Default)]
pub struct Hull {
    pub(super) center: DVec2,
    /// Half the size of the AABB, not counting `radius`.
    pub(super) half_size: DVec2,
    pub(super) radius: f64,
    pub(super) polygon: Option<Arc<HullPolygon>>,
}

/// A turning box is rebuilt in each tick, so its vertices take no allocation of their own.
type Vertices = SmallVec<[HullVertex; 4]>;

#[derive(Clone, Debug)]
pub(super) struct HullPolygon {
    /// Relative to the hull's centre, sorted by `HullVertex::pseudo_angle`.
    vertices: Vertices,
    /// Maps the unit circle to an ellipse by which the core is inflated.
    ellipse: Option<DMat2>,
}

/// A vertex of a core, and the normal of the edge from it to the next vertex. An edge may have zero length.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HullVertex {
    pub point: DVec2,
    pub normal: DVec2,
    /// A pseudo-angle for sorting: it rises with the normal's angle, from 0 to 4 in a full turn.
    pub pseudo_angle: f64,
}

impl HullVertex {
    fn new(point: DVec2, normal: DVec2) -> Self {
        let fraction = normal.x / (normal.x.abs() + normal.y.abs());
        Self { point, normal, pseudo_angle: if normal.y >= 0.0 { 1.0 - fraction } else { 3.0 + fraction } }
    }
}

impl Hull {
    /// A hull of no size, for rays and point tests.
    pub fn point() -> &'static Self {
        static POINT: Hull = Hull::rounded_box(DVec2::ZERO, DVec2::ZERO, 0.0);
        &POINT
    }

    pub const fn rounded_box(center: DVec2, half: DVec2, radius: f64) -> Self {
        Self { center, half_size: half, radius, polygon: None }
    }

    /// `points` are one point, the two ends of a line, or a convex polygon of positive area.
    pub(super) fn convex(points: &[DVec2], radius: f64, ellipse: Option<DMat2>) -> Self {
        let low = points.iter().fold(DVec2::INFINITY, |low, point| low.min(*point));
        let high = points.iter().fold(DVec2::NEG_INFINITY, |high, point| high.max(*point));
        let center = (low + high) / 2.0;
        // It is filled in place, as moving its vertices would cost as much as working them out.
        let mut polygon = Arc::new(HullPolygon { vertices: Vertices::new(), ellipse });
        let corners = &mut Arc::make_mut(&mut polygon).vertices;
        if points.len() < 3 {
            // Zero-length edges cap the two ends, or the segment would act as an infinite line.
            let (start, end) = (points[0] - center, points[points.len() - 1] - center);
            let along = (end - start).normalize_or(DVec2::X);
            let edges = [(start, -along.perp()), (end, along), (end, along.perp()), (start, -along)];
            corners.extend(edges.map(|(point, normal)| HullVertex::new(point, normal)));
        } else {
            for (index, &start) in points.iter().enumerate() {
                let end = *points.get(index + 1).unwrap_or(&points[0]);
                if let Some(normal) = (start - end).perp().try_normalize() {
                    corners.push(HullVertex::new(start - center, normal));
                }
            }
        }
        if corners.is_empty() {
            return Self::convex(&points[..1], radius, ellipse);
        }
        // The pseudo-angle drops only where it wraps round, apart from rounding between parallel edges.
        let mut before = corners[corners.len() - 1].pseudo_angle;
        let drops =
            corners.iter().map(|it| std::mem::replace(&mut before, it.pseudo_angle) - it.pseudo_angle);
        let first = drops.enumerate().max_by(|a, b| a.1.total_cmp(&b.1));
        corners.rotate_left(first.map_or(0, |(index, _)| index));
        let bulge = ellipse.map_or(DVec2::ZERO, |map| DVec2::new(map.row(0).length(), map.row(1).length()));
        Self { center, half_size: (high - low) / 2.0 + bulge, radius, polygon: Some(polygon) }
    }

    /// The centre of the hull's AABB.
    #[inline]
    pub fn center(&self) -> DVec2 {
        self.center
    }

    /// A point well inside the hull.
    pub fn interior_point(&self) -> DVec2 {
        let Some(outline) = &self.polygon else { return self.center };
        self.center
            + outline.vertices.iter().map(|corner| corner.point).sum::<DVec2>()
                / outline.vertices.len() as f64
    }

    /// Half the size of the hull's AABB.
    #[inline]
    pub fn half_extents(&self) -> DVec2 {
        self.half_size + self.radius
    }

    /// Half the hull's width where it is thinnest.
    pub fn half_thickness(&self) -> f64 {
        let Some(outline) = &self.polygon else { return self.half_extents().min_element() };
        let width = |corner: &HullVertex| {
            self.support_distance(corner.normal) + self.support_distance(-corner.normal)
        };
        outline.vertices.iter().map(width).fold(f64::INFINITY, f64::min) / 2.0
    }

    /// Tests only segments and boxes, so that it takes constant time.
    pub fn is_thinner_than(&self, width: f64) -> bool {
        let may_be_thin = |outline: &Arc<HullPolygon>| match &outline.vertices[..] {
            // A convex shape is at least as wide as its area over its diameter, and that is quicker to find.
            [a, b, c, d] => {
                let area = (c.point - a.point).perp_dot(d.point - b.point).abs() / 2.0;
                area <= width * self.half_size.element_sum() * 2.0
            }
            vertices => vertices.len() < 4,
        };
        self.polygon.as_ref().is_none_or(may_be_thin) && self.half_thickness() * 2.0 < width
    }

    /// The same hull, inflated on every side.
    pub fn inflated(mut self, amount: f64) -> Self {
        self.radius += amount;
        self
    }

    /// The same hull, turned about its owner's position as far as a unit vector is from the X axis.
    pub fn turned(&self, turn: DVec2) -> Self {
        if self.is_circle() {
            return Self { center: turn.rotate(self.center), ..self.clone() };
        }
        let mut buffer = None;
        let corners = self.vertices(&mut buffer).iter();
        let mut points: Vec<_> = corners.map(|corner| turn.rotate(self.center + corner.point)).collect();
        remove_duplicate_points(&mut points);
        let ellipse = self.ellipse().map(|map| DMat2::from_cols(turn, turn.perp()) * *map);
        Self::convex(&points, self.radius, ellipse)
    }

    /// How far from its centre a turn can change its outline, at most. For a circle that is 0.
    pub fn turning_radius(&self) -> f64 {
        self.half_size.length()
    }

    /// How far the hull extends from its owner's position in a unit direction.
    pub fn support_distance(&self, direction: DVec2) -> f64 {
        (self.center + self.support_point(direction)).dot(direction) + self.radius
    }

    /// The core's vertices, relative to the owner, and the radius round them. An ellipse becomes a polygon.
    pub fn core(&self) -> (Vec<DVec2>, f64) {
        if self.ellipse().is_some() {
            return (self.boundary(), 0.0);
        }
        let mut points: Vec<_> = self.vertices(&mut None).iter().map(|c| self.center + c.point).collect();
        remove_duplicate_points(&mut points);
        (points, self.radius)
    }

    /// The hull's boundary as a polygon, relative to the owner, with curves approximated by short lines.
    pub fn boundary(&self) -> Vec<DVec2> {
        let mut buffer = None;
        let corners = self.vertices(&mut buffer);
        let curved = self.radius > 0.0 || self.ellipse().is_some();
        let mut points = Vec::new();
        let mut before = corners[corners.len() - 1].normal;
        for corner in corners {
            let angle = libm::atan2(before.perp_dot(corner.normal).abs(), before.dot(corner.normal));
            let steps = if curved { (angle / TAU * CURVE_STEPS as f64).round().max(1.0) } else { 1.0 };
            for step in 0..=steps as usize {
                let normal = DVec2::from_angle(angle * step as f64 / steps).rotate(before);
                points.push(self.center + corner.point + self.ellipse_support(normal) + normal * self.radius);
            }
            before = corner.normal;
        }
        remove_duplicate_points(&mut points);
        points
    }

    pub fn is_aabb(&self) -> bool {
        self.polygon.is_none() && self.radius == 0.0
    }

    #[inline]
    pub(super) fn is_circle(&self) -> bool {
        self.polygon.is_none() && self.half_size == DVec2::ZERO
    }

    pub(super) fn ellipse(&self) -> Option<&DMat2> {
        self.polygon.as_ref()?.ellipse.as_ref()
    }

    /// The core's vertices. A box stores none, so it writes them to the buffer that is passed in.
    pub(super) fn vertices<'a>(&'a self, buffer: &'a mut Option<[HullVertex; 4]>) -> &'a [HullVertex] {
        if let Some(outline) = &self.polygon {
            return &outline.vertices;
        }
        let DVec2 { x, y } = self.half_size;
        buffer.insert([
            HullVertex { point: DVec2::new(x, -y), normal: DVec2::X, pseudo_angle: 0.0 },
            HullVertex { point: DVec2::new(x, y), normal: DVec2::Y, pseudo_angle: 1.0 },
            HullVertex { point: DVec2::new(-x, y), normal: DVec2::NEG_X, pseudo_angle: 2.0 },
            HullVertex { point: DVec2::new(-x, -y), normal: DVec2::NEG_Y, pseudo_angle: 3.0 },
        ])
    }

    /// The support function: the farthest point in a direction, relative to the centre and without the radius.
    pub(super) fn support_point(&self, direction: DVec2) -> DVec2 {
        let Some(outline) = &self.polygon else { return self.half_size.copysign(direction) };
        let mut best = (f64::NEG_INFINITY, DVec2::ZERO);
        for corner in &outline.vertices {
            let height = corner.point.dot(direction);
            if height > best.0 {
                best = (height, corner.point);
            }
        }
        best.1 + self.ellipse_support(direction)
    }

    /// The interval, along `across`, of the support face: the edge or vertex that is farthest in a direction.
    pub(super) fn face_span(&self, direction: DVec2, across: DVec2) -> (f64, f64) {
        let bulge = self.ellipse_support(direction);
        let top = (self.support_point(direction) - bulge).dot(direction);
        let mut span = (f64::INFINITY, f64::NEG_INFINITY);
        for corner in self.vertices(&mut None) {
            if corner.point.dot(direction) >= top - DISTANCE_EPSILON {
                let place = (self.center + corner.point + bulge).dot(across);
                span = (span.0.min(place), span.1.max(place));
            }
        }
        span
    }

    fn ellipse_support(&self, direction: DVec2) -> DVec2 {
        self.ellipse().map_or(DVec2::ZERO, |map| *map * (map.transpose() * direction).normalize_or_zero())
    }
}

/// Removes consecutive duplicate points from a closed polygon.
pub(super) fn remove_duplicate_points(points: &mut Vec<DVec2>) {
    points.dedup_by(|a, b| a.abs_diff_eq(*b, DISTANCE_EPSILON));
    if points.len() > 1 && points[0].abs_diff_eq(points[points.len() - 1], DISTANCE_EPSILON) {
        points.pop();
    }
}
