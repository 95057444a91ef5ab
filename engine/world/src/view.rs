//! The viewport, and conversion from screen space to world space.

use glam::DVec2;

use crate::NodeId;

/// The viewport: the part of the world that is shown, and its scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The world point at the screen's top left.
    pub origin: DVec2,
    /// Screen units per world unit.
    pub zoom: f64,
    /// In screen units.
    pub size: DVec2,
    /// Pixels of the render target per screen unit.
    pub pixel_scale: f64,
    /// The node that the camera follows.
    pub followed: Option<NodeId>,
}

impl View {
    /// A view in which world units, screen units and pixels coincide.
    pub fn new(size: DVec2) -> Self {
        Self { origin: DVec2::ZERO, zoom: 1.0, size, pixel_scale: 1.0, followed: None }
    }

    pub fn to_world(&self, screen_point: DVec2) -> DVec2 {
        self.origin + screen_point / self.zoom
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(DVec2::ZERO)
    }
}
