//! Operators. The common cases are done here; the rest, and every error, is Rhai's.

use std::cmp::Ordering;

use glam::DVec2;
use rhai::{Dynamic, EvalAltResult, Expr, ImmutableString, Position};

use super::comparisons::{can_be_ordered, cannot_order};
use crate::ir::{BinaryOp, UnaryOp};
use crate::value::size::{check_length, check_size};
use crate::value::tolerance::{relative_difference, vectors_equal};
use crate::{Error, Result, Value, Vm, limits};

pub(super) fn unary(vm: &Vm, op: UnaryOp, value: Value) -> Result<Value> {
    match (op, value) {
        (UnaryOp::Not, Value::Bool(bool)) => Ok(Value::Bool(!bool)),
        (UnaryOp::Negate, Value::Float(float)) => Ok(Value::Float(-float)),
        (UnaryOp::Negate, Value::Vector(vector)) => Ok(Value::Vector(-vector)),
        (UnaryOp::Negate, Value::Int(int)) => int.checked_neg().map(Value::Int).ok_or_else(|| {
            EvalAltResult::ErrorArithmetic("integer overflow".to_owned(), Position::NONE).into()
        }),
        (_, other) => vm.call_library(op.symbol(), false, &mut [&mut other.into_dynamic()]).map(Value::from),
    }
}

#[inline]
pub(crate) fn binary(vm: &Vm, op: BinaryOp, a: &Value, b: &Value) -> Result<Value> {
    match (op, a) {
        (BinaryOp::Add, Value::Text(text)) if matches!(b, Value::Text(_) | Value::Int(_)) => {
            let mut text = text.clone();
            append(vm, &mut text, b).map(|()| Value::Text(text))
        }
        _ => direct(op, a, b).map_or_else(|| binary_in_rhai(vm, op, a.clone(), b.clone()), Ok),
    }
}

#[inline(never)]
pub(crate) fn binary_in_rhai(vm: &Vm, op: BinaryOp, a: Value, b: Value) -> Result<Value> {
    // Rhai's own `**` on floats differs from one platform to the next.
    if (op == BinaryOp::Power || op.is_ordering())
        && let Some(result) = direct(op, &a, &b)
    {
        return Ok(result);
    }
    if op.is_ordering() && !can_be_ordered(&a, &b) {
        return Err(cannot_order(vm, op.symbol(), &a, &b));
    }
    let result = vm.call_library(op.symbol(), false, &mut [&mut a.into_dynamic(), &mut b.into_dynamic()])?;
    check_size(&result)?;
    Ok(result.into())
}

/// `target op= operand`, in place.
#[inline]
pub(super) fn apply(vm: &Vm, op: BinaryOp, target: &mut Value, operand: Value) -> Result<()> {
    if let Some(result) = direct(op, target, &operand) {
        std::mem::replace(target, result).discard();
        operand.discard();
        return Ok(());
    }
    match (op, target) {
        (BinaryOp::Add, Value::Text(text)) if matches!(operand, Value::Text(_) | Value::Int(_)) => {
            append(vm, text, &operand)
        }
        (_, target) => {
            let operand = operand.into_item()?;
            target.change(|target| apply_in_rhai(vm, op, target, operand))
        }
    }
}

/// As Rhai does it: with the assigning operator if there is one, else with the plain one.
pub(super) fn apply_in_rhai(vm: &Vm, op: BinaryOp, target: &mut Dynamic, mut operand: Dynamic) -> Result<()> {
    // The host's types have only plain operators, and asking for the other is slow.
    let assigned = (!target.is_variant())
        .then(|| vm.call_library(&format!("{}=", op.symbol()), true, &mut [target, &mut operand]));
    match assigned {
        Some(Ok(_)) => {}
        Some(Err(error)) if !matches!(*error, EvalAltResult::ErrorFunctionNotFound(..)) => return Err(error),
        _ => *target = vm.call_library(op.symbol(), true, &mut [target, &mut operand])?,
    }
    check_size(target)
}

fn append(vm: &Vm, text: &mut ImmutableString, more: &Value) -> Result<()> {
    match more {
        Value::Text(more) => *text += more,
        _ => *text += vm.display(more),
    }
    check_length(text.len(), limits::TEXT_BYTES, "bytes in a string")
}

