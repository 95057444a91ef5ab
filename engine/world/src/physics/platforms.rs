//! Moving platforms: bodies that carry the movers on them and push the movers in their way.
//!
//! All the bodies that have moved since the last sync are moved together. Then their riders are carried, and then the
//! movers in the way are pushed. So the order of the scripts does not matter.

use glam::{DAffine2, DVec2};
use rustc_hash::FxHashSet;

use super::Physics;
use super::collider::kind;
use super::nearby::NearbyObstacles;
use super::store::{BodyMotion, EVERY_MOVER};
use crate::collision::{DISTANCE_EPSILON, GridAabb, LINEAR_SLOP};
use crate::mover::{MoveAndSlide, MoveSettings, OverlapCause, SlideMotion};
use crate::{CharacterMover, Tree};

/// How far a rider may be from its floor and still be carried, in pixels.
const RIDING_GAP: f64 = 0.1;

#[derive(Clone, Copy)]
pub(super) struct PlatformMove {
    pub body: u32,
    pub from: DAffine2,
    pub to: DAffine2,
}

impl PlatformMove {
    fn rotates(&self) -> bool {
        self.from.matrix2 != self.to.matrix2
    }

    /// The displacement of a world point by this move. For a flip, only the translation counts.
    pub fn motion_at(&self, point: DVec2) -> DVec2 {
        let step = self.to.translation - self.from.translation;
        if !self.rotates()
            || self.from.matrix2.determinant() * self.to.matrix2.determinant() <= DISTANCE_EPSILON
        {
            return step;
        }
        let arm = point - self.from.translation;
        Some(step + self.to.matrix2 * (self.from.matrix2.inverse() * arm) - arm)
            .filter(|motion| motion.is_finite())
            .unwrap_or(step)
    }
}

/// A mover that stands on a platform that is about to move.
struct Ride {
    rider: u32,
    platform_move: PlatformMove,
    start: DVec2,
    foot: DVec2,
}

impl Physics {
    /// Moves walls and rigid bodies, carrying and pushing movers. The `exempt` movers, which are sorted, have already
    /// moved with them.
    pub(super) fn move_platforms(&mut self, tree: &mut Tree, shifts: Vec<PlatformMove>, exempt: &[u32]) {
        self.store.update_broad_phase(EVERY_MOVER);
        let (mut rides, mut planks) = (Vec::new(), Vec::new());
        if self.store.broad_phase.may_contain(EVERY_MOVER) {
            shifts.iter().for_each(|shift| self.find_riders(shift, &mut rides));
            planks = self.find_movers_above_planks(tree, &shifts);
        }
        rides.retain(|ride| exempt.binary_search(&ride.rider).is_err());
        rides.sort_by_key(|ride| ride.rider);
        rides.dedup_by_key(|ride| ride.rider);
        for &PlatformMove { body, from, to } in &shifts {
            self.set_transform(tree, body, to);
            self.record_travel(body, from.translation, to.translation);
            let body_motion = self.motion_mut(body);
            body_motion.step = to.translation - from.translation;
            if from.matrix2 != to.matrix2 && from.matrix2.determinant() * to.matrix2.determinant() > 0.0 {
                let (before, after) = (from.matrix2.x_axis, to.matrix2.x_axis);
                body_motion.rotation += libm::atan2(before.perp_dot(after), before.dot(after));
            }
        }

        self.mark_platform_move(&shifts, &rides, true);
        rides.iter().for_each(|ride| self.carry(tree, ride));
        planks.into_iter().for_each(|pair| self.lift_on_to_plank(tree, pair));
        let mut disturbed = Vec::new();
        for shift in &shifts {
            // Rigid bodies do not push: movers stop them.
            if self.store.bodies[shift.body].group.kind != kind::DYNAMIC {
                self.push_all(tree, shift, &rides, exempt, &mut disturbed);
            }
        }
        self.mark_platform_move(&shifts, &rides, false);
        disturbed.sort_unstable();
        disturbed.dedup();
        disturbed.into_iter().for_each(|mover| self.depenetrate_pushed(tree, mover));
    }

