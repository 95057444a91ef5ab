use std::ops::Range;

use glam::{DVec2, Vec2, Vec4};

use super::build::{Builder, SortSpace};
use super::canvas::{Canvas, Outline};
use super::image_numbers::ImageNumbers;
use super::piece::{Fill, Piece, channels, on_grid};
use super::view::View;
use crate::{Color, NodeId, Tree};

/// Pieces in sight at once; more are left out. Their vertices then fit one buffer on any GPU.
pub const MAX_PIECES: usize = 2_000_000;

/// One frame's pieces, from back to front. Keep it between frames, as it reuses its memory.
#[derive(Default)]
pub struct DrawList {
    view: View,
    pieces: Pieces,
    images: ImageNumbers,
    sort_space: SortSpace,
}

impl DrawList {
    /// Replaces the list with the tree as it is `alpha` of the way through its last tick.
    ///
    /// A sprite is drawn if the tree knows its image's size. A node's canvas comes over its sprite.
    pub fn build<'a>(
        &mut self,
        tree: &Tree,
        view: View,
        alpha: f64,
        canvas_of: impl Fn(NodeId) -> Option<&'a Canvas>,
    ) {
        self.clear(view);
        self.images.begin_frame(tree);
        let Self { pieces, images, sort_space, .. } = self;
        Builder { tree, alpha, canvas_of, pieces, images, sort_space }.run(view.world_to_pixels());
        self.pieces.sort_by_z();
    }

    /// Leaves nothing but the background.
    pub fn clear(&mut self, view: View) {
        self.view = view;
        self.pieces.all.clear();
        self.pieces.layers.clear();
        self.pieces.limit = (view.size * view.pixel_scale).as_vec2();
    }

    /// Adds a line between two world points, over all so far. `width` is in screen units, whatever the zoom.
    pub fn line(&mut self, from: DVec2, to: DVec2, colour: Color, width: f64) {
        let (corners, fill) =
            Outline::line(from, to, width / self.view.zoom).placed(&self.view.world_to_pixels());
        self.pieces.add(corners, channels(colour), fill);
    }

    pub fn pieces(&self) -> &[Piece] {
        &self.pieces.all
    }

    /// The paths of the images that pieces name by number, in that order.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        self.images.paths()
    }
}

#[derive(Default)]
pub(super) struct Pieces {
    all: Vec<Piece>,
    /// Stretches of `all` that share a `z`. The last one's end is not set until sorting.
    layers: Vec<(i64, Range<usize>)>,
    /// The picture's size in pixels.
    limit: Vec2,
    spare: Vec<Piece>,
}

impl Pieces {
    /// Holds for the pieces added from now on.
    #[inline]
    pub fn set_z(&mut self, z: i64) {
        let here = self.all.len();
        match self.layers.last_mut() {
            Some((current, _)) if *current == z => return,
            Some((_, stretch)) => stretch.end = here,
            None => {}
        }
        self.layers.push((z, here..here));
    }

    /// Leaves out what cannot be seen.
    #[inline(always)]
    pub fn add(&mut self, [a, b, c]: [DVec2; 3], colour: Vec4, fill: Fill) {
        let (a, b, c) = (on_grid(a).as_vec2(), on_grid(b).as_vec2(), on_grid(c).as_vec2());
        // A parallelogram's bounds, which also hold a triangle. Neither infinity nor NaN passes.
        let (centre, half) = ((b + c) * 0.5, ((b - a).abs() + (c - a).abs()) * 0.5);
        let in_sight = (centre + half).cmpgt(Vec2::ZERO).all() && (centre - half).cmplt(self.limit).all();
        if in_sight && half.x + half.y < f32::INFINITY && colour.w > 0.0 && self.all.len() < MAX_PIECES {
            self.all.push(Piece { corners: [a, b, c], colour, fill });
        }
    }

    fn sort_by_z(&mut self) {
        if self.layers.is_sorted_by_key(|(z, _)| *z) {
            return;
        }
        if let Some((_, last)) = self.layers.last_mut() {
            last.end = self.all.len();
        }
        self.layers.sort_by_key(|(z, _)| *z);
        self.spare.clear();
        for (_, stretch) in &self.layers {
            self.spare.extend_from_slice(&self.all[stretch.clone()]);
        }
        std::mem::swap(&mut self.all, &mut self.spare);
    }
}
