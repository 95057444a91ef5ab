//! A node's bounding box on screen, for mouse picking.

use glam::{DAffine2, DVec2};

use super::canvas::Canvas;
use super::primitive::Primitive;
use crate::view::View;
use crate::{CollisionShape, NodeData, NodeId, NodeType, Rectangle, ShapeKind, Tree};

/// An oriented bounding box: a box in a node's local space, with its transform to the screen.
#[derive(Clone, Copy, Debug)]
pub struct ScreenBounds {
    low: DVec2,
    high: DVec2,
    to_screen: DAffine2,
}

impl ScreenBounds {
    /// In screen space, clockwise from its top left.
    pub fn corners(&self) -> [DVec2; 4] {
        let Self { low, high, to_screen } = *self;
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|corner| to_screen.transform_point2(corner))
    }

    /// Its area on screen.
    pub fn area(&self) -> f64 {
        (self.high - self.low).element_product() * self.to_screen.matrix2.determinant().abs()
    }

    /// The distance from a point on screen, or 0 if the point is inside. It is NaN for a node that is scaled to zero.
    pub fn distance_to(&self, point: DVec2) -> f64 {
        let inverse = self.to_screen.matrix2.try_inverse().unwrap_or(glam::DMat2::NAN);
        let own = inverse * (point - self.to_screen.translation);
        (self.to_screen.matrix2 * (own - own.max(self.low).min(self.high))).length()
    }
}

impl Tree {
    /// The transform to the screen from the space that a node's `global_position` is in.
    pub fn global_to_screen(&self, id: NodeId, view: View) -> DAffine2 {
        if self.ancestry(id).any(|id| self.node_type(id) == NodeType::Screen) {
            return DAffine2::IDENTITY;
        }
        view.world_to_screen()
    }

    /// The box round the node's image, shape, control, map or canvas, `alpha` of the way through the last tick.
    /// One that has none of those has a box of no size, at its position.
    pub fn screen_bounds(&self, id: NodeId, view: View, alpha: f64, canvas: Option<&Canvas>) -> ScreenBounds {
        let is_laid_out = self.ancestry(id).any(|id| self.as_control(id).is_some());
        let mut to_global =
            if is_laid_out { self.laid_out_transform(id) } else { self.interpolated_global(id, alpha) };
        let own = match self.node_data(id) {
            NodeData::Sprite(_) | NodeData::AnimatedSprite(_) => {
                let size = self.sprite_size(id);
                let origin = self.sprite(id).origin.unwrap_or(size / 2.0);
                Some((-origin, size - origin))
            }
            NodeData::CollisionShape(shape) => shape_box(shape),
            NodeData::TileMap(_) => {
                to_global = DAffine2::IDENTITY;
                let bounds = NodeType::TileMap.property("bounds").map(|bounds| bounds.get(self, id));
                let bounds = bounds.as_ref().and_then(Rectangle::from_value);
                bounds.map(|Rectangle { position, size }| (position, position + size))
            }
            NodeData::Screen(_) => None,
            NodeData::Line(line) => bounding_box(line.points.iter().copied()),
            NodeData::Polygon(polygon) => bounding_box(polygon.points.iter().copied()),
            _ => self.as_control(id).map(|_| (DVec2::ZERO, self.layout_rect(id).size)),
        };
        let (low, high) = own.or_else(|| canvas.and_then(canvas_box)).unwrap_or_default();
        ScreenBounds { low, high, to_screen: self.global_to_screen(id, view) * to_global }
    }
}

fn bounding_box(points: impl Iterator<Item = DVec2>) -> Option<(DVec2, DVec2)> {
    points.map(|point| (point, point)).reduce(|(low, high), (point, _)| (low.min(point), high.max(point)))
}

fn shape_box(shape: &CollisionShape) -> Option<(DVec2, DVec2)> {
    let half = match shape.shape {
        ShapeKind::Circle => DVec2::splat(shape.radius),
        ShapeKind::Rectangle => shape.size / 2.0,
        ShapeKind::Capsule => DVec2::new(shape.radius, shape.radius.max(shape.height / 2.0)),
        ShapeKind::Polygon | ShapeKind::Segment => return bounding_box(shape.points.iter().copied()),
    };
    Some((-half, half))
}

fn canvas_box(canvas: &Canvas) -> Option<(DVec2, DVec2)> {
    bounding_box(canvas.shapes.iter().flat_map(|(outline, _)| match *outline {
        Primitive::Parallelogram([a, b, c]) => [a, b, c, b + c - a],
        Primitive::Triangle([a, b, c]) => [a, b, c, c],
        Primitive::Circle { center, radius } => [center - radius, center + radius, center, center],
    }))
}
