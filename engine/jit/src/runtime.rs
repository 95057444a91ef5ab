//! The functions that machine code calls.
//!
//! Each relies on the same promises, which the emitter keeps: a pointer is to a live value of its type, and an array or
//! map that is passed by itself is borrowed unless the function gives one back. No panic unwinds into machine code.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::{from_ref, null};
use std::rc::Rc;

use hotfoot_script::ir::Member;
use hotfoot_script::{
    Array, Error, Key, Map, Node, Result, Shape, Slot, Text, Value, Vm, error_from_panic, fatal,
};

use crate::code::finish;

thread_local! {
    /// The error that machine code is returning with.
    static HELD: Cell<Option<Error>> = const { Cell::new(None) };
}

/// A `()`, which is what a missing key is looked up as.
pub(crate) static MISSING: [u64; 3] = [0; 3];

#[cold]
pub(crate) fn hold(error: Error) {
    HELD.set(Some(error));
}

#[cold]
pub(crate) fn take_error() -> Error {
    HELD.take().unwrap_or_else(|| fatal("an error was lost"))
}

#[inline(always)]
pub(crate) fn catching(work: impl FnOnce() -> Result<()>) -> Result<()> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| Err(error_from_panic(panic)))
}

/// Calls a closure of the emitter's on the values, and drops all but the first `KEPT`.
pub(crate) unsafe extern "C" fn slow_path<F, const KEPT: usize>(
    work: &F,
    vm: &Vm,
    values: *mut Value,
    count: usize,
    result: *mut Value,
) -> u32
where
    F: Fn(&Vm, &mut [Value], &mut Value) -> Result<()>,
{
    // SAFETY: the module's promises.
    unsafe {
        let values = std::slice::from_raw_parts_mut(values, count);
        let status = finish(result, |result| work(vm, values, result));
        values
            .iter_mut()
            .skip(KEPT)
            .filter(|value| value.kind().owns())
            .for_each(|value| value.set(Value::Unit));
        status
    }
}

/// Has a closure that returns its result write it instead.
pub(crate) fn writing(
    work: impl Fn(&Vm, &mut [Value]) -> Result<Value>,
) -> impl Fn(&Vm, &mut [Value], &mut Value) -> Result<()> {
    move |vm, values, result| match &mut *ManuallyDrop::new(work(vm, values)) {
        // A word at a time, from where it was written.
        Ok(value) => {
            result.set(value.take());
            Ok(())
        }
        failed => std::mem::replace(failed, Ok(Value::Unit)).map(drop),
    }
}

pub(crate) extern "C" fn retain(value: &Value) {
    std::mem::forget(value.clone());
}

pub(crate) unsafe extern "C" fn release(value: *mut Value) {
    // SAFETY: the module's promises. The code forgets the value.
    unsafe { value.drop_in_place() };
}

/// Drops a string, an array or a map.
pub(crate) extern "C" fn free<T>(value: T) {
    drop(value);
}

pub(crate) extern "C" fn new_array(length: usize) -> Array {
    Array::of_nothing(length)
}

pub(crate) extern "C" fn new_record(shape: &Rc<Shape>) -> Map {
    Map::of_nothing(shape.clone())
}

/// Makes the array unique, with room for that many more items.
pub(crate) extern "C" fn reserve(mut array: Array, more: usize) -> Array {
    array.reserve(more);
    array
}

pub(crate) extern "C" fn unshare(mut map: Map) -> Map {
    map.unshare();
    map
}

/// Adds the key as the map's last slot.
pub(crate) extern "C" fn add_key(mut map: Map, key: &Value) -> Map {
    Key::of(key).map(|key| map.add_key(key));
    map
}

/// Null for what cannot be a key.
pub(crate) extern "C" fn look_up(map: ManuallyDrop<Map>, key: &Value) -> *const Value {
    map.get(key)
        .map_or_else(|| if Key::of(key).is_some() { MISSING.as_ptr().cast() } else { null() }, from_ref)
}

pub(crate) extern "C" fn look_up_member(map: ManuallyDrop<Map>, member: &Member) -> *const Value {
    map.slot_of_member(member).map_or(MISSING.as_ptr().cast(), |slot| from_ref(&map.slots()[slot]))
}

/// Null if the node has no such field. It stays where it is until a script or the host next runs.
pub(crate) extern "C" fn field_of(vm: &Vm, node: u64, member: &Member) -> *const Slot {
    vm.with_field(Node::from_bits(node), member, from_ref).unwrap_or_default()
}

pub(crate) extern "C" fn slot_of_cell(cell: &Value) -> *const Slot {
    if let Value::Cell(cell) = cell { Rc::as_ptr(cell) } else { null() }
}

pub(crate) extern "C" fn append(mut text: Text, more: ManuallyDrop<Text>) -> Text {
    text.push(&more);
    text
}

pub(crate) extern "C" fn are_equal(a: ManuallyDrop<Text>, b: ManuallyDrop<Text>) -> usize {
    (a == b).into()
}

pub(crate) extern "C" fn remainder(a: f64, b: f64) -> f64 {
    a % b
}

pub(crate) extern "C" fn power(a: f64, b: f64) -> f64 {
    libm::pow(a, b)
}

pub(crate) extern "C" fn exponential(power: f64) -> f64 {
    libm::exp(power)
}

pub(crate) extern "C" fn sine_and_cosine(angle: f64, both: &mut [f64; 2]) {
    *both = libm::sincos(angle).into();
}
