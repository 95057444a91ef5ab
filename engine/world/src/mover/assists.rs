//! Movement assists: stepping up and down stairs, and corner correction (the corner nudge).

use glam::DVec2;

use super::{DOWN, MoveAndSlide, ObstacleQuery, SurfaceKind, SweepHit, UP};
use crate::collision::{DISTANCE_EPSILON, Hull, HullPair, LINEAR_SLOP, Separation};

/// How far a mover must overlap the top of a step to stand on it, in pixels.
const MIN_STEP_OVERLAP: f64 = LINEAR_SLOP * 2.0;

impl<S: ObstacleQuery> MoveAndSlide<'_, S> {
    /// Sweeps up, a little forward and down again, and moves there if that ends on a floor within the step height.
    #[cold]
    pub(super) fn step_up(&mut self, wall: &SweepHit, time: &mut f64) -> bool {
        if self.velocity.x * wall.impact.normal.x >= 0.0 {
            return false;
        }
        let (caster, height) = (self.caster, self.settings.step_height);
        let rise = caster.sweep(self.position, UP, height).map_or(height, |ceiling| ceiling.impact.distance);
        let (raised, ahead) = (self.position + UP * rise, DVec2::X * self.velocity.x.signum());
        // The face of a step may lean back, and then its top is further ahead than its base.
        let lean = (wall.impact.normal.y / wall.impact.normal.x.abs()).min(0.0).abs();
        for across in [MIN_STEP_OVERLAP, MIN_STEP_OVERLAP + rise * lean] {
            let across = caster.sweep(raised, ahead, across).map_or(across, |next| next.impact.distance);
            let above = raised + ahead * across;
            let Some(landing) = caster.sweep(above, DOWN, rise) else { continue };
            let position = above + DOWN * landing.impact.distance;
            if across > LINEAR_SLOP
                && position.y < self.position.y - DISTANCE_EPSILON
                && self.surface(&landing, position) == SurfaceKind::Floor
                && self.foot(self.position) - caster.contact_point(&landing, position).y
                    <= height + LINEAR_SLOP
            {
                [raised, above, position].into_iter().for_each(|corner| self.go_to(corner));
                *time = (*time - across / self.velocity.x.abs()).max(0.0);
                return true;
            }
        }
        false
    }

    /// Whether a round shape rests on the edge of a floor that is low enough to step on to. The normal there is
    /// steep, but the mover may roll over it.
    #[cold]
    pub(super) fn is_edge_of_step(&self, hit: &SweepHit, position: DVec2) -> bool {
        let point = self.caster.contact_point(hit, position);
        let normal = hit.impact.normal;
        if normal.y > -DISTANCE_EPSILON
            || self.foot(position) - point.y > self.settings.step_height + LINEAR_SLOP
        {
            return false;
        }
        // Test every collider: on a steep slope, the top of this one may be covered by the next.
        let above = point + DVec2::new(-MIN_STEP_OVERLAP.copysign(normal.x), -1.0);
        let (mut top, mut is_covered) = (None::<Separation>, false);
        self.caster.for_each_on_path(position, UP, 1.0, |obstacle| {
            let pair = HullPair::new(Hull::point(), obstacle.hull, above - obstacle.position);
            is_covered |= pair.overlaps();
            top = top
                .into_iter()
                .chain(pair.raycast(DOWN, 2.0))
                .min_by(|a, b| a.distance.total_cmp(&b.distance));
        });
        let is_this_floor = |top: Separation| {
            let off_plane = (above + DOWN * top.distance - point).dot(top.normal).abs();
            off_plane < LINEAR_SLOP && self.settings.surface(top.normal) == SurfaceKind::Floor
        };
        !is_covered && top.is_some_and(is_this_floor)
    }

    /// Whether a round shape is rolling off an edge, with another floor within `reach` below.
    #[cold]
    pub(super) fn is_stepping_down(&self, edge: &SweepHit, reach: f64) -> bool {
        let (caster, ahead) = (self.caster, DVec2::X * self.velocity.x.signum());
        let across = caster.pair(edge, self.position).clearance(ahead);
        self.velocity.x * edge.impact.normal.x > 0.0
            && across < caster.0.bounds().1.x
            && caster.sweep(self.position, ahead, across).is_none()
            && caster
                .sweep(self.position + ahead * across, DOWN, reach)
                .is_some_and(|below| self.settings.surface(below.impact.normal) == SurfaceKind::Floor)
    }

    /// Corner correction: shifts sideways past the obstacle, if it is barely in the way and there is room beside it.
    #[cold]
    pub(super) fn nudge(&mut self, hit: &SweepHit) -> bool {
        let (caster, wish) = (self.caster, self.velocity);
        let ahead = match (self.settings.floor_cosine, self.settings.surface(hit.impact.normal)) {
            (None, _) => wish.normalize_or_zero(),
            (_, SurfaceKind::Ceiling) => UP,
            _ if hit.impact.normal.y > 0.0 && wish.x * hit.impact.normal.x >= 0.0 => UP,
            _ => DVec2::X * wish.x.signum(),
        };
        if ahead.dot(wish) <= 0.0 || ahead.dot(hit.impact.normal) >= 0.0 {
            return false;
        }
        let pair = caster.pair(hit, self.position);
        let mut sides = [ahead.perp(), -ahead.perp()].map(|side| (pair.clearance(side), side));
        sides.sort_by(|a, b| a.0.total_cmp(&b.0));
        // This far ahead, a sweep hits the next collider of the same wall, if there is one.
        let free_ahead = caster.0.bounds().1.dot(ahead.abs());
        for (shift, side) in sides {
            // A shift against the velocity would be undone at once, unless the mover then stands on a floor.
            let lasts =
                side.dot(wish) >= -DISTANCE_EPSILON || (side == UP && self.settings.floor_cosine.is_some());
            if lasts
                && shift <= self.settings.corner_nudge + DISTANCE_EPSILON
                && caster.sweep(self.position, side, shift - DISTANCE_EPSILON).is_none()
                && caster.sweep(self.position + side * shift, ahead, free_ahead).is_none()
            {
                self.go_to(self.position + side * shift);
                return true;
            }
        }
        false
    }

    /// The y coordinate of the mover's lowest point.
    fn foot(&self, position: DVec2) -> f64 {
        let (center, extent) = self.caster.0.bounds();
        position.y + center.y + extent.y
    }
}
