//! Lines and polygons in a pass.

use glam::{DAffine2, DVec2, Vec4};

use super::{DrawListBuilder, DrawNode, Overlay};
use crate::draw::quad::channels;
use crate::draw::ramp::{color_at, factor_at};
use crate::{Line, Polygon, Rectangle};

impl DrawListBuilder<'_, '_> {
    #[inline(never)]
    pub(super) fn draw_line(&mut self, node: &DrawNode, line: &Line) {
        let mut node = DrawNode { tint: node.tint * channels(line.color), ..*node };
        let mut points = line.points.to_vec();
        if line.trail > 0.0 {
            let global_to_pixels = match self.overlay {
                Overlay::Within(scale) if node.is_on_screen() => DAffine2::from_scale(DVec2::splat(scale)),
                _ => self.view.world_to_pixels(),
            };
            // The newest place is where the node will be at the end of the tick, so the one that is drawn stands for it.
            let head = global_to_pixels.inverse().transform_point2(node.to_pixels.translation);
            points = [head].into_iter().chain(line.places.iter().skip(1).map(|it| it.at)).collect();
            node.to_pixels = global_to_pixels;
        }
        self.use_style(node.style);
        let points = line.stroke.along(&points, line.widths.len().max(line.colors.len()));
        for corners in line.stroke.triangles(
            &points,
            |along| factor_at(&line.widths, along),
            node.to_pixels.x_axis.length(),
        ) {
            let each: [(DVec2, Vec4); 3] =
                corners.map(|corner| (corner.uv, color_at(&line.colors, corner.uv.x)));
            self.add_mesh(&node, corners.map(|corner| corner.at), &each, None);
        }
    }

    #[inline(never)]
    pub(super) fn draw_polygon(&mut self, node: &DrawNode, polygon: &Polygon) {
        let node = DrawNode { tint: node.tint * channels(polygon.color), ..*node };
        let texture = polygon.texture.as_ref().and_then(|path| self.shared.images.by_path(self.tree, path));
        let texture = texture.map(|(image, size)| (image, Rectangle { position: DVec2::ZERO, size }));
        // With no texture, a shader's `uv` spans the polygon's box.
        let (low, high) = polygon
            .points
            .iter()
            .fold((DVec2::MAX, DVec2::MIN), |(low, high), &at| (low.min(at), high.max(at)));
        let (start, unit) = texture
            .map_or((low, high - low), |_| (polygon.texture_offset, DVec2::splat(polygon.texture_scale)));
        self.use_style(node.style);
        for &corners in polygon.triangles.iter() {
            self.add_mesh(
                &node,
                corners,
                &corners.map(|corner| ((corner - start) / unit, Vec4::ONE)),
                texture,
            );
        }
    }
}
