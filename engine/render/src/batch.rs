//! Sprite batching: turning quads into instances, and grouping them into draw calls by material, blend and page.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2, Vec4};
use hotfoot_world::Blend;
use hotfoot_world::draw::{DrawList, Fill, Quad, Style};
use wide::{f32x4, i32x4};

use crate::Viewport;
use crate::atlas::{Atlas, AtlasSlot};

// These must match `quads.wgsl`. The kinds of fill, and then flags.
const SOLID: u32 = 0;
const IMAGE: u32 = 1;
/// An image that is filtered, whatever the project's filter.
const SMOOTH: u32 = 2;
const DISC: u32 = 3;
const BOX: u32 = 4;
const TRIANGLE: u32 = 8;
const MESH: u32 = 16;
const ADD: u32 = 32;
const UNLIT: u32 = 64;
/// The bits above it hold the normal map's distance from the texture in the atlas.
const BUMPY: u32 = 128;
/// The fixed-point value of 1.0 in a colour. It allows brightening tints up to 16.
const COLOR_ONE: f32 = 4096.0;
/// Of a box's radius and border.
const STEPS_PER_PIXEL: f32 = 8.0;

/// The flags that the quicker variant of the shader can draw.
const SIMPLE: u32 = IMAGE | TRIANGLE | ADD | UNLIT;

/// All that the GPU knows of a quad.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    corners: [[f32; 2]; 3],
    flags: u32,
    values: u32,
    /// The texture coordinates (UVs) of the first corner and of the opposite one.
    span: [f32; 4],
    texels: [u16; 4],
    color: [u16; 4],
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Page {
    Atlas(usize),
    Pass(usize),
}

/// An instance's flags, span and texels, and its page.
type ResolvedFill = (u32, [f32; 4], [u16; 4], Option<Page>);

/// What the quads of one draw call have in common.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Material {
    pub program: Option<u32>,
    pub multiplies: bool,
    /// As in its style.
    pub clip: u32,
}

/// Quads that one draw call covers.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    pub material: Material,
    /// `None` while the batch needs none, so that any would do.
    pub page: Option<Page>,
    pub normal_page: Option<usize>,
    pub quads: Range<u32>,
    /// It needs the full variant of the shader.
    pub is_full: bool,
}

pub(crate) struct Batcher<'a> {
    pub list: &'a DrawList,
    /// The atlas slot of each of the draw list's images.
    pub slots: &'a [Option<AtlasSlot>],
    pub atlas: &'a Atlas,
    pub instances: &'a mut Vec<Instance>,
    /// Any more instances are dropped.
    pub limit: usize,
}

