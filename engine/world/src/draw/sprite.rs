//! Turns a sprite, with its region, origin and flips, into a quad, and caches that for the nodes that share the sprite.

use std::mem::swap;

use glam::{BVec2, DVec2};
use wide::f64x2;

use super::quad::{Fill, Material};
use crate::simd::Affine;
use crate::{Rectangle, Sprite};

/// A power of two.
const CACHED_SPRITES: usize = 256;

/// A sprite's quad in its node's space. Each x and y fills both lanes.
#[derive(Clone, Copy)]
pub(super) struct SpriteRect {
    /// From the node to the top left.
    offset: [f64x2; 2],
    size: [f64x2; 2],
}

/// The address of a sprite's data, and the style and z that it is drawn with.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct SpriteKey(usize, u32, i64);

impl SpriteKey {
    #[inline(always)]
    pub fn new(sprite: &Sprite, style: u32, z: i64) -> Self {
        Self(std::ptr::from_ref(sprite).addr(), style, z)
    }
}

#[derive(Clone, Copy)]
pub(super) struct CachedSprite {
    pub key: SpriteKey,
    pub rect: SpriteRect,
    pub material: Material,
    /// Its place among the list's materials, once a quad has needed it.
    pub index: Option<u32>,
}

/// The instances of a scene share their sprite's data until they change it, so they can share its rectangle and material
/// too. This is a direct-mapped cache of those, for one pass of one frame.
#[derive(Default)]
pub(super) struct SpriteCache(Vec<CachedSprite>);

impl SpriteCache {
    pub fn clear(&mut self) {
        self.0.iter_mut().for_each(|cached| cached.key.0 = 0);
    }

    #[inline(always)]
    fn place(SpriteKey(address, ..): SpriteKey) -> usize {
        address / size_of::<Sprite>().next_power_of_two() % CACHED_SPRITES
    }

    #[inline(always)]
    pub fn get(&mut self, key: SpriteKey) -> Option<&mut CachedSprite> {
        self.0.get_mut(Self::place(key)).filter(|cached| cached.key == key)
    }

    #[inline]
    pub fn insert(&mut self, sprite: CachedSprite) {
        // The copies that fill it at first are harmless, as each holds its own key.
        self.0.resize(CACHED_SPRITES, sprite);
        self.0[Self::place(sprite.key)] = sprite;
    }
}

impl SpriteRect {
    /// `None` if it shows nothing of that frame.
    #[inline(always)]
    pub fn of(sprite: &Sprite, image: u32, frame: Rectangle) -> Option<(Self, Fill)> {
        let ClippedRegion { low, high, offset } = ClippedRegion::of(sprite, frame.size)?;
        let (mut from, mut to) = ((frame.position + low).as_vec2(), (frame.position + high).as_vec2());
        if sprite.flip_x {
            swap(&mut from.x, &mut to.x);
        }
        if sprite.flip_y {
            swap(&mut from.y, &mut to.y);
        }
        let splat = |vector: DVec2| [f64x2::splat(vector.x), f64x2::splat(vector.y)];
        Some((Self { offset: splat(offset), size: splat(high - low) }, Fill::Image { image, from, to }))
    }

    #[inline(always)]
    pub fn corners(&self, Affine { x_axis, y_axis, translation }: Affine) -> [f64x2; 3] {
        let corner = x_axis * self.offset[0] + y_axis * self.offset[1] + translation;
        [corner, corner + x_axis * self.size[0], corner + y_axis * self.size[1]]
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
