//! Tiled's terrain sets (Wang tiles), and the choice of a tile for a pattern of terrains.

use std::rc::Rc;

use glam::IVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Cell;

/// The terrain of a tile's top, top right, right and so on, clockwise. Terrains count from 1, and 0 is none.
pub type WangId = [u8; 8];

#[derive(Clone, Copy, Debug)]
pub struct WangTile {
    pub cell: Cell,
    pub id: WangId,
    /// Its relative chance among the tiles that fit equally well.
    pub probability: f64,
    /// The terrain that fills its middle, which Tiled does not record. [`TerrainSet::new`] works out a 0.
    pub center: u8,
}

#[derive(Clone, Debug)]
pub struct TerrainSet {
    pub name: Rc<str>,
    pub terrains: Vec<Rc<str>>,
    tiles: Vec<WangTile>,
    /// For each tile number, its id without flips and its centre.
    by_number: FxHashMap<u32, (WangId, u8)>,
    /// Each pair of a tile's centre and another terrain of that tile. The first is drawn over the second.
    covers: FxHashSet<(u8, u8)>,
    pub(super) has_edges: bool,
    pub(super) has_corners: bool,
}

/// The id of a tile as a cell's flips show it.
pub fn flipped_wang_id(mut id: WangId, cell: Cell) -> WangId {
    // Each flip mirrors the ring of eight about an axis.
    for (flip, axis) in [(Cell::FLIP_DIAGONAL, 6), (Cell::FLIP_X, 0), (Cell::FLIP_Y, 4)] {
        if cell.has(flip) {
            id = std::array::from_fn(|slot| id[(axis + 8 - slot) % 8]);
        }
    }
    id
}

impl TerrainSet {
    pub fn new(name: Rc<str>, terrains: Vec<Rc<str>>, mut tiles: Vec<WangTile>) -> Self {
        let uses =
            |first: usize| tiles.iter().any(|tile| tile.id[first..].iter().step_by(2).any(|&it| it != 0));
        let (has_edges, has_corners) = (uses(0), uses(1));
        // The upper terrain is the one with inner corners, or else the later one.
        let mut has_inner_corners = [false; 256];
        for (WangTile { id, .. }, slot) in tiles.iter().flat_map(|tile| [0, 2, 4, 6].map(|slot| (tile, slot)))
        {
            has_inner_corners[usize::from(id[slot])] |=
                id[slot] == id[(slot + 2) % 8] && id[slot] != id[slot + 1];
        }
        for tile in tiles.iter_mut().filter(|tile| tile.center == 0) {
            let terrains = tile.id.into_iter().filter(|&terrain| terrain != 0);
            tile.center = terrains.max_by_key(|&it| (has_inner_corners[usize::from(it)], it)).unwrap_or(0);
        }
        let plain = tiles.iter().filter(|tile| tile.cell.0 == tile.cell.number());
        let by_number = plain.map(|tile| (tile.cell.0, (tile.id, tile.center))).collect();
        let covers = tiles.iter().flat_map(|tile| tile.id.map(|terrain| (tile.center, terrain))).collect();
        Self { name, terrains, tiles, by_number, covers, has_edges, has_corners }
    }

    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.tiles.iter().map(|tile| tile.cell.number())
    }

    pub fn renumbered(&self, number: impl Fn(u32) -> u32) -> Self {
        let tile =
            |tile: &WangTile| WangTile { cell: tile.cell.with_number(number(tile.cell.number())), ..*tile };
        Self::new(self.name.clone(), self.terrains.clone(), self.tiles.iter().map(tile).collect())
    }

    pub(crate) fn has(&self, cell: Cell) -> bool {
        self.by_number.contains_key(&cell.number())
    }

    /// The id and the centre of a cell's tile, if that is in the set.
    pub(super) fn look_up(&self, cell: Cell) -> Option<(WangId, u8)> {
        self.by_number.get(&cell.number()).map(|&(id, center)| (flipped_wang_id(id, cell), center))
    }

    /// Whether a cell of that terrain goes on without a border into a cell of the other.
    pub(super) fn joins(&self, terrain: u8, other: u8) -> bool {
        terrain == other || self.covers.contains(&(other, terrain))
    }

    /// The tiles that are nearest to an id. With a `center`, only tiles that have it count.
    pub(super) fn nearest(&self, wanted: WangId, center: Option<u8>) -> Vec<WangTile> {
        let distance = |tile: &WangTile| -> u32 {
            let of_slot = |slot: usize| match (tile.id[slot], wanted[slot]) {
                (found, wanted) if found == wanted => 0,
                // There is a border where one is wanted, though to another terrain.
                (found, wanted) if center.is_some_and(|center| found != center && wanted != center) => 1,
                _ if slot.is_multiple_of(2) => 64,
                _ => 16,
            };
            (0..8).map(of_slot).sum()
        };
        let tiles = || self.tiles.iter().filter(|tile| center.is_none_or(|center| tile.center == center));
        let least = tiles().map(distance).min();
        tiles().filter(|tile| Some(distance(tile)) == least).copied().collect()
    }
}

/// Picks by probability. The choice depends only on the cell, so painting leaves the game's random numbers alone.
pub(super) fn pick(tiles: &[WangTile], at: IVec2) -> Option<Cell> {
    // The finalizer of SplitMix64.
    let mut bits =
        (u64::from(at.x as u32) << 32 | u64::from(at.y as u32)).wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let total: f64 = tiles.iter().map(|tile| tile.probability).sum();
    let mut left = f64::from((bits >> 32) as u32) / (1u64 << 32) as f64 * total;
    let chosen = tiles.iter().find(|tile| {
        left -= tile.probability;
        left < 0.0
    });
    chosen.or(tiles.first()).map(|tile| tile.cell)
}
