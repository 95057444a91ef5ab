//! Collision detection, independent of the scene: convex hulls, the narrow phase and the broad phase.
//!
//! A [`Shape`] is validated and decomposed into a [`ShapeGeometry`] once, which gives [`Hull`]s under a transform.
//! Every test between two hulls goes through a [`HullPair`], which uses only their relative offset, so results do
//! not depend on how far the two are from the origin.
//!
//! There is no skin or safe margin: shapes stop exactly where they touch. [`LINEAR_SLOP`] prevents ghost collisions
//! at the seams between adjacent colliders.

mod boxes;
mod buckets;
mod decompose;
mod ellipses;
mod hull;
mod minkowski;
mod narrow_phase;
mod polygons;
mod shape;
mod spatial_hash;
#[cfg(test)]
mod tests;

pub use hull::Hull;
pub use minkowski::{HullPair, Separation};
pub use narrow_phase::Impact;
pub use shape::{Shape, ShapeGeometry};
pub use spatial_hash::{CollisionFilter, CollisionGroup, GridAabb, SpatialHash};

/// A sweep that never penetrates a collider deeper than this, in pixels, does not hit it. It is well above the
/// rounding of positions written with three decimals, and far below what can be seen.
pub const LINEAR_SLOP: f64 = 0.008;

/// Distances closer than this count as equal, in pixels. It exceeds rounding at [`MAX_COORDINATE`].
pub const DISTANCE_EPSILON: f64 = 1e-6;

/// The largest coordinate, size or motion that collision accepts, in pixels.
pub const MAX_COORDINATE: f64 = 1e9;

/// Whether both components are finite and within [`MAX_COORDINATE`].
#[inline]
pub fn in_range(vector: glam::DVec2) -> bool {
    vector.x.abs() <= MAX_COORDINATE && vector.y.abs() <= MAX_COORDINATE
}
