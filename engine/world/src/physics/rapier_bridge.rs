//! Converts bodies, colliders and velocities between the body store and rapier.

use glam::{DMat2, DVec2};
use rapier2d_f64::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, MassProperties, PhysicsWorld, Pose, RigidBody,
    RigidBodyBuilder, RigidBodyHandle, Rotation, SharedShape,
};

use super::collider::{Collider, kind};
use super::hooks;
use super::store::{Body, BodyStore};
use crate::collision::MAX_COORDINATE;
use crate::{DynamicBody, Layers, NodeId, Tree};

/// Rapier's tolerances are made for metres. This many pixels count as one.
const PIXELS_PER_METER: f64 = 100.0;

/// The linear slop: how deep resting bodies may penetrate, in pixels. Rapier's default of half a pixel would be
/// visible.
const ALLOWED_PENETRATION: f64 = 0.005;

/// Among many rigid bodies, two reuse their contact until they have moved this far relative to each other, in pixels.
/// Rapier's default of five pixels is too coarse for small sprites. Contacts with walls and movers are recomputed in
/// every step.
const RECYCLE_DISTANCE: f64 = 0.5;

/// In pixels per second.
const MAX_SPEED: f64 = 1e6;

/// A body that is slowing down falls asleep once it stays below this, in pixels per second, and in radians per second.
const LINEAR_SLEEP_THRESHOLD: f64 = 0.5;
const ANGULAR_SLEEP_THRESHOLD: f64 = 0.05;

/// A rigid body's segment gets this radius, in pixels, as it needs an area to have a mass.
pub(super) const SEGMENT_RADIUS: f64 = 0.25;

pub(super) fn new_world() -> PhysicsWorld {
    let mut world = PhysicsWorld { gravity: DVec2::ZERO, ..PhysicsWorld::default() };
    let parameters = &mut world.integration_parameters;
    parameters.length_unit = PIXELS_PER_METER;
    parameters.normalized_contact_recycle_distance = RECYCLE_DISTANCE / PIXELS_PER_METER;
    parameters.normalized_allowed_linear_error = ALLOWED_PENETRATION / PIXELS_PER_METER;
    parameters.normalized_max_linear_velocity = MAX_SPEED / PIXELS_PER_METER;
    // Rapier's CCD assumes that every target is stationary, so ours replaces it.
    parameters.max_ccd_substeps = 0;
    // Without it, a long chain stretches.
    parameters.warmstart_joints = true;
    world
}

/// Lists every field, so that one which rapier adds causes a compile error.
pub(super) fn clone_world(world: &PhysicsWorld) -> PhysicsWorld {
    PhysicsWorld {
        gravity: world.gravity,
        integration_parameters: world.integration_parameters,
        // The pipelines hold only scratch memory, and cannot be cloned.
        physics_pipeline: Default::default(),
        collision_pipeline: Default::default(),
        islands: world.islands.clone(),
        broad_phase: world.broad_phase.clone(),
        narrow_phase: world.narrow_phase.clone(),
        bodies: world.bodies.clone(),
        colliders: world.colliders.clone(),
        impulse_joints: world.impulse_joints.clone(),
        multibody_joints: world.multibody_joints.clone(),
        soft_bodies: world.soft_bodies.clone(),
        ccd_solver: world.ccd_solver.clone(),
    }
}

/// Splits a body's transform into a pose (position and rotation), which is all that rapier supports, and the
/// remaining scale.
pub(super) fn decompose_transform(body_data: &Body) -> (Pose, DMat2) {
    let rotation = rotation_of(body_data.matrix());
    let turn = DVec2::new(rotation.re, rotation.im);
    (
        Pose::from_parts(body_data.position, rotation),
        DMat2::from_cols(turn, turn.perp()).transpose() * body_data.matrix(),
    )
}

/// The rotation is taken from the Y axis, so that facing left with `scale.x = -1` is not a half turn.
pub(super) fn rotation_of(matrix: DMat2) -> Rotation {
    let turn = (DVec2::ZERO - matrix.y_axis.perp()).normalize_or(DVec2::X);
    Rotation::from_cos_sin_unchecked(turn.x, turn.y)
}

pub(super) fn rigid_body(body_data: &Body, pose: Pose) -> RigidBody {
    let is_dynamic = body_data.group.kind == kind::DYNAMIC;
    let builder = if is_dynamic { RigidBodyBuilder::dynamic() } else { RigidBodyBuilder::fixed() };
    let mut body = builder.pose(pose).allow_fast_rotation(true).build();
    let activation = body.activation_mut();
    (activation.normalized_linear_threshold, activation.angular_threshold) =
        (LINEAR_SLEEP_THRESHOLD / PIXELS_PER_METER, ANGULAR_SLEEP_THRESHOLD);
    body
}

/// Whether `copy_motion` would change nothing. Rapier does costly work for each body that is borrowed mutably.
pub(super) fn has_motion(rigid: &RigidBody, settings: &DynamicBody) -> bool {
    (rigid.linvel(), rigid.gravity_scale(), rigid.linear_damping(), rigid.is_rotation_locked())
        == (settings.velocity, settings.gravity_scale, settings.damping, settings.lock_rotation)
        && rigid.angvel() == settings.angular_velocity
}

