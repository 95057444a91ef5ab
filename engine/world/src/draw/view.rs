use glam::{DAffine2, DVec2};

use super::piece::on_grid;
use crate::NodeId;

/// The part of the world that is shown, and how finely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The world point at the screen's top left.
    pub origin: DVec2,
    /// Screen units to one world unit.
    pub zoom: f64,
    /// In screen units.
    pub size: DVec2,
    /// The target's pixels to one screen unit.
    pub pixel_scale: f64,
    /// The node that the view moves with.
    pub followed: Option<NodeId>,
}

impl View {
    /// World, screen and pixels coincide.
    pub fn new(size: DVec2) -> Self {
        Self { origin: DVec2::ZERO, zoom: 1.0, size, pixel_scale: 1.0, followed: None }
    }

    pub fn to_world(&self, screen_point: DVec2) -> DVec2 {
        self.origin + screen_point / self.zoom
    }

    /// What scrolling by whole pixels adds to a place on screen. The followed node is drawn without it, or else
    /// any edge of it that is not on a whole pixel would wobble.
    pub(super) fn rounding(&self) -> DVec2 {
        self.world_to_pixels().transform_point2(self.origin)
    }

    /// The world scrolls by whole pixels, so that things which stand still keep their distances on screen.
    pub(super) fn world_to_pixels(&self) -> DAffine2 {
        let scale = self.zoom * self.pixel_scale;
        // Halves round down, as a rasteriser's edges do, which holds a sprite still while the view follows it.
        let scroll = (on_grid(self.origin * scale) - 0.5).ceil();
        DAffine2::from_cols(DVec2::X * scale, DVec2::Y * scale, -scroll)
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(DVec2::ZERO)
    }
}
