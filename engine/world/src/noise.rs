//! Stateless random numbers for effects. Each is a hash of its seed, so the scripts' generator is not advanced.

/// Hashes a number with one step of SplitMix64.
#[inline]
pub(crate) fn splitmix64(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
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
