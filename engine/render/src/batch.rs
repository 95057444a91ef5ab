//! Sprite batching: turning quads into vertices, and grouping them into draw calls by atlas page.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec4, vec2};
use hotfoot_world::draw::{Fill, Material, Quad};
use wgpu::WriteOnly;
use wide::f32x4;

use crate::Viewport;
use crate::atlas::{Atlas, AtlasSlot};
use crate::instances::{ATTRIBUTES_SIZE, InstanceCache, QuadInstance};

/// The fixed-point value of 1.0 in a vertex colour. It allows brightening tints up to 16. It must match the shader.
const COLOR_ONE: f32 = 4096.0;
/// Shapes store these tags in place of a texel rectangle. The shader recognises them by their zero width.
const SOLID: [u16; 4] = [0, 0, 0, 0];
const DISC: [u16; 4] = [1, 0, 0, 0];
/// The tag of a rounded box's corner. The second number is its radius and the last its border width, in fixed-point
/// pixels.
const CORNER: u16 = 2;
const STEPS_PER_PIXEL: f32 = 8.0;

/// A flag in a texel rectangle's height that forces linear filtering, whatever the project's filter.
const SMOOTH: u16 = 1 << 15;

/// A quad's vertices are in two buffers: clip-space positions, which change every frame, and material attributes.
pub(crate) const VERTEX_LAYOUTS: [Option<wgpu::VertexBufferLayout<'static>>; 2] = [
    Some(wgpu::VertexBufferLayout {
        array_stride: POSITIONS_SIZE as u64 / 4,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2],
    }),
    Some(wgpu::VertexBufferLayout {
        array_stride: ATTRIBUTES_SIZE as u64 / 4,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![1 => Float32x2, 2 => Uint16x4, 3 => Uint16x4],
    }),
];

/// The corners of a quad's two triangles.
pub(crate) const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// Quads that one draw call covers.
pub(crate) struct Batch {
    /// The atlas page, or `None` while the batch holds only shapes, which work with any page.
    pub page: Option<usize>,
    pub quads: Range<u32>,
}

/// The size in bytes of a quad's four positions.
pub(crate) const POSITIONS_SIZE: usize = size_of::<[[f32; 2]; 4]>();

/// Turns a frame's quads into vertices and draw calls.
pub(crate) struct Batcher<'a> {
    /// The atlas slot of each of the draw list's images.
    slots: &'a [Option<AtlasSlot>],
    atlas: &'a Atlas,
    /// The mapped staging buffer for positions, which goes to the GPU with no further copy.
    staging: WriteOnly<'a, [[u8; POSITIONS_SIZE]]>,
    instances: &'a mut InstanceCache,
    /// A scale and an offset, from the picture's pixels to clip space.
    to_clip: [Vec2; 2],
    closed: Vec<Batch>,
    open: Batch,
}

impl<'a> Batcher<'a> {
    /// The staging buffer must have space for every quad that will be added.
    pub fn new(
        slots: &'a [Option<AtlasSlot>],
        atlas: &'a Atlas,
        viewport: &Viewport,
        room: WriteOnly<'a, [u8]>,
        instances: &'a mut InstanceCache,
    ) -> Self {
        let scale = vec2(2.0, -2.0) / viewport.window.as_vec2();
        let to_clip = [scale, viewport.corner.as_vec2() * scale + vec2(-1.0, 1.0)];
        let open = Batch { page: None, quads: 0..0 };
        Self { slots, atlas, staging: room.into_chunks().0, instances, to_clip, closed: Vec::new(), open }
    }

