//! Drawing one pass: its light maps, and then its picture, which is copied wherever a shader reads what is behind it.

use glam::{DAffine2, UVec2, Vec2, uvec2, vec2};
use hotfoot_world::draw::Pass;
use hotfoot_world::settings::TextureFilter;
use hotfoot_world::{Color, Shader};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::{CommandEncoder, LoadOp};

use super::{QUAD_INDICES, RenderFrame, Renderer, begin_pass};
use crate::Gpu;
use crate::batch::{Batch, Page};
use crate::page::PageTexture;
use crate::pipeline::{Stage, Variant};

/// Light is smooth, so a picture that is higher than this has a light map of half its size.
const MAX_FINE_LIGHT_MAP: u32 = 400;
/// In a pass. Later shaders see the last copy.
const MAX_COPIES: usize = 32;
/// A shader's `time` starts again after this many seconds, so that an `f32` keeps its precision.
const TIME_PERIOD: f64 = 3600.0;

/// `HfPass` in the shader.
type PassUniforms = [[f32; 4]; 6];

#[derive(Default)]
pub(super) struct PassBatches {
    pub quads: Vec<Batch>,
    pub lights: Vec<Batch>,
}

/// Each texture exists only while it is needed.
pub(super) struct PassTargets {
    uniforms: wgpu::Buffer,
    /// For the light maps, which never have a window's bars.
    light_uniforms: wgpu::Buffer,
    picture: Option<PageTexture>,
    light_map: Option<PageTexture>,
    direction_map: Option<PageTexture>,
    behind: Option<PageTexture>,
}

impl PassTargets {
    pub fn new(gpu: &Gpu) -> Self {
        let [uniforms, light_uniforms] =
            [(); 2].map(|()| gpu.buffer(size_of::<PassUniforms>() as u64, wgpu::BufferUsages::UNIFORM));
        Self { uniforms, light_uniforms, picture: None, light_map: None, direction_map: None, behind: None }
    }
}

/// Where a pass's picture lies in its target, in pixels.
#[derive(Clone, Copy)]
struct Picture {
    corner: UVec2,
    size: UVec2,
    target: UVec2,
}

impl Picture {
    /// The corner and size of a style's clip, which must lie within the target.
    fn scissor(self, clip: Option<[f32; 4]>) -> [UVec2; 2] {
        let Some([left, top, right, bottom]) = clip else { return [UVec2::ZERO, self.target] };
        let place = |share: Vec2| {
            (self.corner.as_vec2() + share * self.size.as_vec2()).round().as_uvec2().min(self.target)
        };
        [place(vec2(left, top)), place(vec2(right, bottom)).saturating_sub(place(vec2(left, top)))]
    }
}

/// The picture lies at `corner` of a target of that size.
fn uniforms(pass: &Pass, seconds: f64, corner: UVec2, target: UVec2) -> PassUniforms {
    let (scale, corner, size) = (vec2(2.0, -2.0) / target.as_vec2(), corner.as_vec2(), pass.size().as_vec2());
    let (offset, to_pixels) = (corner * scale + vec2(-1.0, 1.0), pass.world_to_pixels());
    let columns = |transform: DAffine2| transform.matrix2.as_mat2().to_cols_array();
    [
        [scale.x, scale.y, offset.x, offset.y],
        [corner.x, corner.y, size.x, size.y],
        columns(to_pixels.inverse()),
        columns(to_pixels),
        [to_pixels.translation.x, to_pixels.translation.y, seconds % TIME_PERIOD, 0.0].map(|it| it as f32),
        pass.ambient().unwrap_or(Color::WHITE).to_array().map(|it| it as f32),
    ]
}

/// An sRGB target encodes its clear colour, so the colour is decoded to linear first.
fn clear_color(Color { r, g, b, .. }: Color, format: wgpu::TextureFormat) -> wgpu::Color {
    let decode = |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    let [r, g, b] = if format.is_srgb() { [r, g, b].map(decode) } else { [r, g, b] };
    wgpu::Color { r, g, b, a: 1.0 }
}

fn shader_of<'a>(frame: RenderFrame<'a>, batch: &Batch) -> Option<&'a Shader> {
    batch.state.program.map(|program| &*frame.list.styles().programs[program as usize].shader)
}

