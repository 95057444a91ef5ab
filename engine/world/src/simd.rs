//! Vectors and affine transforms in SIMD registers, for the work that is done for each node in each frame. The results are
//! those of glam, bit for bit. Left to itself, the compiler shuffles glam's through memory.

use glam::{DAffine2, DMat2, DVec2};
use wide::f64x2;

#[inline(always)]
pub(crate) fn pack(vector: DVec2) -> f64x2 {
    f64x2::from_array(vector.to_array())
}

#[inline(always)]
pub(crate) fn unpack(vector: f64x2) -> DVec2 {
    DVec2::from_array(vector.to_array())
}

#[derive(Clone, Copy)]
pub(crate) struct Affine {
    pub x_axis: f64x2,
    pub y_axis: f64x2,
    pub translation: f64x2,
}

impl Affine {
    #[inline(always)]
    pub fn new(matrix: &DMat2, translation: f64x2) -> Self {
        Self { x_axis: pack(matrix.x_axis), y_axis: pack(matrix.y_axis), translation }
    }

    #[inline(always)]
    pub fn pack(transform: &DAffine2) -> Self {
        Self::new(&transform.matrix2, pack(transform.translation))
    }

    #[inline(always)]
    pub fn unpack(self) -> DAffine2 {
        DAffine2::from_cols(unpack(self.x_axis), unpack(self.y_axis), unpack(self.translation))
    }

    #[inline(always)]
    fn vector(self, vector: f64x2) -> f64x2 {
        let [x, y] = vector.to_array();
        self.x_axis * f64x2::splat(x) + self.y_axis * f64x2::splat(y)
    }

    #[inline(always)]
    pub fn point(self, point: f64x2) -> f64x2 {
        self.vector(point) + self.translation
    }

    /// The transform that applies `inner` first.
    #[inline(always)]
    pub fn after(self, inner: Self) -> Self {
        Self {
            x_axis: self.vector(inner.x_axis),
            y_axis: self.vector(inner.y_axis),
            translation: self.point(inner.translation),
        }
    }
}
