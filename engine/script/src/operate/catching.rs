//! `throw` and `catch`.

use rhai::{EvalAltResult, Map, Position};

use crate::library::HeldError;
use crate::vm::Trace;
use crate::{Error, Result, Value, Vm};

/// An error, held while its `catch` block runs.
#[derive(Clone)]
struct Caught(HeldError, Trace);

/// The error as a value for a `catch` block, unless it is one that `try` lets through.
pub(crate) fn catch(vm: &Vm, error: Error) -> Result<Value> {
    if error.is_pseudo_error() || !error.unwrap_inner().is_catchable() {
        return Err(error);
    }
    Ok(Value::opaque(Caught(HeldError::new(Some(error).into()), vm.fault.forget())))
}

pub(super) fn describe(vm: &Vm, caught: &Value) -> Value {
    let Some(caught) = caught.as_opaque::<Caught>() else { return caught.clone() };
    let error = caught.0.take();
    let thrown = error.as_deref().and_then(|error| match error.unwrap_inner() {
        EvalAltResult::ErrorRuntime(value, _) => Some(value.clone()),
        _ => None,
    });
    caught.0.set(error);
    if let Some(value) = thrown {
        return value.into();
    }
    let mut described = vm.api().library.describe(&caught.0);
    if let Some(mut fields) = described.write_lock::<Map>() {
        for field in fields.values_mut().filter(|field| field.is_string()) {
            *field = vm.with_script_type_names(&field.to_string()).into();
        }
    }
    described.into()
}

/// Turns a caught error, which can be thrown again only once, into the value that `catch` sees.
pub(super) fn settle(vm: &Vm, value: &mut Value) {
    if value.as_opaque::<Caught>().is_some() {
        *value = describe(vm, value);
    }
}

pub(super) fn throw(vm: &Vm, value: Value, caught: Option<&Value>) -> Error {
    let caught = caught.filter(|_| matches!(value, Value::Unit));
    let again = caught.and_then(|caught| {
        let caught = caught.as_opaque::<Caught>()?;
        caught.0.take().inspect(|_| vm.fault.resume(caught.1.clone()))
    });
    let value = caught.filter(|_| again.is_none()).map_or(value, |settled| describe(vm, settled));
    let mut error =
        again.unwrap_or_else(|| EvalAltResult::ErrorRuntime(value.into_carried(), Position::NONE).into());
    error.clear_position();
    error
}
