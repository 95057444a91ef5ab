//! Continuous collision detection (CCD), against tunnelling. Rapier only sees the contacts at the start of a step.
//! After the step, fast bodies are swept along their paths, and their impacts are resolved in order of time of impact
//! (TOI), which also makes bounces exact. The cost depends only on the fast bodies and what they hit.

use std::collections::BTreeMap;

use glam::DVec2;
use rapier2d_f64::prelude::PhysicsWorld;
use rustc_hash::FxHashMap;

use super::link::{Link, padding};
use super::response::{self, Body};
use super::time_of_impact::{Hit, Moving, first_hit};
use super::trajectory::{Bounds, Trajectory};
use crate::Layers;
use crate::collision::{Filter, Grid, Group, Region};
use crate::physics::hooks::meet;
use crate::physics::piece::{Piece, kind};
use crate::physics::store::Store;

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

const PATHS: Group = Group { layers: 1, kind: 1 };
/// A dynamic body on no layer still collides, through its own mask.
const SOLIDS: Filter = Filter { layers: Layers::ALL, kinds: kind::SOLID | Filter::ANY_LAYERS };

/// How deep two bodies may penetrate in a step before it is an impact. Shallower contacts are left to rapier.
fn tolerance([first, second]: [&Link; 2], gravity: DVec2, dt: f64) -> f64 {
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
pub(super) fn is_bounce(pair: [&Link; 2], approach: f64, gravity: DVec2, dt: f64) -> bool {
    approach > tolerance(pair, gravity, dt) * 2.0
}

fn is_fast(link: &Link, world: &PhysicsWorld) -> bool {
    let half_thickness = if link.bounce > 0.0 { 0.0 } else { link.half_thickness };
    let swing = link.motion.1.abs() * world.integration_parameters.dt * link.turning_radius;
    link.distance(&link.from, &link.to).max(swing)
        > (half_thickness / 2.0).clamp(SLOW_TRAVEL.0, SLOW_TRAVEL.1)
}

fn region((centre, extent): Bounds) -> Region {
    Region::around(centre, extent)
}

fn sweep(Moving { piece, path }: Moving, times: [f64; 2]) -> Bounds {
    let (centre, extent) = path.sweep(piece.bounds(), piece.hull.turning_radius(), times);
    (centre, extent + padding(piece))
}

/// Corrects the step that rapier has just taken. `bullets` are bodies to sweep even if they are slow.
pub(super) fn resolve(
    world: &mut PhysicsWorld,
    store: &mut Store,
    links: &[Link],
    dynamic: &[u32],
    kinematic: &[u32],
    mut seekers: Vec<u32>,
) {
    let link = |body: &u32| &links[*body as usize];
    // A mover that every body blocks has already avoided them in its own move, so a crowd of movers needs no sweeps.
    let all_stop_movers = dynamic.iter().all(|&body| store.colliders[body].group.layers != 0);
    let sweeps = |body: &&u32| {
        let collider = &store.colliders[**body];
        !(all_stop_movers && collider.group.kind == kind::MOVER && collider.mask == Layers::ALL)
    };
    let moving: Vec<_> = dynamic.iter().chain(kinematic.iter().filter(sweeps)).copied().collect();
    seekers.retain(|body| link(body).is_dynamic);
    seekers.extend(moving.iter().filter(|body| is_fast(link(body), world)));
    if seekers.is_empty() {
        return;
    }
    seekers.sort_unstable();
    seekers.dedup();
    store.file(SOLIDS);
    let dt = world.integration_parameters.dt;
    let (bodies, paths, queue) = Default::default();
    let mut impacts = Impacts { world, store, links, dt, bodies, paths, queue };
    let has_strayed = |link: &Link| {
        link.distance(&link.stored, &link.from).max(link.distance(&link.stored, &link.to)) > SLOW_TRAVEL.1
    };
    for body in moving.iter().filter(|body| seekers.binary_search(body).is_ok() || has_strayed(link(body))) {
        impacts.file(*body, 0.0);
    }
    impacts.start(seekers);
    impacts.run();
    let mut changed: Vec<_> = impacts.bodies.into_iter().filter(|(_, (body, _))| body.impacts > 0).collect();
    changed.sort_unstable_by_key(|&(number, _)| number);
    changed.iter().for_each(|(number, (body, _))| body.finish(link(number), world));
}

/// An impact that will happen unless one of the bodies has another first.
struct Event {
    /// The first is dynamic.
    pair: [u32; 2],
    /// Each body's impact count when this was queued. The event is stale if either has changed.
    impacts: [u32; 2],
    hit: Hit,
}

struct Impacts<'a> {
    world: &'a PhysicsWorld,
    store: &'a Store,
    links: &'a [Link],
    dt: f64,
    /// The bodies that are too far from their stored poses for the broad phase, each with its swept AABB in `paths`.
    bodies: FxHashMap<u32, (Body, Region)>,
    paths: Grid,
    /// A priority queue, by time. The rest of the key makes the order independent of the order of query results.
    queue: BTreeMap<(u64, [u32; 2], [u64; 2]), Event>,
}

