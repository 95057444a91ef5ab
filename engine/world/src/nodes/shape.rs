//! The CollisionShape node, which gives its parent body a collider.

use std::rc::Rc;

use glam::DVec2;

use super::node_class::NodeClass;
use crate::collision::{Shape, ShapeGeometry};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    Circle,
    Rectangle,
    Capsule,
    Polygon,
    Segment,
}

impl ShapeKind {
    pub(crate) const ALL: [Self; 5] =
        [Self::Circle, Self::Rectangle, Self::Capsule, Self::Polygon, Self::Segment];
    pub(crate) const NAMES: &[&str] = &["circle", "rectangle", "capsule", "polygon", "segment"];
}

#[derive(Clone, Debug)]
pub struct CollisionShape {
    pub shape: ShapeKind,
    pub radius: f64,
    pub size: DVec2,
    pub height: f64,
    pub points: Rc<[DVec2]>,
    pub one_way: bool,
    pub disabled: bool,
}

crate::impl_hash!(CollisionShape { shape, one_way, disabled; floats: radius, size, height, points });

impl Default for CollisionShape {
    fn default() -> Self {
        Self {
            shape: ShapeKind::Rectangle,
            radius: 8.0,
            size: DVec2::splat(16.0),
            height: 32.0,
            points: Rc::default(),
            one_way: false,
            disabled: false,
        }
    }
}

impl CollisionShape {
    /// Whether a point of its own space is in it.
    pub(crate) fn contains(&self, point: DVec2) -> bool {
        match self.shape {
            ShapeKind::Circle => point.length() <= self.radius,
            ShapeKind::Rectangle => point.abs().cmple(self.size / 2.0).all(),
            ShapeKind::Capsule => {
                point.with_y((point.y.abs() - (self.height / 2.0 - self.radius).max(0.0)).max(0.0)).length()
                    <= self.radius
            }
            ShapeKind::Polygon => rapier2d_f64::parry::utils::point_in_poly2d(point, &self.points),
            ShapeKind::Segment => false,
        }
    }
    pub(crate) fn geometry(&self) -> Result<ShapeGeometry, String> {
        let Self { radius, size, height, .. } = *self;
        match self.shape {
            ShapeKind::Circle => Shape::Circle { radius },
            ShapeKind::Rectangle => Shape::Rectangle { size },
            ShapeKind::Capsule => Shape::Capsule { radius, height },
            ShapeKind::Polygon => Shape::Polygon(&self.points),
            ShapeKind::Segment => Shape::Segments(&self.points),
        }
        .geometry()
    }
}

impl NodeClass for CollisionShape {
    const HELP: &'static str = "A shape of its parent body, centred on this node.";
    const PHYSICAL: bool = true;
}
