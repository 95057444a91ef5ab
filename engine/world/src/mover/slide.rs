//! Move and slide for one tick: sweep, slide along each surface that is hit, and snap to the floor.

use glam::DVec2;

use super::surface::{ClipPlanes, SlideMotion};
use super::{
    DOWN, MoveContact, MoveRecord, MoveSettings, ObstacleQuery, ShapeCaster, SurfaceKind, SweepHit, UP,
};
use crate::collision::{DISTANCE_EPSILON, LINEAR_SLOP};

/// The maximum number of slides in one move. A corner takes three sweeps, and a curved wall one for each edge.
const MAX_SLIDES: usize = 16;

/// A motion shorter than this, in pixels, is only rounding error.
const MIN_MOTION: f64 = 1e-11;

/// A move in progress. Set it up, [`run`](Self::run) it, and read the result from its fields.
pub struct MoveAndSlide<'a, S> {
    pub caster: &'a ShapeCaster<S>,
    pub settings: MoveSettings,
    pub position: DVec2,
    pub velocity: DVec2,
    pub record: &'a mut MoveRecord,
}

impl<'a, S: ObstacleQuery> MoveAndSlide<'a, S> {
    /// Moves along `course` for `time` seconds. `floor_normal` is that of the floor on which the last move
    /// ended. Returns the floor on which this one ends.
    #[inline(always)]
    pub fn run(
        &mut self,
        mut course: SlideMotion,
        mut time: f64,
        floor_normal: Option<DVec2>,
    ) -> Option<MoveContact> {
        let (wish, start) = (self.velocity, self.position);
        let is_platformer = self.settings.floor_cosine.is_some();
        let mut grounded = is_platformer && floor_normal.is_some() && wish.y >= 0.0;
        let mut sliding_along = None;
        if let Some(normal) = floor_normal.filter(|_| grounded && self.settings.floor_snap > 0.0) {
            // Downhill, the floor falls away before gravity can press the mover on to it.
            if wish.dot(normal) > 0.0 {
                (course, sliding_along) = (SlideMotion::along_floor(wish, normal), Some(normal));
            }
        }
        let (mut planes, mut previous) = (ClipPlanes::default(), None);
        let (mut floor_contact, mut touched_floor) = (None, None);
        let mut may_nudge = self.settings.corner_nudge > 0.0;
        for _ in 0..MAX_SLIDES {
            let SlideMotion { direction, speed, .. } = course;
            if time <= 0.0 || speed * time < MIN_MOTION {
                break;
            }
            let passed = previous.as_ref().filter(|_| !planes.is_empty()).map(|(hit, _)| hit);
            let Some(mut hit) = self.caster.sweep_ignoring(passed, self.position, direction, speed * time)
            else {
                self.go_to(self.position + direction * (speed * time));
                planes.clear();
                floor_contact = None;
                break;
            };
            self.go_to(self.position + direction * hit.impact.distance);
            time -= hit.impact.distance / speed;
            if hit.impact.distance > DISTANCE_EPSILON {
                planes.clear();
                floor_contact = None;
            }
            if let Some(along) = sliding_along
                && let Some(exposed) = self.exposed_normal(&hit, direction, along)
            {
                hit.impact.normal = exposed;
            }
            let surface = self.surface(&hit, self.position);
            if surface != SurfaceKind::Floor {
                let stepped = grounded && self.settings.step_height > 0.0 && self.step_up(&hit, &mut time);
                let nudged = !stepped && !grounded && may_nudge && self.nudge(&hit);
                if stepped || nudged {
                    may_nudge &= !nudged;
                    planes.clear();
                    floor_contact = None;
                    continue;
                }
            }
            let touch = self.caster.contact(&hit, self.position, surface);
            self.record.contacts.push(touch);
            if surface == SurfaceKind::Floor {
                (floor_contact, touched_floor) = (Some(touch), Some(touch));
                grounded = wish.y >= 0.0;
            }
            if let Some((earlier, direction)) = previous.replace((hit, direction))
                && !planes.is_empty()
                && let Some(exposed) = self.exposed_normal(&earlier, direction, hit.impact.normal)
            {
                planes.replace_last(exposed, self.settings.surface(exposed));
            }
            planes.add(hit.impact.normal, surface);
            course = planes.clip_velocity(wish, &self.settings);
            sliding_along = Some(hit.impact.normal);
        }
        self.velocity = course.velocity;
        if !is_platformer || wish.y < 0.0 {
            return touched_floor;
        }
        if floor_contact.is_none() && planes.form_a_wedge() {
            floor_contact = self.record.contacts.last().map(|&touch| MoveContact {
                surface: SurfaceKind::Floor,
                normal: UP,
                ..touch
            });
        }
        // Height that it gained by following a slope past its crest adds to the snap distance.
        let reach =
            if grounded { self.settings.floor_snap + (start.y - self.position.y).max(0.0) } else { 0.0 };
        let floor = floor_contact.or_else(|| self.snap_to_floor(reach, wish == DVec2::ZERO))?;
        self.velocity.y = 0.0;
        Some(floor)
    }

    #[inline]
    pub(super) fn go_to(&mut self, position: DVec2) {
        self.record.waypoints.push(std::mem::replace(&mut self.position, position));
    }

    /// See [`HullPair::exposed_normal`](crate::collision::HullPair::exposed_normal). `None` if it equals the hit's
    /// normal.
    #[inline]
    fn exposed_normal(&self, hit: &SweepHit, direction: DVec2, surface: DVec2) -> Option<DVec2> {
        let exposed = self.caster.pair(hit, self.position).exposed_normal(direction, surface);
        exposed.filter(|&exposed| exposed != hit.impact.normal)
    }

    /// Floor snapping: moves down on to a floor, if there is one within `reach`.
    fn snap_to_floor(&mut self, reach: f64, is_resting: bool) -> Option<MoveContact> {
        let hit = self.caster.sweep(self.position, DOWN, reach + LINEAR_SLOP)?;
        // At rest, leave a tiny gap: closing it can graze a wall, and depenetration would open it again.
        let stays = is_resting && hit.impact.distance <= LINEAR_SLOP;
        let position = if stays { self.position } else { self.position + DOWN * hit.impact.distance };
        if self.surface(&hit, position) != SurfaceKind::Floor && !self.is_stepping_down(&hit, reach) {
            return None;
        }
        self.go_to(position);
        let touch = self.caster.contact(&hit, position, SurfaceKind::Floor);
        self.record.contacts.push(touch);
        Some(touch)
    }

    #[inline]
    pub(super) fn surface(&self, hit: &SweepHit, position: DVec2) -> SurfaceKind {
        match self.settings.surface(hit.impact.normal) {
            SurfaceKind::Wall if self.settings.step_height > 0.0 && self.is_edge_of_step(hit, position) => {
                SurfaceKind::Floor
            }
            surface => surface,
        }
    }
}
