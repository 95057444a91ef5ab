//! Data flow: what one pass over a script records for the next. That is the writes to each field and variable, and each
//! function's argument and return types.

use hotfoot_script::Kind;
use hotfoot_script::Unit;
use hotfoot_script::ir::{LocalId, Op, Operation, Step};
use hotfoot_script::unit::Referent;

use super::pass::{Pass, VariableId};
use super::script::Checker;
use crate::infer::inferred_type::{InferredType, TypeDetail};
use crate::infer::variables::{Effect, Write};

impl Checker<'_> {
    /// Records what the operation writes. `variable` is the root of its path, if that is a variable, and `value` is the
    /// assigned value or the last argument.
    pub fn record_write(
        &mut self,
        operation: &Operation,
        variable: Option<VariableId>,
        value: Option<&InferredType>,
    ) {
        let op = &operation.site.op;
        let Some(path) = op.path().filter(|_| self.pass != Pass::Certain && op.changes_root()) else {
            return;
        };
        let write = |steps: &[Step]| {
            let key =
                |step: &Step| if let Step::Member(member) = step { Some(member.name.clone()) } else { None };
            let (path, assigned) =
                (steps.iter().map(key).collect(), value.cloned().unwrap_or_else(InferredType::any));
            match op {
                Op::Method(_, callee) => Write::by_method(path, &callee.name, value),
                Op::Assign(_, Some(op)) => Write { path, effect: Effect::Combine(*op, assigned) },
                _ => Write { path, effect: Effect::Assign(assigned) },
            }
        };
        if let Some(variable) = variable {
            self.next_flow.variables.entry(variable).or_default().push(write(&path.steps));
        }
        // Any object along the path may be a node with this script.
        for (at, step) in path.steps.iter().enumerate() {
            if let Step::Member(member) = step
                && self.unit.field(&member.name).is_some()
            {
                self.next_flow
                    .fields
                    .entry(member.name.clone())
                    .or_default()
                    .push(write(&path.steps[at + 1..]));
            }
        }
    }

    pub fn record_return(&mut self, function: usize, value: InferredType) {
        let result = self.next_flow.results.remove(&function).unwrap_or_else(InferredType::never).or(value);
        self.next_flow.results.insert(function, result);
    }

    /// Records a call of one of this script's functions, and returns its inferred return type.
    pub fn call_own(&mut self, function: usize, arguments: &[InferredType]) -> InferredType {
        if self.unit.is_inherited(function) {
            return InferredType::any();
        }
        for (LocalId(id), argument) in self.unit.functions[function].parameters.iter().zip(arguments) {
            // Other scripts may pass anything, so only hints are recorded.
            let seen = self
                .next_flow
                .parameters
                .entry((function, *id))
                .or_insert_with(|| argument.clone().hints_only());
            seen.int_hint &= argument.int_hint;
            seen.float_hint |= argument.float_hint;
            if argument.truncating_division().is_some() {
                seen.detail = argument.detail.clone();
            }
        }
        // An heir's replacement may give anything.
        let result = match self.unit.functions[function].waits {
            _ if self.resolver.is_extended() => None,
            true => Some(InferredType::with(Kind::Handle, TypeDetail::Handle("task".into()))),
            false => self.flow.results.get(&function).cloned(),
        };
        result.map_or_else(InferredType::any, |result| result.or_any().named().widened())
    }

    /// The inferred type of a script's field. Only a tunable's type is certain.
    pub fn field(&mut self, unit: &Unit, index: usize) -> InferredType {
        let field = &unit.fields[index];
        let default = field.default.get().map(InferredType::literal);
        let is_inherited = unit.base.as_ref().is_some_and(|base| index < base.fields.len());
        match default {
            Some(default) if field.names() == Some(Referent::Node) => return default.as_followed_paths(),
            Some(default) if field.tunable.is_some() => return InferredType::of(default.kinds),
            // What a base or an heir writes to it is not seen here.
            _ if self.pass != Pass::Certain
                && std::ptr::eq(unit, &**self.unit)
                && !is_inherited
                && !self.resolver.is_extended() => {}
            _ => {
                let is_floating = default.is_some_and(|default| default.float_hint);
                return InferredType { float_hint: is_floating, ..self.resolver.any_field(&field.name) };
            }
        }
        if let Some(inferred) = self.fields.get(&index) {
            return inferred.clone();
        }
        let first = default.or_else(|| Some(self.flow.results.get(&field.initializer)?.clone().or_any()));
        let first = first.unwrap_or_else(InferredType::any);
        let mut inferred = if self.pass == Pass::Gather {
            first.named()
        } else {
            let mut writes = self.flow.fields.remove(&field.name).unwrap_or_default();
            let modules: Vec<_> =
                super::modules::imported(self.unit).iter().map(|unit| unit.path()).collect();
            writes.extend(self.resolver.write_from_outside(&field.name, &modules));
            first.field_after_writes(&writes)
        };
        if matches!(inferred.detail, TypeDetail::Unset) && self.hints.is_tested(&field.name) {
            inferred = InferredType::any();
        }
        self.fields.insert(index, inferred.clone());
        inferred
    }
}
