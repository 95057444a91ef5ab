//! Moving a property or a field toward a value.

use std::hash::Hasher;
use std::rc::Rc;

use hotfoot_script::ir::Path;
use hotfoot_script::{Result, Value, Vm};
use hotfoot_world::{HashBits, NodeId};

use super::Easing;
use super::timeline::SLACK;
use crate::nodes::path_to;
use crate::stage::node_of;

#[derive(Clone)]
pub(crate) struct Tween {
    path: Rc<Path>,
    /// Read when it starts, which in a sequence is when its turn comes.
    from: Option<Value>,
    to: Value,
    seconds: f64,
    easing: Easing,
    elapsed: f64,
    pub(super) is_over: bool,
}

impl Tween {
    /// Everything that can be wrong with a tween is found here, where the error has a place.
    pub fn new(vm: &Vm, node: NodeId, name: &str, to: Value, seconds: f64, easing: Easing) -> Result<Self> {
        let (node, path) = (node_of(node), path_to(vm, node_of(node), name)?);
        let from = vm.get_path(node, &path)?;
        let to = match to {
            Value::Text(text) if let Some(read) = (vm.api().read_like)(&from, &text) => read?,
            to => to,
        };
        if mix(&from, &to, 1.0).is_none() {
            let cause = format!(
                "`{name}` has the type {}, which cannot be tweened to a value of type {}",
                vm.type_name(&from),
                vm.type_name(&to)
            );
            return Err(hotfoot_script::error_with_help(
                cause,
                "a tween moves a number, a vector or a colour".to_owned(),
            ));
        }
        vm.set_path(node, &path, to.clone())?;
        vm.set_path(node, &path, from)?;
        Ok(Self { path: Rc::new(path), from: None, to, seconds, easing, elapsed: 0.0, is_over: false })
    }

    pub(super) fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        [self.elapsed, self.seconds].iter().for_each(|seconds| seconds.hash_bits(hasher));
        self.from.iter().chain([&self.to]).for_each(|value| vm.hash_value(value, hasher));
    }

    /// Gives the seconds left over, once it is over. It also ends if what it moves is gone, and skips a value
    /// that the property refuses, as an easing that overshoots may give.
    pub(super) fn advance(&mut self, vm: &Vm, node: NodeId, seconds: f64) -> Option<f64> {
        let node = node_of(node);
        self.from = self.from.take().or_else(|| vm.get_path(node, &self.path).ok());
        self.elapsed += seconds;
        self.is_over = self.elapsed >= self.seconds - SLACK;
        let weight = if self.is_over { 1.0 } else { self.easing.apply(self.elapsed / self.seconds) };
        let value = self.from.as_ref().and_then(|from| mix(from, &self.to, weight));
        let is_set = value.is_some_and(|value| vm.set_path(node, &self.path, value).is_ok());
        self.is_over |= !is_set && vm.get_path(node, &self.path).is_err();
        self.is_over.then(|| (self.elapsed - self.seconds).max(0.0))
    }
}

/// Exactly `to` at 1.
fn mix(from: &Value, to: &Value, weight: f64) -> Option<Value> {
    let between = |from: f64, to: f64| if weight == 1.0 { to } else { from + (to - from) * weight };
    Some(match (from, to) {
        (&Value::Int(from), &Value::Int(to)) => {
            Value::Int(libm::round(between(from as f64, to as f64)) as i64)
        }
        (Value::Vector(from), Value::Vector(to)) => {
            Value::Vector((between(from.x, to.x), between(from.y, to.y)).into())
        }
        (Value::Other(_), _) => {
            Value::opaque(hotfoot_world::Color::mix(*from.as_opaque()?, *to.as_opaque()?, weight))
        }
        _ => Value::Float(between(from.as_number()?, to.as_number()?)),
    })
}
