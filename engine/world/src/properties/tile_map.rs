//! The properties of TileMap.

use std::rc::Rc;

use glam::DVec2;

use crate::map::MapFile;
use crate::nodes::NameTable;
use crate::{NodeId, Property, Rectangle, Solidity, StringKind, TileMap, Tree, Value, ValueType};

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "map",
        "The Tiled or LDtk file.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.get::<TileMap>(id).file.clone().into(),
        Some(|tree, id, path| {
            tree.get_mut::<TileMap>(id).file = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(MapFile::KIND),
    Property::other(
        "level",
        "The name of a level in an LDtk file. Until set, the first.",
        ValueType::Optional(&ValueType::Text),
        |tree, id| tree.get::<TileMap>(id).level.clone().into(),
        Some(|tree, id, name| {
            tree.get_mut::<TileMap>(id).level = name.as_text().cloned();
            Ok(())
        }),
    )
    .with_derived_default(),
    Property::other(
        "collision",
        "For each layer, class or IntGrid name: \"solid\", \"one_way\", \"area\" or \"none\".",
        ValueType::Table,
        |tree, id| {
            to_table(&tree.get::<TileMap>(id).collision, |&rule| Solidity::NAMES[rule as usize].into())
        },
        Some(|tree, id, table| {
            tree.change::<TileMap>(id).collision =
                from_table(table, ValueType::Choice(Solidity::NAMES), |name| Solidity::from_name(name))?;
            Ok(())
        }),
    )
    .naming(StringKind::Choice(Solidity::NAMES)),
    Property::other(
        "objects",
        "For each class of object, the scene file to put in its place.",
        ValueType::Table,
        |tree, id| to_table(&tree.get::<TileMap>(id).objects, |path| path.clone().into()),
        Some(|tree, id, table| {
            tree.change::<TileMap>(id).objects =
                from_table(table, ValueType::Path, |path| Some(path.clone()))?;
            tree.get_mut::<TileMap>(id).find_children_layer();
            Ok(())
        }),
    )
    .naming(StringKind::Scene),
    Property::other(
        "bounds",
        "The part of the world that the map covers.",
        ValueType::Rectangle,
        |tree, id| bounds(tree, id).into(),
        None,
    ),
    Property::vector(
        "tile_size",
        "The size of a cell in pixels, before scaling.",
        |tree, id| tree.get::<TileMap>(id).map().map_or(DVec2::ZERO, |map| map.grid.cell_size),
        None,
    ),
];

fn to_table<T>(table: &NameTable<T>, value: impl Fn(&T) -> Value) -> Value {
    Value::Table(table.iter().map(|(name, item)| (name.clone(), value(item))).collect())
}

fn from_table<T>(
    table: Value,
    item_type: ValueType,
    item: fn(&Rc<str>) -> Option<T>,
) -> Result<NameTable<T>, String> {
    let Value::Table(entries) = table else { return Ok(Rc::default()) };
    let entry = |(name, value): &(Rc<str>, Value)| {
        let value = item_type.coerce(value.clone()).map_err(|why| format!("`{name}`: {why}"))?;
        Ok((
            name.clone(),
            value.as_text().and_then(item).ok_or_else(|| format!("`{name}` is not {item_type}"))?,
        ))
    };
    let faults: Vec<String> = entries.iter().filter_map(|it| entry(it).err()).collect();
    if faults.is_empty() { entries.iter().map(entry).collect() } else { Err(faults.join("; ")) }
}

/// The map's AABB in world space.
fn bounds(tree: &Tree, id: NodeId) -> Rectangle {
    let (transform, map) = (tree.global_transform(id), tree.get::<TileMap>(id).map());
    let Rectangle { position, size } =
        map.map_or(Rectangle { position: DVec2::ZERO, size: DVec2::ZERO }, |map| map.bounds);
    let extent = transform.matrix2.abs() * size;
    Rectangle { position: transform.transform_point2(position + size / 2.0) - extent / 2.0, size: extent }
}
