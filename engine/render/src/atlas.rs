//! The texture atlas: packing images and glyphs into GPU textures, called pages.

use std::collections::BTreeMap;

use etagere::{AllocId, AtlasAllocator, size2};
use hotfoot_assets::{Image, ImageVersion, Images};
use hotfoot_world::draw::GlyphCache;

use crate::Gpu;

/// A shared page's side, in pixels: 16 MiB, and within every GPU's limit.
const PAGE_SIDE: u32 = 2048;
/// An image with a side longer than this, in pixels, would fill much of a shared page, so it gets its own.
const MAX_SHARED_SIDE: u32 = PAGE_SIDE / 2;

/// An image's page, and its top left corner there.
#[derive(Clone, Copy)]
pub(crate) struct AtlasSlot {
    pub page: usize,
    pub corner: [u16; 2],
}

struct AtlasEntry {
    slot: AtlasSlot,
    /// `None` if the image has a page to itself.
    allocation: Option<AllocId>,
    version: ImageVersion,
}

struct AtlasPage {
    texture: wgpu::Texture,
    binding: wgpu::BindGroup,
    /// `None` if the page belongs to one image.
    allocator: Option<AtlasAllocator>,
}

/// The images on the GPU. Entries have no padding, because the shader never samples outside a sprite's region.
pub(crate) struct Atlas {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// A freed page leaves a gap, so that the other pages keep their indices.
    pages: Vec<Option<AtlasPage>>,
    entries: BTreeMap<String, AtlasEntry>,
    images_version: ImageVersion,
    /// The uploaded glyphs, by their indices in the draw list's glyph cache. They are valid for one generation of it.
    glyphs: Vec<Option<(AtlasSlot, Option<AllocId>)>>,
    glyph_generation: u64,
    /// A placeholder texture, bound for batches that have only shapes.
    blank: wgpu::BindGroup,
}

