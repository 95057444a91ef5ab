//! The settings of rapier's contact solver. A stack needs stiff contacts, or it sags and buckles, and stiff contacts
//! need many solver substeps, or it rocks and creeps. Their cost grows with the bodies, so a few get the most.

use rapier2d_f64::prelude::{IntegrationParameters, SpringCoefficients};

/// A step may wake every sleeping body, so at least one in this many counts as awake. That bounds the step's cost.
const BODIES_PER_AWAKE: usize = 4;

struct Quality {
    max_awake: usize,
    substeps: usize,
    /// A contact's spring: its frequency in hertz, which is doubled against a wall, and its damping ratio.
    spring: (f64, f64),
    /// The share of its impulse that a contact keeps for the next substep. With all of it, a heavy body rebounds from
    /// a light one, but with less, a stack needs more substeps to hold its own weight.
    warm_start: f64,
}

/// Best first. More bodies than the last allows get rapier's defaults.
const QUALITIES: [Quality; 3] = [
    Quality { max_awake: 32, substeps: 32, spring: (480.0, 40.0), warm_start: 0.92 },
    Quality { max_awake: 128, substeps: 16, spring: (360.0, 40.0), warm_start: 0.92 },
    Quality { max_awake: 256, substeps: 8, spring: (120.0, 40.0), warm_start: 1.0 },
];

/// Sets the solver up for a step. `are_awake` has an item for each dynamic body.
pub(super) fn choose(
    mut parameters: IntegrationParameters,
    are_awake: impl ExactSizeIterator<Item = bool>,
) -> IntegrationParameters {
    let fitting = |count| QUALITIES.iter().find(|quality| count <= quality.max_awake);
    let at_least = are_awake.len() / BODIES_PER_AWAKE;
    let quality = fitting(at_least).and_then(|_| fitting(are_awake.filter(|&is| is).count().max(at_least)));
    let defaults = IntegrationParameters::default();
    let spring =
        |quality: &Quality, scale| SpringCoefficients::new(quality.spring.0 * scale, quality.spring.1);
    parameters.num_solver_iterations = quality.map_or(defaults.num_solver_iterations, |it| it.substeps);
    parameters.warmstart_coefficient = quality.map_or(defaults.warmstart_coefficient, |it| it.warm_start);
    parameters.contact_softness = quality.map_or(defaults.contact_softness, |it| spring(it, 1.0));
    parameters.static_contact_softness =
        quality.map_or(defaults.static_contact_softness, |it| spring(it, 2.0));
    // Friction must also resist the push that separates bodies, or they slide. With recycled contacts that jitters.
    parameters.friction_in_bias_pass = quality.is_some();
    parameters.contact_recycling = quality.is_none();
    parameters
}
