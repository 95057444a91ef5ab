//! A body's motion within one step (Box2D's sweep): constant linear and angular velocity from one impact to the next.

use std::f64::consts::TAU;

use glam::DVec2;
use rapier2d_f64::prelude::{PhysicsWorld, Pose, RigidBody, Rotation};

use super::proxy::BodyProxy;
use crate::collision::{DISTANCE_EPSILON, in_range};

/// The centre and half extents of an AABB.
pub(super) type Bounds = (DVec2, DVec2);

/// Times are in seconds from the start of the step. The default is an immovable body at rest in its stored pose,
/// which is the pose that it has in the body store.
#[derive(Clone, Copy, Default)]
pub(super) struct Trajectory {
    /// The centre of rotation, in the stored pose.
    pivot: DVec2,
    /// The time of the last impact, the pivot's position then, and the rotation then relative to the stored pose.
    pub since: f64,
    center: DVec2,
    angle: f64,
    /// The mean velocity for the rest of the step.
    pub velocity: DVec2,
    pub angular_velocity: f64,
    /// Its acceleration, if nothing supports it.
    gravity: DVec2,
    /// An extra velocity that counts in impacts but does not move the body.
    surface_velocity: DVec2,
    pub inverse_mass: f64,
    pub inverse_inertia: f64,
}

fn angle_between(from: &Pose, to: &Pose) -> f64 {
    if from.rotation == to.rotation { 0.0 } else { (from.rotation.inverse() * to.rotation).angle() }
}

fn unit(angle: f64) -> DVec2 {
    if angle == 0.0 { DVec2::X } else { DVec2::from_angle(angle) }
}

fn rotated_half_extents(extent: DVec2, turn: DVec2) -> DVec2 {
    turn.abs() * extent.x + turn.perp().abs() * extent.y
}

impl Trajectory {
    /// The motion of a body in the step that rapier has just taken.
    pub fn of(proxy: &BodyProxy, world: &PhysicsWorld) -> Self {
        let dt = world.integration_parameters.dt;
        let rigid = proxy.handle.filter(|_| proxy.is_dynamic).map(|handle| &world.bodies[handle]);
        let pivot = rigid.map_or(DVec2::ZERO, RigidBody::local_center_of_mass);
        let mut path = Self {
            pivot: proxy.stored_pose * pivot,
            center: proxy.from * pivot,
            angle: angle_between(&proxy.stored_pose, &proxy.from),
            velocity: (proxy.to * pivot - proxy.from * pivot) / dt,
            angular_velocity: angle_between(&proxy.from, &proxy.to) / dt,
            ..Self::default()
        };
        if let Some(rigid) = rigid {
            let (gravity, undamping) =
                (world.gravity * proxy.gravity_scale, 1.0 + rigid.linear_damping() * dt);
            if (rigid.linvel() * undamping).abs_diff_eq(proxy.motion.0 + gravity * dt, DISTANCE_EPSILON) {
                path.gravity = gravity;
            }
            // Two poses do not tell how many whole turns lie between them.
            let spin = rigid.angvel() * undamping;
            path.angular_velocity += ((spin - path.angular_velocity) * dt / TAU).round() * TAU / dt;
            if (spin - proxy.motion.1).abs() < DISTANCE_EPSILON {
                path.angular_velocity = spin;
            }
            path.inverse_mass = rigid.mass_properties().effective_inv_mass.x;
            path.inverse_inertia = rigid.mass_properties().effective_world_inv_inertia;
        }
        path
    }

    /// The same body at rest in its stored pose, with its velocity still counting in impacts.
    pub fn arrived(&self) -> Self {
        Self { surface_velocity: self.velocity, ..Self::default() }
    }

    /// The same body with infinite mass.
    pub fn immovable(&self) -> Self {
        Self { inverse_mass: 0.0, inverse_inertia: 0.0, ..*self }
    }

    /// The same body at rest from its last impact on.
    pub fn stopped(&self) -> Self {
        Self { velocity: DVec2::ZERO, angular_velocity: 0.0, gravity: DVec2::ZERO, ..self.immovable() }
    }

    pub fn is_moving(&self) -> bool {
        self.velocity + self.surface_velocity != DVec2::ZERO || self.angular_velocity != 0.0
    }

    pub fn center_at(&self, time: f64) -> DVec2 {
        self.center + self.velocity * (time - self.since)
    }

    /// Its rotation relative to the stored pose, as a unit vector.
    pub fn rotation_at(&self, time: f64) -> DVec2 {
        unit(self.angle + self.angular_velocity * (time - self.since))
    }

    /// Maps a point of the stored pose to its position at a time. `turn` is the rotation at that time.
    pub fn point_at(&self, point: DVec2, time: f64, turn: DVec2) -> DVec2 {
        self.center_at(time) + turn.rotate(point - self.pivot)
    }

