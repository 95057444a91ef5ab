//! Shape casts (sweeps) for a mover, one-way platforms, and the obstacle queries that they need.

use glam::DVec2;

use super::{MoveContact, SurfaceKind};
use crate::collision::{Hull, HullPair, Impact, LINEAR_SLOP};

/// A one-way collider stops only what hits it within 60 degrees of its top. This is the cosine.
const ONE_WAY_COSINE: f64 = 0.5 - 1e-9;

/// How a mover responds when it overlaps an obstacle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ObstacleKind {
    /// The mover must get out, or is crushed.
    Wall,
    /// The mover gets out if it can. If not, the two may pass through each other.
    Mover,
    /// A dynamic body. The solver leaves it slightly inside what it rests on, which must not push the mover.
    Dynamic,
}

/// One convex collider that can block a mover.
#[derive(Clone, Copy)]
pub struct Obstacle<'a> {
    pub hull: &'a Hull,
    pub position: DVec2,
    /// For a one-way platform, the normal of the only side that blocks.
    pub one_way: Option<DVec2>,
    pub kind: ObstacleKind,
    /// The gap that the mover leaves to it, in pixels.
    pub margin: f64,
}

impl<'a> Obstacle<'a> {
    /// Pairs one of the mover's hulls, at a position, with this obstacle.
    #[inline(always)]
    pub(super) fn pair_with(&self, hull: &'a Hull, position: DVec2) -> HullPair<'a> {
        HullPair::new(hull, self.hull, position - self.position).with_margin(self.margin)
    }

    /// Whether it blocks a hit with this normal.
    #[inline]
    pub(super) fn blocks_from(&self, normal: DVec2) -> bool {
        self.one_way.is_none_or(|top| top.dot(normal) >= ONE_WAY_COSINE)
    }
}

/// One mover's shape, and broad-phase queries for the obstacles that can block it. The implementor chooses the ids.
pub trait ObstacleQuery {
    fn hulls(&self) -> impl Iterator<Item = &Hull>;

    /// The centre and half size of the AABB of all the mover's hulls.
    fn bounds(&self) -> (DVec2, DVec2);

    fn obstacle(&self, id: u32) -> Obstacle<'_>;

    /// A superset of the obstacles on this path, if the cached broad-phase result covers the path.
    fn cached_candidates(&self, from: DVec2, direction: DVec2, length: f64) -> Option<&[u32]>;

    /// Queries the broad phase for a superset of the obstacles on a path. `visit` returns the new maximum distance.
    fn query(&self, from: DVec2, direction: DVec2, length: f64, visit: &mut dyn FnMut(u32) -> f64);
}

/// The first obstacle on a path.
#[derive(Clone, Copy)]
pub struct SweepHit<'a> {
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
    ignored: Option<(u32, *const Hull)>,
    first: Option<SweepHit<'a>>,
}

/// Runs shape casts and overlap tests for one mover.
pub struct ShapeCaster<S>(pub S);

