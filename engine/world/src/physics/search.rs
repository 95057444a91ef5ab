//! Broad-phase queries over both the spatial hash and the tile maps.

use glam::DVec2;

use super::piece::{Piece, kind};
use super::store::{EVERY_MOVER, Store};
use super::tiles::TileField;
use crate::collision::{Filter, Group, Region};

impl Store {
    pub fn has_tile_areas(&self, body: u32) -> bool {
        self.tiles.of(body).is_some_and(|tile_map| tile_map.rules.has_areas)
    }

    /// Whether the body is a TileMap that does not collide, because the maps have run out of collider ids.
    pub fn is_left_out(&self, body: u32) -> bool {
        self.tiles.of(body).is_some_and(|tile_map| tile_map.first_id.is_none())
    }

    /// Looks up a collider by an id from a query. It may be a tile's.
    #[inline(always)]
    pub fn piece(&self, id: u32) -> &Piece {
        self.pieces.get(id).unwrap_or_else(|| self.tile_piece(id))
    }

    #[inline]
    fn tile_piece(&self, id: u32) -> &Piece {
        let found = self
            .tiles
            .iter()
            .rev()
            .find_map(|tile_map| Some(tile_map.piece(id.checked_sub(tile_map.first_id?)?)));
        found.expect("a query returns only colliders that exist")
    }

    /// The tile maps that pass this filter, each with its first collider id.
    #[inline]
    pub fn fields(&self, filter: Filter) -> impl Iterator<Item = (&TileField, u32)> {
        let is_wanted = move |tile_map: &&TileField| {
            filter
                .accepts(Group { layers: self.colliders[tile_map.body].group.layers, kind: tile_map.kinds() })
        };
        self.tiles.iter().filter(is_wanted).filter_map(|tile_map| Some((tile_map, tile_map.first_id?)))
    }

    /// [`Grid::within`](crate::collision::Grid::within), tiles included.
    #[inline]
    pub fn within(&self, filter: Filter, region: Region, mut visit: impl FnMut(u32)) {
        self.grid.within(filter, region, &mut visit);
        self.tiles_within(filter, region, visit);
    }

    #[inline]
    fn tiles_within(&self, filter: Filter, region: Region, mut visit: impl FnMut(u32)) {
        for (tile_map, first) in self.fields(filter) {
            tile_map.within(filter.kinds, region, |id| visit(first + id));
        }
    }

    /// [`Grid::list`](crate::collision::Grid::list), tiles included.
    #[inline]
    pub fn list<'a>(&self, filter: Filter, region: Region, scratch: &'a mut Vec<u32>) -> &'a mut [u32] {
        let mut count = self.grid.list(filter, region, scratch).len();
        self.tiles_within(filter, region, |id| {
            match scratch.get_mut(count) {
                Some(slot) => *slot = id,
                None => scratch.push(id),
            }
            count += 1;
        });
        &mut scratch[..count]
    }

    /// [`Grid::along`](crate::collision::Grid::along), tiles included.
    pub fn along(
        &self,
        filter: Filter,
        bounds: (DVec2, DVec2),
        direction: DVec2,
        mut length: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        self.grid.along(filter, bounds, direction, length, |id| {
            length = length.min(visit(id));
            length
        });
        for (tile_map, first) in self.fields(filter) {
            length = tile_map.along(filter.kinds, bounds, direction, length, |id| visit(first + id));
        }
    }

    /// The tiles of a body that are in a region.
    pub fn tiles_of(&self, body: u32, kinds: u8, region: Region) -> Vec<&Piece> {
        let mut found = Vec::new();
        self.tiles
            .of(body)
            .inspect(|tile_map| tile_map.within(kinds, region, |id| found.push(tile_map.piece(id))));
        found
    }

    /// If the body is a TileMap, pairs each collider of the spatial hash that passes the filter with each tile of
    /// those kinds within `margin` of it. The cost does not depend on the map's size.
    pub fn near_tiles(&self, body: u32, kinds: u8, filter: Filter, margin: f64) -> Vec<(&Piece, &Piece)> {
        let mut pairs = Vec::new();
        if let Some(tile_map) = self.tiles.of(body).filter(|tile_map| tile_map.kinds() & kinds != 0) {
            let (center, extent) = tile_map.bounds();
            self.grid.within(filter, Region::around(center, extent + margin), |id| {
                let other = &self.pieces[id];
                let (center, extent) = other.bounds();
                let region = Region::around(center, extent + margin);
                tile_map.within(kinds, region, |id| pairs.push((other, tile_map.piece(id))));
            });
        }
        pairs
    }

    /// A body's solid colliders. Of a TileMap's tiles, only those within `margin` of a mover are included.
    pub fn pieces_near_movers(&self, body: u32, margin: f64) -> impl Iterator<Item = &Piece> {
        let tiles = self.near_tiles(body, kind::WALL, EVERY_MOVER, margin);
        self.pieces_of(body).chain(tiles.into_iter().map(|(_, tile)| tile))
    }

    /// The bounding radius of a TileMap about its origin. For other bodies it is 0.
    pub fn tile_radius(&self, body: u32) -> f64 {
        let position = self.colliders[body].position;
        let radius = |(center, extent): (DVec2, DVec2)| ((center - position).abs() + extent).length();
        self.tiles.of(body).map_or(0.0, |tile_map| radius(tile_map.bounds()))
    }

    /// Every tile that overlaps a region.
    pub fn all_tiles(&self, region: Region) -> impl Iterator<Item = &Piece> {
        self.tiles.iter().flat_map(move |tile_map| self.tiles_of(tile_map.body, kind::ANY, region))
    }
}
