//! The time of impact (TOI) of two moving and rotating colliders, by conservative advancement.

use std::borrow::Cow;

use glam::DVec2;

use super::proxy::padding;
use super::trajectory::Trajectory;
use crate::collision::{DISTANCE_EPSILON, Hull, HullPair};
use crate::physics::collider::Collider;
use crate::physics::hooks::ONE_WAY_ANGLE;

/// However fast the colliders rotate, each iteration advances by at least this fraction of a step.
const MIN_ADVANCE: f64 = 1.0 / 1024.0;

/// Enough iterations to cover two steps at `MIN_ADVANCE`. Other searches converge within a few.
const MAX_ITERATIONS: usize = 2100;

/// Colliders that already overlap may penetrate up to this many times the tolerance.
const MAX_DEPTH_FACTOR: f64 = 1.5;

/// Colliders that approach by less than this fraction of the tolerance in a step are in resting contact.
const RESTING_FACTOR: f64 = 0.25;

/// Normals with less than this cosine between them belong to different sides.
const SAME_SIDE_COSINE: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct ToiHit {
    pub time: f64,
    pub point: DVec2,
    /// From the second collider to the first.
    pub normal: DVec2,
    gap: f64,
    /// How fast the two are closing at the point.
    approach_speed: f64,
}

/// A collider with its body's motion.
#[derive(Clone, Copy)]
pub(super) struct SweptCollider<'a> {
    pub collider: &'a Collider,
    pub path: &'a Trajectory,
}

impl SweptCollider<'_> {
    fn at(&self, time: f64) -> (Cow<'_, Hull>, DVec2) {
        let (turn, hull) = (self.path.rotation_at(time), &self.collider.hull);
        let hull = if turn == DVec2::X { Cow::Borrowed(hull) } else { Cow::Owned(hull.turned(turn)) };
        (hull, self.path.point_at(self.collider.position, time, turn))
    }

    /// An upper bound on the speed that its rotation gives to its outline.
    fn rim_speed(&self) -> f64 {
        self.path.angular_velocity.abs()
            * (self.path.lever_arm(self.collider.bounds().0) + self.collider.hull.turning_radius())
    }

    /// Whether it is a one-way collider that ignores a contact with the outward normal `outward`.
    fn lets_through(&self, outward: DVec2, time: f64, began_inside: bool) -> bool {
        self.collider.is_one_way
            && (began_inside
                || self.path.rotation_at(time).rotate(self.collider.one_way_normal).dot(outward)
                    < libm::cos(ONE_WAY_ANGLE))
    }
}

/// The first contact of two colliders between `start` and the end of a step of `dt` seconds, if they would go on to
/// penetrate deeper than `tolerance`. A shallower contact is a graze, as over the seams of a floor.
pub(super) fn time_of_impact(
    first: SweptCollider,
    second: SweptCollider,
    start: f64,
    dt: f64,
    tolerance: f64,
) -> Option<ToiHit> {
    let (velocity, rim_speed) =
        (first.path.velocity - second.path.velocity, first.rim_speed() + second.rim_speed());
    if (velocity.length() + rim_speed) * dt * 2.0 < tolerance {
        return None;
    }
    let padding = padding(first.collider) + padding(second.collider);
    let (mut time, mut first_gap, mut hit) = (start, None, None::<ToiHit>);
    for _ in 0..MAX_ITERATIONS {
        let ((hull, position), (other, origin)) = (first.at(time), second.at(time));
        let pair = HullPair::new(&hull, &other, position - origin);
        let separation = pair.separation();
        let (gap, normal) = (separation.distance - padding, separation.normal);
        let first_gap = *first_gap.get_or_insert(gap);
        let floor = (first_gap.min(0.0) - tolerance).max(-tolerance * MAX_DEPTH_FACTOR);
        // An earlier contact is valid only while it explains the depth: another corner may have hit since.
        hit = hit.filter(|hit| {
            gap <= DISTANCE_EPSILON
                && hit.normal.dot(normal) > SAME_SIDE_COSINE
                && hit.approach_speed * (time - hit.time) * 2.0 >= hit.gap - gap
        });
        if hit.is_none() && time > dt {
            return None;
        }
        if hit.is_none() && gap <= DISTANCE_EPSILON {
            let point = origin
                + pair.contact_point_near(normal, balance_point(first.path, second.path, time) - origin);
            let approach =
                (second.path.velocity_at(point, time) - first.path.velocity_at(point, time)).dot(normal);
            hit = (approach * dt > tolerance * RESTING_FACTOR).then_some(ToiHit {
                time,
                point,
                normal,
                gap,
                approach_speed: approach,
            });
        }
        if let Some(hit) = hit.filter(|_| gap <= floor + DISTANCE_EPSILON) {
            let began_inside = first_gap < -tolerance * MAX_DEPTH_FACTOR;
            let passes = first.lets_through(-hit.normal, hit.time, began_inside)
                || second.lets_through(hit.normal, hit.time, began_inside);
            return (!passes).then_some(hit);
        }
        let distance = match hit {
            Some(_) => gap - floor,
            None if gap > DISTANCE_EPSILON => gap,
            None => tolerance / 2.0,
        };
        let closing = -velocity.dot(normal);
        if closing + rim_speed <= 0.0 {
            return None;
        }
        let min_advance =
            if closing > 0.0 { (distance / closing).min(dt * MIN_ADVANCE) } else { dt * MIN_ADVANCE };
        time += (distance / (closing + rim_speed)).max(min_advance);
        // A contact late in the step is extrapolated into the next step, to see how deep it gets.
        if time > if hit.is_some_and(|hit| hit.time > start) { dt * 2.0 } else { dt } {
            return None;
        }
    }
    hit
}

/// The point at which an impulse causes the least relative rotation. In a face-to-face contact the impulse is applied
/// as near to it as possible, so that a crate lands without tipping.
fn balance_point(first: &Trajectory, second: &Trajectory, time: f64) -> DVec2 {
    let total = first.inverse_inertia + second.inverse_inertia;
    let share = if total > 0.0 { second.inverse_inertia / total } else { 0.0 };
    first.center_at(time).lerp(second.center_at(time), share)
}
