//! Continuous collision detection (CCD), against tunnelling. Rapier only sees the contacts at the start of a step.
//! After the step, fast bodies are swept along their paths, and their impacts are resolved in order of time of impact
//! (TOI), which also makes bounces exact. The cost depends only on the fast bodies and what they hit.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;
use glam::DVec2;
use rapier2d_f64::prelude::PhysicsWorld;

use super::Dynamics;
use super::proxy::{BodyProxy, padding};
use super::response::{self, ToiBody};
use super::swept_bodies::{SweptBodies, SweptBody};
use super::time_of_impact::{SweptCollider, ToiHit, time_of_impact};
use super::trajectory::{Bounds, Trajectory};
use crate::Layers;
use crate::collision::{CollisionFilter, GridAabb};
use crate::physics::collider::{Collider, kind};
use crate::physics::hooks::should_collide;
use crate::physics::store::BodyStore;
use crate::physics::touches::Touches;

/// A body is fast if it moves more than a quarter of its thickness in a step, clamped to these limits in pixels.
/// Rapier's speculative contacts reach two pixels, which covers two bodies at the lower limit. Slow bodies are found
/// in their stored poses, by widening queries by the upper limit.
const SLOW_TRAVEL: (f64, f64) = (1.0, 4.0);

/// How deep a path may penetrate a wall or a mover without an impact, in pixels. It is more than a body sinks into
/// the floor that it slides on.
const WALL_TOLERANCE: f64 = 0.25;

/// The tolerance between dynamic bodies that bounce, and the greatest tolerance between those that do not.
const BOUNCE_TOLERANCE: f64 = 0.01;
const PILE_TOLERANCE: f64 = 2.0;

/// Breaks ties between simultaneous impacts, as on two tiles: the shortest lever arm comes first. In seconds per
/// pixel.
const LEVER_DELAY: f64 = 1e-8;

/// A dynamic body on no layer still collides, through its own mask.
const SOLIDS: CollisionFilter =
    CollisionFilter { layers: Layers::ALL, kinds: kind::SOLID | CollisionFilter::ANY_LAYERS };

/// How deep two bodies may penetrate in a step before it is an impact. Shallower contacts are left to rapier.
fn tolerance([first, second]: [&BodyProxy; 2], gravity: DVec2, dt: f64) -> f64 {
    let are_dynamic = first.is_dynamic && second.is_dynamic;
    if are_dynamic && first.bounce.max(second.bounce) == 0.0 {
        return (first.half_thickness.min(second.half_thickness) / 4.0).min(PILE_TOLERANCE);
    }
    // A resting body falls this far in the step in which it loses its support.
    let sag = gravity.length() * first.gravity_scale.abs().max(second.gravity_scale.abs()) * dt * dt;
    sag.max(if are_dynamic { BOUNCE_TOLERANCE } else { WALL_TOLERANCE })
}

/// Whether two bouncy bodies that approach by `approach` pixels in a step are sure to have an impact. Rapier must
/// then ignore the contact: it loses energy when a body has several.
pub(super) fn is_bounce(pair: [&BodyProxy; 2], approach: f64, gravity: DVec2, dt: f64) -> bool {
    approach > tolerance(pair, gravity, dt) * 2.0
}

fn is_fast(proxy: &BodyProxy, world: &PhysicsWorld) -> bool {
    let half_thickness = if proxy.bounce > 0.0 { 0.0 } else { proxy.half_thickness };
    let swing = proxy.motion.1.abs() * world.integration_parameters.dt * proxy.turning_radius;
    proxy.distance(&proxy.from, &proxy.to).max(swing)
        > (half_thickness / 2.0).clamp(SLOW_TRAVEL.0, SLOW_TRAVEL.1)
}

fn to_aabb((center, extent): Bounds) -> GridAabb {
    GridAabb::from_center(center, extent)
}

fn swept_bounds(SweptCollider { collider, path }: SweptCollider, times: [f64; 2]) -> Bounds {
    let (center, extent) = path.swept_bounds(collider.bounds(), collider.hull.turning_radius(), times);
    (center, extent + padding(collider))
}

