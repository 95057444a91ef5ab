//! Reading and changing a TileMap's cells by their places in the world.

use std::rc::Rc;

use glam::{DVec2, IVec2};

use crate::map::{Cell, Layer, Map, TileLayer, TileName, to_map};
use crate::value::with_nearest;
use crate::{NodeId, TileMap, Tree, Value, check};

/// One cell of one layer.
#[derive(Clone, Copy)]
struct Spot<'a> {
    index: usize,
    layer: &'a Layer,
    tiles: &'a TileLayer,
    at: IVec2,
    cell: Cell,
}

impl Spot<'_> {
    /// As scripts count.
    fn number(&self) -> i64 {
        i64::from(self.cell.number() - self.tiles.palette.start + 1)
    }

    /// What this layer would hold for that tile, if it can.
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

/// The layers that a call means at a point, from the top down: those of that name; or else the IntGrids, if
/// the map has any; or else all.
fn spots<'a>(tree: &'a Tree, id: NodeId, point: DVec2, name: Option<&str>) -> Result<Vec<Spot<'a>>, String> {
    let node = tree.get::<TileMap>(id);
    let point = to_map(&tree.global_transform(id), check::finite_vector(point)?);
    let layers = || node.map().into_iter().flat_map(|map| map.tile_layers().rev());
    let has_values = layers().any(|(_, _, tiles)| tiles.holds_values);
    let is_meant = |(_, layer, tiles): &(_, &Layer, &TileLayer)| match name {
        Some(name) => *layer.name == *name,
        None => tiles.holds_values == has_values,
    };
    let spot = |(index, layer, tiles): (usize, &'a Layer, &'a TileLayer)| {
        let at = tiles.grid.cell_at(point - layer.style.offset);
        Spot { index, layer, tiles, at, cell: node.cells()[index].get(at) }
    };
    let spots: Vec<_> = layers().filter(is_meant).map(spot).collect();
    match name.filter(|_| spots.is_empty()) {
        Some(name) => {
            let cause = format!("the map has no tile layer `{name}`");
            Err(with_nearest(cause, name, layers().map(|(_, layer, _)| &layer.name)))
        }
        None => Ok(spots),
    }
}

/// These take a TileMap that is alive.
impl Tree {
    /// The number of the topmost tile at a point, without its flips, or 0.
    pub fn tile_at(&self, id: NodeId, point: DVec2, layer: Option<&str>) -> Result<i64, String> {
        Ok(spots(self, id, point, layer)?.iter().find(|spot| !spot.cell.is_empty()).map_or(0, Spot::number))
    }

    /// All that is known of that tile, as a table.
    pub fn tile_info(&self, id: NodeId, point: DVec2, layer: Option<&str>) -> Result<Option<Value>, String> {
        let describe = |spot: &Spot| {
            let tile = self.get::<TileMap>(id).map()?.tiles.get(spot.cell.number())?;
            let centre = spot.tiles.grid.centre(spot.at) + spot.layer.style.offset;
            let fields = tile.fields.iter().map(|field| (field.name.clone(), field.value.clone()));
            let entries: [(&str, Value); 8] = [
                ("tile", spot.number().into()),
                ("class", tile.classes.first().cloned().unwrap_or_default().into()),
                ("layer", spot.layer.name.clone().into()),
                ("centre", self.global_transform(id).transform_point2(centre).into()),
                ("flip_x", spot.cell.has(Cell::FLIP_X).into()),
                ("flip_y", spot.cell.has(Cell::FLIP_Y).into()),
                ("flip_diagonal", spot.cell.has(Cell::FLIP_DIAGONAL).into()),
                ("fields", Value::Table(fields.collect())),
            ];
            Some(Value::Table(entries.into_iter().map(|(name, value)| (Rc::from(name), value)).collect()))
        };
        Ok(spots(self, id, point, layer)?.iter().find_map(describe))
    }

    /// Without a layer it erases the topmost tile, or puts the new one where `tile_at` will find it: on the
    /// layer that has its like, if that is not covered.
    pub fn set_tile(
        &mut self,
        id: NodeId,
        point: DVec2,
        tile: TileName,
        layer: Option<&str>,
    ) -> Result<(), String> {
        let node = self.get::<TileMap>(id);
        let map = node.map().ok_or("this TileMap has no `map`")?;
        let mut spots = spots(self, id, point, layer)?;
        spots.retain(|spot| spot.tiles.grid.span.contains(spot.at));
        let is_erasing = matches!(tile, TileName::Number(0));
        let filled = spots.iter().position(|spot| !spot.cell.is_empty());
        if is_erasing && filled.is_none() {
            return Ok(());
        }
        if spots.is_empty() {
            return Err(format!("{} is outside the map's tile layers", Value::from(point)));
        }
        spots.truncate(filled.map_or(spots.len(), |index| index + 1));
        let rank = |&(spot, cell): &(&Spot, Cell)| {
            let has_its_like = spot.tiles.used.binary_search(&cell.number()).is_ok();
            (has_its_like, !spot.cell.is_empty(), node.solidity(spot.layer.names()).is_some(), spot.index)
        };
        let choices = spots.iter().filter_map(|spot| Some((spot, spot.cell_for(map, tile)?)));
        let (&Spot { index, at, .. }, cell) = choices.max_by_key(rank).ok_or_else(|| match tile {
            TileName::Number(number) => format!("the map has no tile {number}"),
            TileName::Class(class) => {
                let classes = map.tiles.iter().flat_map(|tile| &tile.classes);
                with_nearest(format!("the map has no tile of the class `{class}`"), class, classes)
            }
        })?;
        self.change::<TileMap>(id).set_cell(index, at, cell);
        Ok(())
    }
}