impl<S: ObstacleQuery> ShapeCaster<S> {
    /// The first obstacle within `length` in a unit direction.
    pub fn sweep(&self, from: DVec2, direction: DVec2, length: f64) -> Option<SweepHit<'_>> {
        self.sweep_ignoring(None, from, direction, length)
    }

    /// Like `sweep`, but ignores a hit that the path slides along. Its obstacle is convex, so it cannot be hit again.
    #[inline(always)]
    pub(super) fn sweep_ignoring(
        &self,
        passed: Option<&SweepHit>,
        from: DVec2,
        direction: DVec2,
        length: f64,
    ) -> Option<SweepHit<'_>> {
        let passed = passed.map(|hit| (hit.obstacle, std::ptr::from_ref(hit.hull)));
        let mut sweep = Sweep { from, direction, length, ignored: passed, first: None };
        let Some(candidates) = self.0.cached_candidates(from, direction, length) else {
            return self.sweep_uncached(sweep);
        };
        for &id in candidates {
            self.consider(id, &mut sweep);
        }
        sweep.first
    }

    #[inline(never)]
    fn sweep_uncached<'a>(&'a self, mut sweep: Sweep<'a>) -> Option<SweepHit<'a>> {
        self.0.query(sweep.from, sweep.direction, sweep.length, &mut |id| {
            self.consider(id, &mut sweep);
            sweep.length
        });
        sweep.first
    }

    #[inline(always)]
    fn consider<'a>(&'a self, id: u32, sweep: &mut Sweep<'a>) {
        let obstacle = self.0.obstacle(id);
        for hull in self.0.hulls() {
            if sweep.ignored == Some((id, hull)) {
                continue;
            }
            let pair = obstacle.pair_with(hull, sweep.from);
            let Some(impact) = pair.sweep(sweep.direction, sweep.length) else { continue };
            let hit = SweepHit { impact, obstacle: id, hull };
            let stops = if obstacle.one_way.is_some() {
                self.lands_on_one_way(hit, sweep.from + sweep.direction * impact.distance)
            } else {
                !impact.began_inside() || obstacle.kind != ObstacleKind::Mover
            };
            if stops && sweep.first.is_none_or(|first| impact.precedes(&first.impact)) {
                sweep.length = sweep.length.min(impact.distance + LINEAR_SLOP);
                sweep.first = Some(hit);
            }
        }
    }

    /// The contact for a mover that has reached a hit at `position`.
    #[inline(always)]
    pub fn contact(&self, hit: &SweepHit, position: DVec2, surface: SurfaceKind) -> MoveContact {
        let (point, normal) = (self.contact_point(hit, position), hit.impact.normal);
        MoveContact { obstacle: hit.obstacle, surface, point, normal }
    }

    #[inline(always)]
    pub(super) fn contact_point(&self, hit: &SweepHit, position: DVec2) -> DVec2 {
        self.0.obstacle(hit.obstacle).position + self.pair(hit, position).contact_point(hit.impact.normal)
    }

    #[inline]
    pub(super) fn pair<'a>(&'a self, hit: &SweepHit<'a>, position: DVec2) -> HullPair<'a> {
        let obstacle = self.0.obstacle(hit.obstacle);
        obstacle.pair_with(hit.hull, position)
    }

    /// Visits a superset of the obstacles that the mover would touch on a path.
    #[inline(always)]
    pub(super) fn for_each_on_path<'a>(
        &'a self,
        from: DVec2,
        direction: DVec2,
        length: f64,
        mut visit: impl FnMut(Obstacle<'a>),
    ) {
        match self.0.cached_candidates(from, direction, length) {
            Some(candidates) => candidates.iter().for_each(|&id| visit(self.0.obstacle(id))),
            None => self.0.query(from, direction, length, &mut |id| {
                visit(self.0.obstacle(id));
                length
            }),
        }
    }

    #[inline(always)]
    pub(super) fn for_each_nearby<'a>(&'a self, position: DVec2, visit: impl FnMut(Obstacle<'a>)) {
        self.for_each_on_path(position, DVec2::X, 0.0, visit);
    }

    #[inline(never)]
    fn lands_on_one_way(&self, hit: SweepHit, position: DVec2) -> bool {
        if hit.impact.began_inside() || !self.0.obstacle(hit.obstacle).blocks_from(hit.impact.normal) {
            return false;
        }
        // A round mover half way through one collider must not catch on the corner of the next.
        let point = self.contact_point(&hit, position);
        let mut on_seam = false;
        self.for_each_nearby(position, |other| {
            on_seam |= other.one_way.is_some()
                && other.pair_with(hit.hull, position).closer_than(-LINEAR_SLOP * 2.0).is_some()
                && HullPair::new(Hull::point(), other.hull, point - other.position)
                    .separation()
                    .distance
                    .abs()
                    < LINEAR_SLOP;
        });
        !on_seam
    }
}
