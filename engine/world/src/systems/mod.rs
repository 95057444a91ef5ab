//! The systems for sprites, cameras, particle emitters and tile maps: their per-tick updates and script methods.

mod animation;
mod cameras;
mod particles;
mod sprites;
mod tiles;

use crate::Tree;

impl Tree {
    /// Starts a tick. Interpolation runs from where nodes are at this moment.
    pub fn begin_tick(&mut self) {
        self.begin_camera_tick();
        self.count_tick();
    }
}
