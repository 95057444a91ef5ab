//! Keeps movers on top of jointed one-way bodies, such as the planks of a rope bridge. A rigid body pushes no mover, and
//! a one-way shape that has risen into one's feet would let it fall through.

use glam::DVec2;

use super::Physics;
use super::collider::kind;
use super::hooks::ONE_WAY_ANGLE;
use super::nearby::NearbyObstacles;
use super::platforms::PlatformMove;
use super::store::EVERY_MOVER;
use crate::collision::{GridAabb, LINEAR_SLOP};
use crate::{CharacterMover, Tree};

/// A mover on the floor is still on top of a plank that it is this deep in, in pixels. Planks never meet exactly, so
/// it walks into the end of the next.
const LIP_HEIGHT: f64 = 1.0;

impl Physics {
    /// The planks that are about to move, each with a mover that it may rise into.
    pub(super) fn find_movers_above_planks(&self, tree: &Tree, shifts: &[PlatformMove]) -> Vec<[u32; 2]> {
        let (store, mut pairs) = (&self.store, Vec::new());
        for shift in shifts.iter().filter(|shift| store.bodies[shift.body].is_jointed) {
            let layers = store.bodies[shift.body].group.layers;
            for plank in store.colliders_of(shift.body).filter(|it| it.is_one_way && it.kind == kind::DYNAMIC)
            {
                let (center, extent) = plank.bounds();
                let region = GridAabb::swept(center, DVec2::splat(extent.length()), shift.motion_at(center));
                store.broad_phase.query_aabb(EVERY_MOVER, region, |id| {
                    let mover = &store.colliders[id];
                    let is_on_floor = tree
                        .data::<CharacterMover>(mover.body_node())
                        .is_some_and(|it| it.last_move.on_floor);
                    let depth = if is_on_floor { LIP_HEIGHT } else { LINEAR_SLOP };
                    if store.bodies[mover.owner].mask & layers != 0
                        && !store.is_ignored([shift.body, mover.owner])
                        && plank.pair_with(&mover.hull, mover.position).closer_than(-depth).is_none()
                    {
                        pairs.push([shift.body, mover.owner]);
                    }
                });
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
        pairs
    }

    /// Lifts a mover out of the top of a plank that has moved, as far as walls let it.
    pub(super) fn lift_on_to_plank(&mut self, tree: &mut Tree, [body, mover]: [u32; 2]) {
        self.store.update_broad_phase(self.store.bodies[mover].obstacle_filter());
        let (store, mut lift) = (&self.store, (0.0, DVec2::ZERO));
        for plank in store.colliders_of(body).filter(|collider| collider.is_one_way) {
            for own in store.colliders_of(mover) {
                let (pair, up) = (plank.pair_with(&own.hull, own.position), plank.one_way_normal);
                let is_from_above = |normal: DVec2| normal.dot(up) >= libm::cos(ONE_WAY_ANGLE);
                if let Some(overlap) = pair.closer_than(0.0)
                    && let height = pair.exit_distance(up)
                    && (is_from_above(overlap.normal) || height <= LIP_HEIGHT)
                    && height > lift.0
                {
                    lift = (height, up);
                }
            }
        }
        let ((height, up), from) = (lift, store.bodies[mover].position);
        if height > 0.0 {
            let is_wall = |other| store.bodies[other].group.kind == kind::WALL;
            let walls = NearbyObstacles::filtered(store, mover, &is_wall);
            let room = walls.sweep(from, up, height).map_or(height, |hit| hit.impact.distance);
            self.displace(tree, mover, from + up * room);
        }
    }
}
