//! Tweens: interpolating a property or a field toward a value, with easing.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};

use hotfoot_script::{Value, Vm};
use hotfoot_world::{Easing, HashBits, NodeId, Tree};

use super::component_mask::ComponentMask;
use super::target::TweenTarget;

/// A wait this close to its end is over: thirty sixtieths do not add up to exactly a half.
pub(crate) const TIME_EPSILON: f64 = 1e-9;

/// An animated property or field: its node and its canonical name (`rotation`, not `rotation_degrees`).
pub type TweenChannel = (NodeId, Cow<'static, str>);

#[derive(Clone)]
pub struct Tween {
    pub target: TweenTarget,
    pub channel: TweenChannel,
    /// The components that no later tween has overridden.
    pub components: ComponentMask,
    all_components: ComponentMask,
    /// The start value. It is read when the tween starts, which in a sequence is when its turn comes.
    pub from: Option<Value>,
    to: Value,
    pub seconds: f64,
    easing: Easing,
    elapsed: f64,
    pub is_finished: bool,
}

impl Tween {
    pub fn new(
        target: TweenTarget,
        (channel, parts): (TweenChannel, ComponentMask),
        to: Value,
        seconds: f64,
        easing: Easing,
    ) -> Self {
        Self {
            target,
            channel,
            components: parts,
            all_components: parts,
            from: None,
            to,
            seconds,
            easing,
            elapsed: 0.0,
            is_finished: false,
        }
    }

    /// Whether a later tween has taken over any of its components.
    pub fn is_overridden(&self) -> bool {
        self.components != self.all_components
    }

    /// The seconds past the tween's end, once it has finished.
    pub fn overshoot(&self) -> Option<f64> {
        self.is_finished.then(|| (self.elapsed - self.seconds).max(0.0))
    }

    pub fn hash(&self, vm: &Vm, hasher: &mut impl Hasher) {
        [self.elapsed, self.seconds].iter().for_each(|seconds| seconds.hash_bits(hasher));
        self.components.hash(hasher);
        self.from.iter().chain([&self.to]).for_each(|value| vm.hash_value(value, hasher));
    }

    /// The fast path: advances the tween if that needs only the tree, and returns whether it did. The node must be
    /// alive.
    #[inline]
    pub fn advance_in_tree(&mut self, tree: &mut Tree, node: NodeId, seconds: f64) -> bool {
        let TweenTarget::Own(own) = self.target else { return false };
        if self.from.is_none() || self.is_overridden() {
            return false;
        }
        if let Some(value) = self.advance(seconds) {
            let _ = own.set(tree, node, &value);
        }
        true
    }

    /// Advances the tween, and returns the interpolated value.
    #[inline]
    pub fn advance(&mut self, seconds: f64) -> Option<Value> {
        self.elapsed += seconds;
        self.is_finished = self.elapsed >= self.seconds - TIME_EPSILON;
        let weight = if self.is_finished { 1.0 } else { self.easing.apply(self.elapsed / self.seconds) };
        lerp_value(self.from.as_ref()?, &self.to, weight)
    }
}

/// Linear interpolation, which returns exactly `to` at weight 1.
#[inline]
pub(crate) fn lerp_value(from: &Value, to: &Value, weight: f64) -> Option<Value> {
    let between = |from, to| hotfoot_world::lerp(from, to, weight);
    Some(match (from, to) {
        (&Value::Int(from), &Value::Int(to)) => {
            Value::Int(libm::round(between(from as f64, to as f64)) as i64)
        }
        (Value::Vector(from), Value::Vector(to)) => {
            Value::Vector((between(from.x, to.x), between(from.y, to.y)).into())
        }
        (Value::Other(_), _) => {
            Value::opaque(hotfoot_world::Color::lerp(*from.as_opaque()?, *to.as_opaque()?, weight))
        }
        _ => Value::Float(between(from.as_number()?, to.as_number()?)),
    })
}
