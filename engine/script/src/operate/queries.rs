//! Library functions that read a part of an array, map or blob. Rhai's own take it by `&mut`, for which a
//! shared one would have to be copied whole.

use std::ops::{Range, RangeInclusive};

use rhai::{Array, Blob, Dynamic, Map};

use super::arrays;
use super::operators::direct;
use crate::ir::{BinaryOp, Callee};
use crate::library::functions::Shortcut;
use crate::value::{Key, peek};
use crate::{Result, Shared, Slot, Value, Vm};

/// `None` leaves the call to Rhai.
#[inline]
pub(super) fn ask(vm: &Vm, callee: &Callee, container: &Shared, arguments: &[Slot]) -> Option<Result<Value>> {
    let (array, map) = (peek::<Array>(container.get()), peek::<Map>(container.get()));
    let blob = || peek::<Blob>(container.get());
    let length = || array.map(Vec::len).or(map.map(Map::len)).or_else(|| blob().map(Vec::len));
    Some(Ok(match (callee.shortcut?, arguments.first().map(Slot::get)) {
        (Shortcut::Length, _) => Value::Int(length()? as i64),
        (Shortcut::IsEmpty, _) => Value::Bool(length()? == 0),
        (Shortcut::Contains, Some(Value::Text(key))) if let Some(map) = map => {
            Value::Bool(Key::of(&key).find(map).is_some())
        }
        (Shortcut::Contains, Some(Value::Int(byte))) if let Some(blob) = blob() => {
            Value::Bool(blob.contains(&(byte as u8)))
        }
        (Shortcut::Contains, Some(sought)) => match arrays::contains(array?, &sought) {
            Some(is_there) => Value::Bool(is_there),
            None => return Some(position(vm, container, &sought, 0).map(|at| Value::Bool(at >= 0))),
        },
        (Shortcut::EachItem(_) | Shortcut::IndexFrom, Some(sought)) if callee.name == "index_of" => {
            let start = arguments.get(1).map_or(Some(0), Slot::as_int)?;
            return Some(position(vm, container, &sought, offset(array?.len(), start)).map(Value::Int));
        }
        (Shortcut::Get, Some(Value::Text(key))) => {
            Key::of(&key).find(map?).cloned().map(Value::from).unwrap_or_default()
        }
        (Shortcut::Get, Some(Value::Int(index))) => {
            let index = if index < 0 { index + length()? as i64 } else { index };
            let index = usize::try_from(index).unwrap_or(usize::MAX);
            match array {
                Some(array) => array.get(index).cloned().map(Value::from).unwrap_or_default(),
                None => Value::Int(blob()?.get(index).map_or(0, |&byte| byte.into())),
            }
        }
        (Shortcut::Keys, _) => Dynamic::from_array(map?.keys().map(Into::into).collect()).into(),
        (Shortcut::Values, _) => Dynamic::from_array(map?.values().cloned().collect()).into(),
        (Shortcut::Extract, Some(first)) => {
            let stretch = stretch(length()?, &first, arguments.get(1))?;
            match array {
                Some(array) => Dynamic::from_array(array[stretch].to_vec()).into(),
                None => Dynamic::from_blob(blob()?[stretch].to_vec()).into(),
            }
        }
        (Shortcut::ParseBytes, Some(first)) if arguments.len() == 2 || first.as_number().is_none() => {
            let bytes = blob()?[stretch(length()?, &first, arguments.get(1))?].iter().take(size_of::<i64>());
            let mut bytes = Dynamic::from_blob(bytes.copied().collect());
            let whole = &mut [&mut bytes, &mut Dynamic::from_int(0), &mut Dynamic::from_int(i64::MAX)];
            return Some(vm.call_library(&callee.name, false, whole).map(Value::from));
        }
        _ => return None,
    }))
}

/// The index of an array's first item from `start` on that equals `sought`, or -1.
fn position(vm: &Vm, array: &Shared, sought: &Value, start: usize) -> Result<i64> {
    for (index, item) in (start..).map_while(|index| Some((index, array.item(index)?))) {
        let is_it = match direct(BinaryOp::Equal, &item, sought) {
            Some(answer) => matches!(answer, Value::Bool(true)),
            None => {
                let mut alone = Dynamic::from_array(vec![item.into_dynamic()]);
                let arguments = &mut [&mut alone, &mut sought.clone().into_dynamic()];
                vm.call_library("contains", false, arguments)?.as_bool() == Ok(true)
            }
        };
        if is_it {
            return Ok(index as i64);
        }
    }
    Ok(-1)
}

/// A negative `start` counts from the end.
fn offset(length: usize, start: i64) -> usize {
    (if start < 0 { start + length as i64 } else { start }).clamp(0, length as i64) as usize
}

/// What `extract` takes: a range, or a start and perhaps a count.
fn stretch(length: usize, first: &Value, count: Option<&Slot>) -> Option<Range<usize>> {
    let between = |start: i64, end: i64| (start.max(0), end.saturating_sub(start.max(0)));
    let (start, count) = match (first, count) {
        (&Value::Int(start), _) => (start, count.map_or(Some(i64::MAX), Slot::as_int)?),
        (_, Some(_)) => return None,
        _ if let Some(range) = first.as_opaque::<Range<i64>>() => between(range.start, range.end),
        _ => first
            .as_opaque::<RangeInclusive<i64>>()
            .map(|range| between(*range.start(), range.end().saturating_add(1)))?,
    };
    let start = offset(length, start);
    Some(start..start + count.clamp(0, (length - start) as i64) as usize)
}
