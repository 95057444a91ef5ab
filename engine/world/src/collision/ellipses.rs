//! Narrow phase for pairs that include an ellipse. There is no closed form, so the normal is found by bisection.

use glam::DVec2;

use super::minkowski::{HullPair, RayEntry, Separation};

/// Bisection steps on a range of normals. They leave it about 1e-13 radians wide.
const BISECTION_STEPS: usize = 44;

/// The sine of the angle within which a normal counts as that of a straight edge.
const SAME_NORMAL: f64 = 1e-10;

/// Half of the directions that the search for a separating axis starts from; the rest are their opposites. The
/// gap has no second maximum within a quarter turn, so these cannot miss it.
const SEED_DIRECTIONS: [DVec2; 8] = [
    DVec2::new(1.0, 0.0),
    DVec2::new(1.0, 0.4),
    DVec2::new(1.0, 1.0),
    DVec2::new(0.4, 1.0),
    DVec2::new(0.0, 1.0),
    DVec2::new(-0.4, 1.0),
    DVec2::new(-1.0, 1.0),
    DVec2::new(-1.0, 0.4),
];

/// Bisects the range from `low`, for which `before` is true, to `high`, for which it is false. The results are
/// not normalised: at a straight edge, that rounding could move one to the other side.
fn bisect(mut low: DVec2, mut high: DVec2, before: impl Fn(DVec2) -> bool) -> (DVec2, DVec2) {
    for _ in 0..BISECTION_STEPS {
        let middle = (low + high) * 0.5;
        if before(middle) { low = middle } else { high = middle }
    }
    (low, high)
}

/// The exact normal of a straight edge of the Minkowski sum, if one faces this way.
fn edge_normal(pair: &HullPair, normal: DVec2) -> Option<DVec2> {
    [(pair.fixed, 1.0), (pair.moving, -1.0)].into_iter().find_map(|(hull, sign)| {
        let mut buffer = None;
        let mut edges = hull.vertices(&mut buffer).iter().map(|corner| corner.normal * sign + 0.0);
        edges.find(|edge| edge.dot(normal) > 0.0 && edge.perp_dot(normal).abs() < SAME_NORMAL)
    })
}

pub(super) fn separation(pair: &HullPair) -> Separation {
    let gap_rises = |normal: DVec2| normal.perp_dot(pair.point - pair.support_point(normal)) > 0.0;
    let along = |normal: DVec2| Separation { distance: -pair.clearance(normal), normal };
    let mut best = along(DVec2::NEG_Y);
    let mut previous = -SEED_DIRECTIONS[SEED_DIRECTIONS.len() - 1];
    let mut rose = gap_rises(previous);
    for seed in SEED_DIRECTIONS.into_iter().chain(SEED_DIRECTIONS.map(|seed| -seed)) {
        let rises = gap_rises(seed);
        if rose && !rises {
            let normal = bisect(previous, seed, gap_rises).0.normalize();
            let peak = along(edge_normal(pair, normal).unwrap_or(normal));
            if peak.distance > best.distance {
                best = peak;
            }
        }
        (previous, rose) = (seed, rises);
    }
    best
}

pub(super) fn entry(pair: &HullPair, direction: DVec2, radius: f64) -> Option<RayEntry> {
    let surface = |normal: DVec2| pair.support_point(normal) + normal.normalize() * radius - pair.point;
    let lateral = |normal: DVec2| direction.perp_dot(surface(normal));
    // On the side that faces the line, the support point crosses the line monotonically, so bisection works.
    let (left, right) = (direction.perp(), -direction.perp());
    if lateral(left) <= 0.0 || lateral(right) > 0.0 {
        return None;
    }
    let (low, high) = if lateral(-direction) > 0.0 { (-direction, right) } else { (left, -direction) };
    let (low, high) = bisect(low, high, |normal| lateral(normal) > 0.0);
    let (from, to) = (surface(low), surface(high));
    let (from_lateral, to_lateral) = (direction.perp_dot(from), direction.perp_dot(to));
    let fraction = if from_lateral > to_lateral {
        (from_lateral / (from_lateral - to_lateral)).clamp(0.0, 1.0)
    } else {
        0.0
    };
    let (normal, edge) = (low.normalize(), edge_normal(pair, low.normalize()));
    let distance = from.lerp(to, fraction).dot(direction);
    Some(RayEntry { distance, normal: edge.unwrap_or(normal), flat: edge.is_some() })
}
