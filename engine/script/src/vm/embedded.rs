//! Rust code inside Rhai's trees, and the way from there back to the VM.

use std::rc::{Rc, Weak};

use rhai::{CustomExpr, Dynamic, Engine, EvalContext, Expr, Expression, Position};

use crate::value::peek;
use crate::{Result, Vm};

/// Not a word, so no script can write it.
const HOOK: &str = "$hook";

/// Rust code inside one of Rhai's trees, which evaluates its inputs as it sees fit.
type Hook = Rc<dyn Fn(&Vm, &mut EvalContext, &[Expression]) -> Result<Dynamic>>;

/// An expression for Rhai's interpreter that runs `hook`.
pub(crate) fn hook(
    position: Position,
    inputs: impl IntoIterator<Item = Expr>,
    hook: impl Fn(&Vm, &mut EvalContext, &[Expression]) -> Result<Dynamic> + 'static,
) -> Expr {
    let custom = CustomExpr {
        inputs: inputs.into_iter().collect(),
        tokens: [HOOK.into()].into_iter().collect(),
        state: Dynamic::from(Rc::new(hook) as Hook),
        scope_may_be_changed: false,
        self_terminated: false,
    };
    Expr::Custom(Box::new(custom), position)
}

pub(crate) fn vm_of(tag: &Dynamic) -> Result<Rc<Vm>> {
    Ok(peek::<Weak<Vm>>(tag).and_then(Weak::upgrade).ok_or("the game has ended")?)
}

/// Has the interpreter run what [`hook`] makes.
pub(crate) fn register_hooks(engine: &mut Engine) {
    engine.register_custom_syntax_with_state_raw(
        HOOK,
        |_, _, _| Ok(None),
        false,
        |context, inputs, state| {
            let hook = peek::<Hook>(state).ok_or("a hook has no code")?;
            hook(&*vm_of(context.tag())?, context, inputs)
        },
    );
}
