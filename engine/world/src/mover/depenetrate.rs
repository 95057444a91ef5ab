//! Depenetration: moving a mover out of the colliders that it overlaps.
//!
//! Pushing out of each collider in turn fails at seams, because the nearest side of one may be inside the next.
//! So a few directions are each followed until the mover is free of everything, and the shortest one wins.

use glam::DVec2;

use super::{DOWN, Obstacle, ObstacleKind, ObstacleQuery, ShapeCaster, UP};
use crate::collision::{DISTANCE_EPSILON, Hull, HullPair, LINEAR_SLOP, Separation};

/// The maximum number of directions that one depenetration tries.
const MAX_DIRECTIONS: usize = 16;

/// How many colliders in a row a depenetration passes through, in one direction, before it gives up.
const MAX_ITERATIONS: usize = 64;

/// How deep a dynamic body may rest in a mover without pushing it out, in pixels.
const DYNAMIC_BODY_SLOP: f64 = 0.5;

/// The maximum distance out of a squeeze, as a multiple of the penetration depth. This is a wedge of 14 degrees.
const MAX_SQUEEZE_RATIO: f64 = 8.0;

/// The maximum distance out of a pile of other movers, as a multiple of the mover's size.
const MAX_PILE_DISTANCE: f64 = 4.0;

/// How a mover came to overlap something, which decides how far it may go to get out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OverlapCause {
    /// It was placed there, or has grown. If it is deep inside, it comes out on the nearest side.
    Placed,
    /// A wall has moved into it. It may slide aside, but passes through nothing.
    Pushed,
    /// It was crushed earlier, and stays where it is until there is a short way out.
    Crushed,
}

/// The error when depenetration finds no free position.
#[derive(Clone, Copy, Debug)]
pub struct Stuck {
    /// Whether one of the things that it overlaps is a wall.
    pub in_wall: bool,
}

/// What depenetration may pass through. A mover whose centre is inside something may leave on any side.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PassThrough {
    Nothing,
    Movers,
    Anything,
}

#[derive(Default)]
struct Directions {
    list: [DVec2; MAX_DIRECTIONS],
    count: usize,
}

impl Directions {
    fn add(&mut self, direction: DVec2) {
        let Some(direction) = direction.try_normalize() else { return };
        let is_new = self.list[..self.count].iter().all(|known| !known.abs_diff_eq(direction, 1e-9));
        if is_new && self.count < MAX_DIRECTIONS {
            self.list[self.count] = direction;
            self.count += 1;
        }
    }
}

impl<S: ObstacleQuery> ShapeCaster<S> {
    /// The nearest position at which the mover overlaps nothing.
    #[inline(always)]
    pub fn depenetrate(&self, position: DVec2, cause: OverlapCause) -> Result<DVec2, Stuck> {
        let is_apart = |&id: &u32| {
            let obstacle = self.0.obstacle(id);
            self.0.hulls().all(|hull| !obstacle.pair_with(hull, position).overlaps())
        };
        let is_free = self
            .0
            .cached_candidates(position, DVec2::X, 0.0)
            .is_some_and(|candidates| candidates.iter().all(is_apart));
        if is_free { Ok(position) } else { self.find_free_position(position, cause) }
    }

    #[inline]
    fn overlaps<'a>(&'a self, position: DVec2, mut visit: impl FnMut(&Obstacle, HullPair<'a>, Separation)) {
        self.for_each_nearby(position, |obstacle| {
            let allowed =
                if obstacle.kind == ObstacleKind::Dynamic { DYNAMIC_BODY_SLOP } else { DISTANCE_EPSILON };
            for hull in self.0.hulls() {
                let pair = obstacle.pair_with(hull, position);
                if let Some(overlap) = pair.closer_than(-allowed)
                    && (obstacle.one_way.is_none()
                        || (overlap.distance > -LINEAR_SLOP * 1.5 && obstacle.blocks_from(overlap.normal)))
                {
                    visit(&obstacle, pair, overlap);
                }
            }
        });
    }

