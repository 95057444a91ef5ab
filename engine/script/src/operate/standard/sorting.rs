//! Sorting, which is stable.

use std::cmp::Ordering;

use crate::operate::comparisons::cannot_order;
use crate::{Array, Kind, Kinds, Result, Value, Vm, error_with_help};

/// Items that are sorted by insertion.
const SHORT: usize = 16;

/// How to compare those values. Integers and floats go together, with NaN as the largest. `name` is the function's.
pub(crate) fn order_by(
    vm: &Vm,
    name: &str,
    values: &[Value],
) -> Result<impl Fn(&Value, &Value) -> Ordering + use<>> {
    let (first, rest) = values.split_first().unwrap_or((&Value::Unit, &[]));
    let alike = match first.kind() {
        Kind::Int | Kind::Float => Kinds::NUMBER,
        kind @ (Kind::Text | Kind::Char | Kind::Bool) => kind.only(),
        _ => Kinds::NONE,
    };
    if let Some(odd) = rest.iter().find(|item| !alike.contains(item.kind())) {
        return Err(cannot_order(vm, name, first, odd));
    }
    let is_exact = rest.iter().all(|item| item.kind() == first.kind());
    Ok(move |a: &Value, b: &Value| match (a, b) {
        (Value::Int(a), Value::Int(b)) if is_exact => a.cmp(b),
        (Value::Text(a), Value::Text(b)) => a.cmp(b),
        (Value::Char(a), Value::Char(b)) => a.cmp(b),
        (Value::Bool(a), Value::Bool(b)) => a.cmp(b),
        _ => {
            let [a, b] = [a, b].map(|number| number.as_number().unwrap_or_default());
            a.partial_cmp(&b).unwrap_or_else(|| a.is_nan().cmp(&b.is_nan()))
        }
    })
}

pub(super) fn sort(vm: &Vm, name: &str, array: &mut Array, descends: bool) -> Result<()> {
    let Some(first) = array.first() else { return Ok(()) };
    let compare = order_by(vm, name, array)?;
    let is_less =
        |a: &Value, b: &Value| compare(a, b) == if descends { Ordering::Greater } else { Ordering::Less };
    if first.kind() == Kind::Text {
        // Comparing long strings can take any time, so it must be able to stop.
        return sort_by(array, |a, b| vm.watchdog.check().map(|()| is_less(a, b)));
    }
    array.rearrange().sort_by(|a, b| if descends { compare(b, a) } else { compare(a, b) });
    Ok(())
}

/// Whether what a sort's closure gave puts its first argument first.
#[inline(always)]
pub(super) fn is_less(vm: &Vm, answer: Value) -> Result<bool> {
    let is_less = match answer {
        Value::Int(gap) => gap < 0,
        Value::Float(gap) => gap < 0.0,
        Value::Bool(is_less) => is_less,
        _ => return Err(no_comparison(vm, answer)),
    };
    answer.discard();
    Ok(is_less)
}

#[cold]
fn no_comparison(vm: &Vm, answer: Value) -> crate::Error {
    error_with_help(
        format!("a comparison gives a number or a bool, not {}", vm.type_name(&answer)),
        "write `|a, b| a.x - b.x` or `|a, b| a.name < b.name`".to_owned(),
    )
}

/// A merge sort. The standard library's cannot stop at an error, and may panic if a script's order is not total.
/// After an error the array is as it was.
pub(super) fn sort_by(
    array: &mut Array,
    mut is_less: impl FnMut(&Value, &Value) -> Result<bool>,
) -> Result<()> {
    let order = sorted_indices(array.len(), |a, b| is_less(&array[a], &array[b]))?;
    permute(array, &order);
    Ok(())
}

/// As above, where the items are compared by their indices.
pub(crate) fn rearrange(array: &mut Array, is_less: impl FnMut(usize, usize) -> Result<bool>) -> Result<()> {
    sorted_indices(array.len(), is_less).map(|order| permute(array, &order))
}

fn sorted_indices(count: usize, mut is_less: impl FnMut(usize, usize) -> Result<bool>) -> Result<Vec<u32>> {
    let mut order: Vec<_> = (0..count as u32).collect();
    merge_sort(&mut order, &mut Vec::new(), &mut |a, b| is_less(a as usize, b as usize)).map(|()| order)
}

fn permute(array: &mut Array, order: &[u32]) {
    let items = array.rearrange();
    *array = order.iter().map(|&index| items[index as usize].take()).collect();
}

fn merge_sort(
    order: &mut [u32],
    left: &mut Vec<u32>,
    is_less: &mut impl FnMut(u32, u32) -> Result<bool>,
) -> Result<()> {
    if order.len() <= SHORT {
        return insertion_sort(order, is_less);
    }
    let middle = order.len() / 2;
    merge_sort(&mut order[..middle], left, is_less)?;
    merge_sort(&mut order[middle..], left, is_less)?;
    // Games often sort what is nearly sorted.
    if !is_less(order[middle], order[middle - 1])? {
        return Ok(());
    }
    left.clear();
    left.extend_from_slice(&order[..middle]);
    let (mut from_left, mut from_right) = (0, middle);
    while from_left < middle && from_right < order.len() {
        let takes_right = is_less(order[from_right], left[from_left])?;
        order[from_left + from_right - middle] =
            if takes_right { order[from_right] } else { left[from_left] };
        from_right += usize::from(takes_right);
        from_left += usize::from(!takes_right);
    }
    order[from_left + from_right - middle..][..middle - from_left].copy_from_slice(&left[from_left..]);
    Ok(())
}

/// Binary insertion, after whatever run the items start with. Rhai makes the same comparisons for a short array.
fn insertion_sort(order: &mut [u32], is_less: &mut impl FnMut(u32, u32) -> Result<bool>) -> Result<()> {
    let (mut sorted, mut descends) = (1, None);
    while sorted < order.len() {
        let is_lower = is_less(order[sorted], order[sorted - 1])?;
        if is_lower != *descends.get_or_insert(is_lower) {
            break;
        }
        sorted += 1;
    }
    if descends == Some(true) {
        order[..sorted].reverse();
    }
    for next in sorted..order.len() {
        let mut places = 0..next;
        while !places.is_empty() {
            let middle = places.start.midpoint(places.end);
            places = if is_less(order[next], order[middle])? {
                places.start..middle
            } else {
                middle + 1..places.end
            };
        }
        order[places.start..=next].rotate_right(1);
    }
    Ok(())
}
