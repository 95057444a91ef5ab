//! Measures the force on each joint in a step, to find those that break.
//!
//! Rapier keeps a joint's impulse only for its last solver iteration, which misses a jerk. So whatever part of a body's
//! change in momentum that leaves unexplained is passed along a spanning tree of the joints, towards the nearest fixed
//! body. That is exact for joints that form no loop.

use glam::{DVec2, DVec3};
use rapier2d_f64::prelude::{ImpulseJoint, ImpulseJointHandle, JointAxesMask, PhysicsWorld, RigidBodyHandle};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Dynamics;
use crate::NodeId;
use crate::physics::joints::JointRecords;

/// A rope is slack, and bears no jerk, when it is this many pixels short of its length.
const SLACK: f64 = 0.5;

fn span(world: &PhysicsWorld, joint: &ImpulseJoint) -> [DVec2; 2] {
    [(joint.body1(), joint.data.local_anchor1()), (joint.body2(), joint.data.local_anchor2())]
        .map(|(body, anchor)| *world.bodies[body].position() * anchor)
}

/// The impulse on a joint's first body in the last solver iteration.
fn last_impulse(world: &PhysicsWorld, joint: &ImpulseJoint) -> DVec2 {
    let (data, [start, end]) = (&joint.data, span(world, joint));
    if data.locked_axes.is_empty() {
        return (end - start).normalize_or_zero() * (data.limits[0].impulse + data.motors[0].impulse);
    }
    let bodies = [joint.body1(), joint.body2()].map(|body| &world.bodies[body]);
    let masses = bodies.map(|body| body.mass_properties());
    let inverse_mass = masses[0].effective_inv_mass.x + masses[1].effective_inv_mass.x;
    let weights = DVec2::splat(inverse_mass)
        .extend(masses[0].effective_world_inv_inertia)
        .extend(masses[1].effective_world_inv_inertia);
    let x_axis = (*bodies[0].rotation() * data.local_frame1.rotation) * DVec2::X;
    // A Jacobian row: the direction, and the lever arm on each body.
    let row_of = |axis: usize| {
        let Some(&direction) = [x_axis, x_axis.perp()].get(axis) else { return DVec3::Z.extend(1.0) };
        let [first, second] = bodies.map(|body| (end - body.center_of_mass()).perp_dot(direction));
        direction.extend(first).extend(second)
    };
    // The impulses are along rows that rapier has made orthogonal (Gram-Schmidt), in this order.
    let is_in = |mask: JointAxesMask| move |axis: &usize| mask.bits() >> axis & 1 != 0;
    let locked =
        [2, 0, 1].into_iter().filter(is_in(data.locked_axes)).map(|axis| (axis, joint.impulses[axis]));
    let limited = (0..3).filter(is_in(data.limit_axes)).map(|axis| (axis, data.limits[axis].impulse));
    let (mut rows, mut total) = (smallvec::SmallVec::<[_; 3]>::new(), x_axis * data.motors[0].impulse);
    for (axis, impulse) in locked.chain(limited) {
        let row = rows.iter().fold(row_of(axis), |row, &earlier: &glam::DVec4| {
            let norm = earlier.dot(earlier * weights);
            if norm > 0.0 { row - earlier * (row.dot(earlier * weights) / norm) } else { row }
        });
        total += DVec2::new(row.x, row.y) * impulse;
        rows.push(row);
    }
    total
}

/// Whether a joint can pass on a jerk. A spring's force changes slowly.
fn is_taut(world: &PhysicsWorld, joint: &ImpulseJoint) -> bool {
    let [start, end] = span(world, joint);
    !joint.data.locked_axes.is_empty() || start.distance(end) > joint.data.limits[0].max - SLACK
}

fn contact_impulse(world: &PhysicsWorld, body: RigidBodyHandle) -> DVec2 {
    let mut total = DVec2::ZERO;
    for &shape in world.bodies[body].colliders() {
        for pair in world.contact_pairs_with(shape) {
            for manifold in pair.manifolds() {
                let normal = manifold.data.normal * if pair.collider1 == shape { -1.0 } else { 1.0 };
                for point in super::touches::solved_points(manifold) {
                    total += normal * point.data.impulse + normal.perp() * point.data.tangent_impulse.x;
                }
            }
        }
    }
    total
}

