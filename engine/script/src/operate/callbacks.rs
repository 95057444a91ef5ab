//! Closures as functions that Rhai's library can call.

use std::rc::Rc;

use rhai::{
    Dynamic, FnAccess, FnPtr, ImmutableString, Module, Position, ScriptFuncDef, ScriptFuncPayload, Stmt,
};

use crate::vm::embedded::hook;
use crate::{Closure, Result, Slot, Value, Vm};

/// The most arguments that any function of the library passes.
const CALLBACK_ARGUMENTS: usize = 3;

/// The closure as a function of Rhai's with as many parameters, from which the library tells what to pass.
pub(super) fn as_callback(vm: &Vm, closure: Rc<Closure>) -> Result<Dynamic> {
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
