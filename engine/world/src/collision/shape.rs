//! Collision shapes as users describe them, their validation, and their conversion to convex hulls.

use smallvec::SmallVec;
use std::sync::Arc;

use glam::{DAffine2, DMat2, DVec2};

use super::decompose::convex_decomposition;
use super::{Hull, MAX_COORDINATE, in_range};

/// The maximum number of points in one polygon or chain. Validation and decomposition take quadratic time.
const MAX_POINTS: usize = 4096;

/// The relative error up to which a transform still counts as axis-aligned or uniformly scaled. A quarter turn,
/// for example, is not exact in floating point.
const TRANSFORM_ROUNDING: f64 = 1e-12;

/// A shape centred on its own origin.
#[derive(Clone, Copy, Debug)]
pub enum Shape<'a> {
    Circle {
        radius: f64,
    },
    Rectangle {
        size: DVec2,
    },
    /// Vertical; `height` includes both round ends.
    Capsule {
        radius: f64,
        height: f64,
    },
    /// Convex or concave, with either winding order.
    Polygon(&'a [DVec2]),
    /// A line from each point to the next.
    Segments(&'a [DVec2]),
}

/// A validated shape, decomposed into convex parts.
#[derive(Clone, Debug)]
pub enum ShapeGeometry {
    RoundedBox { half: DVec2, radius: f64 },
    Parts(Arc<[Vec<DVec2>]>),
}

impl Shape<'_> {
    /// Validates the shape and decomposes it. The error says what is wrong with it.
    pub fn geometry(self) -> Result<ShapeGeometry, String> {
        Ok(match self {
            Self::Circle { radius } => {
                ShapeGeometry::RoundedBox { half: DVec2::ZERO, radius: length("a circle's radius", radius)? }
            }
            Self::Rectangle { size } => {
                let width = length("a rectangle's width", size.x)?;
                let height = length("a rectangle's height", size.y)?;
                ShapeGeometry::RoundedBox { half: DVec2::new(width, height) / 2.0, radius: 0.0 }
            }
            Self::Capsule { radius, height } => {
                let radius = length("a capsule's radius", radius)?;
                let straight = (length("a capsule's height", height)? / 2.0 - radius).max(0.0);
                ShapeGeometry::RoundedBox { half: DVec2::new(0.0, straight), radius }
            }
            Self::Polygon(points) => {
                check_points("polygon", points, 3)?;
                ShapeGeometry::Parts(convex_decomposition(points)?.into())
            }
            Self::Segments(points) => {
                check_points("segment", points, 2)?;
                let lines: Arc<[_]> =
                    points.windows(2).filter(|ends| ends[0] != ends[1]).map(<[_]>::to_vec).collect();
                if lines.is_empty() {
                    return Err("a segment needs two different points".into());
                }
                ShapeGeometry::Parts(lines)
            }
        })
    }
}

fn length(what: &str, value: f64) -> Result<f64, String> {
    if value > 0.0 && value <= MAX_COORDINATE {
        Ok(value)
    } else {
        Err(format!("{what} must be above 0 and at most {MAX_COORDINATE}, but it is {value:?}"))
    }
}

fn check_points(what: &str, points: &[DVec2], min: usize) -> Result<(), String> {
    if !(min..=MAX_POINTS).contains(&points.len()) {
        return Err(format!("a {what} needs {min} to {MAX_POINTS} points, but it has {}", points.len()));
    }
    match points.iter().position(|point| !in_range(*point)) {
        Some(index) => Err(format!("point {index} of the {what} is not within {MAX_COORDINATE} pixels")),
        None => Ok(()),
    }
}

impl ShapeGeometry {
    /// Passes each convex hull of the transformed shape to `take`. A shape that is scaled to zero has none.
    pub fn hulls(&self, transform: &DAffine2, mut take: impl FnMut(Hull)) {
        let determinant = transform.matrix2.determinant();
        if !determinant.is_normal() || determinant.abs() < TRANSFORM_ROUNDING {
            return;
        }
        let place = |points: &mut [DVec2], radius, ellipse| {
            points.iter_mut().for_each(|point| *point = transform.transform_point2(*point));
            if determinant < 0.0 {
                points.reverse();
            }
            Hull::convex(points, radius, ellipse)
        };
        match *self {
            Self::Parts(ref parts) => {
                parts
                    .iter()
                    .for_each(|part| take(place(&mut SmallVec::<[_; 8]>::from_slice(part), 0.0, None)));
            }
            Self::RoundedBox { half, radius } => {
                let matrix = transform.matrix2;
                let (radius, ellipse) = match uniform_scale(matrix) {
                    Some(scale) => (radius * scale, None),
                    None => (0.0, (radius > 0.0).then(|| matrix * radius)),
                };
                if ellipse.is_none() && (half == DVec2::ZERO || is_axis_aligned(matrix)) {
                    return take(Hull::rounded_box(transform.translation, (matrix * half).abs(), radius));
                }
                let mut corners = [-half, DVec2::new(half.x, -half.y), half, DVec2::new(-half.x, half.y)];
                let points = if half.min_element() > 0.0 { &mut corners[..] } else { &mut [-half, half] };
                take(place(points, radius, ellipse));
            }
        }
    }

    /// Whether it has at most one hull.
    pub fn is_convex(&self) -> bool {
        !matches!(self, Self::Parts(parts) if parts.len() > 1)
    }

    /// Whether the shape is a circle that the two transforms only rotate, so that its hull does not change.
    pub fn is_rotated_circle(&self, from: &DAffine2, to: &DAffine2) -> bool {
        /// The relative rounding error that a rotation alone can cause in the scale.
        const SPIN_ROUNDING: f64 = 16.0 * f64::EPSILON;
        matches!(self, Self::RoundedBox { half: DVec2::ZERO, .. })
            && from.translation == to.translation
            && uniform_scale(from.matrix2)
                .zip(uniform_scale(to.matrix2))
                .is_some_and(|(before, after)| (after - before).abs() <= before * SPIN_ROUNDING)
    }
}

/// The factor by which the matrix scales, if it keeps circles round.
fn uniform_scale(matrix: DMat2) -> Option<f64> {
    let (across, down) = (matrix.x_axis.length_squared(), matrix.y_axis.length_squared());
    let error = (across - down).abs() + matrix.x_axis.dot(matrix.y_axis).abs();
    (error <= across * TRANSFORM_ROUNDING).then(|| across.sqrt())
}

fn is_axis_aligned(matrix: DMat2) -> bool {
    let (x, y) = (matrix.x_axis.abs(), matrix.y_axis.abs());
    let on_axis = |axis: DVec2| axis.min_element() <= axis.max_element() * TRANSFORM_ROUNDING;
    on_axis(x) && on_axis(y) && (x.x > x.y) != (y.x > y.y)
}
