//! Finds the ticks in which rapier need not step: every dynamic body sleeps, and nothing moves near one.

use super::{Dynamics, PROXY_RANGE};
use crate::Layers;
use crate::collision::{CollisionFilter, GridAabb};
use crate::physics::collider::kind;
use crate::physics::store::BodyStore;

const DYNAMIC_BODIES: CollisionFilter =
    CollisionFilter { layers: Layers::ALL, kinds: kind::DYNAMIC | CollisionFilter::ANY_LAYERS };

impl Dynamics {
    /// Call it once the proxies are up to date.
    pub(super) fn stays_asleep(&self, store: &mut BodyStore) -> bool {
        if self.dynamic_bodies.iter().any(|&body| self.proxies[body as usize].is_awake(&self.world)) {
            return false;
        }
        store.update_broad_phase(DYNAMIC_BODIES);
        !self.kinematic.iter().any(|&body| self.may_wake_a_body(store, body))
    }

    /// For a wall or a mover that moves in this tick.
    fn may_wake_a_body(&self, store: &BodyStore, body: u32) -> bool {
        let proxy = &self.proxies[body as usize];
        // A mover that is out of range has no body in rapier.
        if proxy.handle.is_none() {
            return false;
        }
        let reach = proxy.distance(&proxy.from, &proxy.stored_pose) + PROXY_RANGE;
        let tiles = store.tiles.of(body).map(|tile_map| tile_map.bounds());
        let mut is_near = store.bodies[body].is_jointed;
        for (center, extent) in store.colliders_of(body).map(|collider| collider.bounds()).chain(tiles) {
            let region = GridAabb::from_center(center, extent + reach);
            store.broad_phase.query_aabb(DYNAMIC_BODIES, region, |_| is_near = true);
        }
        is_near
    }
}
