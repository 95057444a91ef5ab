//! Rendering a frame: uploading its textures and vertices, and issuing its draw calls.

use std::time::Duration;

use hotfoot_assets::Images;
use hotfoot_world::Color;
use hotfoot_world::draw::DrawList;
use hotfoot_world::settings::TextureFilter;
use web_time::Instant;

use crate::atlas::Atlas;
use crate::batch::{self, BAR_MATERIAL, Batch, Batcher, POSITIONS_SIZE, QUAD_INDICES};
use crate::instances::{ATTRIBUTES_SIZE, InstanceCache};
use crate::pipeline::{self, Pipeline};
use crate::{Gpu, Viewport};

/// The buffers' initial capacity, in quads. They grow by doubling.
const INITIAL_CAPACITY: usize = 1024;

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
    gpu: Gpu,
    page_layout: wgpu::BindGroupLayout,
    pipeline: Option<Pipeline>,
    atlas: Atlas,
    buffers: QuadBuffers,
    vertex_time: Duration,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let page_layout = pipeline::page_layout(&gpu.device);
        Self {
            gpu: gpu.clone(),
            atlas: Atlas::new(gpu, &page_layout),
            page_layout,
            pipeline: None,
            buffers: QuadBuffers::new(gpu, INITIAL_CAPACITY),
            vertex_time: Duration::ZERO,
        }
    }

    /// How long the last frame took to turn its quads into vertices.
    pub fn vertex_time(&self) -> Duration {
        self.vertex_time
    }

    /// Clears `target` and draws the frame on it. It must have the size of the viewport's window.
    pub fn draw(&mut self, target: &wgpu::Texture, frame: RenderFrame<'_>) -> FrameStats {
        let batches = self.upload(frame);
        let wanted = (frame.filter, target.format());
        self.pipeline.take_if(|pipeline| pipeline.key != wanted);
        let device = &self.gpu.device;
        let pipeline = self.pipeline.get_or_insert_with(|| Pipeline::new(device, &self.page_layout, wanted));

        let mut encoder = device.create_command_encoder(&Default::default());
        let load = wgpu::LoadOp::Clear(clear_color(frame.background, target.format()));
        let mut pass = begin_pass(&mut encoder, target, load);
        pass.set_pipeline(&pipeline.compiled);
        pass.set_vertex_buffer(0, self.buffers.positions.slice(..));
        pass.set_vertex_buffer(1, self.buffers.attributes.slice(..));
        pass.set_index_buffer(self.buffers.indices.slice(..), wgpu::IndexFormat::Uint32);
        let per_quad = QUAD_INDICES.len() as u32;
        for batch in &batches {
            pass.set_bind_group(0, self.atlas.binding(batch.page), &[]);
            pass.draw_indexed(batch.quads.start * per_quad..batch.quads.end * per_quad, 0, 0..1);
        }
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        FrameStats { draw_calls: batches.len(), pages: self.atlas.page_count() }
    }

    fn upload(&mut self, RenderFrame { list, images, viewport, .. }: RenderFrame<'_>) -> Vec<Batch> {
        self.atlas.drop_stale(images);
        self.atlas.sync_glyphs(list.glyphs());
        let slots: Vec<_> = list.images().map(|path| self.atlas.slot(path?, images)).collect();
        let bars = batch::letterbox_quads(&viewport);
        let quads = list.quads().len() + bars.len();
        if quads > self.buffers.capacity {
            self.buffers = QuadBuffers::new(&self.gpu, quads.next_power_of_two());
        }
        let start = Instant::now();
        let QuadBuffers { positions, attributes, instances, .. } = &mut self.buffers;
        let size = wgpu::BufferSize::new((quads * POSITIONS_SIZE) as u64);
        let batches =
            size.and_then(|size| self.gpu.queue.write_buffer_with(positions, 0, size)).map(|mut room| {
                let mut batcher = Batcher::new(&slots, &self.atlas, &viewport, room.slice(..), instances);
                batcher.add(list.quads(), list.materials());
                batcher.add(&bars, &[BAR_MATERIAL]);
                batcher.finish()
            });
        instances.upload(&self.gpu.queue, attributes);
        self.vertex_time = start.elapsed();
        batches.unwrap_or_default()
    }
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

struct QuadBuffers {
    positions: wgpu::Buffer,
    attributes: wgpu::Buffer,
    /// A CPU-side copy of the material attributes, for finding what has changed.
    instances: InstanceCache,
    indices: wgpu::Buffer,
    capacity: usize,
}

impl QuadBuffers {
    fn new(gpu: &Gpu, capacity: usize) -> Self {
        let pattern: Vec<_> =
            (0..capacity as u32).map(|quad| QUAD_INDICES.map(|corner| quad * 4 + corner)).collect();
        let indices = gpu.buffer(size_of_val(&*pattern) as u64, wgpu::BufferUsages::INDEX);
        gpu.queue.write_buffer(&indices, 0, bytemuck::cast_slice(&pattern));
        let [positions, attributes] = [POSITIONS_SIZE, ATTRIBUTES_SIZE]
            .map(|size| gpu.buffer((capacity * size) as u64, wgpu::BufferUsages::VERTEX));
        Self { positions, attributes, instances: InstanceCache::default(), indices, capacity }
    }
}

/// An sRGB target encodes its clear colour, so the colour is decoded to linear first.
fn clear_color(Color { r, g, b, .. }: Color, format: wgpu::TextureFormat) -> wgpu::Color {
    let decode = |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
    let [r, g, b] = if format.is_srgb() { [r, g, b].map(decode) } else { [r, g, b] };
    wgpu::Color { r, g, b, a: 1.0 }
}
