//! What one walk through a script learns for the next: what is written to each field and variable, and what each
//! function is given and gives.

use hotfoot_script::ir::{LocalId, Op, Operation, Step};
use hotfoot_script::{Text, Unit};
use rustc_hash::FxHashMap;

use super::script::{Checker, Pass};
use crate::infer::known::{Detail, Known};
use crate::infer::variables::{Effect, Write};

/// A variable, with the function that declares it.
pub(super) type Variable = (usize, usize);

#[derive(Default)]
pub(super) struct Flow {
    pub fields: FxHashMap<Text, Vec<Write>>,
    pub variables: FxHashMap<Variable, Vec<Write>>,
    /// By function.
    pub results: FxHashMap<usize, Known>,
    pub parameters: FxHashMap<Variable, Known>,
}

impl Checker<'_> {
    /// Notes what the operation writes. `variable` is its root, if that is one, and `value` what is assigned or the
    /// last argument.
    pub fn note_write(&mut self, operation: &Operation, variable: Option<Variable>, value: Option<&Known>) {
        let op = &operation.site.op;
        let Some(path) = op.path().filter(|_| self.pass != Pass::Certain && op.changes_root()) else {
            return;
        };
        let write = |steps: &[Step]| {
            let key =
                |step: &Step| if let Step::Member(member) = step { Some(member.name.clone()) } else { None };
            let (path, assigned) =
                (steps.iter().map(key).collect(), value.cloned().unwrap_or_else(Known::anything));
            match op {
                Op::Method(_, callee) => Write::by_method(path, &callee.name, value),
                Op::Assign(_, Some(op)) => Write { path, effect: Effect::Combine(*op, assigned) },
                _ => Write { path, effect: Effect::Assign(assigned) },
            }
        };
        if let Some(variable) = variable {
            self.learnt.variables.entry(variable).or_default().push(write(&path.steps));
        }
        // Any owner may be a node with this script.
        for (at, step) in path.steps.iter().enumerate() {
            if let Step::Member(member) = step
                && self.unit.field(&member.name).is_some()
            {
                self.learnt.fields.entry(member.name.clone()).or_default().push(write(&path.steps[at + 1..]));
            }
        }
    }

    pub fn note_result(&mut self, function: usize, value: Known) {
        let result = self.learnt.results.remove(&function).unwrap_or_else(Known::never).or(value);
        self.learnt.results.insert(function, result);
    }

    /// What a call of this script's function gives.
    pub fn call_own(&mut self, function: usize, arguments: &[Known]) -> Known {
        for (LocalId(id), argument) in self.unit.functions[function].parameters.iter().zip(arguments) {
            // Other scripts may pass anything, so only the kind of number is noted.
            let seen =
                self.learnt.parameters.entry((function, *id)).or_insert_with(|| argument.clone().loosely());
            seen.is_whole &= argument.is_whole;
            seen.is_floating |= argument.is_floating;
        }
        let result = self.flow.results.get(&function).cloned();
        result.map_or_else(Known::anything, |result| result.or_anything().named().widened())
    }

    /// What a field of that script holds. Only a tunable keeps its type for certain.
    pub fn field(&mut self, unit: &Unit, index: usize) -> Known {
        let field = &unit.fields[index];
        let default = field.default.get().map(Known::literal);
        match default {
            Some(default) if field.tunable.is_some() => return Known::of(default.kinds),
            _ if self.pass != Pass::Certain && std::ptr::eq(unit, &**self.unit) => {}
            _ => {
                let is_floating = default.is_some_and(|default| default.is_floating);
                return Known { is_floating, ..self.survey.any_field(&field.name) };
            }
        }
        if let Some(known) = self.fields.get(&index) {
            return known.clone();
        }
        let first =
            default.or_else(|| Some(self.flow.results.get(&field.initialiser)?.clone().or_anything()));
        let first = first.unwrap_or_else(Known::anything);
        let mut known = if self.pass == Pass::Gather {
            first.named()
        } else {
            let mut writes = self.flow.fields.remove(&field.name).unwrap_or_default();
            let modules: Vec<_> =
                super::modules::imported(self.unit).iter().map(|unit| unit.path()).collect();
            writes.extend(self.survey.write_from_outside(&field.name, &modules));
            first.field_after(&writes)
        };
        if matches!(known.detail, Detail::Unset) && self.habits.is_tested(&field.name) {
            known = Known::anything();
        }
        self.fields.insert(index, known.clone());
        known
    }
}
