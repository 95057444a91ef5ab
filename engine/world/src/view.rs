//! The view: the part of the world that is shown, and conversion between screen space and world space.

use glam::{DAffine2, DVec2};

use crate::{Color, NodeId};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The world point at the screen's top left.
    pub origin: DVec2,
    /// Screen units per world unit.
    pub zoom: f64,
    /// The direction in the world that is to the right on the screen.
    pub right: DVec2,
    /// In screen units.
    pub size: DVec2,
    /// Pixels of the render target per screen unit.
    pub pixel_scale: f64,
    /// The node that the camera follows.
    pub followed: Option<NodeId>,
    /// The light where no Light reaches.
    pub ambient: Color,
}

impl View {
    /// A view in which world units, screen units and pixels coincide.
    pub fn new(size: DVec2) -> Self {
        Self {
            origin: DVec2::ZERO,
            zoom: 1.0,
            right: DVec2::X,
            size,
            pixel_scale: 1.0,
            followed: None,
            ambient: Color::WHITE,
        }
    }

    pub fn to_world(&self, screen_point: DVec2) -> DVec2 {
        self.origin + self.right.rotate(screen_point / self.zoom)
    }

    pub fn world_to_screen(&self) -> DAffine2 {
        self.scaling(self.zoom) * DAffine2::from_translation(-self.origin)
    }

    /// Turns the world to the screen's axes, and scales it.
    pub(crate) fn scaling(&self, scale: f64) -> DAffine2 {
        let x_axis = DVec2::new(self.right.x, 0.0 - self.right.y) * scale;
        DAffine2::from_cols(x_axis, DVec2::new(self.right.y, self.right.x) * scale, DVec2::ZERO)
    }

    /// Opposite corners of the box in the world round all that it shows.
    pub fn bounds(&self) -> (DVec2, DVec2) {
        let corners =
            [self.size, self.size.with_x(0.0), self.size.with_y(0.0)].map(|corner| self.to_world(corner));
        corners.into_iter().fold((self.origin, self.origin), |(low, high), at| (low.min(at), high.max(at)))
    }
}

impl Default for View {
    fn default() -> Self {
        Self::new(DVec2::ZERO)
    }
}
