//! Rendering a frame: uploading its textures and instances, and drawing its passes.

mod passes;
mod warm_up;

use std::time::Duration;

use hotfoot_assets::{Image, Images};
use hotfoot_world::Color;
use hotfoot_world::draw::DrawList;
use hotfoot_world::settings::TextureFilter;
use web_time::Instant;

use self::passes::{PassBatches, PassTargets};
use crate::atlas::Atlas;
use crate::batch::{Batcher, Instance, PackedMaterial};
use crate::data_texture::DataTexture;
use crate::page::{PageMaker, PageTexture};
use crate::pipeline::Pipelines;
use crate::{Gpu, Viewport};

/// The index buffer's initial capacity, in quads. It grows by doubling.
const INITIAL_CAPACITY: usize = 1024;
/// The corners of a quad's two triangles.
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// Everything needed to render one frame.
#[derive(Clone, Copy)]
pub struct RenderFrame<'a> {
    /// The list must have been built for a view that came from `viewport`.
    pub list: &'a DrawList,
    pub images: &'a Images,
    pub viewport: Viewport,
    pub filter: TextureFilter,
    /// The clear colour. Its alpha is ignored.
    pub background: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FrameStats {
    pub draw_calls: usize,
    /// The number of atlas textures on the GPU.
    pub pages: usize,
}

/// Draws frames, and caches their images on the GPU.
pub struct Renderer {
    maker: PageMaker,
    pipelines: Pipelines,
    atlas: Atlas,
    instances: Vec<Instance>,
    materials: Vec<(PackedMaterial, u32)>,
    quads: DataTexture,
    values: DataTexture,
    indices: wgpu::Buffer,
    /// By the index of their pass.
    targets: Vec<PassTargets>,
    /// One that clamps, and one that wraps round.
    samplers: [wgpu::Sampler; 2],
    /// Placeholders, for what a draw call does not use or lacks.
    clear: PageTexture,
    white: PageTexture,
    vertex_time: Duration,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let pipelines = Pipelines::new(gpu);
        let maker = PageMaker { gpu: gpu.clone(), layout: pipelines.groups[1].clone() };
        let sampler = |mode| {
            let (mag_filter, min_filter) = (wgpu::FilterMode::Linear, wgpu::FilterMode::Linear);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: mode,
                address_mode_v: mode,
                mag_filter,
                min_filter,
                ..Default::default()
            })
        };
        let [clear, white] = [0, 255].map(|byte| maker.of_image(&Image::new(1, 1, vec![byte; 4])));
        Self {
            atlas: Atlas::new(maker.clone()),
            maker,
            pipelines,
            instances: Vec::new(),
            materials: Vec::new(),
            quads: DataTexture::new(gpu, 1),
            values: DataTexture::new(gpu, 1),
            indices: index_buffer(gpu, INITIAL_CAPACITY),
            targets: Vec::new(),
            samplers: [wgpu::AddressMode::ClampToEdge, wgpu::AddressMode::Repeat].map(sampler),
            clear,
            white,
            vertex_time: Duration::ZERO,
        }
    }

    /// How long the last frame took to turn its quads into instances.
    pub fn vertex_time(&self) -> Duration {
        self.vertex_time
    }

    /// Why the driver has refused shaders since the last call.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.pipelines.refusals)
    }

    /// Clears `target` and draws the frame on it. It must have the size of the viewport's window.
    pub fn draw(&mut self, target: &wgpu::Texture, frame: RenderFrame<'_>) -> FrameStats {
        let batches = self.upload(frame);
        let mut encoder = self.maker.gpu.device.create_command_encoder(&Default::default());
        self.targets.resize_with(batches.len(), || PassTargets::new(&self.maker.gpu));
        for (index, batches) in batches.iter().enumerate().rev() {
            self.draw_pass(&mut encoder, frame, index, batches, (index == 0).then_some(target));
        }
        self.maker.gpu.queue.submit([encoder.finish()]);
        let draw_calls = batches.iter().map(|pass| pass.quads.len() + pass.lights.len()).sum();
        FrameStats { draw_calls, pages: self.atlas.page_count() }
    }

    fn upload(&mut self, RenderFrame { list, images, viewport, .. }: RenderFrame<'_>) -> Vec<PassBatches> {
        self.atlas.drop_stale(images);
        self.atlas.sync_glyphs(list.glyphs());
        let slots: Vec<_> = list.images().map(|path| self.atlas.slot(path?, images)).collect();
        let (gpu, start) = (&self.maker.gpu, Instant::now());
        self.instances.clear();
        let limit = DataTexture::max_bytes(gpu) / size_of::<Instance>();
        let mut batcher = Batcher {
            list,
            slots: &slots,
            atlas: &self.atlas,
            instances: &mut self.instances,
            materials: &mut self.materials,
            limit,
        };
        let bars = batcher.add_bars(&viewport);
        let mut batches: Vec<_> = list
            .passes()
            .iter()
            .map(|pass| PassBatches { quads: batcher.add(pass.quads()), lights: batcher.add(pass.lights()) })
            .collect();
        batches.resize_with(batches.len().max(1), PassBatches::default);
        batches[0].quads.extend(bars);
        self.vertex_time = start.elapsed();

        self.quads.write(gpu, bytemuck::cast_slice(&self.instances));
        self.values.write(gpu, bytemuck::cast_slice(&list.styles().values));
        if (self.instances.len() * size_of_val(&QUAD_INDICES)) as u64 > self.indices.size() {
            self.indices = index_buffer(gpu, self.instances.len().next_power_of_two());
        }
        batches
    }
}

fn index_buffer(gpu: &Gpu, quads: usize) -> wgpu::Buffer {
    let pattern: Vec<_> =
        (0..quads as u32).map(|quad| QUAD_INDICES.map(|corner| quad * 4 + corner)).collect();
    let indices = gpu.buffer(size_of_val(&*pattern) as u64, wgpu::BufferUsages::INDEX);
    gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&pattern));
    indices
}

/// Starts a pass whose only attachment is `target`.
pub fn begin_pass(
    encoder: &mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'static> {
    let attachment = wgpu::RenderPassColorAttachment {
        view: &target.create_view(&Default::default()),
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
    };
    let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(attachment)], ..Default::default() };
    encoder.begin_render_pass(&pass).forget_lifetime()
}
