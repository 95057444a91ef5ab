use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec4, vec2};
use hotfoot_world::draw::{Fill, Piece};

use crate::Viewport;
use crate::atlas::Slot;

/// A vertex colour's value for 1. It leaves room for tints up to 16, which brighten. The shader has it too.
const COLOUR_ONE: f32 = 4096.0;
/// What a shape has in place of a rectangle of texels. The shader knows them by their width of zero.
const SOLID: [u16; 4] = [0, 0, 0, 0];
const DISC: [u16; 4] = [1, 0, 0, 0];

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

/// One frame's vertices and draw calls. It keeps its memory between frames.
#[derive(Default)]
pub(crate) struct Batcher {
    pub quads: Vec<[Vertex; 4]>,
    pub batches: Vec<Batch>,
}

impl Batcher {
    /// `slots` says where each of the draw list's images is.
    pub fn fill(&mut self, pieces: &[Piece], slots: &[Option<Slot>], viewport: &Viewport) {
        self.quads.clear();
        self.batches.clear();
        let to_clip = vec2(2.0, -2.0) / viewport.window.as_vec2();
        let offset = viewport.corner.as_vec2() * to_clip + vec2(-1.0, 1.0);
        let bars = viewport.bars().map(|[from, to]| Piece {
            corners: [from, from.with_x(to.x), from.with_y(to.y)].map(|corner| corner.as_vec2()),
            colour: Vec4::W,
            fill: Fill::Solid,
        });

        let mut batch = Batch { page: None, quads: 0..0 };
        for Piece { corners: [a, b, c], colour, fill } in pieces.iter().copied().chain(bars) {
            let (from, to, texels) = match fill {
                Fill::Solid | Fill::Triangle => (Vec2::ZERO, Vec2::ZERO, SOLID),
                Fill::Disc { reach } => (-reach, reach, DISC),
                Fill::Image { image, from, to } => {
                    let Some(slot) = slots[image as usize] else { continue };
                    if batch.page.is_some_and(|page| page != slot.page) {
                        let next = Batch { page: None, quads: batch.quads.end..batch.quads.end };
                        self.batches.push(std::mem::replace(&mut batch, next));
                    }
                    batch.page = Some(slot.page);
                    region_on_page(slot, from, to)
                }
            };
            let d = if fill == Fill::Triangle { c } else { b + c - a };
            let colour = colour.to_array().map(|channel| (channel * COLOUR_ONE + 0.5) as u16);
            let vertex =
                |at: Vec2, local| Vertex { clip: (at * to_clip + offset).into(), local, texels, colour };
            self.quads.push([
                vertex(a, [from.x, from.y]),
                vertex(b, [to.x, from.y]),
                vertex(c, [from.x, to.y]),
                vertex(d, [to.x, to.y]),
            ]);
            batch.quads.end += 1;
        }
        if !batch.quads.is_empty() {
            self.batches.push(batch);
        }
    }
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
