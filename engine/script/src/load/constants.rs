//! What is computed once, at load: constants, tunables, and fields that start the same on every node.

use std::rc::Rc;

use hotfoot_problem::Problem;

use crate::ir::{Expr, ExprKind, Op};
use crate::unit::{Field, Limits, Tunable, Unit};
use crate::{FunctionRef, Kind, Value, Vm};

/// After an error, only what cannot depend on it is computed, so that one run finds the other errors too.
pub(super) fn evaluate(vm: &Vm, unit: &Rc<Unit>, has_imports: bool, problems: &mut Vec<Problem>) {
    let mut is_sound = has_imports && !problems.iter().any(Problem::is_error);
    let may_be_affected = |index: &usize| unit.functions[*index].body.any(&mut may_depend_on_error);
    let compute = |index: usize| match unit.functions[index].body.known_value() {
        Some(value) => Ok(value.clone()),
        None => vm.compute_constant(&FunctionRef { unit: unit.clone(), index }),
    };
    for (constant, index) in &unit.constants {
        if !is_sound && may_be_affected(index) {
            continue;
        }
        match compute(*index) {
            Ok(value) => constant.value.set(value),
            Err(problem) => {
                is_sound = false;
                problems.push(problem);
            }
        }
    }
    for (index, field) in unit.fields.iter().enumerate() {
        if unit.is_inherited(field.initializer) || unit.is_initialized_per_node(field) {
            continue;
        }
        let limits = field.tunable.iter().flat_map(|tunable| &tunable.limit_functions);
        if !is_sound && limits.chain([&field.initializer]).any(may_be_affected) {
            continue;
        }
        // A default that replaces one of a base takes the type of that.
        let replaced = unit.base.as_ref().filter(|base| index < base.fields.len());
        let settled = compute(field.initializer).and_then(|mut default| {
            if let Some(base) = replaced {
                default = vm
                    .fit_field(base, index, default)
                    .map_err(|error| vm.report(&error, || unit.place(field.position)))?;
            }
            if let Some(tunable) = &field.tunable {
                let arguments =
                    tunable.limit_functions.iter().map(|&index| compute(index)).collect::<Result<_, _>>()?;
                settle_limits(vm, field, tunable, &default, arguments)
                    .map_err(|cause| Problem::error(unit.place(field.position), cause))?;
            }
            Ok(default)
        });
        match settled {
            Ok(default) => field.default.set(default),
            Err(problem) => problems.push(problem),
        }
    }
}

impl Unit {
    /// Whether the field's initializer runs for each node, and not once at load.
    pub fn is_initialized_per_node(&self, field: &Field) -> bool {
        field.tunable.is_none() && self.definition(field.initializer).body.any(&mut varies)
    }
}

/// The rewrite leaves an empty block or `()` in place of what is wrong.
fn may_depend_on_error(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Block(all) => all.is_empty(),
        ExprKind::Literal(Value::Unit) => true,
        ExprKind::Constant(constant) => constant.value.get().is_none(),
        _ => varies(expr) || expr.is_await(),
    }
}

/// Whether this could come out otherwise for another node, or do anything else than give a value.
fn varies(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::This | ExprKind::Literal(Value::Handle(_)) => true,
        ExprKind::Operation(operation) => match &operation.site.op {
            Op::Closure(_) | Op::FunctionNamed { .. } | Op::CallScript(_) | Op::GlobalNode(_) => true,
            Op::Call(callee) | Op::Method(_, callee) => {
                let may_run_script =
                    callee.takes_callback || (callee.natives.is_empty() && !callee.in_library);
                callee.name == "call"
                    || may_run_script
                    || callee.natives.iter().any(|native| !native.is_allowed_in_constants())
            }
            _ => false,
        },
        _ => false,
    }
}

fn settle_limits(
    vm: &Vm,
    field: &Field,
    tunable: &Tunable,
    default: &Value,
    arguments: Vec<Value>,
) -> Result<(), String> {
    let is_simple = |value: &Value| {
        use Kind::{Bool, Float, Int, Other, Text, Vector};
        matches!(value.kind(), Bool | Int | Float | Text | Vector | Other)
    };
    if !is_simple(default) && !default.items().is_some_and(|mut items| items.all(|item| is_simple(&item))) {
        return Err(format!(
            "a tunable is a bool, an integer, a float, a string, a vector, a colour or an array of those; `{}` is {}",
            field.name,
            vm.debug(default)
        ));
    }
    let usage = "write `tunable(value, min, max)` for a number, or `tunable(value, [choices])`";
    let limits = match &*arguments {
        [] => tunable.limits.get().cloned().unwrap_or(Limits::None),
        [choices] => {
            let as_default = |choice: Value| match (default, choice) {
                (Value::Float(_), Value::Int(int)) => Some(Value::Float(int as f64)),
                (_, choice) => (choice.kind() == default.kind()).then_some(choice),
            };
            Limits::Choices(
                choices.items().and_then(|choices| choices.map(as_default).collect()).ok_or(usage)?,
            )
        }
        [min, max, ..] => {
            let (min, max) = min.as_number().zip(max.as_number()).ok_or(usage)?;
            Limits::Range(min, max)
        }
    };
    vm.check_limits(&field.name, &limits, default)?;
    let _ = tunable.limits.set(limits);
    Ok(())
}

impl Vm {
    /// Whether a tunable may be set to `value`. A range holds for each number of a vector or an array.
    pub fn check_limits(&self, name: &str, limits: &Limits, value: &Value) -> Result<(), String> {
        fn within(value: &Value, range: &std::ops::RangeInclusive<f64>) -> bool {
            match value {
                Value::Vector(vector) => range.contains(&vector.x) && range.contains(&vector.y),
                Value::Array(_) => value.items().into_iter().flatten().all(|item| within(&item, range)),
                other => other.as_number().is_some_and(|number| range.contains(&number)),
            }
        }
        let allowed = match limits {
            Limits::Range(min, max) if !within(value, &(*min..=*max)) => format!("from {min} to {max}"),
            Limits::Choices(choices) if !choices.iter().any(|choice| self.are_identical(choice, value)) => {
                let choices: Vec<_> = choices.iter().map(|choice| self.debug(choice)).collect();
                format!("one of {}", choices.join(", "))
            }
            _ => return Ok(()),
        };
        Err(format!("`{name}` must be {allowed}, not {}", self.debug(value)))
    }
}
