//! Broad-phase queries over both the spatial hash and the tile maps.

use glam::DVec2;

use super::collider::{Collider, kind};
use super::store::{BodyStore, EVERY_MOVER};
use super::tiles::TileMapBody;
use crate::collision::{CollisionFilter, CollisionGroup, GridAabb};

impl BodyStore {
    pub fn has_tile_areas(&self, body: u32) -> bool {
        self.tiles.of(body).is_some_and(|tile_map| tile_map.rules.has_areas)
    }

    /// Whether the body is a TileMap that does not collide, because the maps have run out of collider ids.
    pub fn has_too_many_colliders(&self, body: u32) -> bool {
        self.tiles.of(body).is_some_and(|tile_map| tile_map.first_id.is_none())
    }

    /// Looks up a collider by an id from a query. It may be a tile's.
    #[inline(always)]
    pub fn collider(&self, id: u32) -> &Collider {
        self.colliders.get(id).unwrap_or_else(|| self.tile_collider(id))
    }

    #[inline]
    fn tile_collider(&self, id: u32) -> &Collider {
        let found = self
            .tiles
            .iter()
            .rev()
            .find_map(|tile_map| Some(tile_map.collider(id.checked_sub(tile_map.first_id?)?)));
        found.expect("a query returns only colliders that exist")
    }

    /// The tile maps that pass this filter, each with its first collider id.
    #[inline]
    pub fn tile_maps(&self, filter: CollisionFilter) -> impl Iterator<Item = (&TileMapBody, u32)> {
        let is_wanted = move |tile_map: &&TileMapBody| {
            filter.accepts(CollisionGroup {
                layers: self.bodies[tile_map.body].group.layers,
                kind: tile_map.kinds(),
            })
        };
        self.tiles.iter().filter(is_wanted).filter_map(|tile_map| Some((tile_map, tile_map.first_id?)))
    }

    /// [`SpatialHash::query_aabb`](crate::collision::SpatialHash::query_aabb), tiles included.
    #[inline]
    pub fn query_aabb(&self, filter: CollisionFilter, region: GridAabb, mut visit: impl FnMut(u32)) {
        self.broad_phase.query_aabb(filter, region, &mut visit);
        self.query_tiles(filter, region, visit);
    }

    #[inline]
    fn query_tiles(&self, filter: CollisionFilter, region: GridAabb, mut visit: impl FnMut(u32)) {
        for (tile_map, first) in self.tile_maps(filter) {
            tile_map.query_aabb(filter.kinds, region, |id| visit(first + id));
        }
    }

    /// [`SpatialHash::query_into`](crate::collision::SpatialHash::query_into), tiles included.
    #[inline]
    pub fn query_into<'a>(
        &self,
        filter: CollisionFilter,
        region: GridAabb,
        scratch: &'a mut Vec<u32>,
    ) -> &'a mut [u32] {
        let mut count = self.broad_phase.query_into(filter, region, scratch).len();
        self.query_tiles(filter, region, |id| {
            match scratch.get_mut(count) {
                Some(slot) => *slot = id,
                None => scratch.push(id),
            }
            count += 1;
        });
        &mut scratch[..count]
    }

    /// [`SpatialHash::query_sweep`](crate::collision::SpatialHash::query_sweep), tiles included.
    pub fn query_sweep(
        &self,
        filter: CollisionFilter,
        bounds: (DVec2, DVec2),
        direction: DVec2,
        mut length: f64,
        mut visit: impl FnMut(u32) -> f64,
    ) {
        self.broad_phase.query_sweep(filter, bounds, direction, length, |id| {
            length = length.min(visit(id));
            length
        });
        for (tile_map, first) in self.tile_maps(filter) {
            length = tile_map.query_sweep(filter.kinds, bounds, direction, length, |id| visit(first + id));
        }
    }

    /// The tiles of a body that are in a region.
    pub fn tiles_of(&self, body: u32, kinds: u8, region: GridAabb) -> Vec<&Collider> {
        let mut found = Vec::new();
        self.tiles
            .of(body)
            .inspect(|tile_map| tile_map.query_aabb(kinds, region, |id| found.push(tile_map.collider(id))));
        found
    }

    /// If the body is a TileMap, pairs each collider of the spatial hash that passes the filter with each tile of
    /// those kinds within `margin` of it. The cost does not depend on the map's size.
    pub fn tile_pairs(
        &self,
        body: u32,
        kinds: u8,
        filter: CollisionFilter,
        margin: f64,
    ) -> Vec<(&Collider, &Collider)> {
        let mut pairs = Vec::new();
        if let Some(tile_map) = self.tiles.of(body).filter(|tile_map| tile_map.kinds() & kinds != 0) {
            let (center, extent) = tile_map.bounds();
            self.broad_phase.query_aabb(filter, GridAabb::from_center(center, extent + margin), |id| {
                let other = &self.colliders[id];
                let (center, extent) = other.bounds();
                let region = GridAabb::from_center(center, extent + margin);
                tile_map.query_aabb(kinds, region, |id| pairs.push((other, tile_map.collider(id))));
            });
        }
        pairs
    }

    /// A body's solid colliders. Of a TileMap's tiles, only those within `margin` of a mover are included.
    pub fn colliders_near_movers(&self, body: u32, margin: f64) -> impl Iterator<Item = &Collider> {
        let tiles = self.tile_pairs(body, kind::WALL, EVERY_MOVER, margin);
        self.colliders_of(body).chain(tiles.into_iter().map(|(_, tile)| tile))
    }

    /// The bounding radius of a TileMap about its origin. For other bodies it is 0.
    pub fn tile_radius(&self, body: u32) -> f64 {
        let position = self.bodies[body].position;
        let radius = |(center, extent): (DVec2, DVec2)| ((center - position).abs() + extent).length();
        self.tiles.of(body).map_or(0.0, |tile_map| radius(tile_map.bounds()))
    }

    /// Every tile that overlaps a region.
    pub fn all_tiles(&self, region: GridAabb) -> impl Iterator<Item = &Collider> {
        self.tiles.iter().flat_map(move |tile_map| self.tiles_of(tile_map.body, kind::ANY, region))
    }
}
