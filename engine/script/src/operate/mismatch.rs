//! Errors for a call that nothing answers.

use std::rc::Rc;

use hotfoot_problem::did_you_mean;
use rhai::{EvalAltResult, Position};

use crate::api::{Availability, Role};
use crate::ir::Callee;
use crate::{Error, Kind, Unit, Value, Vm, error_with_help, wrong_argument_count};

#[cold]
pub(crate) fn no_such_function(unit: &Unit, name: &str, given: usize) -> Error {
    if unit.overloads(name).next().is_some() {
        return wrong_argument_count(
            name,
            unit.overloads(name).map(|(_, function)| function.parameters.len()),
            given,
        )
        .into();
    }
    let own = unit.named_functions().map(|(_, function)| function.name.as_str());
    let help = unit.help_for_module_function(name).or_else(|| did_you_mean(name, own));
    error_with_help(format!("{} has no function `{name}`", unit.path()), help)
}

/// Why nothing answers the call.
#[cold]
pub(super) fn mismatch(vm: &Vm, callee: &Callee, values: &[Value]) -> Error {
    let name = callee.name.as_str();
    let receiver = values.first().filter(|_| callee.is_method);
    let script = match receiver {
        Some(&Value::Node(node)) => match vm.host().node_type(node) {
            Ok(_) => vm.instance(node).map(|instance| instance.unit().clone()),
            Err(freed) => return freed,
        },
        _ => None,
    };
    if let Some(unit) = script.as_ref().filter(|unit| unit.overloads(name).next().is_some()) {
        return no_such_function(unit, name, values.len() - 1);
    }
    let fits = |native: &&Rc<crate::Native>| {
        native.role == Role::Function
            && receiver
                .is_none_or(|receiver| native.parameters.first().is_some_and(|first| first.accepts(receiver)))
    };
    let signatures: Vec<_> = vm
        .api()
        .named(name, Role::Function)
        .filter(fits)
        .map(|native| format!("`{}`", native.signature()))
        .collect();
    let text = match receiver {
        Some(receiver) if signatures.is_empty() => {
            let subject = match *receiver {
                Value::Node(node) => vm.host().node_name(node),
                Value::Unit => "`()`".to_owned(),
                _ => vm.type_name(receiver),
            };
            let own = script
                .iter()
                .flat_map(|unit| unit.named_functions())
                .map(|(_, function)| function.name.as_str());
            let node_type =
                if let Value::Node(node) = *receiver { vm.host().node_type(node).ok() } else { None };
            let is_offered = |native: &&Rc<crate::Native>| {
                native.availability != Availability::Tests
                    && (native.node_types == 0
                        || node_type.is_none_or(|node_type| native.is_on_node(node_type)))
            };
            let declared =
                vm.api().natives().filter(fits).filter(is_offered).map(|native| native.name.as_str());
            let takes_receiver = |name: &&str| {
                let mut firsts = vm.api().library_signatures(name).iter().filter_map(|taken| taken.first());
                !matches!(receiver, Value::Node(_) | Value::Handle(_))
                    && firsts.any(|first| first.contains(receiver.kind()))
            };
            let library = vm.api().library.names().filter(takes_receiver);
            let help = if receiver.kind() != Kind::Node
                && vm.current().unit().overloads(name).next().is_some()
            {
                Some(format!("a script's function is a method of its node only: write `{name}(value)`"))
            } else if script.as_ref().is_some_and(|unit| unit.field(name).is_some()) {
                Some(format!("it is a field; a closure in it is called with `{name}.call(…)`"))
            } else if let Some(help) = script.as_ref().and_then(|unit| unit.help_for_module_function(name)) {
                Some(help)
            } else {
                did_you_mean(name, own.chain(declared).chain(library).filter(|other| *other != name))
            };
            let taken = vm.api().library_arities(name).iter().filter_map(|count| count.checked_sub(1));
            match receiver {
                Value::Text(_) | Value::Array(_) | Value::Map(_) if taken.clone().next().is_some() => {
                    wrong_argument_count(name, taken, values.len() - 1)
                }
                _ => format!("{subject} has no function `{name}`\n{}", help.unwrap_or_default()),
            }
        }
        _ => {
            let types: Vec<_> =
                values.iter().skip(usize::from(callee.is_method)).map(|value| vm.type_name(value)).collect();
            format!("`{name}` does not take ({})\nwrite {}", types.join(", "), signatures.join(" or "))
        }
    };
    EvalAltResult::ErrorDotExpr(text.trim_end().to_owned(), Position::NONE).into()
}
