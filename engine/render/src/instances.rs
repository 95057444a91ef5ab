//! The vertex attributes that come from materials: texture coordinates and colour. They often stay the same between
//! frames, so only the dirty range is uploaded, from the first quad that differs.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

/// A quad's material, with its texture region resolved to the atlas.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct QuadInstance {
    /// The texture coordinates (`Vertex::local`) of the first corner and of the opposite one.
    pub from: Vec2,
    pub to: Vec2,
    pub texels: [u16; 4],
    pub color: [u16; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Vertex {
    /// Texture coordinates (UVs). For an image they are in texels from the corner of `texels`, for precision. For a
    /// disc they are in radii from the centre.
    local: [f32; 2],
    /// The rectangle of the page that may be sampled: x, y, width, height.
    texels: [u16; 4],
    color: [u16; 4],
}

/// The size in bytes of one quad's attributes.
pub(crate) const ATTRIBUTES_SIZE: usize = size_of::<[Vertex; 4]>();

/// The instances last uploaded and those of this frame, run-length encoded. Each has the exclusive end of its run of
/// quads.
#[derive(Default)]
pub(crate) struct InstanceCache {
    uploaded: Vec<(QuadInstance, u32)>,
    next: Vec<(QuadInstance, u32)>,
}

impl InstanceCache {
    #[inline]
    pub fn add(&mut self, instance: QuadInstance, end: u32) {
        match self.next.last_mut() {
            Some(last) if last.0 == instance => last.1 = end,
            _ => self.next.push((instance, end)),
        }
    }

    /// Uploads the instances added since the last call, skipping those at the start that have not changed.
    pub fn upload(&mut self, queue: &wgpu::Queue, buffer: &wgpu::Buffer) {
        let same = self.uploaded.iter().zip(&self.next).take_while(|(old, new)| old == new).count();
        let mut start = match self.uploaded.get(same).zip(self.next.get(same)) {
            Some((old, new)) if old.0 == new.0 => old.1.min(new.1),
            _ => self.next[..same].last().map_or(0, |&(_, end)| end),
        };
        let bytes = |quads: u32| u64::from(quads) * ATTRIBUTES_SIZE as u64;
        let size = self.next.last().and_then(|&(_, end)| wgpu::BufferSize::new(bytes(end - start)));
        if let Some(mut view) = size.and_then(|size| queue.write_buffer_with(buffer, bytes(start), size)) {
            let mut room = view.slice(..).into_chunks::<ATTRIBUTES_SIZE>().0;
            for &(QuadInstance { from, to, texels, color }, end) in &self.next[same..] {
                let locals = [[from.x, from.y], [to.x, from.y], [from.x, to.y], [to.x, to.y]];
                let quad = bytemuck::cast(locals.map(|local| Vertex { local, texels, color }));
                let places = room.split_off(..(end - start) as usize).expect("there is room for every quad");
                places.into_iter().for_each(|place| place.write(quad));
                start = end;
            }
        }
        std::mem::swap(&mut self.uploaded, &mut self.next);
        self.next.clear();
    }
}
