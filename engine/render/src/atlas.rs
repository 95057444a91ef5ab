//! The texture atlas: packing images and glyphs into GPU textures, called pages.

use std::collections::BTreeMap;

use etagere::{AllocId, AtlasAllocator, size2};
use hotfoot_assets::{Image, ImageVersion, Images};
use hotfoot_world::draw::GlyphCache;

use crate::page::{PageMaker, PageTexture};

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
    texture: PageTexture,
    /// `None` if the page belongs to one image.
    allocator: Option<AtlasAllocator>,
}

/// The images on the GPU. Entries have no padding, because the shader never samples outside a sprite's region.
pub(crate) struct Atlas {
    maker: PageMaker,
    /// A freed page leaves a gap, so that the other pages keep their indices.
    pages: Vec<Option<AtlasPage>>,
    entries: BTreeMap<String, AtlasEntry>,
    images_version: ImageVersion,
    /// The uploaded glyphs, by their indices in the draw list's glyph cache. They are valid for one generation of it.
    glyphs: Vec<Option<(AtlasSlot, Option<AllocId>)>>,
    glyph_generation: u64,
    /// Shaders' images, each whole and with straight alpha, as they may wrap round or hold any numbers.
    separate: BTreeMap<String, (PageTexture, ImageVersion)>,
}

impl Atlas {
    pub fn new(maker: PageMaker) -> Self {
        Self {
            maker,
            separate: BTreeMap::new(),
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
        let is_stale =
            |path: &str, version| images.version_of(path) != Some(version) || images.bytes_of(path) == 0;
        self.separate.retain(|path, (_, version)| !is_stale(path, *version));
        let stale = self.entries.extract_if(.., |path, entry| is_stale(path, entry.version));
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
        self.maker.gpu.write_texture(
            &self.page(slot.page)?.texture,
            slot.corner.map(u32::from),
            image.size(),
            &premultiplied(image),
        );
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

    pub fn page(&self, page: usize) -> Option<&PageTexture> {
        self.pages[page].as_ref().map(|page| &page.texture)
    }

    /// Like [`slot`](Self::slot), for an image that a shader samples.
    pub fn separate(&mut self, path: &str, images: &Images) -> Option<PageTexture> {
        if !self.separate.contains_key(path) {
            let image = images
                .get(path)
                .filter(|image| image.width().max(image.height()) <= self.maker.gpu.max_side())?;
            self.separate.insert(path.to_owned(), (self.maker.of_image(&image), images.version_of(path)?));
        }
        Some(self.separate[path].0.clone())
    }

    pub fn page_count(&self) -> usize {
        self.pages.iter().flatten().count()
    }

    fn allocate_slot(&mut self, size @ [width, height]: [u32; 2]) -> Option<(AtlasSlot, Option<AllocId>)> {
        let side = width.max(height);
        if side > MAX_SHARED_SIDE {
            let fits = side <= self.maker.gpu.max_side();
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
            texture: self.maker.blank(size, wgpu::TextureUsages::empty()),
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
