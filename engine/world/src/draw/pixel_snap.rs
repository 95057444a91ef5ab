//! Pixel snapping of the camera's scroll.

use glam::{DAffine2, DVec2};

use super::quad::snap_to_subpixel;
use crate::view::View;

impl View {
    /// The offset that pixel snapping adds to a position on screen. The followed node is drawn without it, or else any
    /// edge of it that is not on a whole pixel would jitter.
    pub(super) fn rounding(&self) -> DVec2 {
        self.world_to_pixels().transform_point2(self.origin)
    }

    /// The world scrolls by whole pixels, so that things which stand still keep their distances on screen.
    pub(super) fn world_to_pixels(&self) -> DAffine2 {
        let scaling = self.scaling(self.zoom * self.pixel_scale);
        // Halves round down, as a rasteriser's edges do, which holds a sprite still while the view follows it.
        let scroll = (snap_to_subpixel(scaling.matrix2 * self.origin) - 0.5).ceil();
        DAffine2 { translation: -scroll, ..scaling }
    }
}
