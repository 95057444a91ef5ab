//! Rigid bodies, on rapier. It moves the dynamic ones, among copies of the walls and of nearby movers.

use glam::{DMat2, DVec2};
use rapier2d_f64::prelude::{PhysicsWorld, RigidBodyHandle, RigidBodyType};

use super::hooks::{self, Hooks};
use super::mirror;
use super::piece::{Piece, kind};
use super::store::{MOVERS, Store};
use super::tile_copies::TileCopies;
use crate::collision::{Filter, Region, in_range};
use crate::{Contact, DynamicBody, NodeId, Tree};

/// The share by which a body's scale may drift, through rounding, before its shapes are made anew.
const STRETCH_ROUNDING: f64 = 1e-9;

/// Rapier gets the movers and tiles within this many pixels of a dynamic body's path. The rest cost it nothing.
const MOVER_RANGE: f64 = 48.0;

pub(super) struct Dynamics {
    world: PhysicsWorld,
    /// By the body's number in the store.
    links: Vec<Link>,
    /// The bodies whose links have news.
    stale: Vec<u32>,
    /// The dynamic bodies.
    moved_by_rapier: Vec<u32>,
    /// The movers that are near them.
    near: Vec<u32>,
    tiles: TileCopies,
}

/// Ties a body in the store to its copy.
#[derive(Clone, Default)]
struct Link {
    handle: Option<RigidBodyHandle>,
    node: Option<NodeId>,
    /// The body's matrix without its rotation, as its shapes were copied.
    stretch: DMat2,
    is_near: bool,
    is_listed: bool,
    is_edited: bool,
    has_jumped: bool,
}

/// Rapier's pipelines hold only scratch memory, and cannot be cloned.
impl Clone for Dynamics {
    fn clone(&self) -> Self {
        let from = &self.world;
        let world = PhysicsWorld {
            gravity: from.gravity,
            integration_parameters: from.integration_parameters,
            islands: from.islands.clone(),
            broad_phase: from.broad_phase.clone(),
            narrow_phase: from.narrow_phase.clone(),
            bodies: from.bodies.clone(),
            colliders: from.colliders.clone(),
            ccd_solver: from.ccd_solver.clone(),
            ..PhysicsWorld::default()
        };
        Self {
            world,
            links: self.links.clone(),
            stale: self.stale.clone(),
            moved_by_rapier: self.moved_by_rapier.clone(),
            near: self.near.clone(),
            tiles: self.tiles.clone(),
        }
    }
}

impl Dynamics {
    /// With every body that the store has.
    pub fn new(store: &Store) -> Self {
        let count = store.colliders.iter().count();
        Self {
            world: mirror::new_world(),
            links: vec![Link { is_listed: true, ..Link::default() }; count],
            stale: (0..count as u32).collect(),
            moved_by_rapier: Vec::new(),
            near: Vec::new(),
            tiles: TileCopies::default(),
        }
    }

    fn link(&mut self, body: u32) -> &mut Link {
        let index = body as usize;
        if index >= self.links.len() {
            self.links.resize_with(index + 1, Link::default);
        }
        let link = &mut self.links[index];
        if !std::mem::replace(&mut link.is_listed, true) {
            self.stale.push(body);
        }
        link
    }

    pub fn note_moved(&mut self, body: u32) {
        self.link(body);
    }

    pub fn note_jumped(&mut self, body: u32) {
        self.link(body).has_jumped = true;
    }

    /// Has the copy of its shapes and settings made anew.
    pub fn note_edited(&mut self, body: u32) {
        self.link(body).is_edited = true;
    }

    pub fn remove(&mut self, body: u32) {
        if let Some(handle) = self.link(body).handle.take() {
            self.world.remove_body(handle);
        }
    }

