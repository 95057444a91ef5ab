//! Operators. The common cases are done here; the rest, and every error, is Rhai's.

use std::cmp::Ordering;

use glam::DVec2;
use rhai::{EvalAltResult, Expr, Position};

use super::appending::{append, is_appended_as_text, mix_in, push};
use super::comparisons::{can_be_ordered, cannot_order};
use crate::ir::{BinaryOp, UnaryOp};
use crate::value::tolerance::{relative_difference, vectors_equal};
use crate::{Error, Result, Text, Value, Vm};

#[inline]
pub fn unary(vm: &Vm, op: UnaryOp, value: &Value) -> Result<Value> {
    match (op, value) {
        (UnaryOp::Not, Value::Bool(bool)) => Ok(Value::Bool(!bool)),
        (UnaryOp::Negate, Value::Float(float)) => Ok(Value::Float(-float)),
        (UnaryOp::Negate, Value::Vector(vector)) => Ok(Value::Vector(-*vector)),
        (UnaryOp::Negate, Value::Int(int)) => int.checked_neg().map(Value::Int).ok_or_else(|| {
            EvalAltResult::ErrorArithmetic("integer overflow".to_owned(), Position::NONE).into()
        }),
        (_, other) => {
            vm.call_library(op.symbol(), &mut [&mut other.clone().into_dynamic()?]).map(Value::from)
        }
    }
}

/// It may take `a`, and then grows it in place.
#[inline(never)]
pub fn binary(vm: &Vm, op: BinaryOp, a: &mut Value, b: &Value) -> Result<Value> {
    if let Some(result) = direct(op, a, b) {
        return Ok(result);
    }
    let (is_text_like, is_container) = (is_appended_as_text(a), a.depth() > 0);
    match (op, &mut *a, b) {
        (BinaryOp::Range, &mut Value::Int(from), &Value::Int(to)) => return Ok(Value::opaque(from..to)),
        (BinaryOp::Add, Value::Text(text), _) if is_appended_as_text(b) => vm.write_display(text, b)?,
        (BinaryOp::Add, Value::Array(array), Value::Array(more)) => append(array, more)?,
        (BinaryOp::Add, Value::Map(map), Value::Map(more)) => mix_in(map, more, true)?,
        (BinaryOp::Add, _, Value::Text(_)) if is_text_like => {
            let mut text = Text::with_capacity(32);
            [&*a, b].into_iter().try_for_each(|part| vm.write_display(&mut text, part))?;
            return Ok(Value::Text(text));
        }
        (BinaryOp::Equal | BinaryOp::NotEqual, ..) if is_container || b.depth() > 0 => {
            return Ok(Value::Bool(items_equal(vm, a, b)? == (op == BinaryOp::Equal)));
        }
        (_, a, _) if op.is_ordering() && !can_be_ordered(a, b) => {
            return Err(cannot_order(vm, op.symbol(), a, b));
        }
        _ => return in_rhai(vm, op.symbol(), a, b),
    }
    Ok(a.take())
}

fn in_rhai(vm: &Vm, symbol: &str, a: &Value, b: &Value) -> Result<Value> {
    let result = Value::from(
        vm.call_library(symbol, &mut [&mut a.clone().into_dynamic()?, &mut b.clone().into_dynamic()?])?,
    );
    result.check_size().map(|()| result)
}

/// `==` as arrays and maps apply it to their items: values of types that it does not compare are unequal.
#[inline]
pub(super) fn items_equal(vm: &Vm, a: &Value, b: &Value) -> Result<bool> {
    match direct(BinaryOp::Equal, a, b) {
        Some(Value::Bool(are_equal)) => Ok(are_equal),
        _ => contents_equal(vm, a, b),
    }
}

