//! The draw list, which is all that the renderer sees of a frame.

use glam::{DAffine2, DVec2, UVec2, Vec4};

use super::build::{DrawListBuilder, Overlay, Shared};
use super::canvas::Canvases;
use super::glyph_cache::GlyphCache;
use super::primitive::Primitive;
use super::quad::{Fill, Quad};
use super::quad_list::QuadList;
use super::styles::Styles;
use crate::settings::WindowSettings;
use crate::view::View;
use crate::{Color, Physics, Tree};

/// The passes by index. Each may show those after it.
const WINDOW: usize = 0;
/// What would be the window's, where a shader reads the screen: a window's surface cannot be copied everywhere.
const COPYABLE: usize = 1;
/// The world at the design size, with `pixel_grid`.
const COARSE: usize = 2;
pub(super) const FIRST_VIEWPORT: usize = 3;

/// One picture: the window's, or one that is drawn into another.
#[derive(Default)]
pub struct Pass {
    view: View,
    pub(super) quads: QuadList,
    pub(super) lights: QuadList,
}

impl Pass {
    fn begin(&mut self, view: View) {
        self.view = view;
        [&mut self.quads, &mut self.lights]
            .into_iter()
            .for_each(|list| list.clear(view.size * view.pixel_scale));
    }

    /// In pixels. It is zero for a pass that this frame does not use.
    pub fn size(&self) -> UVec2 {
        (self.quads.target_size() - 1e-6).ceil().as_uvec2()
    }

    /// From back to front.
    pub fn quads(&self) -> &QuadList {
        &self.quads
    }

    /// Each is added to the pass's light map.
    pub fn lights(&self) -> &QuadList {
        &self.lights
    }

    /// `None` if nothing lights or darkens it.
    pub fn ambient(&self) -> Option<Color> {
        Some(self.view.ambient).filter(|&ambient| ambient != Color::WHITE || !self.lights.is_empty())
    }

    pub fn world_to_pixels(&self) -> DAffine2 {
        self.view.world_to_pixels()
    }

    fn finish(&mut self, background: Color) {
        if self.ambient().is_some() {
            self.quads.add_backdrop(self.size().as_dvec2(), background.to_vec4().with_w(1.0), Fill::Solid);
        }
        self.quads.sort_by_z();
    }
}

/// One frame. Reuse it between frames, as it keeps its allocations.
#[derive(Default)]
pub struct DrawList {
    /// The game time, for animated tiles and shaders. Set it and `settings` before `build`.
    pub seconds: f64,
    /// The same with no pause or time scale, for text that moves.
    pub real_seconds: f64,
    pub settings: WindowSettings,
    view: View,
    passes: Vec<Pass>,
    shared: Shared,
}

impl DrawList {
    /// Replaces the list with the tree as it is `alpha` of the way through its last tick.
    ///
    /// A sprite is drawn if the tree knows its image's size. A node's canvas comes over its sprite.
    pub fn build(&mut self, tree: &Tree, view: View, alpha: f64, canvases: &Canvases) {
        self.clear(view);
        self.shared.begin_frame(tree);
        let Self { seconds, real_seconds, settings, passes, shared, .. } = self;
        let draw = |shared: &mut Shared, pass: &mut Pass, overlay: Overlay| {
            let Pass { view, quads, lights } = pass;
            DrawListBuilder {
                tree,
                alpha,
                seconds: *seconds,
                real_seconds: *real_seconds,
                canvases,
                quads,
                lights,
                shared,
                view: *view,
                overlay,
                is_coarse: settings.pixel_grid,
            }
            .run();
            pass.finish(settings.background);
        };
        let [window, _, coarse, ..] = &mut passes[..] else { unreachable!("`clear` has made them") };
        if settings.pixel_grid && view.pixel_scale > 1.0 {
            coarse.begin(View { pixel_scale: 1.0, ..view });
            window.view.ambient = Color::WHITE;
            window.quads.add_backdrop(
                coarse.size().as_dvec2() * view.pixel_scale,
                Vec4::ONE,
                Fill::Pass(COARSE as u32),
            );
            draw(shared, coarse, Overlay::Apart(&mut window.quads, view.pixel_scale));
            window.quads.sort_by_z();
        } else {
            draw(shared, window, Overlay::Within(view.pixel_scale));
        }
        for (index, view) in std::mem::take(&mut shared.viewports).into_iter().enumerate() {
            passes.resize_with(passes.len().max(FIRST_VIEWPORT + index + 1), Pass::default);
            passes[FIRST_VIEWPORT + index].begin(view);
            draw(shared, &mut passes[FIRST_VIEWPORT + index], Overlay::Hidden);
        }
        if shared.styles.programs.iter().any(|program| program.shader.reads_screen) {
            passes.swap(WINDOW, COPYABLE);
            passes[WINDOW].begin(View { ambient: Color::WHITE, ..view });
            let size = passes[WINDOW].size().as_dvec2();
            passes[WINDOW].quads.add_backdrop(size, Vec4::ONE, Fill::Pass(COPYABLE as u32));
        }
    }

    /// Works out the shadows of the lights that `build` has found. Until then they have none.
    pub fn cast_shadows(&mut self, physics: &Physics) {
        super::shadows::cast(physics, &self.shared.shadowed, &mut self.shared.styles.values);
    }

    /// Leaves nothing but the background.
    pub fn clear(&mut self, view: View) {
        self.view = view;
        self.shared.styles.clear();
        self.passes.resize_with(self.passes.len().max(FIRST_VIEWPORT), Pass::default);
        self.passes.iter_mut().for_each(|pass| pass.begin(View::default()));
        self.passes[WINDOW].begin(view);
    }

    /// Adds a line between two world points, over all so far. `width` is in screen units, whatever the zoom.
    pub fn line(&mut self, from: DVec2, to: DVec2, color: Color, width: f64) {
        let (corners, fill) =
            Primitive::line(from, to, width / self.view.zoom).to_quad(&self.view.world_to_pixels());
        let Some(Pass { quads, .. }) = self.passes.first_mut() else { return };
        quads.style = self.shared.styles.add(super::Style { is_unlit: true, ..Default::default() });
        quads.add(corners, color.to_vec4(), fill, i64::MAX);
    }

    /// The first is the window's. Draw them from the last to the first.
    pub fn passes(&self) -> &[Pass] {
        &self.passes
    }

    /// A copy of those of the window's pass, from back to front.
    pub fn quads(&self) -> Vec<Quad> {
        let mut all = Vec::new();
        if let Some(Pass { quads, .. }) = self.passes.first() {
            quads.append_to(&mut all, |quad, material| quad.unpack(quads.materials()[material]));
        }
        all
    }

    pub fn styles(&self) -> &Styles {
        &self.shared.styles
    }

    pub fn glyphs(&self) -> &GlyphCache {
        &self.shared.glyphs
    }

    /// The image paths, in order of index. It gives `None` for an image that this frame does not use.
    pub fn images(&self) -> impl Iterator<Item = Option<&str>> {
        self.shared.images.paths()
    }
}
