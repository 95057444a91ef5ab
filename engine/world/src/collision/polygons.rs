//! Narrow phase for two rounded convex polygons: the separating axis test (SAT) and ray clipping.
//!
//! Both work on the Minkowski sum, whose edges are those of both polygons, sorted by their normals.

use glam::DVec2;

use super::boxes::circle_entry;
use super::minkowski::{HullPair, RayEntry, Separation};

/// A straight edge wins over the adjacent curve if a line enters both within this many pixels.
const FLAT_PREFERENCE: f64 = 1e-9;

/// Visits the start, end and normal of each edge of the cores' Minkowski sum, relative to the pair's point.
#[inline]
fn for_each_edge(pair: &HullPair, mut visit: impl FnMut(DVec2, DVec2, DVec2)) {
    let (mut fixed_buffer, mut moving_buffer) = (None, None);
    let (fixed, moving) = (pair.fixed.vertices(&mut fixed_buffer), pair.moving.vertices(&mut moving_buffer));
    // The moving core is negated, which is half a turn, so its edge order starts half way round.
    let half_way = moving.partition_point(|corner| corner.pseudo_angle < 2.0);
    let wrap = |index: usize, count: usize| if index >= count { index - count } else { index };
    let (mut fixed_done, mut moving_done) = (0, 0);
    let (mut of_fixed, mut of_moving) = (&fixed[0], &moving[wrap(half_way, moving.len())]);
    let mut start = of_fixed.point - of_moving.point - pair.point;
    for _ in 0..fixed.len() + moving.len() {
        let moving_turn =
            of_moving.pseudo_angle + if half_way + moving_done < moving.len() { -2.0 } else { 2.0 };
        let normal;
        if moving_done == moving.len() || (fixed_done < fixed.len() && of_fixed.pseudo_angle <= moving_turn) {
            normal = of_fixed.normal;
            fixed_done += 1;
            of_fixed = &fixed[wrap(fixed_done, fixed.len())];
        } else {
            normal = DVec2::ZERO - of_moving.normal;
            moving_done += 1;
            of_moving = &moving[wrap(wrap(half_way + moving_done, moving.len()), moving.len())];
        }
        let end = of_fixed.point - of_moving.point - pair.point;
        visit(start, end, normal);
        start = end;
    }
}

/// Visits the normal of each edge of the sum, and how far its plane lies beyond the pair's point. If one core
/// is a box, the edges need no merging, as the order does not matter.
#[inline]
fn for_each_plane(pair: &HullPair, mut visit: impl FnMut(f64, DVec2)) {
    let (polygon, aligned, sign) = match (&pair.fixed.polygon, &pair.moving.polygon) {
        (_, None) => (pair.fixed, pair.moving, 1.0),
        (None, _) => (pair.moving, pair.fixed, -1.0),
        _ => return for_each_edge(pair, |start, _, normal| visit(start.dot(normal), normal)),
    };
    let half = polygon.half_size + aligned.half_size;
    for normal in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y] {
        visit(half.dot(normal.abs()) - pair.point.dot(normal), normal);
    }
    for corner in polygon.vertices(&mut None) {
        let normal = corner.normal * sign;
        visit((corner.point * sign - pair.point).dot(normal) + aligned.half_size.dot(normal.abs()), normal);
    }
}

pub(super) fn separation(pair: &HullPair) -> Separation {
    let mut plane = Separation { distance: f64::NEG_INFINITY, normal: DVec2::NEG_Y };
    let mut beside_edge = false;
    let mut nearest_corner = DVec2::INFINITY;
    for_each_edge(pair, |start, end, normal| {
        let distance = -start.dot(normal);
        if distance > plane.distance {
            plane = Separation { distance, normal };
        }
        if distance > 0.0 {
            beside_edge |= normal.perp_dot(start) <= 0.0 && normal.perp_dot(end) >= 0.0;
            for corner in [start, end] {
                if corner.length_squared() < nearest_corner.length_squared() {
                    nearest_corner = corner;
                }
            }
        }
    });
    if plane.distance > 0.0 && !beside_edge {
        let distance = nearest_corner.length();
        plane = Separation { distance, normal: -nearest_corner / distance };
    }
    Separation { distance: plane.distance - pair.radius, ..plane }
}

pub(super) fn entry(pair: &HullPair, direction: DVec2, radius: f64) -> Option<RayEntry> {
    if radius > 0.0 { rounded_entry(pair, direction, radius) } else { sharp_entry(pair, direction, radius) }
}

/// Clips the line by the plane of each edge, moved out by `offset`.
fn sharp_entry(pair: &HullPair, direction: DVec2, offset: f64) -> Option<RayEntry> {
    let mut entry = RayEntry { distance: f64::NEG_INFINITY, normal: -direction, flat: true };
    let mut exit = f64::INFINITY;
    for_each_plane(pair, |height, normal| {
        let (depth, rate) = (height + offset, direction.dot(normal));
        if rate > 0.0 {
            exit = exit.min(depth / rate);
        } else if rate < 0.0 {
            if depth / rate > entry.distance {
                entry = RayEntry { distance: depth / rate, normal, flat: true };
            }
        } else if depth < 0.0 {
            exit = f64::NEG_INFINITY;
        }
    });
    // A segment has no thickness, so a ray enters and leaves it at the same distance.
    (entry.distance <= exit + FLAT_PREFERENCE).then_some(entry)
}

fn rounded_entry(pair: &HullPair, direction: DVec2, radius: f64) -> Option<RayEntry> {
    let mut first = None;
    let mut first_rank = f64::INFINITY;
    let mut consider = |entry: RayEntry| {
        let rank = if entry.flat { entry.distance - FLAT_PREFERENCE } else { entry.distance };
        if rank < first_rank {
            (first, first_rank) = (Some(entry), rank);
        }
    };
    for_each_edge(pair, |start, end, normal| {
        if start == end {
            return;
        }
        if normal.dot(direction) < 0.0 {
            let (from, to) = (start + normal * radius, end + normal * radius);
            let (from_lateral, to_lateral) = (direction.perp_dot(from), direction.perp_dot(to));
            if from_lateral >= 0.0 && to_lateral < 0.0 {
                let crossing = from + (to - from) * (from_lateral / (from_lateral - to_lateral));
                consider(RayEntry { distance: crossing.dot(direction), normal, flat: true });
            }
        }
        circle_entry(-start, direction, radius).map(&mut consider);
    });
    first
}