    pub fn add_contacts(&self, contacts: &mut Vec<Contact>) {
        for pair in self.world.contact_pairs().filter(|pair| pair.has_any_active_contact()) {
            let Some(collider) = self.world.colliders.get(pair.collider1) else { continue };
            let Some(node) = self.links[hooks::body_of(collider) as usize].node else { continue };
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
        self.catch_up(store, tree, dt);
        let Self { world, links, moved_by_rapier, .. } = self;
        if moved_by_rapier.is_empty() {
            return false;
        }
        let gravity = if in_range(gravity) { gravity } else { DVec2::ZERO };
        if std::mem::replace(&mut world.gravity, gravity) != gravity {
            world.wake_up_all(true);
        }
        let linked = || {
            let links = moved_by_rapier.iter().map(|&body| (body, &links[body as usize]));
            links.filter_map(|(body, link)| Some((body, link.node?, link.handle?)))
        };
        for (_, node, handle) in linked() {
            let settings = tree.get::<DynamicBody>(node);
            if !mirror::has_motion(&world.bodies[handle], settings) {
                mirror::copy_motion(&mut world.bodies[handle], settings);
            }
            mirror::mark_if_fast(world, handle, dt);
        }
        world.integration_parameters.dt = dt;
        world.step_with_events(&Hooks(store), &());
        for (body, node, handle) in linked() {
            let (rigid, collider) = (&world.bodies[handle], &store.colliders[body]);
            mirror::copy_motion_back(tree, node, rigid);
            if !rigid.is_sleeping() {
                mirror::copy_pose_back(tree, node, collider, rigid.position());
            }
        }
        true
    }

    /// Call it once the store has heard of a step's moves, which are no news to rapier.
    pub fn forget_own_moves(&mut self, store: &Store) {
        self.stale.retain(|&body| {
            let link = &mut self.links[body as usize];
            link.is_listed = link.is_edited || store.colliders[body].group.kind != kind::DYNAMIC;
            link.has_jumped &= link.is_listed;
            link.is_listed
        });
    }

    /// Tells rapier of all that has changed since its last step.
    fn catch_up(&mut self, store: &mut Store, tree: &Tree, dt: f64) {
        let is_dynamic = |body: &u32| store.colliders[*body].group.kind == kind::DYNAMIC;
        self.moved_by_rapier.retain(is_dynamic);
        self.moved_by_rapier.extend(self.stale.iter().copied().filter(is_dynamic));
        self.moved_by_rapier.sort_unstable();
        self.moved_by_rapier.dedup();
        store.file(Filter { kinds: kind::SOLID & !kind::DYNAMIC, ..MOVERS });
        let has_company = store.grid.may_hold(MOVERS) || store.tiles.iter().next().is_some();
        let searches = if has_company { self.searches(store, tree, dt) } else { Vec::new() };
        self.find_near_movers(store, &searches);
        let mut stale = std::mem::take(&mut self.stale);
        stale.sort_unstable();
        for &body in &stale {
            self.update(store, tree, body);
        }
        stale.clear();
        self.stale = stale;
        self.tiles.update(&mut self.world, store, &searches, |body| self.links[body as usize].handle);
    }

    /// The regions in which dynamic bodies may meet something in this step, each with its body's mask.
    fn searches(&self, store: &Store, tree: &Tree, dt: f64) -> Vec<(u64, Region)> {
        let mut searches = Vec::new();
        for &body in &self.moved_by_rapier {
            let settings = store.colliders[body].node.and_then(|node| tree.data::<DynamicBody>(node));
            let Some(settings) = settings else { continue };
            for (centre, extent) in store.pieces_of(body).map(Piece::bounds) {
                let region = Region::swept(centre, extent + MOVER_RANGE, settings.velocity * dt);
                searches.push((settings.body.mask, region));
            }
        }
        searches
    }

    /// Marks the movers that a dynamic body may meet in this step, and lists those that came or went.
    fn find_near_movers(&mut self, store: &Store, searches: &[(u64, Region)]) {
        let mut near = Vec::new();
        for &(layers, region) in searches {
            store.grid.within(Filter { layers, ..MOVERS }, region, |id| near.push(store.pieces[id].owner));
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

    fn update(&mut self, store: &Store, tree: &Tree, body: u32) {
        let (link, collider) = (&mut self.links[body as usize], &store.colliders[body]);
        link.is_listed = false;
        let (is_edited, has_jumped) =
            (std::mem::take(&mut link.is_edited), std::mem::take(&mut link.has_jumped));
        let is_solid = (collider.group.kind & (kind::WALL | kind::DYNAMIC) != 0
            || (collider.group.kind == kind::MOVER && link.is_near))
            && in_range(collider.position);
        let Some(node) = collider.node.filter(|&node| is_solid && tree.alive(node)) else {
            link.handle.take().map(|handle| self.world.remove_body(handle));
            return;
        };
        let (pose, stretch) = mirror::split(collider);
        let is_new = link.handle.is_none();
        let handle =
            *link.handle.get_or_insert_with(|| self.world.insert_body(mirror::rigid_body(collider, pose)));
        let rigid = &mut self.world.bodies[handle];
        if collider.group.kind == kind::DYNAMIC || has_jumped {
            rigid.set_position(pose, true);
        } else if *rigid.position() != pose {
            rigid.set_body_type(RigidBodyType::KinematicPositionBased, true);
            rigid.set_next_kinematic_position(pose);
        }
        if is_new || is_edited || !stretch.abs_diff_eq(link.stretch, STRETCH_ROUNDING) {
            (link.node, link.stretch) = (Some(node), stretch);
            mirror::copy_shapes(&mut self.world, handle, store, body, tree.data::<DynamicBody>(node));
        }
    }
}
