//! Parsing a Tiled object's attributes, on top of those of its template.

use std::rc::Rc;

use glam::{DAffine2, DMat2, DVec2};
use hotfoot_world::map::{Cell, Contour, CustomProperty, MapText};

use super::classes::Classes;
use super::fields::{self, merge_fields};
use super::kinds::class_of;
use crate::map::element::{Element, MapResult};
use crate::map::values::point_pairs;

#[derive(Clone, Default)]
pub(super) enum ObjectShape {
    #[default]
    Rectangle,
    Ellipse,
    Capsule,
    Point,
    Text(MapText),
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

/// An object's own attributes, merged with its template's.
#[derive(Clone, Default)]
pub(super) struct TiledObject {
    pub name: Option<Rc<str>>,
    pub class: Option<Rc<str>>,
    pub position: DVec2,
    pub size: DVec2,
    pub degrees: f64,
    pub is_hidden: bool,
    pub transparency: f64,
    pub form: ObjectShape,
    pub cell: Cell,
    pub fields: Vec<CustomProperty>,
}

impl TiledObject {
    /// From its own space to the map. `space` is that of its position, and it turns once it has been projected.
    pub fn transform(&self, space: &DAffine2) -> DAffine2 {
        // Quarter turns are exact, so that such shapes and tiles line up with the grid.
        let turn = DVec2::from_angle(self.degrees.to_radians());
        let turn = if self.degrees % 90.0 == 0.0 { turn.round() } else { turn };
        // A picture or a text stays upright.
        let is_upright = !self.cell.is_empty() || matches!(self.form, ObjectShape::Text(_));
        let slant = if is_upright { DMat2::IDENTITY } else { space.matrix2 };
        DAffine2::from_mat2_translation(
            DMat2::from_cols(turn, turn.perp()) * slant,
            space.transform_point2(self.position),
        )
    }

    pub fn contour(&self) -> Option<Contour> {
        match &self.form {
            ObjectShape::Polygon(points) => Some(Contour::Polygon(points.clone())),
            ObjectShape::Line(points) => Some(Contour::Line(points.clone())),
            _ if self.size == DVec2::ZERO || !self.cell.is_empty() => None,
            ObjectShape::Rectangle => Some(Contour::Rectangle(self.size)),
            ObjectShape::Ellipse => Some(Contour::Ellipse(self.size)),
            ObjectShape::Capsule => Some(Contour::Capsule(self.size)),
            ObjectShape::Point | ObjectShape::Text(_) => None,
        }
    }

    /// Overrides these attributes with those that the element sets.
    pub fn read(mut self, element: &Element, classes: &Classes) -> MapResult<Self> {
        self.name = element.name("name")?.or(self.name);
        self.class = class_of(element)?.or(self.class);
        self.position = element.vector(["x", "y"], 0.0)?;
        self.size = DVec2::new(element.number("width", self.size.x)?, element.number("height", self.size.y)?);
        self.degrees = element.number("rotation", self.degrees)?;
        self.is_hidden = !element.flag("visible", !self.is_hidden)?;
        self.transparency = 1.0 - element.number("opacity", 1.0 - self.transparency)?.clamp(0.0, 1.0);
        self.cell = element.get("gid").map_or(Ok(self.cell), |gid| gid.parse("a tile's number").map(Cell))?;
        self.form = form(element)?.unwrap_or(self.form);
        self.fields = merge_fields(self.fields, fields::read(element, classes, 0)?);
        Ok(self)
    }
}

fn form(element: &Element) -> MapResult<Option<ObjectShape>> {
    if let Some(text) = element.child("text")? {
        return Ok(Some(ObjectShape::Text(super::text::read(&text)?)));
    }
    let has = |name| match element.is_json() {
        true => Ok(element.get(name).is_some_and(|item| item.raw != "false")),
        false => element.child(name).map(|child| child.is_some()),
    };
    for (name, form) in
        [("ellipse", ObjectShape::Ellipse), ("capsule", ObjectShape::Capsule), ("point", ObjectShape::Point)]
    {
        if has(name)? {
            return Ok(Some(form));
        }
    }
    Ok(match (has("polygon")?, has("polyline")?) {
        (true, _) => Some(ObjectShape::Polygon(points(element, "polygon")?)),
        (_, true) => Some(ObjectShape::Line(points(element, "polyline")?)),
        _ => None,
    })
}

fn points(element: &Element, name: &'static str) -> MapResult<Vec<DVec2>> {
    let Some(child) = (if element.is_json() { None } else { element.child(name)? }) else {
        return element.list(name, &[])?.iter().map(|point| point.vector(["x", "y"], 0.0)).collect();
    };
    let list = child.require("points")?;
    point_pairs(list.raw).ok_or_else(|| list.expected("pairs such as 0,16"))
}
