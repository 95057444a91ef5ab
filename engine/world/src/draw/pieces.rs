//! Collects quads in tree order with view culling, and then sorts them into drawing order.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4};

use super::piece::{Fill, Paint, Piece, on_grid};

/// The most visible quads in a frame. Any more are dropped, so that their vertices fit one buffer on any GPU.
pub const MAX_PIECES: usize = 2_000_000;

/// Quads that stay together in a sort.
#[derive(Clone, Copy)]
struct Run {
    key: i64,
    start: u32,
    end: u32,
}

#[derive(Default)]
pub(super) struct Pieces {
    all: Vec<Piece>,
    paints: Vec<Paint>,
    /// The z of each material.
    z: Vec<i64>,
    /// The picture's size in pixels.
    limit: Vec2,
    /// A stack: the runs of a sort lie over those of the sorts that enclose it.
    runs: Vec<Run>,
    spare: Vec<Piece>,
}

/// A sort that has begun.
pub(super) struct Sort {
    first_run: usize,
    first_piece: usize,
}

impl Pieces {
    pub fn clear(&mut self, limit: Vec2) {
        self.all.clear();
        self.paints.clear();
        self.z.clear();
        self.limit = limit;
    }

    #[inline]
    pub fn as_slice(&self) -> &[Piece] {
        &self.all
    }

    pub fn paints(&self) -> &[Paint] {
        &self.paints
    }

    /// The picture's size in pixels.
    pub fn limit(&self) -> DVec2 {
        self.limit.as_dvec2()
    }

    /// Culls a quad that is off screen or transparent.
    #[inline(always)]
    pub fn add(&mut self, corners: [DVec2; 3], colour: Vec4, fill: Fill, z: i64) {
        if let Some(corners) = self.in_sight(corners)
            && let Some(paint) = self.paint(colour, fill, z)
        {
            self.all.push(Piece { corners, paint });
        }
    }

    /// Returns the material's index, or `None` if it is fully transparent.
    #[inline(always)]
    fn paint(&mut self, colour: Vec4, fill: Fill, z: i64) -> Option<u32> {
        let paint = Some(Paint { colour, fill }).filter(|_| colour.w > 0.0)?;
        if self.paints.last() != Some(&paint) || self.z.last() != Some(&z) {
            self.paints.push(paint);
            self.z.push(z);
        }
        Some(self.paints.len() as u32 - 1)
    }

    #[inline(always)]
    fn in_sight(&self, [a, b, c]: [DVec2; 3]) -> Option<[Vec2; 3]> {
        let (a, b, c) = (on_grid(a), on_grid(b), on_grid(c));
        // Twice the centre and the extent of a parallelogram, which also hold a triangle.
        let (middle, extent, limit) = (b + c, (b - a).abs() + (c - a).abs(), self.limit.as_dvec2());
        // Neither NaN nor what overflows an `f32` passes.
        let in_sight =
            (middle - limit).abs().cmplt(extent + limit).all() && extent.x + extent.y < f32::MAX.into();
        (in_sight && self.all.len() < MAX_PIECES).then(|| [a.as_vec2(), b.as_vec2(), c.as_vec2()])
    }

    /// Every quad that is added from now until `finish_sort` must be put in exactly one run.
    pub fn begin_sort(&self) -> Sort {
        Sort { first_run: self.runs.len(), first_piece: self.all.len() }
    }

    #[inline]
    pub fn add_run(&mut self, key: i64, pieces: Range<usize>) {
        if !pieces.is_empty() {
            self.runs.push(Run { key, start: pieces.start as u32, end: pieces.end as u32 });
        }
    }

    /// Sorts the runs by key, with a stable sort.
    pub fn finish_sort(&mut self, Sort { first_run, first_piece }: Sort) {
        self.runs[first_run..].sort_by_key(|run| run.key);
        for run in self.runs.drain(first_run..) {
            self.spare.extend_from_slice(&self.all[run.start as usize..run.end as usize]);
        }
        self.all.truncate(first_piece);
        self.all.append(&mut self.spare);
    }

    pub fn sort_by_z(&mut self) {
        let z = |piece: &Piece| self.z[piece.paint as usize];
        if self.z.iter().all(|&z| z == self.z[0]) || self.all.is_sorted_by_key(z) {
            return;
        }
        let mut start = 0;
        for level in self.all.chunk_by(|a, b| z(a) == z(b)) {
            let end = start + level.len() as u32;
            self.runs.push(Run { key: z(&level[0]), start, end });
            start = end;
        }
        self.finish_sort(Sort { first_run: 0, first_piece: 0 });
    }
}