impl Atlas {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout) -> Self {
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            layout: layout.clone(),
            blank: AtlasPage::new(gpu, layout, &sampler, [1, 1]).binding,
            sampler,
            pages: Vec::new(),
            entries: BTreeMap::new(),
            images_version: ImageVersion::default(),
            glyphs: Vec::new(),
            glyph_generation: 0,
        }
    }

    /// Frees the space of every image that has been replaced, evicted or removed.
    pub fn drop_stale(&mut self, images: &Images) {
        if std::mem::replace(&mut self.images_version, images.version()) == images.version() {
            return;
        }
        let stale = self.entries.extract_if(.., |path, entry| {
            images.version_of(path) != Some(entry.version) || images.bytes_of(path) == 0
        });
        for (_, entry) in stale {
            release(&mut self.pages[entry.slot.page], entry.allocation);
        }
    }

    /// Uploads new glyphs. If the glyph cache has been cleared, it first frees the old ones.
    pub fn sync_glyphs(&mut self, glyphs: &GlyphCache) {
        if std::mem::replace(&mut self.glyph_generation, glyphs.epoch()) != glyphs.epoch() {
            for (slot, allocation) in self.glyphs.drain(..).flatten() {
                release(&mut self.pages[slot.page], allocation);
            }
        }
        for glyph in &glyphs.images()[self.glyphs.len()..] {
            let placed = self.upload(&Image::new(glyph.size.x, glyph.size.y, glyph.rgba.clone()));
            self.glyphs.push(placed);
        }
    }

    #[inline]
    pub fn glyph_slot(&self, glyph: u32) -> Option<AtlasSlot> {
        self.glyphs[glyph as usize].map(|(slot, _)| slot)
    }

    fn upload(&mut self, image: &Image) -> Option<(AtlasSlot, Option<AllocId>)> {
        let (slot, allocation) = self.allocate_slot(image.size())?;
        self.pages[slot.page].as_ref()?.upload(&self.gpu, slot.corner, image);
        Some((slot, allocation))
    }

    /// Uploads the image on its first use. Returns `None` if it is not loaded, or is too large for this GPU.
    pub fn slot(&mut self, path: &str, images: &Images) -> Option<AtlasSlot> {
        if let Some(entry) = self.entries.get(path) {
            return Some(entry.slot);
        }
        let (image, version) = images.get(path).zip(images.version_of(path))?;
        let (slot, allocation) = self.upload(&image)?;
        self.entries.insert(path.to_owned(), AtlasEntry { slot, allocation, version });
        Some(slot)
    }

    pub fn binding(&self, page: Option<usize>) -> &wgpu::BindGroup {
        page.and_then(|page| self.pages[page].as_ref()).map_or(&self.blank, |page| &page.binding)
    }

    pub fn page_count(&self) -> usize {
        self.pages.iter().flatten().count()
    }

    fn allocate_slot(&mut self, size @ [width, height]: [u32; 2]) -> Option<(AtlasSlot, Option<AllocId>)> {
        let side = width.max(height);
        if side > MAX_SHARED_SIDE {
            let fits = side <= self.gpu.max_side();
            return fits.then(|| (AtlasSlot { page: self.add_page(size, None), corner: [0, 0] }, None));
        }
        (0..self.pages.len()).find_map(|page| self.allocate(page, size)).or_else(|| {
            let space = AtlasAllocator::new(size2(PAGE_SIDE as i32, PAGE_SIDE as i32));
            let page = self.add_page([PAGE_SIDE; 2], Some(space));
            self.allocate(page, size)
        })
    }

    fn allocate(&mut self, page: usize, [width, height]: [u32; 2]) -> Option<(AtlasSlot, Option<AllocId>)> {
        let found =
            self.pages[page].as_mut()?.allocator.as_mut()?.allocate(size2(width as i32, height as i32))?;
        let corner = [found.rectangle.min.x as u16, found.rectangle.min.y as u16];
        Some((AtlasSlot { page, corner }, Some(found.id)))
    }

    fn add_page(&mut self, size: [u32; 2], space: Option<AtlasAllocator>) -> usize {
        let number = self.pages.iter().position(Option::is_none).unwrap_or_else(|| {
            self.pages.push(None);
            self.pages.len() - 1
        });
        self.pages[number] = Some(AtlasPage {
            allocator: space,
            ..AtlasPage::new(&self.gpu, &self.layout, &self.sampler, size)
        });
        number
    }
}

/// Frees an allocation, and frees its page too if that leaves it empty.
fn release(page: &mut Option<AtlasPage>, allocation: Option<AllocId>) {
    if let Some((space, id)) = page.as_mut().and_then(|page| page.allocator.as_mut()).zip(allocation) {
        space.deallocate(id);
        if !space.is_empty() {
            return;
        }
    }
    *page = None;
}

impl AtlasPage {
    fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, sampler: &wgpu::Sampler, size: [u32; 2]) -> Self {
        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let texture = gpu.texture(size, wgpu::TextureFormat::Rgba8Unorm, usage);
        let view = texture.create_view(&Default::default());
        let binding = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("atlas page"),
            layout,
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
            ],
        });
        Self { texture, binding, allocator: None }
    }

    fn upload(&self, gpu: &Gpu, [x, y]: [u16; 2], image: &Image) {
        let origin = wgpu::Origin3d { x: x.into(), y: y.into(), z: 0 };
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
            &premultiplied(image),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(image.width() * 4), ..Default::default() },
            wgpu::Extent3d { width: image.width(), height: image.height(), depth_or_array_layers: 1 },
        );
    }
}

/// Converts to premultiplied alpha. Filtering then gives the colour of transparent pixels no weight, so edges get no
/// dark fringe.
fn premultiplied(image: &Image) -> Vec<u8> {
    let mut rgba = image.rgba().to_vec();
    for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
        if *alpha < 255 {
            *color = color.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
        }
    }
    rgba
}
