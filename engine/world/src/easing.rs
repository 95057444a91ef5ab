//! Easing functions for tweens and keyframes.

use std::f64::consts::{FRAC_PI_2, TAU};

use hotfoot_problem::did_you_mean;

/// The ease-in form of a curve: it starts slowly, and maps 0 to 0 and 1 to 1.
type Curve = fn(f64) -> f64;

const CURVES: [(&str, Curve); 9] = [
    ("ease", |t| t * t),
    ("sine", |t| 1.0 - libm::cos(t * FRAC_PI_2)),
    ("quad", |t| t * t),
    ("cubic", |t| t * t * t),
    ("quart", |t| t * t * t * t),
    ("expo", |t| (libm::exp2(10.0 * t) - 1.0) / 1023.0),
    // It first undershoots by a tenth.
    ("back", |t| t * t * (2.7 * t - 1.7)),
    ("elastic", |t| (libm::exp2(10.0 * t) - 1.0) / 1023.0 * libm::cos((1.0 - t) * TAU / 0.3)),
    ("bounce", bounce),
];

const DIRECTIONS: [(&str, Direction); 3] =
    [("in", Direction::In), ("out", Direction::Out), ("in_out", Direction::InOut)];

#[derive(Clone, Copy)]
enum Direction {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy)]
pub struct Easing {
    curve: Curve,
    direction: Direction,
}

impl Easing {
    pub const LINEAR: Self = Self { curve: |t| t, direction: Direction::In };

    pub fn all() -> impl Iterator<Item = (String, Self)> {
        let named = |(name, curve)| {
            DIRECTIONS.map(|(way, direction)| (format!("{name}_{way}"), Self { curve, direction }))
        };
        [("linear".to_owned(), Self::LINEAR)].into_iter().chain(CURVES.into_iter().flat_map(named))
    }

    /// `sine_out`, which is also written `out_sine`, `ease_out_sine` and `easeOutSine`. A curve alone eases out. An
    /// error has its help on a second line.
    pub fn named(name: &str) -> Result<Self, String> {
        let usual = name.split_once('_').and_then(|(curve, direction)| {
            let curve = CURVES.iter().find(|known| known.0 == curve)?.1;
            Some(Self { curve, direction: DIRECTIONS.iter().find(|known| known.0 == direction)?.1 })
        });
        usual.map_or_else(|| Self::loosely_named(name), Ok)
    }

    fn loosely_named(name: &str) -> Result<Self, String> {
        let mut rest: String =
            name.to_lowercase().chars().filter(|letter| !"_- ".contains(*letter)).collect();
        if rest == "linear" {
            return Ok(Self::LINEAR);
        }
        let mut take =
            |word: &str| rest.find(word).map(|at| rest.replace_range(at..at + word.len(), "")).is_some();
        let curve = CURVES[1..].iter().find(|(word, _)| take(word)).unwrap_or(&CURVES[0]).1;
        let direction = match (take("in"), take("out")) {
            (true, false) => Direction::In,
            (true, true) => Direction::InOut,
            (false, _) => Direction::Out,
        };
        take("ease");
        (rest.is_empty() && !name.is_empty()).then_some(Self { curve, direction }).ok_or_else(|| {
            let help = did_you_mean(name, Self::all().map(|(name, _)| name))
                .unwrap_or_else(|| format!("there are {}", Self::choices()));
            format!("there is no easing `{name}`\n{help}")
        })
    }

    pub fn choices() -> String {
        format!(
            "`linear`, and `{}` with `_in`, `_out` or `_in_out`",
            CURVES.map(|(name, _)| name).join("`, `")
        )
    }

    #[inline]
    pub fn apply(self, t: f64) -> f64 {
        let curve = self.curve;
        match self.direction {
            Direction::In => curve(t),
            Direction::Out => 1.0 - curve(1.0 - t),
            Direction::InOut if t < 0.5 => curve(2.0 * t) / 2.0,
            Direction::InOut => 1.0 - curve(2.0 - 2.0 * t) / 2.0,
        }
    }
}

/// A ball's arcs, each twice as long as the one before, the last cut at its peak.
fn bounce(t: f64) -> f64 {
    /// In elevenths: where each arc peaks, and half its length.
    const ARCS: [(f64, f64); 4] = [(0.5, 0.5), (2.0, 1.0), (5.0, 2.0), (11.0, 4.0)];
    let height = |(peak, half): (f64, f64)| (half * half - (11.0 * t - peak).powi(2)) / 16.0;
    ARCS.into_iter().map(height).fold(0.0, f64::max)
}

/// Linear interpolation, which gives exactly `to` at a weight of 1.
#[inline(always)]
pub fn lerp(from: f64, to: f64, weight: f64) -> f64 {
    if weight == 1.0 { to } else { from + (to - from) * weight }
}

#[cfg(test)]
mod tests {
    use super::Easing;

    #[test]
    fn every_easing_runs_from_0_to_1_without_a_jump() {
        for (name, _) in Easing::all() {
            let easing = Easing::named(&name).unwrap();
            let values: Vec<_> = (0..=1000).map(|step| easing.apply(f64::from(step) / 1000.0)).collect();
            assert!(values[0].abs() < 1e-12 && (values[1000] - 1.0).abs() < 1e-12, "{name}");
            assert!(values.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.03), "{name}");
        }
    }

    #[test]
    fn a_name_may_be_in_any_usual_order() {
        let at = |name| Easing::named(name).unwrap().apply(0.25);
        assert_eq!(["ease_out_cubic", "out_cubic", "easeOutCubic", "cubic"].map(at), [at("cubic_out"); 4]);
        assert!(Easing::named("").is_err() && Easing::named("cubik_out").is_err());
    }
}
