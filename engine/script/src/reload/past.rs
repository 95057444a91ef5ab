//! What keeping old states asks of the VM: running their ticks again on the code that they had.

use std::rc::{Rc, Weak};

use hotfoot_problem::Place;

use crate::{FunctionRef, Unit, Value, Vm};

/// Which code stands in for each replaced version of a script, and for its closures.
pub struct Replacements(Vec<Replaced>);

struct Replaced {
    unit: Weak<Unit>,
    replacement: Option<Rc<Unit>>,
    /// By function.
    successors: Vec<Option<(FunctionRef, Rc<[usize]>)>>,
}

impl Vm {
    pub fn replacements(&self) -> Replacements {
        let replaced = |unit: Rc<Unit>| Replaced {
            unit: Rc::downgrade(&unit),
            replacement: unit.replacement.borrow().clone(),
            successors: unit.functions.iter().map(|function| function.successor.borrow().clone()).collect(),
        };
        Replacements(self.retired.borrow().iter().filter_map(Weak::upgrade).map(replaced).collect())
    }

    /// Takes back, or does again, each [`Vm::replace_unit`] since they were taken. Only between calls.
    pub fn set_replacements(&self, replacements: &Replacements) {
        let retired: Vec<_> = self.retired.borrow().iter().filter_map(Weak::upgrade).collect();
        for unit in &retired {
            let known = replacements.0.iter().find(|known| known.unit.as_ptr() == Rc::as_ptr(unit));
            unit.replacement.replace(known.and_then(|known| known.replacement.clone()));
            for (index, function) in unit.functions.iter().enumerate() {
                function.successor.replace(known.and_then(|known| known.successors[index].clone()));
            }
        }
        self.bindings.borrow_mut().retain(|_, binding| binding.unit.replacement.borrow().is_none());
    }

    /// Where the closures are written that fields and `held` lead to. Any others are only in snapshots.
    pub fn closures_in_use(&self, held: impl Iterator<Item = Value>) -> Vec<Place> {
        let mut places = Vec::new();
        self.visit_reachable(held.collect(), |value| {
            if let Value::Closure(closure) = value
                && let place = self.place_of(closure)
                && !places.contains(&place)
            {
                places.push(place);
            }
        });
        places
    }
}
