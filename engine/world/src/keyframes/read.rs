//! Reads animations from the table that a scene, a script or an animation file gives.

use std::cell::OnceCell;
use std::rc::Rc;

use hotfoot_problem::did_you_mean;

use super::{AnimationLibrary, Clip, Key, SignalKey, Track};
use crate::{Easing, Mistake, Value, ValueType, check};

const SETTINGS: [&str; 3] = ["looping", "length", "signals"];
/// A day.
const MAX_SECONDS: f64 = 86_400.0;
const KEY_FORM: &str = "a key is [seconds, value] or [seconds, value, \"easing\"]";
const SIGNAL_FORM: &str = "a signal is [seconds, \"name\"], with any arguments after the name";

#[derive(Default)]
struct Reader {
    /// The way to the value that is being read.
    steps: Vec<Value>,
    mistakes: Vec<Mistake>,
}

impl AnimationLibrary {
    pub fn read(table: &Value) -> Result<Self, Vec<Mistake>> {
        let mut reader = Reader::default();
        let clip =
            |(name, written): &(Rc<str>, Value)| reader.inside(name.clone(), |it| it.clip(name, written));
        let clips = table.entries().iter().filter_map(clip).map(Rc::new).collect();
        if reader.mistakes.is_empty() { Ok(Self { clips, file: None }) } else { Err(reader.mistakes) }
    }
}

fn seconds(value: &Value) -> Result<f64, String> {
    let seconds = value
        .as_float()
        .ok_or_else(|| format!("expected a number of seconds, found {}", value.describe()))?;
    check::within(seconds, 0.0, MAX_SECONDS).map_err(|why| format!("these are seconds: {why}"))
}

fn easing(value: &Value) -> Result<Option<Easing>, String> {
    match value.as_text() {
        Some(name) if name.eq_ignore_ascii_case("step") => Ok(None),
        Some(name) => Easing::named(name).map(Some),
        None => Err(format!(
            "expected an easing's name, found {}\n{KEY_FORM}, and a vector is [x, y]",
            value.describe()
        )),
    }
}

impl Reader {
    /// Reads the value one step further in, and notes its error.
    fn inside<T>(
        &mut self,
        step: impl Into<Value>,
        read: impl FnOnce(&mut Self) -> Result<T, String>,
    ) -> Option<T> {
        self.steps.push(step.into());
        let result = read(self).map_err(|cause| self.mistakes.push(Mistake::new(&self.steps, cause)));
        self.steps.pop();
        result.ok()
    }

    fn clip(&mut self, name: &Rc<str>, written: &Value) -> Result<Clip, String> {
        if !matches!(written, Value::Table(_)) || name.is_empty() {
            let help = "an animation has a name, such as `[open]`, and its tracks go under that";
            return Err(format!("expected an animation's table, found {}\n{help}", written.describe()));
        }
        let (tracks, track_indices, signals) = Default::default();
        let (name, compiled) = (name.clone(), OnceCell::new());
        let mut clip = Clip {
            name,
            length: 0.0,
            is_looping: false,
            tracks,
            track_indices,
            signals,
            written: written.clone(),
            compiled,
        };
        let mut length = None;
        for (key, value) in written.entries() {
            self.inside(key.clone(), |reader| {
                match &**key {
                    "looping" => {
                        clip.is_looping = ValueType::Bool.coerce(value.clone())? == Value::Bool(true)
                    }
                    "length" if value.items().is_empty() => length = Some(seconds(value)?),
                    "signals" => clip.signals = reader.list(value, SIGNAL_FORM, Self::signal)?,
                    _ => reader.tracks(&mut clip, key.clone(), value)?,
                }
                Ok(())
            });
        }
        clip.signals.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let ends = clip.tracks.iter().filter_map(|track| track.keys.last()).map(|key| key.seconds);
        clip.length =
            length.unwrap_or(ends.chain(clip.signals.last().map(|it| it.seconds)).fold(0.0, f64::max));
        clip.signals.retain(|signal| signal.seconds <= clip.length);
        Ok(clip)
    }

    /// A path without quotes is a chain of tables to TOML.
    fn tracks(&mut self, clip: &mut Clip, path: Rc<str>, value: &Value) -> Result<(), String> {
        if let Value::Table(entries) = value {
            for (key, value) in entries.iter() {
                self.inside(key.clone(), |reader| reader.tracks(clip, format!("{path}.{key}").into(), value));
            }
            return Ok(());
        }
        if let Some(help) = did_you_mean(&path, SETTINGS).filter(|_| !matches!(value, Value::List(_))) {
            return Err(format!("an animation has no setting `{path}`\n{help}"));
        }
        if path.contains(['/', ':']) || path.split('.').any(str::is_empty) {
            let help =
                "write it as a script would after `this.parent.`: `Arm.Hand.rotation`, `parent.Light.energy`";
            return Err(format!("a track's path is names with dots between them\n{help}"));
        }
        let mut last = 0.0;
        let keys = self.list(value, KEY_FORM, |reader, items| reader.key(items, &mut last))?;
        if clip.track_indices.insert(path.clone(), clip.tracks.len()).is_some() {
            return Err(format!("`{}` has two tracks for `{path}`", clip.name));
        }
        clip.tracks.push(Track { path, keys, steps: self.steps.clone() });
        if value.items().is_empty() { Err(format!("a track needs a key\n{KEY_FORM}")) } else { Ok(()) }
    }

    /// Reads a list of lists, each of at least two items. `read` gives `None` once it has noted a mistake.
    fn list<T>(
        &mut self,
        value: &Value,
        form: &str,
        mut read: impl FnMut(&mut Self, &[Value]) -> Option<T>,
    ) -> Result<Vec<T>, String> {
        if !matches!(value, Value::List(items) if items.first().is_none_or(|first| matches!(first, Value::List(_))))
        {
            return Err(format!(
                "expected a list of lists, found {}\n{form}, as in [[0, …], [0.5, …]]",
                value.describe()
            ));
        }
        let item = |(index, item): (i64, &Value)| {
            self.inside(index, |reader| match item.items() {
                items @ [_, _, ..] => Ok(read(reader, items)),
                _ => Err(format!("{form}, not {}", item.describe())),
            })?
        };
        Ok((0..).zip(value.items()).filter_map(item).collect())
    }

    /// `last` is the time of the key before.
    fn key(&mut self, items: &[Value], last: &mut f64) -> Option<Key> {
        let seconds = self.inside(0, |_| match seconds(&items[0])? {
            seconds if seconds < *last => {
                Err(format!("keys go in order of time, but {seconds} comes after {last}"))
            }
            seconds => Ok(seconds),
        });
        *last = seconds.unwrap_or(*last);
        let value = self.inside(1, |_| ValueType::Any.coerce(items[1].clone()));
        let easing = match &items[2..] {
            [] => Some(Some(Easing::LINEAR)),
            [name] => self.inside(2, |_| easing(name)),
            _ => self.inside(3, |_| {
                Err(format!("this key has {} items\n{KEY_FORM}, and a vector is [x, y]", items.len()))
            }),
        };
        Some(Key { seconds: seconds?, value: value?, easing: easing? })
    }

    fn signal(&mut self, items: &[Value]) -> Option<SignalKey> {
        let seconds = self.inside(0, |_| seconds(&items[0]));
        let name = self.inside(1, |_| {
            items[1]
                .as_text()
                .cloned()
                .ok_or_else(|| format!("expected a name, found {}\n{SIGNAL_FORM}", items[1].describe()))
        });
        Some(SignalKey { seconds: seconds?, name: name?, arguments: items[2..].to_vec() })
    }
}
