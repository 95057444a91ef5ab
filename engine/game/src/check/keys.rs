//! Keys that a map does not have. Reading one gives `()`, which fails later or never.

use hotfoot_problem::{did_you_mean, nearest};
use hotfoot_script::{Kind, Position, Text};

use super::script::{Checker, Pass};
use super::slips::is_evident_slip;
use crate::infer::known::Known;
use crate::project::facts::Fact;

impl Checker<'_> {
    /// What `map.name` gives.
    pub fn key(&mut self, map: &Known, name: &Text, position: Position) -> Known {
        let Some(keys) = map.keys() else { return Known::anything() };
        let is_optional = |known: &Known| known.kinds.contains(Kind::Unit) && known.kind().is_some();
        let may_be_slip = keys.get(name).is_none_or(is_optional);
        let slip = keys.iter().find(|(key, _)| may_be_slip && is_evident_slip(name, key));
        let is_tested = self.habits.is_tested(name);
        if let Some(found) = keys.get(name) {
            if let Some((other, _)) = slip.filter(|(_, other)| is_optional(other))
                && !is_tested
                && !self.habits.is_read(other)
            {
                let cause =
                    format!("some of these maps have `{other}` in place of `{name}`, which gives `()`");
                self.warn(position, cause, "spell the key the same way in each".to_owned());
            }
            return self.inner(found.clone()).at(position);
        }
        // Other scripts can add keys to a field's map, and a constant's cannot change.
        let may_be_added = self.pass != Pass::Certain
            && slip.is_none()
            && map.value().is_none()
            && (self.survey.may_be_key(name) || self.survey.holds(Fact::InScene, name));
        let is_filled_elsewhere = self.pass != Pass::Certain
            && self.survey.holds(Fact::Assigned, name)
            && nearest(name, keys.keys()).is_none();
        if !is_tested && !may_be_added && !is_filled_elsewhere {
            let cause = format!("this map has no key `{name}`, so this gives `()`");
            let help = did_you_mean(name, keys.keys())
                .unwrap_or_else(|| format!("add the key, or give a fallback: `.{name} ?? 0`"));
            if slip.is_some() { self.error(position, cause, help) } else { self.warn(position, cause, help) }
        }
        Known::anything()
    }

    /// An item or entry. Code often tests which one it has before it uses it, so only a warning may go by its type.
    pub fn inner(&self, known: Known) -> Known {
        let is_container = matches!(known.kind(), Some(Kind::Map | Kind::Array | Kind::Node));
        if is_container || self.pass != Pass::Certain { known } else { known.loosely() }
    }
}
