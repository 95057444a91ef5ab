//! Collision for the scene graph: movers, walls, areas, rigid bodies and queries.
//!
//! [`Physics`] keeps its own record of every body and shape. Each method first catches up with
//! what has changed in the tree, so it always answers for the tree as it is.

mod areas;
mod dynamics;
mod faults;
mod hooks;
mod mirror;
mod moves;
mod nearby;
mod overlay;
mod piece;
mod platforms;
mod queries;
mod records;
mod search;
mod sensing;
mod sensor;
mod signal;
mod slab;
mod store;
mod sync;
#[cfg(test)]
mod tests;
mod tile_copies;
mod tiles;
mod travel;

use std::hash::{Hash, Hasher};

pub use faults::shape_fault;
use glam::DVec2;
pub use moves::Collision;
pub use overlay::Outline;
pub use queries::RayHit;
pub use signal::Signal;

use crate::mover::Trail;
use crate::{HashBits, NodeId, PhysicsChange, Tree};

/// It belongs with one [`Tree`]: clone and restore the two together.
#[derive(Clone, Default)]
pub struct Physics {
    store: store::Store,
    shapes: slab::Slab<records::ShapeRecord>,
    /// By node index: the place of a body in the store, or of a shape in `shapes`.
    places: Vec<Option<records::Place>>,
    areas: areas::Areas,
    /// Only while the scene has a DynamicBody.
    dynamics: Option<Box<dynamics::Dynamics>>,
    /// The bodies that have moved in this tick or the last, where anything needs to know.
    drifting: Vec<u32>,
    /// The movers that have been carried in this tick.
    riders: Vec<NodeId>,
    /// The movers that have run out of room in this tick.
    crushed: Vec<NodeId>,
    /// The nodes that `take_faults` will look at.
    suspects: Vec<NodeId>,
    // Kept only for their memory.
    changes: Vec<PhysicsChange>,
    candidates: Vec<u32>,
    trail: Trail,
}

impl Physics {
    pub fn new() -> Self {
        Self::default()
    }

    /// Roughly the memory that a copy takes.
    pub fn bytes(&self) -> usize {
        /// For a piece in the grid, and for a body's copy in rapier with its contacts.
        const FILED: usize = 64;
        const RIGID: usize = 4096;
        let rigid = if self.dynamics.is_some() { RIGID } else { 0 };
        self.store.colliders.iter().count() * (size_of::<store::Collider>() + rigid)
            + self.store.pieces.iter().count() * (size_of::<piece::Piece>() + FILED)
            + self.shapes.iter().count() * size_of::<records::ShapeRecord>()
    }

    /// Runs after every `update`: platforms carry and push, rigid bodies take a step of `dt` seconds,
    /// and areas look at what is in them. Call [`next_signal`](Self::next_signal) after it. In a pause `dt` is 0.
    pub fn finish_tick(&mut self, tree: &mut Tree, gravity: DVec2, dt: f64) {
        self.areas.signals.clear();
        self.sync(tree);
        self.step_dynamics(tree, gravity, dt);
        self.crushed.retain(|&mover| tree.alive(mover));
        self.crushed.sort_unstable();
        self.crushed.dedup();
        self.areas.signals.extend(self.crushed.drain(..).map(|mover| Signal::Crushed { mover }));
        self.areas.sense(&mut self.store);
        self.settle_drift(tree, dt);
    }

    /// Emit each before asking for the next, since a callback may free the nodes of a later one.
    pub fn next_signal(&mut self, tree: &Tree) -> Option<Signal> {
        self.areas.next_signal(tree)
    }

    /// Starts rapier, unless it is running.
    fn start_dynamics(&mut self) {
        self.dynamics.get_or_insert_with(|| Box::new(dynamics::Dynamics::new(&self.store)));
    }

    fn mirror_again(&mut self, body: u32) {
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.note_edited(body);
        }
    }

    fn step_dynamics(&mut self, tree: &mut Tree, gravity: DVec2, dt: f64) {
        let Some(dynamics) = self.dynamics.as_mut().filter(|_| dt > 0.0 && dt.is_finite()) else { return };
        if !dynamics.step(&mut self.store, tree, gravity, dt) {
            self.dynamics = None;
            return;
        }
        // The tree takes these moves back to the store, where they carry movers.
        self.catch_up(tree, true);
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.forget_own_moves(&self.store);
        }
    }
}

/// Covers what the tree does not hold and a game can observe.
impl Hash for Physics {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for collider in self.store.colliders.iter().filter(|collider| collider.node.is_some()) {
            (collider.node, collider.floor, collider.is_crushed).hash(state);
            collider.drift.as_ref().map(|drift| drift.velocity).hash_bits(state);
        }
        (&self.areas, &self.crushed).hash(state);
    }
}