    #[cold]
    fn find_free_position(&self, position: DVec2, cause: OverlapCause) -> Result<DVec2, Stuck> {
        let mut directions = Directions::default();
        directions.add(UP);
        let (mut depth, mut in_wall, mut pass_through) = (0.0, false, PassThrough::Nothing);
        let mut previous: Option<Separation> = None;
        self.overlaps(position, |obstacle, _, overlap| {
            depth = f64::max(depth, -overlap.distance);
            if overlap.distance < -LINEAR_SLOP * 2.0 {
                let is_wall = obstacle.kind == ObstacleKind::Wall;
                in_wall |= is_wall;
                if cause == OverlapCause::Placed
                    && self
                        .interior_pairs(position, obstacle)
                        .any(|core| core.closer_than(DISTANCE_EPSILON).is_some())
                {
                    pass_through =
                        pass_through.max(if is_wall { PassThrough::Anything } else { PassThrough::Movers });
                }
            }
            if directions.count < MAX_DIRECTIONS / 2 {
                directions.add(overlap.normal);
                if let Some(other) = previous.replace(overlap) {
                    // Also try the direction to where the two surfaces meet.
                    let way = other.normal.perp() * overlap.distance - overlap.normal.perp() * other.distance;
                    directions.add(way * overlap.normal.perp_dot(other.normal));
                }
            }
        });
        if depth == 0.0 {
            return Ok(position);
        }
        [DVec2::NEG_X, DVec2::X, DOWN].into_iter().for_each(|axis| directions.add(axis));

        let size = self.0.bounds().1.max_element() * 2.0;
        let mut limit = f64::max(
            depth * 2.0,
            match pass_through {
                PassThrough::Anything => f64::INFINITY,
                PassThrough::Movers => size * MAX_PILE_DISTANCE,
                PassThrough::Nothing if cause == OverlapCause::Crushed || depth < LINEAR_SLOP * 2.0 => 0.0,
                PassThrough::Nothing => size.min(depth * MAX_SQUEEZE_RATIO),
            },
        );
        let mut best = Err(Stuck { in_wall });
        let mut tried = 0;
        while tried < directions.count {
            let direction = directions.list[tried];
            tried += 1;
            match self.exit_distance(position, direction, limit, pass_through) {
                Ok(distance) => {
                    (best, limit) = (Ok(position + direction * distance), distance * (1.0 - 1e-9))
                }
                Err(Some(blocker)) => directions.add(direction - blocker * direction.dot(blocker)),
                Err(None) => {}
            }
        }
        best
    }

    /// The distance to a free position in one direction. The error has the normal of what is in the way.
    fn exit_distance(
        &self,
        from: DVec2,
        direction: DVec2,
        limit: f64,
        pass_through: PassThrough,
    ) -> Result<f64, Option<DVec2>> {
        let mut distance = 0.0;
        for _ in 0..MAX_ITERATIONS {
            let position = from + direction * distance;
            let mut step = None;
            self.overlaps(position, |_, pair, _| {
                step = Some(pair.exit_distance(direction).max(step.unwrap_or(DISTANCE_EPSILON)))
            });
            let Some(step) = step else { return Ok(distance) };
            distance += step;
            if distance > limit {
                break;
            }
            if pass_through != PassThrough::Anything
                && let Some(normal) = self.blocker(position, direction, step, pass_through)
            {
                return Err(Some(normal));
            }
        }
        Err(None)
    }

    /// The normal of what blocks an exit: a collider that the mover would newly enter, or one that it overlaps
    /// already and that its centre would enter.
    fn blocker(
        &self,
        from: DVec2,
        direction: DVec2,
        length: f64,
        pass_through: PassThrough,
    ) -> Option<DVec2> {
        let mut normal = None;
        self.for_each_on_path(from, direction, length, |obstacle| {
            if pass_through == PassThrough::Movers && obstacle.kind != ObstacleKind::Wall {
                return;
            }
            for (hull, core) in self.0.hulls().zip(self.interior_pairs(from, &obstacle)) {
                let pair = obstacle.pair_with(hull, from);
                let blocking = match pair.sweep(direction, (length - DISTANCE_EPSILON).max(0.0)) {
                    Some(_) if pair.overlaps() => core.raycast(direction, length).map(|hit| hit.normal),
                    impact => impact.map(|impact| impact.normal),
                };
                normal = normal.or(blocking.filter(|&normal| obstacle.blocks_from(normal)));
            }
        });
        normal
    }

    /// Pairs an interior point of each of the mover's hulls with an obstacle.
    fn interior_pairs<'a>(
        &'a self,
        position: DVec2,
        obstacle: &Obstacle<'a>,
    ) -> impl Iterator<Item = HullPair<'a>> {
        let (hull, offset) = (obstacle.hull, position - obstacle.position);
        self.0.hulls().map(move |own| HullPair::new(Hull::point(), hull, offset + own.interior_point()))
    }
}