fn contents_equal(vm: &Vm, a: &Value, b: &Value) -> Result<bool> {
    fn all_equal<'a>(vm: &Vm, pairs: impl Iterator<Item = (&'a Value, Option<&'a Value>)>) -> Result<bool> {
        for (a, b) in pairs {
            vm.watchdog.check()?;
            if !b.map_or(Ok(false), |b| items_equal(vm, a, b))? {
                return Ok(false);
            }
        }
        Ok(true)
    }
    match (a, b) {
        (Value::Array(a), Value::Array(b)) if a.len() == b.len() => {
            all_equal(vm, a.iter().zip(b.iter().map(Some)))
        }
        (Value::Map(a), Value::Map(b)) if a.len() == b.len() => {
            all_equal(vm, a.entries().map(|(key, value)| (value, b.get(&key.value()))))
        }
        _ if a.depth() > 0 || b.depth() > 0 => Ok(false),
        _ => match in_rhai(vm, "==", a, b) {
            Ok(answer) => Ok(matches!(answer, Value::Bool(true))),
            Err(_) if vm.rhai_type_name(a) != vm.rhai_type_name(b) => Ok(false),
            Err(error) => Err(error),
        },
    }
}

/// `target op= operand`, in place.
#[inline]
pub fn apply(vm: &Vm, op: BinaryOp, target: &mut Value, operand: Value) -> Result<()> {
    if let (BinaryOp::Add, Value::Text(text), Value::Text(_)) = (op, &mut *target, &operand) {
        return vm.write_display(text, &operand);
    }
    match direct(op, target, &operand) {
        Some(result) => {
            target.set(result);
            operand.discard();
            Ok(())
        }
        None => apply_slowly(vm, op, target, operand),
    }
}

#[inline(never)]
fn apply_slowly(vm: &Vm, op: BinaryOp, target: &mut Value, operand: Value) -> Result<()> {
    match (op, &mut *target, &operand) {
        (BinaryOp::Add, Value::Text(text), _) if is_appended_as_text(&operand) => {
            return vm.write_display(text, &operand);
        }
        (BinaryOp::Add, Value::Array(array), Value::Array(more)) => return append(array, more),
        (BinaryOp::Add, Value::Array(array), _) => return push(array, operand),
        (BinaryOp::Add, Value::Map(map), Value::Map(more)) => return mix_in(map, more, true),
        _ => {}
    }
    // As Rhai does it: with the assigning operator if there is one, else with the plain one. The host's types have
    // only plain operators, and asking for the other is slow.
    if !matches!(target, Value::Other(other) if other.is_variant()) {
        let (symbol, mut operand) = (format!("{}=", op.symbol()), operand.clone().into_dynamic()?);
        match target.change_in_rhai(|target| vm.call_library(&symbol, &mut [target, &mut operand])) {
            Ok(_) => return target.check_size(),
            Err(error) if !matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => return Err(error),
            Err(_) => {}
        }
    }
    *target = binary(vm, op, &mut target.clone(), &operand)?;
    Ok(())
}

#[inline(always)]
pub fn condition(vm: &Vm, value: &Value) -> Result<bool> {
    if let Value::Bool(holds) = *value { Ok(holds) } else { Err(not_a_bool(vm, value.clone())) }
}

/// Rhai's own error for a condition that is not a bool.
#[cold]
fn not_a_bool(vm: &Vm, value: Value) -> Error {
    let test = Expr::And(Box::new([Expr::ThisPtr(Position::NONE)].into_iter().collect()), Position::NONE);
    value
        .into_dynamic()
        .and_then(|mut value| vm.evaluate(&mut value, &test))
        .err()
        .unwrap_or_else(|| "expected a bool".into())
}

/// `None` where it is not a common case, or fails.
#[inline(always)]
fn direct(op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    use Value::{Bool, Char, Node, Text, Unit};
    match (a, b) {
        (Text(a), Text(b)) if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) => equality(op, a == b),
        (Text(a), Text(b)) => ordering(op, a.cmp(b)),
        (Char(a), Char(b)) => ordering(op, a.cmp(b)),
        (Bool(a), Bool(b)) => equality(op, a == b),
        (Node(a), Node(b)) => equality(op, a == b),
        (Unit, other) | (other, Unit) => equality(op, matches!(other, Unit)),
        _ => on_numbers(op, a, b),
    }
}

