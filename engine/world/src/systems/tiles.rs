//! Getting and setting a TileMap's tiles by world position.

use std::rc::Rc;

use glam::{DVec2, IVec2};

use crate::map::{Cell, Map, MapLayer, TileLayer, TileName, to_map};
use crate::value::with_suggestion;
use crate::{NodeId, TileMap, Tree, Value, check};

/// One cell of one layer.
#[derive(Clone, Copy)]
struct LayerCell<'a> {
    index: usize,
    layer: &'a MapLayer,
    tiles: &'a TileLayer,
    at: IVec2,
    cell: Cell,
}

impl LayerCell<'_> {
    /// The tile's number as scripts see it: from 1, within the layer's palette.
    fn number(&self) -> i64 {
        i64::from(self.cell.number() - self.tiles.palette.start + 1)
    }

    /// The cell value for that tile on this layer, or `None` if the layer's palette lacks it.
    fn cell_for(&self, map: &Map, tile: TileName) -> Option<Cell> {
        let mut palette = self.tiles.palette.clone();
        match tile {
            TileName::Number(0) => Some(Cell::EMPTY),
            TileName::Number(number) => {
                let cell = Cell(number.try_into().ok()?);
                let number = palette.nth(cell.number().checked_sub(1)? as usize)?;
                map.tiles.get(number).map(|_| cell.with_number(number))
            }
            TileName::Class(class) => {
                let has_class = |&number: &u32| {
                    map.tiles.get(number).is_some_and(|tile| tile.classes.iter().any(|name| **name == *class))
                };
                self.tiles.used.iter().copied().chain(palette).find(has_class).map(Cell)
            }
        }
    }
}

pub(super) const NO_MAP: &str = "this TileMap has no `map` or `tileset`";

/// From the top down: the layers of that name; or else the IntGrid layers, if the map has any; or else all.
pub(super) fn selected_layers<'a>(
    node: &'a TileMap,
    name: Option<&str>,
) -> Result<Vec<(usize, &'a MapLayer, &'a TileLayer)>, String> {
    let layers = || node.map().into_iter().flat_map(|map| map.tile_layers().rev());
    let has_values = layers().any(|(_, _, tiles)| tiles.is_int_grid);
    let is_selected = |(_, layer, tiles): &(_, &MapLayer, &TileLayer)| match name {
        Some(name) => *layer.name == *name,
        None => tiles.is_int_grid == has_values,
    };
    let entries: Vec<_> = layers().filter(is_selected).collect();
    match name.filter(|_| entries.is_empty()) {
        Some(name) => {
            let cause = format!("the map has no tile layer `{name}`");
            Err(with_suggestion(cause, name, layers().map(|(_, layer, _)| &layer.name)))
        }
        None => Ok(entries),
    }
}

/// The cells at a point, on the [`selected_layers`].
fn layer_cells<'a>(
    tree: &'a Tree,
    id: NodeId,
    point: DVec2,
    name: Option<&str>,
) -> Result<Vec<LayerCell<'a>>, String> {
    let node = tree.get::<TileMap>(id);
    let point = to_map(&tree.global_transform(id), check::finite_vector(point)?);
    let entry = |(index, layer, tiles): (usize, &'a MapLayer, &'a TileLayer)| {
        let at = tiles.grid.cell_at(point - layer.style.offset);
        LayerCell { index, layer, tiles, at, cell: node.cells()[index].get(at) }
    };
    Ok(selected_layers(node, name)?.into_iter().map(entry).collect())
}

/// In these methods, `id` must be a live TileMap.
impl Tree {
    /// The number of the topmost tile at a point, without its flips, or 0.
    pub fn tile_at(&self, id: NodeId, point: DVec2, layer: Option<&str>) -> Result<i64, String> {
        Ok(layer_cells(self, id, point, layer)?
            .iter()
            .find(|entry| !entry.cell.is_empty())
            .map_or(0, LayerCell::number))
    }

    /// The number, class, layer, centre, flips and custom fields of the topmost tile at a point, as a table.
    pub fn tile_info(&self, id: NodeId, point: DVec2, layer: Option<&str>) -> Result<Option<Value>, String> {
        let describe = |entry: &LayerCell| {
            let tile = self.get::<TileMap>(id).map()?.tiles.get(entry.cell.number())?;
            let center = entry.tiles.grid.center(entry.at) + entry.layer.style.offset;
            let fields = tile.fields.iter().map(|field| (field.name.clone(), field.value.clone()));
            let entries: [(&str, Value); 8] = [
                ("tile", entry.number().into()),
                ("class", tile.classes.first().cloned().unwrap_or_default().into()),
                ("layer", entry.layer.name.clone().into()),
                ("centre", self.global_transform(id).transform_point2(center).into()),
                ("flip_x", entry.cell.has(Cell::FLIP_X).into()),
                ("flip_y", entry.cell.has(Cell::FLIP_Y).into()),
                ("flip_diagonal", entry.cell.has(Cell::FLIP_DIAGONAL).into()),
                ("fields", Value::Table(fields.collect())),
            ];
            Some(Value::Table(entries.into_iter().map(|(name, value)| (Rc::from(name), value)).collect()))
        };
        Ok(layer_cells(self, id, point, layer)?.iter().find_map(describe))
    }

    /// Without a layer, it erases the topmost tile, or puts the new one where `tile_at` will find it. It
    /// prefers a layer that already uses that tile, if no tile above covers it.
    pub fn set_tile(
        &mut self,
        id: NodeId,
        point: DVec2,
        tile: TileName,
        layer: Option<&str>,
    ) -> Result<(), String> {
        let node = self.get::<TileMap>(id);
        let map = node.map().ok_or(NO_MAP)?;
        let mut entries = layer_cells(self, id, point, layer)?;
        entries.retain(|entry| map.grows || entry.tiles.grid.span.contains(entry.at));
        let is_erasing = matches!(tile, TileName::Number(0));
        let filled = entries.iter().position(|entry| !entry.cell.is_empty());
        if is_erasing && filled.is_none() {
            return Ok(());
        }
        if entries.is_empty() {
            return Err(format!("{} is outside the map's tile layers", Value::from(point)));
        }
        entries.truncate(filled.map_or(entries.len(), |index| index + 1));
        let rank = |&(entry, cell): &(&LayerCell, Cell)| {
            let is_used_here = entry.tiles.used.binary_search(&cell.number()).is_ok();
            (is_used_here, !entry.cell.is_empty(), node.solidity(entry.layer.names()).is_some(), entry.index)
        };
        let choices = entries.iter().filter_map(|entry| Some((entry, entry.cell_for(map, tile)?)));
        let (&LayerCell { index, at, .. }, cell) = choices.max_by_key(rank).ok_or_else(|| match tile {
            TileName::Number(number) => format!("the map has no tile {number}"),
            TileName::Class(class) => {
                let classes = map.tiles.iter().flat_map(|tile| &tile.classes);
                with_suggestion(format!("the map has no tile of the class `{class}`"), class, classes)
            }
        })?;
        let node = self.change::<TileMap>(id);
        node.grow([at].into_iter())?;
        node.set_cell(index, at, cell);
        Ok(())
    }
}
