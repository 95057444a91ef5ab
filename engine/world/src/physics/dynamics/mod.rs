//! Rigid-body dynamics, with rapier. It simulates the dynamic bodies among proxies of the walls and of nearby movers.

mod impacts;
mod link;
mod response;
mod spin;
mod time_of_impact;
mod trajectory;

use std::cell::RefCell;

use glam::DVec2;
use link::Link;
use rapier2d_f64::prelude::PhysicsWorld;

use super::hooks::{self, Hooks};
use super::mirror;
use super::piece::kind;
use super::store::{MOVERS, Store};
use super::tile_copies::{Search, TileCopies};
use crate::collision::{Filter, Region, in_range};
use crate::{Contact, DynamicBody, Tree};

/// Only the movers and tiles within this many pixels of a dynamic body get a proxy, so the rest cost rapier nothing.
const COPY_RANGE: f64 = 48.0;

/// Stacks sag and sway in steps much longer than this, in seconds, so a long tick is split into substeps.
const STEP: f64 = 1.0 / 60.0;

/// The fraction of a `STEP` by which a tick may overrun without another substep. It lets 50 Hz use a single one.
const STEP_OVERRUN: f64 = 0.25;

pub(super) struct Dynamics {
    world: PhysicsWorld,
    /// Indexed by body id.
    proxies: Vec<Link>,
    /// The bodies whose proxies need syncing.
    stale: Vec<u32>,
    /// The bodies that rapier moves.
    dynamic_bodies: Vec<u32>,
    /// The walls and movers that move in this tick.
    kinematic: Vec<u32>,
    /// The movers that are near dynamic bodies.
    near: Vec<u32>,
    tiles: TileCopies,
}

impl Clone for Dynamics {
    fn clone(&self) -> Self {
        Self {
            world: mirror::clone_world(&self.world),
            proxies: self.proxies.clone(),
            stale: self.stale.clone(),
            dynamic_bodies: self.dynamic_bodies.clone(),
            kinematic: self.kinematic.clone(),
            near: self.near.clone(),
            tiles: self.tiles.clone(),
        }
    }
}

impl Dynamics {
    /// Starts with every body of the store marked dirty.
    pub fn new(store: &Store) -> Self {
        let count = store.colliders.iter().count();
        Self {
            world: mirror::new_world(),
            proxies: vec![Link { is_listed: true, ..Link::default() }; count],
            stale: (0..count as u32).collect(),
            dynamic_bodies: Vec::new(),
            kinematic: Vec::new(),
            near: Vec::new(),
            tiles: TileCopies::default(),
        }
    }

    fn link(&mut self, body: u32) -> &mut Link {
        let index = body as usize;
        if index >= self.proxies.len() {
            self.proxies.resize_with(index + 1, Link::default);
        }
        let proxy = &mut self.proxies[index];
        if !std::mem::replace(&mut proxy.is_listed, true) {
            self.stale.push(body);
        }
        proxy
    }

    pub fn note_moved(&mut self, body: u32) {
        self.link(body);
    }

    pub fn note_jumped(&mut self, body: u32) {
        self.link(body).has_jumped = true;
    }

    /// Marks the proxy's shapes and settings for rebuilding.
    pub fn note_edited(&mut self, body: u32) {
        self.link(body).is_edited = true;
    }

