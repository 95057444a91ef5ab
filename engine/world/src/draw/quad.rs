//! Quads: the elements of a draw list.

use std::ops::{Add, Sub};

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4};
use wide::{f32x4, i16x8};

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
}

/// The place and colour of a [`Quad`], as a list stores them and the GPU takes them: half a cache line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(32))]
pub struct PackedQuad {
    pub corners: [[f32; 2]; 3],
    /// In units of [`COLOR_ONE`](Self::COLOR_ONE).
    pub color: [u16; 4],
}

impl PackedQuad {
    /// The fixed-point value of 1.0 in a colour. It allows brightening tints up to 16.
    pub const COLOR_ONE: u16 = 4096;

    #[inline(always)]
    pub(super) fn new(corners: [[f32; 2]; 3], color: Vec4) -> Self {
        let scaled = (f32x4::from_array(color.to_array()) * f32::from(Self::COLOR_ONE))
            .fast_max(f32x4::ZERO)
            .fast_min(f32x4::splat(u16::MAX.into()));
        // SSE2 packs only signed numbers, so they are offset for it.
        let signed = scaled.fast_round_int() + i32::from(i16::MIN);
        let packed = i16x8::from_i32x8_saturate(bytemuck::cast([signed; 2])) ^ i16x8::splat(i16::MIN);
        Self { corners, color: bytemuck::cast::<_, [[u16; 4]; 2]>(packed)[0] }
    }

    pub(super) fn unpack(self, Material { fill, style, .. }: Material) -> Quad {
        let color = Vec4::from_array(self.color.map(f32::from)) / f32::from(Self::COLOR_ONE);
        Quad { corners: self.corners.map(Vec2::from_array), color, fill, style }
    }
}

/// All of a quad but its place and colour. Sprites that look alike share one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    pub fill: Fill,
    /// An index into [`Styles::all`](super::Styles::all).
    pub style: u32,
    pub(super) z: i64,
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

/// Its last bit is worth 1/256, so adding it rounds, with no call into libm.
const ROUNDER: f64 = (3u64 << 43) as f64;

/// Rounds to 1/256 of a pixel, which an `f32` holds exactly and GPUs rasterise on. Corners that meet in the
/// world then meet on screen, and scrolling changes no rounding.
#[inline(always)]
pub(super) fn snap_to_subpixel<V: Add<f64, Output = V> + Sub<f64, Output = V>>(pixels: V) -> V {
    (pixels + ROUNDER) - ROUNDER
}

/// The key of a y-sort, in subpixels. Rounding keeps things of equal y equal, wherever the view is.
#[inline(always)]
pub(super) fn sort_key(y: f64) -> i64 {
    (y + ROUNDER).to_bits().wrapping_sub(ROUNDER.to_bits()) as i64
}
