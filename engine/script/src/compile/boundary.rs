//! The functions that machine code calls.
//!
//! Each relies on the same promises, which the emitter keeps: a pointer is to a live value of its type,
//! because the version's unit or binding holds it; a `frame` is a slot of the VM's stack that takes the
//! result, with the operands after it and nothing in use beyond those. `false` means that an error is held
//! in the VM's fault. A panic becomes such an error, so none unwinds into machine code.
#![allow(unsafe_code)]

use std::cell::RefCell;
use std::rc::Rc;

use rhai::{Dynamic, EvalAltResult, Position};

use crate::ir::{BinaryOp, Callee, Member, Path, Site};
use crate::operate::{self, Walk};
use crate::vm::{Version, deliver};
use crate::{Instance, Result, Slot, Value, Vm};

#[inline(always)]
fn empty(slots: &[Slot]) {
    slots.iter().filter(|slot| slot.kind().owns()).for_each(|slot| slot.set(Value::Unit));
}

pub(super) fn pack(position: Position) -> i64 {
    (position.line().unwrap_or(0) << 16 | position.position().unwrap_or(0)) as i64
}

fn unpack(position: usize) -> Position {
    if position >> 16 == 0 { Position::NONE } else { Position::new((position >> 16) as u16, position as u16) }
}

/// `root` is a local, or the slot after the operands.
pub(super) unsafe extern "C" fn operate(
    vm: &Vm,
    site: &Site,
    root: &Slot,
    frame: *const Slot,
    count: usize,
) -> bool {
    // SAFETY: the module's promises.
    let slots = unsafe { vm.stack.claim(frame, count + 2) };
    deliver(vm, &slots[0], || {
        let result = operate::operate(vm, site, root, &slots[1..=count]);
        empty(&slots[1..=count]);
        result
    })
}

pub(super) unsafe extern "C" fn invoke(vm: &Vm, callee: &Callee, frame: *const Slot, count: usize) -> bool {
    // SAFETY: the module's promises.
    let slots = unsafe { vm.stack.claim(frame, 1 + count) };
    deliver(vm, &slots[0], || {
        let result = operate::invoke(vm, callee, &slots[1..]);
        empty(&slots[1..]);
        result
    })
}

/// Follows some of the path's steps, which no index comes before. The first's number is above the end's.
pub(super) unsafe extern "C" fn read(
    vm: &Vm,
    path: &Path,
    steps: usize,
    root: &Slot,
    frame: *const Slot,
    count: usize,
) -> bool {
    // SAFETY: the module's promises. No script runs in a read, so the stack's top is left as it is.
    let slots = unsafe { std::slice::from_raw_parts(frame, 1 + count) };
    deliver(vm, &slots[0], || {
        let result =
            operate::read(root, Walk::new(vm, &path.steps[steps >> 32..steps & 0xffff_ffff], &slots[1..]));
        empty(&slots[1..]);
        result
    })
}

/// The two bits above the operator's number tell which operands to empty afterwards.
pub(super) extern "C" fn binary(vm: &Vm, op: usize, a: &Slot, b: &Slot, result: &Slot) -> bool {
    deliver(vm, result, || {
        // SAFETY: an operator runs no script, so nothing changes the slots while they are read.
        let value = operate::binary(vm, BinaryOp::ALL[op & 0xff].0, unsafe { a.peek() }, unsafe { b.peek() });
        [a, b]
            .into_iter()
            .zip([0x100, 0x200])
            .filter(|(_, bit)| op & bit != 0)
            .for_each(|(slot, _)| slot.set(Value::Unit));
        value
    })
}

pub(super) unsafe extern "C" fn release(first: *const Slot, count: usize) -> bool {
    // SAFETY: the module's promises. Dropping a value does not panic.
    empty(unsafe { std::slice::from_raw_parts(first, count) });
    true
}

pub(super) extern "C" fn make_cell(vm: &Vm, slot: &Slot) -> bool {
    deliver(vm, slot, || Ok(vm.new_cell(slot.take())))
}

