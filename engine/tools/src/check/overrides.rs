//! Lint for a function that is meant to replace one of its script's base, but has another name or number of parameters.
//! The base's then runs in its place.

use hotfoot_problem::nearest;
use hotfoot_script::Hook;
use hotfoot_script::unit::{Function, Role};

use super::script::Checker;
use super::typos::{MAX_NAME_LENGTH, differ_only_in_digits, is_obvious_typo};

fn signature(function: &Function) -> String {
    let parameters: Vec<_> =
        function.parameters.iter().map(|id| function.locals[id.0].name.as_str()).collect();
    format!("{}({})", function.name, parameters.join(", "))
}

/// The inherited function whose name this one's may be a typo of. A loose match needs as many parameters too.
fn near_miss<'a>(function: &Function, inherited: &[&'a Function]) -> Option<&'a Function> {
    let name = Some(function.name.as_str()).filter(|name| name.len() <= MAX_NAME_LENGTH)?;
    let candidates = inherited.iter().copied().filter(|other| {
        is_obvious_typo(name, &other.name)
            || (other.parameters.len() == function.parameters.len()
                && !differ_only_in_digits(name, &other.name))
    });
    let right = nearest(name, candidates.clone().map(|other| other.name.as_str()))?;
    candidates.into_iter().find(|other| other.name == right)
}

impl Checker<'_> {
    pub fn check_overrides(&mut self) {
        let unit = self.unit;
        let Some(base) = &unit.base else { return };
        let not_replaced = unit.named_functions().filter(|&(index, _)| unit.is_inherited(index));
        let inherited: Vec<_> = not_replaced.map(|(_, function)| function).collect();
        for function in unit.functions.iter().filter(|function| function.role == Role::Named) {
            let (name, count) = (function.name.as_str(), function.parameters.len());
            if base.function(name, count).is_some() || Hook::named(name).is_some() {
                continue;
            }
            let meant = match inherited.iter().find(|other| other.name == name) {
                Some(&other) => Some(other).filter(|_| !self.may_be_called_with(name, count)),
                None => near_miss(function, &inherited).filter(|_| !self.may_be_called(name)),
            };
            if let Some(meant) = meant {
                let cause = format!(
                    "nothing calls `{}`, and it replaces no function of {}",
                    signature(function),
                    base.path()
                );
                let help = format!(
                    "did you mean `fn {}`? A replacement has the same name and number of parameters",
                    signature(meant)
                );
                self.warn(function.position, cause, help);
            }
        }
    }
}
