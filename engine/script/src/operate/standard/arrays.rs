//! The array functions that take no closure.

use super::{offset, sorting, stretch, stretch_or_tail};
use crate::library::functions::Builtin;
use crate::operate::appending::{append, push};
use crate::operate::operators::items_equal;
use crate::value::index_within;
use crate::value::size::check_items;
use crate::{Array, Result, Value, Vm, limits};

/// `None` where no function takes those arguments.
pub(super) fn call(
    vm: &Vm,
    name: &str,
    builtin: Builtin,
    array: &mut Array,
    arguments: &mut [Value],
) -> Result<Option<Value>> {
    use Builtin::*;
    use Value::Int;
    let length = array.len();
    let count = super::count_of;
    match (builtin, arguments) {
        (Push, [item]) => push(array, item.take())?,
        (Append, [Value::Array(more)]) => append(array, more)?,
        (Insert, [Int(index), item]) => {
            check_items(length + 1)?;
            array.insert(offset(length, *index), item.take().into_item()?);
        }
        (Set, [Int(index), item]) => {
            let item = item.take().into_item()?;
            if let Some(index) = index_within(length, *index) {
                array.update(index, |held| held.set(item));
            }
        }
        (Pad, [Int(wanted), item]) => {
            let (wanted, item) = (count(*wanted), item.take().into_item()?);
            check_items(wanted.saturating_mul(items_within(&item, limits::ITEMS)))?;
            array.extend_with(wanted.saturating_sub(length), &item);
        }
        (Clear, []) => *array = Array::default(),
        (Truncate, [Int(kept)]) => array.truncate(count(*kept)),
        (Chop, [Int(kept)]) => array.splice(0..length.saturating_sub(count(*kept)), &Array::default()),
        (Reverse, []) => array.rearrange().reverse(),
        (Splice, [place @ .., Value::Array(items)]) if let Some(stretch) = stretch(length, place) => {
            check_items(length - stretch.len() + items.len())?;
            array.splice(stretch, items);
        }
        (Sort | SortDesc, []) => sorting::sort(vm, name, array, builtin == SortDesc)?,
        (Dedup, []) => {
            dedup(array, |a, b| vm.watchdog.check().map(|()| items_equal(vm, a, b).unwrap_or(false)))?
        }
        (_, arguments) => return query(vm, name, builtin, array, arguments),
    }
    Ok(Some(Value::Unit))
}

/// The functions that give something.
fn query(
    vm: &Vm,
    name: &str,
    builtin: Builtin,
    array: &mut Array,
    arguments: &[Value],
) -> Result<Option<Value>> {
    use Builtin::*;
    use Value::Int;
    let length = array.len();
    Ok(Some(match (builtin, arguments) {
        (Get, &[Int(index)]) => index_within(length, index).map_or(Value::Unit, |index| array[index].clone()),
        (Pop, []) => array.pop().unwrap_or_default(),
        (Shift, []) => array.shift().unwrap_or_default(),
        (Remove, &[Int(index)]) => {
            index_within(length, index).and_then(|index| array.remove(index)).unwrap_or_default()
        }
        (Contains, [sought]) => Value::Bool(position(vm, array, sought, 0)? >= 0),
        (IndexOf, [sought]) => Int(position(vm, array, sought, 0)?),
        (IndexOf, [sought, Int(start)]) => Int(position(vm, array, sought, offset(length, *start))?),
        (Extract, _) if let Some(stretch) = stretch_or_tail(length, arguments) => {
            Value::Array(array.part(stretch))
        }
        (Split, &[Int(start)]) => Value::Array(drain(array, offset(length, start)..length)),
        (Drain, _) if let Some(stretch) = stretch(length, arguments) => Value::Array(drain(array, stretch)),
        (Retain, _) if let Some(kept) = stretch(length, arguments) => {
            let kept = drain(array, kept);
            Value::Array(std::mem::replace(array, kept))
        }
        (Order | OrderDesc, []) => {
            let mut sorted = array.clone();
            sorting::sort(vm, name, &mut sorted, builtin == OrderDesc)?;
            Value::Array(sorted)
        }
        _ => return Ok(None),
    }))
}

fn drain(array: &mut Array, stretch: std::ops::Range<usize>) -> Array {
    let drained = array.part(stretch.clone());
    array.splice(stretch, &Array::default());
    drained
}

/// Removes each item that is the same as the last one that stayed. After an error the rest all stay.
pub(super) fn dedup(
    array: &mut Array,
    mut are_same: impl FnMut(&Value, &Value) -> Result<bool>,
) -> Result<()> {
    let (mut kept, mut outcome) = (Array::with_capacity(array.len()), Ok(()));
    for item in array.iter() {
        let last = kept.last().filter(|_| outcome.is_ok());
        if last.is_none_or(|last| are_same(last, item).map_err(|error| outcome = Err(error)) != Ok(true)) {
            kept.push(item.clone());
        }
    }
    *array = kept;
    outcome
}

/// The index of the first item from `start` on that equals `sought`, or -1.
fn position(vm: &Vm, array: &Array, sought: &Value, start: usize) -> Result<i64> {
    for (index, item) in array.iter().enumerate().skip(start) {
        vm.watchdog.check()?;
        if items_equal(vm, item, sought)? {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

/// The items at all depths that a copy of the value would have once it is changed, or some number over `most`.
fn items_within(value: &Value, most: usize) -> usize {
    let own = value.as_opaque::<rhai::Blob>().map_or(0, |blob| blob.len());
    let add = |total: usize, item| {
        most.checked_sub(total).map(|left| total + items_within(item, left)).ok_or(total)
    };
    value.inside().iter().try_fold(own, add).unwrap_or_else(|total| total).max(1)
}
