//! A value at each tick of the history. New ticks are added as they are played, and earlier ones are resimulated.

use std::collections::VecDeque;

use hotfoot_script::{Value, Vm};
use hotfoot_world::Color;

use super::past::Past;
use super::watched::{Probe, Watched};

#[derive(Clone, Copy, Debug)]
pub struct Sample {
    /// A number, a boolean as 0 or 1, the components of a vector or a colour, or the length of an array or a map. The
    /// rest are NaN.
    pub parts: [f64; 4],
    pub has_changed: bool,
}

impl Sample {
    fn of(value: Option<&Value>, has_changed: bool) -> Self {
        let one = |number| [number, f64::NAN, f64::NAN, f64::NAN];
        let parts = match value {
            Some(&Value::Bool(bool)) => one(bool.into()),
            Some(Value::Vector(vector)) => [vector.x, vector.y, f64::NAN, f64::NAN],
            Some(Value::Array(array)) => one(array.len() as f64),
            Some(Value::Map(map)) => one(map.len() as f64),
            Some(value) if let Some(it) = value.as_opaque::<Color>() => [it.r, it.g, it.b, it.a],
            _ => one(value.and_then(Value::as_number).unwrap_or(f64::NAN)),
        };
        Self { parts, has_changed }
    }
}

pub struct Plot {
    /// The tick of the first sample. It falls until the plot covers the history.
    pub first_tick: u64,
    pub samples: VecDeque<Sample>,
    pub(crate) watched: Watched,
    /// Follows the live ticks.
    probe: Option<Probe>,
    /// The version of the history that the samples are from.
    revision: Option<u64>,
}

impl Plot {
    pub(crate) fn new(watched: Watched) -> Self {
        Self { first_tick: 0, samples: VecDeque::new(), watched, probe: None, revision: None }
    }

    /// Such as `Player.hp`.
    pub fn title(&self) -> &str {
        &self.watched.title
    }

    pub fn sample_at(&self, tick: u64) -> Option<Sample> {
        self.samples.get(tick.checked_sub(self.first_tick)? as usize).copied()
    }

    /// Starts afresh unless the samples are from this history and reach to `last`.
    pub(crate) fn align(&mut self, revision: u64, last: u64) {
        if self.revision != Some(revision) || self.first_tick + self.samples.len() as u64 != last + 1 {
            *self =
                Self { first_tick: last + 1, revision: Some(revision), ..Self::new(self.watched.clone()) };
        }
    }

    /// Adds the live tick that has just been played, and drops the ticks up to `forgotten`.
    pub(crate) fn push(&mut self, vm: &Vm, forgotten: u64) {
        let probe = self.probe.get_or_insert_with(|| Probe::new(vm, self.watched.clone()));
        let has_changed = probe.update(vm).is_some();
        self.samples.push_back(Sample::of(probe.value.as_ref(), has_changed));
        while self.first_tick <= forgotten && self.samples.pop_front().is_some() {
            self.first_tick += 1;
        }
    }

    pub(crate) fn reaches_back_to(&self, tick: u64) -> bool {
        self.first_tick <= tick + 1
    }

    /// Adds the ticks back to one more keyframe.
    pub(crate) fn extend_back(&mut self, past: &Past) {
        let (mut samples, last) = (Vec::<Sample>::new(), self.first_tick - 1);
        let keyframe = past.scan(&self.watched, last, |reading| {
            let same_tick = reading.agent.and_then(|_| samples.pop());
            let has_changed = reading.old.is_some() || same_tick.is_some_and(|it| it.has_changed);
            samples.push(Sample::of(reading.value, has_changed));
        });
        samples.resize((last - keyframe) as usize, Sample::of(None, false));
        samples.into_iter().rev().for_each(|sample| self.samples.push_front(sample));
        self.first_tick = keyframe + 1;
    }
}
