//! Formatting numbers as text: fixed decimals and zero padding.

use hotfoot_script::api::Availability;
use hotfoot_script::{Api, Vm};

/// More digits than a float or an integer has.
const MAX_DIGITS: usize = 100;

fn digit_count(digits: i64) -> Result<usize, String> {
    let count = usize::try_from(digits).ok().filter(|&count| count <= MAX_DIGITS);
    count.ok_or_else(|| format!("`digits` must be from 0 to {MAX_DIGITS}, not {digits}"))
}

/// Halves go away from zero, as in `round`, and what rounds to zero has no sign.
fn to_fixed(x: f64, digits: usize) -> String {
    // Rust rounds the exact value, and sends a tie to the even digit.
    let is_tie = libm::fmod(libm::scalbn(x.abs(), digits as i32), 1.0) == 0.5;
    let text = format!("{:.digits$}", if is_tie { x.abs().next_up() } else { x.abs() });
    if x < 0.0 && text.contains(|digit| !matches!(digit, '0' | '.')) { format!("-{text}") } else { text }
}

pub(super) fn declare(api: &mut Api) {
    api.section("Numbers as text", Availability::Constants);
    let help = "Rounded to that many digits after the point: `to_fixed(2.5, 2)` is `\"2.50\"`.";
    api.function("to_fixed(x, digits)", help, |_: &Vm, x: f64, digits: i64| {
        digit_count(digits).map(|digits| to_fixed(x, digits))
    });
    let help = "With zeros in front, up to that many digits: `to_padded(7, 2)` is `\"07\"`.";
    api.function("to_padded(x, digits)", help, |_: &Vm, x: i64, digits: i64| {
        digit_count(digits).map(|digits| format!("{x:0width$}", width = digits + usize::from(x < 0)))
    });
}