    pub fn add(&mut self, mut quads: &[Quad], materials: &[Material]) {
        let [scale, offset] = self.to_clip.map(|part| pair(part, part));
        while let Some(first) = quads.first() {
            let material = &materials[first.material as usize];
            let same_material = quads.iter().take_while(|quad| quad.material == first.material);
            let Some(instance) = self.bind_material(material) else {
                quads = &quads[same_material.count()..];
                continue;
            };
            // A triangle is a degenerate quad, whose fourth corner repeats the third.
            let to_fourth =
                pair(Vec2::ZERO, if material.fill == Fill::Triangle { Vec2::ZERO } else { Vec2::ONE });
            let mut count = 0;
            for (&Quad { corners: [a, b, c], .. }, place) in
                same_material.zip(self.staging.slice(self.open.quads.end as usize..))
            {
                let (top, bottom) = (pair(a, b), pair(c, c) + (pair(a, b) - pair(a, a)) * to_fourth);
                place.write(bytemuck::cast([top * scale + offset, bottom * scale + offset]));
                count += 1;
            }
            assert!(count > 0, "there is room for every quad");
            quads = &quads[count..];
            self.open.quads.end += count as u32;
            self.instances.add(instance, self.open.quads.end);
        }
    }

    /// Switches to the material's atlas page, and returns its instance data. Returns `None` if its image is not in
    /// the atlas.
    #[inline]
    fn bind_material(&mut self, material: &Material) -> Option<QuadInstance> {
        let (from, to, texels) = match material.fill {
            Fill::Solid | Fill::Triangle => (Vec2::ZERO, Vec2::ZERO, SOLID),
            Fill::Disc { reach } => (-reach, reach, DISC),
            Fill::Image { image, from, to } => {
                let slot = self.slots[image as usize]?;
                self.switch_page(slot.page);
                region_on_page(slot, from, to)
            }
            Fill::Glyph { glyph, size } => {
                let AtlasSlot { page, corner: [x, y] } = self.atlas.glyph_slot(glyph)?;
                self.switch_page(page);
                (Vec2::ZERO, size, [x, y, size.x as u16, size.y as u16 | SMOOTH])
            }
            Fill::Corner { half, radius, border } => {
                let [radius, border] = [radius, border].map(|pixels| (pixels * STEPS_PER_PIXEL) as u16);
                (-half, Vec2::splat(Fill::CORNER_MARGIN as f32), [CORNER, radius, 0, border])
            }
        };
        let color = material.color.to_array().map(|channel| (channel * COLOR_ONE + 0.5) as u16);
        Some(QuadInstance { from, to, texels, color })
    }

    #[inline]
    fn switch_page(&mut self, page: usize) {
        if self.open.page.is_some_and(|current| current != page) {
            let next = Batch { page: None, quads: self.open.quads.end..self.open.quads.end };
            self.closed.push(std::mem::replace(&mut self.open, next));
        }
        self.open.page = Some(page);
    }

    pub fn finish(mut self) -> Vec<Batch> {
        self.closed.extend(Some(self.open).filter(|batch| !batch.quads.is_empty()));
        self.closed
    }
}

/// Packs two corners into one SIMD vector. A binary that is optimised for size is not auto-vectorised.
#[inline(always)]
fn pair(first: Vec2, second: Vec2) -> f32x4 {
    f32x4::from_array([first.x, first.y, second.x, second.y])
}

pub(crate) const BAR_MATERIAL: Material = Material { color: Vec4::W, fill: Fill::Solid };

/// The black letterbox and pillarbox bars that cover the window outside the picture.
pub(crate) fn letterbox_quads(viewport: &Viewport) -> Vec<Quad> {
    let bar = |[from, to]: [DVec2; 2]| Quad {
        corners: [from, from.with_x(to.x), from.with_y(to.y)].map(|corner| corner.as_vec2()),
        material: 0,
    };
    viewport.letterbox_bars().map(bar).collect()
}

/// Returns a region's two corners relative to the whole texels that it touches, and then those texels' rectangle.
fn region_on_page(slot: AtlasSlot, from: Vec2, to: Vec2) -> (Vec2, Vec2, [u16; 4]) {
    let (low, high) = (from.min(to), from.max(to));
    // Regions are never negative, so casts can stand in for `floor` and `ceil`, which are calls into libm.
    let round_up = |value: f32| value as u16 + u16::from(f32::from(value as u16) < value);
    let (x, y) = (low.x as u16, low.y as u16);
    let texels = [slot.corner[0] + x, slot.corner[1] + y, round_up(high.x) - x, round_up(high.y) - y];
    let corner = vec2(x.into(), y.into());
    (from - corner, to - corner, texels)
}
