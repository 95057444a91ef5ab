//! Lines and polygons in a pass.

use glam::{DVec2, Vec4};

use super::{DrawListBuilder, DrawNode};
use crate::draw::line_mesh::tessellate;
use crate::draw::ramp::color_at;
use crate::{Line, Polygon, Rectangle};

impl DrawListBuilder<'_, '_> {
    #[inline(never)]
    pub(super) fn draw_line(&mut self, node: &DrawNode, line: &Line) {
        let mut node = DrawNode { tint: node.tint * line.color.to_vec4(), ..*node };
        let triangles = if line.trail > 0.0 {
            let global_to_pixels = self.global_to_pixels(&node);
            // The newest place is where the node will be at the end of the tick, so the one that is drawn stands for it.
            let head = global_to_pixels.inverse().transform_point2(node.to_pixels.translation);
            let points: Vec<_> =
                [head].into_iter().chain(line.places.iter().skip(1).map(|it| it.at)).collect();
            node.to_pixels = global_to_pixels;
            tessellate(line, &points, node.to_pixels.x_axis.length()).into()
        } else {
            line.mesh.get(line, node.to_pixels.x_axis.length())
        };
        self.use_style(node.style);
        for corners in triangles.iter() {
            let each: [(DVec2, Vec4); 3] =
                corners.map(|corner| (corner.uv, color_at(&line.colors, corner.uv.x)));
            self.add_mesh(&node, corners.map(|corner| corner.at), &each, None);
        }
    }

    #[inline(never)]
    pub(super) fn draw_polygon(&mut self, node: &DrawNode, polygon: &Polygon) {
        let node = DrawNode { tint: node.tint * polygon.color.to_vec4(), ..*node };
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
