//! The AnimationPlayer node: where it is in a keyframed animation. The game sets the values, as some are script fields.

use std::collections::BTreeMap;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::node_class::NodeClass;
use crate::keyframes::{AnimationLibrary, Clip, SignalKey, TIME_EPSILON};
use crate::{HashBits, Value};

/// A loop that goes round more often than this in one tick skips the signals of the other passes.
const MAX_PASSES: f64 = 16.0;

#[derive(Clone)]
pub struct AnimationPlayer {
    /// A table, or the path of a file.
    pub(crate) animations: Value,
    /// What a table has been read as.
    pub(crate) library: Option<Rc<AnimationLibrary>>,
    /// Empty until set.
    pub(crate) animation: Rc<str>,
    /// The current animation, as it was when it was last looked up.
    pub(crate) clip: Option<Rc<Clip>>,
    pub(crate) seconds: f64,
    pub(crate) speed_scale: f64,
    pub is_playing: bool,
    pub(crate) progress: Progress,
    /// A dirty flag: `clip` is to be looked up, and its values set.
    pub is_stale: bool,
    pub fade: Option<Fade>,
    /// The id of the task that `play` has given, and whether that is still for the current animation.
    pub task: Option<(u64, bool)>,
    /// Why the animation or one of its tracks does not work.
    pub fault: Option<Rc<str>>,
    pub has_warned: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Progress {
    /// The signals at its very start are still to come.
    AtStart,
    Begun,
    Finished,
}

/// A cross-fade into the current animation.
#[derive(Clone)]
pub struct Fade {
    pub length: f64,
    pub elapsed: f64,
    /// The animation that plays on while it fades out, and the seconds into it.
    pub outgoing: Option<(Rc<Clip>, f64)>,
    /// What each track found at the start, by its path. It fades from that if `outgoing` has no such track.
    pub first_values: Rc<BTreeMap<Rc<str>, Value>>,
}

impl Default for AnimationPlayer {
    fn default() -> Self {
        Self {
            animations: Value::Table(Rc::default()),
            library: None,
            animation: Rc::default(),
            clip: None,
            seconds: 0.0,
            speed_scale: 1.0,
            is_playing: true,
            progress: Progress::AtStart,
            is_stale: false,
            fade: None,
            task: None,
            fault: None,
            has_warned: false,
        }
    }
}

impl Hash for AnimationPlayer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.animations, &self.animation, self.is_playing, self.progress, self.is_stale, self.task)
            .hash(state);
        [self.seconds, self.speed_scale].hash_bits(state);
        if let Some(Fade { length, elapsed, outgoing, first_values }) = &self.fade {
            (outgoing.as_ref().map(|(clip, seconds)| (&clip.name, seconds.to_bits())), first_values)
                .hash(state);
            [*length, *elapsed].hash_bits(state);
        }
    }
}

impl std::fmt::Debug for AnimationPlayer {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.animation)
    }
}

impl NodeClass for AnimationPlayer {
    const HELP: &'static str = "Plays keyframed animations of its parent and of the nodes below that. \
        Signal `finished`, with the name: one that does not loop has ended.";
    const LISTED: bool = true;
}

impl AnimationPlayer {
    pub fn clip(&self) -> Option<&Rc<Clip>> {
        self.clip.as_ref()
    }

    pub fn seconds(&self) -> f64 {
        self.seconds
    }

    /// Whether it is on its way through the animation of that name, though perhaps paused.
    pub fn is_within(&self, name: &str) -> bool {
        *self.animation == *name && self.progress != Progress::Finished
    }

    /// The animation to go on with beneath a fade, with the seconds into it. Half a fade is no one animation.
    pub fn outgoing(&self) -> Option<(Rc<Clip>, f64)> {
        self.clip.clone().filter(|_| self.is_playing && self.fade.is_none()).map(|clip| (clip, self.seconds))
    }

    pub fn start(&mut self, name: Rc<str>) {
        (self.animation, self.seconds, self.progress) = (name, 0.0, Progress::AtStart);
        (self.is_playing, self.is_stale, self.fade) = (true, true, None);
        self.task = self.task.map(|(id, _)| (id, false));
    }

    /// Goes back to the start of the animation, and stays there.
    pub fn stop(&mut self) {
        self.start(self.animation.clone());
        self.is_playing = self.animation.is_empty();
    }

    pub(crate) fn seek(&mut self, seconds: f64) {
        let is_at_start = seconds == 0.0 && self.speed_scale >= 0.0;
        self.progress = if is_at_start { Progress::AtStart } else { Progress::Begun };
        (self.seconds, self.is_stale, self.fade) = (seconds, true, None);
    }

    /// Takes the clip that `animation` names now, which an edit may have made longer or shorter.
    pub(crate) fn set_clip(&mut self, clip: Option<Rc<Clip>>) {
        if let Some(clip) = &clip {
            self.seconds = match self.progress {
                Progress::AtStart if self.speed_scale < 0.0 && self.is_playing => clip.length,
                Progress::Finished if self.seconds > 0.0 => clip.length,
                _ => clip.time_within(self.seconds),
            };
        }
        self.clip = clip;
    }

    /// Plays on for `dt`, and gives `emit` each signal on the way. Returns whether the animation has finished.
    pub fn advance(&mut self, dt: f64, mut emit: impl FnMut(&SignalKey)) -> bool {
        let Some(clip) = &self.clip else { return false };
        // Playing backwards is playing forwards in mirrored time.
        let (length, is_backwards) = (clip.length, self.speed_scale < 0.0);
        let mirrored = |seconds: f64| if is_backwards { length - seconds } else { seconds };
        let is_at_start = self.progress == Progress::AtStart;
        let from = if is_at_start { 0.0 } else { mirrored(self.seconds) };
        let to = from + dt * self.speed_scale.abs();
        let is_past_end = to + TIME_EPSILON >= length;
        let (passes, to) = match is_past_end {
            true if clip.is_looping && length > TIME_EPSILON => {
                let passes = libm::floor((to + TIME_EPSILON) / length);
                (passes.min(MAX_PASSES) as u32, (to - passes * length).clamp(0.0, length))
            }
            true => (0, length),
            false => (0, to),
        };
        for pass in 0..=passes {
            let is_due = |signal: &&SignalKey| {
                let seconds = mirrored(signal.seconds) - TIME_EPSILON;
                (pass > 0 || is_at_start || seconds > from) && (pass < passes || seconds <= to)
            };
            match is_backwards {
                true => clip.signals.iter().rev().filter(is_due).for_each(&mut emit),
                false => clip.signals.iter().filter(is_due).for_each(&mut emit),
            }
        }
        self.fade.take_if(|fade| {
            fade.elapsed += dt;
            if let Some((clip, seconds)) = &mut fade.outgoing {
                *seconds = clip.time_within(*seconds + dt * self.speed_scale);
            }
            fade.elapsed + TIME_EPSILON >= fade.length
        });
        let has_finished = is_past_end && !clip.is_looping && self.fade.is_none();
        self.progress = if has_finished { Progress::Finished } else { Progress::Begun };
        (self.seconds, self.is_playing) = (mirrored(to), !has_finished);
        has_finished
    }
}