/// As [`direct`], for numbers and vectors.
#[inline(always)]
pub(crate) fn on_numbers(op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    use Value::{Int, Vector};
    match (a, b) {
        (&Int(a), &Int(b)) => integers(op, a, b),
        _ if let Some((a, b)) = a.as_number().zip(b.as_number()) => floats(op, a, b),
        (Vector(a), Vector(b)) => vectors(op, *a, *b),
        (Vector(a), _) if matches!(op, BinaryOp::Multiply | BinaryOp::Divide) => {
            vectors(op, *a, DVec2::splat(b.as_number()?))
        }
        (_, Vector(b)) if op == BinaryOp::Multiply => vectors(op, DVec2::splat(a.as_number()?), *b),
        _ => None,
    }
}

/// `op` is a comparison.
#[inline(always)]
pub(crate) fn compare_numbers(op: BinaryOp, a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => Some(holds(op, a.cmp(b))),
        _ => Some(compare_floats(op, a.as_number()?, b.as_number()?)),
    }
}

#[inline(always)]
fn integers(op: BinaryOp, a: i64, b: i64) -> Option<Value> {
    let shift = u32::try_from(b).ok();
    let result = match op {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Subtract => a.checked_sub(b),
        BinaryOp::Multiply => a.checked_mul(b),
        BinaryOp::Divide => a.checked_div(b),
        BinaryOp::Remainder => a.checked_rem(b),
        BinaryOp::Power => a.checked_pow(shift?),
        BinaryOp::ShiftLeft => a.checked_shl(shift?),
        BinaryOp::ShiftRight => a.checked_shr(shift?),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        _ => return ordering(op, a.cmp(&b)),
    };
    result.map(Value::Int)
}

#[inline(always)]
fn floats(op: BinaryOp, a: f64, b: f64) -> Option<Value> {
    if op.is_comparison() {
        Some(Value::Bool(compare_floats(op, a, b)))
    } else {
        float_arithmetic(op, a, b).map(Value::Float)
    }
}

#[inline(always)]
pub(crate) fn float_arithmetic(op: BinaryOp, a: f64, b: f64) -> Option<f64> {
    Some(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        BinaryOp::Remainder => a % b,
        BinaryOp::Power => libm::pow(a, b),
        _ => return None,
    })
}

#[inline(always)]
fn compare_floats(op: BinaryOp, a: f64, b: f64) -> bool {
    let difference = relative_difference(a, b);
    match op {
        BinaryOp::Greater => difference > f64::EPSILON,
        BinaryOp::GreaterOrEqual => difference > -f64::EPSILON,
        BinaryOp::Less => difference < -f64::EPSILON,
        BinaryOp::LessOrEqual => difference < f64::EPSILON,
        _ => (difference.abs() <= f64::EPSILON) == (op == BinaryOp::Equal),
    }
}

#[inline(always)]
fn vectors(op: BinaryOp, a: DVec2, b: DVec2) -> Option<Value> {
    Some(Value::Vector(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        _ => return equality(op, vectors_equal(a, b)),
    }))
}

#[inline(always)]
fn ordering(op: BinaryOp, order: Ordering) -> Option<Value> {
    op.is_comparison().then(|| Value::Bool(holds(op, order)))
}

#[inline(always)]
fn holds(comparison: BinaryOp, order: Ordering) -> bool {
    match comparison {
        BinaryOp::Less => order.is_lt(),
        BinaryOp::LessOrEqual => order.is_le(),
        BinaryOp::Greater => order.is_gt(),
        BinaryOp::GreaterOrEqual => order.is_ge(),
        _ => order.is_eq() == (comparison == BinaryOp::Equal),
    }
}

#[inline(always)]
fn equality(op: BinaryOp, equal: bool) -> Option<Value> {
    matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
        .then_some(Value::Bool(equal == (op == BinaryOp::Equal)))
}

impl Vm {
    /// Whether `==` holds.
    pub fn are_equal(&self, a: &Value, b: &Value) -> Result<bool> {
        Ok(matches!(binary(self, BinaryOp::Equal, &mut a.clone(), b)?, Value::Bool(true)))
    }
}
