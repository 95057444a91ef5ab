//! The draw list, which is all that the renderer sees of a frame.

use glam::DVec2;

use super::build::DrawListBuilder;
use super::canvas::Canvases;
use super::glyph_cache::GlyphCache;
use super::image_indices::ImageIndices;
use super::primitive::Primitive;
use super::quad::{Material, Quad, channels};
use super::quad_list::QuadList;
use crate::view::View;
use crate::{Color, Tree};

/// One frame's quads, from back to front. Reuse it between frames, as it keeps its allocations.
#[derive(Default)]
pub struct DrawList {
    /// The game time, for animated tiles. Set it before `build`.
    pub seconds: f64,
    view: View,
    quads: QuadList,
    images: ImageIndices,
    glyphs: GlyphCache,
}

impl DrawList {
    /// Replaces the list with the tree as it is `alpha` of the way through its last tick.
    ///
    /// A sprite is drawn if the tree knows its image's size. A node's canvas comes over its sprite.
    pub fn build(&mut self, tree: &Tree, view: View, alpha: f64, canvases: &Canvases) {
        self.clear(view);
        self.images.begin_frame(tree);
        self.glyphs.begin_frame();
        let Self { quads, images, glyphs, seconds, .. } = self;
        DrawListBuilder {
            tree,
            alpha,
            seconds: *seconds,
            canvases,
            quads,
            images,
            glyphs,
            view,
            particles: 0,
        }
        .run();
        self.quads.sort_by_z();
    }

    /// Leaves nothing but the background.
    pub fn clear(&mut self, view: View) {
        self.view = view;
        self.quads.clear((view.size * view.pixel_scale).as_vec2());
    }

    /// Adds a line between two world points, over all so far. `width` is in screen units, whatever the zoom.
    pub fn line(&mut self, from: DVec2, to: DVec2, color: Color, width: f64) {
        let (corners, fill) =
            Primitive::line(from, to, width / self.view.zoom).to_quad(&self.view.world_to_pixels());
        self.quads.add(corners, channels(color), fill, i64::MAX);
    }

    pub fn quads(&self) -> &[Quad] {
        self.quads.as_slice()
    }

    pub fn materials(&self) -> &[Material] {
        self.quads.materials()
    }

    pub fn glyphs(&self) -> &GlyphCache {
        &self.glyphs
    }

    /// The image paths, in order of index. It gives `None` for an image that this frame does not use.
    pub fn images(&self) -> impl Iterator<Item = Option<&str>> {
        self.images.paths()
    }
}
