//! Turns a sprite, with its region, origin and flips, into a quad.

use std::mem::swap;

use glam::{BVec2, DMat2, DVec2};

use super::quad::Fill;
use crate::{Rectangle, Sprite};

/// A sprite's quad relative to its node, in pixels.
pub(super) struct SpriteRect {
    /// From the node to the top left.
    pub offset: DVec2,
    pub across: DVec2,
    pub down: DVec2,
    pub fill: Fill,
}

impl SpriteRect {
    /// `None` if it shows nothing of that frame.
    #[inline(always)]
    pub fn of(sprite: &Sprite, image: u32, frame: Rectangle, to_pixels: DMat2) -> Option<Self> {
        let ClippedRegion { low, high, offset } = ClippedRegion::of(sprite, frame.size)?;
        let (mut from, mut to) = ((frame.position + low).as_vec2(), (frame.position + high).as_vec2());
        if sprite.flip_x {
            swap(&mut from.x, &mut to.x);
        }
        if sprite.flip_y {
            swap(&mut from.y, &mut to.y);
        }
        let (across, down) = (to_pixels.x_axis * (high.x - low.x), to_pixels.y_axis * (high.y - low.y));
        Some(Self { offset: to_pixels * offset, across, down, fill: Fill::Image { image, from, to } })
    }

    #[inline(always)]
    pub fn corners(&self, node: DVec2) -> [DVec2; 3] {
        let corner = self.offset + node;
        [corner, corner + self.across, corner + self.down]
    }
}

/// The part of its frame that a sprite shows.
struct ClippedRegion {
    /// Opposite corners, in texels.
    low: DVec2,
    high: DVec2,
    /// Where its top left lies in the node's space.
    offset: DVec2,
}

impl ClippedRegion {
    /// The part of a region that lies outside the frame is transparent. Returns `None` if that is all of it.
    #[inline(always)]
    fn of(sprite: &Sprite, frame_size: DVec2) -> Option<Self> {
        let origin = |size: DVec2| sprite.origin.unwrap_or(size * 0.5);
        let Some(Rectangle { position: start, size }) = sprite.region else {
            return Some(Self { low: DVec2::ZERO, high: frame_size, offset: -origin(frame_size) });
        };
        let (low, high) = (start.max(DVec2::ZERO), (start + size).min(frame_size));
        let inset = DVec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), start + size - high, low - start);
        low.cmplt(high).all().then(|| Self { low, high, offset: inset - origin(size) })
    }
}