    pub fn remove(&mut self, body: u32) {
        let proxy = std::mem::replace(self.link(body), Link { is_listed: true, ..Link::default() });
        if let Some(handle) = proxy.handle {
            self.world.remove_body(handle);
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

    /// Moves the dynamic bodies in the tree. Returns false if there are none.
    pub fn step(&mut self, store: &mut Store, tree: &mut Tree, gravity: DVec2, dt: f64) -> bool {
        let is_dynamic = |body: &u32| store.colliders[*body].group.kind == kind::DYNAMIC;
        self.dynamic_bodies.retain(is_dynamic);
        self.dynamic_bodies.extend(self.stale.iter().copied().filter(is_dynamic));
        self.dynamic_bodies.sort_unstable();
        self.dynamic_bodies.dedup();
        if self.dynamic_bodies.is_empty() {
            return false;
        }
        let gravity = if in_range(gravity) { gravity } else { DVec2::ZERO };
        if std::mem::replace(&mut self.world.gravity, gravity) != gravity {
            self.world.wake_up_all(true);
        }
        store.file(Filter { kinds: kind::SOLID & !kind::DYNAMIC, ..MOVERS });
        let substeps = (dt / STEP - STEP_OVERRUN).ceil().max(1.0);
        self.world.integration_parameters.dt = dt / substeps;
        let searches = self.searches(store);
        self.catch_up(store, tree, &searches);
        let mut searches = Some(searches);
        for left in (1..=substeps as u32).rev() {
            let searches = searches.take().unwrap_or_else(|| self.searches(store));
            self.tiles.update(&mut self.world, store, &searches, |body| self.proxies[body as usize].handle);
            self.substep(store, left);
        }
        for &body in &self.dynamic_bodies {
            let proxy = &self.proxies[body as usize];
            let Some((node, handle)) = proxy.node.zip(proxy.handle) else { continue };
            let rigid = &self.world.bodies[handle];
            mirror::copy_motion_back(tree, node, rigid);
            if *rigid.position() != proxy.stored {
                mirror::copy_pose_back(tree, node, &store.colliders[body], rigid.position());
            }
        }
        true
    }

    /// `left` counts this substep and those that follow it in the tick.
    fn substep(&mut self, store: &mut Store, left: u32) {
        let Self { world, proxies, dynamic_bodies, kinematic, .. } = self;
        let (gravity, dt) = (world.gravity, world.integration_parameters.dt);
        kinematic.iter().for_each(|&body| proxies[body as usize].travel(world, left));
        dynamic_bodies.iter().for_each(|&body| proxies[body as usize].before_step(world));
        let deferred = RefCell::new(Vec::new());
        let defer_bounce = |pair: [u32; 2], approach| {
            let is_deferred =
                impacts::is_bounce(pair.map(|body| &proxies[body as usize]), approach, gravity, dt);
            if is_deferred {
                deferred.borrow_mut().extend(pair);
            }
            is_deferred
        };
        let hidden_spin = |body: u32| proxies[body as usize].hidden_spin.map_or(0.0, |hidden| hidden.spin);
        let hooks = Hooks { store, gravity, dt, defer_bounce: &defer_bounce, hidden_spin: &hidden_spin };
        world.step_with_events(&hooks, &());
        dynamic_bodies.iter().for_each(|&body| proxies[body as usize].after_step(world));
        impacts::resolve(world, store, proxies, dynamic_bodies, kinematic, deferred.into_inner());
    }

    /// Clears the dirty flags that rapier's own moves have set. Call it once those have been synced to the store.
    pub fn forget_own_moves(&mut self, store: &Store) {
        self.stale.retain(|&body| {
            let proxy = &mut self.proxies[body as usize];
            proxy.is_listed = proxy.is_edited || store.colliders[body].group.kind != kind::DYNAMIC;
            proxy.has_jumped &= proxy.is_listed;
            proxy.is_listed
        });
    }

    /// Applies to rapier everything that has changed since its last step.
    fn catch_up(&mut self, store: &Store, tree: &Tree, searches: &[Search]) {
        self.find_near_movers(store, searches);
        self.kinematic.drain(..).for_each(|body| self.proxies[body as usize].arrive());
        self.stale.sort_unstable();
        for body in self.stale.drain(..) {
            let proxy = &mut self.proxies[body as usize];
            proxy.update(&mut self.world, store, tree, body);
            if proxy.is_travelling() {
                self.kinematic.push(body);
            }
        }
        for &body in &self.dynamic_bodies {
            let proxy = &mut self.proxies[body as usize];
            if let Some(node) = proxy.node {
                proxy.before_tick(&mut self.world, tree.get::<DynamicBody>(node));
            }
        }
    }

    /// The boxes within which dynamic bodies may hit a mover or a tile in the next step.
    fn searches(&self, store: &Store) -> Vec<Search> {
        let mut searches = Vec::new();
        if !store.grid.may_hold(MOVERS) && store.tiles.iter().next().is_none() {
            return searches;
        }
        for &body in &self.dynamic_bodies {
            let (proxy, body_data) = (&self.proxies[body as usize], &store.colliders[body]);
            // Between substeps the proxy is ahead of the store.
            let copy = proxy.handle.filter(|_| !proxy.is_listed).map(|handle| &self.world.bodies[handle]);
            let lead = copy.map_or(DVec2::ZERO, |copy| copy.translation() - body_data.position);
            searches.extend(store.pieces_of(body).map(|collider| {
                let (center, extent) = collider.bounds();
                Search { mask: body_data.mask, center: center + lead, extent: extent + COPY_RANGE }
            }));
        }
        searches
    }

    /// Marks the movers that a dynamic body may hit in this step. Those and the ones that have left the range become
    /// dirty.
    fn find_near_movers(&mut self, store: &Store, searches: &[Search]) {
        let mut near = Vec::new();
        for search in searches {
            let (filter, region) =
                (Filter { layers: search.mask, ..MOVERS }, Region::around(search.center, search.extent));
            store.grid.within(filter, region, |id| near.push(store.pieces[id].owner));
        }
        near.sort_unstable();
        near.dedup();
        for body in std::mem::take(&mut self.near) {
            if near.binary_search(&body).is_err() {
                self.link(body).is_near = false;
            }
        }
        near.iter().for_each(|&body| self.link(body).is_near = true);
        self.near = near;
    }
}
