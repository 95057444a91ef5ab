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
pub use surface::{Course, Rules, Surface};

const UP: DVec2 = DVec2::NEG_Y;
const DOWN: DVec2 = DVec2::Y;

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
