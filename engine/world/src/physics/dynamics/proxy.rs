//! A body's proxy in rapier: syncing it with the body store, kinematic motion, and sleeping.

use glam::{DMat2, DVec2};
use rapier2d_f64::prelude::{
    ColliderHandle, PhysicsWorld, Pose, RigidBody, RigidBodyHandle, RigidBodyType, Rotation,
};

use super::spin::{self, HiddenSpin};
use crate::collision::in_range;
use crate::physics::collider::{Collider, kind};
use crate::physics::rapier_bridge;
use crate::physics::store::BodyStore;
use crate::{DynamicBody, NodeId, Tree};

/// The fraction by which a body's scale may drift, through rounding, before its shapes are rebuilt.
const SCALE_EPSILON: f64 = 1e-9;

/// A body is coasting while it is faster than `STILL_SPEED`, in pixels per second, and loses less than
/// `COASTING_LOSS` of its speed in a second, apart from damping.
const STILL_SPEED: f64 = 0.001;
const COASTING_LOSS: f64 = 0.05;

/// A body that has coasted for this many seconds may not sleep. It is half of rapier's time to sleep, and longer than
/// a body in a pile moves in one direction.
const COASTING_TIME: f64 = 0.25;

#[derive(Clone, Default)]
pub(super) struct BodyProxy {
    pub handle: Option<RigidBodyHandle>,
    /// Set for every solid body in range, even for a mover that has no rigid body in rapier.
    pub node: Option<NodeId>,
    /// Its pose in the body store. A dynamic body starts the tick there, and any other body ends it there.
    pub stored_pose: Pose,
    /// Its poses at the start and at the end of a step.
    pub from: Pose,
    pub to: Pose,
    /// A dynamic body's linear and angular velocity at the start of a step.
    pub motion: (DVec2, f64),
    pub hidden_spin: Option<HiddenSpin>,
    pub is_dynamic: bool,
    /// Half the thickness of its thinnest collider, in pixels. It is 0 for a wall.
    pub half_thickness: f64,
    /// How far its outline moves, at most, when it turns by one radian.
    pub turning_radius: f64,
    pub bounce: f64,
    pub friction: f64,
    pub gravity_scale: f64,
    /// For how many seconds it has coasted.
    pub coasting: f64,
    /// The body's matrix without its rotation, as it was last measured.
    pub scale: DMat2,
    /// For a dynamic body: whether it has a joint, and whether its touches are tracked.
    pub is_jointed: bool,
    pub has_listeners: bool,
    pub is_near: bool,
    pub is_dirty: bool,
    pub is_edited: bool,
    pub has_teleported: bool,
}

/// How far a collider's rapier shape extends beyond its hull.
pub(super) fn padding(collider: &Collider) -> f64 {
    if collider.kind == kind::DYNAMIC && collider.is_thin { rapier_bridge::SEGMENT_RADIUS } else { 0.0 }
}

/// The speed of a body's centre and that of its rim, taken together.
fn speed(rigid: &RigidBody, (velocity, spin): (DVec2, f64)) -> f64 {
    velocity.extend(spin * rigid.mass_properties().max_extent().max(1.0)).length()
}

/// Whether friction holds a body, so that its slow motion is only solver drift. A ball on a wall rolls, and is not
/// held.
fn is_held_by_friction(rigid: &RigidBody, world: &PhysicsWorld) -> bool {
    let is_dynamic = |shape: ColliderHandle| {
        world.colliders[shape].parent().is_some_and(|body| world.bodies[body].is_dynamic())
    };
    rigid.colliders().iter().any(|&shape| {
        let is_ball = world.colliders[shape].shape().as_ball().is_some();
        world.contact_pairs_with(shape).any(|pair| {
            let rolls = is_ball && !(is_dynamic(pair.collider1) && is_dynamic(pair.collider2));
            !rolls
                && pair.has_any_active_contact()
                && pair.manifolds().iter().any(|manifold| {
                    manifold.data.friction > 0.0
                        && manifold.points.iter().any(|point| point.data.impulse > 0.0)
                })
        })
    })
}

