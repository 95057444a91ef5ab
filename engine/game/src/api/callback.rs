//! The parameter type for a function that the engine will call back.

use std::any::Any;
use std::rc::Rc;

use hotfoot_script::{Closure, Kind, Kinds, Param, Result, Value, Vm, error_with_help};
use hotfoot_world::StringKind;

/// A closure, a function, or a function's name.
pub(super) struct Callback(pub Value);

impl Param for Callback {
    const KINDS: Kinds = Kind::Closure.only().with(Kind::Text);
    const ANNOTATION: Option<&'static dyn Any> = Some(&StringKind::Callback);

    fn name() -> String {
        "callback".to_owned()
    }

    fn from_value(value: Value) -> Option<Self> {
        Some(Self(value))
    }
}

impl Callback {
    /// Binds the callback to the running node, and checks that it needs at most `arguments` arguments.
    pub(super) fn register(self, vm: &Vm, arguments: usize) -> Result<Rc<Closure>> {
        let closure = match self.0 {
            Value::Closure(closure) => vm.callback(&closure),
            Value::Text(name) => vm.own_function(name),
            other => return Err(format!("expected a callback, not {}", vm.type_name(&other)).into()),
        };
        match vm.arities(&closure).into_iter().min() {
            Some(least) if least <= arguments => Ok(closure),
            Some(least) => Err(format!("this callback is given no arguments, but takes {least}").into()),
            None => {
                let unit = vm.current().unit().clone();
                let help = hotfoot_problem::did_you_mean(
                    closure.name(),
                    unit.named_functions().map(|(_, function)| function.name.as_str()),
                );
                Err(error_with_help(format!("{} has no function `{}`", unit.path(), closure.name()), help))
            }
        }
    }
}
