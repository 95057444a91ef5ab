//! Which values have an order, and what a closure that compares two must give. Rhai would answer `false`, or
//! leave an array as it is, without a word.

use std::cell::Cell;
use std::rc::Rc;

use rhai::{Dynamic, FnPtr};

use crate::{Closure, Error, Kind, Kinds, Result, Slot, Value, Vm, error_with_help};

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

/// What a sort's closure gave, as Rhai's sort takes it.
pub(super) fn as_order(vm: &Vm, answer: Value) -> Result<Dynamic> {
    match answer {
        Value::Float(gap) => Ok(Dynamic::from_int(i64::from(gap > 0.0) - i64::from(gap < 0.0))),
        Value::Int(_) | Value::Bool(_) => Ok(answer.into_dynamic()),
        other => Err(error_with_help(
            format!("a comparison gives a number or a bool, not {}", vm.type_name(&other)),
            "write `|a, b| a.x - b.x` or `|a, b| a.name < b.name`".to_owned(),
        )),
    }
}

/// A closure that the library calls with two items.
pub(super) struct Comparison {
    pub function: Dynamic,
    /// Its first error, which `dedup` would ignore.
    pub error: Rc<Cell<Option<Error>>>,
}

impl Comparison {
    /// With `orders`, the closure says which item comes first, and else whether they are the same.
    pub fn new(vm: &Vm, closure: Rc<Closure>, orders: bool) -> Result<Self> {
        let (vm, error) = (vm.shared()?, Rc::new(Cell::new(None)));
        let first_error = error.clone();
        let compare = move |items: &mut [&mut Dynamic]| {
            let items: Vec<_> = items.iter_mut().map(|item| Slot::new(item.take().into())).collect();
            match vm.call_closure(&closure, None, &items)? {
                answer if orders => as_order(&vm, answer),
                Value::Bool(are_same) => Ok(are_same.into()),
                other => Err(error_with_help(
                    format!("this comparison gives a bool, not {}", vm.type_name(&other)),
                    "write `|a, b| a.name == b.name`".to_owned(),
                )),
            }
        };
        #[expect(deprecated, reason = "Rhai marks what may change between versions, and ours is pinned")]
        let function = FnPtr::from_fn("compare", move |_, items| {
            first_error.take().map_or_else(|| compare(items), Err).map_err(|error| {
                first_error.set(Some(error));
                "the comparison has failed".into()
            })
        })?;
        Ok(Self { function: function.into(), error })
    }
}