impl Batcher<'_> {
    pub fn add(&mut self, quads: &[Quad]) -> Vec<Batch> {
        let quads = &quads[..quads.len().min(self.limit.saturating_sub(self.instances.len()))];
        let (start, styles) = (self.instances.len() as u32, &self.list.styles().all);
        let (mut closed, mut open) = (Vec::new(), Batch { quads: start..start, ..Batch::default() });
        self.instances.reserve(quads.len());
        for quad in quads {
            let Style { blend, is_unlit, program, normal_map, values, clip } = styles[quad.style as usize];
            let Some((mut flags, span, texels, page)) = self.fill(quad.fill) else { continue };
            flags |= if blend == Blend::Add { ADD } else { 0 } | if is_unlit { UNLIT } else { 0 };
            let normals = normal_map.and_then(|normal_map| self.normals(quad.fill, normal_map));
            flags |= normals.map_or(0, |(_, flags)| flags);
            let (material, normal_page) =
                (Material { program, multiplies: blend == Blend::Multiply, clip }, normals.map(|it| it.0));
            if open.material != material || clashes(open.page, page) || clashes(open.normal_page, normal_page)
            {
                let next = Batch { material, quads: open.quads.end..open.quads.end, ..Batch::default() };
                closed.push(std::mem::replace(&mut open, next));
            }
            (open.page, open.normal_page) = (page.or(open.page), normal_page.or(open.normal_page));
            open.is_full |= (flags & !SIMPLE) | values != 0;
            open.quads.end += 1;
            let corners =
                [quad.corners[0].to_array(), quad.corners[1].to_array(), quad.corners[2].to_array()];
            self.instances.push(Instance {
                corners,
                flags,
                values,
                span,
                texels,
                color: fixed_point(quad.color),
            });
        }
        closed.push(open);
        closed.retain(|batch| !batch.quads.is_empty());
        closed
    }

    /// `None` if its image is not in the atlas.
    #[inline(always)]
    fn fill(&self, fill: Fill) -> Option<ResolvedFill> {
        let between = |from: Vec2, to: Vec2| [from.x, from.y, to.x, to.y];
        let whole = between(Vec2::ZERO, Vec2::ONE);
        Some(match fill {
            Fill::Image { image, from, to } => {
                let slot = self.slots[image as usize]?;
                let (from, to, texels) = region_on_page(slot, from, to);
                (IMAGE, between(from, to), texels, Some(Page::Atlas(slot.page)))
            }
            Fill::Solid => (SOLID, whole, [0; 4], None),
            Fill::Triangle => (SOLID | TRIANGLE, whole, [0; 4], None),
            Fill::Disc { reach } => (DISC, between(-reach, reach), [0; 4], None),
            Fill::Glyph { glyph, size } => {
                let AtlasSlot { page, corner: [x, y] } = self.atlas.glyph_slot(glyph)?;
                (
                    SMOOTH,
                    between(Vec2::ZERO, size),
                    [x, y, size.x as u16, size.y as u16],
                    Some(Page::Atlas(page)),
                )
            }
            Fill::Box { half, radius, border } => {
                let [radius, border] = [radius, border].map(|pixels| (pixels * STEPS_PER_PIXEL) as u16);
                let reach = half + Fill::BOX_MARGIN as f32;
                (BOX, between(-reach, reach), [radius, border, 0, 0], None)
            }
            // Its span always starts at zero, so that place tells where its corners' values are.
            Fill::Mesh { image, frame: [x, y, width, height], values, is_triangle } => {
                let flags = MESH | if is_triangle { TRIANGLE } else { 0 };
                let Some(image) = image else {
                    return Some((flags, [values as f32, 0.0, 1.0, 1.0], [0; 4], None));
                };
                let AtlasSlot { page, corner } = self.slots[image as usize]?;
                let (span, texels) = (
                    [values as f32, 0.0, width.into(), height.into()],
                    [corner[0] + x, corner[1] + y, width, height],
                );
                (flags | IMAGE, span, texels, Some(Page::Atlas(page)))
            }
            Fill::Pass(pass) => {
                let size = self.list.passes()[pass as usize].size();
                (
                    IMAGE,
                    between(Vec2::ZERO, size.as_vec2()),
                    [0, 0, size.x as u16, size.y as u16],
                    Some(Page::Pass(pass as usize)),
                )
            }
        })
    }

    /// The normal map's page, and the flags that lead to it.
    fn normals(&self, fill: Fill, normal_map: u32) -> Option<(usize, u32)> {
        let (Fill::Image { image, .. } | Fill::Mesh { image: Some(image), .. }) = fill else { return None };
        let (texture, normals) = (self.slots[image as usize]?, self.slots[normal_map as usize]?);
        let [x, y] = [0, 1].map(|axis| u32::from(2048 + normals.corner[axis] - texture.corner[axis]));
        Some((normals.page, BUMPY | x << 8 | y << 20))
    }

    /// The black letterbox and pillarbox bars that cover the window outside the picture.
    pub fn add_bars(&mut self, viewport: &Viewport) -> Option<Batch> {
        let bar = |[from, to]: [DVec2; 2]| Instance {
            corners: [from, from.with_x(to.x), from.with_y(to.y)].map(|corner| corner.as_vec2().to_array()),
            flags: SOLID | UNLIT,
            color: fixed_point(Vec4::W),
            ..Instance::zeroed()
        };
        let start = self.instances.len();
        self.instances.extend(viewport.letterbox_bars().map(bar).take(self.limit.saturating_sub(start)));
        Some(Batch { quads: start as u32..self.instances.len() as u32, ..Batch::default() })
            .filter(|bars| !bars.quads.is_empty())
    }
}

#[inline(always)]
fn clashes<T: PartialEq>(open: Option<T>, wanted: Option<T>) -> bool {
    open.is_some() && wanted.is_some() && open != wanted
}

/// In SIMD, since a binary that is optimised for size is not auto-vectorised.
#[inline(always)]
fn fixed_point(color: Vec4) -> [u16; 4] {
    let scaled = (f32x4::from_array(color.to_array()) * COLOR_ONE)
        .fast_max(f32x4::ZERO)
        .fast_min(f32x4::splat(u16::MAX.into()));
    let [r, g, b, a] = i32x4::to_array(scaled.fast_round_int());
    [r as u16, g as u16, b as u16, a as u16]
}

/// Returns a region's two corners relative to the whole texels that it touches, and then those texels' rectangle.
#[inline(always)]
fn region_on_page(slot: AtlasSlot, from: Vec2, to: Vec2) -> (Vec2, Vec2, [u16; 4]) {
    let (low, high) = (from.min(to), from.max(to));
    // Regions are never negative, so truncating stands in for `floor` and `ceil`, which are calls into libm.
    let [x, y, right, bottom] = f32x4::from_array([low.x, low.y, high.x, high.y]).fast_trunc_int().to_array();
    let (right, bottom) =
        (right + i32::from((right as f32) < high.x), bottom + i32::from((bottom as f32) < high.y));
    let texels =
        [slot.corner[0] + x as u16, slot.corner[1] + y as u16, (right - x) as u16, (bottom - y) as u16];
    let corner = Vec2::new(x as f32, y as f32);
    (from - corner, to - corner, texels)
}
