//! Geometry that knows no scene: convex pieces, exact tests between them, and a grid to find them.
//!
//! A [`Shape`] is checked and cut into a [`Figure`] once, and a figure under a transform gives
//! [`Hull`]s. Every test between two hulls goes through a [`Pair`], which works on their offset
//! alone, so results do not depend on how far the two are from the origin.
//!
//! There is no skin: shapes stop exactly where they touch. What keeps them from catching on the
//! seams between touching pieces is [`GRAZE`].

mod boxes;
mod curves;
mod figure;
mod grid;
mod hull;
mod pair;
mod partition;
mod polygons;
mod sum;
#[cfg(test)]
mod tests;

pub use figure::{Figure, Shape};
pub use grid::{Filter, Grid, Group, Region};
pub use hull::Hull;
pub use pair::Impact;
pub use sum::{Pair, Separation};

/// A path that never gets deeper than this into a piece does not hit it, in pixels. It is well
/// above the rounding of positions written with three decimals, and far below what can be seen.
pub const GRAZE: f64 = 0.008;

/// Distances closer than this count as equal, in pixels. It exceeds rounding at [`MAX_COORDINATE`].
pub const ROUNDING: f64 = 1e-6;

/// The largest coordinate, size or motion that collision accepts, in pixels.
pub const MAX_COORDINATE: f64 = 1e9;

/// Whether both parts are finite and within [`MAX_COORDINATE`].
#[inline]
pub fn in_range(vector: glam::DVec2) -> bool {
    vector.x.abs() <= MAX_COORDINATE && vector.y.abs() <= MAX_COORDINATE
}