/// Corrects the step that rapier has just taken. `bullets` are bodies to sweep even if they are slow.
pub(super) fn solve_continuous(
    dynamics: &mut Dynamics,
    store: &mut BodyStore,
    bullets: Vec<u32>,
    touches: &mut Touches,
) {
    let Dynamics { world, proxies, dynamic_bodies: dynamic, kinematic, swept, .. } = dynamics;
    let proxy = |body: &u32| &proxies[*body as usize];
    // A mover that every body blocks has already avoided them in its own move, so a crowd of movers needs no sweeps.
    let all_stop_movers = dynamic.iter().all(|&body| store.bodies[body].group.layers != 0);
    let sweeps = |body: &&u32| {
        let body_data = &store.bodies[**body];
        !(all_stop_movers && body_data.group.kind == kind::MOVER && body_data.mask == Layers::ALL)
    };
    let moving: Vec<_> = dynamic.iter().chain(kinematic.iter().filter(sweeps)).copied().collect();
    let fast = moving.iter().filter(|body| is_fast(proxy(body), world));
    let bullets = bullets.iter().filter(|body| proxy(body).is_dynamic).chain(fast);
    let bullets: FixedBitSet = bullets.map(|&body| body as usize).collect();
    if bullets.is_clear() {
        *swept = SweptBodies::default();
        return;
    }
    store.update_broad_phase(SOLIDS);
    let dt = world.integration_parameters.dt;
    let mut impacts = ToiSolver { world, store, proxies, dt, swept, queue: BTreeMap::new() };
    let has_strayed = |proxy: &BodyProxy| {
        proxy.distance(&proxy.stored_pose, &proxy.from).max(proxy.distance(&proxy.stored_pose, &proxy.to))
            > SLOW_TRAVEL.1
    };
    for body in moving.iter().filter(|body| bullets.contains(**body as usize) || has_strayed(proxy(body))) {
        impacts.insert_swept(*body, 0.0);
    }
    impacts.start(bullets);
    impacts.run(touches);
    let mut changed: Vec<_> = swept.iter().filter(|it| it.body.impacts > 0).collect();
    changed.sort_unstable_by_key(|it| it.id);
    changed.iter().for_each(|it| it.body.write_back(proxy(&it.id), world));
    swept.clear();
}

/// An impact that will happen unless one of the bodies has another first.
struct ToiEvent {
    /// The first is dynamic.
    pair: [u32; 2],
    /// Each body's impact count when this was queued. The event is stale if either has changed.
    impacts: [u32; 2],
    hit: ToiHit,
}

struct ToiSolver<'a> {
    world: &'a PhysicsWorld,
    store: &'a BodyStore,
    proxies: &'a [BodyProxy],
    dt: f64,
    swept: &'a mut SweptBodies,
    /// A priority queue, by time. The rest of the key makes the order independent of the order of query results.
    queue: BTreeMap<(u64, [u32; 2], [u64; 2]), ToiEvent>,
}

