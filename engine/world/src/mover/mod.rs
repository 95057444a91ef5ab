//! How a character moves. It sees the world only through [`Surroundings`].

mod assists;
mod escape;
mod probe;
mod shove;
mod slide;
mod surface;

pub use escape::{Plight, Stuck};
use glam::DVec2;
pub use probe::{Firmness, Hit, Obstacle, Probe, Surroundings};
pub use slide::Slide;
pub use surface::{Course, Surface};

const UP: DVec2 = DVec2::NEG_Y;
const DOWN: DVec2 = DVec2::Y;

/// A mover's settings. Lengths are in pixels.
#[derive(Clone, Copy, Debug, Default)]
pub struct Rules {
    /// The cosine of the steepest floor. Without one, every surface is a wall.
    pub floor_cosine: Option<f64>,
    pub floor_snap: f64,
    pub step_height: f64,
    pub corner_nudge: f64,
}

/// A surface that a move met.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub obstacle: u32,
    pub surface: Surface,
    pub point: DVec2,
    pub normal: DVec2,
}

/// The record of a move. It is used again for the next, which saves allocating.
#[derive(Clone, Default)]
pub struct Trail {
    /// Each surface that was met, in order.
    pub touches: Vec<Touch>,
    /// Where each straight stretch of the path began.
    pub corners: Vec<DVec2>,
}

impl Trail {
    #[inline]
    pub fn clear(&mut self) {
        self.touches.clear();
        self.corners.clear();
    }
}
