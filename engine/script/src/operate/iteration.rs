//! The state of a `for` loop, which is three values: what it goes through, a cursor, and how many items are left.
//!
//! The first is an array, a string, the step of a range of integers, or one of Rhai's iterators.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::ir::{BinaryOp, Op, Site};
use crate::{Result, Value, Vm};

#[derive(Clone)]
struct RhaiItems(Rc<RefCell<Box<dyn Iterator<Item = Result<Dynamic>>>>>);

/// The operands are the items, or with a site those of the operation that would make a range. It may take them.
pub fn start(vm: &Vm, range: Option<&Site>, operands: &mut [Value]) -> Result<[Value; 3]> {
    let is_inclusive = range.is_some_and(|site| matches!(site.op, Op::Binary(BinaryOp::RangeInclusive)));
    let items = match (range, &mut *operands) {
        (None, _) => operands[0].take(),
        (_, &mut [Value::Int(from), Value::Int(to)]) => {
            return Ok(counting(from, i128::from(to) + i128::from(is_inclusive), 1));
        }
        (_, &mut [Value::Int(from), Value::Int(to), Value::Int(step)]) if step != 0 => {
            return Ok(counting(from, to.into(), step));
        }
        (Some(site), [root, rest @ ..]) if site.op.path().is_some() => {
            super::operate(vm, site, root, rest).map_err(|error| vm.fault.at(error, site.position))?
        }
        (Some(site), all) => super::operate(vm, site, &mut Value::Unit, all)
            .map_err(|error| vm.fault.at(error, site.position))?,
    };
    if let Some(range) = items.as_opaque::<Range<i64>>() {
        return Ok(counting(range.start, range.end.into(), 1));
    }
    if let Some(range) = items.as_opaque::<RangeInclusive<i64>>() {
        return Ok(counting(*range.start(), i128::from(*range.end()) + 1, 1));
    }
    let (items, left) = match items {
        Value::Array(ref array) => (items.clone(), array.len()),
        Value::Text(ref text) => (items.clone(), text.char_count()),
        Value::Other(_) if let Some(iterator) = vm.iterate(items.into_dynamic()?) => {
            (Value::opaque(RhaiItems(Rc::new(RefCell::new(iterator)))), 1)
        }
        _ => return Err(EvalAltResult::ErrorFor(Position::NONE).into()),
    };
    Ok([items, Value::Int(0), Value::Int(left as i64)])
}

/// The count is unsigned.
fn counting(from: i64, end: i128, step: i64) -> [Value; 3] {
    let distance = (end - i128::from(from)) * i128::from(step.signum());
    let distance = u64::try_from(distance.max(0)).unwrap_or(u64::MAX);
    [Value::Int(step), Value::Int(from), Value::Int(distance.div_ceil(step.unsigned_abs()) as i64)]
}

/// Gives whether there was another item.
#[inline(always)]
pub fn next(state: &mut [Value], item: &mut Value) -> Result<bool> {
    let [items, Value::Int(cursor), Value::Int(left), ..] = state else { return Ok(false) };
    if *left == 0 {
        return Ok(false);
    }
    let (value, step) = match items {
        &mut Value::Int(step) => (Value::Int(*cursor), step),
        Value::Array(array) => (array[*cursor as usize].clone(), 1),
        Value::Text(text) => {
            let char = text[*cursor as usize..].chars().next().unwrap_or_default();
            (Value::Char(char), char.len_utf8() as i64)
        }
        other => return next_in_rhai(other, item),
    };
    (*cursor, *left) = (cursor.wrapping_add(step), left.wrapping_sub(1));
    item.set(value);
    Ok(true)
}

/// If the state is that of one of Rhai's iterators, puts the items that are left in an array.
pub(super) fn collect_rest(vm: &Vm, state: &mut [Value]) -> Result<()> {
    if state[0].as_opaque::<RhaiItems>().is_none() {
        return Ok(());
    }
    let (mut rest, mut item) = (crate::Array::default(), Value::Unit);
    while next_in_rhai(&state[0], &mut item)? {
        vm.watchdog.check()?;
        super::appending::push(&mut rest, item.take())?;
    }
    let left = Value::Int(rest.len() as i64);
    state[..3].clone_from_slice(&[Value::Array(rest), Value::Int(0), left]);
    Ok(())
}

#[inline(never)]
fn next_in_rhai(items: &Value, item: &mut Value) -> Result<bool> {
    let next = items.as_opaque::<RhaiItems>().and_then(|items| items.0.borrow_mut().next());
    Ok(next.transpose()?.map(|value| item.set(value.into())).is_some())
}
