//! Importing LDtk's entities and their fields as map objects.

use glam::{DAffine2, DVec2};
use hotfoot_world::Value;
use hotfoot_world::map::{Contour, CustomProperty, MapObject, MapShape};

use crate::map::element::{Element, ElementValue, MapResult};
use crate::map::links::{link_to, linked_path_from};
use crate::map::values::parse_color;

/// What points and paths are relative to: the grid of the entity's layer, and the project's file.
pub(super) struct EntityContext<'a> {
    pub offset: DVec2,
    pub cell_size: DVec2,
    pub project: &'a str,
}

/// Reads one entity. `index` replaces the `iid` that old files lack.
pub(super) fn read(entity: &Element, index: usize, layout: &EntityContext) -> MapResult<MapObject> {
    let size = entity.vector(["width", "height"], layout.cell_size.x)?;
    let pivot = entity.get("__pivot").map_or(Ok([0.0; 2]), ElementValue::numbers)?;
    let corner = layout.offset + DVec2::from(entity.require("px")?.numbers()?) - size * DVec2::from(pivot);
    let mut fields = Vec::new();
    for field in entity.list("fieldInstances", &[])? {
        let (name, kind) = (field.require("__identifier")?, field.text("__type")?);
        let value =
            match (field.get("__value"), kind.strip_prefix("Array<").and_then(|kind| kind.strip_suffix('>')))
            {
                (None, _) => Value::Nothing,
                (Some(list), Some(kind)) => {
                    let items = list.items()?.into_iter().filter(|item| item.raw != "null");
                    Value::List(items.map(|item| value(item, kind, layout)).collect::<MapResult<_>>()?)
                }
                (Some(item), None) => value(item, &kind, layout)?,
            };
        fields.push(CustomProperty {
            name: name.text()?.into(),
            value,
            object_ids: None,
            place: name.place(),
            is_default: false,
        });
    }
    Ok(MapObject {
        id: entity.name("iid")?.unwrap_or_else(|| format!("#{index}").into()),
        name: None,
        class: entity.name("__identifier")?,
        center: corner + size / 2.0,
        size,
        rotation: 0.0,
        text: None,
        points: Vec::new(),
        is_closed: false,
        shape: Some(MapShape::new(&Contour::Rectangle(size), DAffine2::from_translation(corner), None)),
        fields,
        place: entity.require("__identifier")?.place(),
    })
}

fn value(item: ElementValue, kind: &str, layout: &EntityContext) -> MapResult<Value> {
    Ok(match kind {
        "Int" => Value::Int(item.parse("a whole number")?),
        "Float" => Value::Float(item.parse("a number")?),
        "Bool" => item.flag()?.into(),
        "Color" => parse_color(item)?.into(),
        "Point" => {
            (layout.offset + (item.element()?.vector(["cx", "cy"], 0.0)? + 0.5) * layout.cell_size).into()
        }
        "EntityRef" => link_to(&item.element()?.text("entityIid")?),
        "Tile" => {
            let tile = item.element()?;
            let (corner, size) = (tile.vector(["x", "y"], 0.0)?, tile.vector(["w", "h"], 0.0)?);
            Value::list([corner.x, corner.y, size.x, size.y])
        }
        "FilePath" => {
            linked_path_from(layout.project, item).or_else(|_| item.text().map(String::from))?.as_str().into()
        }
        _ => (*item.text()?).into(),
    })
}
