//! Rigid-body dynamics, with rapier. It simulates the dynamic bodies among proxies of the walls and of nearby movers.

mod continuous;
mod joint_forces;
mod joints;
mod proxy;
mod response;
mod sleeping;
mod solver_quality;
mod spin;
mod swept_bodies;
mod time_of_impact;
mod touches;
mod trajectory;

use std::cell::RefCell;

use glam::DVec2;
use rapier2d_f64::prelude::{PhysicsWorld, RigidBodyHandle};

use super::collider::kind;
use super::hooks::{self, ContactHooks};
use super::joints::JointRecords;
use super::rapier_bridge;
use super::store::{BodyStore, MOVERS};
use super::tile_proxies::{ProxyQuery, TileProxies};
use super::touches::Touches;
use crate::collision::{CollisionFilter, GridAabb, in_range};
use crate::{Contact, DynamicBody, NodeId, Tree};
use proxy::BodyProxy;

/// Only the movers and tiles within this many pixels of a dynamic body get a proxy, so the rest cost rapier nothing.
const PROXY_RANGE: f64 = 48.0;

/// Stacks sag and sway in steps much longer than this, in seconds, so a long tick is split into substeps.
const STEP: f64 = 1.0 / 60.0;

/// The fraction of a `STEP` by which a tick may overrun without another substep. It lets 50 Hz use a single one.
const STEP_OVERRUN: f64 = 0.25;

/// What a tick's step takes, beside the bodies.
pub(super) struct Step<'a> {
    pub gravity: DVec2,
    pub dt: f64,
    /// Bodies, each with a force and a torque.
    pub forces: &'a [(u32, (DVec2, f64))],
    pub joints: &'a mut JointRecords,
    pub touches: &'a mut Touches,
}

pub(super) struct Dynamics {
    world: PhysicsWorld,
    /// Indexed by body id.
    proxies: Vec<BodyProxy>,
    /// The bodies whose proxies need syncing.
    dirty: Vec<u32>,
    /// The bodies that rapier moves.
    dynamic_bodies: Vec<u32>,
    /// The walls and movers that move in this tick.
    kinematic: Vec<u32>,
    /// The movers that are near dynamic bodies.
    near_movers: Vec<u32>,
    tiles: TileProxies,
    /// The fixed body of the joints that have no `a`.
    ground: Option<RigidBodyHandle>,
    /// The joints that have broken in this tick, each with the force on it.
    broken: Vec<(NodeId, f64)>,
    /// Whether something has changed since rapier's last step that may wake a body.
    is_disturbed: bool,
    swept: swept_bodies::SweptBodies,
}

impl Clone for Dynamics {
    fn clone(&self) -> Self {
        Self {
            world: rapier_bridge::clone_world(&self.world),
            proxies: self.proxies.clone(),
            dirty: self.dirty.clone(),
            dynamic_bodies: self.dynamic_bodies.clone(),
            kinematic: self.kinematic.clone(),
            near_movers: self.near_movers.clone(),
            tiles: self.tiles.clone(),
            ground: self.ground,
            broken: self.broken.clone(),
            is_disturbed: self.is_disturbed,
            swept: Default::default(),
        }
    }
}

impl Dynamics {
    /// Starts with every body of the store marked dirty.
    pub fn new(store: &BodyStore) -> Self {
        let count = store.bodies.iter().count();
        Self {
            world: rapier_bridge::new_world(),
            proxies: vec![BodyProxy { is_dirty: true, ..BodyProxy::default() }; count],
            dirty: (0..count as u32).collect(),
            dynamic_bodies: Vec::new(),
            kinematic: Vec::new(),
            near_movers: Vec::new(),
            tiles: TileProxies::default(),
            ground: None,
            broken: Vec::new(),
            is_disturbed: true,
            swept: Default::default(),
        }
    }

    fn dirty_proxy(&mut self, body: u32) -> &mut BodyProxy {
        let index = body as usize;
        if index >= self.proxies.len() {
            self.proxies.resize_with(index + 1, BodyProxy::default);
        }
        let proxy = &mut self.proxies[index];
        if !std::mem::replace(&mut proxy.is_dirty, true) {
            self.dirty.push(body);
        }
        proxy
    }

    /// That of the last step.
    pub fn gravity(&self) -> DVec2 {
        self.world.gravity
    }

    pub fn mark_moved(&mut self, body: u32) {
        self.dirty_proxy(body);
    }

    pub fn mark_teleported(&mut self, body: u32) {
        self.dirty_proxy(body).has_teleported = true;
    }

    /// Marks the proxy's shapes and settings for rebuilding.
    pub fn mark_edited(&mut self, body: u32) {
        self.dirty_proxy(body).is_edited = true;
    }

