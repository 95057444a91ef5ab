//! Renders egui with wgpu, for the error overlay and the inspector.

use egui::{ClippedPrimitive, PlatformOutput, Pos2, RawInput, Rect, vec2};
use egui_wgpu::{RendererOptions, ScreenDescriptor};
use hotfoot_render::{Gpu, begin_pass};

/// Runs egui, and caches its triangles so that they can be painted in any number of frames.
pub struct EguiPainter {
    gpu: Gpu,
    format: wgpu::TextureFormat,
    context: egui::Context,
    renderer: egui_wgpu::Renderer,
    triangles: Vec<ClippedPrimitive>,
    screen: ScreenDescriptor,
    /// Textures that egui has freed but `triangles` may still use.
    pending_free: Vec<egui::TextureId>,
}

impl EguiPainter {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = RendererOptions { dithering: false, ..Default::default() };
        Self {
            gpu: gpu.clone(),
            format,
            context: egui::Context::default(),
            renderer: egui_wgpu::Renderer::new(&gpu.device, format, options),
            triangles: Vec::new(),
            screen: ScreenDescriptor { size_in_pixels: [1, 1], pixels_per_point: 1.0 },
            pending_free: Vec::new(),
        }
    }

    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// Runs a UI that takes no input.
    pub fn lay_out(&mut self, target: &wgpu::Texture, display_scale: f32, show: impl FnMut(&mut egui::Ui)) {
        let points = vec2(target.width() as f32, target.height() as f32) / display_scale;
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, points)),
            max_texture_side: Some(self.gpu.max_side() as usize),
            ..Default::default()
        };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(display_scale);
        self.run(target, input, show);
    }

    pub fn run(
        &mut self,
        target: &wgpu::Texture,
        input: RawInput,
        show: impl FnMut(&mut egui::Ui),
    ) -> PlatformOutput {
        let Gpu { device, queue, .. } = &self.gpu;
        let mut output = self.context.run_ui(input, show);

        self.pending_free.drain(..).for_each(|id| self.renderer.free_texture(&id));
        self.pending_free.extend(output.textures_delta.free.drain());
        for (id, changes) in output.textures_delta.set.drain() {
            changes.iter().for_each(|change| self.renderer.update_texture(device, queue, id, change));
        }
        let pixels_per_point = output.pixels_per_point;
        self.triangles = self.context.tessellate(output.shapes, pixels_per_point);
        self.screen =
            ScreenDescriptor { size_in_pixels: [target.width(), target.height()], pixels_per_point };
        output.platform_output
    }

    pub fn paint(&mut self, target: &wgpu::Texture) {
        let Gpu { device, queue, .. } = &self.gpu;
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads =
            self.renderer.update_buffers(device, queue, &mut encoder, &self.triangles, &self.screen);
        self.renderer.render(
            &mut begin_pass(&mut encoder, target, wgpu::LoadOp::Load),
            &self.triangles,
            &self.screen,
        );
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}
