//! The map functions that take no closure.

use crate::library::functions::Builtin;
use crate::operate::appending::mix_in;
use crate::operate::read::as_key;
use crate::value::size::{check_bytes, check_items};
use crate::{Map, Result, Value, Vm};

/// `None` where no function takes those arguments.
pub(super) fn call(
    vm: &Vm,
    builtin: Builtin,
    map: &mut Map,
    arguments: &mut [Value],
) -> Result<Option<Value>> {
    use Builtin::*;
    let missing = |key: &Value, answer| as_key(vm, key).map(|_| answer);
    let result = match (builtin, arguments) {
        (Contains, [key]) => {
            map.get(key).map_or_else(|| missing(key, Value::Bool(false)), |_| Ok(Value::Bool(true)))?
        }
        (Get, [key]) => map.get(key).cloned().map_or_else(|| missing(key, Value::Unit), Ok)?,
        (Remove, [key]) => map.remove(key).map_or_else(|| missing(key, Value::Unit), Ok)?,
        (Set, [key, value]) => {
            map.insert(as_key(vm, key)?, value.take().into_item()?);
            check_items(map.len()).map(|()| Value::Unit)?
        }
        (Clear, []) => {
            *map = Default::default();
            Value::Unit
        }
        (Mixin | FillWith, [Value::Map(more)]) => {
            mix_in(map, more, builtin == Mixin).map(|()| Value::Unit)?
        }
        (Keys, []) => Value::Array(map.entries().map(|(key, _)| key.value()).collect()),
        (Values, []) => Value::Array(map.entries().map(|(_, value)| value.clone()).collect()),
        (ToJson, []) => {
            let whole = Value::Map(map.clone());
            check_bytes(whole.total_size(crate::limits::TEXT_BYTES))?;
            let json = rhai::format_map_as_json(&as_json(vm, &whole).into_dynamic()?.cast());
            check_bytes(json.len()).map(|()| json.as_str().into())?
        }
        _ => return Ok(None),
    };
    Ok(Some(result))
}

/// A vector becomes `[x, y]`, as in a scene file, and whatever else JSON lacks becomes its text.
fn as_json(vm: &Vm, value: &Value) -> Value {
    match value {
        Value::Vector(vector) => Value::Array(vector.to_array().map(Value::Float).into_iter().collect()),
        Value::Array(array) => Value::Array(array.iter().map(|item| as_json(vm, item)).collect()),
        Value::Map(map) => {
            Value::Map(map.entries().map(|(key, item)| (key.clone(), as_json(vm, item))).collect())
        }
        Value::Node(_) | Value::Handle(_) | Value::Closure(_) => vm.display(value).as_str().into(),
        Value::Other(other) if other.is_variant() => vm.display(value).as_str().into(),
        _ => value.clone(),
    }
}
