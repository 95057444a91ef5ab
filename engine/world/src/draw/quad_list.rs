//! Collects quads in tree order with view culling, and then sorts them into drawing order.

use std::ops::Range;

use glam::{DVec2, Vec4};
use wide::f64x2;

use super::draw_order::{DrawOrder, OpenSort};
use super::quad::{Fill, Material, PackedQuad, snap_to_subpixel};
use super::sprite::{SpriteCache, SpriteKey};
use crate::simd::{Affine, pack, unpack};

/// The most visible quads in a pass. Any more are dropped.
pub const MAX_QUADS: usize = 2_000_000;

#[derive(Default)]
pub struct QuadList {
    /// That of the quads that are added next.
    pub(super) style: u32,
    sight: Sight,
    /// In the order in which they were added.
    all: Vec<PackedQuad>,
    /// For each of those, an index into `materials`.
    material_indices: Vec<u32>,
    order: DrawOrder,
    materials: Vec<Material>,
    pub(super) sprites: SpriteCache,
}

/// What quads are culled against.
#[derive(Clone, Copy, Default)]
struct Sight {
    /// The picture's size in pixels.
    size: f64x2,
    /// The same with a margin on each side.
    outer_size: f64x2,
}

impl Sight {
    /// `None` if the quad is out of sight.
    #[inline(always)]
    fn cull(self, [a, b, c]: [f64x2; 3]) -> Option<[[f32; 2]; 3]> {
        let (a, b, c) = (snap_to_subpixel(a), snap_to_subpixel(b), snap_to_subpixel(c));
        // Twice the centre and the extent of a parallelogram, which also hold a triangle.
        let (middle, extent) = (b + c, (b - a).abs() + (c - a).abs());
        // Neither NaN nor what overflows an `f32` passes.
        let in_sight = (middle - self.size).abs().simd_lt(extent + self.outer_size)
            & extent.simd_lt(f64x2::splat(f64::from(f32::MAX) / 2.0));
        let narrow = |corner: f64x2| unpack(corner).as_vec2().to_array();
        (in_sight.to_bitmask() == 0b11).then(|| [narrow(a), narrow(b), narrow(c)])
    }
}

#[inline(always)]
fn push_index(materials: &mut Vec<Material>, material: Material) -> u32 {
    materials.push(material);
    materials.len() as u32 - 1
}

impl QuadList {
    pub(super) fn clear(&mut self, target_size: DVec2) {
        self.all.clear();
        self.material_indices.clear();
        self.order.clear();
        self.materials.clear();
        self.sprites.clear();
        (self.sight.size, self.style) = (pack(target_size), 0);
        self.set_margin(0.0);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Appends what is made of each quad and the index of its material, from back to front. Keep `make` small, so that the
    /// cache misses of a sorted list overlap.
    #[inline(always)]
    pub fn append_to<T>(&self, list: &mut Vec<T>, make: impl Fn(PackedQuad, usize) -> T) {
        let (all, materials) = (&self.all[..], &self.material_indices[..self.all.len()]);
        let (sorted, make_at) =
            (self.order.sorted(), |index: usize| make(all[index], materials[index] as usize));
        // Reading them in order first is a prefetch that costs less than the misses it saves.
        std::hint::black_box(all[..sorted.len()].iter().step_by(2).fold(0, |sum, quad| sum ^ quad.color[0]));
        list.extend(sorted.iter().map(|&index| make_at(index as usize)));
        list.extend((sorted.len()..all.len()).map(make_at));
    }

    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The picture's size in pixels.
    pub(super) fn target_size(&self) -> DVec2 {
        unpack(self.sight.size)
    }

    /// How many pixels outside the picture the next quads may lie, since a shader may move them in.
    pub(super) fn set_margin(&mut self, margin: f64) {
        self.sight.outer_size = self.sight.size + 2.0 * margin;
    }

    /// Culls a quad that is off screen or transparent.
    #[inline(always)]
    pub(super) fn add(&mut self, [a, b, c]: [DVec2; 3], color: Vec4, fill: Fill, z: i64) {
        if let Some(corners) = self.cull([a, b, c]).filter(|_| color.w > 0.0) {
            let material = push_index(&mut self.materials, Material { fill, style: self.style, z });
            self.all.push(PackedQuad::new(corners, color));
            self.material_indices.push(material);
        }
    }

    /// As [`add`](Self::add), for one of `sprites`. Returns false if it is not among them.
    #[inline(always)]
    pub(super) fn add_sprite(&mut self, key: SpriteKey, to_pixels: Affine, color: Vec4) -> bool {
        let Some(sprite) = self.sprites.get(key) else { return false };
        if let Some(corners) = self.sight.cull(sprite.rect.corners(to_pixels))
            && color.w > 0.0
            && self.all.len() < MAX_QUADS
        {
            let material =
                *sprite.index.get_or_insert_with(|| push_index(&mut self.materials, sprite.material));
            self.all.push(PackedQuad::new(corners, color));
            self.material_indices.push(material);
        }
        true
    }

    /// Covers the picture, behind all else, in the plain style.
    pub(super) fn add_backdrop(&mut self, size: DVec2, color: Vec4, fill: Fill) {
        self.style = 0;
        self.add([DVec2::ZERO, size.with_y(0.0), size.with_x(0.0)], color, fill, i64::MIN);
    }

    /// `None` if the quad is out of sight.
    #[inline(always)]
    pub(super) fn cull(&self, [a, b, c]: [DVec2; 3]) -> Option<[[f32; 2]; 3]> {
        self.sight.cull([pack(a), pack(b), pack(c)]).filter(|_| self.all.len() < MAX_QUADS)
    }

    /// Every quad that is added from now until `finish_sort` must be put in exactly one run, in order.
    pub(super) fn begin_sort(&self) -> OpenSort {
        self.order.begin_sort(self.len())
    }

    #[inline(always)]
    pub(super) fn add_run(&mut self, key: i64, quads: Range<usize>) {
        self.order.add_run(key, quads);
    }

    pub(super) fn finish_sort(&mut self, sort: OpenSort) {
        self.order.finish_sort(sort);
    }

    pub(super) fn sort_by_z(&mut self) {
        if self.materials.array_windows().all(|[a, b]| a.z == b.z) {
            return;
        }
        let (sort, mut start) = (self.order.begin_sort(0), 0);
        let z = |order: &DrawOrder, place| {
            self.materials[self.material_indices[order.index_at(place)] as usize].z
        };
        while start < self.all.len() {
            let level = z(&self.order, start);
            let end = (start + 1..self.all.len()).find(|&place| z(&self.order, place) != level);
            let end = end.unwrap_or(self.all.len());
            self.order.add_run(level, std::mem::replace(&mut start, end)..end);
        }
        self.order.finish_sort(sort);
    }
}
