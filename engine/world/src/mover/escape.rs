//! Getting out of overlaps.
//!
//! Pushing out of each piece in turn goes wrong where pieces join, because the nearest side of one
//! may be buried in the next. So a few directions are each followed until the mover is free of
//! everything, and the shortest way wins.

use glam::DVec2;

use super::{DOWN, Firmness, Obstacle, Probe, Surroundings, UP};
use crate::collision::{GRAZE, Hull, Pair, ROUNDING, Separation};

/// Directions tried for one escape.
const MAX_DIRECTIONS: usize = 16;

/// Layers of pieces that an escape passes before it gives up.
const MAX_LAYERS: usize = 64;

/// How deep a rigid body may rest in a mover without shifting it, in pixels.
const LOOSE_DEPTH: f64 = 0.5;

/// The longest way out of a squeeze, as a multiple of its depth. This is a wedge of 14 degrees.
const SQUEEZE_RATIO: f64 = 8.0;

/// How far a mover goes to get out of a pile of others, as a multiple of its size.
const PILE_REACH: f64 = 4.0;

/// How a mover came to overlap something, which decides how far it may go to get out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plight {
    /// It was put there, or has grown. If buried, it comes out on the nearest side.
    Placed,
    /// A wall has moved into it. It may slip aside, but passes through nothing.
    Pushed,
    /// It has run out of room before, and stays put until there is a short way out.
    Crushed,
}

/// There is no way out.
#[derive(Clone, Copy, Debug)]
pub struct Stuck {
    /// Whether a wall is among what holds it.
    pub in_wall: bool,
}

/// What a way out may lead through. A mover whose middle is buried has no side to keep to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Passage {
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

impl<S: Surroundings> Probe<S> {
    /// The nearest free position.
    #[inline(always)]
    pub fn escape(&self, position: DVec2, plight: Plight) -> Result<DVec2, Stuck> {
        let is_apart = |&id: &u32| {
            let obstacle = self.0.obstacle(id);
            self.0.hulls().all(|hull| !obstacle.against(hull, position).overlaps())
        };
        let is_free =
            self.0.gathered(position, DVec2::X, 0.0).is_some_and(|gathered| gathered.iter().all(is_apart));
        if is_free { Ok(position) } else { self.search(position, plight) }
    }

    #[inline]
    fn overlaps<'a>(&'a self, position: DVec2, mut visit: impl FnMut(&Obstacle, Pair<'a>, Separation)) {
        self.around(position, |obstacle| {
            let allowed = if obstacle.firmness == Firmness::Loose { LOOSE_DEPTH } else { ROUNDING };
            for hull in self.0.hulls() {
                let pair = obstacle.against(hull, position);
                if let Some(overlap) = pair.closer_than(-allowed)
                    && (obstacle.one_way.is_none()
                        || (overlap.distance > -GRAZE * 1.5 && obstacle.stops_from(overlap.normal)))
                {
                    visit(&obstacle, pair, overlap);
                }
            }
        });
    }

    #[cold]
    fn search(&self, position: DVec2, plight: Plight) -> Result<DVec2, Stuck> {
        let mut directions = Directions::default();
        directions.add(UP);
        let (mut depth, mut in_wall, mut passage) = (0.0, false, Passage::Nothing);
        let mut previous: Option<Separation> = None;
        self.overlaps(position, |obstacle, _, overlap| {
            depth = f64::max(depth, -overlap.distance);
            if overlap.distance < -GRAZE * 2.0 {
                let is_wall = obstacle.firmness == Firmness::Wall;
                in_wall |= is_wall;
                if plight == Plight::Placed
                    && self.cores(position, obstacle).any(|core| core.closer_than(ROUNDING).is_some())
                {
                    passage = passage.max(if is_wall { Passage::Anything } else { Passage::Movers });
                }
            }
            if directions.count < MAX_DIRECTIONS / 2 {
                directions.add(overlap.normal);
                if let Some(other) = previous.replace(overlap) {
                    // The way to where the two surfaces meet.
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
            match passage {
                Passage::Anything => f64::INFINITY,
                Passage::Movers => size * PILE_REACH,
                Passage::Nothing if plight == Plight::Crushed || depth < GRAZE * 2.0 => 0.0,
                Passage::Nothing => size.min(depth * SQUEEZE_RATIO),
            },
        );
        let mut best = Err(Stuck { in_wall });
        let mut tried = 0;
        while tried < directions.count {
            let direction = directions.list[tried];
            tried += 1;
            match self.way_out(position, direction, limit, passage) {
                Ok(distance) => {
                    (best, limit) = (Ok(position + direction * distance), distance * (1.0 - 1e-9))
                }
                Err(Some(blocker)) => directions.add(direction - blocker * direction.dot(blocker)),
                Err(None) => {}
            }
        }
        best
    }

    /// The distance to freedom in one direction. The error has the normal of what is in the way.
    fn way_out(
        &self,
        from: DVec2,
        direction: DVec2,
        limit: f64,
        passage: Passage,
    ) -> Result<f64, Option<DVec2>> {
        let mut distance = 0.0;
        for _ in 0..MAX_LAYERS {
            let position = from + direction * distance;
            let mut step = None;
            self.overlaps(position, |_, pair, _| {
                step = Some(pair.exit(direction).max(step.unwrap_or(ROUNDING)))
            });
            let Some(step) = step else { return Ok(distance) };
            distance += step;
            if distance > limit {
                break;
            }
            if passage != Passage::Anything
                && let Some(normal) = self.blocker(position, direction, step, passage)
            {
                return Err(Some(normal));
            }
        }
        Err(None)
    }

    /// What a way out must not cross: a piece that the mover is not in yet, or with its middle, any.
    fn blocker(&self, from: DVec2, direction: DVec2, length: f64, passage: Passage) -> Option<DVec2> {
        let mut normal = None;
        self.along(from, direction, length, |obstacle| {
            if passage == Passage::Movers && obstacle.firmness != Firmness::Wall {
                return;
            }
            for (hull, core) in self.0.hulls().zip(self.cores(from, &obstacle)) {
                let pair = obstacle.against(hull, from);
                let blocking = match pair.sweep(direction, (length - ROUNDING).max(0.0)) {
                    Some(_) if pair.overlaps() => core.ray(direction, length).map(|hit| hit.normal),
                    impact => impact.map(|impact| impact.normal),
                };
                normal = normal.or(blocking.filter(|&normal| obstacle.stops_from(normal)));
            }
        });
        normal
    }

    /// The middle of each of the mover's hulls, against an obstacle.
    fn cores<'a>(&'a self, position: DVec2, obstacle: &Obstacle<'a>) -> impl Iterator<Item = Pair<'a>> {
        let (hull, offset) = (obstacle.hull, position - obstacle.position);
        self.0.hulls().map(move |own| Pair::new(Hull::point(), hull, offset + own.middle()))
    }
}