/// Rhai's own error for a condition that is not a bool.
#[cold]
pub(crate) fn not_a_bool(vm: &Vm, value: Value) -> Error {
    let test = Expr::And(Box::new([Expr::ThisPtr(Position::NONE)].into_iter().collect()), Position::NONE);
    vm.evaluate(&mut value.into_dynamic(), &test).err().unwrap_or_else(|| "expected a bool".into())
}

/// `None` where it is not a common case, or fails.
#[inline]
pub(super) fn direct(op: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    use Value::{Bool, Char, Float, Int, Node, Text, Unit, Vector};
    match (a, b) {
        (&Int(a), &Int(b)) => integers(op, a, b),
        (&Float(a), &Float(b)) => floats(op, a, b),
        (&Float(a), &Int(b)) => floats(op, a, b as f64),
        (&Int(a), &Float(b)) => floats(op, a as f64, b),
        (&Vector(a), &Vector(b)) => vectors(op, a, b),
        (&Vector(a), Int(_) | Float(_)) if matches!(op, BinaryOp::Multiply | BinaryOp::Divide) => {
            vectors(op, a, DVec2::splat(b.as_number()?))
        }
        (Int(_) | Float(_), &Vector(b)) if op == BinaryOp::Multiply => {
            vectors(op, DVec2::splat(a.as_number()?), b)
        }
        (Text(a), Text(b)) if matches!(op, BinaryOp::Equal | BinaryOp::NotEqual) => {
            equality(op, a.ptr_eq(b) || a == b)
        }
        (Text(a), Text(b)) => ordering(op, a.cmp(b)),
        (Char(a), Char(b)) => ordering(op, a.cmp(b)),
        (Bool(a), Bool(b)) => equality(op, a == b),
        (Node(a), Node(b)) => equality(op, a == b),
        (Unit, other) | (other, Unit) => equality(op, matches!(other, Unit)),
        _ => None,
    }
}

#[inline]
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

#[inline]
fn floats(op: BinaryOp, a: f64, b: f64) -> Option<Value> {
    let difference = || relative_difference(a, b);
    Some(match op {
        BinaryOp::Add => Value::Float(a + b),
        BinaryOp::Subtract => Value::Float(a - b),
        BinaryOp::Multiply => Value::Float(a * b),
        BinaryOp::Divide => Value::Float(a / b),
        BinaryOp::Remainder => Value::Float(a % b),
        BinaryOp::Power => Value::Float(libm::pow(a, b)),
        BinaryOp::Greater => Value::Bool(difference() > f64::EPSILON),
        BinaryOp::GreaterOrEqual => Value::Bool(difference() > -f64::EPSILON),
        BinaryOp::Less => Value::Bool(difference() < -f64::EPSILON),
        BinaryOp::LessOrEqual => Value::Bool(difference() < f64::EPSILON),
        _ => return equality(op, difference().abs() <= f64::EPSILON),
    })
}

#[inline]
fn vectors(op: BinaryOp, a: DVec2, b: DVec2) -> Option<Value> {
    Some(Value::Vector(match op {
        BinaryOp::Add => a + b,
        BinaryOp::Subtract => a - b,
        BinaryOp::Multiply => a * b,
        BinaryOp::Divide => a / b,
        _ => return equality(op, vectors_equal(a, b)),
    }))
}

#[inline]
fn ordering(op: BinaryOp, order: Ordering) -> Option<Value> {
    Some(Value::Bool(match op {
        BinaryOp::Less => order.is_lt(),
        BinaryOp::LessOrEqual => order.is_le(),
        BinaryOp::Greater => order.is_gt(),
        BinaryOp::GreaterOrEqual => order.is_ge(),
        _ => return equality(op, order.is_eq()),
    }))
}

#[inline]
fn equality(op: BinaryOp, equal: bool) -> Option<Value> {
    matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
        .then_some(Value::Bool(equal == (op == BinaryOp::Equal)))
}

impl Vm {
    /// Whether `==` holds.
    pub fn are_equal(&self, a: &Value, b: &Value) -> Result<bool> {
        Ok(matches!(binary(self, BinaryOp::Equal, a, b)?, Value::Bool(true)))
    }
}
