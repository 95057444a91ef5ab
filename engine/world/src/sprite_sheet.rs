//! Sprite sheets: the frames and animations of an image file. Its pixels stay with the renderer.

use std::rc::Rc;

use glam::DVec2;

use crate::{AssetKind, Rectangle};

#[derive(Clone, Debug, PartialEq)]
pub struct SpriteSheet {
    pub frames: FrameGrid,
    pub animations: Vec<Animation>,
}

impl SpriteSheet {
    pub const KIND: AssetKind = AssetKind("image");

    pub fn still(size: DVec2) -> Self {
        Self { frames: FrameGrid { size, columns: 1, count: 1 }, animations: Vec::new() }
    }

    #[inline]
    pub fn first_frame(&self) -> Rectangle {
        Rectangle { position: DVec2::ZERO, size: self.frames.size }
    }
}

/// Frames of one size, in rows from an image's top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameGrid {
    /// The size of a frame, in pixels.
    pub size: DVec2,
    pub columns: u32,
    pub count: u32,
}

impl FrameGrid {
    /// Slices an image into as many whole frames as fit, which may be none.
    pub fn slice(image: DVec2, size: DVec2) -> Self {
        let cells = (image / size).as_uvec2();
        Self { size, columns: cells.x, count: cells.x * cells.y }
    }

    #[inline]
    pub fn frame(&self, number: u32) -> Option<Rectangle> {
        let cell = || DVec2::new((number % self.columns).into(), (number / self.columns).into());
        (number < self.count).then(|| Rectangle { position: cell() * self.size, size: self.size })
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Animation {
    pub name: Rc<str>,
    /// One loop of the animation. It is never empty.
    pub steps: Vec<AnimationStep>,
    /// The total number of steps to play, repeating as often as that needs. `None` loops for ever.
    pub length: Option<u64>,
    /// If there are any, a step's frame is an index into these images.
    pub files: Vec<Rc<str>>,
}

impl Animation {
    /// The name of the animation that a sprite plays by default, if it has one.
    pub const DEFAULT: &str = "default";
    /// The minimum duration of a step, in seconds. It is Aseprite's minimum too.
    pub const MIN_STEP_SECONDS: f64 = 0.001;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AnimationStep {
    pub frame: u32,
    pub seconds: f64,
}

crate::impl_hash!(AnimationStep { frame; floats: seconds });
