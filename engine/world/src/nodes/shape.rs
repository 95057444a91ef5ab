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
