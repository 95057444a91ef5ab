//! The AnimatedSprite node: frame animation from a sprite sheet.

use std::rc::Rc;

use glam::DVec2;

use super::node_class::NodeClass;
use crate::keyframes::TIME_EPSILON;
use crate::value::with_suggestion;
use crate::{Animation, FrameGrid, NodeFault, NodeId, Rectangle, Sprite, SpriteSheet};

/// The playback position is an animation name and a step count, so it stays valid when the image is hot reloaded.
#[derive(Clone, Debug)]
pub struct AnimatedSprite {
    pub sprite: Sprite,
    /// `None` uses the frames that the image file defines.
    pub(crate) frame_size: Option<DVec2>,
    /// Animations defined on the node. They take precedence over the image file's.
    pub(crate) animations: Rc<[Animation]>,
    /// Empty until set.
    pub(crate) animation: Rc<str>,
    pub(crate) speed_scale: f64,
    pub(crate) is_playing: bool,
    pub(crate) has_finished: bool,
    /// Steps since the animation began; with no animation, the frame that is shown.
    pub(crate) step: u64,
    /// Seconds into that step.
    pub(crate) elapsed: f64,
    /// Whether its settings do not match its image, and a warning has already been reported.
    pub(crate) has_warned: bool,
}

crate::impl_hash!(AnimatedSprite {
    sprite, animations, animation, is_playing, has_finished, step, has_warned; floats: frame_size, speed_scale, elapsed
});

impl Default for AnimatedSprite {
    fn default() -> Self {
        Self {
            sprite: Sprite::default(),
            frame_size: None,
            animations: Rc::default(),
            animation: Rc::default(),
            speed_scale: 1.0,
            is_playing: true,
            has_finished: false,
            step: 0,
            elapsed: 0.0,
            has_warned: false,
        }
    }
}

impl NodeClass for AnimatedSprite {
    const HELP: &'static str = "A Sprite that plays animations, from an Aseprite file or a grid of frames. \
        Signal `finished`: one that does not loop has ended.";
    const LISTED: bool = true;
}

impl AnimatedSprite {
    pub(crate) fn faults(&self, node: NodeId, picture: &SpriteSheet) -> Vec<NodeFault> {
        self.mismatches(picture)
            .into_iter()
            .map(|(_, message)| NodeFault { node, is_warning: true, message })
            .collect()
    }

    #[inline]
    pub(crate) fn grid(&self, picture: &SpriteSheet) -> FrameGrid {
        self.frame_size.map_or(picture.frames, |size| FrameGrid::slice(picture.frames.size, size))
    }

    pub fn all<'a>(&'a self, picture: Option<&'a SpriteSheet>) -> impl Iterator<Item = &'a Animation> {
        self.animations.iter().chain(picture.into_iter().flat_map(|picture| &picture.animations))
    }

    pub fn has_animation(&self, picture: Option<&SpriteSheet>, name: &str) -> bool {
        self.all(picture).any(|animation| *animation.name == *name)
    }

    #[inline]
    pub(crate) fn current<'a>(&'a self, picture: Option<&'a SpriteSheet>) -> Option<&'a Animation> {
        let name = if self.animation.is_empty() { Animation::DEFAULT } else { &self.animation };
        self.all(picture).find(|animation| *animation.name == *name)
    }

    /// Returns the index of the current step within one loop of the animation.
    #[inline]
    pub(crate) fn step_index(&self, animation: &Animation) -> usize {
        let last = animation.length.map_or(u64::MAX, |length| length - 1);
        (self.step.min(last) % animation.steps.len() as u64) as usize
    }

    #[inline]
    pub(crate) fn frame_number(&self, picture: &SpriteSheet) -> u32 {
        match self.current(Some(picture)) {
            Some(animation) => animation.steps[self.step_index(animation)].frame,
            None if self.animation.is_empty() => self.step.try_into().unwrap_or(u32::MAX),
            None => 0,
        }
    }

    /// The current frame's image, if its animation is made of files.
    #[inline]
    pub(crate) fn frame_file(&self) -> Option<&Rc<str>> {
        let animation = self.current(None).filter(|animation| !animation.files.is_empty())?;
        animation.files.get(self.step_index(animation))
    }

    /// Returns the image region of the current frame. A frame that is out of range falls back to the first.
    #[inline]
    pub(crate) fn frame(&self, picture: &SpriteSheet) -> Option<Rectangle> {
        let grid = self.grid(picture);
        grid.frame(self.frame_number(picture)).or_else(|| grid.frame(0))
    }

    pub(crate) fn unknown_animation(&self, picture: Option<&SpriteSheet>, name: &str) -> String {
        const NAMES_LISTED: usize = 12;
        let names: Vec<_> = self.all(picture).map(|animation| &*animation.name).collect();
        let known = match names.len() {
            0 => ": it has none, from Aseprite tags or from `animations`".to_owned(),
            1..=NAMES_LISTED => format!(", only `{}`", names.join("`, `")),
            _ => String::new(),
        };
        with_suggestion(format!("this sprite has no animation `{name}`{known}"), name, names)
    }

    /// Returns each way in which the settings do not match the image, with the property at fault.
    pub fn mismatches(&self, picture: &SpriteSheet) -> Vec<(&'static str, String)> {
        let (grid, image, mut found) = (self.grid(picture), picture.frames.size, Vec::new());
        let beyond =
            |frame: u64| format!("frame {frame}, but the image's frames are 0 to {}", grid.count - 1);
        if grid.count == 0 {
            let cause = format!("`frame_size` is larger than the image, which is {} x {}", image.x, image.y);
            return vec![("frame_size", cause)];
        }
        for Animation { name, steps, .. } in self.animations.iter().filter(|it| it.files.is_empty()) {
            if let Some(step) = steps.iter().find(|step| step.frame >= grid.count) {
                let is_uncut = self.frame_size.is_none() && grid.count == 1;
                let hint = if is_uncut { "; `frame_size` cuts it into frames" } else { "" };
                found.push(("animations", format!("`{name}` has {}{hint}", beyond(step.frame.into()))));
            }
        }
        if self.current(Some(picture)).is_none() {
            if !self.animation.is_empty() {
                found.push(("animation", self.unknown_animation(Some(picture), &self.animation)));
            } else if self.step >= grid.count.into() {
                found.push(("frame", format!("this sprite is at {}", beyond(self.step))));
            }
        }
        found
    }

    pub(crate) fn start(&mut self, name: Rc<str>) {
        self.animation = name;
        (self.step, self.elapsed, self.is_playing, self.has_finished) = (0, 0.0, true, false);
    }

    /// Resumes playback. A finished animation restarts.
    pub(crate) fn resume(&mut self) {
        if self.has_finished {
            self.start(self.animation.clone());
        }
        self.is_playing = true;
    }

    /// Returns the step and the time into it after `seconds` more, and whether the animation has then finished.
    pub(crate) fn advanced_by(&self, animation: &Animation, seconds: f64) -> (u64, f64, bool) {
        let (loop_length, last) = (animation.steps.len() as u64, animation.length.map(|length| length - 1));
        let duration = |step: u64| animation.steps[(step % loop_length) as usize].seconds;
        let (mut step, mut elapsed) =
            (last.map_or(self.step % loop_length, |last| self.step.min(last)), self.elapsed + seconds);
        while elapsed + TIME_EPSILON >= duration(step) {
            if Some(step) == last {
                return (step, 0.0, true);
            }
            elapsed -= duration(step);
            step += 1;
        }
        (if last.is_some() { step } else { step % loop_length }, elapsed, false)
    }
}
