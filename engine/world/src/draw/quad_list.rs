//! Collects quads in tree order with view culling, and then sorts them into drawing order.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4};

use super::quad::{Fill, Quad, snap_to_subpixel};

/// The most visible quads in a pass. Any more are dropped.
pub const MAX_QUADS: usize = 2_000_000;
/// From this many runs on, a radix sort is the faster.
const RADIX_SORT_FROM: usize = 512;

/// Quads that stay together in a sort.
#[derive(Clone, Copy)]
struct SortRun {
    key: i64,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct QuadList {
    /// That of the quads that are added next.
    pub style: u32,
    /// In pixels: how far outside the picture those may lie, since a shader may move them in.
    pub margin: f64,
    all: Vec<Quad>,
    /// The z of each level. A level is a stretch of quads that were added with one z.
    z: Vec<i64>,
    /// The picture's size in pixels.
    target_size: DVec2,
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
    pub fn clear(&mut self, target_size: DVec2) {
        self.all.clear();
        self.z.clear();
        (self.target_size, self.style, self.margin) = (target_size, 0, 0.0);
    }

    #[inline]
    pub fn as_slice(&self) -> &[Quad] {
        &self.all
    }

    /// The picture's size in pixels.
    pub fn target_size(&self) -> DVec2 {
        self.target_size
    }

    /// Culls a quad that is off screen or transparent.
    #[inline(always)]
    pub fn add(&mut self, corners: [DVec2; 3], color: Vec4, fill: Fill, z: i64) {
        if let Some(corners) = self.cull(corners).filter(|_| color.w > 0.0) {
            if self.z.last() != Some(&z) {
                self.z.push(z);
            }
            self.all.push(Quad { corners, color, fill, style: self.style, level: self.z.len() as u32 - 1 });
        }
    }

    /// Covers the picture, behind all else, in the plain style.
    pub fn add_backdrop(&mut self, size: DVec2, color: Vec4, fill: Fill) {
        self.style = 0;
        self.add([DVec2::ZERO, size.with_y(0.0), size.with_x(0.0)], color, fill, i64::MIN);
    }

    /// `None` if the quad is out of sight.
    #[inline(always)]
    pub fn cull(&self, [a, b, c]: [DVec2; 3]) -> Option<[Vec2; 3]> {
        let (a, b, c) = (snap_to_subpixel(a), snap_to_subpixel(b), snap_to_subpixel(c));
        // Twice the centre and the extent of a parallelogram, which also hold a triangle.
        let (middle, extent, limit) = (b + c, (b - a).abs() + (c - a).abs(), self.target_size);
        // Neither NaN nor what overflows an `f32` passes.
        let in_sight = (middle - limit).abs().cmplt(extent + limit + 2.0 * self.margin).all()
            && extent.x + extent.y < f32::MAX.into();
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
        let runs = &mut self.runs[first_run..];
        if runs.len() < RADIX_SORT_FROM {
            runs.sort_by_key(|run| run.key);
        } else {
            // It skips the bytes that all keys share.
            let least = runs.iter().map(|run| run.key).min().unwrap_or(0);
            radsort::sort_by_key(runs, |run| run.key.abs_diff(least));
        }
        for run in self.runs.drain(first_run..) {
            match self.all[run.start as usize..run.end as usize] {
                [quad] => self.spare.push(quad),
                ref quads => self.spare.extend_from_slice(quads),
            }
        }
        if first_quad == 0 {
            self.all.clear();
            std::mem::swap(&mut self.all, &mut self.spare);
        } else {
            self.all.truncate(first_quad);
            self.all.append(&mut self.spare);
        }
    }

    pub fn sort_by_z(&mut self) {
        let z = |quad: &Quad| self.z[quad.level as usize];
        if self.z.len() < 2 || self.all.is_sorted_by_key(z) {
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
