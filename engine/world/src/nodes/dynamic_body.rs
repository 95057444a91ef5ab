use glam::DVec2;

use super::Declaration;
use super::body::{BODY_PROPERTIES, Body};
use crate::Property;
use crate::property::check;

/// The solver loses all precision between masses that differ by more than these do.
const MASSES: (f64, f64) = (1e-6, 1e9);

/// Bounds `damping` and `gravity_scale` far beyond any use, so that no step overflows.
const MAX_FACTOR: f64 = 1e6;

#[derive(Clone, Debug)]
pub struct DynamicBody {
    pub velocity: DVec2,
    pub body: Body,
    pub mass: f64,
    pub friction: f64,
    pub bounce: f64,
    pub damping: f64,
    pub gravity_scale: f64,
    pub lock_rotation: bool,
}

crate::impl_hash!(DynamicBody {
    body, lock_rotation; floats: velocity, mass, friction, bounce, damping, gravity_scale
});

impl DynamicBody {
    /// What a CharacterMover weighs when it pushes a body.
    pub const MOVER_MASS: f64 = 1.0;
    pub const MAX_FRICTION: f64 = 1000.0;
}

impl Default for DynamicBody {
    fn default() -> Self {
        Self {
            velocity: DVec2::ZERO,
            body: Body::default(),
            mass: 1.0,
            friction: 0.5,
            bounce: 0.0,
            damping: 0.0,
            gravity_scale: 1.0,
            lock_rotation: false,
        }
    }
}

impl Declaration for DynamicBody {
    const HELP: &'static str = "A rigid body that falls, tumbles, bounces and can be pushed.";
    const PROPERTIES: &'static [&'static [Property]] = &[BODY_PROPERTIES, PROPERTIES];
    super::body::is_a_body!();
}

static PROPERTIES: &[Property] = &[
    Property::vector(
        "velocity",
        "How fast it is moving, in pixels per second.",
        |tree, id| tree.get::<DynamicBody>(id).velocity,
        Some(|tree, id, velocity| {
            tree.get_mut::<DynamicBody>(id).velocity = check::finite_vector(velocity)?;
            Ok(())
        }),
    ),
    Property::float(
        "mass",
        "How hard it is to move. A CharacterMover pushes with a mass of 1.",
        |tree, id| tree.get::<DynamicBody>(id).mass,
        Some(|tree, id, value| {
            tree.change::<DynamicBody>(id).mass = check::within(value, MASSES.0, MASSES.1)?;
            Ok(())
        }),
    ),
    Property::float(
        "friction",
        "How it grips what it slides on: 0 is ice, 1 is rubber.",
        |tree, id| tree.get::<DynamicBody>(id).friction,
        Some(|tree, id, value| {
            tree.change::<DynamicBody>(id).friction = check::within(value, 0.0, DynamicBody::MAX_FRICTION)?;
            Ok(())
        }),
    ),
    Property::float(
        "bounce",
        "The share of its speed that it keeps when it rebounds, from 0 to 1.",
        |tree, id| tree.get::<DynamicBody>(id).bounce,
        Some(|tree, id, value| {
            tree.change::<DynamicBody>(id).bounce = check::within(value, 0.0, 1.0)?;
            Ok(())
        }),
    ),
    Property::float(
        "damping",
        "How quickly it slows and stops spinning by itself. At 1 it keeps about a third after a second.",
        |tree, id| tree.get::<DynamicBody>(id).damping,
        Some(|tree, id, value| {
            tree.get_mut::<DynamicBody>(id).damping = check::within(value, 0.0, MAX_FACTOR)?;
            Ok(())
        }),
    ),
    Property::float(
        "gravity_scale",
        "How strongly the project's gravity pulls it.",
        |tree, id| tree.get::<DynamicBody>(id).gravity_scale,
        Some(|tree, id, value| {
            tree.get_mut::<DynamicBody>(id).gravity_scale = check::within(value, -MAX_FACTOR, MAX_FACTOR)?;
            Ok(())
        }),
    ),
    Property::bool(
        "lock_rotation",
        "Whether nothing that it meets can turn it. A script still can.",
        |tree, id| tree.get::<DynamicBody>(id).lock_rotation,
        Some(|tree, id, value| {
            tree.get_mut::<DynamicBody>(id).lock_rotation = value;
            Ok(())
        }),
    ),
];
