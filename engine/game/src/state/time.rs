//! The game's clock: a fixed timestep, with a time scale and a pause.

use hotfoot_world::Timestep;

#[derive(Clone)]
pub struct GameClock {
    pub tick: u64,
    pub paused: bool,
    scale: f64,
    rate: u32,
    /// The time at the last change of scale or rate. Later time is counted in whole ticks, so that no rounding error
    /// accumulates.
    earlier_seconds: f64,
    ticks_at_this_step: u64,
    /// The tick of the last change of rate, and the real time then.
    rate_changed_at: (u64, f64),
}

impl Default for GameClock {
    fn default() -> Self {
        Self {
            tick: 0,
            paused: false,
            scale: 1.0,
            rate: 60,
            earlier_seconds: 0.0,
            ticks_at_this_step: 0,
            rate_changed_at: (0, 0.0),
        }
    }
}

impl GameClock {
    /// Above this time scale, a tick's step is too long to be useful.
    pub const MAX_SCALE: f64 = 100.0;

    #[inline]
    pub fn dt(&self) -> f64 {
        self.scale / f64::from(self.rate)
    }

    pub fn seconds(&self) -> f64 {
        self.earlier_seconds + self.ticks_at_this_step as f64 * self.scale / f64::from(self.rate)
    }

    /// The length of all ticks so far, paused or not, and unscaled.
    pub fn real_seconds(&self) -> f64 {
        let (tick, seconds) = self.rate_changed_at;
        seconds + (self.tick - tick) as f64 / f64::from(self.rate)
    }

    #[inline]
    pub fn step(&self) -> Timestep {
        Timestep { dt: self.dt(), real_dt: 1.0 / f64::from(self.rate), is_paused: self.paused }
    }

    pub fn scale(&self) -> f64 {
        self.scale
    }

    pub fn set_scale(&mut self, scale: f64) {
        self.set_timestep(scale, self.rate);
    }

    pub fn set_rate(&mut self, rate: u32) {
        if rate != self.rate {
            self.rate_changed_at = (self.tick, self.real_seconds());
        }
        self.set_timestep(self.scale, rate);
    }

    fn set_timestep(&mut self, scale: f64, rate: u32) {
        if (scale, rate) != (self.scale, self.rate) {
            *self = Self { scale, rate, earlier_seconds: self.seconds(), ticks_at_this_step: 0, ..*self };
        }
    }

    pub fn advance(&mut self) {
        self.tick += 1;
        self.ticks_at_this_step += u64::from(!self.paused);
    }
}