    /// Resolves the overlap that pushes have left, since they approximate a rotation by a straight move.
    fn depenetrate_pushed(&mut self, tree: &mut Tree, mover: u32) {
        let body_data = &self.store.bodies[mover];
        let Some(node) = body_data.node.filter(|_| !body_data.is_crushed) else { return };
        let is_wall = |body| self.store.bodies[body].group.kind == kind::WALL;
        match NearbyObstacles::filtered(&self.store, mover, &is_wall)
            .depenetrate(body_data.position, OverlapCause::Pushed)
        {
            Ok(position) => self.displace(tree, mover, position),
            Err(stuck) => self.set_crushed(node, mover, stuck.in_wall),
        }
    }

    /// Pushes the movers in a wall's way, depth first. Each pushed mover pushes others in turn, at most once.
    fn push_all(
        &mut self,
        tree: &mut Tree,
        wall: &PlatformMove,
        rides: &[Ride],
        exempt: &[u32],
        disturbed: &mut Vec<u32>,
    ) {
        let mut pending: Vec<_> = self.movers_in_the_way(wall).map(|mover| (mover, *wall)).collect();
        let mut moved = FxHashSet::default();
        while let Some((mover, pusher)) = pending.pop() {
            let by_wall = pusher.body == wall.body;
            if exempt.binary_search(&mover).is_ok() || (!by_wall && moved.contains(&mover)) {
                continue;
            }
            disturbed.push(mover);
            let ride = rides.binary_search_by_key(&mover, |ride| ride.rider).ok().filter(|_| by_wall);
            if let Some(pushed) = self.push(tree, mover, &pusher, ride.map(|index| rides[index].start))
                && moved.insert(mover)
            {
                pending.extend(self.movers_in_the_way(&pushed).map(|next| (next, pushed)));
            }
        }
    }

    fn mark_platform_move(&mut self, shifts: &[PlatformMove], rides: &[Ride], is_shifting: bool) {
        for body in shifts.iter().map(|shift| shift.body).chain(rides.iter().map(|ride| ride.rider)) {
            self.store.bodies[body].is_in_platform_move = is_shifting;
        }
    }

    fn find_riders(&self, shift: &PlatformMove, rides: &mut Vec<Ride>) {
        let store = &self.store;
        for floor in store.colliders_near_movers(shift.body, RIDING_GAP) {
            let (center, extent) = floor.bounds();
            store.broad_phase.query_aabb(
                EVERY_MOVER,
                GridAabb::from_center(center, extent + RIDING_GAP),
                |id| {
                    let rider = &store.colliders[id];
                    let pair = floor.pair_with(&rider.hull, rider.position);
                    if store.bodies[rider.owner].floor == floor.node
                        && store.bodies[rider.owner].mask & store.bodies[shift.body].group.layers != 0
                        && let Some(gap) = pair.closer_than(RIDING_GAP).filter(|gap| gap.normal.y < 0.0)
                    {
                        let foot = floor.position + pair.contact_point(gap.normal);
                        rides.push(Ride {
                            rider: rider.owner,
                            platform_move: *shift,
                            start: rider.position,
                            foot,
                        });
                    }
                },
            );
        }
    }

