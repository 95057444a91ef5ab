//! Forces and impulses on dynamic bodies: those that scripts apply, and those of movers.

use std::collections::BTreeMap;

use glam::DVec2;

use super::collider::kind;
use super::mover_api::wrong_type;
use super::touches::{Closeness, Touch};
use super::{Physics, rapier_bridge};
use crate::mover::{MoveContact, SurfaceKind};
use crate::{Contact, DynamicBody, NodeId, NodeType, Tree, check};

/// The greatest force or torque. It is far beyond any use, and keeps a step from overflowing.
pub(crate) const MAX_FORCE: f64 = 1e18;

/// The force and the torque on each body in the next step.
pub(super) type AppliedForces = BTreeMap<NodeId, (DVec2, f64)>;

fn dynamic_body<'a>(tree: &'a Tree, node: NodeId, function: &str) -> Result<&'a DynamicBody, String> {
    tree.data::<DynamicBody>(node).ok_or_else(|| wrong_type(tree, node, function, NodeType::DynamicBody))
}

impl Physics {
    /// Changes the velocity of a DynamicBody by `impulse` divided by its mass. At a point of the world other than its
    /// centre of mass, it changes the angular velocity too.
    pub fn apply_impulse(
        &mut self,
        tree: &mut Tree,
        node: NodeId,
        impulse: DVec2,
        point: Option<DVec2>,
    ) -> Result<(), String> {
        let refuse = |why| format!("cannot apply that impulse: {why}");
        let body = dynamic_body(tree, node, "apply_impulse")?;
        let velocity = check::finite_vector(body.velocity + impulse / body.mass).map_err(refuse)?;
        let mut spin = body.angular_velocity;
        if let Some(point) = point.filter(|_| !body.lock_rotation) {
            let (center, inverse_inertia) = self.mass_distribution(tree, node);
            spin +=
                (check::finite_vector(point).map_err(refuse)? - center).perp_dot(impulse) * inverse_inertia;
            spin = check::finite(spin).map_err(refuse)?;
            spin = spin.clamp(-DynamicBody::MAX_ANGULAR_VELOCITY, DynamicBody::MAX_ANGULAR_VELOCITY);
        }
        let body = tree.get_mut::<DynamicBody>(node);
        (body.velocity, body.angular_velocity) = (velocity, spin);
        Ok(())
    }

    /// Pushes a DynamicBody throughout the next step, at a point of the world or at its centre of mass.
    pub fn apply_force(
        &mut self,
        tree: &mut Tree,
        node: NodeId,
        force: DVec2,
        point: Option<DVec2>,
    ) -> Result<(), String> {
        dynamic_body(tree, node, "apply_force")?;
        let torque =
            point.map_or(0.0, |point| (point - self.mass_distribution(tree, node).0).perp_dot(force));
        self.add_force(node, force, torque).map_err(|why| format!("cannot apply that force: {why}"))
    }

    /// Turns a DynamicBody throughout the next step.
    pub fn apply_torque(&mut self, tree: &mut Tree, node: NodeId, torque: f64) -> Result<(), String> {
        dynamic_body(tree, node, "apply_torque")?;
        self.add_force(node, DVec2::ZERO, torque).map_err(|why| format!("cannot apply that torque: {why}"))
    }

    fn add_force(&mut self, node: NodeId, force: DVec2, torque: f64) -> Result<(), String> {
        let (force, torque) = (check::finite_vector(force)?, check::finite(torque)?);
        let total = self.forces.entry(node).or_default();
        total.0 = (total.0 + force).clamp(DVec2::splat(-MAX_FORCE), DVec2::splat(MAX_FORCE));
        total.1 = (total.1 + torque).clamp(-MAX_FORCE, MAX_FORCE);
        Ok(())
    }

    /// A dynamic body's centre of mass in the world, and the inverse of its moment of inertia.
    fn mass_distribution(&mut self, tree: &mut Tree, node: NodeId) -> (DVec2, f64) {
        self.sync(tree);
        let Some(body) = self.body_of(node) else { return (tree.global_position(node), 0.0) };
        let shapes = rapier_bridge::mass_at_unit_density(&self.store, body);
        let inverse_inertia =
            shapes.inv_principal_inertia * shapes.mass() / tree.get::<DynamicBody>(node).mass;
        (self.store.bodies[body].position + shapes.local_com, inverse_inertia)
    }

    /// Shares the mover's momentum with each rigid body that it hit. Returns the mover's velocity, which retains the
    /// speed at which such a body is already moving away.
    pub(super) fn push_bodies(
        &mut self,
        tree: &mut Tree,
        mover: NodeId,
        desired: DVec2,
        mut velocity: DVec2,
    ) -> DVec2 {
        for index in 0..self.move_record.contacts.len() {
            let touch = self.move_record.contacts[index];
            let collider = self.store.collider(touch.obstacle);
            if collider.kind != kind::DYNAMIC {
                continue;
            }
            let same_body =
                |earlier: &MoveContact| self.store.collider(earlier.obstacle).owner == collider.owner;
            if touch.surface == SurfaceKind::Floor || self.move_record.contacts[..index].iter().any(same_body)
            {
                let speed = -desired.dot(touch.normal);
                self.record_mover_touch(tree, mover, &touch, speed.max(0.0) * DynamicBody::MOVER_MASS);
                continue;
            }
            let pushed = tree.get_mut::<DynamicBody>(collider.body_node());
            let (speed, receding_speed) = (-desired.dot(touch.normal), -pushed.velocity.dot(touch.normal));
            let before = pushed.velocity;
            if speed > receding_speed.max(0.0) {
                let share = DynamicBody::MOVER_MASS / (DynamicBody::MOVER_MASS + pushed.mass);
                pushed.velocity -= touch.normal * (speed - receding_speed) * share * (1.0 + pushed.bounce);
            }
            let impulse = pushed.velocity.distance(before) * pushed.mass;
            self.record_mover_touch(tree, mover, &touch, impulse);
            let retained =
                velocity - touch.normal * (receding_speed.min(speed) + velocity.dot(touch.normal)).max(0.0);
            if retained.length_squared() <= desired.length_squared() * (1.0 + 1e-12) {
                velocity = retained;
            }
        }
        velocity
    }

    /// Puts a mover's weight on its floor, if joints hold that, as they do a bridge or a seesaw. Under a weight that
    /// nothing pushes back on, a loose body would tip over or shoot away.
    pub(super) fn weigh_down(&mut self, tree: &mut Tree, floor: &MoveContact) {
        let collider = self.store.collider(floor.obstacle);
        if collider.kind == kind::DYNAMIC
            && self.store.bodies[collider.owner].is_jointed
            && let Some(dynamics) = &self.dynamics
        {
            let weight = dynamics.gravity() * DynamicBody::MOVER_MASS;
            // Gravity and the contact are both in range, so this cannot fail.
            let _ = self.apply_force(tree, collider.body_node(), weight, Some(floor.point));
        }
    }

    /// Records a contact of a mover's move, if it is with a dynamic body that is listened to.
    pub(super) fn record_mover_touch(&mut self, tree: &Tree, mover: NodeId, hit: &MoveContact, impulse: f64) {
        let body = self.store.collider(hit.obstacle).body_node();
        if tree.data::<DynamicBody>(body).is_some_and(|body| body.has_listeners) {
            let contact = Contact { node: mover, point: hit.point, normal: DVec2::ZERO - hit.normal };
            self.touches.add(Touch { body, contact, impulse }, Closeness::Pressed);
        }
    }
}
