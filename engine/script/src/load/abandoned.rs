//! A closure in a constant holds the unit that holds it, so counting alone would never free such a unit.
//! This finds those that nothing else holds, and empties their values.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::value::Target;
use crate::vm::Holdings;
use crate::{Kind, Settled, Unit, Value};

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
            let holdings = Holdings::of_unit(unit);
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
        let holdings = Holdings::of_unit(&unit);
        let unused = || holdings.holders_of(&unit).filter(|held| !held.is_in_use);
        if unused().count() < holders {
            return false;
        }
        values(&unit).for_each(Settled::empty);
        holdings.empty_unused_cells();
        true
    }
}

fn values(unit: &Unit) -> impl Iterator<Item = &Settled> {
    let constants = unit.constants.iter().map(|(constant, _)| &constant.value);
    constants.chain(unit.fields.iter().map(|field| &field.default))
}

impl Holdings {
    fn of_unit(unit: &Unit) -> Self {
        Self::of(values(unit).filter_map(Settled::get))
    }

    /// The closures whose code is in that unit. Each holds it once.
    fn holders_of(&self, unit: &Rc<Unit>) -> impl Iterator<Item = &crate::vm::Held> {
        self.all.iter().filter(move |held| {
            let Value::Closure(closure) = &held.value else { return false };
            match &closure.target {
                Target::Closure { function, .. } => Rc::ptr_eq(&function.unit, unit),
                Target::Named { unit: home, .. } => Rc::ptr_eq(home, unit),
            }
        })
    }
}