impl BodyProxy {
    /// Syncs the proxy with the body in the store. Returns whether that has changed anything in rapier.
    pub fn update(&mut self, world: &mut PhysicsWorld, store: &BodyStore, tree: &Tree, body: u32) -> bool {
        let body_data = &store.bodies[body];
        let is_solid = body_data.group.kind & kind::SOLID != 0 && in_range(body_data.position);
        let Some(node) = body_data.node.filter(|&node| is_solid && tree.is_in_game(node)) else {
            return std::mem::take(self).handle.map(|handle| world.remove_body(handle)).is_some();
        };
        let (pose, scale) = rapier_bridge::decompose_transform(body_data);
        let is_new = self.node.replace(node).is_none();
        self.is_dirty = false;
        self.is_dynamic = body_data.group.kind == kind::DYNAMIC;
        let is_placed = std::mem::take(&mut self.has_teleported) || self.is_dynamic || is_new;
        let is_edited =
            std::mem::take(&mut self.is_edited) || is_new || !scale.abs_diff_eq(self.scale, SCALE_EPSILON);
        if is_edited {
            self.scale = scale;
            self.measure(store, body);
        }
        if is_placed {
            // A wall may have moved on since it was teleported.
            let body_motion = body_data.motion.as_deref().filter(|_| body_data.group.kind == kind::WALL);
            self.to = body_motion.map_or(pose, |body_motion| {
                Pose::from_parts(
                    pose.translation - body_motion.travel,
                    pose.rotation * Rotation::new(-body_motion.rotation),
                )
            });
        }
        (self.stored_pose, self.from) = (pose, self.to);

        if body_data.group.kind == kind::MOVER && !self.is_near && !body_data.is_jointed {
            return self.handle.take().map(|handle| world.remove_body(handle)).is_some();
        }
        let needs_shapes = is_edited || self.handle.is_none();
        let handle = *self
            .handle
            .get_or_insert_with(|| world.insert_body(rapier_bridge::rigid_body(body_data, self.from)));
        if is_placed {
            world.bodies[handle].set_position(self.from, true);
        }
        if needs_shapes {
            rapier_bridge::copy_shapes(world, handle, store, body, tree.data::<DynamicBody>(node));
        }
        if self.is_dynamic {
            world.wake_up(handle, true);
        }
        is_placed || needs_shapes
    }

    pub fn is_awake(&self, world: &PhysicsWorld) -> bool {
        self.handle.is_some_and(|handle| !world.bodies[handle].is_sleeping())
    }

    fn measure(&mut self, store: &BodyStore, body: u32) {
        let (group, colliders) = (store.bodies[body].group, store.colliders_of(body));
        let radii = colliders
            .clone()
            .map(|collider| collider.hull.center().length() + collider.hull.turning_radius());
        self.turning_radius = radii.fold(store.tile_radius(body), f64::max);
        if group.kind != kind::WALL {
            let halves = colliders.map(|collider| collider.hull.half_thickness() + padding(collider));
            self.half_thickness = halves.fold(f64::INFINITY, f64::min);
        }
    }

    /// An upper bound on how far any part of the body's outline moves between two poses.
    pub fn distance(&self, from: &Pose, to: &Pose) -> f64 {
        let turn = DVec2::new(to.rotation.re - from.rotation.re, to.rotation.im - from.rotation.im);
        from.translation.distance(to.translation) + turn.length() * self.turning_radius
    }

    /// Whether it is a wall or a mover that has not yet reached its pose for this tick.
    pub fn is_moving_kinematically(&self) -> bool {
        self.to != self.stored_pose
    }

