//! A seeded random number generator, and random player input.

use glam::{DVec2, dvec2};
use hotfoot_world::input::{Binding, InputEvent, Player};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

/// Nothing here leaves a sample for a menu, where little would happen.
const CONTROLS: [&str; 11] =
    ["w", "a", "s", "d", "d", "space", "left_shift", "mouse:left", "pad:south", "pad:east", "l"];

/// The seed for random tests, which `HOTFOOT_SEED=n` overrides.
pub fn chosen_seed() -> u64 {
    std::env::var("HOTFOOT_SEED").map_or(1, |seed| seed.parse().unwrap())
}

pub struct TestRng(Pcg32);

impl TestRng {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound.max(1)
    }

    pub fn pick<T: Clone + Default>(&mut self, all: &[T]) -> T {
        all.get(self.below(all.len())).cloned().unwrap_or_default()
    }

    /// A point in a view of that size.
    pub fn point(&mut self, size: DVec2) -> DVec2 {
        dvec2(self.below(size.x as usize + 1) as f64, self.below(size.y as usize + 1) as f64)
    }

    /// The events before one tick of a sample.
    pub fn input(&mut self) -> Vec<InputEvent> {
        self.input_from(|rng| Binding::parse(rng.pick(&CONTROLS)).unwrap(), dvec2(960.0, 540.0))
    }

    /// The events before one tick of a game with those controls, in a view of that size.
    pub fn input_from(&mut self, any_control: impl Fn(&mut Self) -> Binding, size: DVec2) -> Vec<InputEvent> {
        let pad = Player::new(1 + self.below(2) as i64).unwrap();
        let (binding, point) = (any_control(self), self.point(size));
        match self.below(12) {
            0..3 => vec![InputEvent::press(binding, pad)],
            3..6 => InputEvent::release(binding, pad).into_iter().collect(),
            6 => InputEvent::stick("left", point / (size / 2.0) - 1.0, pad).unwrap().into(),
            7 => vec![InputEvent::PointerMoved(point)],
            _ => Vec::new(),
        }
    }
}