impl Impacts<'_> {
    fn link(&self, body: u32) -> &Link {
        &self.links[body as usize]
    }

    fn body(&self, body: u32) -> Body {
        let filed = self.bodies.get(&body).map(|(body, _)| *body);
        filed.unwrap_or_else(|| Body::new(Trajectory::of(self.link(body), self.world)))
    }

    /// Whether `other` is a mover that `body` blocks. Its move has avoided the body, so only its end position counts.
    fn has_arrived(&self, other: u32, body: u32) -> bool {
        let (other, body) = (&self.store.colliders[other], &self.store.colliders[body]);
        other.group.kind == kind::MOVER && other.mask & body.group.layers != 0
    }

    /// The state of `other` to use in an impact with `body`.
    fn obstacle(&self, other: u32, body: u32) -> Body {
        let obstacle = self.body(other);
        if self.has_arrived(other, body) { Body::new(obstacle.path.arrived()) } else { obstacle }
    }

    fn file(&mut self, number: u32, time: f64) {
        self.file_as(number, self.body(number), time);
    }

    /// Inserts a body into `paths`, with its swept AABB from `time` on.
    fn file_as(&mut self, number: u32, body: Body, time: f64) {
        let (path, times) = (&body.path(), [time, self.dt]);
        let tiles = self.store.tiles.of(number).map(|field| field.bounds());
        let (low, high) = (self.store.pieces_of(number).map(|piece| sweep(Moving { piece, path }, times)))
            .chain(tiles.map(|bounds| path.sweep(bounds, bounds.1.length(), times)))
            .map(|(centre, extent)| (centre - extent, centre + extent))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .unwrap_or((path.centre_at(time), path.centre_at(time)));
        let filed = region(((low + high) / 2.0, (high - low) / 2.0));
        match self.bodies.insert(number, (body, filed)) {
            Some((_, before)) => self.paths.relocate(number, PATHS, before, filed),
            None => self.paths.insert(number, PATHS, filed),
        }
    }

    /// Finds the first impacts. Only dynamic bodies are swept, so for a fast wall or mover the dynamic bodies in its
    /// way are.
    fn start(&mut self, mut seekers: Vec<u32>) {
        let bats: Vec<_> = seekers.extract_if(.., |body| !self.link(*body).is_dynamic).collect();
        for bat in bats {
            let (low, high) = self.bodies[&bat].1.corners();
            let way = region(((low + high) / 2.0, (high - low) / 2.0 + SLOW_TRAVEL.1));
            self.store.grid.within(
                Filter { kinds: kind::DYNAMIC | Filter::ANY_LAYERS, ..SOLIDS },
                way,
                |id| {
                    let piece = &self.store.pieces[id];
                    seekers.extend(piece.region().meets(way).then_some(piece.owner));
                },
            );
            self.paths.within(SOLIDS, way, |body| seekers.extend(self.link(body).is_dynamic.then_some(body)));
        }
        seekers.sort_unstable();
        seekers.dedup();
        for (index, &body) in seekers.iter().enumerate() {
            self.search(body, 0.0, &seekers[..index]);
        }
    }

    /// Queues a dynamic body's impacts from `time` on, except with the bodies in `done`, which is sorted.
    fn search(&mut self, number: u32, time: f64, done: &[u32]) {
        let (store, body, times) = (self.store, self.body(number), [time, self.dt]);
        let (path, mut events) = (&body.path(), Vec::new());
        let is_wanted = |other: u32| {
            other != number
                && meet(&store.colliders[number], &store.colliders[other])
                && done.binary_search(&other).is_err()
        };
        for piece in store.pieces_of(number) {
            let way = sweep(Moving { piece, path }, times);
            let mut test = |other: &Piece, obstacle: &Body| {
                let second = Moving { piece: other, path: &obstacle.path() };
                let (pair, other_way) = ([number, other.owner], sweep(second, times));
                if (way.0 - other_way.0).abs().cmple(way.1 + other_way.1).all()
                    && path.inverse_mass + second.path.inverse_mass > 0.0
                    && let Some(hit) =
                        first_hit(Moving { piece, path }, second, time, self.dt, self.tolerance(pair))
                {
                    events.push(Event { pair, impacts: [body.impacts, obstacle.impacts], hit });
                }
            };
            let is_filed = |other| self.bodies.contains_key(&other) && !self.has_arrived(other, number);
            let wide = region((way.0, way.1 + SLOW_TRAVEL.1));
            store.within(SOLIDS, wide, |id| {
                let other = store.piece(id);
                if other.region().meets(wide) && !is_filed(other.owner) && is_wanted(other.owner) {
                    test(other, &self.obstacle(other.owner, number));
                }
            });
            self.paths.within(SOLIDS, region(way), |other| {
                if !is_wanted(other) || !is_filed(other) {
                    return;
                }
                let (obstacle, group) = (self.body(other), store.colliders[other].group);
                if group.kind != kind::WALL {
                    return store.pieces_of(other).for_each(|piece| test(piece, &obstacle));
                }
                let passing = region(obstacle.path.passing_through(way, times));
                store.within(Filter { layers: group.layers, kinds: kind::WALL }, passing, |id| {
                    if store.piece(id).owner == other {
                        test(store.piece(id), &obstacle);
                    }
                });
            });
        }
        for event in events {
            let Hit { time, point, normal, .. } = event.hit;
            let delay = (point - path.centre_at(time)).perp_dot(normal).abs() * LEVER_DELAY;
            self.queue
                .insert(((time + delay).to_bits(), event.pair, point.to_array().map(f64::to_bits)), event);
        }
    }

    /// The pair's tolerance, capped below the thinner dynamic body's thickness so that it cannot tunnel unnoticed.
    fn tolerance(&self, pair: [u32; 2]) -> f64 {
        let pair = pair.map(|body| self.link(body));
        let limits = pair.iter().filter(|link| link.is_dynamic).map(|link| link.half_thickness / 2.0);
        limits.fold(tolerance(pair, self.world.gravity, self.dt), f64::min)
    }

    fn run(&mut self) {
        while let Some((_, Event { pair, impacts, hit })) = self.queue.pop_first() {
            let mut bodies = [self.body(pair[0]), self.obstacle(pair[1], pair[0])];
            if bodies.map(|body| body.impacts) != impacts {
                continue;
            }
            response::collide(&mut bodies, pair.map(|body| self.link(body)), &hit, self.dt);
            let changed = || (0..2).filter(|&side| bodies[side].impacts != impacts[side]);
            changed().for_each(|side| self.file_as(pair[side], bodies[side], hit.time));
            changed().for_each(|side| self.search(pair[side], hit.time, &[]));
        }
    }
}
