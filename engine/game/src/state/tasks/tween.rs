//! Tweens: interpolating a property or a field toward a value, with easing.

use std::hash::{Hash, Hasher};

use hotfoot_script::{Value, Vm};
use hotfoot_world::{HashBits, NodeId, Tree};

use super::channel::{Channel, Parts};
use super::target::Target;
use crate::easing::Easing;

/// A wait this close to its end is over: thirty sixtieths do not add up to exactly a half.
pub(crate) const SLACK: f64 = 1e-9;

#[derive(Clone)]
pub struct Tween {
    pub target: Target,
    pub channel: Channel,
    /// The components that no later tween has overridden.
    pub parts: Parts,
    all_parts: Parts,
    /// The start value. It is read when the tween starts, which in a sequence is when its turn comes.
    pub from: Option<Value>,
    to: Value,
    pub seconds: f64,
    easing: Easing,
    elapsed: f64,
    pub is_over: bool,
}

impl Tween {
    pub fn new(
        target: Target,
        (channel, parts): (Channel, Parts),
        to: Value,
        seconds: f64,
        easing: Easing,
    ) -> Self {
        Self {
            target,
            channel,
            parts,
            all_parts: parts,
            from: None,
            to,
            seconds,
            easing,
            elapsed: 0.0,
            is_over: false,
        }
    }

    /// Whether a later tween has taken over any of its components.
    pub fn is_overridden(&self) -> bool {
        self.parts != self.all_parts
    }

    /// The seconds past the tween's end, once it has finished.
    pub fn left_over(&self) -> Option<f64> {
        self.is_over.then(|| (self.elapsed - self.seconds).max(0.0))
    }

    pub fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        [self.elapsed, self.seconds].iter().for_each(|seconds| seconds.hash_bits(hasher));
        self.parts.hash(hasher);
        self.from.iter().chain([&self.to]).for_each(|value| vm.hash_value(value, hasher));
    }

    /// The fast path: advances the tween if that needs only the tree, and returns whether it did. The node must be
    /// alive.
    #[inline]
    pub fn advance_in_tree(&mut self, tree: &mut Tree, node: NodeId, seconds: f64) -> bool {
        let Target::Own(own) = self.target else { return false };
        if self.from.is_none() || self.is_overridden() {
            return false;
        }
        if let Some(value) = self.pass(seconds) {
            let _ = own.set(tree, node, &value);
        }
        true
    }

    /// Advances the tween, and returns the interpolated value.
    #[inline]
    pub fn pass(&mut self, seconds: f64) -> Option<Value> {
        self.elapsed += seconds;
        self.is_over = self.elapsed >= self.seconds - SLACK;
        let weight = if self.is_over { 1.0 } else { self.easing.apply(self.elapsed / self.seconds) };
        mix(self.from.as_ref()?, &self.to, weight)
    }
}

/// Linear interpolation, which returns exactly `to` at weight 1.
#[inline]
pub(crate) fn mix(from: &Value, to: &Value, weight: f64) -> Option<Value> {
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
