//! Turning random bits into what scripts ask for, and the generators that scripts make for themselves.

use hotfoot_script::{Array, Value};
use hotfoot_world::noise::{SPLITMIX_STEP, splitmix64};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::handle::handle;

// A SplitMix64 generator. Its whole state is in the handle, so it is a value like a number.
handle!(Generator, "generator");

impl Generator {
    /// The seed is mixed, so that near ones start far apart.
    pub fn new(seed: i64) -> Self {
        Self(splitmix64(seed as u64))
    }
}

pub trait Random {
    fn bits(&mut self) -> u64;

    /// From 0 up to 1, with the 53 bits that a float holds.
    #[inline]
    fn fraction(&mut self) -> f64 {
        (self.bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// From 0 up to, but never, `count`.
    #[inline]
    fn below(&mut self, count: u128) -> u64 {
        ((u128::from(self.bits()) * count) >> 64) as u64
    }

    fn float(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.fraction()
    }

    fn int(&mut self, low: i64, high: i64) -> i64 {
        low.min(high).wrapping_add(self.below(u128::from(low.abs_diff(high)) + 1) as i64)
    }

    fn item(&mut self, array: Array) -> Value {
        array.get(self.below(array.len() as u128) as usize).cloned().unwrap_or_default()
    }

    /// A Fisher-Yates shuffle.
    fn shuffled(&mut self, mut items: Vec<Value>) -> Vec<Value> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u128 + 1) as usize);
        }
        items
    }
}

impl Random for Pcg32 {
    #[inline]
    fn bits(&mut self) -> u64 {
        self.next_u64()
    }
}

impl Random for Generator {
    #[inline]
    fn bits(&mut self) -> u64 {
        let next = self.0.wrapping_add(SPLITMIX_STEP);
        splitmix64(std::mem::replace(&mut self.0, next))
    }
}
