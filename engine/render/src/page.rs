//! A texture that quads can be drawn from: a page of the atlas, a shader's image, or a pass's picture.

use hotfoot_assets::Image;
use wgpu::TextureUsages;

use crate::Gpu;

pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone)]
pub(crate) struct PageTexture {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
    pub binding: wgpu::BindGroup,
}

/// Makes such textures.
#[derive(Clone)]
pub(crate) struct PageMaker {
    pub gpu: Gpu,
    pub layout: wgpu::BindGroupLayout,
}

impl PageMaker {
    /// It starts transparent. `usage` is for more than being read and written.
    pub fn blank(&self, size: [u32; 2], usage: TextureUsages) -> PageTexture {
        let texture =
            self.gpu.texture(size, FORMAT, usage | TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST);
        let view = texture.create_view(&Default::default());
        PageTexture {
            binding: self.gpu.bind_group(&self.layout, [wgpu::BindingResource::TextureView(&view)]),
            texture,
            view,
        }
    }

    pub fn of_image(&self, image: &Image) -> PageTexture {
        let page = self.blank(image.size(), TextureUsages::empty());
        self.gpu.write_texture(&page.texture, [0, 0], image.size(), image.rgba());
        page
    }

    /// Keeps `target` a render target of that size, or `None`.
    pub fn fit(&self, target: &mut Option<PageTexture>, size: Option<[u32; 2]>) {
        let size = size.map(|size| size.map(|side| side.clamp(1, self.gpu.max_side())));
        if target.as_ref().map(|it| [it.texture.width(), it.texture.height()]) != size {
            *target =
                size.map(|size| self.blank(size, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC));
        }
    }
}
