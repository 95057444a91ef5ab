//! Calling Rhai's standard library, within the limits on size and without needless copies.
#![allow(unsafe_code)]

use std::rc::Rc;

use rhai::{
    Array, Dynamic, FnAccess, FnPtr, ImmutableString, Map, Module, Position, ScriptFuncDef,
    ScriptFuncPayload, Stmt,
};

use super::{arrays, check_length, check_size};
use crate::ir::Callee;
use crate::library::hook;
use crate::value::{Key, check_nesting, peek, peek_mut};
use crate::{Closure, Kind, Result, Slot, Value, Vm, limits};

/// The library functions that call a closure that they are given. The others only store or compare it.
const CALLING: [&str; 18] = [
    "all",
    "dedup",
    "drain",
    "filter",
    "find",
    "find_map",
    "for_each",
    "index_of",
    "map",
    "order",
    "order_by",
    "reduce",
    "reduce_rev",
    "retain",
    "some",
    "sort",
    "sort_by",
    "zip",
];

/// The most arguments that any of them passes.
const CALLBACK_ARGUMENTS: usize = 3;

/// Library functions that profiles show to be hot, and that have a direct path for their common case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shortcut {
    Length,
    IsEmpty,
    Contains,
    Push,
    Pop,
    EachItem(arrays::Method),
}

impl Shortcut {
    pub fn named(name: &str, arguments: usize) -> Option<Self> {
        Some(match (name, arguments) {
            ("len", 1) => Self::Length,
            ("is_empty", 1) => Self::IsEmpty,
            ("contains", 2) => Self::Contains,
            ("push", 2) => Self::Push,
            ("pop", 1) => Self::Pop,
            _ => Self::EachItem(arrays::Method::named(name, arguments)?),
        })
    }
}

/// Which of the arguments after the receiver the function will call: a closure, or a function's name.
#[inline]
pub(super) fn callback<'a>(callee: &Callee, arguments: &'a [Slot]) -> Option<&'a Slot> {
    if !callee.takes_callback {
        return None;
    }
    arguments.get(usize::from(callee.name == "zip")).filter(|argument| match argument.kind() {
        Kind::Text => callee.name != "index_of",
        kind => kind == Kind::Closure,
    })
}

pub(crate) fn takes_callback(name: &str) -> bool {
    CALLING.contains(&name)
}

pub(super) fn call(vm: &Vm, callee: &Callee, arguments: &[Slot]) -> Result<Value> {
    let Some((first, rest)) = arguments.split_first() else {
        return vm.call_library(&callee.name, false, &mut []).map(Value::from);
    };
    let callback = callback(callee, rest);
    // Rhai would look the name up among its own functions, and run one with no regard for limits or sharing.
    if let Some(callback) = callback
        && let Value::Text(name) = callback.get()
    {
        callback.set(Value::Closure(vm.own_function(name)));
    }
    if let Some(Shortcut::EachItem(method)) = callee.shortcut
        && let Some(result) = arrays::call(vm, method, first, rest)
    {
        return result;
    }
    first.with(|receiver| match receiver.shared() {
        Some(shared) if !callee.changes_in_library && callback.is_none() => {
            match ask(callee, shared.get(), rest) {
                Some(answer) => Ok(answer),
                // SAFETY: the function is not one that changes its first argument, and has no closure to run.
                None => unsafe { shared.lend(|receiver| call_on(vm, callee, receiver, rest)) },
            }
        }
        _ => receiver.change(|receiver| change(vm, callee, receiver, rest)),
    })
}

#[inline]
fn ask(callee: &Callee, container: &Dynamic, arguments: &[Slot]) -> Option<Value> {
    let length = || peek::<Array>(container).map(Vec::len).or_else(|| peek::<Map>(container).map(Map::len));
    match callee.shortcut? {
        Shortcut::Length => length().map(|length| Value::Int(length as i64)),
        Shortcut::IsEmpty => length().map(|length| Value::Bool(length == 0)),
        Shortcut::Contains => match (arguments[0].get(), peek::<Map>(container)) {
            (Value::Text(key), Some(map)) => Some(Value::Bool(Key::of(&key).find(map).is_some())),
            (sought, None) => arrays::contains(peek(container)?, &sought).map(Value::Bool),
            _ => None,
        },
        _ => None,
    }
}

/// Calls a function that may change `receiver`.
#[inline]
pub(super) fn change(vm: &Vm, callee: &Callee, receiver: &mut Dynamic, arguments: &[Slot]) -> Result<Value> {
    if let Some(method) = callee.on_text
        && let Some(result) = peek(receiver).and_then(|text| method.call(text, arguments))
    {
        return Ok(result);
    }
    match (callee.shortcut, peek_mut::<Array>(receiver)) {
        (Some(Shortcut::Push), Some(array)) => {
            check_length(array.len() + 1, limits::ITEMS, "items")?;
            array.push(arguments[0].take().into_item()?);
            Ok(Value::Unit)
        }
        (Some(Shortcut::Pop), Some(array)) => Ok(array.pop().map(Value::from).unwrap_or_default()),

        _ => call_on(vm, callee, receiver, arguments),
    }
}

