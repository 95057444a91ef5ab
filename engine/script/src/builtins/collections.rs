//! The library's functions on arrays and maps that must know Hotfoot's types.

use std::cmp::Ordering;

use glam::DVec2;
use rhai::{Array, Dynamic, Engine, Map, NativeCallContext};

use crate::operate::cannot_order;
use crate::value::{peek, peek_mut};
use crate::vm::embedded::vm_of;
use crate::{Kind, Kinds, Result, Value, Vm};

pub(super) fn register(engine: &mut Engine) {
    for (in_place, copying, descends) in [("sort", "order", false), ("sort_desc", "order_desc", true)] {
        engine.register_fn(in_place, move |context: NativeCallContext, array: &mut Array| {
            sort(&context, array, descends)
        });
        engine.register_fn(copying, move |context: NativeCallContext, mut array: Array| {
            sort(&context, &mut array, descends).map(|()| array)
        });
    }
    engine.register_fn("to_json", |context: NativeCallContext, mut map: Map| -> Result<String> {
        let vm = vm_of(context.tag().unwrap_or(&Dynamic::UNIT))?;
        map.values_mut().for_each(|value| make_plain(&vm, value));
        Ok(rhai::format_map_as_json(&map))
    });
}

/// Integers and floats sort together, with NaN as the largest.
fn sort(context: &NativeCallContext, array: &mut Array, descends: bool) -> Result<()> {
    let [first, rest @ ..] = &array[..] else { return Ok(()) };
    let first = Value::from(first.clone());
    let alike = match first.kind() {
        Kind::Int | Kind::Float => Kinds::NUMBER,
        kind @ (Kind::Text | Kind::Char | Kind::Bool) => kind.only(),
        _ => Kinds::NONE,
    };
    if let Some(odd) = rest.iter().cloned().map(Value::from).find(|item| !alike.contains(item.kind())) {
        let vm = vm_of(context.tag().unwrap_or(&Dynamic::UNIT))?;
        return Err(cannot_order(&vm, context.fn_name(), &first, &odd));
    }
    fn by<T: Ord + Clone + 'static>(a: &Dynamic, b: &Dynamic) -> Ordering {
        peek::<T>(a).cmp(&peek::<T>(b))
    }
    let compare = match first.kind() {
        Kind::Text => by::<rhai::ImmutableString>,
        Kind::Char => by::<char>,
        Kind::Bool => by::<bool>,
        _ if array.iter().all(Dynamic::is_int) => by::<i64>,
        _ => by_number,
    };
    array.sort_by(|a, b| if descends { compare(b, a) } else { compare(a, b) });
    Ok(())
}

fn by_number(a: &Dynamic, b: &Dynamic) -> Ordering {
    let [a, b] =
        [a, b].map(|number| number.as_float().unwrap_or_else(|_| number.as_int().unwrap_or(0) as f64));
    a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
}

/// A vector becomes `[x, y]`, as in a scene file, and whatever else JSON lacks becomes its text.
fn make_plain(vm: &Vm, value: &mut Dynamic) {
    if let Some(vector) = peek::<DVec2>(value) {
        *value = Dynamic::from_array(vec![vector.x.into(), vector.y.into()]);
    } else if value.is_variant() {
        *value = vm.display(&value.take().into()).into();
    } else if let Some(array) = peek_mut::<Array>(value) {
        array.iter_mut().for_each(|item| make_plain(vm, item));
    } else if let Some(map) = peek_mut::<Map>(value) {
        map.values_mut().for_each(|item| make_plain(vm, item));
    }
}
