//! A Line's triangles, and a cache of them that lasts until its shape changes.

use std::cell::RefCell;
use std::rc::Rc;

use glam::DVec2;

use super::ramp::factor_at;
use super::stroke::{Stroke, StrokeCorner};
use crate::Line;

type Triangles = Rc<[[StrokeCorner; 3]]>;

/// `scale` is the pixels in one unit.
pub(super) fn tessellate(line: &Line, points: &[DVec2], scale: f64) -> Vec<[StrokeCorner; 3]> {
    let points = line.stroke.along(points, line.widths.len().max(line.colors.len()));
    line.stroke.triangles(&points, |along| factor_at(&line.widths, along), scale)
}

/// All that the triangles depend on.
#[derive(Clone, Debug)]
struct MeshKey {
    points: Rc<[DVec2]>,
    widths: Rc<[f64]>,
    color_count: usize,
    stroke: Stroke,
    scale: u32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LineMesh(RefCell<Option<(MeshKey, Triangles)>>);

impl LineMesh {
    /// The triangles of a line that is no trail.
    pub(super) fn get(&self, line: &Line, scale: f64) -> Triangles {
        // Rounded up, so that a zoom seldom makes them anew.
        let scale = (scale.ceil().min(4096.0) as u32).next_power_of_two();
        let is_current = |(key, _): &&(MeshKey, Triangles)| {
            Rc::ptr_eq(&key.points, &line.points)
                && Rc::ptr_eq(&key.widths, &line.widths)
                && (key.color_count, key.stroke, key.scale) == (line.colors.len(), line.stroke, scale)
        };
        if let Some((_, triangles)) = self.0.borrow().as_ref().filter(is_current) {
            return triangles.clone();
        }
        let (points, widths) = (line.points.clone(), line.widths.clone());
        let key = MeshKey { points, widths, color_count: line.colors.len(), stroke: line.stroke, scale };
        let triangles: Triangles = tessellate(line, &line.points, scale.into()).into();
        self.0.replace(Some((key, triangles.clone())));
        triangles
    }
}
