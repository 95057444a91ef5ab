//! Random shapes and a test oracle for them: parry, which shares no code with our own collision.

use std::f64::consts::TAU;

use glam::DAffine2;
use parry2d_f64::math::Pose;
use parry2d_f64::query::contact;
use parry2d_f64::shape::{ConvexPolygon, RoundShape, SharedShape};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;

/// Parry has no ellipse, so it gets a polygon with this many sides, at most 0.005 pixels smaller.
const ELLIPSE_SIDES: usize = 256;

pub struct RandomShapes(Pcg32);

impl RandomShapes {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / 2f64.powi(32)
    }

    /// Each power of ten is as likely as the next.
    pub fn magnitude(&mut self, low: f64, high: f64) -> f64 {
        libm::exp(self.between(libm::log(low), libm::log(high)))
    }

    pub fn below(&mut self, count: u32) -> u32 {
        self.0.next_u32() % count
    }

    pub fn point(&mut self, reach: f64) -> DVec2 {
        dvec2(self.between(-reach, reach), self.between(-reach, reach))
    }

    /// Often a multiple of 45 degrees, since parallel edges and exact ties are the hard cases.
    pub fn angle(&mut self) -> f64 {
        if self.below(2) == 0 { f64::from(self.below(8)) * TAU / 8.0 } else { self.between(0.0, TAU) }
    }

    /// A shape, and its convex parts by construction.
    pub fn shape(&mut self, size: f64) -> (CollisionShape, Vec<ConvexPart>) {
        let (long, short) = (self.between(size / 4.0, size), self.magnitude(size / 200.0, size));
        let part = |points: &[DVec2], radius| ConvexPart { points: points.to_vec(), radius };
        match self.below(6) {
            0 => (circle(long / 2.0), vec![part(&[DVec2::ZERO], long / 2.0)]),
            1 => {
                let end = dvec2(0.0, long / 2.0);
                (capsule(short / 2.0, long + short), vec![part(&[-end, end], short / 2.0)])
            }
            2 => (segments(&[(0.0, 0.0), (long, 0.0)]), vec![part(&[DVec2::ZERO, dvec2(long, 0.0)], 0.0)]),
            3 => {
                let count = 4 + self.below(7);
                let spoke = |index| DVec2::from_angle(f64::from(index) * TAU / f64::from(count));
                let star: Vec<_> =
                    (0..count).map(|index| spoke(index) * self.between(long / 8.0, long)).collect();
                let fan = star
                    .iter()
                    .zip(star.iter().cycle().skip(1))
                    .map(|(&a, &b)| part(&[DVec2::ZERO, a, b], 0.0));
                (CollisionShape { points: star[..].into(), ..polygon(&[]) }, fan.collect())
            }
            _ => (rectangle(long, short), vec![ConvexPart::rectangle(dvec2(long, short))]),
        }
    }

    /// Rotates a node, and sometimes mirrors or stretches it.
    pub fn distort(&mut self, tree: &mut Tree, node: NodeId) {
        let scale = match self.below(8) {
            0 => dvec2(self.between(0.5, 1.5), self.between(-1.5, -0.5)),
            1 => dvec2(-1.0, 1.0) * self.between(0.5, 1.5),
            _ => DVec2::ONE,
        };
        tree.set_scale(node, scale).unwrap();
        tree.set_rotation(node, if self.below(3) == 0 { 0.0 } else { self.angle() }).unwrap();
    }
}

/// The convex hull of some points, grown by a radius.
#[derive(Clone, Debug)]
pub struct ConvexPart {
    pub points: Vec<DVec2>,
    pub radius: f64,
}

impl ConvexPart {
    pub fn rectangle(size: DVec2) -> Self {
        let points =
            [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|corner| size * DVec2::from(corner));
        Self { points: points.into(), radius: 0.0 }
    }

    pub fn transformed(&self, transform: DAffine2) -> Self {
        let (across, down) = (transform.matrix2.x_axis, transform.matrix2.y_axis);
        let place = |point: DVec2| transform.transform_point2(point);
        if self.radius == 0.0 || (across.length() - down.length()).abs() + across.dot(down).abs() < 1e-9 {
            return Self {
                points: self.points.iter().copied().map(place).collect(),
                radius: self.radius * across.length(),
            };
        }
        let rim = (0..ELLIPSE_SIDES)
            .map(|side| DVec2::from_angle(side as f64 * TAU / ELLIPSE_SIDES as f64) * self.radius);
        Self {
            points: rim.flat_map(|rim| self.points.iter().map(move |point| place(*point + rim))).collect(),
            radius: 0.0,
        }
    }

    pub fn padded_if_line(self, padding: f64) -> Self {
        if self.points.len() == 2 && self.radius == 0.0 { Self { radius: padding, ..self } } else { self }
    }

    /// The area that the part sweeps between two positions.
    pub fn swept(&self, from: DVec2, to: DVec2) -> Solid {
        let points = convex_hull(self.points.iter().flat_map(|point| [*point + from, *point + to]).collect());
        let start = points[0];
        let shape = match points[..] {
            [_] => SharedShape::ball(self.radius),
            [_, end] => SharedShape::capsule(DVec2::ZERO, end - start, self.radius),
            _ => {
                let corners = points.iter().map(|point| *point - start).collect();
                let inner_shape = ConvexPolygon::from_convex_polyline_unmodified(corners).unwrap();
                SharedShape::new(RoundShape { inner_shape, border_radius: self.radius })
            }
        };
        let (low, high) =
            points.iter().fold((start, start), |(low, high), point| (low.min(*point), high.max(*point)));
        Solid { shape, pose: Pose::from_translation(start), low: low - self.radius, high: high + self.radius }
    }
}

/// Parry's convex hull loses vertices when points are nearly collinear. On a fine integer grid, each orientation test
/// is exact.
fn convex_hull(points: Vec<DVec2>) -> Vec<DVec2> {
    const STEPS: f64 = 1e6;
    let mut grid: Vec<_> =
        points.iter().map(|point| (*point * STEPS).round().to_array().map(|part| part as i128)).collect();
    grid.sort_unstable();
    grid.dedup();
    let mut hull: Vec<[i128; 2]> = Vec::new();
    for _side in 0..2 {
        let base = hull.len();
        for &[x, y] in &grid {
            while let [.., a, b] = hull[base..]
                && (b[0] - a[0]) * (y - a[1]) <= (b[1] - a[1]) * (x - a[0])
            {
                hull.pop();
            }
            hull.push([x, y]);
        }
        hull.pop();
        grid.reverse();
    }
    if hull.is_empty() { &grid } else { &hull }
        .iter()
        .map(|&[x, y]| dvec2(x as f64, y as f64) / STEPS)
        .collect()
}

pub struct Solid {
    shape: SharedShape,
    pose: Pose,
    low: DVec2,
    high: DVec2,
}

impl Solid {
    /// How deep the two overlap. A gap is negative, and counts as at most a pixel.
    pub fn depth(&self, other: &Self) -> f64 {
        if (self.low - 1.0).cmpgt(other.high).any() || (other.low - 1.0).cmpgt(self.high).any() {
            return -1.0;
        }
        let contact = contact(&self.pose, &*self.shape, &other.pose, &*other.shape, 1.0).unwrap();
        contact.map_or(-1.0, |contact| -contact.dist)
    }
}