fn call_on(vm: &Vm, callee: &Callee, receiver: &mut Dynamic, arguments: &[Slot]) -> Result<Value> {
    let callback = callback(callee, arguments);
    let mut given = [const { Dynamic::UNIT }; 4];
    for (dynamic, argument) in given.iter_mut().zip(arguments) {
        *dynamic = match argument.take() {
            Value::Closure(closure) if callback.is_some_and(|callback| std::ptr::eq(callback, argument)) => {
                as_callback(vm, closure)?
            }
            value if callee.changes_in_library => value.into_item()?,
            value => value.into_dynamic(),
        };
    }
    check_growth(&callee.name, receiver, &given)?;
    let [a, b, c, d] = &mut given;
    let mut all = [&mut *receiver, a, b, c, d];
    let result = callee.resolved.call(vm, &callee.name, &mut all[..=arguments.len().min(4)])?;
    check_size(receiver)?;
    check_size(&result)?;
    if callback.is_some() {
        // `dedup` ignores its callback's errors.
        vm.fault.forget();
        if vm.watchdog.has_barked() {
            return Err(vm.watchdog.refusal());
        }
        check_nesting(receiver)?;
    }
    if callback.is_some() || callee.name == "parse_json" {
        check_nesting(&result)?;
    }
    Ok(result.into())
}

/// A few functions can make far more than they are given, and must be refused before they try.
fn check_growth(name: &str, receiver: &Dynamic, [first, second, ..]: &[Dynamic; 4]) -> Result<()> {
    fn weight(value: &Dynamic) -> usize {
        let inside = peek::<Array>(value).map(|array| array.iter().map(weight).sum());
        let inside = inside.or_else(|| peek::<Map>(value).map(|map| map.values().map(weight).sum()));
        inside.or_else(|| peek::<rhai::Blob>(value).map(Vec::len)).unwrap_or(0).max(1)
    }
    let count =
        |value: &Dynamic| value.as_int().ok().and_then(|count| usize::try_from(count).ok()).unwrap_or(0);
    match name {
        "blob" => check_length(count(receiver), limits::ITEMS, "items"),
        "pad" => check_length(count(first).saturating_mul(weight(second)), limits::ITEMS, "items"),
        "replace" => match (peek::<ImmutableString>(receiver), peek::<ImmutableString>(second)) {
            (Some(text), Some(substitute))
                if (text.len() + 1).saturating_mul(substitute.len()) > limits::TEXT_BYTES =>
            {
                let added = text.matches(&first.to_string()).count().saturating_mul(substitute.len());
                check_length(added, limits::TEXT_BYTES, "bytes in a string")
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// The closure as a function of Rhai's with as many parameters, from which the library tells what to pass.
fn as_callback(vm: &Vm, closure: Rc<Closure>) -> Result<Dynamic> {
    let in_library = || {
        let arities = vm.api().library_arities(closure.name()).iter();
        arities.filter_map(|count| count.checked_sub(closure.curried.len())).find(|&count| count > 0)
    };
    let arity = vm.least_arity(&closure).or_else(in_library).unwrap_or(1);
    let mut pointer = FnPtr::new(format!("callback_{arity}"))?;
    pointer.add_curry(Value::Closure(closure).into_dynamic());
    Ok(pointer.into())
}

/// `callback_0` and so on: each takes a closure and that many arguments, and passes them and `this` on.
pub(crate) fn callback_module() -> Rc<Module> {
    let mut module = Module::new();
    for arity in 0..=CALLBACK_ARGUMENTS {
        let params: Vec<ImmutableString> = (0..=arity).map(|index| format!("p{index}").into()).collect();
        let names = params.clone();
        let body = hook(Position::NONE, [], move |vm, rhai, _| {
            let take = |name: &ImmutableString| {
                Slot::new(rhai.scope_mut().get_mut(name).map(Dynamic::take).unwrap_or_default().into())
            };
            let given: Vec<_> = names.iter().map(take).collect();
            let Value::Closure(closure) = given[0].take() else { return Ok(Dynamic::UNIT) };
            let this = rhai.this_ptr_mut().map(|this| Slot::new(this.take().into()));
            let result = vm.call_closure(&closure, this.as_ref(), &given[1..]).map(Value::into_dynamic);
            if let Some((after, this)) = this.zip(rhai.this_ptr_mut()) {
                *this = after.take().into_dynamic();
            }
            result
        });
        module.set_script_fn(ScriptFuncDef {
            name: format!("callback_{arity}").into(),
            access: FnAccess::Public,
            this_type: None,
            params: params.into_iter().collect(),
            body: ScriptFuncPayload::Statements(Stmt::Expr(Box::new(body)).into()),
        });
    }
    Rc::new(module)
}
