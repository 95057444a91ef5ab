//! Stateless random numbers and noise. Each is a hash of its seed, so the scripts' generator is not advanced.

use glam::DVec2;

/// What SplitMix64 adds to its state in each step.
pub const SPLITMIX_STEP: u64 = 0x9e37_79b9_7f4a_7c15;

/// Hashes a number with one step of SplitMix64.
#[inline]
pub fn splitmix64(number: u64) -> u64 {
    let number = number.wrapping_add(SPLITMIX_STEP);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// Four independent random numbers from 0 up to 1.
#[inline]
pub(crate) fn random_four(seed: u64) -> [f64; 4] {
    let bits = splitmix64(seed);
    [0, 16, 32, 48].map(|shift| f64::from((bits >> shift) as u16) / 65536.0)
}

/// Two-dimensional simplex noise, from -1 to 1. The seed also shifts the lattice, so whole coordinates are not special.
pub fn simplex(point: DVec2, seed: u64) -> f64 {
    /// From a square lattice to one of triangles, and back: (√3 - 1) / 2 and (3 - √3) / 6.
    const SKEW: f64 = 0.366_025_403_784_438_6;
    const UNSKEW: f64 = 0.211_324_865_405_187_13;
    /// The reciprocal of the highest sum that gradients of length 1 can give.
    const SCALE: f64 = 99.2;
    /// The cosine and sine of 11.25° and of 33.75°. Mirrored, they give 16 evenly spread directions.
    const GRADIENTS: [[f64; 2]; 2] = [[0.980_785_28, 0.195_090_32], [0.831_469_61, 0.555_570_23]];

    let seed = splitmix64(seed);
    let point = point + DVec2::new(f64::from(seed as u16), f64::from((seed >> 16) as u16)) / 65536.0;
    let cell = (point + (point.x + point.y) * SKEW).map(libm::floor);
    let first = point - cell + (cell.x + cell.y) * UNSKEW;
    let share = |corner: DVec2| {
        let offset = first - corner + (corner.x + corner.y) * UNSKEW;
        let falloff = (0.5 - offset.length_squared()).max(0.0);
        let [x, y] = (cell + corner).to_array().map(|part| part as i64 as u64);
        let bits = splitmix64(seed ^ x.wrapping_mul(SPLITMIX_STEP) ^ y.wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
        let bit = |index: u32| (bits >> index & 1) as usize;
        let part = |axis: usize| GRADIENTS[bit(0)][axis ^ bit(1)] * [1.0, -1.0][bit(2 + axis as u32)];
        falloff * falloff * falloff * falloff * offset.dot(DVec2::new(part(0), part(1)))
    };
    let middle = if first.x > first.y { DVec2::X } else { DVec2::Y };
    ((share(DVec2::ZERO) + share(middle) + share(DVec2::ONE)) * SCALE).clamp(-1.0, 1.0)
}
