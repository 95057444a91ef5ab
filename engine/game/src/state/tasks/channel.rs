//! Tracks which components of a value each tween animates, so that a later tween can override an earlier one.

use std::borrow::Cow;

use hotfoot_script::Value;
use hotfoot_world::{Color, NodeId};

use super::Tasks;
use super::activity::Activity;
use super::callback::TaskId;
use super::tween::Tween;

/// An animated property or field: its node and its canonical name (`rotation`, not `rotation_degrees`).
pub type TweenChannel = (NodeId, Cow<'static, str>);

const COMPONENT_NAMES: [&str; 6] = ["x", "y", "r", "g", "b", "a"];

/// A bit mask of a channel's components, in the order of `COMPONENT_NAMES`. A scalar uses the first bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ComponentMask(u8);

impl ComponentMask {
    pub const NONE: Self = Self(0);

    pub fn named(name: &str) -> Option<Self> {
        COMPONENT_NAMES.iter().position(|&known| known == name).map(|bit| Self(1 << bit))
    }

    pub fn all_of(value: &Value) -> Self {
        Self(match value {
            Value::Vector(_) => 0b11,
            Value::Other(_) => 0b111100,
            _ => 0b1,
        })
    }

    /// Takes the masked components from `moved`, and the others from `current`.
    pub fn merge(self, moved: Value, current: &Value) -> Value {
        let pick =
            |bit: usize, moved: f64, current: f64| if self.0 & (1 << bit) != 0 { moved } else { current };
        if let (Value::Vector(moved), Value::Vector(current)) = (&moved, current) {
            return Value::Vector((pick(0, moved.x, current.x), pick(1, moved.y, current.y)).into());
        }
        let Some((to, from)) = moved.as_opaque::<Color>().zip(current.as_opaque::<Color>()) else {
            return moved;
        };
        let [r, g, b, a] = std::array::from_fn(|at| pick(at + 2, to.to_array()[at], from.to_array()[at]));
        Value::opaque(Color::new(r, g, b, a))
    }
}

impl Tasks {
    /// Called when the tween at `index` starts. An earlier tween that is left with nothing to animate is cancelled,
    /// unless it is a step of a sequence: that one runs out its time, so that the later steps stay on schedule.
    pub fn take_over_channel(&mut self, index: usize, tween: &Tween) {
        let running = self.channels.entry(tween.channel.clone()).or_default();
        let earlier = running.clone();
        running.push(self.schedule[index].id);
        for id in earlier {
            let Some(task) = self.index_of(id).map(|index| &mut self.schedule[index]) else { continue };
            let Some(Activity::Tween(other)) = &mut task.activity else { continue };
            other.components.0 &= !tween.components.0;
            if other.components != ComponentMask::NONE {
                continue;
            }
            if task.is_in_sequence || other.is_finished {
                self.leave_channel(id, &tween.channel);
            } else {
                self.cancel(id);
            }
        }
    }

    pub(super) fn leave_channel(&mut self, id: TaskId, channel: &TweenChannel) {
        if let Some(running) = self.channels.get_mut(channel) {
            running.retain(|other| *other != id);
            if running.is_empty() {
                self.channels.remove(channel);
            }
        }
    }
}