/// Copies to rapier the properties that a script can set without marking the body dirty.
pub(super) fn copy_motion(rigid: &mut RigidBody, settings: &DynamicBody) {
    if rigid.linvel() != settings.velocity {
        rigid.set_linvel(
            settings.velocity.clamp(DVec2::splat(-MAX_COORDINATE), DVec2::splat(MAX_COORDINATE)),
            true,
        );
    }
    rigid.set_gravity_scale(settings.gravity_scale, true);
    rigid.set_linear_damping(settings.damping);
    rigid.set_angular_damping(settings.damping);
    rigid.lock_rotations(settings.lock_rotation, true);
    // Rapier's lock only keeps the angular velocity from changing.
    if settings.lock_rotation {
        rigid.set_angvel(0.0, false);
    } else {
        rigid.set_angvel(settings.angular_velocity, true);
    }
}

pub(super) fn copy_motion_back(tree: &mut Tree, node: NodeId, rigid: &RigidBody) {
    let settings = tree.get::<DynamicBody>(node);
    let (velocity, spin) = (rigid.linvel(), rigid.angvel());
    let is_new_spin = spin != settings.angular_velocity && spin.is_finite();
    if velocity != settings.velocity && velocity.is_finite() {
        tree.get_mut::<DynamicBody>(node).velocity = velocity;
    }
    if is_new_spin {
        tree.get_mut::<DynamicBody>(node).angular_velocity = spin;
    }
}

pub(super) fn copy_pose_back(tree: &mut Tree, node: NodeId, body_data: &Body, pose: &Pose) {
    let turn = (decompose_transform(body_data).0.rotation.inverse() * pose.rotation).angle();
    let turn = turn * tree.parent_transform(node).matrix2.determinant().signum();
    // The tree refuses only what is not finite, and then the body stays where it is.
    tree.place_for_physics(node, pose.translation, true);
    let _ = tree.set_rotation(node, tree.rotation(node) + turn);
}

/// Replaces the colliders of a body's proxy. `settings` is `Some` for a dynamic body.
pub(super) fn copy_shapes(
    world: &mut PhysicsWorld,
    handle: RigidBodyHandle,
    store: &BodyStore,
    body: u32,
    settings: Option<&DynamicBody>,
) {
    for old in world.bodies[handle].colliders().to_vec() {
        world.remove_collider(old);
    }
    let min_radius = if settings.is_some() { SEGMENT_RADIUS } else { 0.0 };
    let shapes: Vec<_> = store
        .colliders_of(body)
        .filter_map(|collider| Some((collider, shape_of(collider, min_radius)?)))
        .collect();
    let area: f64 = shapes.iter().map(|(_, shape)| shape.mass_properties(1.0).mass()).sum();
    if let Some(settings) = settings {
        world.bodies[handle].set_additional_mass(if area > 0.0 { 0.0 } else { settings.mass }, true);
    }
    for (collider, shape) in shapes {
        let density = settings.filter(|_| area > 0.0).map_or(0.0, |settings| settings.mass / area);
        world
            .insert_collider(build_collider(store, collider, shape, settings).density(density), Some(handle));
    }
}

/// The mass properties of a dynamic body's shapes, with the centre relative to its position, along the world's axes.
pub(super) fn mass_at_unit_density(store: &BodyStore, body: u32) -> MassProperties {
    let of_collider = |collider: &Collider| {
        let place = Pose::from_translation(collider.hull.center());
        Some(shape_of(collider, SEGMENT_RADIUS)?.mass_properties(1.0).transform_by(&place))
    };
    store.colliders_of(body).filter_map(of_collider).fold(MassProperties::default(), |sum, part| sum + part)
}

/// Builds the massless rapier proxy of one collider.
pub(super) fn build_collider(
    store: &BodyStore,
    collider: &Collider,
    shape: SharedShape,
    settings: Option<&DynamicBody>,
) -> ColliderBuilder {
    let unturn = decompose_transform(&store.bodies[collider.owner]).0.rotation.inverse();
    let mut hooks = ActiveHooks::empty();
    // A hook runs if either collider of a pair enables it. Two rigid bodies that both skip the filter always collide.
    let Body { mask, group, .. } = store.bodies[collider.owner];
    let meets_all = collider.kind == kind::DYNAMIC && mask == Layers::ALL && group.layers != 0;
    hooks.set(ActiveHooks::FILTER_CONTACT_PAIRS, !meets_all);
    let bounces = settings.is_some_and(|settings| settings.bounce > 0.0);
    hooks.set(
        ActiveHooks::MODIFY_SOLVER_CONTACTS,
        collider.is_one_way || collider.kind == kind::WALL || bounces,
    );
    // The lower friction and the higher bounce are used, so against a wall the body's own values apply.
    ColliderBuilder::new(shape)
        .position(Pose::from_parts(unturn * collider.hull.center(), unturn))
        .density(0.0)
        .friction(settings.map_or(DynamicBody::MAX_FRICTION, |settings| settings.friction))
        .friction_combine_rule(CoefficientCombineRule::Min)
        .restitution(settings.map_or(0.0, |settings| settings.bounce))
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .active_hooks(hooks)
        .user_data(hooks::user_data(collider))
}

/// The rapier shape of a collider, centred on its hull and in its world orientation.
pub(super) fn shape_of(collider: &Collider, min_radius: f64) -> Option<SharedShape> {
    let (mut points, radius) = collider.hull.core();
    points.iter_mut().for_each(|point| *point -= collider.hull.center());
    match points[..] {
        [_] => Some(SharedShape::ball(radius.max(min_radius))),
        [a, b] if radius.max(min_radius) == 0.0 => Some(SharedShape::segment(a, b)),
        [a, b] => Some(SharedShape::capsule(a, b, radius.max(min_radius))),
        _ if collider.hull.is_aabb() => {
            Some(SharedShape::cuboid(collider.hull.half_extents().x, collider.hull.half_extents().y))
        }
        _ => SharedShape::convex_polyline(points),
    }
}