    fn carry(&mut self, tree: &mut Tree, ride: &Ride) {
        self.store.update_broad_phase(self.store.bodies[ride.rider].obstacle_filter());
        let store = &self.store;
        let mut motion = ride.platform_move.motion_at(ride.foot);
        if ride.platform_move.rotates() {
            // The rider stays upright, so it must be snapped to the tilted floor again.
            let (center, extent) = store.bodies[ride.rider].bounds;
            let across = ride.foot + DVec2::X * (center.x.abs() + extent.x) * 2.0;
            let lift = (ride.platform_move.motion_at(across) - motion).length() * 2.0 + RIDING_GAP;
            let is_floor = |body| body == ride.platform_move.body;
            let floor = NearbyObstacles::filtered(store, ride.rider, &is_floor);
            if let Some(hit) = floor.sweep(ride.start + motion - DVec2::Y * lift, DVec2::Y, lift * 2.0)
                && !hit.impact.began_inside()
            {
                motion.y += hit.impact.distance - lift;
            }
        }
        let is_still = |body| !store.bodies[body].is_in_platform_move;
        let probe = NearbyObstacles::filtered(store, ride.rider, &is_still);
        self.move_record.clear();
        let mut slide = MoveAndSlide {
            caster: &probe,
            settings: MoveSettings::default(),
            position: ride.start,
            velocity: motion,
            record: &mut self.move_record,
        };
        slide.run(SlideMotion::straight(motion), 1.0, None);
        let end = slide.position;
        self.riders.extend(store.bodies[ride.rider].node);
        self.displace(tree, ride.rider, end);
    }

    /// The movers that a body which has just moved may have hit, the farthest first.
    fn movers_in_the_way(&mut self, shift: &PlatformMove) -> impl Iterator<Item = u32> + use<> {
        self.store.update_broad_phase(EVERY_MOVER);
        let (store, mut movers) = (&self.store, Vec::new());
        let layers = store.bodies[shift.body].group.layers;
        let back = PlatformMove { from: shift.to, to: shift.from, ..*shift };
        let turn =
            (shift.to.matrix2 - shift.from.matrix2).abs() * DVec2::splat(store.tile_radius(shift.body));
        let farthest = ((shift.to.translation - shift.from.translation).abs() + turn).max_element();
        for collider in store.colliders_near_movers(shift.body, farthest + LINEAR_SLOP) {
            let (center, extent) = collider.bounds();
            let motion = back.motion_at(center);
            let swing = |arm: DVec2| (back.motion_at(center + arm) - motion).abs();
            let extent = extent + swing(DVec2::X * extent.x) + swing(DVec2::Y * extent.y);
            store.broad_phase.query_aabb(
                EVERY_MOVER,
                GridAabb::swept(center, extent + LINEAR_SLOP, motion),
                |id| {
                    let mover = store.colliders[id].owner;
                    if mover != shift.body && store.bodies[mover].mask & layers != 0 {
                        movers.push(mover);
                    }
                },
            );
        }
        let behind =
            |&mover: &u32| store.bodies[mover].position.dot(shift.from.translation - shift.to.translation);
        movers.sort_unstable_by(|a, b| behind(a).total_cmp(&behind(b)).then(a.cmp(b)));
        movers.dedup();
        movers.into_iter()
    }

    /// Pushes a mover out of a body's way, and returns how it moved, if it did. `carried_from` is where
    /// the mover was before it was carried.
    fn push(
        &mut self,
        tree: &mut Tree,
        mover: u32,
        shift: &PlatformMove,
        carried_from: Option<DVec2>,
    ) -> Option<PlatformMove> {
        self.store.update_broad_phase(self.store.bodies[mover].obstacle_filter());
        let store = &self.store;
        let body_data = &store.bodies[mover];
        let (node, from) = (body_data.node?, body_data.transform());
        let before = carried_from.unwrap_or(body_data.position);
        let step = shift.to.translation - shift.from.translation;
        let is_pusher = |body| body == shift.body;
        let is_wall = |body| {
            let other = &store.bodies[body];
            let in_step = |body_motion: &BodyMotion| {
                other.is_in_platform_move && body_motion.step.abs_diff_eq(step, DISTANCE_EPSILON)
            };
            other.group.kind == kind::WALL
                && body != shift.body
                && !other.motion.as_deref().is_some_and(in_step)
        };
        let start = before + shift.motion_at(before + body_data.bounds.0);
        let pusher = NearbyObstacles::filtered(store, mover, &is_pusher);
        let (end, is_crushed) = NearbyObstacles::filtered(store, mover, &is_wall).resolve_push(
            &pusher,
            start,
            body_data.position,
        );
        if is_crushed {
            self.set_crushed(node, mover, true);
        }
        self.displace(tree, mover, end);
        let moved = !end.abs_diff_eq(from.translation, DISTANCE_EPSILON);
        moved.then_some(PlatformMove { body: mover, from, to: DAffine2 { translation: end, ..from } })
    }

