//! Comparing floats as Rhai does.

use glam::DVec2;

/// How far apart Rhai takes two floats to be. Its comparisons test this against `f64::EPSILON`.
#[inline]
pub(crate) fn relative_difference(x: f64, y: f64) -> f64 {
    if x == y {
        0.0
    } else if x == 0.0 || y == 0.0 || x.is_infinite() || y.is_infinite() {
        x - y
    } else {
        (x - y) / x.abs().max(y.abs())
    }
}

/// As tolerant as Rhai's `==` on floats.
pub(crate) fn vectors_equal(a: DVec2, b: DVec2) -> bool {
    relative_difference(a.x, b.x).abs() <= f64::EPSILON && relative_difference(a.y, b.y).abs() <= f64::EPSILON
}
