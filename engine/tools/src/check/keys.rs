//! Lint for reading a key that a map does not have. The read gives `()`, which fails later or goes unnoticed.

use hotfoot_game::project::facts::Fact;
use hotfoot_problem::{did_you_mean, nearest};
use hotfoot_script::{Kind, Position, Text};

use super::pass::Pass;
use super::script::Checker;
use super::typos::is_obvious_typo;
use crate::infer::inferred_type::InferredType;

impl Checker<'_> {
    /// The type of `map.name`. A missing key is reported.
    pub fn key(&mut self, map: &InferredType, name: &Text, position: Position) -> InferredType {
        self.uniform_name(map, name, position);
        let Some(keys) = map.keys() else { return InferredType::any() };
        let is_optional =
            |inferred: &InferredType| inferred.kinds.contains(Kind::Unit) && inferred.kind().is_some();
        let may_be_typo = keys.get(name).is_none_or(is_optional);
        let typo = keys.iter().find(|(key, _)| may_be_typo && is_obvious_typo(name, key));
        let is_tested = self.hints.is_tested(name);
        if let Some(found) = keys.get(name) {
            if let Some((other, _)) = typo.filter(|(_, other)| is_optional(other))
                && !is_tested
                && !self.hints.is_read(other)
            {
                let cause =
                    format!("some of these maps have `{other}` in place of `{name}`, which gives `()`");
                self.warn(position, cause, "spell the key the same way in each".to_owned());
            }
            return self.element_type(found.clone()).at(position);
        }
        // Other scripts can add keys to a map in a field, but not to a constant one.
        let may_be_added = self.pass != Pass::Certain
            && typo.is_none()
            && map.value().is_none()
            && (self.resolver.may_be_key(name) || self.resolver.has_fact(Fact::InScene, name));
        let is_filled_elsewhere = self.pass != Pass::Certain
            && self.resolver.has_fact(Fact::Assigned, name)
            && nearest(name, keys.keys()).is_none();
        if !is_tested && !may_be_added && !is_filled_elsewhere {
            let cause = format!("this map has no key `{name}`, so this gives `()`");
            let help = did_you_mean(name, keys.keys())
                .unwrap_or_else(|| format!("add the key, or give a fallback: `.{name} ?? 0`"));
            let is_certain = typo.is_some() && !self.hints.is_optional(name);
            if is_certain { self.error(position, cause, help) } else { self.warn(position, cause, help) }
        }
        InferredType::any()
    }

    /// The type to use for an element of a collection. Code often tests an element before using it, so only warnings
    /// may rely on its type.
    pub fn element_type(&self, inferred: InferredType) -> InferredType {
        let is_container = matches!(inferred.kind(), Some(Kind::Map | Kind::Array | Kind::Node));
        if is_container || self.pass != Pass::Certain { inferred } else { inferred.hints_only() }
    }
}