    /// The distance from the pivot to a point of the stored pose.
    pub fn lever_arm(&self, point: DVec2) -> f64 {
        point.distance(self.pivot)
    }

    /// The swept AABB of a part of the body between two times. `radius` is that part's turning radius.
    pub fn swept_bounds(&self, (center, extent): Bounds, radius: f64, [from, to]: [f64; 2]) -> Bounds {
        let (turn, motion) = (self.rotation_at(from), self.velocity * (to - from));
        let swing = (self.angular_velocity.abs() * (to - from)).min(2.0) * (self.lever_arm(center) + radius);
        let extent = if radius > 0.0 { rotated_half_extents(extent, turn) } else { extent };
        (self.point_at(center, from, turn) + motion / 2.0, extent + motion.abs() / 2.0 + swing)
    }

    /// The AABB, in the stored pose, of every part of the body that passes through a box between two times.
    pub fn inverse_swept_bounds(&self, (center, extent): Bounds, [from, to]: [f64; 2]) -> Bounds {
        let (back, motion) = (self.rotation_at(from) * DVec2::new(1.0, -1.0), self.velocity * (to - from));
        let (offset, extent) = (center - self.center_at(from) - motion / 2.0, extent + motion.abs() / 2.0);
        let swing =
            (self.angular_velocity.abs() * (to - from)).min(2.0) * (offset.length() + extent.length());
        (self.pivot + back.rotate(offset), rotated_half_extents(extent, back) + swing)
    }

    /// The mean velocity, for the rest of the step, of the body's point at this world position.
    pub fn velocity_at(&self, point: DVec2, time: f64) -> DVec2 {
        self.velocity + (point - self.center_at(time)).perp() * self.angular_velocity
    }

    /// The instantaneous velocity of that point at the last impact, in a step of `dt` seconds.
    pub fn impact_velocity(&self, point: DVec2, dt: f64) -> DVec2 {
        self.velocity_at(point, self.since) + self.surface_velocity - self.gravity * ((dt - self.since) / 2.0)
    }

    /// Advances the body to the time of an impact, in a step of `dt` seconds.
    pub fn advance(&mut self, time: f64, dt: f64) {
        let elapsed = (time - self.since).max(0.0);
        self.center += self.velocity * elapsed;
        self.angle += self.angular_velocity * elapsed;
        self.velocity += self.gravity * (elapsed / 2.0);
        self.since += elapsed;
        // A straight path runs below the arc of a fall. Without the speed gained in that drop, each bounce would lose
        // energy.
        let (left, gravity) = (dt - self.since, self.gravity);
        let now = self.velocity - gravity * (left / 2.0);
        let gain = gravity.length_squared() * elapsed * left;
        if gain > 0.0 {
            self.velocity += now.normalize_or_zero() * (now.length_squared() + gain).sqrt() - now;
        }
    }

    /// How much the velocity of a point changes along a direction, for each unit of impulse.
    pub fn inverse_effective_mass(&self, point: DVec2, direction: DVec2) -> f64 {
        let lever = (point - self.center).perp_dot(direction);
        self.inverse_mass + self.inverse_inertia * lever * lever
    }

    pub fn apply_impulse(&mut self, impulse: DVec2, point: DVec2) {
        self.velocity += impulse * self.inverse_mass;
        self.angular_velocity += (point - self.center).perp_dot(impulse) * self.inverse_inertia;
    }

    /// Gives a dynamic body's proxy its pose at `time`, and its velocity at the end of the step.
    pub fn write_back(&self, proxy: &BodyProxy, world: &mut PhysicsWorld, time: f64) {
        let Some(handle) = proxy.handle else { return };
        let dt = world.integration_parameters.dt;
        // Rapier moves by the velocity at the end of each solver iteration, so its velocities lag by half of one.
        let lag = dt / world.integration_parameters.num_solver_iterations as f64 / 2.0;
        let velocity = self.velocity + self.gravity * ((dt - self.since) / 2.0 - lag);
        let turn = self.rotation_at(time);
        let rotation =
            (Rotation::from_cos_sin_unchecked(turn.x, turn.y) * proxy.stored_pose.rotation).normalize();
        let pose = Pose::from_parts(self.point_at(proxy.stored_pose.translation, time, turn), rotation);
        if pose.is_finite() && in_range(velocity) && self.angular_velocity.is_finite() {
            world.wake_up(handle, true);
            let rigid = &mut world.bodies[handle];
            let damping = 1.0 / (1.0 + rigid.linear_damping() * dt);
            rigid.set_position(pose, true);
            rigid.set_linvel(velocity * damping, true);
            rigid.set_angvel(self.angular_velocity * damping, true);
        }
    }
}
