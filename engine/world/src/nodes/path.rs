//! The Path node: a polyline or a spline, measured by distance along it.

use std::rc::Rc;

use glam::DVec2;

use super::node_class::NodeClass;

/// How many straight pieces stand for the curve between two points. A quarter circle is then out by 0.03% of its radius.
const PIECES: u32 = 32;

#[derive(Clone, Debug, Default)]
pub struct Path {
    pub(crate) points: Rc<[DVec2]>,
    pub(crate) is_closed: bool,
    pub(crate) is_smooth: bool,
    /// The polyline that follows from the rest: each corner with its distance from the start, which rises strictly.
    baked: Rc<[(DVec2, f64)]>,
}

impl std::hash::Hash for Path {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.is_closed, self.is_smooth).hash(state);
        crate::HashBits::hash_bits(&self.points, state);
    }
}

impl NodeClass for Path {
    const HELP: &'static str =
        "A route through points, straight or curved, which gives the places along it. It draws nothing.";
}

/// A centripetal Catmull-Rom spline between the middle two points, which has no cusps or loops. It leaves out `from`.
fn spline([before, from, to, after]: [DVec2; 4]) -> impl Iterator<Item = DVec2> {
    let [first, middle, last] = [from - before, to - from, after - to].map(|side| side.length().sqrt());
    let tangent =
        |near: DVec2, span: f64| (near * middle * middle / span + (to - from) * span) / (span + middle);
    let (leaving, arriving) = (tangent(from - before, first), tangent(after - to, last));
    (1..=PIECES).map(move |piece| {
        let t = f64::from(piece) / f64::from(PIECES);
        let rest = 1.0 - t;
        (from * (1.0 + 2.0 * t) + leaving * t) * rest * rest
            + (to * (1.0 + 2.0 * rest) - arriving * rest) * t * t
    })
}

impl Path {
    /// Call this after each change.
    pub(crate) fn bake(&mut self) {
        let mut points = self.points.to_vec();
        points.dedup();
        if self.is_closed && points.len() > 1 && points.first() != points.last() {
            points.push(points[0]);
        }
        if let (true, &[first, second, ..], &[.., before_last, last]) =
            (self.is_smooth, &points[..], &points[..])
        {
            let (before, after) = if self.is_closed {
                (before_last, second)
            } else {
                (2.0 * first - second, 2.0 * last - before_last)
            };
            let padded = [&[before], &points[..], &[after]].concat();
            points = [first].into_iter().chain(padded.array_windows().copied().flat_map(spline)).collect();
        }
        let mut baked = Vec::from_iter(points.first().map(|&first| (first, 0.0)));
        for point in points {
            let (last, before) = baked[baked.len() - 1];
            let distance = before + last.distance(point);
            baked.extend((distance > before && distance.is_finite()).then_some((point, distance)));
        }
        self.baked = baked.into();
    }

    pub fn length(&self) -> f64 {
        self.baked.last().map_or(0.0, |&(_, distance)| distance)
    }

    pub fn baked_points(&self) -> impl Iterator<Item = DVec2> {
        self.baked.iter().map(|&(point, _)| point)
    }

    /// The point at that distance, and the direction there. A closed path wraps, and an open one clamps.
    pub fn sample(&self, distance: f64) -> (DVec2, DVec2) {
        if self.baked.len() < 2 {
            return (self.baked_points().next().unwrap_or_default(), DVec2::X);
        }
        let length = self.length();
        let distance = if self.is_closed { distance.rem_euclid(length) } else { distance.clamp(0.0, length) };
        let next = self.baked.partition_point(|&(_, at)| at <= distance).clamp(1, self.baked.len() - 1);
        let ((from, start), (to, end)) = (self.baked[next - 1], self.baked[next]);
        (from.lerp(to, (distance - start) / (end - start)), (to - from).normalize_or(DVec2::X))
    }

    /// The distance along it of its nearest point to that one.
    pub fn nearest_distance(&self, point: DVec2) -> f64 {
        let nearest = |&[(from, start), (to, end)]: &[(DVec2, f64); 2]| {
            let share = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            (from.lerp(to, share).distance_squared(point), start + (end - start) * share)
        };
        self.baked.array_windows().map(nearest).min_by(|a, b| a.0.total_cmp(&b.0)).map_or(0.0, |best| best.1)
    }
}
