//! The primitive shapes that a canvas holds.

use glam::{DAffine2, DVec2};

use super::quad::Fill;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Primitive {
    Parallelogram([DVec2; 3]),
    Triangle([DVec2; 3]),
    Circle { center: DVec2, radius: f64 },
}

impl Primitive {
    /// Its ends are square, and stop at the two points.
    pub fn line(from: DVec2, to: DVec2, width: f64) -> Self {
        let side = (to - from).normalize_or_zero().perp() * (width / 2.0);
        Self::Parallelogram([from - side, to - side, from + side])
    }

    /// Its corners in pixels, and what to draw between them.
    pub fn to_quad(self, to_pixels: &DAffine2) -> ([DVec2; 3], Fill) {
        let (corners, fill) = match self {
            Self::Parallelogram(corners) => (corners, Fill::Solid),
            Self::Triangle(corners) => (corners, Fill::Triangle),
            Self::Circle { center, radius } => {
                let stretch = DVec2::new(to_pixels.x_axis.length(), to_pixels.y_axis.length());
                let reach = 1.0 + 1.0 / (stretch * radius);
                (box_corners(center, reach * radius), Fill::Disc { reach: reach.as_vec2() })
            }
        };
        (corners.map(|corner| to_pixels.transform_point2(corner)), fill)
    }
}

pub(super) fn box_corners(center: DVec2, half: DVec2) -> [DVec2; 3] {
    [center - half, center + half.with_y(-half.y), center + half.with_x(-half.x)]
}
