//! Fast spins, which rapier's solver gets wrong.

use rapier2d_f64::prelude::{ActiveHooks, PhysicsWorld, Pose, RigidBody, RigidBodyHandle, Rotation};

use crate::collision::ROUNDING;

/// From this many radians in a step on, rapier turns a body by visibly less than its spin.
const FAST_TURN: f64 = 0.2;

/// A ball rolls fast when a point of its rim goes further than this in a step, in pixels. That is too far for
/// rapier to use the step's contacts again.
const FAST_ROLL: f64 = 1.5;

/// Within a step, rapier's contact point turns with the body. On a rolling ball it lifts off the floor, and the ball
/// sinks in. So rapier gets such a ball without its spin, and with a surface that moves instead.
#[derive(Clone, Copy)]
pub(super) struct HiddenSpin {
    pub spin: f64,
    /// Those that the ball has otherwise.
    hooks: ActiveHooks,
}

/// Takes the spin from a body for one step, if it is a ball that spins fast.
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
    turn_to(rigid, *rigid.rotation() * Rotation::new(spin * dt));
    world.colliders[rigid.colliders()[0]].set_active_hooks(hooks);
}

/// Gives a body that has spun freely through a step the whole of its turn. `from` and `spin` are from before it.
pub(super) fn correct_turn(world: &mut PhysicsWorld, handle: RigidBodyHandle, from: &Pose, spin: f64) {
    let (rigid, dt) = (&world.bodies[handle], world.integration_parameters.dt);
    if (spin * dt).abs() > FAST_TURN
        && (rigid.angvel() * (1.0 + rigid.angular_damping() * dt) - spin).abs() < ROUNDING
    {
        turn_to(&mut world.bodies[handle], from.rotation * Rotation::new(spin * dt));
    }
}

/// About its centre of mass.
fn turn_to(rigid: &mut RigidBody, rotation: Rotation) {
    let (rotation, centre) = (rotation.normalize(), rigid.local_center_of_mass());
    rigid.set_position(Pose::from_parts(*rigid.position() * centre - rotation * centre, rotation), true);
}
