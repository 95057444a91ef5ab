//! The colliders of tile maps. They are built in chunks: on loading, or lazily when a query first reaches them.
//!
//! Chunks are a cache that depends only on the map. So snapshots of the game share them, and no result depends on
//! which have been built.

mod body;
mod chunk;
mod navigation;
mod pathfinding;
mod rules;

pub(super) use body::TileMapBody;
use glam::DAffine2;
pub use navigation::{Flow, PathOptions, Walker};

use crate::{NodeId, TileMap};

/// Tile colliders have ids from here up. The colliders in the store's slab have lower ones.
const FIRST_ID: u32 = 1 << 31;

/// In the order in which the maps were added.
#[derive(Clone, Default)]
pub(super) struct TileMapBodies(Vec<TileMapBody>);

impl TileMapBodies {
    pub fn of(&self, body: u32) -> Option<&TileMapBody> {
        self.0.iter().find(|tile_map| tile_map.body == body)
    }

    #[inline]
    pub fn iter(&self) -> std::slice::Iter<'_, TileMapBody> {
        self.0.iter()
    }

    pub fn sync(&mut self, body: u32, node: NodeId, data: &TileMap, transform: DAffine2) {
        let tile_maps = &mut self.0;
        let existing = tile_maps.iter().position(|tile_map| tile_map.body == body);
        if existing.is_some_and(|index| tile_maps[index].sync(data, transform)) {
            return;
        }
        match (TileMapBody::new(body, node, data, transform), existing) {
            (Some(tile_map), Some(index)) => tile_maps[index] = tile_map,
            (Some(tile_map), None) => {
                tile_map.build_all_chunks();
                tile_maps.push(tile_map);
            }
            (None, _) => tile_maps.retain(|tile_map| tile_map.body != body),
        }
        self.assign_ids();
    }

    pub fn remove(&mut self, body: u32) {
        self.0.retain(|tile_map| tile_map.body != body);
        self.assign_ids();
    }

    /// Gives each map its range of collider ids. Ids may change, so nothing stores one for longer than a move.
    fn assign_ids(&mut self) {
        let mut next = u64::from(FIRST_ID);
        for tile_map in &mut self.0 {
            let end = next + tile_map.id_count();
            tile_map.first_id = (end < u64::from(u32::MAX)).then(|| std::mem::replace(&mut next, end) as u32);
        }
    }
}
