//! Narrow phase for two axis-aligned rounded boxes, whose Minkowski sum is a third. This is the common case.

use glam::DVec2;

use super::minkowski::{HullPair, RayEntry, Separation};

#[inline(always)]
pub(super) fn separation(pair: &HullPair) -> Separation {
    let point = pair.point;
    let beyond = point.abs() - (pair.moving.half_size + pair.fixed.half_size);
    let (distance, normal) = if beyond.x > 0.0 && beyond.y > 0.0 {
        let distance = beyond.length();
        (distance, beyond.copysign(point) / distance)
    } else if beyond.x > beyond.y {
        (beyond.x, DVec2::new(1f64.copysign(point.x), 0.0))
    } else {
        // On a tie between the two axes, the normal is vertical, and up by default.
        (beyond.y, if point.y > 0.0 { DVec2::Y } else { DVec2::NEG_Y })
    };
    Separation { distance: distance - pair.radius, normal }
}

#[inline(always)]
pub(super) fn entry(pair: &HullPair, direction: DVec2, radius: f64) -> Option<RayEntry> {
    let (point, half) = (pair.point, pair.moving.half_size + pair.fixed.half_size);
    let (along_x, along_y) =
        (slab(point.x, direction.x, half.x + radius)?, slab(point.y, direction.y, half.y + radius)?);
    if along_x.0 > along_y.1 || along_y.0 > along_x.1 {
        return None;
    }
    let (distance, normal, past_corner) = if along_x.0 > along_y.0 {
        let normal = DVec2::new(-1f64.copysign(direction.x), 0.0);
        (along_x.0, normal, (point.y + direction.y * along_x.0).abs() > half.y)
    } else {
        let normal = DVec2::new(0.0, -1f64.copysign(direction.y));
        (along_y.0, normal, (point.x + direction.x * along_y.0).abs() > half.x)
    };
    if past_corner && radius > 0.0 {
        return circle_entry(point - half.copysign(point + direction * distance), direction, radius);
    }
    Some(RayEntry { distance, normal, flat: true })
}

/// The middle of the contact, relative to the centre of the fixed box.
#[inline(always)]
pub(super) fn contact_point(pair: &HullPair, normal: DVec2) -> DVec2 {
    let (half, fixed) = (pair.moving.half_size, pair.fixed.half_size);
    let shared = ((pair.point - half).max(-fixed) + (pair.point + half).min(fixed)) / 2.0;
    shared.max(-fixed).min(fixed) + normal * pair.fixed.radius
}

/// The slab test: the distances between which a line is within `half` of zero on one axis.
#[inline(always)]
fn slab(start: f64, direction: f64, half: f64) -> Option<(f64, f64)> {
    if direction == 0.0 {
        return (start.abs() <= half).then_some((f64::NEG_INFINITY, f64::INFINITY));
    }
    let (far_side, rate) = (half.copysign(direction), 1.0 / direction);
    Some(((-far_side - start) * rate, (far_side - start) * rate))
}

/// Where the line through `point` enters a circle round the origin.
#[inline(always)]
pub(super) fn circle_entry(point: DVec2, direction: DVec2, radius: f64) -> Option<RayEntry> {
    let lateral = direction.perp_dot(point);
    if lateral.abs() > radius {
        return None;
    }
    let half_chord = ((radius - lateral) * (radius + lateral)).sqrt();
    let normal = (direction.perp() * lateral - direction * half_chord) / radius;
    Some(RayEntry { distance: -point.dot(direction) - half_chord, normal, flat: false })
}
