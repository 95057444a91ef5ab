//! How `[wave]` and `[shake]` move letters. They depend only on the time, so they need no state.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

/// In ems.
const WAVE_HEIGHT: f64 = 0.15;
const WAVE_LENGTH: f64 = 5.0;
const SHAKE_REACH: f64 = 0.07;
/// In a second.
const WAVES: f64 = 1.2;
const SHAKES: f64 = 20.0;

/// In ems, for the cluster at that byte offset and that x in its line.
pub(super) fn displacement([waves, shakes]: [bool; 2], seconds: f64, at: usize, x: f64) -> DVec2 {
    let mut offset = DVec2::ZERO;
    if waves {
        offset.y = WAVE_HEIGHT * libm::sin(TAU * (x / WAVE_LENGTH - seconds * WAVES));
    }
    if shakes {
        // Two rounds of a multiplicative hash.
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let [.., across, down] = mix(mix((seconds * SHAKES) as u64 ^ (at as u64) << 24)).to_le_bytes();
        offset += (dvec2(across.into(), down.into()) / 127.5 - 1.0) * SHAKE_REACH;
    }
    offset
}
