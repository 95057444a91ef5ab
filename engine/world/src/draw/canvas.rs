//! Custom drawing: the shapes, text and images that a script's `draw` function records.

use std::f64::consts::TAU;
use std::fmt;
use std::rc::Rc;

use glam::{DVec2, Vec4};

use super::canvas_items::CanvasItem;
use super::primitive::{Primitive, box_corners};
use super::stroke::{Stroke, triangulate};
use crate::{Color, NodeId};

/// What each node's `draw` function last drew.
pub type Canvases = rustc_hash::FxHashMap<NodeId, Canvas>;

/// The most shapes on one canvas, where a polygon counts as its triangles. It stops an endless loop before memory runs
/// out.
pub const MAX_CANVAS_SHAPES: usize = 500_000;
/// Triangulating a complex polygon takes more than linear time, so its points are limited too.
pub const MAX_POLYGON_POINTS: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CanvasError {
    Full,
    TooManyPoints(usize),
}

impl fmt::Display for CanvasError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => write!(f, "too many shapes: one `draw` makes at most {MAX_CANVAS_SHAPES}"),
            Self::TooManyPoints(count) => {
                write!(f, "a polygon or a line has at most {MAX_POLYGON_POINTS} points, not {count}")
            }
        }
    }
}

impl std::error::Error for CanvasError {}

/// The shapes that a node draws, in its own space and from back to front. One with no area, or with a number that
/// is not finite, draws nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Canvas {
    pub(super) shapes: Vec<(Primitive, Vec4)>,
    /// All else, each with the number of shapes that lie behind it.
    pub(super) items: Vec<(usize, CanvasItem)>,
    /// How much the text and images count towards the limit on shapes.
    item_weight: usize,
}

impl Canvas {
    /// Estimates the memory of a copy.
    pub fn bytes(&self) -> usize {
        (self.shapes.len() + self.item_weight) * size_of::<(Primitive, Vec4)>() + size_of_val(&*self.items)
    }

    /// The images and fonts that it names.
    pub fn files(&self) -> impl Iterator<Item = &Rc<str>> {
        self.items.iter().flat_map(|(_, figure)| match figure {
            CanvasItem::Text(writing) => writing.font.as_deref().unwrap_or_default(),
            CanvasItem::Texture(stamp) => std::slice::from_ref(&stamp.file),
            CanvasItem::Box { .. } | CanvasItem::Transform(_) => &[],
        })
    }

    /// Keeps the allocations for reuse.
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.items.clear();
        self.item_weight = 0;
    }

    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty() && self.items.is_empty()
    }

    pub fn rectangle(&mut self, center: DVec2, size: DVec2, color: Color) -> Result<(), CanvasError> {
        self.add(Primitive::Parallelogram(box_corners(center, size / 2.0)), color)
    }

    pub fn circle(&mut self, center: DVec2, radius: f64, color: Color) -> Result<(), CanvasError> {
        if radius > 0.0 { self.add(Primitive::Circle { center, radius }, color) } else { Ok(()) }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, color: Color, width: f64) -> Result<(), CanvasError> {
        self.add(Primitive::line(from, to, width), color)
    }

    /// Filled. It may be concave, and wound either way.
    pub fn polygon(&mut self, points: &[DVec2], color: Color) -> Result<(), CanvasError> {
        if points.len() > MAX_POLYGON_POINTS {
            return Err(CanvasError::TooManyPoints(points.len()));
        }
        triangulate(points).into_iter().try_for_each(|corners| self.add(Primitive::Triangle(corners), color))
    }

    pub fn polyline(&mut self, points: &[DVec2], color: Color, stroke: Stroke) -> Result<(), CanvasError> {
        if points.len() > MAX_POLYGON_POINTS {
            return Err(CanvasError::TooManyPoints(points.len()));
        }
        let triangles = stroke.triangles(&stroke.along(points, 0), |_| 1.0, 1.0);
        triangles
            .into_iter()
            .try_for_each(|corners| self.add(Primitive::Triangle(corners.map(|it| it.at)), color))
    }

    /// Clockwise from the first angle to the second, by at most a turn.
    pub fn arc(
        &mut self,
        center: DVec2,
        radius: f64,
        [from, to]: [f64; 2],
        color: Color,
        width: f64,
    ) -> Result<(), CanvasError> {
        let sweep = (to - from).clamp(-TAU, TAU);
        let steps = ((sweep.abs() * radius.sqrt() * 2.0).ceil() as usize).clamp(1, 512);
        if sweep == 0.0 || radius <= 0.0 || width <= 0.0 {
            return Ok(());
        }
        let (turn, mut spoke) = (DVec2::from_angle(sweep / steps as f64), DVec2::from_angle(from));
        let ends = |spoke: DVec2| {
            [(radius - width / 2.0).max(0.0), radius + width / 2.0].map(|it| center + spoke * it)
        };
        (0..steps).try_for_each(|_| {
            let next = turn.rotate(spoke);
            let ([a, b], [c, d]) = (ends(std::mem::replace(&mut spoke, next)), ends(next));
            self.add(Primitive::Triangle([a, b, d]), color)?;
            self.add(Primitive::Triangle([a, d, c]), color)
        })
    }

    /// A text counts as a shape for each of its bytes.
    pub fn add_item(&mut self, figure: CanvasItem) -> Result<(), CanvasError> {
        let weight = if let CanvasItem::Text(writing) = &figure { writing.text.len().max(1) } else { 1 };
        if self.shapes.len() + self.item_weight + weight > MAX_CANVAS_SHAPES {
            return Err(CanvasError::Full);
        }
        self.item_weight += weight;
        self.items.push((self.shapes.len(), figure));
        Ok(())
    }

    fn add(&mut self, outline: Primitive, color: Color) -> Result<(), CanvasError> {
        if self.shapes.len() + self.item_weight == MAX_CANVAS_SHAPES {
            return Err(CanvasError::Full);
        }
        self.shapes.push((outline, color.to_vec4()));
        Ok(())
    }
}
