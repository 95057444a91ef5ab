//! The properties of Joint.

use glam::DVec2;

use super::field::{field, other_field};
use crate::collision::MAX_COORDINATE;
use crate::physics::MAX_FORCE;
use crate::{Joint, JointKind, NodeId, Property, StringKind, Tree, Value, ValueType, check};

const OPTIONAL_FLOAT: ValueType = ValueType::Optional(&ValueType::Float);
const OPTIONAL_VECTOR: ValueType = ValueType::Optional(&ValueType::Vector);

fn force(number: f64) -> Result<f64, String> {
    check::within(number, 0.0, MAX_FORCE)
}

fn coordinate(number: f64) -> Result<f64, String> {
    check::within(number, -MAX_COORDINATE, MAX_COORDINATE)
}

fn coordinates(vector: DVec2) -> Result<DVec2, String> {
    Ok(DVec2::new(coordinate(vector.x)?, coordinate(vector.y)?))
}

fn limits(value: &Value) -> Result<Option<DVec2>, String> {
    match value.as_vector().map(coordinates).transpose()? {
        Some(DVec2 { x, y }) if x > y => Err(format!("the lower limit comes first, but {x} is above {y}")),
        limits => Ok(limits),
    }
}

/// For an edit that changes what a joint is attached to.
fn reattach(tree: &mut Tree, id: NodeId) -> &mut Joint {
    tree.edited_joints.insert(id);
    tree.get_mut(id)
}

fn length(tree: &Tree, id: NodeId) -> f64 {
    let joint = tree.get::<Joint>(id);
    let measure = || {
        let far = tree.global_transform(tree.named_by(id, &joint.b)?).transform_point2(joint.b_offset);
        Some(far.distance(tree.global_position(id)))
    };
    joint.attached_length().or_else(measure).unwrap_or(0.0)
}

pub(super) static PROPERTIES: &[Property] = &[
    Property::other(
        "kind",
        "How it lets `b` move. A slider runs along the joint's own x axis.",
        ValueType::Choice(JointKind::NAMES),
        |tree, id| JointKind::NAMES[tree.get::<Joint>(id).kind as usize].into(),
        Some(|tree, id, name| {
            tree.get_mut::<Joint>(id).kind = JointKind::ALL[check::choice(&name, JointKind::NAMES)?];
            Ok(())
        }),
    ),
    Property::other(
"a",
        "The body that it is fixed to: a node, or a path from here. With none it is fixed to the world.",
ValueType::Any, |tree, id| tree.get::<Joint>(id).a.clone(), Some(|tree, id, end| { reattach(tree, id).a = check::node_or_path(end)?; Ok(()) }))
    .naming(StringKind::NodePath),
    Property::other(
"b",
        "The body that it holds: a node, or a path from here such as `\"../Crate\"`.",
ValueType::Any, |tree, id| tree.get::<Joint>(id).b.clone(), Some(|tree, id, end| { reattach(tree, id).b = check::node_or_path(end)?; Ok(()) }))
    .naming(StringKind::NodePath),
    field!(
        vector,
        "b_offset",
        "Where a spring or a rope is tied to `b`, in that body's own space.",
        get_mut::<Joint>.b_offset,
        coordinates
    ),
    Property::float(
        "length",
        "A spring's length at rest, or a rope's greatest, in pixels. Until set, it is as long as when it attached.",
        length,
        Some(|tree, id, length| {
            tree.get_mut::<Joint>(id).length = Some(check::within(length, 0.0, MAX_COORDINATE)?);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Joint>(id).length = None),
    field!(float, "stiffness", "A spring's force for each pixel of stretch.", get_mut::<Joint>.stiffness, force),
    field!(
        float,
        "damping",
        "A spring's force against each pixel per second at which it stretches or shrinks.",
        get_mut::<Joint>.damping,
        force
    ),
    other_field!(
        "limits",
        "The least and the most that a pin turns, in radians, or a slider moves, in pixels, from where it attached.",
        Joint.limits,
        OPTIONAL_VECTOR,
        |limits| limits.into(),
        |value| limits(&value)?
    ),
    other_field!(
        "limits_degrees",
        "A pin's `limits`, in degrees.",
        Joint.limits,
        OPTIONAL_VECTOR,
        |limits| limits.map(|limits| limits.map(super::common::degrees)).into(),
        |value| limits(&value)?.map(|limits| limits.map(f64::to_radians))
    )
    .viewing("limits"),
    other_field!(
        "motor_speed",
        "How fast its motor turns a pin, in radians per second, or moves a slider, in pixels per second. 0 brakes. With none it moves freely.",
        Joint.motor_speed,
        OPTIONAL_FLOAT,
        |speed| speed.into(),
        |speed| speed.as_float().map(coordinate).transpose()?
    ),
    field!(
        float,
        "motor_force",
        "The greatest force of a slider's motor, or torque of a pin's.",
        get_mut::<Joint>.motor_force,
        force
    ),
    other_field!(
        "break_force",
        "The force above which it breaks. With none it never does.",
        Joint.break_force,
        OPTIONAL_FLOAT,
        |limit| limit.into(),
        |limit| limit.as_float().map(force).transpose()?
    ),
    Property::bool("broken", "Whether it has let go. Set to false, it attaches again.", |tree, id| tree.get::<Joint>(id).broken, Some(|tree, id, broken| { reattach(tree, id).broken = broken; Ok(()) })),
    Property::bool(
        "ends_collide",
        "Whether `a` and `b` collide with each other. Until set, only those of a spring or a rope do.",
        |tree, id| tree.get::<Joint>(id).ends_collide(),
        Some(|tree, id, collide| {
            tree.get_mut::<Joint>(id).ends_collide = Some(collide);
            Ok(())
        }),
    )
    .with_derived_default()
    .with_reset(|tree, id| tree.get_mut::<Joint>(id).ends_collide = None),
];