/// The bodies in breadth-first order from the fixed ones, each with the joint by which it was reached.
fn spanning_tree(
    world: &PhysicsWorld,
    joints: &[ImpulseJointHandle],
) -> Vec<(RigidBodyHandle, ImpulseJointHandle)> {
    let joint_of = |handle| world.impulse_joints.get(handle).filter(|joint| is_taut(world, joint));
    let ends =
        joints.iter().filter_map(|&handle| joint_of(handle).map(|it| (handle, [it.body1(), it.body2()])));
    let is_dynamic = |body: RigidBodyHandle| world.bodies[body].is_dynamic();
    let (mut tree, mut seen) = (Vec::new(), FxHashSet::default());
    for (handle, [first, second]) in ends.clone().filter(|(_, ends)| !ends.iter().all(|&end| is_dynamic(end)))
    {
        let body = if is_dynamic(first) { first } else { second };
        tree.extend(seen.insert(body).then_some((body, handle)));
    }
    // Bodies that are fixed to nothing take any one of themselves as their root.
    let (mut roots, mut done) = (ends.map(|(_, [first, _])| first), 0);
    while let Some(body) = (tree.get(done).map(|&(body, _)| body).inspect(|_| done += 1))
        .or_else(|| roots.find(|&body| is_dynamic(body) && seen.insert(body)))
    {
        for (first, second, handle, joint) in world.impulse_joints.attached_joints(body) {
            let other = if first == body { second } else { first };
            if is_dynamic(other) && is_taut(world, joint) && seen.insert(other) {
                tree.push((other, handle));
            }
        }
    }
    tree
}

impl Dynamics {
    /// Takes the joints that have borne too much in the step just taken out of rapier. Adds each to `broken`, with
    /// its mean force.
    pub(super) fn break_joints(&mut self, records: &mut JointRecords) {
        if !records.values().any(|record| record.handle.is_some() && record.settings.break_force.is_some()) {
            return;
        }
        let impulses = self.joint_impulses();
        for (&node, record) in records {
            if let Some((handle, limit)) = record.handle.zip(record.settings.break_force)
                && let Some(force) =
                    impulses.get(&handle).map(|it| it.length() / self.world.integration_parameters.dt)
                && force > limit
            {
                self.remove_joint(handle);
                self.broken.push((node, force));
            }
        }
    }

    pub fn take_broken_joints(&mut self) -> Vec<(NodeId, f64)> {
        std::mem::take(&mut self.broken)
    }

    /// The impulse of each awake joint on its first body, over the whole step.
    fn joint_impulses(&self) -> FxHashMap<ImpulseJointHandle, DVec2> {
        let (world, parameters) = (&self.world, &self.world.integration_parameters);
        let mut unexplained = FxHashMap::default();
        for proxy in self.dynamic_bodies.iter().map(|&body| &self.proxies[body as usize]) {
            let Some(handle) = proxy.handle.filter(|_| proxy.is_jointed) else { continue };
            let (body, dt) = (&world.bodies[handle], parameters.dt);
            let fall = proxy.motion.0 + world.gravity * body.gravity_scale() * dt;
            let gain = (body.linvel() * (1.0 + body.linear_damping() * dt) - fall) * body.mass();
            if !body.is_sleeping() {
                unexplained.insert(handle, gain - body.user_force() * dt - contact_impulse(world, handle));
            }
        }
        let (mut impulses, mut awake) = (FxHashMap::default(), Vec::new());
        let mut explain =
            |handle, joint: &ImpulseJoint, impulse: DVec2, unexplained: &mut FxHashMap<_, DVec2>| {
                *impulses.entry(handle).or_default() += impulse;
                for (body, share) in [(joint.body1(), impulse), (joint.body2(), -impulse)] {
                    unexplained.entry(body).and_modify(|rest| *rest -= share);
                }
            };
        for (handle, joint) in world.impulse_joints.iter() {
            if [joint.body1(), joint.body2()].iter().any(|body| unexplained.contains_key(body)) {
                let impulse = last_impulse(world, joint) * parameters.num_solver_iterations as f64;
                explain(handle, joint, impulse, &mut unexplained);
                awake.push(handle);
            }
        }
        for (body, handle) in spanning_tree(world, &awake).into_iter().rev() {
            if let Some((joint, &rest)) = world.impulse_joints.get(handle).zip(unexplained.get(&body)) {
                explain(handle, joint, if joint.body1() == body { rest } else { -rest }, &mut unexplained);
            }
        }
        impulses
    }
}
