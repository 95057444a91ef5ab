//! Ramps: numbers or colours that are spread evenly from 0 to 1. An empty one changes nothing that it multiplies.

use glam::Vec4;

use crate::Color;

/// The two stops round a place, and how far it is from the first to the second.
#[inline]
fn stops<T: Copy>(ramp: &[T], at: f64) -> Option<(T, T, f64)> {
    let last = ramp.len().checked_sub(1)?;
    let place = at.clamp(0.0, 1.0) * last as f64;
    let index = place as usize;
    Some((ramp[index], ramp[(index + 1).min(last)], place - index as f64))
}

#[inline]
pub(super) fn factor_at(ramp: &[f64], at: f64) -> f64 {
    stops(ramp, at).map_or(1.0, |(from, to, share)| from + (to - from) * share)
}

#[inline]
pub(super) fn color_at(ramp: &[Color], at: f64) -> Vec4 {
    stops(ramp, at).map_or(Vec4::ONE, |(from, to, share)| from.to_vec4().lerp(to.to_vec4(), share as f32))
}
