//! Workarounds for high angular velocities, which rapier's solver gets wrong.

use rapier2d_f64::prelude::{ActiveHooks, PhysicsWorld, Pose, RigidBody, RigidBodyHandle, Rotation};

use crate::collision::DISTANCE_EPSILON;

/// Above this many radians in a step, rapier rotates a body by visibly less than its angular velocity.
const FAST_ROTATION: f64 = 0.2;

/// A ball rolls fast when a point of its rim moves further than this in a step, in pixels. That is too far for rapier
/// to reuse the step's contacts.
const FAST_ROLL: f64 = 1.5;

/// Within a step, rapier's contact point rotates with the body. On a rolling ball it lifts off the floor, and the
/// ball sinks in. So the ball's angular velocity is hidden from rapier, and replaced by a tangent velocity, as on a
/// conveyor belt.
#[derive(Clone, Copy)]
pub(super) struct HiddenSpin {
    pub spin: f64,
    /// The ball's original hooks, to be restored.
    hooks: ActiveHooks,
}

/// Zeroes a body's angular velocity for one step, if it is a ball that spins fast.
pub(super) fn hide(world: &mut PhysicsWorld, handle: RigidBodyHandle) -> Option<HiddenSpin> {
    let (rigid, dt) = (&world.bodies[handle], world.integration_parameters.dt);
    let (spin, &[shape]) = (rigid.angvel(), rigid.colliders()) else { return None };
    if spin.abs() * dt * world.colliders[shape].shape().as_ball()?.radius <= FAST_ROLL {
        return None;
    }
    let hooks = world.colliders[shape].active_hooks();
    world.colliders[shape].set_active_hooks(hooks | ActiveHooks::MODIFY_SOLVER_CONTACTS);
    world.bodies[handle].set_angvel(0.0, true);
    Some(HiddenSpin { spin, hooks })
}

pub(super) fn restore(
    world: &mut PhysicsWorld,
    handle: RigidBodyHandle,
    HiddenSpin { spin, hooks }: HiddenSpin,
) {
    let (rigid, dt) = (&mut world.bodies[handle], world.integration_parameters.dt);
    rigid.set_angvel(rigid.angvel() + spin / (1.0 + rigid.angular_damping() * dt), true);
    rotate_to(rigid, *rigid.rotation() * Rotation::new(spin * dt));
    world.colliders[rigid.colliders()[0]].set_active_hooks(hooks);
}

/// Applies the full rotation to a body that has spun freely through a step. `from` and `spin` are from before the
/// step.
pub(super) fn correct_rotation(world: &mut PhysicsWorld, handle: RigidBodyHandle, from: &Pose, spin: f64) {
    let (rigid, dt) = (&world.bodies[handle], world.integration_parameters.dt);
    if (spin * dt).abs() > FAST_ROTATION
        && (rigid.angvel() * (1.0 + rigid.angular_damping() * dt) - spin).abs() < DISTANCE_EPSILON
    {
        rotate_to(&mut world.bodies[handle], from.rotation * Rotation::new(spin * dt));
    }
}

/// Rotates a body about its centre of mass.
fn rotate_to(rigid: &mut RigidBody, rotation: Rotation) {
    let (rotation, center) = (rotation.normalize(), rigid.local_center_of_mass());
    rigid.set_position(Pose::from_parts(*rigid.position() * center - rotation * center, rotation), true);
}
