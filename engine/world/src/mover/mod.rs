//! The kinematic character controller (move and slide). It queries the world only through [`ObstacleQuery`].

mod assists;
mod depenetrate;
mod push;
mod shape_cast;
mod slide;
mod surface;

pub use depenetrate::{OverlapCause, Stuck};
use glam::DVec2;
pub use shape_cast::{Obstacle, ObstacleKind, ObstacleQuery, ShapeCaster, SweepHit};
pub use slide::MoveAndSlide;
pub use surface::{MoveSettings, SlideMotion, SurfaceKind};

const UP: DVec2 = DVec2::NEG_Y;
const DOWN: DVec2 = DVec2::Y;

/// A contact with a surface during a move.
#[derive(Clone, Copy, Debug)]
pub struct MoveContact {
    pub obstacle: u32,
    pub surface: SurfaceKind,
    pub point: DVec2,
    pub normal: DVec2,
}

/// The contacts and path of a move. It is reused for the next move, to avoid allocation.
#[derive(Clone, Default)]
pub struct MoveRecord {
    /// Each surface that was hit, in order.
    pub contacts: Vec<MoveContact>,
    /// The start of each straight segment of the path.
    pub waypoints: Vec<DVec2>,
}

impl MoveRecord {
    #[inline]
    pub fn clear(&mut self) {
        self.contacts.clear();
        self.waypoints.clear();
    }
}
