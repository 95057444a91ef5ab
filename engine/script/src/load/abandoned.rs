//! A closure in a constant holds the unit that holds it, so counting alone would never free such a unit.
//! This finds those that nothing else holds, and empties their values.
//!
//! It follows the unit's values, and counts the handles that it meets. A value with more handles than those
//! is in use elsewhere, with all that it holds. A handle that is missed can only keep a unit alive.

use std::cell::RefCell;
use std::ptr::from_ref;
use std::rc::{Rc, Weak};

use rhai::{Array, Dynamic, Map};
use rustc_hash::FxHashMap;

use crate::value::{Target, peek};
use crate::{Closure, Kind, Settled, Unit, Value};

/// A unit that holds itself.
struct Suspect {
    unit: Weak<Unit>,
    /// How many times, unless a captured variable can change that. With more holders it is surely in use.
    own_holders: Option<usize>,
}

struct Suspects(Vec<Suspect>);

thread_local! {
    /// Units can outlive the VM that loaded them.
    static SUSPECTS: RefCell<Suspects> = const { RefCell::new(Suspects(Vec::new())) };
}

/// Call it when a unit's values are computed, while `unit` is the only handle outside them.
pub(super) fn watch(unit: &Rc<Unit>) {
    SUSPECTS.with_borrow_mut(|suspects| {
        suspects.release_abandoned();
        if Rc::strong_count(unit) > 1 {
            let holdings = Holdings::of(unit);
            let is_fixed = holdings.all.iter().all(|held| held.value.kind() != Kind::Cell);
            let own_holders = is_fixed.then(|| holdings.holders_of(unit).count());
            suspects.0.push(Suspect { unit: Rc::downgrade(unit), own_holders });
        }
    });
}

impl Suspects {
    /// One that goes may have been all that held another.
    fn release_abandoned(&mut self) {
        while self.0.extract_if(.., |suspect| suspect.release()).count() > 0 {}
    }
}

impl Drop for Suspects {
    fn drop(&mut self) {
        self.release_abandoned();
    }
}

impl Suspect {
    /// Whether it is gone now.
    fn release(&self) -> bool {
        let holders = self.unit.strong_count();
        if self.own_holders.is_some_and(|own| holders > own) {
            return false;
        }
        let Some(unit) = self.unit.upgrade() else { return true };
        let holdings = Holdings::of(&unit);
        let unused = || holdings.holders_of(&unit).filter(|held| !held.is_in_use);
        if unused().count() < holders {
            return false;
        }
        values(&unit).for_each(Settled::empty);
        // A closure may have captured the variable that holds it.
        for held in holdings.all.iter().filter(|held| !held.is_in_use) {
            if let Value::Cell(cell) = &held.value {
                cell.set(Value::Unit);
            }
        }
        true
    }
}

fn values(unit: &Unit) -> impl Iterator<Item = &Settled> {
    let constants = unit.constants.iter().map(|(constant, _)| &constant.value);
    constants.chain(unit.fields.iter().map(|field| &field.default))
}

/// The arrays, maps, closures and captured variables that a unit's values lead to, each once.
#[derive(Default)]
struct Holdings {
    all: Vec<Held>,
    by_address: FxHashMap<usize, usize>,
}

struct Held {
    value: Value,
    /// The handles to it that have been met, and `value`.
    known_handles: usize,
    /// Indices of the holdings directly inside it.
    holds: Vec<usize>,
    /// Whether anything but the unit's values leads to it.
    is_in_use: bool,
}

impl Holdings {
    fn of(unit: &Unit) -> Self {
        let mut holdings = Self::default();
        values(unit).filter_map(Settled::get).for_each(|value| _ = holdings.meet(value.clone()));
        // Without recursion, since closures can be chained without end.
        let mut next = 0;
        while let Some(held) = holdings.all.get(next) {
            let inside = directly_inside(&held.value);
            holdings.all[next].holds = inside.into_iter().filter_map(|value| holdings.meet(value)).collect();
            next += 1;
        }
        holdings.mark_those_in_use();
        holdings
    }

    /// Counts a handle, and gives the index of what it holds.
    fn meet(&mut self, value: Value) -> Option<usize> {
        let (address, _) = address_and_handles(&value)?;
        let index = *self.by_address.entry(address).or_insert_with(|| {
            self.all.push(Held { value, known_handles: 1, holds: Vec::new(), is_in_use: false });
            self.all.len() - 1
        });
        self.all[index].known_handles += 1;
        Some(index)
    }

    fn mark_those_in_use(&mut self) {
        let is_held_elsewhere = |held: &Held| {
            address_and_handles(&held.value).is_some_and(|(_, handles)| handles > held.known_handles)
        };
        let mut pending: Vec<_> =
            (0..self.all.len()).filter(|&index| is_held_elsewhere(&self.all[index])).collect();
        while let Some(index) = pending.pop() {
            let held = &mut self.all[index];
            if !std::mem::replace(&mut held.is_in_use, true) {
                pending.extend(&held.holds);
            }
        }
    }

    /// The closures whose code is in that unit. Each holds it once.
    fn holders_of(&self, unit: &Rc<Unit>) -> impl Iterator<Item = &Held> {
        self.all.iter().filter(move |held| {
            let Value::Closure(closure) = &held.value else { return false };
            match &closure.target {
                Target::Closure { function, .. } => Rc::ptr_eq(&function.unit, unit),
                Target::Named { unit: home, .. } => Rc::ptr_eq(home, unit),
            }
        })
    }
}

/// `None` for a value that can hold no closure.
fn address_and_handles(value: &Value) -> Option<(usize, usize)> {
    Some(match value {
        Value::Array(shared) | Value::Map(shared) => (from_ref(shared.whole()).addr(), shared.holders()),
        Value::Closure(closure) => (Rc::as_ptr(closure).addr(), Rc::strong_count(closure)),
        Value::Cell(cell) => (Rc::as_ptr(cell).addr(), Rc::strong_count(cell)),
        _ => return None,
    })
}

fn directly_inside(value: &Value) -> Vec<Value> {
    let mut inside = Vec::new();
    match value {
        Value::Array(shared) | Value::Map(shared) => add_closures(shared.whole(), &mut inside),
        Value::Closure(closure) => inside.extend(closure.captures.iter().chain(&closure.curried).cloned()),
        Value::Cell(cell) => inside.push(cell.get()),
        _ => {}
    }
    inside
}

/// Arrays and maps inside one another have no handles of their own.
fn add_closures(value: &Dynamic, closures: &mut Vec<Value>) {
    if let Some(array) = peek::<Array>(value) {
        array.iter().for_each(|item| add_closures(item, closures));
    } else if let Some(map) = peek::<Map>(value) {
        map.values().for_each(|item| add_closures(item, closures));
    } else {
        closures.extend(peek::<Rc<Closure>>(value).cloned().map(Value::Closure));
    }
}
