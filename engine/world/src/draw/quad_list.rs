//! Collects quads in tree order with view culling, and then sorts them into drawing order.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4};

use super::quad::{Fill, Material, Quad, snap_to_subpixel};

/// The most visible quads in a frame. Any more are dropped, so that their vertices fit one buffer on any GPU.
pub const MAX_QUADS: usize = 2_000_000;

/// Quads that stay together in a sort.
#[derive(Clone, Copy)]
struct SortRun {
    key: i64,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct QuadList {
    all: Vec<Quad>,
    materials: Vec<Material>,
    /// The z of each material.
    z: Vec<i64>,
    /// The picture's size in pixels.
    target_size: Vec2,
    /// A stack: the runs of a sort lie over those of the sorts that enclose it.
    runs: Vec<SortRun>,
    spare: Vec<Quad>,
}

/// A sort that has begun.
pub(super) struct OpenSort {
    first_run: usize,
    first_quad: usize,
}

impl QuadList {
    pub fn clear(&mut self, limit: Vec2) {
        self.all.clear();
        self.materials.clear();
        self.z.clear();
        self.target_size = limit;
    }

    #[inline]
    pub fn as_slice(&self) -> &[Quad] {
        &self.all
    }

    pub fn materials(&self) -> &[Material] {
        &self.materials
    }

    /// The picture's size in pixels.
    pub fn target_size(&self) -> DVec2 {
        self.target_size.as_dvec2()
    }

    /// Culls a quad that is off screen or transparent.
    #[inline(always)]
    pub fn add(&mut self, corners: [DVec2; 3], color: Vec4, fill: Fill, z: i64) {
        if let Some(corners) = self.cull(corners)
            && let Some(material) = self.material_index(color, fill, z)
        {
            self.all.push(Quad { corners, material });
        }
    }

    /// Returns the material's index, or `None` if it is fully transparent.
    #[inline(always)]
    fn material_index(&mut self, color: Vec4, fill: Fill, z: i64) -> Option<u32> {
        let material = Some(Material { color, fill }).filter(|_| color.w > 0.0)?;
        if self.materials.last() != Some(&material) || self.z.last() != Some(&z) {
            self.materials.push(material);
            self.z.push(z);
        }
        Some(self.materials.len() as u32 - 1)
    }

    #[inline(always)]
    fn cull(&self, [a, b, c]: [DVec2; 3]) -> Option<[Vec2; 3]> {
        let (a, b, c) = (snap_to_subpixel(a), snap_to_subpixel(b), snap_to_subpixel(c));
        // Twice the centre and the extent of a parallelogram, which also hold a triangle.
        let (middle, extent, limit) = (b + c, (b - a).abs() + (c - a).abs(), self.target_size.as_dvec2());
        // Neither NaN nor what overflows an `f32` passes.
        let in_sight =
            (middle - limit).abs().cmplt(extent + limit).all() && extent.x + extent.y < f32::MAX.into();
        (in_sight && self.all.len() < MAX_QUADS).then(|| [a.as_vec2(), b.as_vec2(), c.as_vec2()])
    }

    /// Every quad that is added from now until `finish_sort` must be put in exactly one run.
    pub fn begin_sort(&self) -> OpenSort {
        OpenSort { first_run: self.runs.len(), first_quad: self.all.len() }
    }

    #[inline]
    pub fn add_run(&mut self, key: i64, quads: Range<usize>) {
        if !quads.is_empty() {
            self.runs.push(SortRun { key, start: quads.start as u32, end: quads.end as u32 });
        }
    }

    /// Sorts the runs by key, with a stable sort.
    pub fn finish_sort(&mut self, OpenSort { first_run, first_quad }: OpenSort) {
        self.runs[first_run..].sort_by_key(|run| run.key);
        for run in self.runs.drain(first_run..) {
            self.spare.extend_from_slice(&self.all[run.start as usize..run.end as usize]);
        }
        self.all.truncate(first_quad);
        self.all.append(&mut self.spare);
    }

    pub fn sort_by_z(&mut self) {
        let z = |piece: &Quad| self.z[piece.material as usize];
        if self.z.iter().all(|&z| z == self.z[0]) || self.all.is_sorted_by_key(z) {
            return;
        }
        let mut start = 0;
        for level in self.all.chunk_by(|a, b| z(a) == z(b)) {
            let end = start + level.len() as u32;
            self.runs.push(SortRun { key: z(&level[0]), start, end });
            start = end;
        }
        self.finish_sort(OpenSort { first_run: 0, first_quad: 0 });
    }
}
