//! Pointing live closures at the new version of their script.

use std::rc::Rc;

use hotfoot_problem::Problem;
use rhai::ImmutableString;

use crate::unit::{Function, Role};
use crate::{FunctionRef, Unit, Vm};

impl Vm {
    /// Points closures and function names from earlier versions of a file at its new version, and frees
    /// the old machine code. Only between calls. Gives a notice for each live closure that keeps old code.
    pub fn replace_unit(&self, old: &Rc<Unit>, new: &Rc<Unit>) -> Vec<Problem> {
        let mut retired = self.retired.borrow_mut();
        retired.retain(|unit| unit.strong_count() > 0);
        retired.push(Rc::downgrade(old));
        let mut notices = Vec::new();
        // Its earliest versions may be from before a rename.
        let is_earlier = |unit: &Rc<Unit>| {
            !Rc::ptr_eq(unit, new) && (unit.path() == old.path() || Rc::ptr_eq(&unit.newest(), old))
        };
        for unit in retired.iter().filter_map(|unit| unit.upgrade()).filter(is_earlier) {
            unit.replacement.replace(Some(new.clone()));
            // Those that are not in use too: going back in time may make them again.
            for (index, function) in
                unit.functions.iter().enumerate().filter(|(_, function)| function.role == Role::Closure)
            {
                let is_in_use = Rc::strong_count(&function.live) > 1;
                let (running, _) = FunctionRef { unit: unit.clone(), index }.newest();
                match self.match_closure(&running, new).and_then(|found| capture_order(function, found)) {
                    Some(successor) => drop(function.successor.replace(Some(successor))),
                    None if is_in_use && Rc::ptr_eq(&running.unit, old) => {
                        notices.push(keeps_old_code(&running))
                    }
                    None => {}
                }
            }
        }
        self.bindings.borrow_mut().retain(|_, binding| !Rc::ptr_eq(&binding.unit, old));
        for binding in self.bindings.borrow().values().chain([&self.nobody.binding]) {
            if binding.versions.borrow().keys().any(|&(unit, _)| unit == old.id) {
                binding.forget_versions();
            }
        }
        notices
    }

    /// A closure is matched within its function: by its code, or else, once those with the same code are
    /// paired off, by the call that it is given to. Either must leave no doubt.
    fn match_closure(&self, old: &FunctionRef, new: &Rc<Unit>) -> Option<FunctionRef> {
        let siblings = |unit: &Rc<Unit>| -> Vec<(usize, u64)> {
            let is_sibling = |&(_, function): &(usize, &Function)| {
                function.role == Role::Closure && function.name == old.name
            };
            unit.functions
                .iter()
                .enumerate()
                .filter(is_sibling)
                .map(|(index, _)| (index, self.fingerprint(unit, index).code))
                .collect()
        };
        let (before, after) = (siblings(&old.unit), siblings(new));
        let code = self.fingerprint(&old.unit, old.index).code;
        let edited = |unit: &Unit, these: &[(usize, u64)], those: &[(usize, u64)]| -> Vec<usize> {
            let unpaired = these.iter().filter(|(_, code)| those.iter().all(|(_, other)| other != code));
            unpaired
                .map(|&(index, _)| index)
                .filter(|&index| unit.functions[index].context == old.context)
                .collect()
        };
        let index = match after.iter().find(|&&(_, other)| other == code) {
            Some(&(index, _)) => index,
            None => match (&*edited(&old.unit, &before, &after), &*edited(new, &after, &before)) {
                ([_], [index]) => *index,
                _ => return None,
            },
        };
        Some(FunctionRef { unit: new.clone(), index })
            .filter(|new| new.parameters.len() == old.parameters.len())
    }
}

/// Where each capture of the new code is among those that closures of `made` hold. `None` if one is not.
fn capture_order(made: &Function, new: FunctionRef) -> Option<(FunctionRef, Rc<[usize]>)> {
    let held =
        |name: &ImmutableString| made.captures.iter().position(|local| made.locals[local.0].name == name);
    let order = new.captures.iter().map(|local| held(&new.locals[local.0].name)).collect::<Option<_>>()?;
    Some((new, order))
}

fn keeps_old_code(closure: &FunctionRef) -> Problem {
    Problem::notice(
        closure.unit.place(closure.position),
        "this closure is still in use, and keeps its old code",
    )
    .with_help(
        "the new file has no sure match for it that captures the same variables; F5 restarts the scene"
            .to_owned(),
    )
}
