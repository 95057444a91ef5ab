//! One tick's move: sweep, slide along what is met, and keep to the floor.

use glam::DVec2;

use super::surface::{Course, Planes};
use super::{DOWN, Hit, Probe, Rules, Surface, Surroundings, Touch, UP};
use crate::collision::{GRAZE, ROUNDING};

/// Surfaces that one move can slide along. A corner takes three sweeps, a curved wall one an edge.
const MAX_SLIDES: usize = 16;

/// A motion shorter than this, in pixels, is what rounding leaves of none.
const NO_MOTION: f64 = 1e-11;

/// A move in progress. Set it up, [`run`](Self::run) it, and read the result from its fields.
pub struct Slide<'a, S> {
    pub probe: &'a Probe<S>,
    pub rules: Rules,
    pub position: DVec2,
    pub velocity: DVec2,
    /// Gets each surface that is met, in order.
    pub touches: &'a mut Vec<Touch>,
}

impl<'a, S: Surroundings> Slide<'a, S> {
    /// Moves for `time` seconds. `floor_normal` is that of the floor on which the last move ended.
    /// Returns the floor on which this one ends.
    #[inline]
    pub fn run(&mut self, mut time: f64, floor_normal: Option<DVec2>) -> Option<Touch> {
        let (wish, start) = (self.velocity, self.position);
        let is_platformer = self.rules.floor_cosine.is_some();
        let mut grounded = is_platformer && floor_normal.is_some() && wish.y >= 0.0;
        let mut course = Course::straight(wish);
        if let Some(normal) = floor_normal.filter(|_| grounded && self.rules.floor_snap > 0.0) {
            // Downhill, the floor falls away before gravity can press the mover on to it.
            if wish.dot(normal) > 0.0 {
                course.travel = Course::along_floor(wish, normal).travel;
            }
        }
        let mut planes = Planes::default();
        let (mut underfoot, mut touched_floor) = (None, None);
        let mut may_nudge = self.rules.corner_nudge > 0.0;
        for _ in 0..MAX_SLIDES {
            let speed = course.travel.length();
            if speed * time < NO_MOTION {
                break;
            }
            let direction = course.travel / speed;
            let Some(hit) = self.probe.sweep(self.position, direction, speed * time) else {
                self.position += course.travel * time;
                planes.clear();
                underfoot = None;
                break;
            };
            self.position += direction * hit.impact.distance;
            time -= hit.impact.distance / speed;
            if hit.impact.distance > ROUNDING {
                planes.clear();
                underfoot = None;
            }
            let surface = self.surface(&hit, self.position);
            if surface != Surface::Floor {
                let stepped = grounded && self.rules.step_height > 0.0 && self.step_up(&hit, &mut time);
                let nudged = !stepped && !grounded && may_nudge && self.nudge(&hit);
                if stepped || nudged {
                    may_nudge &= !nudged;
                    planes.clear();
                    underfoot = None;
                    continue;
                }
            }
            let touch = self.probe.touch(&hit, self.position, surface);
            self.touches.push(touch);
            if surface == Surface::Floor {
                (underfoot, touched_floor) = (Some(touch), Some(touch));
                grounded = wish.y >= 0.0;
            }
            planes.add(hit.impact.normal, surface);
            course = planes.course(wish, &self.rules);
        }
        self.velocity = course.velocity;
        if !is_platformer || wish.y < 0.0 {
            return touched_floor;
        }
        if underfoot.is_none() && planes.form_a_cradle() {
            underfoot =
                self.touches.last().map(|&touch| Touch { surface: Surface::Floor, normal: UP, ..touch });
        }
        // What it climbed by following a slope past its crest is given back in any case.
        let reach = if grounded { self.rules.floor_snap + (start.y - self.position.y).max(0.0) } else { 0.0 };
        let floor = underfoot.or_else(|| self.snap_down(reach))?;
        self.velocity.y = 0.0;
        Some(floor)
    }

    /// Moves down on to a floor, if there is one within reach.
    fn snap_down(&mut self, reach: f64) -> Option<Touch> {
        let hit = self.probe.sweep(self.position, DOWN, reach + GRAZE)?;
        let position = self.position + DOWN * hit.impact.distance;
        if self.surface(&hit, position) != Surface::Floor {
            return None;
        }
        self.position = position;
        let touch = self.probe.touch(&hit, position, Surface::Floor);
        self.touches.push(touch);
        Some(touch)
    }

    #[inline]
    pub(super) fn surface(&self, hit: &Hit, position: DVec2) -> Surface {
        match self.rules.surface(hit.impact.normal) {
            Surface::Wall if self.rules.step_height > 0.0 && self.is_edge_of_step(hit, position) => {
                Surface::Floor
            }
            surface => surface,
        }
    }
}
