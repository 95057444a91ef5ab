//! The properties of Light, Line, Polygon, Parallax and Viewport.

use std::rc::Rc;

use glam::DVec2;

use super::field::{field, other_field};
use crate::draw::{CanvasError, MAX_POLYGON_POINTS, Stroke, triangulate};
use crate::{Light, Line, Parallax, Polygon, Property, StringKind, Value, ValueType, Viewport, check};

/// In seconds.
const MAX_TRAIL: f64 = 10.0;
pub(super) const POINTS: ValueType = ValueType::List(&ValueType::Vector);

pub(super) fn points(list: &Value) -> Result<Rc<[DVec2]>, String> {
    match list.items() {
        items if items.len() > MAX_POLYGON_POINTS => Err(CanvasError::TooManyPoints(items.len()).to_string()),
        items => Ok(items.iter().filter_map(Value::as_vector).collect()),
    }
}

pub(super) static LIGHT: &[Property] = &[
    other_field!(color, "color", "Its colour.", Light.color),
    field!(float, "energy", "Multiplies its colour, from 0 to 16.", get_mut::<Light>.energy, |it| {
        check::within(it, 0.0, 16.0)
    }),
    field!(
        float,
        "radius",
        "Where it has faded to nothing, in pixels.",
        get_mut::<Light>.radius,
        check::not_negative
    ),
    field!(
        float,
        "cone_degrees",
        "The width of its beam, which points to the node's right.",
        get_mut::<Light>.cone_degrees,
        |it| check::within(it, 0.0, 360.0)
    ),
    other_field!(
        image,
        "texture",
        "An image of its light, in place of the round fade. It reaches `radius` to each side.",
        Light.texture
    ),
    field!(bool, "shadows", "Whether static bodies and solid tiles block it.", get_mut::<Light>.has_shadows),
];

pub(super) static LINE: &[Property] = &[
    other_field!(
        "points",
        "Where it runs, in its own space.",
        Line.points,
        POINTS,
        |all| Value::list(all.iter().copied()),
        |list| points(&list)?
    ),
    field!(float, "width", "In pixels.", get_mut::<Line>.stroke.width, check::not_negative),
    other_field!(
        sizes,
        "widths",
        "Factors of `width`, spread evenly from its start to its end.",
        Line.widths
    ),
    other_field!(color, "color", "Its colour.", Line.color),
    other_field!(
        colors,
        "colors",
        "A gradient from its start to its end, which multiplies `color`.",
        Line.colors
    ),
    Property::other(
        "joins",
        "The shape of its bends.",
        ValueType::Choice(Stroke::JOINS),
        |tree, id| Stroke::JOINS[tree.get::<Line>(id).stroke.join].into(),
        Some(|tree, id, name| {
            check::choice(&name, Stroke::JOINS).map(|join| tree.get_mut::<Line>(id).stroke.join = join)
        }),
    ),
    field!(
        bool,
        "round_ends",
        "Whether its ends are round, and not cut square.",
        get_mut::<Line>.stroke.has_round_ends
    ),
    field!(
        bool,
        "closed",
        "Whether it runs on from its last point to its first.",
        get_mut::<Line>.stroke.is_closed
    ),
    field!(
        float,
        "trail",
        "With more than 0, it runs back along the node's way of that many seconds, up to 10.",
        get_mut::<Line>.trail,
        |it| check::within(it, 0.0, MAX_TRAIL)
    ),
];

pub(super) static POLYGON: &[Property] = &[
    Property::other(
        "points",
        "Its corners, in its own space. Its sides must not cross.",
        POINTS,
        |tree, id| Value::list(tree.get::<Polygon>(id).points.iter().copied()),
        Some(|tree, id, list| {
            let (points, polygon) = (points(&list)?, tree.get_mut::<Polygon>(id));
            (polygon.triangles, polygon.points) = (triangulate(&points).into(), points);
            Ok(())
        }),
    ),
    other_field!(color, "color", "Its colour, which multiplies its texture.", Polygon.color),
    other_field!(image, "texture", "An image that repeats over it.", Polygon.texture),
    field!(
        vector,
        "texture_offset",
        "Where the image's top left lies, in its own space.",
        get_mut::<Polygon>.texture_offset,
        check::finite_vector
    ),
    field!(
        float,
        "texture_scale",
        "The size of one of the image's pixels.",
        get_mut::<Polygon>.texture_scale,
        check::positive
    ),
];

pub(super) static PARALLAX: &[Property] = &[
    field!(
        vector,
        "factor",
        "How fast its children scroll: 0 stays with the screen, and 1 with the world.",
        get_mut::<Parallax>.factor,
        check::finite_vector
    ),
    field!(
        vector,
        "repeat",
        "The distance at which its children repeat, in its own space. A part that is 0 does not.",
        get_mut::<Parallax>.repeat,
        |it: DVec2| check::not_negative(check::finite_vector(it)?.min_element()).map(|_| it)
    ),
];

pub(super) static VIEWPORT: &[Property] = &[other_field!(
    "camera",
    "The Camera that it looks through: a node, or a path from here such as `\"../../Player/Camera\"`.",
    Viewport.camera,
    ValueType::Any,
    |camera| camera,
    |camera| check::node_or_path(camera)?
)
.naming(StringKind::NodePath)];
