//! Validation of the values that setters and script functions are given.

use glam::DVec2;

use crate::Value;
use crate::value::not_finite;

#[inline]
pub fn finite(number: f64) -> Result<f64, String> {
    if number.is_finite() { Ok(number) } else { Err(not_finite(&number.into())) }
}

#[inline]
pub fn finite_vector(vector: DVec2) -> Result<DVec2, String> {
    #[cold]
    fn error(x: f64, y: f64) -> String {
        not_finite(&DVec2::new(x, y).into())
    }
    // Infinity or NaN times 0 is NaN. Unlike `is_finite`, this test stays in floating-point registers.
    if (vector * 0.0).element_sum() == 0.0 { Ok(vector) } else { Err(error(vector.x, vector.y)) }
}

pub fn positive(number: f64) -> Result<f64, String> {
    if finite(number)? > 0.0 { Ok(number) } else { Err(format!("it must be above 0, not {number}")) }
}

pub fn not_negative(number: f64) -> Result<f64, String> {
    if finite(number)? >= 0.0 { Ok(number) } else { Err(format!("it must be 0 or more, not {number}")) }
}

pub fn within(number: f64, min: f64, max: f64) -> Result<f64, String> {
    if (min..=max).contains(&finite(number)?) {
        Ok(number)
    } else {
        Err(format!("it must be from {min} to {max}, not {number}"))
    }
}

/// The index of a choice (an enum value) among its names.
pub fn choice(value: &Value, names: &[&str]) -> Result<usize, String> {
    let index = value.as_text().and_then(|text| names.iter().position(|name| *name == &**text));
    index.ok_or_else(|| format!("{value} is not one of {names:?}"))
}

/// What [`Tree::named_by`](crate::Tree::named_by) takes.
pub fn node_or_path(value: Value) -> Result<Value, String> {
    match value {
        Value::Nothing | Value::Text(_) | Value::Node(_) => Ok(value),
        other => Err(format!("expected a node or its path, found {}", other.describe())),
    }
}
