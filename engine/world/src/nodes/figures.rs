//! The Line and Polygon nodes.

use std::collections::VecDeque;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use glam::DVec2;

use super::node_class::NodeClass;
use crate::draw::{LineMesh, Stroke};
use crate::{Color, HashBits};

#[derive(Clone, Debug)]
pub struct Line {
    pub(crate) points: Rc<[DVec2]>,
    pub(crate) stroke: Stroke,
    /// Ramps along it, which multiply its width and colour.
    pub(crate) widths: Rc<[f64]>,
    pub(crate) colors: Rc<[Color]>,
    pub(crate) color: Color,
    /// In seconds. With more than 0 it follows `places`, and not `points`.
    pub(crate) trail: f64,
    /// Where in the world the node has been, newest first.
    pub(crate) places: VecDeque<TrailPlace>,
    pub(crate) mesh: LineMesh,
}

crate::impl_hash!(Line { stroke, colors, color, places; floats: points, widths, trail; cached: mesh });

#[derive(Clone, Copy, Debug)]
pub(crate) struct TrailPlace {
    pub at: DVec2,
    pub age: f64,
}

crate::impl_hash!(TrailPlace { ; floats: at, age });

impl Default for Line {
    fn default() -> Self {
        let (points, widths, colors, places) = Default::default();
        Self {
            points,
            stroke: Stroke::of_width(4.0),
            widths,
            colors,
            color: Color::WHITE,
            trail: 0.0,
            places,
            mesh: LineMesh::default(),
        }
    }
}

impl NodeClass for Line {
    const HELP: &'static str = "A line through points, or a trail behind its own movement.";
    const LISTED: bool = true;
}

#[derive(Clone, Debug)]
pub struct Polygon {
    pub(crate) points: Rc<[DVec2]>,
    /// They follow from the points.
    pub(crate) triangles: Rc<[[DVec2; 3]]>,
    pub(crate) color: Color,
    pub(crate) texture: Option<Rc<str>>,
    pub(crate) texture_offset: DVec2,
    pub(crate) texture_scale: f64,
}

impl Hash for Polygon {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.color, &self.texture).hash(state);
        self.points.hash_bits(state);
        self.texture_offset.hash_bits(state);
        self.texture_scale.hash_bits(state);
    }
}

impl Default for Polygon {
    fn default() -> Self {
        let (points, triangles, texture, texture_offset) = Default::default();
        Self { points, triangles, color: Color::WHITE, texture, texture_offset, texture_scale: 1.0 }
    }
}

impl NodeClass for Polygon {
    const HELP: &'static str = "A filled polygon, which may be concave and have a repeating texture.";
}