pub(super) extern "C" fn read_cell(vm: &Vm, cell: &Slot, result: &Slot) -> bool {
    deliver(vm, result, || operate::read(cell, Walk::new(vm, &[], &[])))
}

pub(super) extern "C" fn require_value(vm: &Vm, this: &Instance, member: &Member, field: usize) -> bool {
    deliver(vm, &Slot::default(), || match this.is_waiting(field) {
        true => Err(operate::not_initialised(vm, this.node(), member)),
        false => Ok(Value::Unit),
    })
}

pub(super) extern "C" fn not_a_bool(vm: &Vm, value: &Slot) -> bool {
    deliver(vm, value, || Err(operate::not_a_bool(vm, value.get())))
}

pub(super) extern "C" fn refuse(vm: &Vm) -> bool {
    vm.fault.hold(vm.watchdog.refusal());
    false
}

/// The held error leaves the function.
pub(super) extern "C" fn leave(vm: &Vm, version: &Version, position: usize) -> bool {
    let error = vm.fault.at(vm.fault.take(), unpack(position));
    vm.fault.leave(&version.function, &error);
    vm.fault.hold(error);
    false
}

/// Puts the held error in `caught`, unless it is one that `try` lets through.
pub(super) extern "C" fn catch(vm: &Vm, position: usize, caught: &Slot) -> bool {
    deliver(vm, caught, || operate::catch(vm, vm.fault.at(vm.fault.take(), unpack(position))))
}

/// A loop's way through anything but an array or a string.
#[derive(Clone)]
struct Items(Rc<RefCell<Box<dyn Iterator<Item = Result<Dynamic>>>>>);

/// Leaves an array or a string as it is, and turns anything else into Rhai's iterator over it.
pub(super) extern "C" fn start_loop(vm: &Vm, items: &Slot) -> bool {
    deliver(vm, items, || match items.take() {
        direct @ (Value::Array(_) | Value::Text(_)) => Ok(direct),
        other => {
            let iterator = vm.iterate(other.into_dynamic()).ok_or(EvalAltResult::ErrorFor(Position::NONE))?;
            Ok(Value::opaque(Items(Rc::new(RefCell::new(iterator)))))
        }
    })
}

/// Puts the next item in `item`, and moves `cursor` on. When there is none it empties `items`.
pub(super) extern "C" fn next_item(vm: &Vm, [items, cursor]: &[Slot; 2], item: &Slot) -> bool {
    deliver(vm, item, || {
        let at = cursor.as_int().unwrap_or(0) as usize;
        let (next, step) = match items.get() {
            Value::Array(array) => (array.item(at), 1),
            Value::Text(text) => {
                text[at..].chars().next().map_or((None, 0), |char| (Some(Value::Char(char)), char.len_utf8()))
            }
            other => (
                other
                    .as_opaque::<Items>()
                    .and_then(|items| items.0.borrow_mut().next())
                    .transpose()?
                    .map(Value::from),
                0,
            ),
        };
        cursor.set(Value::Int((at + step) as i64));
        Ok(next.unwrap_or_else(|| {
            items.set(Value::Unit);
            Value::Unit
        }))
    })
}

/// Replaces the range in `frame` with its start, and puts its end in the next slot.
pub(super) extern "C" fn split_range(vm: &Vm, frame: &[Slot; 2]) -> bool {
    deliver(vm, &frame[0], || {
        let range = frame[0].take();
        let exclusive = range.as_opaque::<std::ops::Range<i64>>().map(|range| (range.start, range.end));
        let inclusive =
            || range.as_opaque::<std::ops::RangeInclusive<i64>>().map(|range| (*range.start(), *range.end()));
        let (start, end) = exclusive.or_else(inclusive).ok_or(EvalAltResult::ErrorFor(Position::NONE))?;
        frame[1].set(Value::Int(end));
        Ok(Value::Int(start))
    })
}

pub(super) extern "C" fn remainder(a: f64, b: f64) -> f64 {
    a % b
}

pub(super) extern "C" fn power(a: f64, b: f64) -> f64 {
    libm::pow(a, b)
}
