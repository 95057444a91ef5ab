//! Proxy colliders in rapier for the tiles that are near rigid bodies.

use std::collections::BTreeMap;

use glam::DVec2;
use rapier2d_f64::prelude::{ColliderHandle, PhysicsWorld, RigidBodyHandle};

use super::collider::kind;
use super::rapier_bridge;
use super::store::BodyStore;
use crate::collision::{CollisionFilter, GridAabb};

/// The box within which a dynamic body may hit something in a step.
pub(super) struct ProxyQuery {
    pub mask: u64,
    pub center: DVec2,
    pub half_extents: DVec2,
}

/// Keyed by the map's body id and the collider's id within the map.
#[derive(Clone, Default)]
pub(super) struct TileProxies(BTreeMap<(u32, u32), ColliderHandle>);

impl TileProxies {
    /// Creates proxies for the tiles that these queries find, and removes the rest. `copy_of` gives a map's rigid
    /// body.
    pub fn update(
        &mut self,
        world: &mut PhysicsWorld,
        store: &BodyStore,
        searches: &[ProxyQuery],
        copy_of: impl Fn(u32) -> Option<RigidBodyHandle>,
    ) {
        let mut wanted = Vec::new();
        for search in searches {
            for (tile_map, _) in store.tile_maps(CollisionFilter { layers: search.mask, kinds: kind::WALL }) {
                let Some(copy) = copy_of(tile_map.body) else { continue };
                // The store's position of a moving map is ahead of its proxy's.
                let on_map = world.bodies[copy].position().inverse_transform_point(search.center);
                let center = rapier_bridge::decompose_transform(&store.bodies[tile_map.body]).0 * on_map;
                let region = GridAabb::from_center(center, search.half_extents);
                tile_map.query_aabb(kind::WALL, region, |id| wanted.push((tile_map.body, id)));
            }
        }
        wanted.sort_unstable();
        wanted.dedup();
        self.0.retain(|key, &mut handle| {
            if wanted.binary_search(key).is_err() {
                world.remove_collider(handle);
            }
            // Editing a map removes all of its proxies from rapier.
            world.colliders.contains(handle)
        });
        for (body, id) in wanted {
            if !self.0.contains_key(&(body, id))
                && let Some((tile_map, parent)) = store.tiles.of(body).zip(copy_of(body))
                && let Some(shape) = rapier_bridge::shape_of(tile_map.collider(id), 0.0)
            {
                let copy = rapier_bridge::build_collider(store, tile_map.collider(id), shape, None);
                self.0.insert((body, id), world.insert_collider(copy, Some(parent)));
            }
        }
    }
}
