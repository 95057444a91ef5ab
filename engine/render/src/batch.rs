use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4, vec2};
use hotfoot_world::draw::{Fill, Piece};
use wgpu::WriteOnly;

use crate::Viewport;
use crate::atlas::{Atlas, Slot};

/// A vertex colour's value for 1. It leaves room for tints up to 16, which brighten. The shader has it too.
const COLOUR_ONE: f32 = 4096.0;
/// What a shape has in place of a rectangle of texels. The shader knows them by their width of zero.
const SOLID: [u16; 4] = [0, 0, 0, 0];
const DISC: [u16; 4] = [1, 0, 0, 0];
/// The first number of a box's corner. The second is its radius and the last its border, in steps of a pixel.
const CORNER: u16 = 2;
const STEPS_TO_A_PIXEL: f32 = 8.0;
/// Added to the height of texels that are filtered whatever the project's filter.
const SMOOTH: u16 = 1 << 15;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    clip: [f32; 2],
    /// In an image, texels from the corner of `texels`, which keeps it precise. In a disc, radii from the centre.
    local: [f32; 2],
    /// The rectangle of the page that may be sampled: x, y, width, height.
    texels: [u16; 4],
    colour: [u16; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Uint16x4, 3 => Uint16x4],
    };
}

/// The corners of a quad's two triangles.
pub(crate) const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];

/// Quads that one draw call covers.
pub(crate) struct Batch {
    /// `None` while it holds only shapes, which go with any page.
    pub page: Option<usize>,
    pub quads: Range<u32>,
}

/// Bytes of a quad's vertices.
pub(crate) const QUAD_SIZE: usize = size_of::<[Vertex; 4]>();

/// Turns a frame's pieces into vertices and draw calls.
pub(crate) struct Batcher<'a> {
    /// Where each of the draw list's images is.
    slots: &'a [Option<Slot>],
    atlas: &'a Atlas,
    /// Memory that goes to the GPU with no further copy.
    room: WriteOnly<'a, [[u8; QUAD_SIZE]]>,
    /// A scale and an offset, from the picture's pixels to clip space.
    to_clip: [Vec2; 2],
    closed: Vec<Batch>,
    open: Batch,
}

impl<'a> Batcher<'a> {
    /// `room` has space for every piece that will be added.
    pub fn new(
        slots: &'a [Option<Slot>],
        atlas: &'a Atlas,
        viewport: &Viewport,
        room: WriteOnly<'a, [u8]>,
    ) -> Self {
        let scale = vec2(2.0, -2.0) / viewport.window.as_vec2();
        let to_clip = [scale, viewport.corner.as_vec2() * scale + vec2(-1.0, 1.0)];
        let open = Batch { page: None, quads: 0..0 };
        Self { slots, atlas, room: room.into_chunks().0, to_clip, closed: Vec::new(), open }
    }

    pub fn add(&mut self, pieces: &[Piece]) {
        let [scale, offset] = self.to_clip;
        // Neighbours often differ only in where they are, and then share all the rest of the work.
        for alike in pieces.chunk_by(|a, b| a.fill == b.fill && a.colour == b.colour) {
            let Some(mut quad) = self.begin(&alike[0]) else { continue };
            let is_triangle = alike[0].fill == Fill::Triangle;
            let room = self.room.split_off(..alike.len()).expect("there is room for every piece");
            for (&Piece { corners: [a, b, c], .. }, place) in alike.iter().zip(room) {
                for (vertex, corner) in
                    quad.iter_mut().zip([a, b, c, if is_triangle { c } else { b + c - a }])
                {
                    vertex.clip = (corner * scale + offset).into();
                }
                place.write(bytemuck::cast(quad));
            }
            self.open.quads.end += alike.len() as u32;
        }
    }

    /// Moves to the piece's page, and gives its vertices but for their places. `None` if its image is not there.
    #[inline]
    fn begin(&mut self, piece: &Piece) -> Option<[Vertex; 4]> {
        let (from, to, texels) = match piece.fill {
            Fill::Solid | Fill::Triangle => (Vec2::ZERO, Vec2::ZERO, SOLID),
            Fill::Disc { reach } => (-reach, reach, DISC),
            Fill::Image { image, from, to } => {
                let slot = self.slots[image as usize]?;
                self.turn_to(slot.page);
                region_on_page(slot, from, to)
            }
            Fill::Glyph { glyph, size } => {
                let Slot { page, corner: [x, y] } = self.atlas.glyph_slot(glyph)?;
                self.turn_to(page);
                (Vec2::ZERO, size, [x, y, size.x as u16, size.y as u16 | SMOOTH])
            }
            Fill::Corner { half, radius, border } => {
                let [radius, border] = [radius, border].map(|pixels| (pixels * STEPS_TO_A_PIXEL) as u16);
                (-half, Vec2::splat(Fill::CORNER_MARGIN as f32), [CORNER, radius, 0, border])
            }
        };
        let colour = piece.colour.to_array().map(|channel| (channel * COLOUR_ONE + 0.5) as u16);
        let locals = [[from.x, from.y], [to.x, from.y], [from.x, to.y], [to.x, to.y]];
        Some(locals.map(|local| Vertex { clip: [0.0; 2], local, texels, colour }))
    }

    #[inline]
    fn turn_to(&mut self, page: usize) {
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

/// What covers the parts of the window outside the picture.
pub(crate) fn bars(viewport: &Viewport) -> Vec<Piece> {
    let bar = |[from, to]: [DVec2; 2]| Piece {
        corners: [from, from.with_x(to.x), from.with_y(to.y)].map(|corner| corner.as_vec2()),
        colour: Vec4::W,
        fill: Fill::Solid,
    };
    viewport.bars().map(bar).collect()
}

/// The whole texels that a region touches, after its two corners relative to them.
fn region_on_page(slot: Slot, from: Vec2, to: Vec2) -> (Vec2, Vec2, [u16; 4]) {
    let (low, high) = (from.min(to), from.max(to));
    // Regions are never negative, so casts can stand in for `floor` and `ceil`, which are calls into libm.
    let round_up = |value: f32| value as u16 + u16::from(f32::from(value as u16) < value);
    let (x, y) = (low.x as u16, low.y as u16);
    let texels = [slot.corner[0] + x, slot.corner[1] + y, round_up(high.x) - x, round_up(high.y) - y];
    let corner = vec2(x.into(), y.into());
    (from - corner, to - corner, texels)
}
