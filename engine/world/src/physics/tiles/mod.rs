//! The colliders of tile maps. They are built in chunks: on loading, or lazily when a query first reaches them.
//!
//! Chunks are a cache that depends only on the map. So snapshots of the game share them, and no result depends on
//! which have been built.

mod chunk;
mod field;
mod paths;
mod rules;

pub(super) use field::TileField;
use glam::DAffine2;

use crate::{NodeId, TileMap};

/// Tile colliders have ids from here up. The colliders in the store's slab have lower ones.
const FIRST_ID: u32 = 1 << 31;

/// In the order in which the maps were added.
#[derive(Clone, Default)]
pub(super) struct TileFields(Vec<TileField>);

impl TileFields {
    pub fn of(&self, body: u32) -> Option<&TileField> {
        self.0.iter().find(|tile_map| tile_map.body == body)
    }

    #[inline]
    pub fn iter(&self) -> std::slice::Iter<'_, TileField> {
        self.0.iter()
    }

    pub fn follow(&mut self, body: u32, node: NodeId, data: &TileMap, transform: DAffine2) {
        let tile_maps = &mut self.0;
        let existing = tile_maps.iter().position(|tile_map| tile_map.body == body);
        if existing.is_some_and(|index| tile_maps[index].follow(data, transform)) {
            return;
        }
        match (TileField::new(body, node, data, transform), existing) {
            (Some(tile_map), Some(index)) => tile_maps[index] = tile_map,
            (Some(tile_map), None) => {
                tile_map.prepare();
                tile_maps.push(tile_map);
            }
            (None, _) => tile_maps.retain(|tile_map| tile_map.body != body),
        }
        self.number();
    }

    pub fn remove(&mut self, body: u32) {
        self.0.retain(|tile_map| tile_map.body != body);
        self.number();
    }

    /// Gives each map its range of collider ids. Ids may change, so nothing stores one for longer than a move.
    fn number(&mut self) {
        let mut next = u64::from(FIRST_ID);
        for tile_map in &mut self.0 {
            let end = next + tile_map.id_count();
            tile_map.first_id = (end < u64::from(u32::MAX)).then(|| std::mem::replace(&mut next, end) as u32);
        }
    }
}
