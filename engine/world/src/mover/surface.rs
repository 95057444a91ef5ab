//! Classifying surfaces as floor, wall or ceiling, and clipping a velocity against them.

use glam::DVec2;

/// Makes the floor limit inclusive, also for slopes whose points were rounded. It is a cosine, and
/// amounts to a hundredth of a degree at 45.
const SLOPE_TOLERANCE: f64 = 1e-4;

/// The cosine by which a velocity must oppose a normal to lead into the surface.
const INWARD: f64 = 1e-9;

/// Two planes are enough to stop a mover. The rest are for the duplicates that seams give.
const MAX_PLANES: usize = 4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SurfaceKind {
    Floor,
    #[default]
    Wall,
    Ceiling,
}

/// A mover's settings. Lengths are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct MoveSettings {
    /// The cosine of the steepest floor. Without one, every surface is a wall.
    pub floor_cosine: Option<f64>,
    pub floor_snap: f64,
    pub step_height: f64,
    pub corner_nudge: f64,
}

/// The motion that remains in a move, and the velocity that it ends with.
#[derive(Clone, Copy)]
pub struct SlideMotion {
    /// The direction of the rest of this move. It has no meaning at a speed of zero.
    pub direction: DVec2,
    pub speed: f64,
    /// The mover's velocity after the move. A slope is followed without gaining upward velocity.
    pub velocity: DVec2,
}

impl SlideMotion {
    const STOP: Self = Self { direction: DVec2::X, speed: 0.0, velocity: DVec2::ZERO };

    #[inline]
    pub fn straight(velocity: DVec2) -> Self {
        let speed = velocity.length();
        Self { direction: velocity / speed, speed, velocity }
    }

    /// Slides along a surface, to the right of its normal if `speed` is positive.
    #[inline]
    fn along(normal: DVec2, speed: f64) -> Self {
        let tangent = normal.perp();
        Self {
            direction: tangent * 1f64.copysign(speed),
            speed: speed.abs(),
            velocity: tangent * speed + 0.0,
        }
    }

    /// Walks along a floor at the horizontal speed of `wish`, the desired velocity.
    #[inline]
    pub(super) fn along_floor(wish: DVec2, normal: DVec2) -> Self {
        let speed = if wish.y < 0.0 { wish.x.abs().max(normal.perp_dot(wish).abs()) } else { wish.x.abs() };
        Self { velocity: DVec2::new(wish.x, wish.y.min(0.0)), ..Self::along(normal, speed.copysign(wish.x)) }
    }

    /// Pressing against a slope that is too steep neither climbs it nor holds the mover up.
    fn against_steep_slope(wish: DVec2, normal: DVec2) -> Self {
        if wish.y >= 0.0 {
            return Self::along(normal, normal.x * wish.y);
        }
        let speed = normal.perp_dot(wish);
        Self::along(normal, speed * (wish.y / (normal.x * speed)).min(1.0))
    }
}

#[inline]
fn leads_into(velocity: DVec2, normal: DVec2) -> bool {
    velocity.dot(normal) < -INWARD * (velocity.x.abs() + velocity.y.abs())
}

impl MoveSettings {
    #[inline]
    pub fn surface(&self, normal: DVec2) -> SurfaceKind {
        match self.floor_cosine {
            Some(cosine) if normal.y.abs() >= (cosine - SLOPE_TOLERANCE).max(SLOPE_TOLERANCE) => {
                if normal.y < 0.0 { SurfaceKind::Floor } else { SurfaceKind::Ceiling }
            }
            _ => SurfaceKind::Wall,
        }
    }
}

/// The planes that a mover has hit at its current position.
#[derive(Default)]
pub(super) struct ClipPlanes {
    normals: [DVec2; MAX_PLANES],
    surfaces: [SurfaceKind; MAX_PLANES],
    count: usize,
}

impl ClipPlanes {
    #[inline]
    pub fn clear(&mut self) {
        self.count = 0;
    }

    #[inline]
    pub fn add(&mut self, normal: DVec2, surface: SurfaceKind) {
        let index = self.count.min(MAX_PLANES - 1);
        (self.normals[index], self.surfaces[index], self.count) = (normal, surface, index + 1);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    pub fn replace_last(&mut self, normal: DVec2, surface: SurfaceKind) {
        self.count -= 1;
        self.add(normal, surface);
    }

    /// The motion nearest to `wish`, the desired velocity, that leads into none of the planes. It always clips
    /// `wish` and never an earlier slide, so the mover never moves against `wish` and nothing jitters.
    #[inline(always)]
    pub fn clip_velocity(&self, wish: DVec2, rules: &MoveSettings) -> SlideMotion {
        let normals = &self.normals[..self.count];
        let mut best = None;
        let mut is_free = true;
        for (&normal, &surface) in normals.iter().zip(&self.surfaces) {
            if !leads_into(wish, normal) {
                continue;
            }
            is_free = false;
            let course = if surface == SurfaceKind::Floor {
                SlideMotion::along_floor(wish, normal)
            } else if rules.floor_cosine.is_some() && normal.y < 0.0 && wish.x * normal.x < 0.0 {
                SlideMotion::against_steep_slope(wish, normal)
            } else {
                SlideMotion::along(normal, normal.perp_dot(wish))
            };
            if (best.is_none() || surface == SurfaceKind::Floor)
                && (self.count == 1
                    || course.speed == 0.0
                    || !normals.iter().any(|&other| leads_into(course.direction, other)))
            {
                best = Some(course);
            }
        }
        best.unwrap_or_else(|| if is_free { SlideMotion::straight(wish) } else { SlideMotion::STOP })
    }

    /// Whether walls on both sides hold the mover up, as in a steep V.
    pub fn form_a_wedge(&self) -> bool {
        let normals = &self.normals[..self.count];
        normals.iter().any(|left| {
            left.x > 0.0 && normals.iter().any(|right| right.x < 0.0 && left.perp_dot(*right) < -INWARD)
        })
    }
}
