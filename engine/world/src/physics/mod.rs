//! Physics for the scene tree: character movers, static bodies (walls), areas, rigid bodies and queries.
//!
//! [`Physics`] has its own record of every body and shape. Each method first syncs with the tree's changes, so its
//! answer is never stale.

mod area_queries;
mod areas;
mod broad_phase;
mod casts;
mod collider;
mod dynamics;
mod faults;
mod forces;
mod hooks;
mod joints;
mod mover_api;
mod nearby;
mod overlay;
mod planks;
mod platforms;
mod queries;
mod rapier_bridge;
mod records;
mod sensor;
mod signal;
mod slab;
mod store;
mod sync;
#[cfg(test)]
mod tests;
mod tile_proxies;
mod tiles;
mod touches;
mod travel;

use std::hash::{Hash, Hasher};
use std::rc::Rc;

pub use casts::ShapeHit;
pub use faults::shape_fault;
pub(crate) use forces::MAX_FORCE;
use glam::DVec2;
pub use mover_api::Collision;
pub use overlay::ColliderOutline;
pub use queries::RayHit;
pub use signal::Signal;
pub use tiles::{Flow, PathOptions, Walker};
pub use touches::Touch;

use crate::mover::MoveRecord;
use crate::{HashBits, Joint, NodeId, PhysicsChange, Tree};

/// The physics world of one [`Tree`]. Clone and restore the two together.
#[derive(Clone, Default)]
pub struct Physics {
    store: store::BodyStore,
    shapes: slab::Slab<records::ShapeRecord>,
    /// By node index: a body's id in the store, or a shape's in `shapes`.
    handles: Vec<Option<records::PhysicsHandle>>,
    areas: areas::Areas,
    /// The rigid-body simulation. It exists only while the scene has a DynamicBody.
    dynamics: Option<Box<dynamics::Dynamics>>,
    joints: joints::JointRecords,
    forces: forces::AppliedForces,
    touches: touches::Touches,
    /// The bodies with a `BodyMotion`: those that moved in this tick or the last, if anything uses their motion.
    moving_bodies: Vec<u32>,
    /// The movers that a moving platform has carried in this tick.
    riders: Vec<NodeId>,
    /// The movers that have been crushed in this tick.
    crushed: Vec<NodeId>,
    /// The nodes that `take_faults` will check.
    fault_candidates: Vec<NodeId>,
    // Scratch buffers, reused to avoid allocation.
    changes: Vec<PhysicsChange>,
    candidates: Vec<u32>,
    move_record: MoveRecord,
}

impl Physics {
    pub fn new() -> Self {
        Self::default()
    }

    /// An estimate of the memory that a clone takes.
    pub fn bytes(&self) -> usize {
        /// The cost of a collider in the broad phase, and of a body's rapier proxy with its contacts.
        const BROAD_PHASE_BYTES: usize = 64;
        const RAPIER_BYTES: usize = 4096;
        /// That of a joint's record, and of its copy in rapier.
        const JOINT_BYTES: usize = 1024;
        let rigid = if self.dynamics.is_some() { RAPIER_BYTES } else { 0 };
        self.store.bodies.iter().count() * (size_of::<store::Body>() + rigid)
            + self.store.colliders.iter().count() * (size_of::<collider::Collider>() + BROAD_PHASE_BYTES)
            + self.shapes.iter().count() * size_of::<records::ShapeRecord>()
            + self.joints.len() * JOINT_BYTES
    }

    /// The physics step, which runs after every `update`: platforms carry and push, rigid bodies advance by `dt`
    /// seconds, and areas update their overlaps. Call [`next_signal`](Self::next_signal) after it. While the game is
    /// paused, `dt` is 0.
    pub fn finish_tick(&mut self, tree: &mut Tree, gravity: DVec2, dt: f64) {
        self.areas.signals.clear();
        tree.mark_moved_by_layout();
        self.sync(tree);
        self.sync_joints(tree);
        self.step_dynamics(tree, gravity, dt);
        self.crushed.retain(|&mover| tree.alive(mover));
        self.crushed.sort_unstable();
        self.crushed.dedup();
        self.areas.signals.extend(self.crushed.drain(..).map(|mover| Signal::Crushed { mover }));
        self.areas.update_overlaps(&mut self.store);
        self.update_velocities(tree, dt);
    }

    /// Pops a queued signal. Emit each before asking for the next, since a callback may free the nodes of a later
    /// one.
    pub fn next_signal(&mut self, tree: &Tree) -> Option<Signal> {
        self.areas.next_signal(tree)
    }

    /// Starts rapier, unless it is running.
    fn start_dynamics(&mut self) {
        self.dynamics.get_or_insert_with(|| Box::new(dynamics::Dynamics::new(&self.store)));
    }

    fn mark_proxy_dirty(&mut self, body: u32) {
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.mark_edited(body);
        }
    }

    fn step_dynamics(&mut self, tree: &mut Tree, gravity: DVec2, dt: f64) {
        let forces = std::mem::take(&mut self.forces);
        let forces: Vec<_> = (forces.into_iter().filter(|&(node, _)| tree.alive(node)))
            .filter_map(|(node, force)| Some((self.body_of(node)?, force)))
            .collect();
        let Some(dynamics) = &mut self.dynamics else { return };
        if dt <= 0.0 || !dt.is_finite() {
            self.touches.skip_step();
            return dynamics.skip_step();
        }
        let step = dynamics::Step {
            gravity,
            dt,
            forces: &forces,
            joints: &mut self.joints,
            touches: &mut self.touches,
        };
        let has_bodies = dynamics.step(&mut self.store, tree, step);
        self.touches.finish_step(|touch| self.areas.signals.push_back(Signal::Collided(touch)));
        for (joint, force) in dynamics.take_broken_joints() {
            tree.get_mut::<Joint>(joint).broken = true;
            // A callback may mend it at once, and then it must attach anew.
            self.joints.entry(joint).and_modify(|record| Rc::make_mut(&mut record.settings).broken = true);
            self.areas.signals.push_back(Signal::Broke { joint, force });
        }
        if !has_bodies {
            self.dynamics = None;
            return;
        }
        // Rapier's moves were written to the tree. Syncing them into the store lets rigid bodies carry movers.
        self.apply_changes(tree, true);
        if let Some(dynamics) = &mut self.dynamics {
            dynamics.clear_own_moves(&self.store);
        }
    }
}

/// Hashes the state that a game can observe and that the tree does not hold.
impl Hash for Physics {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for body_data in self.store.bodies.iter().filter(|body_data| body_data.node.is_some()) {
            (body_data.node, body_data.floor, body_data.is_crushed).hash(state);
            body_data.motion.as_ref().map(|body_motion| body_motion.velocity).hash_bits(state);
        }
        (&self.areas, &self.crushed, &self.touches).hash(state);
        for (node, (force, torque)) in &self.forces {
            node.hash(state);
            force.hash_bits(state);
            torque.hash_bits(state);
        }
        for anchor in self.joints.values().filter_map(joints::JointRecord::anchors).flatten() {
            anchor.body.map(|(node, _)| node).hash(state);
            anchor.point.hash_bits(state);
        }
    }
}