    pub fn remove(&mut self, body: u32) {
        let proxy =
            std::mem::replace(self.dirty_proxy(body), BodyProxy { is_dirty: true, ..BodyProxy::default() });
        if let Some(handle) = proxy.handle {
            self.world.remove_body(handle);
            self.is_disturbed = true;
        }
    }

    pub fn add_contacts(&self, contacts: &mut Vec<Contact>) {
        for pair in self.world.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let Some(collider) = self.world.colliders.get(pair.collider1) else { continue };
            let Some(node) = self.proxies[hooks::body_of(collider) as usize].node else { continue };
            for manifold in pair.manifolds() {
                let touching = manifold.points.iter().filter(|point| point.data.impulse > 0.0);
                let normal = manifold.data.normal;
                contacts.extend(touching.map(|point| Contact {
                    node,
                    point: collider.position() * point.local_p1,
                    normal,
                }));
            }
        }
    }

    /// For a tick in which time stands still. What moves in it is teleported, or it would hit with its whole move at
    /// once.
    pub fn skip_step(&mut self) {
        self.dirty.iter().for_each(|&body| self.proxies[body as usize].has_teleported = true);
    }

    /// Moves the dynamic bodies in the tree. Returns false if there are none.
    pub fn step(&mut self, store: &mut BodyStore, tree: &mut Tree, step: Step) -> bool {
        let Step { gravity, dt, forces, joints, touches } = step;
        let is_dynamic = |body: &u32| store.bodies[*body].group.kind == kind::DYNAMIC;
        self.dynamic_bodies.retain(is_dynamic);
        self.dynamic_bodies.extend(self.dirty.iter().copied().filter(is_dynamic));
        self.dynamic_bodies.sort_unstable();
        self.dynamic_bodies.dedup();
        if self.dynamic_bodies.is_empty() {
            return false;
        }
        let gravity = if in_range(gravity) { gravity } else { DVec2::ZERO };
        if std::mem::replace(&mut self.world.gravity, gravity) != gravity {
            self.world.wake_up_all(true);
            self.is_disturbed = true;
        }
        store.update_broad_phase(CollisionFilter { kinds: kind::SOLID & !kind::DYNAMIC, ..MOVERS });
        let substeps = (dt / STEP - STEP_OVERRUN).ceil().max(1.0);
        self.world.integration_parameters.dt = dt / substeps;
        let searches = self.proxy_queries(store);
        let listened = self.sync_proxies(store, tree, &searches, touches);
        self.sync_joints(joints);
        forces
            .iter()
            .for_each(|&(body, force)| self.proxies[body as usize].apply_force(&mut self.world, force, dt));
        if !std::mem::take(&mut self.is_disturbed) && forces.is_empty() && self.stays_asleep(store) {
            self.kinematic
                .iter()
                .for_each(|&body| self.proxies[body as usize].place_kinematic(&mut self.world));
            listened.iter().for_each(|&body| self.find_touches(body, false, touches));
            return true;
        }
        let are_awake =
            self.dynamic_bodies.iter().map(|&body| self.proxies[body as usize].is_awake(&self.world));
        self.world.integration_parameters =
            solver_quality::choose(self.world.integration_parameters, are_awake);
        let mut searches = Some(searches);
        for left in (1..=substeps as u32).rev() {
            let searches = searches.take().unwrap_or_else(|| self.proxy_queries(store));
            self.tiles.update(&mut self.world, store, &searches, |body| self.proxies[body as usize].handle);
            let deferred = self.substep(store, left);
            self.break_joints(joints);
            listened.iter().for_each(|&body| self.find_touches(body, false, touches));
            continuous::solve_continuous(self, store, deferred, touches);
        }
        forces.iter().for_each(|&(body, _)| self.proxies[body as usize].clear_force(&mut self.world));
        for &body in &self.dynamic_bodies {
            let proxy = &self.proxies[body as usize];
            let Some((node, handle)) = proxy.node.zip(proxy.handle) else { continue };
            let rigid = &self.world.bodies[handle];
            rapier_bridge::copy_motion_back(tree, node, rigid);
            if *rigid.position() != proxy.stored_pose {
                rapier_bridge::copy_pose_back(tree, node, &store.bodies[body], rigid.position());
            }
        }
        true
    }

    /// `left` counts this substep and those that follow it in the tick. Returns the bodies whose bounces are left to
    /// continuous collision.
    fn substep(&mut self, store: &BodyStore, left: u32) -> Vec<u32> {
        self.invalidate_joint_order();
        let Self { world, proxies, dynamic_bodies, kinematic, .. } = self;
        let (gravity, dt) = (world.gravity, world.integration_parameters.dt);
        kinematic.iter().for_each(|&body| proxies[body as usize].step_kinematic(world, left));
        dynamic_bodies.iter().for_each(|&body| proxies[body as usize].before_step(world));
        let deferred = RefCell::new(Vec::new());
        let defer_bounce = |pair: [u32; 2], approach| {
            let is_deferred =
                continuous::is_bounce(pair.map(|body| &proxies[body as usize]), approach, gravity, dt);
            if is_deferred {
                deferred.borrow_mut().extend(pair);
            }
            is_deferred
        };
        let hidden_spin = |body: u32| proxies[body as usize].hidden_spin.map_or(0.0, |hidden| hidden.spin);
        let hooks =
            ContactHooks { store, gravity, dt, defer_bounce: &defer_bounce, hidden_spin: &hidden_spin };
        world.step_with_events(&hooks, &());
        dynamic_bodies.iter().for_each(|&body| proxies[body as usize].after_step(world));
        deferred.into_inner()
    }

    /// Clears the dirty flags that rapier's own moves have set. Call it once those have been synced to the store.
    pub fn clear_own_moves(&mut self, store: &BodyStore) {
        self.dirty.retain(|&body| {
            let proxy = &mut self.proxies[body as usize];
            proxy.is_dirty = proxy.is_edited || store.bodies[body].group.kind != kind::DYNAMIC;
            proxy.has_teleported &= proxy.is_dirty;
            proxy.is_dirty
        });
    }

    /// Applies to rapier everything that has changed since its last step. Returns the bodies that are listened to.
    fn sync_proxies(
        &mut self,
        store: &BodyStore,
        tree: &Tree,
        searches: &[ProxyQuery],
        touches: &mut Touches,
    ) -> Vec<u32> {
        self.find_near_movers(store, searches);
        self.kinematic.drain(..).for_each(|body| self.proxies[body as usize].finish_kinematic_move());
        self.dirty.sort_unstable();
        for body in self.dirty.drain(..) {
            let proxy = &mut self.proxies[body as usize];
            self.is_disturbed |= proxy.update(&mut self.world, store, tree, body);
            if proxy.is_moving_kinematically() {
                self.kinematic.push(body);
            }
        }
        let mut listened = Vec::new();
        for &body in &self.dynamic_bodies {
            let proxy = &mut self.proxies[body as usize];
            let Some(settings) = proxy.node.map(|node| tree.get::<DynamicBody>(node)) else { continue };
            proxy.is_jointed = store.bodies[body].is_jointed;
            proxy.before_tick(&mut self.world, settings);
            if settings.has_listeners {
                listened.push(body);
                if !std::mem::replace(&mut proxy.has_listeners, true) {
                    self.find_touches(body, true, touches);
                }
            }
        }
        listened
    }

    /// The boxes within which dynamic bodies may hit a mover or a tile in the next step.
    fn proxy_queries(&self, store: &BodyStore) -> Vec<ProxyQuery> {
        let mut searches = Vec::new();
        if !store.broad_phase.may_contain(MOVERS) && store.tiles.iter().next().is_none() {
            return searches;
        }
        for &body in &self.dynamic_bodies {
            let (proxy, body_data) = (&self.proxies[body as usize], &store.bodies[body]);
            // Between substeps the proxy is ahead of the store.
            let copy = proxy.handle.filter(|_| !proxy.is_dirty).map(|handle| &self.world.bodies[handle]);
            let lead = copy.map_or(DVec2::ZERO, |copy| copy.translation() - body_data.position);
            searches.extend(store.colliders_of(body).map(|collider| {
                let (center, extent) = collider.bounds();
                ProxyQuery { mask: body_data.mask, center: center + lead, half_extents: extent + PROXY_RANGE }
            }));
        }
        searches
    }

    /// Marks the movers that a dynamic body may hit in this step. Those and the ones that have left the range become
    /// dirty.
    fn find_near_movers(&mut self, store: &BodyStore, searches: &[ProxyQuery]) {
        let mut near = Vec::new();
        for search in searches {
            let (filter, region) = (
                CollisionFilter { layers: search.mask, ..MOVERS },
                GridAabb::from_center(search.center, search.half_extents),
            );
            store.broad_phase.query_aabb(filter, region, |id| near.push(store.colliders[id].owner));
        }
        near.sort_unstable();
        near.dedup();
        for body in std::mem::take(&mut self.near_movers) {
            if near.binary_search(&body).is_err() {
                self.dirty_proxy(body).is_near = false;
            }
        }
        near.iter().for_each(|&body| self.dirty_proxy(body).is_near = true);
        self.near_movers = near;
    }
}