    /// Moves a wall or a mover by one substep's part of the tick's move. `left` counts this substep too.
    pub fn step_kinematic(&mut self, world: &mut PhysicsWorld, left: u32) {
        self.from = std::mem::replace(&mut self.to, self.stored_pose);
        if left > 1 {
            let share = 1.0 / f64::from(left);
            let turn = (self.from.rotation.inverse() * self.stored_pose.rotation).angle() * share;
            let position = self.from.translation.lerp(self.stored_pose.translation, share);
            self.to = Pose::from_parts(position, self.from.rotation * Rotation::new(turn));
        }
        if let Some(handle) = self.handle {
            world.bodies[handle].set_body_type(RigidBodyType::KinematicPositionBased, true);
            world.bodies[handle].set_next_kinematic_position(self.to);
        }
    }

    /// Puts a wall or a mover at the end of the tick's move, in a tick without a step.
    pub fn place_kinematic(&mut self, world: &mut PhysicsWorld) {
        self.to = self.stored_pose;
        if let Some(handle) = self.handle {
            world.bodies[handle].set_position(self.to, false);
        }
    }

    pub fn finish_kinematic_move(&mut self) {
        self.from = self.to;
    }

    /// Syncs a dynamic body's settings. Any change wakes it.
    pub fn before_tick(&mut self, world: &mut PhysicsWorld, settings: &DynamicBody) {
        let Some(handle) = self.handle else { return };
        if !rapier_bridge::has_motion(&world.bodies[handle], settings) {
            world.wake_up(handle, true);
            rapier_bridge::copy_motion(&mut world.bodies[handle], settings);
        }
        self.stored_pose = *world.bodies[handle].position();
        (self.bounce, self.friction, self.gravity_scale) =
            (settings.bounce, settings.friction, settings.gravity_scale);
    }

    /// Applies a force and a torque, for a tick of `dt` seconds, until `clear_force`.
    pub fn apply_force(&self, world: &mut PhysicsWorld, (force, torque): (DVec2, f64), dt: f64) {
        let Some(rigid) = self.handle.map(|handle| &mut world.bodies[handle]) else { return };
        let inertia = rigid.mass_properties().local_mprops.principal_inertia();
        let [least, most] = [-1.0, 1.0]
            .map(|sign| (sign * DynamicBody::MAX_ANGULAR_VELOCITY - rigid.angvel()) * inertia / dt);
        rigid.add_force(force, true);
        rigid.add_torque(torque.max(least).min(most), true);
    }

    pub fn clear_force(&self, world: &mut PhysicsWorld) {
        let Some(rigid) = self.handle.map(|handle| &mut world.bodies[handle]) else { return };
        rigid.reset_forces(false);
        rigid.reset_torques(false);
    }

    pub fn before_step(&mut self, world: &mut PhysicsWorld) {
        let Some(handle) = self.handle else { return };
        let rigid = &world.bodies[handle];
        (self.from, self.motion) = (*rigid.position(), (rigid.linvel(), rigid.angvel()));
        // A joint acts on the whole spin.
        self.hidden_spin = if self.is_jointed { None } else { spin::hide(world, handle) };
    }

    /// Records a dynamic body's new pose. Rapier puts any slow body to sleep, so this keeps a coasting one awake.
    pub fn after_step(&mut self, world: &mut PhysicsWorld) {
        let Some(handle) = self.handle else { return };
        match self.hidden_spin.take() {
            Some(hidden) => spin::restore(world, handle, hidden),
            None if self.is_jointed => {}
            None => spin::correct_rotation(world, handle, &self.from, self.motion.1),
        }
        let (rigid, dt) = (&world.bodies[handle], world.integration_parameters.dt);
        self.to = *rigid.position();
        if rigid.is_sleeping() {
            self.coasting = 0.0;
            return;
        }
        let now = speed(rigid, (rigid.linvel(), rigid.angvel()));
        let undamped = now * (1.0 + rigid.linear_damping() * dt);
        let coasts = now > STILL_SPEED && undamped >= speed(rigid, self.motion) * (1.0 - COASTING_LOSS * dt);
        self.coasting = if coasts { self.coasting + dt } else { 0.0 };
        let is_falling_asleep = rigid.activation().time_since_can_sleep > 0.0;
        if self.coasting >= COASTING_TIME && is_falling_asleep && !is_held_by_friction(rigid, world) {
            world.wake_up(handle, true);
        }
    }
}
