//! Keyframed animations, as plain data. An [`AnimationPlayer`](crate::AnimationPlayer) plays them.

mod read;

use std::any::Any;
use std::cell::OnceCell;
use std::rc::Rc;

use hotfoot_problem::{Problem, Source};
use rustc_hash::FxHashMap;

use crate::value::with_suggestion;
use crate::{AssetKind, Easing, Mistake, Value, read_toml};

/// In seconds. A time this close to a key is at that key, since summed ticks seldom equal it exactly.
pub(crate) const TIME_EPSILON: f64 = 1e-9;

/// The animations of one table or file.
pub struct AnimationLibrary {
    pub clips: Vec<Rc<Clip>>,
    /// `None` for a table.
    pub file: Option<Source>,
}

/// One animation.
pub struct Clip {
    pub name: Rc<str>,
    /// In seconds.
    pub length: f64,
    pub is_looping: bool,
    pub tracks: Vec<Track>,
    /// The index of each track, by its path.
    pub track_indices: FxHashMap<Rc<str>, usize>,
    /// In order of time.
    pub signals: Vec<SignalKey>,
    /// The table that it was read from.
    pub(crate) written: Value,
    /// A cache for the game, which turns the tracks into script paths and values.
    pub compiled: OnceCell<Box<dyn Any>>,
}

pub struct Track {
    /// A chain of children, properties and fields, such as `Sprite.position.y`.
    pub path: Rc<str>,
    /// In order of time. There is at least one.
    pub keys: Vec<Key>,
    /// Where it is in its library, for a [`Mistake`].
    pub steps: Vec<Value>,
}

pub struct Key {
    pub seconds: f64,
    pub value: Value,
    /// How the value is reached from the key before. With none it steps.
    easing: Option<Easing>,
}

pub struct SignalKey {
    pub seconds: f64,
    pub name: Rc<str>,
    pub arguments: Vec<Value>,
}

impl AnimationLibrary {
    pub const KIND: AssetKind = AssetKind("animation file");

    pub fn read_file(source: Source) -> Result<Self, Vec<Problem>> {
        let library =
            Self::read(&read_toml(&source)?).map_err(|all| Mistake::problems(all, &source, None))?;
        Ok(Self { file: Some(source), ..library })
    }

    pub fn clip(&self, name: &str) -> Option<&Rc<Clip>> {
        self.clips.iter().find(|clip| *clip.name == *name)
    }
}

/// The clip of that name, or a message that there is none.
pub fn find_clip<'a>(library: Option<&'a AnimationLibrary>, name: &str) -> Result<&'a Rc<Clip>, String> {
    library.and_then(|library| library.clip(name)).ok_or_else(|| {
        let names = library.iter().flat_map(|library| &library.clips).map(|clip| &clip.name);
        with_suggestion(format!("this AnimationPlayer has no animation `{name}`"), name, names)
    })
}

impl Clip {
    /// Brings a time that is outside it inside, by wrapping or clamping.
    pub fn time_within(&self, seconds: f64) -> f64 {
        if self.is_looping && self.length > 0.0 && !(0.0..=self.length).contains(&seconds) {
            seconds.rem_euclid(self.length)
        } else {
            seconds.clamp(0.0, self.length)
        }
    }
}

impl Track {
    /// The last key that has been reached at that time, and the eased weight of the next, if it is on its way there.
    #[inline]
    pub fn key_at(&self, seconds: f64) -> Option<(usize, Option<f64>)> {
        let index = self.keys.partition_point(|key| key.seconds <= seconds + TIME_EPSILON).checked_sub(1)?;
        let start = self.keys[index].seconds;
        let next = self.keys.get(index + 1).filter(|_| seconds > start + TIME_EPSILON);
        Some((
            index,
            next.and_then(|next| Some(next.easing?.apply((seconds - start) / (next.seconds - start)))),
        ))
    }
}
