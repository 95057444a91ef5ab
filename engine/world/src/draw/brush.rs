//! Draws circles and rounded boxes as quads, snapped to the pixels of the render target.

use glam::{DAffine2, DMat2, DVec2, Vec4, dvec2};

use super::glyph_cache::GlyphCache;
use super::image_indices::ImageIndices;
use super::primitive::Primitive;
use super::quad::Fill;
use super::quad_list::QuadList;
use crate::Color;

/// Draws in one node's space.
pub(super) struct Brush<'a> {
    pub quads: &'a mut QuadList,
    pub glyphs: &'a mut GlyphCache,
    pub images: &'a mut ImageIndices,
    /// The time for text that moves. It goes on in a pause, as dialogue often does.
    pub seconds: f64,
    /// A finer picture over this one, with its scale, which takes the text.
    pub finer: Option<(&'a mut QuadList, f64)>,
    pub to_pixels: DAffine2,
    pub tint: Vec4,
    pub z: i64,
}

impl Brush<'_> {
    /// The scale in pixels per unit, along each of the node's axes.
    pub fn pixel_scale(&self) -> DVec2 {
        dvec2(self.to_pixels.x_axis.length(), self.to_pixels.y_axis.length())
    }

    /// Whether the transform has no rotation, mirroring or uneven scale, so that edges can snap to pixels.
    pub fn is_axis_aligned(&self) -> bool {
        let DMat2 { x_axis, y_axis } = self.to_pixels.matrix2;
        x_axis.y == 0.0 && y_axis.x == 0.0 && x_axis.x > 0.0 && x_axis.x == y_axis.y
    }

    pub fn circle(&mut self, center: DVec2, radius: f64, color: Color) {
        let (corners, fill) = Primitive::Circle { center, radius }.to_quad(&self.to_pixels);
        self.quads.add(corners, self.tint * color.to_vec4(), fill, self.z);
    }

    /// A filled box; or, with a `border`, a line of that width just inside its edge.
    pub fn rounded_box(
        &mut self,
        corner: DVec2,
        size: DVec2,
        radius: f64,
        border: Option<f64>,
        color: Color,
    ) {
        let stretch = self.pixel_scale();
        let [mut from, mut to] = [corner, corner + size].map(|point| self.to_pixels.transform_point2(point));
        let mut half = size * stretch / 2.0;
        if self.is_axis_aligned() {
            (from, to) = (from.round(), to.round());
            half = (to - from) / 2.0;
        }
        if half.min_element() <= 0.0 || border == Some(0.0) {
            return;
        }
        let radius = (radius * stretch.min_element()).min(half.min_element()) as f32;
        let border = border.map_or(0.0, |border| (border * stretch.min_element()).round().max(1.0)) as f32;
        let (center, reach) = ((from + to) / 2.0, (half + Fill::BOX_MARGIN) / stretch);
        let (across, down) = (self.to_pixels.x_axis * reach.x, self.to_pixels.y_axis * reach.y);
        let corners = [center - across - down, center + across - down, center - across + down];
        self.quads.add(
            corners,
            self.tint * color.to_vec4(),
            Fill::Box { half: half.as_vec2(), radius, border },
            self.z,
        );
    }
}
