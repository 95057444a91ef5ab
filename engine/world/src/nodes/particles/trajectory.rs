//! Particle motion in closed form: computes a particle's position at any time, without stepping.

use std::f64::consts::{FRAC_PI_4, TAU};

use glam::DVec2;

use crate::noise;

/// In seconds. Times closer than this count as equal.
const TIME_EPSILON: f64 = 1e-7;

/// The emitter's settings, which a particle captures when it is born.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EmissionSettings {
    pub lifetime: f64,
    pub lifetime_variation: f64,
    pub speed: f64,
    pub speed_variation: f64,
    pub direction: DVec2,
    pub spread: f64,
    pub gravity: DVec2,
    pub damping: f64,
    pub spin: f64,
    pub area: DVec2,
    pub is_round: bool,
    pub is_local: bool,
}

crate::impl_hash!(EmissionSettings {
    is_round, is_local;
    floats: lifetime, lifetime_variation, speed, speed_variation, direction, spread, gravity, damping, spin, area
});

impl Default for EmissionSettings {
    fn default() -> Self {
        Self {
            lifetime: 1.0,
            lifetime_variation: 0.0,
            speed: 60.0,
            speed_variation: 0.0,
            direction: DVec2::NEG_Y,
            spread: FRAC_PI_4,
            gravity: DVec2::ZERO,
            damping: 0.0,
            spin: 0.0,
            area: DVec2::ZERO,
            is_round: false,
            is_local: false,
        }
    }
}

/// The particles emitted by one tick or one burst.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EmissionBatch {
    pub settings: EmissionSettings,
    pub seed: u64,
    /// The range of particle numbers that have not been dropped.
    pub first: u32,
    pub end: u32,
    /// The birth time of particle 0, and the time between births.
    pub birth: f64,
    pub interval: f64,
    /// The emitter's position at that time, and how far it moves between births.
    pub origin: DVec2,
    pub stride: DVec2,
    /// The emitter's basis: its rotation and scale.
    pub x_axis: DVec2,
    pub y_axis: DVec2,
}

crate::impl_hash!(EmissionBatch { settings, seed, first, end; floats: birth, interval, origin, stride, x_axis, y_axis });

pub(crate) struct Particle {
    /// In its emitter's space if `is_local`, else in the world.
    pub position: DVec2,
    pub is_local: bool,
    /// The cosine and sine of its rotation.
    pub rotation: DVec2,
    /// From 0 at birth to 1 at death.
    pub life: f64,
}

#[inline]
fn unit_vector(angle: f64) -> DVec2 {
    if angle == 0.0 { DVec2::X } else { DVec2::from_angle(angle) }
}

impl EmissionBatch {
    pub fn is_expired_at(&self, time: f64) -> bool {
        self.birth + self.interval * f64::from(self.end - 1) + self.settings.lifetime <= time
    }

    #[inline]
    pub fn alive_at(&self, time: f64) -> impl Iterator<Item = Particle> {
        let heading = self.settings.direction.normalize_or(DVec2::X);
        (self.first..self.end).filter_map(move |number| self.particle(number, heading, time))
    }

    /// Counts the particles that `alive_at` returns, without computing their positions.
    pub fn count_at(&self, time: f64) -> usize {
        let numbers = self.first..self.end;
        let ends = [self.first, self.end.saturating_sub(1)];
        if ends.iter().all(|&number| self.life(number, 1.0, time).is_some()) {
            return numbers.len();
        }
        let lifetime_random = |number: u32| noise::random_four(self.seed.wrapping_add(number.into()))[0];
        numbers.filter(|&number| self.life(number, lifetime_random(number), time).is_some()).count()
    }

    /// Returns a particle's age and lifetime if it is alive. `lifetime_random` is from 0 to 1, and 1 gives the shortest
    /// life.
    #[inline]
    fn life(&self, number: u32, lifetime_random: f64, time: f64) -> Option<(f64, f64)> {
        let age = time - (self.birth + self.interval * f64::from(number));
        let lifetime = self.settings.lifetime * (1.0 - self.settings.lifetime_variation * lifetime_random);
        if age < -TIME_EPSILON || age >= lifetime - TIME_EPSILON { None } else { Some((age, lifetime)) }
    }

    #[inline]
    fn particle(&self, number: u32, heading: DVec2, time: f64) -> Option<Particle> {
        let (launch, seed) = (&self.settings, self.seed.wrapping_add(number.into()));
        let [lifetime_random, speed_random, angle_random, spin_random] = noise::random_four(seed);
        let (age, lifetime) = self.life(number, lifetime_random, time)?;
        // The displacement per unit of initial speed and per unit of gravity, with damping.
        let (velocity_factor, gravity_factor) = match launch.damping {
            ..TIME_EPSILON => (age, age * age / 2.0),
            damping => {
                let velocity_factor = -libm::expm1(-damping * age) / damping;
                (velocity_factor, (age - velocity_factor) / damping)
            }
        };
        let speed = launch.speed * (1.0 - launch.speed_variation * speed_random);
        let velocity = heading.rotate(unit_vector(launch.spread * (angle_random * 2.0 - 1.0))) * speed;
        let own = launch.spawn_offset(seed) + velocity * velocity_factor;
        let start = self.origin + self.stride * f64::from(number);
        Some(Particle {
            position: start + self.x_axis * own.x + self.y_axis * own.y + launch.gravity * gravity_factor,
            is_local: launch.is_local,
            rotation: unit_vector(launch.spin * (spin_random * 2.0 - 1.0) * age),
            life: age / lifetime,
        })
    }
}

impl EmissionSettings {
    #[inline]
    fn spawn_offset(&self, seed: u64) -> DVec2 {
        if self.area == DVec2::ZERO {
            return DVec2::ZERO;
        }
        let [x, y, ..] = noise::random_four(!seed);
        self.area
            * if self.is_round { unit_vector(x * TAU) * libm::sqrt(y) / 2.0 } else { DVec2::new(x, y) - 0.5 }
    }
}
