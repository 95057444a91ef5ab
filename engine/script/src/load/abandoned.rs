//! A closure in a constant holds the unit that holds it, so counting alone would never free such a unit.
//! This finds those that nothing else holds, and empties their values.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use rhai::{Array, Dynamic, Map};

use crate::value::{Target, peek};
use crate::{Closure, Settled, Unit, Value};

/// A unit that holds itself, with its counts from when nothing else did.
struct Suspect {
    unit: Weak<Unit>,
    holders_of_unit: usize,
    holders_of_values: usize,
}

struct Suspects(Vec<Suspect>);

thread_local! {
    /// Units can outlive the VM that loaded them.
    static SUSPECTS: RefCell<Suspects> = const { RefCell::new(Suspects(Vec::new())) };
}

/// Call it when a unit's values are computed, while `unit` is the only handle outside them.
pub(crate) fn watch(unit: &Rc<Unit>) {
    let holders_of_unit = Rc::strong_count(unit) - 1;
    SUSPECTS.with_borrow_mut(|suspects| {
        suspects.release_abandoned();
        if holders_of_unit > 0
            && let Some(holders_of_values) = holders_of_values(unit)
        {
            suspects.0.push(Suspect { unit: Rc::downgrade(unit), holders_of_unit, holders_of_values });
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
        let is_abandoned = self.unit.strong_count() <= self.holders_of_unit;
        let Some(unit) = self.unit.upgrade() else { return true };
        if !is_abandoned || holders_of_values(&unit) != Some(self.holders_of_values) {
            return false;
        }
        values(&unit).for_each(Settled::empty);
        true
    }
}

fn values(unit: &Unit) -> impl Iterator<Item = &Settled> {
    let constants = unit.constants.iter().map(|(constant, _)| &constant.value);
    constants.chain(unit.fields.iter().map(|field| &field.default))
}

/// The holders of the unit's own closures and of the arrays and maps around them, summed. `None` where
/// a closure has captured what may hide another.
fn holders_of_values(unit: &Rc<Unit>) -> Option<usize> {
    let count = |value: &Value| match (value, value.shared()) {
        (Value::Closure(closure), _) => holders_of_closure(unit, closure),
        (_, Some(shared)) => holders_within(unit, shared.get())
            .map(|inner| if inner > 0 { inner + shared.holders() } else { 0 }),
        _ => Some(0),
    };
    values(unit).filter_map(Settled::get).map(count).sum()
}

fn holders_within(unit: &Rc<Unit>, value: &Dynamic) -> Option<usize> {
    if let Some(array) = peek::<Array>(value) {
        array.iter().map(|item| holders_within(unit, item)).sum()
    } else if let Some(map) = peek::<Map>(value) {
        map.values().map(|item| holders_within(unit, item)).sum()
    } else {
        peek(value).map_or(Some(0), |closure| holders_of_closure(unit, closure))
    }
}

fn holders_of_closure(unit: &Rc<Unit>, closure: &Rc<Closure>) -> Option<usize> {
    let is_plain = |value: &Value| !value.kind().owns() || matches!(value, Value::Text(_));
    let home = match &closure.target {
        Target::Closure { function, .. } => &function.unit,
        Target::Named { unit, .. } => unit,
    };
    let holders = if Rc::ptr_eq(home, unit) { Rc::strong_count(closure) } else { 0 };
    closure.captures.iter().chain(&closure.curried).all(is_plain).then_some(holders)
}
