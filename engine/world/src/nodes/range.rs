//! The value of a slider or a bar.

/// How many key presses take a slider with no `step` from one end to the other.
const PRESSES_ACROSS: f64 = 20.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Range {
    pub min: f64,
    pub max: f64,
    /// 0 means continuous.
    pub step: f64,
    /// The value before clamping, so that it does not matter whether `min` and `max` are set before it or after.
    pub unclamped: f64,
}

crate::impl_hash!(Range { ; floats: min, max, step, unclamped });

impl Range {
    pub fn value(&self) -> f64 {
        self.unclamped.min(self.max).max(self.min)
    }

    fn span(&self) -> f64 {
        (self.max - self.min).max(0.0)
    }

    /// How far along the value is, from 0 to 1.
    pub fn ratio(&self) -> f64 {
        if self.span() > 0.0 { (self.value() - self.min) / self.span() } else { 0.0 }
    }

    /// Returns the value for a drag to that ratio, snapped to the step. Both ends can be reached, whatever the step.
    pub fn at_ratio(&self, share: f64) -> f64 {
        let along = self.span() * share;
        let stepped = self.step * libm::round(along / self.step);
        self.round_and_clamp(self.min + if stepped.is_finite() && share < 1.0 { stepped } else { along })
    }

    /// The next step up from the value for a `sign` of 1, or down for -1.
    pub fn stepped(&self, sign: f64) -> f64 {
        /// The tolerance for rounding error, in steps.
        const EPSILON: f64 = 1e-6;
        let step = if self.step > 0.0 { self.step } else { self.span() / PRESSES_ACROSS };
        let steps = (libm::floor(sign * (self.value() - self.min) / step + EPSILON) + 1.0) * sign;
        if steps.is_finite() { self.round_and_clamp(self.min + steps * step) } else { self.value() }
    }

    /// Rounds off floating-point error and clamps, so that a label shows three steps of 0.1 as 0.3.
    fn round_and_clamp(&self, value: f64) -> f64 {
        let rounded = if value.abs() < 1e6 { libm::round(value * 1e9) / 1e9 } else { value };
        Self { unclamped: rounded, ..*self }.value()
    }
}
