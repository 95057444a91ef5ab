//! Collision layers and masks: the mapping from the names that users write to bits.

use std::rc::Rc;

use hotfoot_problem::did_you_mean;

use crate::Value;

/// One for each bit of a `u64`, "default" included.
pub const MAX_LAYERS: usize = 64;

/// The project's layers. A name keeps its bit when others are added or removed, so bodies need no update. A
/// removed name's bit is reserved until no other is free, so bodies are on that layer again if it returns.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Layers {
    /// Indexed by bit.
    names: Vec<Rc<str>>,
    declared: u64,
}

impl Default for Layers {
    fn default() -> Self {
        Self { names: vec!["default".into()], declared: Self::DEFAULT }
    }
}

impl Layers {
    pub const DEFAULT: u64 = 1;
    /// Every layer, also those added later.
    pub const ALL: u64 = u64::MAX;

    pub fn names(&self) -> impl Iterator<Item = &Rc<str>> {
        self.names_of(Self::ALL)
    }

    fn names_of(&self, bits: u64) -> impl Iterator<Item = &Rc<str>> {
        let bits = bits & self.declared;
        self.names.iter().enumerate().filter(move |(bit, _)| bits >> bit & 1 == 1).map(|(_, name)| name)
    }

    pub fn bit(&self, name: &str) -> Result<u64, String> {
        self.known_bit(name).filter(|bit| bit & self.declared != 0).ok_or_else(|| {
            let message = format!("there is no layer `{name}` under [physics] in project.toml");
            let help = did_you_mean(name, self.names());
            format!(
                "{message}; {}",
                help.unwrap_or_else(|| format!("list it there, as in `layers = [{name:?}]`"))
            )
        })
    }

    /// The bits for a list of names.
    pub fn bits(&self, names: &Value) -> Result<u64, String> {
        names.items().iter().filter_map(Value::as_text).try_fold(0, |bits, name| Ok(bits | self.bit(name)?))
    }

    pub fn to_value(&self, bits: u64) -> Value {
        Value::list(self.names_of(bits).cloned())
    }

    fn known_bit(&self, name: &str) -> Option<u64> {
        self.names.iter().position(|known| &**known == name).map(|bit| 1 << bit)
    }

    /// The layers after an edit of the settings, and the bits that were reassigned to another name.
    pub(crate) fn edited(&self, names: &[impl AsRef<str>]) -> Result<(Self, u64), String> {
        let retained = names.iter().filter_map(|name| self.known_bit(name.as_ref()));
        let mut next =
            Self { names: self.names.clone(), declared: retained.fold(Self::DEFAULT, |a, b| a | b) };
        let mut reused = 0;
        for name in names.iter().map(AsRef::as_ref) {
            if next.known_bit(name).is_some() {
                continue;
            }
            if next.names.len() < MAX_LAYERS {
                next.declared |= 1 << next.names.len();
                next.names.push(name.into());
                continue;
            }
            let bit = next.declared.trailing_ones() as usize;
            let too_many = || format!("a project has at most {MAX_LAYERS} layers, \"default\" included");
            *next.names.get_mut(bit).ok_or_else(too_many)? = name.into();
            next.declared |= 1 << bit;
            reused |= 1 << bit;
        }
        Ok((next, reused))
    }
}
