//! Quads: the elements of a draw list.

use glam::{DVec2, Vec2, Vec4};

use crate::Color;

/// A parallelogram or a triangle on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    /// In pixels from the picture's top left. Of a parallelogram, what were its top left, top right and bottom
    /// left before it was turned.
    pub corners: [Vec2; 3],
    /// sRGB with straight alpha. It multiplies the fill.
    pub color: Vec4,
    pub fill: Fill,
    /// An index into [`Styles::all`](super::Styles::all).
    pub style: u32,
    /// An index into its list's values of z.
    pub(super) level: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fill {
    Solid,
    /// Only the triangle of the three corners.
    Triangle,
    /// An ellipse round the centre. The sides are `reach` radii away, which leaves room for antialiasing.
    Disc {
        reach: Vec2,
    },
    /// `image` is an index into [`DrawList::images`](super::DrawList::images). `from` is the texel position at the
    /// first corner and `to` the one opposite. Both are within the image.
    Image {
        image: u32,
        from: Vec2,
        to: Vec2,
    },
    /// A whole bitmap from [`DrawList::glyphs`](super::DrawList::glyphs). It is always filtered.
    Glyph {
        glyph: u32,
        size: Vec2,
    },
    /// A rounded box. All is in pixels. With a `border` of more than 0, only that much inside its edge.
    Box {
        half: Vec2,
        radius: f32,
        border: f32,
    },
    /// Each corner has texel coordinates and a colour of its own, as two [`Styles::values`](super::Styles::values) from
    /// `values` on. They wrap round within `frame` of the image: its x, y, width and height.
    Mesh {
        image: Option<u32>,
        frame: [u16; 4],
        values: u32,
        is_triangle: bool,
    },
    /// The whole picture of another of the list's passes.
    Pass(u32),
}

impl Fill {
    /// The pixels by which a box's quad extends past it, which leaves room for antialiasing.
    pub const BOX_MARGIN: f64 = 1.0;
}

/// Rounds to 1/256 of a pixel, which an `f32` holds exactly and GPUs rasterise on. Corners that meet in the
/// world then meet on screen, and scrolling changes no rounding.
#[inline]
pub(super) fn snap_to_subpixel(pixels: DVec2) -> DVec2 {
    /// Its last bit is worth 1/256, so adding it rounds, with no call into libm.
    const ROUNDER: f64 = (3u64 << 43) as f64;
    (pixels + ROUNDER) - ROUNDER
}

#[inline]
pub(super) fn channels(color: Color) -> Vec4 {
    Vec4::new(color.r as f32, color.g as f32, color.b as f32, color.a as f32)
}
