//! Working on a TileMap in cells: converting positions, listing the used cells and painting terrain.

use glam::{DVec2, IVec2};

use super::tiles::{NO_MAP, selected_layers};
use crate::map::{Cell, MAX_SIDE, MapLayer, TerrainSet, TileLayer, Tiles, autotile, to_map};
use crate::value::with_suggestion;
use crate::{NodeId, TileMap, Tree, Value, check};

/// A cell as a script gives it.
fn whole_cell(cell: DVec2) -> Result<IVec2, String> {
    /// Well past any map, and short of where sums of cells overflow.
    const MAX_CELL: f64 = (MAX_SIDE << 8) as f64;
    match cell.as_ivec2() {
        whole if whole.as_dvec2() != cell && cell.abs().max_element() <= MAX_CELL => Err(format!(
            "a cell has whole numbers, unlike {}: `cell_at` gives a position's cell",
            Value::from(cell)
        )),
        whole if cell.abs().max_element() <= MAX_CELL => Ok(whole),
        _ => Err(format!("the cell {} is outside any map", Value::from(cell))),
    }
}

/// The set with a terrain of that name, and its number there. The name may be `set/terrain`.
fn find_terrain<'a>(tiles: &'a Tiles, name: &str) -> Result<(&'a TerrainSet, u8), String> {
    let all = || {
        tiles
            .terrain_sets
            .iter()
            .flat_map(|set| set.terrains.iter().zip(1..=u8::MAX).map(move |it| (set, it)))
    };
    let found = all().find(|(set, (terrain, _))| {
        ***terrain == *name
            || name.strip_prefix(&*set.name).and_then(|rest| rest.strip_prefix('/')) == Some(terrain)
    });
    // Tiled leaves a new terrain without a name.
    let only = || all().find(|(set, _)| *set.name == *name && set.terrains.len() == 1);
    found.or_else(only).map(|(set, (_, number))| (set, number)).ok_or_else(|| match all().next() {
        Some(_) => {
            with_suggestion(format!("the map has no terrain `{name}`"), name, all().map(|(_, it)| it.0))
        }
        None => "the map has no terrains: add a terrain set to its tileset in Tiled".into(),
    })
}

/// In these methods, `id` must be a live TileMap.
impl Tree {
    pub fn cell_at(&self, id: NodeId, point: DVec2) -> Result<DVec2, String> {
        let grid = self.get::<TileMap>(id).map().ok_or(NO_MAP)?.grid;
        Ok(grid.cell_at(to_map(&self.global_transform(id), check::finite_vector(point)?)).as_dvec2())
    }

    pub fn cell_center(&self, id: NodeId, cell: DVec2) -> Result<DVec2, String> {
        let grid = self.get::<TileMap>(id).map().ok_or(NO_MAP)?.grid;
        Ok(self.global_transform(id).transform_point2(grid.center(whole_cell(cell)?)))
    }

    /// The cells with a tile, in row-major order.
    pub fn used_cells(&self, id: NodeId, layer: Option<&str>) -> Result<Vec<DVec2>, String> {
        let (node, mut cells) = (self.get::<TileMap>(id), Vec::new());
        let Some(map) = node.map() else { return Ok(Vec::new()) };
        for (index, _, tiles) in selected_layers(node, layer)? {
            // A layer of LDtk's may have cells of its own size.
            let on_map = |at| {
                if tiles.grid.cell_size == map.grid.cell_size {
                    at
                } else {
                    map.grid.cell_at(tiles.grid.center(at))
                }
            };
            cells.extend(node.cells()[index].used().into_iter().map(on_map));
        }
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.dedup();
        Ok(cells.into_iter().map(|cell| cell.as_dvec2()).collect())
    }

    /// Paints cells with a terrain, or erases them with none, and fits their neighbours. On an error nothing changes.
    pub fn set_terrain(
        &mut self,
        id: NodeId,
        cells: &[DVec2],
        terrain: Option<&str>,
        layer: Option<&str>,
    ) -> Result<(), String> {
        let node = self.get::<TileMap>(id);
        let map = node.map().ok_or(NO_MAP)?.clone();
        let cells = cells.iter().map(|&cell| whole_cell(cell)).collect::<Result<Vec<_>, _>>()?;
        let terrain = terrain.map(|name| find_terrain(&map.tiles, name)).transpose()?;
        let is_in =
            |set: &TerrainSet, index: usize| cells.iter().any(|&at| set.has(node.cells()[index].get(at)));
        // Without a name, it is the topmost layer that has such tiles there, or else that the file has them on.
        let rank = |&(index, _, tiles): &(usize, &MapLayer, &TileLayer)| match terrain {
            Some((set, _)) => {
                (is_in(set, index), tiles.used.iter().any(|&number| set.has(Cell(number))), index)
            }
            None => (cells.iter().any(|&at| !node.cells()[index].get(at).is_empty()), false, index),
        };
        let (index, _, &TileLayer { grid, .. }) =
            selected_layers(node, layer)?.into_iter().max_by_key(rank).ok_or("the map has no tile layer")?;
        let paint = |set, number| autotile(set, number, (&grid, &node.cells()[index]), &cells);
        let changes = match terrain {
            Some((set, number)) => {
                if let Some(cell) = cells.iter().find(|&&cell| !map.grows && !grid.span.contains(cell)) {
                    return Err(format!("the cell {}, {} is outside the map", cell.x, cell.y));
                }
                paint(set, number)
            }
            None => {
                let sets = map.tiles.terrain_sets.iter().filter(|set| is_in(set, index));
                sets.flat_map(|set| paint(set, 0)).chain(cells.iter().map(|&at| (at, Cell::EMPTY))).collect()
            }
        };
        let node = self.change::<TileMap>(id);
        node.grow(changes.iter().filter(|(_, cell)| !cell.is_empty()).map(|&(at, _)| at))?;
        let span = node.map().filter(|map| map.grows).map_or(grid.span, |map| map.grid.span);
        for (at, cell) in changes.into_iter().filter(|&(at, _)| span.contains(at)) {
            node.set_cell(index, at, cell);
        }
        Ok(())
    }
}