impl Renderer {
    /// `window` is the target, if that is not a texture of the pass's own.
    pub(super) fn draw_pass(
        &mut self,
        encoder: &mut CommandEncoder,
        frame: RenderFrame,
        index: usize,
        batches: &PassBatches,
        window: Option<&wgpu::Texture>,
    ) {
        let unbuilt = Pass::default();
        let pass = frame.list.passes().get(index).unwrap_or(&unbuilt);
        let reads_screen = |batch: &Batch| {
            window.is_none() && shader_of(frame, batch).is_some_and(|shader| shader.reads_screen)
        };
        let size = Some(pass.size().to_array()).filter(|size| !size.contains(&0));
        let coarseness = if pass.size().y > MAX_FINE_LIGHT_MAP { 2 } else { 1 };
        let light_size = size
            .filter(|_| !batches.lights.is_empty())
            .map(|size| size.map(|side| side.div_ceil(coarseness)));
        let (maker, targets) = (&self.maker, &mut self.targets[index]);
        maker.fit(&mut targets.picture, size.filter(|_| window.is_none()));
        maker.fit(&mut targets.behind, size.filter(|_| batches.quads.iter().any(reads_screen)));
        maker.fit(&mut targets.light_map, light_size);
        maker.fit(
            &mut targets.direction_map,
            light_size.filter(|_| batches.quads.iter().any(|it| it.normal_page.is_some())),
        );
        let Some(target) = window.or(targets.picture.as_ref().map(|picture| &picture.texture)).cloned()
        else {
            return;
        };

        let own = uniforms(pass, frame.list.seconds, UVec2::ZERO, pass.size());
        let placed = window.map_or(own, |_| {
            uniforms(pass, frame.list.seconds, frame.viewport.corner, frame.viewport.window)
        });
        maker.gpu.queue.write_buffer(&targets.uniforms, 0, bytemuck::cast_slice(&placed));
        let maps =
            [(Stage::Light, targets.light_map.clone()), (Stage::Direction, targets.direction_map.clone())];
        let (light_uniforms, behind) = (targets.light_uniforms.clone(), targets.behind.clone());
        for (stage, map) in maps.into_iter().filter_map(|(stage, map)| Some((stage, map?))) {
            self.maker.gpu.queue.write_buffer(&light_uniforms, 0, bytemuck::cast_slice(&own));
            let mut drawing = begin_pass(encoder, &map.texture, LoadOp::Clear(wgpu::Color::TRANSPARENT));
            drawing.set_bind_group(0, &self.pass_group(&light_uniforms, [&None; 3]), &[]);
            let variant = |batch: &Batch| Variant::for_light_map(stage, batch.page.is_some());
            self.draw_batches(&mut drawing, frame, &batches.lights, None, variant);
        }

        let targets = &self.targets[index];
        let group =
            self.pass_group(&targets.uniforms, [&targets.light_map, &targets.direction_map, &targets.behind]);
        let variant = |batch: &Batch| Variant {
            stage: if batch.state.multiplies { Stage::Multiply } else { Stage::Mix },
            format: target.format(),
            filters: frame.filter == TextureFilter::Linear,
            is_full: batch.is_full,
            is_lit: pass.ambient().is_some(),
        };
        let corner = window.map_or(UVec2::ZERO, |_| frame.viewport.corner);
        let picture = Picture { corner, size: pass.size(), target: uvec2(target.width(), target.height()) };
        let mut ends: Vec<_> = (0..batches.quads.len())
            .filter(|&at| reads_screen(&batches.quads[at]))
            .take(MAX_COPIES)
            .collect();
        ends.push(batches.quads.len());
        let (mut start, mut load) = (0, LoadOp::Clear(clear_color(frame.background, target.format())));
        for end in ends {
            if let Some(behind) = behind.as_ref().filter(|_| load == LoadOp::Load) {
                encoder.copy_texture_to_texture(
                    target.as_image_copy(),
                    behind.texture.as_image_copy(),
                    target.size(),
                );
            }
            let mut drawing = begin_pass(encoder, &target, load);
            drawing.set_bind_group(0, &group, &[]);
            self.draw_batches(&mut drawing, frame, &batches.quads[start..end], Some(picture), variant);
            (start, load) = (end, LoadOp::Load);
        }
    }

    fn pass_group(&self, uniforms: &wgpu::Buffer, maps: [&Option<PageTexture>; 3]) -> wgpu::BindGroup {
        let maps = maps.map(|map| &map.as_ref().unwrap_or(&self.clear).view);
        let textures = [&self.quads.view, &self.values.view].into_iter().chain(maps).map(TextureView);
        let resources = [uniforms.as_entire_binding()]
            .into_iter()
            .chain(textures)
            .chain(self.samplers.iter().map(Sampler));
        self.maker.gpu.bind_group(&self.pipelines.groups[0], resources)
    }

    fn draw_batches(
        &mut self,
        drawing: &mut wgpu::RenderPass,
        frame: RenderFrame,
        batches: &[Batch],
        picture: Option<Picture>,
        variant: impl Fn(&Batch) -> Variant,
    ) {
        drawing.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        let mut further = std::collections::HashMap::new();
        let mut clip = 0;
        for batch in batches {
            if let Some(picture) = picture.filter(|_| batch.state.clip != clip) {
                clip = batch.state.clip;
                let [corner, size] =
                    picture.scissor((clip != 0).then(|| frame.list.styles().values[clip as usize]));
                drawing.set_scissor_rect(corner.x, corner.y, size.x, size.y);
            }
            let page = batch.page.and_then(|page| match page {
                Page::Atlas(page) => self.atlas.page(page),
                Page::Pass(pass) => self.targets[pass].picture.as_ref(),
            });
            drawing.set_bind_group(1, &page.unwrap_or(&self.clear).binding, &[]);
            let textures = further
                .entry((batch.normal_page, batch.state.program))
                .or_insert_with(|| self.further_textures(frame, batch));
            drawing.set_bind_group(2, &*textures, &[]);
            drawing.set_pipeline(&self.pipelines.get(shader_of(frame, batch), variant(batch)));
            let per_quad = QUAD_INDICES.len() as u32;
            drawing.draw_indexed(batch.quads.start * per_quad..batch.quads.end * per_quad, 0, 0..1);
        }
    }

    /// Its normal maps' page, and its shader's images.
    fn further_textures(&mut self, frame: RenderFrame, batch: &Batch) -> wgpu::BindGroup {
        let program = batch.state.program.map(|program| &frame.list.styles().programs[program as usize]);
        let paths = program.map(|program| program.textures.clone()).unwrap_or_default();
        let images = paths.map(|path| self.atlas.separate(&path?, frame.images));
        let textures = [batch.normal_page.and_then(|page| self.atlas.page(page))]
            .into_iter()
            .chain(images.iter().map(Option::as_ref));
        self.maker.gpu.bind_group(
            &self.pipelines.groups[2],
            textures.map(|it| TextureView(&it.unwrap_or(&self.white).view)),
        )
    }
}
