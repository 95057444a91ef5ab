//! Which values have an order. Rhai would answer `false`, or leave an array as it is, without a word.

use crate::{Error, Kind, Kinds, Value, Vm, error_with_help};

pub(super) fn can_be_ordered(a: &Value, b: &Value) -> bool {
    let both = a.kind().only().with(b.kind());
    [Kinds::NUMBER, Kind::Text.only().with(Kind::Char), Kind::Bool.only()]
        .into_iter()
        .any(|alike| both.is_within(alike))
}

/// `name` is the operator or function that was asked to order them.
#[cold]
pub(crate) fn cannot_order(vm: &Vm, name: &str, a: &Value, b: &Value) -> Error {
    let help = if a.kind() == Kind::Unit || b.kind() == Kind::Unit {
        "`()` is nothing, such as a missing key: test for it with `!= ()`, or give a default with `??`"
    } else if name.starts_with(char::is_alphabetic) {
        "say what to compare, as in `points.sort(|a, b| a.x - b.x)`"
    } else {
        "compare two numbers, or two strings"
    };
    let cause = format!("`{name}` cannot order {} and {}", vm.type_name(a), vm.type_name(b));
    error_with_help(cause, help.to_owned())
}