impl ToiSolver<'_> {
    fn proxy(&self, body: u32) -> &BodyProxy {
        &self.proxies[body as usize]
    }

    fn body(&self, body: u32) -> ToiBody {
        let entry = self.swept.get(body).map(|swept| swept.body);
        entry.unwrap_or_else(|| ToiBody::new(Trajectory::of(self.proxy(body), self.world)))
    }

    /// Whether `other` is a mover that `body` blocks. Its move has avoided the body, so only its end position counts.
    fn has_arrived(&self, other: u32, body: u32) -> bool {
        let (other, body) = (&self.store.bodies[other], &self.store.bodies[body]);
        other.group.kind == kind::MOVER && other.mask & body.group.layers != 0
    }

    /// The state of `other` to use in an impact with `body`.
    fn obstacle(&self, other: u32, body: u32) -> ToiBody {
        let obstacle = self.body(other);
        if self.has_arrived(other, body) { ToiBody::new(obstacle.path.arrived()) } else { obstacle }
    }

    fn insert_swept(&mut self, body_id: u32, time: f64) {
        self.insert_swept_as(body_id, self.body(body_id), time);
    }

    /// Inserts a body into `swept`, with its swept AABB from `time` on.
    fn insert_swept_as(&mut self, body_id: u32, body: ToiBody, time: f64) {
        let (path, times) = (&body.path(), [time, self.dt]);
        let tiles = self.store.tiles.of(body_id).map(|tile_map| tile_map.bounds());
        let (low, high) = (self
            .store
            .colliders_of(body_id)
            .map(|collider| swept_bounds(SweptCollider { collider, path }, times)))
        .chain(tiles.map(|bounds| path.swept_bounds(bounds, bounds.1.length(), times)))
        .map(|(center, extent)| (center - extent, center + extent))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
        .unwrap_or((path.center_at(time), path.center_at(time)));
        let aabb = to_aabb(((low + high) / 2.0, (high - low) / 2.0));
        self.swept.insert(SweptBody { id: body_id, body, aabb });
    }

    /// Finds the first impacts. Only dynamic bodies are swept, so for a fast wall or mover the dynamic bodies in its
    /// way are.
    fn start(&mut self, mut bullets: FixedBitSet) {
        let kinematics: Vec<_> = bullets.ones().filter(|&body| !self.proxies[body].is_dynamic).collect();
        for kinematic in kinematics.into_iter().filter_map(|body| self.swept.get(body as u32)) {
            bullets.remove(kinematic.id as usize);
            let (low, high) = kinematic.aabb.corners();
            let swept = to_aabb(((low + high) / 2.0, (high - low) / 2.0 + SLOW_TRAVEL.1));
            self.store.broad_phase.query_aabb(
                CollisionFilter { kinds: kind::DYNAMIC | CollisionFilter::ANY_LAYERS, ..SOLIDS },
                swept,
                |id| {
                    let collider = &self.store.colliders[id];
                    bullets.extend(collider.aabb().intersects(swept).then_some(collider.owner as usize));
                },
            );
            self.swept
                .query(swept, |body| bullets.extend(self.proxy(body).is_dynamic.then_some(body as usize)));
        }
        let mut done = FixedBitSet::with_capacity(bullets.len());
        for body in bullets.ones() {
            self.find_impacts(body as u32, 0.0, &done);
            done.insert(body);
        }
    }

    /// Queues a dynamic body's impacts from `time` on, except with the bodies in `done`.
    fn find_impacts(&mut self, body_id: u32, time: f64, done: &FixedBitSet) {
        let (store, body, times) = (self.store, self.body(body_id), [time, self.dt]);
        let (path, mut events) = (&body.path(), Vec::new());
        let is_wanted = |other: u32| {
            other != body_id && !done.contains(other as usize) && should_collide(store, [body_id, other])
        };
        for collider in store.colliders_of(body_id) {
            let swept = swept_bounds(SweptCollider { collider, path }, times);
            let mut test = |other: &Collider, obstacle: &ToiBody| {
                let second = SweptCollider { collider: other, path: &obstacle.path() };
                let (pair, other_swept) = ([body_id, other.owner], swept_bounds(second, times));
                if (swept.0 - other_swept.0).abs().cmple(swept.1 + other_swept.1).all()
                    && path.inverse_mass + second.path.inverse_mass > 0.0
                    && let Some(hit) = time_of_impact(
                        SweptCollider { collider, path },
                        second,
                        time,
                        self.dt,
                        self.tolerance(pair),
                    )
                {
                    events.push(ToiEvent { pair, impacts: [body.impacts, obstacle.impacts], hit });
                }
            };
            let is_swept = |other| self.swept.get(other).is_some() && !self.has_arrived(other, body_id);
            let wide = to_aabb((swept.0, swept.1 + SLOW_TRAVEL.1));
            store.query_aabb(SOLIDS, wide, |id| {
                let other = store.collider(id);
                if !is_swept(other.owner) && other.aabb().intersects(wide) && is_wanted(other.owner) {
                    test(other, &self.obstacle(other.owner, body_id));
                }
            });
            self.swept.query(to_aabb(swept), |other| {
                if !is_wanted(other) || !is_swept(other) {
                    return;
                }
                let (obstacle, group) = (self.body(other), store.bodies[other].group);
                if group.kind != kind::WALL {
                    return store.colliders_of(other).for_each(|collider| test(collider, &obstacle));
                }
                let passing = to_aabb(obstacle.path.inverse_swept_bounds(swept, times));
                store.query_aabb(
                    CollisionFilter { layers: group.layers, kinds: kind::WALL },
                    passing,
                    |id| {
                        if store.collider(id).owner == other {
                            test(store.collider(id), &obstacle);
                        }
                    },
                );
            });
        }
        for event in events {
            let ToiHit { time, point, normal, .. } = event.hit;
            let delay = (point - path.center_at(time)).perp_dot(normal).abs() * LEVER_DELAY;
            self.queue
                .insert(((time + delay).to_bits(), event.pair, point.to_array().map(f64::to_bits)), event);
        }
    }

    /// The pair's tolerance, capped below the thinner dynamic body's thickness so that it cannot tunnel unnoticed.
    fn tolerance(&self, pair: [u32; 2]) -> f64 {
        let pair = pair.map(|body| self.proxy(body));
        let limits = pair.iter().filter(|proxy| proxy.is_dynamic).map(|proxy| proxy.half_thickness / 2.0);
        limits.fold(tolerance(pair, self.world.gravity, self.dt), f64::min)
    }

    fn run(&mut self, touches: &mut Touches) {
        while let Some((_, ToiEvent { pair, impacts, hit })) = self.queue.pop_first() {
            let mut bodies = [self.body(pair[0]), self.obstacle(pair[1], pair[0])];
            if bodies.map(|body| body.impacts) != impacts {
                continue;
            }
            let proxies = pair.map(|body| self.proxy(body));
            let impulse = response::resolve_impact(&mut bodies, proxies, &hit, self.dt);
            response::record_touches(&bodies, proxies, &hit, impulse, self.dt, touches);
            let changed = || (0..2).filter(|&side| bodies[side].impacts != impacts[side]);
            changed().for_each(|side| self.insert_swept_as(pair[side], bodies[side], hit.time));
            changed().for_each(|side| self.find_impacts(pair[side], hit.time, &FixedBitSet::new()));
        }
    }
}
