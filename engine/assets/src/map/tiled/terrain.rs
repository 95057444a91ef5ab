//! Reading a tileset's terrain sets (Wang sets), as Tiled has written them since 1.5.

use std::collections::{BTreeMap, BTreeSet};

use hotfoot_world::map::{Cell, MAX_TILES, TerrainSet, WangId, WangTile, flipped_wang_id};

use super::importer::TiledImporter;
use crate::map::element::{Element, ElementValue, MapResult};

/// The flips that the tileset allows its tiles, and whether they are only for patterns that no plain tile has.
fn transformations(tileset: &Element) -> MapResult<(Vec<u32>, bool)> {
    let Some(allowed) = tileset.child("transformations")? else { return Ok((Vec::new(), false)) };
    let [x, y, turns] =
        [allowed.flag("hflip", false)?, allowed.flag("vflip", false)?, allowed.flag("rotate", false)?];
    let is_allowed = |&flips: &u32| {
        let cell = Cell(flips);
        match turns {
            // An even number of flips is a turn.
            true => x || y || flips.count_ones().is_multiple_of(2),
            false => {
                !cell.has(Cell::FLIP_DIAGONAL)
                    && (x || !cell.has(Cell::FLIP_X))
                    && (y || !cell.has(Cell::FLIP_Y))
            }
        }
    };
    let flips = (1..8).map(|bits| bits * Cell::FLIP_DIAGONAL).filter(is_allowed).collect();
    Ok((flips, allowed.flag("preferuntransformed", false)?))
}

fn wang_id(item: ElementValue, terrain_count: usize) -> MapResult<WangId> {
    let terrain = |number: MapResult<u32>| {
        u8::try_from(number.ok()?).ok().filter(|&it| usize::from(it) <= terrain_count)
    };
    let id = item
        .comma_separated()
        .take(9)
        .map(terrain)
        .collect::<Option<Vec<_>>>()
        .and_then(|id| id.try_into().ok());
    id.ok_or_else(|| item.expected(&format!("eight numbers from 0 to {terrain_count}")))
}

impl TiledImporter<'_, '_> {
    /// A set that cannot be read is left out with a warning, as its tiles can still be drawn.
    pub(super) fn terrain_sets(&mut self, tileset: &Element, first: u32) -> MapResult<()> {
        let holder = if tileset.is_json() { None } else { tileset.child("wangsets")? };
        let sets = holder.as_deref().unwrap_or(tileset).list("wangsets", &["wangset"])?;
        let mut probabilities = BTreeMap::new();
        for tile in if sets.is_empty() { Vec::new() } else { tileset.list("tiles", &["tile"])? } {
            probabilities.insert(tile.number("id", 0.0)? as u32, tile.number("probability", 1.0)?);
        }
        for set in sets {
            match self.terrain_set(tileset, &set, first, &probabilities) {
                Ok(set) => self.reader.tiles.terrain_sets.extend(set),
                Err(problem) => {
                    self.reader.warn(set.head, format!("this terrain set is left out: {}", problem.cause))
                }
            }
        }
        Ok(())
    }

    fn terrain_set(
        &self,
        tileset: &Element,
        set: &Element,
        first: u32,
        probabilities: &BTreeMap<u32, f64>,
    ) -> MapResult<Option<TerrainSet>> {
        let terrains = set.list("colors", &["wangcolor"])?;
        if terrains.is_empty() {
            return Ok(None);
        }
        let chances =
            terrains.iter().map(|it| it.number("probability", 1.0)).collect::<MapResult<Vec<_>>>()?;
        let mut tiles = Vec::new();
        for entry in set.list("wangtiles", &["wangtile"])? {
            let index = entry.require("tileid")?.integer(0, MAX_TILES as i32)? as u32;
            let id = wang_id(entry.require("wangid")?, terrains.len())?;
            let of_terrains: f64 =
                id.iter().filter_map(|it| chances.get(usize::from(it.checked_sub(1)?))).product();
            let probability = (probabilities.get(&index).unwrap_or(&1.0) * of_terrains).max(0.0);
            tiles.push(WangTile { cell: Cell(first + index), id, probability, center: 0 });
        }
        // Tiled cannot mark a tile that connects to nothing, so a terrain's own image stands for a cell on its own.
        for (terrain, center) in terrains.iter().zip(1..=u8::MAX) {
            let image = terrain.get("tile").map_or(Ok(-1), |tile| tile.integer(-1, MAX_TILES as i32))?;
            let cell = u32::try_from(image).map(|index| Cell(first + index)).ok();
            let lone = cell.filter(|&cell| tiles.iter().all(|tile| tile.cell != cell));
            tiles.extend(lone.map(|cell| WangTile { cell, id: [0; 8], probability: 1.0, center }));
        }
        tiles.retain(|tile| self.reader.tiles.get(tile.cell.0).is_some());
        let (flips, prefers_plain) = transformations(tileset)?;
        let plain: BTreeSet<_> = tiles.iter().map(|tile| tile.id).filter(|_| prefers_plain).collect();
        let flipped = |tile: WangTile, flips: u32| {
            let cell = Cell(tile.cell.0 | flips);
            Some(WangTile { cell, id: flipped_wang_id(tile.id, cell), ..tile })
                .filter(|tile| !plain.contains(&tile.id))
        };
        let variants: Vec<_> =
            tiles.iter().flat_map(|&tile| flips.iter().filter_map(move |&it| flipped(tile, it))).collect();
        tiles.extend(variants);
        let names = terrains.iter().map(|it| Ok(it.text("name")?.into())).collect::<MapResult<_>>()?;
        Ok(Some(TerrainSet::new(set.text("name")?.into(), names, tiles)))
    }
}
