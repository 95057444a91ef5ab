//! Tiled's objects and LDtk's entities, and the shapes that objects and tiles have.

use std::rc::Rc;

use glam::{DAffine2, DVec2};
use hotfoot_problem::Place;

use crate::Value;
use crate::collision::{Shape, ShapeGeometry};

/// A custom property from the map editor. A vector in its value is a point in map space.
#[derive(Clone, Debug)]
pub struct CustomProperty {
    pub name: Rc<str>,
    pub value: Value,
    /// If it refers to other objects, their ids, in a value of the same form.
    pub object_ids: Option<Value>,
    pub place: Place,
    /// Whether it is a default of the owner's class, rather than written in the map.
    pub is_default: bool,
}

/// Transforms each point in a custom property's value.
pub fn transform_points(value: &Value, transform: &DAffine2) -> Value {
    match value {
        Value::Vector(point) => transform.transform_point2(*point).into(),
        Value::List(items) => Value::list(items.iter().map(|item| transform_points(item, transform))),
        Value::Table(entries) => Value::Table(
            entries.iter().map(|(key, item)| (key.clone(), transform_points(item, transform))).collect(),
        ),
        other => other.clone(),
    }
}

#[derive(Debug)]
pub struct MapObject {
    /// The editor's id, which is stable across edits of the file.
    pub id: Rc<str>,
    pub name: Option<Rc<str>>,
    pub class: Option<Rc<str>>,
    pub center: DVec2,
    pub size: DVec2,
    pub rotation: f64,
    /// The points of a polygon or a line, in map space.
    pub points: Vec<DVec2>,
    /// Whether those are a polygon's.
    pub is_closed: bool,
    /// Its collision shape in map space, or why it cannot be one. A point has none, and a tile has its own.
    pub shape: Option<Result<MapShape, String>>,
    /// What a text object says.
    pub text: Option<Rc<str>>,
    pub fields: Vec<CustomProperty>,
    pub place: Place,
}

impl MapObject {
    /// Its points in its own space. LDtk's entities have no lines, so a field `points` stands for one.
    pub(crate) fn local_points(&self) -> Vec<DVec2> {
        let field = self.fields.iter().filter(|field| self.points.is_empty() && &*field.name == "points");
        let in_field = field.flat_map(|field| field.value.items()).filter_map(Value::as_vector);
        let back = DVec2::from_angle(-self.rotation);
        self.points.iter().copied().chain(in_field).map(|point| back.rotate(point - self.center)).collect()
    }

    /// The name that `objects` and `collision` use for it: its class, or its name if it has no class.
    pub fn kind(&self) -> Option<&Rc<str>> {
        self.class.as_ref().or(self.name.as_ref())
    }
}

/// An outline as a map editor describes it. The variants with a size have their top left at the origin.
#[derive(Clone, Debug)]
pub enum Contour {
    Rectangle(DVec2),
    Ellipse(DVec2),
    Capsule(DVec2),
    Polygon(Vec<DVec2>),
    Line(Vec<DVec2>),
}

#[derive(Clone, Debug)]
pub struct MapShape {
    pub class: Option<Rc<str>>,
    pub(crate) geometry: ShapeGeometry,
    pub(crate) transform: DAffine2,
}

impl MapShape {
    /// The error says why the outline cannot collide.
    pub fn new(contour: &Contour, transform: DAffine2, class: Option<Rc<str>>) -> Result<Self, String> {
        let centered = |size: DVec2| DAffine2::from_translation(size / 2.0);
        let (shape, inner) = match *contour {
            Contour::Rectangle(size) => (Shape::Rectangle { size }, centered(size)),
            Contour::Ellipse(size) => {
                let stretch = DAffine2::from_scale(DVec2::new(1.0, size.y / size.x));
                (Shape::Circle { radius: size.x / 2.0 }, centered(size) * stretch)
            }
            Contour::Capsule(size) => {
                let lying = DAffine2::from_cols(DVec2::NEG_Y, DVec2::X, DVec2::ZERO);
                let rotation = if size.x > size.y { lying } else { DAffine2::IDENTITY };
                let (radius, height) = (size.min_element() / 2.0, size.max_element());
                (Shape::Capsule { radius, height }, centered(size) * rotation)
            }
            Contour::Polygon(ref points) => (Shape::Polygon(points), DAffine2::IDENTITY),
            Contour::Line(ref points) => (Shape::Segments(points), DAffine2::IDENTITY),
        };
        Ok(Self { class, geometry: shape.geometry()?, transform: transform * inner })
    }

    pub fn translate(&mut self, by: DVec2) {
        self.transform.translation += by;
    }

    /// The number of convex parts that it decomposes into.
    pub fn convex_part_count(&self) -> usize {
        if let ShapeGeometry::Parts(parts) = &self.geometry { parts.len() } else { 1 }
    }
}
