//! Offscreen render targets, pixel readback and screenshots.

use std::sync::mpsc;

use glam::UVec2;
use hotfoot_assets::{Image, Images};
use hotfoot_world::draw::{DrawList, View};
use hotfoot_world::settings::WindowSettings;
use wgpu::TextureFormat;

use crate::{Gpu, GpuError, RenderFrame, Renderer, Viewport};

/// Draws one frame at the design size, with no display. `draw` fills the list for the view that it is given.
pub fn screenshot(
    window: &WindowSettings,
    images: &Images,
    draw: impl FnOnce(View, &mut DrawList),
) -> Result<Image, GpuError> {
    let gpu = Gpu::headless()?;
    let viewport = Viewport::new(window.size, window.size, window.scaling);
    let target = Offscreen::new(&gpu, viewport.window, TextureFormat::Rgba8Unorm)?;
    let mut list = DrawList::default();
    draw(viewport.view(), &mut list);
    let frame =
        RenderFrame { list: &list, images, viewport, filter: window.filter, background: window.background };
    Renderer::new(&gpu).draw(target.texture(), frame);
    target.read()
}

/// A render target whose pixels can be read back, which a window's surface may not allow.
pub struct Offscreen {
    gpu: Gpu,
    texture: wgpu::Texture,
}

impl Offscreen {
    /// `format` is `Rgba8Unorm` or `Rgba8UnormSrgb`.
    pub fn new(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Result<Self, GpuError> {
        assert_eq!(format.remove_srgb_suffix(), TextureFormat::Rgba8Unorm);
        if size.max_element() > gpu.max_side() {
            return Err(GpuError::TooLarge { size: size.into(), limit: gpu.max_side() });
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        Ok(Self { gpu: gpu.clone(), texture: gpu.texture(size.into(), format, usage) })
    }

    pub fn texture(&self) -> &wgpu::Texture {
        &self.texture
    }

    /// Waits for the GPU to finish drawing, and reads the pixels back.
    pub fn read(&self) -> Result<Image, GpuError> {
        /// Rows read at a time, so that the largest target stays within the limit on a buffer's size.
        const ROWS_PER_READ: u32 = 2048;
        let (width, height) = (self.texture.width(), self.texture.height());
        let mut rgba = Vec::with_capacity(width as usize * height as usize * 4);
        for top in (0..height).step_by(ROWS_PER_READ as usize) {
            self.read_rows(top, ROWS_PER_READ.min(height - top), &mut rgba)?;
        }
        Ok(Image::new(width, height, rgba))
    }

    fn read_rows(&self, top: u32, rows: u32, rgba: &mut Vec<u8>) -> Result<(), GpuError> {
        let row_bytes = self.texture.width() * 4;
        let stride = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.gpu.buffer(u64::from(stride) * u64::from(rows), wgpu::BufferUsages::MAP_READ);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let origin = wgpu::Origin3d { y: top, ..wgpu::Origin3d::ZERO };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        encoder.copy_texture_to_buffer(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            wgpu::Extent3d { height: rows, ..self.texture.size() },
        );
        self.gpu.queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(GpuError::failed)?;
        mapped.recv().map_err(GpuError::failed)?.map_err(GpuError::failed)?;
        for row in buffer.get_mapped_range(..).map_err(GpuError::failed)?.chunks(stride as usize) {
            rgba.extend_from_slice(&row[..row_bytes as usize]);
        }
        Ok(())
    }
}
