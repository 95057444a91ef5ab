//! The array functions that Rhai's library lacks.

use std::rc::Rc;

use crate::api::{Api, Availability};
use crate::ir::BinaryOp;
use crate::operate::standard::sorting::{order_by, rearrange};
use crate::operate::{self, standard::callbacks::keys_of};
use crate::{Array, Closure, Result, Text, Value, Vm};

pub(super) fn declare(api: &mut Api) {
    api.section("Arrays", Availability::Constants);
    api.function(
        "array.join(separator)",
        "Its items as `print` shows them, with the separator between them.",
        join,
    );
    api.function("array.sum()", "Its numbers or vectors added up. That of none is 0.", sum);
    let help = "The first item for which the function gives the least, or `()` if there is none.";
    api.function("array.min_by(key)", help, |vm: &Vm, array: Array, key: Rc<Closure>| {
        best(vm, "min_by", array, key, false)
    });
    let help = "The first item for which it gives the most.";
    api.function("array.max_by(key)", help, |vm: &Vm, array: Array, key: Rc<Closure>| {
        best(vm, "max_by", array, key, true)
    });
    let help =
        "Sorts it in place by what the function gives for each item. Items with equal keys keep their order.";
    api.changing(
        "array.sort_by_key(key)",
        help,
        |vm: &Vm, array: &mut Array, key: Rc<Closure>| -> Result<()> {
            let keys = keys_of(vm, array, key)?;
            let compare = order_by(vm, "sort_by_key", &keys)?;
            rearrange(array, |a, b| vm.watchdog.check().map(|()| compare(&keys[a], &keys[b]).is_lt()))
        },
    );
}

fn join(vm: &Vm, array: Array, separator: Value) -> Result<Text> {
    let mut text = Text::with_capacity(16);
    for (index, item) in array.iter().enumerate() {
        vm.watchdog.check()?;
        if index > 0 {
            vm.write_display(&mut text, &separator)?;
        }
        vm.write_display(&mut text, item)?;
    }
    Ok(text)
}

fn sum(vm: &Vm, array: Array) -> Result<Value> {
    if let Some(odd) =
        array.iter().find(|item| !matches!(item, Value::Int(_) | Value::Float(_) | Value::Vector(_)))
    {
        return Err(format!("`sum` adds numbers or vectors, not {}", vm.type_name(odd)).into());
    }
    let [first, rest @ ..] = &array[..] else { return Ok(Value::Int(0)) };
    let mut sum = first.clone();
    for item in rest {
        match operate::on_numbers(BinaryOp::Add, &sum, item) {
            Some(more) => sum.fill(more),
            None => sum = operate::binary(vm, BinaryOp::Add, &mut sum, item)?,
        }
    }
    Ok(sum)
}

fn best(vm: &Vm, name: &str, array: Array, key: Rc<Closure>, wants_most: bool) -> Result<Value> {
    let keys = keys_of(vm, &array, key)?;
    let compare = order_by(vm, name, &keys)?;
    let order = |&a: &usize, &b: &usize| {
        if wants_most { compare(&keys[b], &keys[a]) } else { compare(&keys[a], &keys[b]) }
    };
    Ok((0..keys.len()).min_by(order).map_or(Value::Unit, |index| array[index].clone()))
}