    pub(super) fn displace(&mut self, tree: &mut Tree, mover: u32, to: DVec2) {
        let body_data = &self.store.bodies[mover];
        let (Some(node), from) = (body_data.node, body_data.position) else { return };
        self.place_mover(tree, node, mover, to);
        if !self.areas.is_empty() {
            self.record_travel(mover, from, to);
        }
    }

    fn motion_mut(&mut self, body: u32) -> &mut BodyMotion {
        self.store.bodies[body].motion.get_or_insert_with(|| {
            self.moving_bodies.push(body);
            Box::default()
        })
    }

    /// Records that a body has moved continuously between two positions.
    pub(super) fn record_travel(&mut self, body: u32, from: DVec2, to: DVec2) {
        if from != to {
            self.motion_mut(body).travel += to - from;
            self.areas.record_path(self.store.bodies[body].node, body, from, to);
        }
    }

    /// Records that a body has teleported, so that its motion in this tick is not swept.
    pub(super) fn reset_travel(&mut self, body: u32) {
        if let Some(body_motion) = &mut self.store.bodies[body].motion {
            (body_motion.travel, body_motion.rotation) = (DVec2::ZERO, 0.0);
        }
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.mark_teleported(body);
        }
    }

    /// Converts this tick's motion into velocities, and updates the riders' `floor_velocity`.
    pub(super) fn update_velocities(&mut self, tree: &mut Tree, dt: f64) {
        // When `dt` is 0 the velocities are preserved, so that a pause changes nothing.
        let rate = (dt > 0.0).then(|| 1.0 / dt);
        // A removed body's id may have been reused, and so be listed twice. The list is nearly sorted, which makes
        // the stable sort fast.
        self.moving_bodies.sort();
        self.moving_bodies.dedup();
        self.moving_bodies.retain(|&body| {
            let slot = &mut self.store.bodies[body].motion;
            let Some(body_motion) = slot.as_deref_mut().filter(|body_motion| {
                rate.is_none() || body_motion.travel != DVec2::ZERO || body_motion.rotation != 0.0
            }) else {
                *slot = None;
                return false;
            };
            let (velocity, spin) = rate
                .map_or((body_motion.velocity, body_motion.angular_velocity), |rate| {
                    (body_motion.travel * rate, body_motion.rotation * rate)
                });
            *body_motion = BodyMotion { velocity, angular_velocity: spin, ..BodyMotion::default() };
            true
        });
        let mut riders = std::mem::take(&mut self.riders);
        riders.retain(|&node| {
            let Some(rider) = self.body_of(node).filter(|_| tree.alive(node)) else { return false };
            let rider = &self.store.bodies[rider];
            let floor = rider.floor.filter(|&floor| tree.alive(floor)).and_then(|floor| self.body_of(floor));
            let foot = rider.position + rider.bounds.0 + DVec2::Y * rider.bounds.1.y;
            let velocity = floor.map_or(DVec2::ZERO, |floor| self.store.bodies[floor].velocity_at(foot));
            tree.get_mut::<CharacterMover>(node).last_move.floor_velocity = velocity;
            // A rider stays in the list until its `floor_velocity` has been reset to zero.
            velocity != DVec2::ZERO
        });
        riders.sort_unstable();
        riders.dedup();
        self.riders = riders;
    }
}
