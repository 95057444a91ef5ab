//! The properties of CollisionShape.

use glam::DVec2;

use super::field::field;
use crate::{CollisionShape, Property, ShapeKind, Value, ValueType, check};

pub(super) static PROPERTIES: &[Property] = &[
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
    field!(
        float,
        "radius",
        "The radius of a circle or a capsule, in pixels.",
        change::<CollisionShape>.radius,
        check::positive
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
    field!(
        float,
        "height",
        "The whole height of a capsule, caps included, in pixels.",
        change::<CollisionShape>.height,
        check::positive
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
    field!(
        bool,
        "one_way",
        "Whether it stops only what lands on it from above.",
        change::<CollisionShape>.one_way
    ),
    Property::bool(
        "disabled",
        "Whether collision ignores it.",
        |tree, id| tree.get::<CollisionShape>(id).disabled,
        Some(|tree, id, disabled| {
            tree.set_shape_disabled(id, disabled);
            Ok(())
        }),
    ),
];
