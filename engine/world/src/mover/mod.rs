//! The kinematic character controller (move and slide). It queries the world only through [`Surroundings`].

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

/// A contact with a surface during a move.
#[derive(Clone, Copy, Debug)]
pub struct Touch {
    pub obstacle: u32,
    pub surface: Surface,
    pub point: DVec2,
    pub normal: DVec2,
}

/// The contacts and path of a move. It is reused for the next move, to avoid allocation.
#[derive(Clone, Default)]
pub struct Trail {
    /// Each surface that was hit, in order.
    pub touches: Vec<Touch>,
    /// The start of each straight segment of the path.
    pub corners: Vec<DVec2>,
}

impl Trail {
    #[inline]
    pub fn clear(&mut self) {
        self.touches.clear();
        self.corners.clear();
    }
}
