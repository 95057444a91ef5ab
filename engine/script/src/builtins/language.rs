//! The parts of Rhai's own vocabulary that must know about nodes and our closures.

use std::rc::Rc;

use crate::Text;
use crate::api::{Api, Availability};
use crate::{Closure, Kind, Result, Value, Vm, fatal, limits};

pub(super) fn declare(api: &mut Api) {
    api.section("Printing and functions", Availability::Game);
    api.function("print(value)", "Writes a line to standard output.", |vm: &Vm, value: Value| {
        vm.to_text(Vm::write_display, &value).map(|text| vm.host().print(&text))
    });
    api.function("print()", "Writes an empty line.", |vm: &Vm| vm.host().print(""));
    api.function(
        "debug(value)",
        "Prints a value as it would be written in a script.",
        |vm: &Vm, value: Value| vm.to_text(Vm::write_debug, &value).map(|text| vm.host().print(&text)),
    );

    api.section("Printing and functions", Availability::Constants);
    api.function(
        "type_of(value)",
        "The name of a value's type, as Rhai has it: `i64`, `f64`, `vec2`, `node`.",
        type_of,
    );
    let function = Kind::Closure.only();
    api.variadic("function.call(…)", "Runs a closure, or a function given by its name.", function, call);
    api.variadic("function.curry(…)", "The function with its first arguments fixed.", function, curry);
}

fn type_of(vm: &Vm, value: Value) -> Text {
    vm.rhai_type_name(&value).into()
}

fn call(vm: &Vm, arguments: &mut [Value]) -> Result<Value> {
    let Value::Closure(closure) = arguments[0].take() else { return Ok(Value::Unit) };
    vm.call_closure(&closure, None, &mut arguments[1..])
}

fn curry(_: &Vm, arguments: &mut [Value]) -> Result<Value> {
    let Value::Closure(closure) = arguments[0].take() else { return Ok(Value::Unit) };
    let mut closure = Closure::clone(&closure);
    closure.curried.extend(arguments[1..].iter_mut().map(Value::take));
    if closure.curried.len() > limits::PARAMETERS {
        return Err(fatal(format!(
            "this fixes more than {} arguments, which is all that a function may take",
            limits::PARAMETERS
        )));
    }
    Ok(Value::Closure(Rc::new(closure)))
}
