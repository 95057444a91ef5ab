//! Moving a property or a field toward a value.

use std::hash::Hasher;

use hotfoot_script::{Result, Value, Vm};
use hotfoot_world::{HashBits, NodeId, Tree};

use super::Easing;
use super::target::Target;
use super::timeline::SLACK;

#[derive(Clone)]
pub(crate) struct Tween {
    target: Target,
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
        let aim = |target| Self::aimed_at(target, vm, node, name, to.clone(), seconds, easing);
        // A script's way of assigning explains a refusal best.
        aim(Target::named(vm, node, name)?).or_else(|_| aim(Target::as_in_a_script(vm, node, name)?))
    }

    fn aimed_at(
        target: Target,
        vm: &Vm,
        node: NodeId,
        name: &str,
        to: Value,
        seconds: f64,
        easing: Easing,
    ) -> Result<Self> {
        let from = target.get(vm, node)?;
        let to = match to {
            Value::Text(text) if let Some(read) = (vm.api().read_like)(&from, &text) => read?,
            to => to,
        };
        let Some(end) = mix(&from, &to, 1.0) else {
            let cause = format!(
                "`{name}` has the type {}, which cannot be tweened to a value of type {}",
                vm.type_name(&from),
                vm.type_name(&to)
            );
            return Err(hotfoot_script::error_with_help(
                cause,
                "a tween moves a number, a vector or a colour".to_owned(),
            ));
        };
        target.set(vm, node, if let Target::Own(_) = target { end } else { to.clone() })?;
        target.set(vm, node, from)?;
        Ok(Self { target, from: None, to, seconds, easing, elapsed: 0.0, is_over: false })
    }

    pub(super) fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        [self.elapsed, self.seconds].iter().for_each(|seconds| seconds.hash_bits(hasher));
        self.from.iter().chain([&self.to]).for_each(|value| vm.hash_value(value, hasher));
    }

    /// Gives the seconds left over, once it is over. It also ends if what it moves is gone, and skips a value
    /// that the property refuses, as an easing that overshoots may give.
    pub(super) fn advance(&mut self, vm: &Vm, node: NodeId, seconds: f64) -> Option<f64> {
        self.from = self.from.take().or_else(|| self.target.get(vm, node).ok());
        let is_set = self.pass(seconds).is_some_and(|value| self.target.set(vm, node, value).is_ok());
        self.is_over |= !is_set && self.target.get(vm, node).is_err();
        self.is_over.then(|| (self.elapsed - self.seconds).max(0.0))
    }

    /// The same, if it needs only the tree, and gives whether it did. The node is alive.
    #[inline]
    pub(super) fn advance_in_tree(&mut self, tree: &mut Tree, node: NodeId, seconds: f64) -> bool {
        let Target::Own(own) = self.target else { return false };
        self.from.get_or_insert_with(|| own.get(tree, node));
        if let Some(value) = self.pass(seconds) {
            let _ = own.set(tree, node, &value);
        }
        true
    }

    /// Lets time pass, and gives the value that is due then.
    #[inline]
    fn pass(&mut self, seconds: f64) -> Option<Value> {
        self.elapsed += seconds;
        self.is_over = self.elapsed >= self.seconds - SLACK;
        let weight = if self.is_over { 1.0 } else { self.easing.apply(self.elapsed / self.seconds) };
        mix(self.from.as_ref()?, &self.to, weight)
    }
}

/// Exactly `to` at 1.
#[inline]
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
