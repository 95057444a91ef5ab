//! Pushing a mover out of the way of a moving platform or wall, and detecting when it is crushed.

use glam::DVec2;

use super::{ObstacleQuery, ShapeCaster};
use crate::collision::{DISTANCE_EPSILON, LINEAR_SLOP};

/// The maximum number of surfaces that one push slides along, both of the pusher and of the walls.
const MAX_SLIDES: usize = 4;

/// A wall squeezes a pushed mover out sideways only if the sine of its angle to the pusher is above this. In a
/// narrower wedge the mover would shoot out at over five times the speed of the pusher.
const MIN_SQUEEZE: f64 = 0.2;

impl<S: ObstacleQuery> ShapeCaster<S> {
    /// Moves a mover at `position` out of the way of `pusher`, which has already moved. `start` is where the
    /// mover would be had it kept its place relative to the pusher. Returns its new position, and whether it is
    /// crushed against a wall.
    pub fn resolve_push(&self, pusher: &Self, mut start: DVec2, mut position: DVec2) -> (DVec2, bool) {
        for _ in 0..MAX_SLIDES {
            let (direction, length) = (position - start).normalize_and_length();
            let Some(hit) =
                (length > DISTANCE_EPSILON).then(|| pusher.sweep(start, direction, length)).flatten()
            else {
                break;
            };
            let normal = hit.impact.normal;
            start += direction * hit.impact.distance;
            position = self.push_along(position, normal, (start - position).dot(normal));
            if (start - position).dot(normal) > LINEAR_SLOP * 2.0 {
                return (position, pusher.0.obstacle(hit.obstacle).one_way.is_none());
            }
        }
        (position, false)
    }

    /// Moves up to `amount` along `normal`, sliding along walls if need be, and returns the new position.
    fn push_along(&self, mut position: DVec2, normal: DVec2, mut amount: f64) -> DVec2 {
        let mut direction = normal;
        for _ in 0..MAX_SLIDES {
            let gain = direction.dot(normal);
            if gain < MIN_SQUEEZE || amount <= 0.0 {
                break;
            }
            let Some(hit) = self.sweep(position, direction, amount / gain) else {
                return position + direction * (amount / gain);
            };
            position += direction * hit.impact.distance;
            amount -= hit.impact.distance * gain;
            let tangent = hit.impact.normal.perp();
            direction = tangent * tangent.dot(normal).signum();
        }
        position
    }
}
