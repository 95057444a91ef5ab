//! Tessellation: lines with a width, and polygons, as triangles.

use glam::{DVec2, dvec2};
use lyon_tessellation::math::point;
use lyon_tessellation::path::traits::{Build, PathBuilder};
use lyon_tessellation::{
    BuffersBuilder, LineCap, LineJoin, Side, StrokeOptions, StrokeTessellator, StrokeVertex, VertexBuffers,
};

/// In pixels: how far a round join or end may be from a true circle.
const TOLERANCE: f64 = 0.2;
/// Beyond this, a coordinate or a width loses too much in an `f32`.
const MAX_EXTENT: f64 = 1e7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub width: f64,
    /// An index into [`Stroke::JOINS`].
    pub join: usize,
    pub has_round_ends: bool,
    pub is_closed: bool,
}

crate::impl_hash!(Stroke { join, has_round_ends, is_closed; floats: width });

#[derive(Clone, Copy, Debug)]
pub(super) struct StrokeCorner {
    pub at: DVec2,
    /// From 0 to 1 along the line, and across it.
    pub uv: DVec2,
}

impl Stroke {
    pub(crate) const JOINS: &[&str] = &["miter", "bevel", "round"];

    pub fn of_width(width: f64) -> Self {
        Self { width, join: 0, has_round_ends: false, is_closed: false }
    }

    /// Each point with its share of the way. More are put in at the stops of a ramp of that length, so that none is missed.
    pub(super) fn along(self, points: &[DVec2], stops: usize) -> Vec<(DVec2, f64)> {
        let points: Vec<_> =
            points.iter().chain(points.first().filter(|_| self.is_closed)).copied().collect();
        let length: f64 = points.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        if length <= 0.0 || !points.iter().all(|at| at.abs().cmplt(DVec2::splat(MAX_EXTENT)).all()) {
            return Vec::new();
        }
        let mut stops = (1..stops.saturating_sub(1)).map(|stop| stop as f64 / (stops - 1) as f64).peekable();
        let (mut all, mut start) = (vec![(points[0], 0.0)], 0.0);
        for pair in points.windows(2).filter(|pair| pair[0] != pair[1]) {
            let end = start + pair[0].distance(pair[1]) / length;
            while let Some(stop) = stops.next_if(|&stop| stop < end) {
                all.push((pair[0].lerp(pair[1], (stop - start) / (end - start)), stop));
            }
            all.push((pair[1], end));
            start = end;
        }
        all
    }

    /// `scale` is the pixels in one unit.
    pub(super) fn triangles(
        self,
        points: &[(DVec2, f64)],
        width_at: impl Fn(f64) -> f64,
        scale: f64,
    ) -> Vec<[StrokeCorner; 3]> {
        let points = &points[..points.len().saturating_sub(self.is_closed.into())];
        if points.len() < 2 || !(f64::MIN_POSITIVE..MAX_EXTENT).contains(&self.width) {
            return Vec::new();
        }
        let options =
            StrokeOptions::tolerance((TOLERANCE / scale).min(TOLERANCE).max(self.width / 2000.0) as f32)
                .with_line_width(self.width as f32)
                .with_line_join([LineJoin::Miter, LineJoin::Bevel, LineJoin::Round][self.join])
                .with_line_cap(if self.has_round_ends { LineCap::Round } else { LineCap::Butt });
        let (mut tessellator, mut mesh) = (StrokeTessellator::new(), VertexBuffers::<_, u32>::new());
        let mut output = BuffersBuilder::new(&mut mesh, |mut vertex: StrokeVertex| {
            // The width is varied here, since lyon's own variable width loses segments where a line tapers.
            let (along, center) = (vertex.interpolated_attributes()[0].into(), vertex.position_on_path());
            let offset = vertex.position() - center;
            let at = dvec2(center.x.into(), center.y.into())
                + dvec2(offset.x.into(), offset.y.into()) * width_at(along);
            StrokeCorner { at, uv: dvec2(along, (vertex.side() == Side::Positive).into()) }
        });
        let mut path = tessellator.builder_with_attributes(1, &options, &mut output);
        for (index, &(at, along)) in points.iter().enumerate() {
            let (at, attributes) = (point(at.x as f32, at.y as f32), [along as f32]);
            if index == 0 {
                PathBuilder::begin(&mut path, at, &attributes)
            } else {
                PathBuilder::line_to(&mut path, at, &attributes)
            };
        }
        PathBuilder::end(&mut path, self.is_closed);
        // It fails only when indices run out.
        let _ = Build::build(path);
        mesh.indices
            .as_chunks()
            .0
            .iter()
            .map(|corners| corners.map(|index| mesh.vertices[index as usize]))
            .collect()
    }
}

/// The polygon may be concave, and wound either way.
pub(crate) fn triangulate(points: &[DVec2]) -> Vec<[DVec2; 3]> {
    let mut indices = Vec::<u32>::new();
    if points.iter().all(|point| point.as_vec2().is_finite()) {
        earcut::Earcut::new().earcut(points.iter().map(DVec2::to_array), &[], &mut indices);
    }
    indices.as_chunks().0.iter().map(|triangle| triangle.map(|index| points[index as usize])).collect()
}
