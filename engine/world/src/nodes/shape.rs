use std::rc::Rc;

use glam::DVec2;

use super::Declaration;
use crate::collision::{Figure, Shape};
use crate::property::check;
use crate::{Property, Value, ValueType};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ShapeKind {
    Circle,
    Rectangle,
    Capsule,
    Polygon,
    Segment,
}

impl ShapeKind {
    const ALL: [Self; 5] = [Self::Circle, Self::Rectangle, Self::Capsule, Self::Polygon, Self::Segment];
    const NAMES: &[&str] = &["circle", "rectangle", "capsule", "polygon", "segment"];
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
    pub(crate) fn figure(&self) -> Result<Figure, String> {
        let Self { radius, size, height, .. } = *self;
        match self.shape {
            ShapeKind::Circle => Shape::Circle { radius },
            ShapeKind::Rectangle => Shape::Rectangle { size },
            ShapeKind::Capsule => Shape::Capsule { radius, height },
            ShapeKind::Polygon => Shape::Polygon(&self.points),
            ShapeKind::Segment => Shape::Segments(&self.points),
        }
        .figure()
    }
}

impl Declaration for CollisionShape {
    const HELP: &'static str = "A shape of its parent body, centred on this node.";
    const PROPERTIES: &'static [&'static [Property]] = &[PROPERTIES];
    const PHYSICAL: bool = true;
}

static PROPERTIES: &[Property] = &[
    Property::other(
        "shape",
        "Which shape it is.",
        ValueType::Choice(ShapeKind::NAMES),
        |tree, id| ShapeKind::NAMES[tree.get::<CollisionShape>(id).shape as usize].into(),
        Some(|tree, id, name| {
            tree.change::<CollisionShape>(id).shape = ShapeKind::ALL[check::choice(&name, ShapeKind::NAMES)?];
            Ok(())
        }),
    ),
    Property::float(
        "radius",
        "The radius of a circle or a capsule, in pixels.",
        |tree, id| tree.get::<CollisionShape>(id).radius,
        Some(|tree, id, value| {
            tree.change::<CollisionShape>(id).radius = check::positive(value)?;
            Ok(())
        }),
    ),
    Property::vector(
        "size",
        "The width and height of a rectangle, in pixels.",
        |tree, id| tree.get::<CollisionShape>(id).size,
        Some(|tree, id, size| {
            tree.change::<CollisionShape>(id).size =
                DVec2::new(check::positive(size.x)?, check::positive(size.y)?);
            Ok(())
        }),
    ),
    Property::float(
        "height",
        "The whole height of a capsule, caps included, in pixels.",
        |tree, id| tree.get::<CollisionShape>(id).height,
        Some(|tree, id, value| {
            tree.change::<CollisionShape>(id).height = check::positive(value)?;
            Ok(())
        }),
    ),
    Property::other(
        "points",
        "The corners of a polygon, or the ends of a segment. More than two make a chain of segments.",
        ValueType::List(&ValueType::Vector),
        |tree, id| Value::list(tree.get::<CollisionShape>(id).points.iter().copied()),
        Some(|tree, id, points| {
            tree.change::<CollisionShape>(id).points =
                points.items().iter().filter_map(Value::as_vector).collect();
            Ok(())
        }),
    ),
    Property::bool(
        "one_way",
        "Whether it stops only what lands on it from above.",
        |tree, id| tree.get::<CollisionShape>(id).one_way,
        Some(|tree, id, value| {
            tree.change::<CollisionShape>(id).one_way = value;
            Ok(())
        }),
    ),
    Property::bool(
        "disabled",
        "Whether collision ignores it.",
        |tree, id| tree.get::<CollisionShape>(id).disabled,
        Some(|tree, id, value| {
            tree.change::<CollisionShape>(id).disabled = value;
            Ok(())
        }),
    ),
];
