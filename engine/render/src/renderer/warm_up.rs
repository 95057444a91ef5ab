//! Pipeline warm-up: compiling before the first frame the pipelines that later ones are likely to need.

use std::rc::Rc;
use std::time::Duration;

use hotfoot_world::Shader;
use hotfoot_world::settings::{TextureFilter, WindowSettings};
use web_time::Instant;

use super::Renderer;
use crate::page::FORMAT;
use crate::pipeline::{Stage, Variant};

/// After this long, the rest are left to their first use.
const BUDGET: Duration = Duration::from_millis(500);

impl Renderer {
    /// `target` is the format of the texture that frames will be drawn to.
    pub fn warm_up(
        &mut self,
        target: wgpu::TextureFormat,
        window: WindowSettings,
        shaders: impl Iterator<Item = Rc<Shader>>,
    ) {
        let begun = Instant::now();
        let shaders: Vec<_> = shaders.take_while(|_| begun.elapsed() < BUDGET / 2).collect();
        let has_post_effect = shaders.iter().any(|shader| shader.reads_screen);
        let world = if window.pixel_grid || has_post_effect { FORMAT } else { target };
        let filters = window.filter == TextureFilter::Linear;
        let mixed = |format, is_lit| Variant { stage: Stage::Mix, format, filters, is_full: true, is_lit };

        let mut wanted = Vec::new();
        for variant in [mixed(target, false), mixed(world, false), mixed(world, true)] {
            wanted.push((None, Variant { is_full: false, ..variant }));
            wanted.extend(shaders.iter().map(|shader| (Some(&**shader), variant)));
        }
        wanted.push((None, Variant::for_light_map(Stage::Light, false)));
        for (shader, variant) in wanted.into_iter().take_while(|_| begun.elapsed() < BUDGET) {
            self.pipelines.get(shader, variant);
        }
    }
}
