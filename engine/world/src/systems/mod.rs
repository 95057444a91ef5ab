//! The systems for sprites, cameras, particle emitters and tile maps: their per-tick updates and script methods.

mod animation;
mod cameras;
mod keyframes;
mod looks;
mod particles;
mod sprites;
mod tile_cells;
mod tiles;
mod trails;

use crate::NodeId;
use crate::Tree;

/// How much time a tick passes.
#[derive(Clone, Copy)]
pub struct Timestep {
    pub dt: f64,
    /// For nodes that ignore the time scale.
    pub real_dt: f64,
    pub is_paused: bool,
}

impl Tree {
    /// The seconds of a tick for that node, if it runs. Accepts any handle.
    #[inline]
    pub fn dt_of(&self, id: NodeId, step: Timestep) -> f64 {
        if step.dt != step.real_dt && self.alive(id) && self.ignores_time_scale(id) {
            step.real_dt
        } else {
            step.dt
        }
    }

    /// `None` for a node that is paused.
    pub fn time_passed(&self, id: NodeId, step: Timestep) -> Option<f64> {
        (!step.is_paused || self.runs_when_paused(id)).then(|| self.dt_of(id, step))
    }

    /// Starts a tick. Interpolation runs from where nodes are at this moment.
    pub fn begin_tick(&mut self) {
        self.begin_camera_tick();
        self.count_tick();
    }
}
