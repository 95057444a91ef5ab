//! Reading and changing a TileMap's cells.

use glam::{DVec2, UVec2};
use hotfoot_script::api::Availability;
use hotfoot_script::limits::ITEMS;
use hotfoot_script::{Api, Kind, Kinds, Node, Param, Result, Value, Vm};
use hotfoot_world::map::TileName;
use hotfoot_world::{NodeId, NodeType, TileMap, Tree};

use super::properties::method_of;
use super::strings::{MapLayerName, TerrainName};
use crate::convert::to_script;
use crate::host::HostAccess;

/// A tile's number, its class, or `()` for none.
struct TileArg(Value);

impl Param for TileArg {
    const KINDS: Kinds = Kind::Int.only().with(Kind::Text).with(Kind::Unit);

    fn name() -> String {
        "int or string".to_owned()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(Self(value))
    }
}

impl TileArg {
    fn as_name(&self) -> TileName<'_> {
        match &self.0 {
            Value::Int(number) => TileName::Number(*number),
            Value::Text(class) => TileName::Class(class),
            _ => TileName::Number(0),
        }
    }
}

fn on_map<T>(
    vm: &Vm,
    node: Node,
    work: impl FnOnce(&mut Tree, NodeId) -> std::result::Result<T, String>,
) -> Result<T> {
    Ok(vm.with_node(node, |state, id| work(&mut state.tree, id))??)
}

fn tile_at(vm: &Vm, node: Node, position: DVec2, layer: Option<&str>) -> Result<i64> {
    on_map(vm, node, |tree, id| tree.tile_at(id, position, layer))
}

fn tile_info(vm: &Vm, node: Node, position: DVec2, layer: Option<&str>) -> Result<Value> {
    to_script(&on_map(vm, node, |tree, id| tree.tile_info(id, position, layer))?.into())
}

fn set_tile(vm: &Vm, node: Node, position: DVec2, tile: &TileArg, layer: Option<&str>) -> Result<()> {
    on_map(vm, node, |tree, id| tree.set_tile(id, position, tile.as_name(), layer))
}

/// The layer may come before the tile or after it.
fn set_tile_on_layer(vm: &Vm, node: Node, position: DVec2, first: TileArg, second: TileArg) -> Result<()> {
    let map = vm.with_node(node, |state, id| state.tree.get::<TileMap>(id).map().cloned())?;
    let is_layer = |name: &str| map.iter().flat_map(|map| &map.layers).any(|layer| *layer.name == *name);
    match (&first.0, &second.0) {
        (Value::Text(layer), Value::Text(class)) if is_layer(layer) && !is_layer(class) => {
            set_tile(vm, node, position, &second, Some(layer))
        }
        (_, Value::Text(layer)) => set_tile(vm, node, position, &first, Some(layer)),
        (Value::Text(layer), _) => set_tile(vm, node, position, &second, Some(layer)),
        _ => Err("a layer is given by its name, as in `set_tile(position, 5, \"Walls\")`".into()),
    }
}

fn set_terrain(vm: &Vm, node: Node, cells: &[DVec2], terrain: &str, layer: Option<&str>) -> Result<()> {
    on_map(vm, node, |tree, id| {
        tree.set_terrain(id, cells, Some(terrain).filter(|name| !name.is_empty()), layer)
    })
}

fn cells_between(_: &Vm, from: DVec2, to: DVec2) -> Result<Vec<DVec2>> {
    let (low, high) = (from.min(to).floor(), from.max(to).floor());
    let size = high - low + 1.0;
    if !from.is_finite() || !to.is_finite() || size.element_product() > ITEMS as f64 {
        return Err(format!("`cells_between` gives at most {ITEMS} cells, between finite corners").into());
    }
    let row = |y| (0..size.x as u32).map(move |x| low + UVec2::new(x, y).as_dvec2());
    Ok((0..size.y as u32).flat_map(row).collect())
}

pub(super) fn declare(api: &mut Api) {
    api.section("Cells", Availability::Constants);
    let help =
        "The cells of a rectangle, row by row, with both corners: a list to loop over, or for `set_terrain`.";
    api.function("cells_between(from, to)", help, cells_between);
    api.section("Nodes", Availability::Game);
    macro_rules! methods {
        ($($signature:literal, $help:literal, $body:expr;)*) => {$(
            method_of(api, NodeType::TileMap, $signature, $help, $body);
        )*};
    }
    methods! {
        "node.tile_at(position)", "The number of the topmost tile or IntGrid value at a world position, or 0.",
        |vm: &Vm, node: Node, position: DVec2| tile_at(vm, node, position, None);
        "node.tile_at(position, map_layer)", "The same, on one layer.",
        |vm: &Vm, node: Node, position: DVec2, layer: MapLayerName| tile_at(vm, node, position, Some(&layer));
        "node.tile_at(map_layer, position)", "The same.",
        |vm: &Vm, node: Node, layer: MapLayerName, position: DVec2| tile_at(vm, node, position, Some(&layer));
        "node.tile_info(position)",
        "That tile's `tile`, `class`, `layer`, `centre`, `flip_x`, `flip_y`, `flip_diagonal` and `fields`, or `()`.",
        |vm: &Vm, node: Node, position: DVec2| tile_info(vm, node, position, None);
        "node.tile_info(position, map_layer)", "The same, on one layer.",
        |vm: &Vm, node: Node, position: DVec2, layer: MapLayerName| tile_info(vm, node, position, Some(&layer));
        "node.set_tile(position, tile)", "Puts a tile, given by number or class, at a world position. 0 erases.",
        |vm: &Vm, node: Node, position: DVec2, tile: TileArg| set_tile(vm, node, position, &tile, None);
        "node.set_tile(position, tile, map_layer)", "The same, on one layer.", set_tile_on_layer;
        "node.set_tile(map_layer, position, tile)", "The same.",
        |vm: &Vm, node: Node, layer: MapLayerName, position: DVec2, tile: TileArg| set_tile(vm, node, position, &tile, Some(&layer));
        "node.cell_at(position)", "The column and row of the cell at a world position.",
        |vm: &Vm, node: Node, position: DVec2| on_map(vm, node, |tree, id| tree.cell_at(id, position));
        "node.cell_center(cell)", "The world position of a cell's centre.",
        |vm: &Vm, node: Node, cell: DVec2| on_map(vm, node, |tree, id| tree.cell_center(id, cell));
        "node.used_cells()", "The cells that have a tile, row by row.",
        |vm: &Vm, node: Node| on_map(vm, node, |tree, id| tree.used_cells(id, None));
        "node.used_cells(map_layer)", "The same, on one layer.",
        |vm: &Vm, node: Node, layer: MapLayerName| on_map(vm, node, |tree, id| tree.used_cells(id, Some(&layer)));
        "node.set_terrain(cells, terrain)",
        "Paints cells with a terrain of Tiled's, and fits the tiles round them (autotiling). `\"\"` erases.",
        |vm: &Vm, node: Node, cells: Vec<DVec2>, terrain: TerrainName| set_terrain(vm, node, &cells, &terrain, None);
        "node.set_terrain(cells, terrain, map_layer)", "The same, on one layer.",
        |vm: &Vm, node: Node, cells: Vec<DVec2>, terrain: TerrainName, layer: MapLayerName| set_terrain(vm, node, &cells, &terrain, Some(&layer));
    }
}
