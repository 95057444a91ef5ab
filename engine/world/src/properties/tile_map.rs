//! The properties of TileMap.

use std::rc::Rc;

use glam::DVec2;

use crate::map::{MAX_LAYERS, MapFile, Tileset};
use crate::nodes::NameTable;
use crate::{NodeId, Property, Rectangle, Solidity, StringKind, TileMap, Tree, Value, ValueType, check};

/// In pixels: the side of the largest image.
const MAX_TILE_SIDE: f64 = 8192.0;

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "map",
        "The map or world of Tiled, or the project of LDtk.",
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
        "tileset",
        "In place of `map`: a tileset of Tiled, or an image to cut by `tile_size`. The map starts empty, and grows.",
        ValueType::Optional(&ValueType::Path),
        |tree, id| tree.get::<TileMap>(id).tileset.clone().into(),
        Some(|tree, id, path| {
            tree.get_mut::<TileMap>(id).tileset = path.as_text().cloned();
            Ok(())
        }),
    )
    .loading(Tileset::KIND),
    Property::other(
        "tile_layers",
        "With `tileset`, the names of its layers, from the bottom up.",
        ValueType::List(&ValueType::Text),
        |tree, id| Value::list(tree.get::<TileMap>(id).tile_layers().iter().cloned()),
        Some(|tree, id, names| {
            tree.get_mut::<TileMap>(id).tile_layers = layer_names(&names)?;
            Ok(())
        }),
    ),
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
        "The size of a cell in pixels, before scaling. It can be set with `tileset`.",
        |tree, id| {
            let node = tree.get::<TileMap>(id);
            node.tile_size.or(node.map().map(|map| map.grid.cell_size)).unwrap_or_default()
        },
        Some(|tree, id, size| {
            // Zero is what a map without tiles reports.
            let size = Some(size).filter(|&size| size != glam::DVec2::ZERO);
            for side in size.iter().flat_map(glam::DVec2::to_array) {
                check::within(side, 1.0, MAX_TILE_SIDE)?;
            }
            tree.get_mut::<TileMap>(id).tile_size = size;
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<TileMap>(id).tile_size = None),
];

fn layer_names(list: &Value) -> Result<Rc<[Rc<str>]>, String> {
    let names: Rc<[_]> = list.items().iter().filter_map(Value::as_text).cloned().collect();
    if !(1..=MAX_LAYERS).contains(&names.len()) {
        return Err(format!("a map has 1 to {MAX_LAYERS} layers, not {}", names.len()));
    }
    match names.iter().enumerate().find(|&(index, name)| names[..index].contains(name)) {
        Some((_, name)) => Err(format!("two layers are named `{name}`")),
        None => Ok(names),
    }
}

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
