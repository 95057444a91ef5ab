//! Pointing live closures at the new version of their script.

use std::rc::Rc;

use hotfoot_problem::Problem;

use crate::Text;
use crate::unit::{Function, Role};
use crate::vm::Binding;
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
                unit.functions.iter().enumerate().filter(|(_, function)| function.role != Role::Initializer)
            {
                let is_in_use = Rc::strong_count(&function.live) > 1;
                let (running, _) = FunctionRef { unit: unit.clone(), index }.newest();
                let found = match function.role {
                    Role::Closure => self.match_closure(&running, new),
                    _ => self.match_function(&running, new),
                };
                match found.and_then(|found| capture_order(function, found)) {
                    Some(successor) => drop(function.successor.replace(Some(successor))),
                    None if is_in_use && Rc::ptr_eq(&running.unit, old) => {
                        notices.push(keeps_old_code(&running))
                    }
                    None => {}
                }
            }
        }
        let replaced: Vec<_> =
            self.bindings.borrow_mut().extract_if(|_, it| Rc::ptr_eq(&it.unit, old)).collect();
        for binding in self.bindings.borrow().values().chain([&self.nobody.binding]) {
            self.pass_on_notes(binding, binding, old);
            binding.forget(old, self.is_in_call());
        }
        for ((_, node_type), binding) in replaced {
            self.pass_on_notes(&binding, &self.binding(new, node_type), old);
        }
        notices
    }

    /// A function that is not edited keeps its notes, and so gets the machine code that it had from the compiler's cache.
    fn pass_on_notes(&self, from: &Binding, to: &Binding, replaced: &Rc<Unit>) {
        let code = |function: &FunctionRef| self.fingerprint(&function.unit, function.index).code;
        for earlier in from.specializations() {
            let (successor, order) = earlier.function.newest();
            let is_heir = match Rc::ptr_eq(&earlier.function.unit, replaced) {
                true => order.is_some() && code(&successor) == code(&earlier.function),
                false => !std::ptr::eq(from, to) && earlier.function.unit.replacement.borrow().is_none(),
            };
            if is_heir {
                to.specialization(&successor).inherit(&earlier);
            }
        }
    }

    /// The function of the same name, or else the one new function that has the same code.
    fn match_function(&self, old: &FunctionRef, new: &Rc<Unit>) -> Option<FunctionRef> {
        let renamed = || {
            let code = self.fingerprint(&old.unit, old.index).code;
            let added = new.named_functions().filter(|(_, it)| old.unit.overloads(&it.name).next().is_none());
            let mut same =
                added.map(|(index, _)| index).filter(|&index| self.fingerprint(new, index).code == code);
            same.next().filter(|_| same.next().is_none())
        };
        let index = new.function(&old.name, old.parameters.len()).or_else(renamed)?;
        Some(new.function_at(index))
    }

    /// A closure is matched within its function: among the closures that have its context, or else, if it has
    /// been moved, by its code.
    fn match_closure(&self, old: &FunctionRef, new: &Rc<Unit>) -> Option<FunctionRef> {
        let siblings = |unit: &Rc<Unit>, name: &str| -> Vec<Sibling> {
            let all = unit.functions.iter().enumerate();
            all.filter(|(_, function)| function.role == Role::Closure && function.name == name)
                .map(|(index, function)| Sibling {
                    index,
                    context: function.context,
                    code: self.fingerprint(unit, index).code,
                })
                .collect()
        };
        let outer = old.unit.overloads(&old.name).find(|&(index, _)| !old.unit.is_inherited(index));
        let outer = outer.and_then(|(index, _)| self.match_function(&old.unit.function_at(index), new));
        // The function around it may have moved to a base.
        let (new, new_name) = outer.as_ref().map_or((new, &old.name), |outer| (&outer.unit, &outer.name));
        let (before, after) = (siblings(&old.unit, &old.name), siblings(new, new_name));
        let code = self.fingerprint(&old.unit, old.index).code;
        let (peers, new_peers) = (in_context(&before, old.context), in_context(&after, old.context));
        let place = peers.iter().position(|peer| peer.index == old.index)?;
        let mut twins = after.iter().filter(|other| other.code == code);
        let found = match align(&peers, &new_peers, place) {
            Alignment::At(found) if found.code == code => found,
            // It is as likely to have moved to a new place as to have been edited.
            Alignment::At(_) if twins.any(|twin| in_context(&before, twin.context).is_empty()) => {
                return None;
            }
            Alignment::At(found) => found,
            Alignment::Gone => *twins.next()?,
            Alignment::Unsure => return None,
        };
        Some(FunctionRef { unit: new.clone(), index: found.index })
            .filter(|new| new.parameters.len() == old.parameters.len())
    }
}

#[derive(Clone, Copy)]
struct Sibling {
    index: usize,
    context: u64,
    code: u64,
}

enum Alignment {
    At(Sibling),
    Gone,
    Unsure,
}

fn in_context(all: &[Sibling], context: u64) -> Vec<Sibling> {
    all.iter().copied().filter(|sibling| sibling.context == context).collect()
}

/// What has become of `before[place]`, among closures that only their code and order tell apart.
fn align(before: &[Sibling], after: &[Sibling], place: usize) -> Alignment {
    let is_same = |(a, b): &(&Sibling, &Sibling)| a.code == b.code;
    let is_within = |few: &[Sibling], many: &[Sibling]| {
        let mut many = many.iter();
        few.iter().all(|one| many.any(|other| other.code == one.code))
    };
    let code = before[place].code;
    if before.len() == after.len() {
        let edited = before.iter().zip(after).filter(|pair| !is_same(pair)).count();
        if edited <= 1 || after[place].code == code {
            return Alignment::At(after[place]);
        }
    }
    let same_start = before.iter().zip(after).take_while(is_same).count();
    let same_end = before.iter().rev().zip(after.iter().rev()).take_while(is_same).count();
    let is_outside_edit = place < same_start || place >= before.len() - same_end;
    if is_outside_edit || is_within(before, after) || is_within(after, before) {
        return after
            .iter()
            .find(|other| other.code == code)
            .map_or(Alignment::Gone, |&it| Alignment::At(it));
    }
    Alignment::Unsure
}

/// Where each capture of the new code is among those that closures of `made` hold. `None` if one is not.
fn capture_order(made: &Function, new: FunctionRef) -> Option<(FunctionRef, Rc<[usize]>)> {
    let held = |name: &Text| made.captures.iter().position(|local| made.locals[local.0].name == name);
    let order = new.captures.iter().map(|local| held(&new.locals[local.0].name)).collect::<Option<_>>()?;
    Some((new, order))
}

fn keeps_old_code(function: &FunctionRef) -> Problem {
    let (what, why) = match function.role {
        Role::Closure => ("this closure".to_owned(), "no sure match for it that captures the same variables"),
        _ => (format!("the callback {}", function.title()), "no function with its name and parameters"),
    };
    Problem::notice(
        function.unit.place(function.position),
        format!("{what} is still in use, and keeps its old code"),
    )
    .with_help(format!("the new file has {why}; F5 restarts the scene"))
}
