//! The standard library. The functions of arrays and maps, and the hot ones of strings, are ours. The rest are Rhai's,
//! which also words the error for arguments that no function takes.

mod arrays;
mod blobs;
pub(crate) mod callbacks;
mod maps;
pub(crate) mod sorting;
mod texts;

use std::ops::{Range, RangeInclusive};

use rhai::{Blob, Dynamic};
use smallvec::SmallVec;

use super::read::length;
use crate::ir::Callee;
use crate::library::functions::Builtin;
use crate::value::size::{check_bytes, check_items};
use crate::{Kind, Result, Text, Value, Vm};

/// Whether one of the arguments after the receiver is a closure, or a function's name, that the function will call.
#[inline]
pub(super) fn has_callback(callee: &Callee, arguments: &[Value]) -> bool {
    callee.takes_callback
        && arguments.get(usize::from(callee.builtin == Some(Builtin::Zip))).is_some_and(|argument| {
            match argument.kind() {
                Kind::Text => callee.builtin != Some(Builtin::IndexOf),
                kind => kind == Kind::Closure,
            }
        })
}

/// Calls a function that may change `receiver`, and may take the other arguments.
#[inline]
pub(super) fn call(vm: &Vm, callee: &Callee, receiver: &mut Value, arguments: &mut [Value]) -> Result<Value> {
    let Some(builtin) = callee.builtin else { return in_rhai(vm, callee, receiver, arguments) };
    let result = match (builtin, &mut *receiver) {
        (_, Value::Array(_) | Value::Map(_)) if has_callback(callee, arguments) => {
            callbacks::call(vm, builtin, receiver, arguments)
        }
        (Builtin::Take, _) if arguments.is_empty() => Ok(Some(receiver.take())),
        (Builtin::ToString | Builtin::ToDebug, _) if arguments.is_empty() => {
            let (mut text, write) = (Text::with_capacity(16), [Vm::write_display, Vm::write_debug]);
            write[usize::from(builtin == Builtin::ToDebug)](vm, &mut text, receiver)
                .map(|()| Some(Value::Text(text)))
        }
        (Builtin::Len, _) if arguments.is_empty() => {
            Ok(length(receiver).map(|length| Value::Int(length as i64)))
        }
        (Builtin::IsEmpty, _) if arguments.is_empty() => {
            Ok(length(receiver).map(|length| Value::Bool(length == 0)))
        }
        (Builtin::ToUpper | Builtin::ToLower, &mut Value::Char(char))
            if char.is_ascii() && arguments.is_empty() =>
        {
            Ok(Some(Value::Char(if builtin == Builtin::ToUpper {
                char.to_ascii_uppercase()
            } else {
                char.to_ascii_lowercase()
            })))
        }
        (_, Value::Array(array)) => arrays::call(vm, &callee.name, builtin, array, arguments),
        (_, Value::Map(map)) => maps::call(vm, builtin, map, arguments),
        (_, Value::Text(text)) => texts::call(vm, builtin, text, arguments),
        _ => receiver
            .as_opaque::<Blob>()
            .map_or(Ok(None), |blob| blobs::call(vm, callee, builtin, &blob, arguments)),
    }?;
    result.map_or_else(|| in_rhai(vm, callee, receiver, arguments), Ok)
}

#[inline(never)]
fn in_rhai(vm: &Vm, callee: &Callee, receiver: &mut Value, arguments: &mut [Value]) -> Result<Value> {
    check_growth(&callee.name, receiver, arguments)?;
    let mut rest = arguments
        .iter_mut()
        .map(|argument| argument.take().into_dynamic())
        .collect::<Result<SmallVec<[_; 4]>>>()?;
    let mut call = |receiver: &mut Dynamic| {
        vm.call_library(
            &callee.name,
            &mut [receiver].into_iter().chain(&mut rest).collect::<SmallVec<[_; 4]>>(),
        )
    };
    let result = Value::from(match callee.changes_in_library {
        true => receiver.change_in_rhai(call)?,
        false => call(&mut receiver.clone().into_dynamic()?)?,
    });
    receiver.check_size()?;
    result.check_size()?;
    result.into_item()
}

/// A count that a script gives. It saturates, so that it means the same where a `usize` has 32 bits.
fn count_of(int: i64) -> usize {
    usize::try_from(int.max(0)).unwrap_or(usize::MAX)
}

/// A few functions can make far more than they are given, and must be refused before they try.
fn check_growth(name: &str, receiver: &Value, arguments: &[Value]) -> Result<()> {
    let count = |int: &i64| count_of(*int);
    match (name, receiver, arguments) {
        ("blob", Value::Int(length), _) | ("pad", _, [Value::Int(length), _]) => check_items(count(length)),
        ("replace", Value::Text(text), [Value::Text(sought), Value::Text(substitute)])
            if sought.is_empty() =>
        {
            check_bytes((text.char_count() + 1).saturating_mul(substitute.len()))
        }
        _ => Ok(()),
    }
}

/// Where a function starts among that many items. A negative `start` counts from the end.
fn offset(length: usize, start: i64) -> usize {
    (if start < 0 { start + length as i64 } else { start }).clamp(0, length as i64) as usize
}

/// The start and the count that a range, or two integers, give.
fn start_and_count(arguments: &[Value]) -> Option<(i64, i64)> {
    let between = |start: i64, end: i64| (start.max(0), end.saturating_sub(start.max(0)));
    match arguments {
        &[Value::Int(start), Value::Int(count)] => Some((start, count)),
        [range] if let Some(range) = range.as_opaque::<Range<i64>>() => Some(between(range.start, range.end)),
        [range] => range
            .as_opaque::<RangeInclusive<i64>>()
            .map(|range| between(*range.start(), range.end().saturating_add(1))),
        _ => None,
    }
}

/// Those of that many items that the arguments name.
fn stretch(length: usize, arguments: &[Value]) -> Option<Range<usize>> {
    let (start, count) = start_and_count(arguments)?;
    let start = offset(length, start);
    Some(start..start + count.clamp(0, (length - start) as i64) as usize)
}

/// As [`stretch`], where a start alone means all from there on.
fn stretch_or_tail(length: usize, arguments: &[Value]) -> Option<Range<usize>> {
    if let &[Value::Int(start)] = arguments {
        Some(offset(length, start)..length)
    } else {
        stretch(length, arguments)
    }
}
