//! The draw list, which is all that the renderer sees of a frame.

use glam::DVec2;

use super::build::Builder;
use super::canvas::Canvases;
use super::glyphs::Glyphs;
use super::image_numbers::ImageNumbers;
use super::outline::Outline;
use super::piece::{Paint, Piece, channels};
use super::pieces::Pieces;
use crate::view::View;
use crate::{Color, Tree};

/// One frame's quads, from back to front. Reuse it between frames, as it keeps its allocations.
#[derive(Default)]
pub struct DrawList {
    /// The game time, for animated tiles. Set it before `build`.
    pub seconds: f64,
    view: View,
    pieces: Pieces,
    images: ImageNumbers,
    glyphs: Glyphs,
}

impl DrawList {
    /// Replaces the list with the tree as it is `alpha` of the way through its last tick.
    ///
    /// A sprite is drawn if the tree knows its image's size. A node's canvas comes over its sprite.
    pub fn build(&mut self, tree: &Tree, view: View, alpha: f64, canvases: &Canvases) {
        self.clear(view);
        self.images.begin_frame(tree);
        self.glyphs.begin_frame();
        let Self { pieces, images, glyphs, seconds, .. } = self;
        Builder { tree, alpha, seconds: *seconds, canvases, pieces, images, glyphs, view, particles: 0 }
            .run();
        self.pieces.sort_by_z();
    }

    /// Leaves nothing but the background.
    pub fn clear(&mut self, view: View) {
        self.view = view;
        self.pieces.clear((view.size * view.pixel_scale).as_vec2());
    }

    /// Adds a line between two world points, over all so far. `width` is in screen units, whatever the zoom.
    pub fn line(&mut self, from: DVec2, to: DVec2, colour: Color, width: f64) {
        let (corners, fill) =
            Outline::line(from, to, width / self.view.zoom).placed(&self.view.world_to_pixels());
        self.pieces.add(corners, channels(colour), fill, i64::MAX);
    }

    pub fn pieces(&self) -> &[Piece] {
        self.pieces.as_slice()
    }

    pub fn paints(&self) -> &[Paint] {
        self.pieces.paints()
    }

    pub fn glyphs(&self) -> &Glyphs {
        &self.glyphs
    }

    /// The image paths, in order of index. It gives `None` for an image that this frame does not use.
    pub fn images(&self) -> impl Iterator<Item = Option<&str>> {
        self.images.paths()
    }
}
