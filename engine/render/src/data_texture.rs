//! An array that shaders can index, kept in a texture, since WebGL has no storage buffers.

use crate::Gpu;

/// In texels of 16 bytes. It must match the shader.
const ROW_LENGTH: u32 = 2048;
const ROW_BYTES: usize = ROW_LENGTH as usize * 16;

pub(crate) struct DataTexture {
    texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl DataTexture {
    pub fn new(gpu: &Gpu, rows: u32) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture([ROW_LENGTH, rows], wgpu::TextureFormat::Rgba32Uint, usage);
        Self { view: texture.create_view(&Default::default()), texture }
    }

    /// The most that one can hold on that GPU.
    pub fn max_bytes(gpu: &Gpu) -> usize {
        ROW_BYTES * gpu.max_side().min(8192) as usize
    }

    /// It grows by doubling. What does not fit is dropped.
    pub fn write(&mut self, gpu: &Gpu, bytes: &[u8]) {
        let bytes = &bytes[..bytes.len().min(Self::max_bytes(gpu))];
        let rows = bytes.len().div_ceil(ROW_BYTES) as u32;
        if rows > self.texture.height() {
            *self = Self::new(gpu, rows.next_power_of_two().min(gpu.max_side()));
        }
        let (whole, rest) = bytes.split_at(bytes.len() / ROW_BYTES * ROW_BYTES);
        for (y, part) in
            [(0, whole), (whole.len() / ROW_BYTES, rest)].into_iter().filter(|(_, part)| !part.is_empty())
        {
            let size = [(part.len().min(ROW_BYTES) / 16) as u32, part.len().div_ceil(ROW_BYTES) as u32];
            gpu.write_texture(&self.texture, [0, y as u32], size, part);
        }
    }
}
