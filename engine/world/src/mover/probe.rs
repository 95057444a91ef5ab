//! Shape casts (sweeps) for a mover, one-way platforms, and the obstacle queries that they need.

use glam::DVec2;

use super::{Surface, Touch};
use crate::collision::{GRAZE, Hull, Impact, Pair};

/// A one-way collider stops only what hits it within 60 degrees of its top. This is the cosine.
const ONE_WAY_COSINE: f64 = 0.5 - 1e-9;

/// How a mover responds when it overlaps an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Firmness {
    /// The mover must get out, or is crushed.
    Wall,
    /// The mover gets out if it can. If not, the two may pass through each other.
    Mover,
    /// A dynamic body. The solver leaves it slightly inside what it rests on, which must not push the mover.
    Loose,
}

/// One convex collider that can block a mover.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub hull: &'a Hull,
    pub position: DVec2,
    /// For a one-way platform, the normal of the only side that blocks.
    pub one_way: Option<DVec2>,
    pub firmness: Firmness,
    /// The gap that the mover leaves to it, in pixels.
    pub padding: f64,
}

impl<'a> Obstacle<'a> {
    /// Pairs one of the mover's hulls, at a position, with this obstacle.
    #[inline(always)]
    pub(super) fn against(&self, hull: &'a Hull, position: DVec2) -> Pair<'a> {
        Pair::new(hull, self.hull, position - self.position).padded(self.padding)
    }

    /// Whether it blocks a hit with this normal.
    #[inline]
    pub(super) fn stops_from(&self, normal: DVec2) -> bool {
        self.one_way.is_none_or(|top| top.dot(normal) >= ONE_WAY_COSINE)
    }
}

/// One mover's shape, and broad-phase queries for the obstacles that can block it. The implementor chooses the ids.
pub trait Surroundings {
    fn hulls(&self) -> impl Iterator<Item = &Hull>;

    /// The centre and half size of the AABB of all the mover's hulls.
    fn bounds(&self) -> (DVec2, DVec2);

    fn obstacle(&self, id: u32) -> Obstacle<'_>;

    /// A superset of the obstacles on this path, if the cached broad-phase result covers the path.
    fn gathered(&self, from: DVec2, direction: DVec2, length: f64) -> Option<&[u32]>;

    /// Queries the broad phase for a superset of the obstacles on a path. `visit` returns the new maximum distance.
    fn search(&self, from: DVec2, direction: DVec2, length: f64, visit: &mut dyn FnMut(u32) -> f64);
}

/// The first obstacle on a path.
#[derive(Clone, Copy)]
pub struct Hit<'a> {
    pub impact: Impact,
    pub obstacle: u32,
    /// The hull of the mover that hit it.
    hull: &'a Hull,
}

/// A sweep in progress.
struct Sweep<'a> {
    from: DVec2,
    direction: DVec2,
    length: f64,
    passed: Option<(u32, *const Hull)>,
    first: Option<Hit<'a>>,
}

/// Runs shape casts and overlap tests for one mover.
pub struct Probe<S>(pub S);

impl<S: Surroundings> Probe<S> {
    /// The first obstacle within `length` in a unit direction.
    pub fn sweep(&self, from: DVec2, direction: DVec2, length: f64) -> Option<Hit<'_>> {
        self.sweep_past(None, from, direction, length)
    }

    /// Like `sweep`, but ignores a hit that the path slides along. Its obstacle is convex, so it cannot be hit again.
    #[inline(always)]
    pub(super) fn sweep_past(
        &self,
        passed: Option<&Hit>,
        from: DVec2,
        direction: DVec2,
        length: f64,
    ) -> Option<Hit<'_>> {
        let passed = passed.map(|hit| (hit.obstacle, std::ptr::from_ref(hit.hull)));
        let mut sweep = Sweep { from, direction, length, passed, first: None };
        let Some(candidates) = self.0.gathered(from, direction, length) else {
            return self.search_path(sweep);
        };
        for &id in candidates {
            self.consider(id, &mut sweep);
        }
        sweep.first
    }

    #[inline(never)]
    fn search_path<'a>(&'a self, mut sweep: Sweep<'a>) -> Option<Hit<'a>> {
        self.0.search(sweep.from, sweep.direction, sweep.length, &mut |id| {
            self.consider(id, &mut sweep);
            sweep.length
        });
        sweep.first
    }

    #[inline(always)]
    fn consider<'a>(&'a self, id: u32, sweep: &mut Sweep<'a>) {
        let obstacle = self.0.obstacle(id);
        for hull in self.0.hulls() {
            if sweep.passed == Some((id, hull)) {
                continue;
            }
            let pair = obstacle.against(hull, sweep.from);
            let Some(impact) = pair.sweep(sweep.direction, sweep.length) else { continue };
            let hit = Hit { impact, obstacle: id, hull };
            let stops = if obstacle.one_way.is_some() {
                self.lands_on_one_way(hit, sweep.from + sweep.direction * impact.distance)
            } else {
                !impact.began_inside() || obstacle.firmness != Firmness::Mover
            };
            if stops && sweep.first.is_none_or(|first| impact.precedes(&first.impact)) {
                sweep.length = sweep.length.min(impact.distance + GRAZE);
                sweep.first = Some(hit);
            }
        }
    }

    /// The contact for a mover that has reached a hit at `position`.
    #[inline(always)]
    pub fn touch(&self, hit: &Hit, position: DVec2, surface: Surface) -> Touch {
        let (point, normal) = (self.contact_point(hit, position), hit.impact.normal);
        Touch { obstacle: hit.obstacle, surface, point, normal }
    }

    #[inline(always)]
    pub(super) fn contact_point(&self, hit: &Hit, position: DVec2) -> DVec2 {
        self.0.obstacle(hit.obstacle).position + self.pair(hit, position).contact_point(hit.impact.normal)
    }

    #[inline]
    pub(super) fn pair<'a>(&'a self, hit: &Hit<'a>, position: DVec2) -> Pair<'a> {
        let obstacle = self.0.obstacle(hit.obstacle);
        obstacle.against(hit.hull, position)
    }

    /// Visits a superset of the obstacles that the mover would touch on a path.
    #[inline(always)]
    pub(super) fn along<'a>(
        &'a self,
        from: DVec2,
        direction: DVec2,
        length: f64,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        match self.0.gathered(from, direction, length) {
            Some(candidates) => candidates.iter().for_each(|&id| visit(self.0.obstacle(id))),
            None => self.0.search(from, direction, length, &mut |id| {
                visit(self.0.obstacle(id));
                length
            }),
        }
    }

    #[inline(always)]
    pub(super) fn around<'a>(&'a self, position: DVec2, visit: impl FnMut(Obstacle<'a>)) {
        self.along(position, DVec2::X, 0.0, visit);
    }

    #[inline(never)]
    fn lands_on_one_way(&self, hit: Hit, position: DVec2) -> bool {
        if hit.impact.began_inside() || !self.0.obstacle(hit.obstacle).stops_from(hit.impact.normal) {
            return false;
        }
        // A round mover half way through one collider must not catch on the corner of the next.
        let point = self.contact_point(&hit, position);
        let mut on_seam = false;
        self.around(position, |other| {
            on_seam |= other.one_way.is_some()
                && other.against(hit.hull, position).closer_than(-GRAZE * 2.0).is_some()
                && Pair::new(Hull::point(), other.hull, point - other.position).separation().distance.abs()
                    < GRAZE;
        });
        !on_seam
    }
}
