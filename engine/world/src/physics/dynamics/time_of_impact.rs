//! When two pieces that move and turn first hit each other, by conservative advancement.

use std::borrow::Cow;

use glam::DVec2;

use super::link::padding;
use super::trajectory::Trajectory;
use crate::collision::{Hull, Pair, ROUNDING};
use crate::physics::hooks::ONE_WAY_ANGLE;
use crate::physics::piece::Piece;

/// However fast the pieces turn, the search goes on by at least this share of a step at a time.
const LEAST_ADVANCE: f64 = 1.0 / 1024.0;

/// More than those advances need to cover two steps. The rest of the search converges within a few.
const MAX_ADVANCES: usize = 2100;

/// Pieces that overlap already may sink on to this many times the tolerance, and no further.
const DEEPEST: f64 = 1.5;

/// Pieces that close by less than this share of the tolerance in a step are resting on each other.
const RESTING: f64 = 0.25;

/// Normals with less than this cosine between them belong to different sides.
const SAME_SIDE: f64 = 0.7;

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub time: f64,
    pub point: DVec2,
    /// From the second piece to the first.
    pub normal: DVec2,
    gap: f64,
    /// How fast the two are closing at the point.
    approach: f64,
}

/// A piece on its way.
#[derive(Clone, Copy)]
pub(super) struct Moving<'a> {
    pub piece: &'a Piece,
    pub path: &'a Trajectory,
}

impl Moving<'_> {
    fn at(&self, time: f64) -> (Cow<'_, Hull>, DVec2) {
        let (turn, hull) = (self.path.turn_at(time), &self.piece.hull);
        let hull = if turn == DVec2::X { Cow::Borrowed(hull) } else { Cow::Owned(hull.turned(turn)) };
        (hull, self.path.place(self.piece.position, time, turn))
    }

    /// How fast its spin moves its outline, at most.
    fn rim_speed(&self) -> f64 {
        self.path.spin.abs() * (self.path.arm(self.piece.bounds().0) + self.piece.hull.turning_radius())
    }

    /// Whether it lets through what touches it on the side that `outward` points from.
    fn lets_through(&self, outward: DVec2, time: f64, began_inside: bool) -> bool {
        self.piece.is_one_way
            && (began_inside
                || self.path.turn_at(time).rotate(self.piece.top).dot(outward) < libm::cos(ONE_WAY_ANGLE))
    }
}

/// Where two pieces first touch between `start` and the end of a step of `dt` seconds, if they would go on to cut
/// deeper than `tolerance` into each other. A shallower path is passing by, as over the seams of a floor.
pub(super) fn first_hit(first: Moving, second: Moving, start: f64, dt: f64, tolerance: f64) -> Option<Hit> {
    let (velocity, rim_speed) =
        (first.path.velocity - second.path.velocity, first.rim_speed() + second.rim_speed());
    if (velocity.length() + rim_speed) * dt * 2.0 < tolerance {
        return None;
    }
    let padding = padding(first.piece) + padding(second.piece);
    let (mut time, mut first_gap, mut hit) = (start, None, None::<Hit>);
    for _ in 0..MAX_ADVANCES {
        let ((hull, position), (other, origin)) = (first.at(time), second.at(time));
        let pair = Pair::new(&hull, &other, position - origin);
        let separation = pair.separation();
        let (gap, normal) = (separation.distance - padding, separation.normal);
        let first_gap = *first_gap.get_or_insert(gap);
        let floor = (first_gap.min(0.0) - tolerance).max(-tolerance * DEEPEST);
        // An earlier touch stands only while it explains the depth: another corner may have come down since.
        hit = hit.filter(|hit| {
            gap <= ROUNDING
                && hit.normal.dot(normal) > SAME_SIDE
                && hit.approach * (time - hit.time) * 2.0 >= hit.gap - gap
        });
        if hit.is_none() && time > dt {
            return None;
        }
        if hit.is_none() && gap <= ROUNDING {
            let point =
                origin + pair.contact_point_near(normal, balance(first.path, second.path, time) - origin);
            let approach =
                (second.path.velocity_at(point, time) - first.path.velocity_at(point, time)).dot(normal);
            hit = (approach * dt > tolerance * RESTING).then_some(Hit { time, point, normal, gap, approach });
        }
        if let Some(hit) = hit.filter(|_| gap <= floor + ROUNDING) {
            let began_inside = first_gap < -tolerance * DEEPEST;
            let passes = first.lets_through(-hit.normal, hit.time, began_inside)
                || second.lets_through(hit.normal, hit.time, began_inside);
            return (!passes).then_some(hit);
        }
        let room = match hit {
            Some(_) => gap - floor,
            None if gap > ROUNDING => gap,
            None => tolerance / 2.0,
        };
        let closing = -velocity.dot(normal);
        if closing + rim_speed <= 0.0 {
            return None;
        }
        let least = if closing > 0.0 { (room / closing).min(dt * LEAST_ADVANCE) } else { dt * LEAST_ADVANCE };
        time += (room / (closing + rim_speed)).max(least);
        // A touch late in the step is judged by where it leads in the next.
        if time > if hit.is_some_and(|hit| hit.time > start) { dt * 2.0 } else { dt } {
            return None;
        }
    }
    hit
}

/// The point at which an impulse turns two bodies least against each other. Where sides meet flat, the
/// impulse goes as near to it as it can, so that a crate lands without tipping.
fn balance(first: &Trajectory, second: &Trajectory, time: f64) -> DVec2 {
    let total = first.inverse_inertia + second.inverse_inertia;
    let share = if total > 0.0 { second.inverse_inertia / total } else { 0.0 };
    first.centre_at(time).lerp(second.centre_at(time), share)
}
