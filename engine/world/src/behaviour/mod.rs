//! What sprites, cameras, emitters and tile maps do in a tree: in each tick, and when a script asks.

mod animation;
mod cameras;
mod particles;
mod sprites;
mod tiles;

use crate::Tree;

impl Tree {
    /// From now on, changes glide from where nodes are now.
    pub fn begin_tick(&mut self) {
        self.settle_cameras();
        self.count_tick();
    }
}
