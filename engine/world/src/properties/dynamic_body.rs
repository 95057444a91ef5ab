//! The properties of DynamicBody.

use super::field::field;
use crate::{DynamicBody, Property, check};

/// The solver loses all precision between masses that differ by more than these do.
const MASS_RANGE: (f64, f64) = (1e-6, 1e9);

/// Bounds `damping` and `gravity_scale` far beyond any use, so that no step overflows.
const MAX_FACTOR: f64 = 1e6;

pub(super) static PROPERTIES: &[Property] = &[
    field!(
        vector,
        "velocity",
        "How fast it is moving, in pixels per second.",
        get_mut::<DynamicBody>.velocity,
        check::finite_vector
    ),
    field!(
        float,
        "angular_velocity",
        "How fast it is turning clockwise, in radians per second. `lock_rotation` keeps it at 0.",
        get_mut::<DynamicBody>.angular_velocity,
        |value| check::within(value, -DynamicBody::MAX_ANGULAR_VELOCITY, DynamicBody::MAX_ANGULAR_VELOCITY)
    ),
    field!(
        float,
        "mass",
        "How hard it is to move. A CharacterMover pushes with a mass of 1.",
        change::<DynamicBody>.mass,
        |value| check::within(value, MASS_RANGE.0, MASS_RANGE.1)
    ),
    field!(
        float,
        "friction",
        "How it grips what it slides on: 0 is ice, 1 is rubber.",
        change::<DynamicBody>.friction,
        |value| check::within(value, 0.0, DynamicBody::MAX_FRICTION)
    ),
    field!(
        float,
        "bounce",
        "The share of its speed that it keeps when it rebounds, from 0 to 1.",
        change::<DynamicBody>.bounce,
        |value| check::within(value, 0.0, 1.0)
    ),
    field!(
        float,
        "damping",
        "How quickly it slows and stops spinning by itself. At 1 it keeps about a third after a second.",
        get_mut::<DynamicBody>.damping,
        |value| check::within(value, 0.0, MAX_FACTOR)
    ),
    field!(
        float,
        "gravity_scale",
        "How strongly the project's gravity pulls it.",
        get_mut::<DynamicBody>.gravity_scale,
        |value| check::within(value, -MAX_FACTOR, MAX_FACTOR)
    ),
    field!(
        bool,
        "lock_rotation",
        "Whether nothing that it meets can turn it. A script still can.",
        get_mut::<DynamicBody>.lock_rotation
    ),
];
