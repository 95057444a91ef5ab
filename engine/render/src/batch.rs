//! Sprite batching: turning quads into instances, and grouping them into draw calls by material, blend and page.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, Vec2};
use hotfoot_world::Blend;
use hotfoot_world::draw::{DrawList, Fill, Material, PackedQuad, QuadList, Style};
use wide::f32x4;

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
/// Of a box's radius and border.
const STEPS_PER_PIXEL: f32 = 8.0;

/// The flags that the quicker variant of the shader can draw.
const SIMPLE: u32 = IMAGE | TRIANGLE | ADD | UNLIT;

/// All that the GPU knows of a quad.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    quad: PackedQuad,
    material: PackedMaterial,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedMaterial {
    /// The texture coordinates (UVs) of the first corner and of the opposite one.
    span: [f32; 4],
    texels: [u16; 4],
    flags: u32,
    values: u32,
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
pub(crate) struct DrawState {
    pub program: Option<u32>,
    pub multiplies: bool,
    /// As in its style.
    pub clip: u32,
}

/// Quads that one draw call covers.
#[derive(Clone, Default)]
pub(crate) struct Batch {
    pub state: DrawState,
    /// `None` while the batch needs none, so that any would do.
    pub page: Option<Page>,
    pub normal_page: Option<usize>,
    pub quads: Range<u32>,
    /// It needs the full variant of the shader.
    pub is_full: bool,
}

impl Batch {
    /// Also takes on what `other` needs, if one draw call can serve both.
    fn merge(&mut self, other: &Self) -> bool {
        let fits = self.state == other.state
            && !clashes(self.page, other.page)
            && !clashes(self.normal_page, other.normal_page);
        if fits {
            (self.page, self.normal_page) =
                (other.page.or(self.page), other.normal_page.or(self.normal_page));
            self.is_full |= other.is_full;
        }
        fits
    }
}

pub(crate) struct Batcher<'a> {
    pub list: &'a DrawList,
    /// The atlas slot of each of the draw list's images.
    pub slots: &'a [Option<AtlasSlot>],
    pub atlas: &'a Atlas,
    pub instances: &'a mut Vec<Instance>,
    /// Scratch memory: a list's materials, each with the index of the kind of batch that it needs.
    pub materials: &'a mut Vec<(PackedMaterial, u32)>,
    /// Any more instances are dropped.
    pub limit: usize,
}

impl Batcher<'_> {
    pub fn add(&mut self, list: &QuadList) -> Vec<Batch> {
        let (kinds, start) = (self.pack_materials(list.materials()), self.instances.len());
        let materials = &self.materials[..];
        list.append_to(self.instances, |quad, material| Instance { quad, material: materials[material].0 });
        self.instances.truncate(self.limit.max(start));
        let all = start as u32..self.instances.len() as u32;

        // Mostly one batch does for all, whatever their order.
        if let Some(Some(first)) = kinds.first().filter(|_| !all.is_empty()) {
            let mut only = Batch { quads: all.clone(), ..first.clone() };
            if kinds.iter().all(|kind| kind.as_ref().is_some_and(|kind| only.merge(kind))) {
                return vec![only];
            }
        }
        let (mut kind_of_each, mut batches, mut next) = (Vec::new(), Vec::<Batch>::new(), all.start);
        list.append_to(&mut kind_of_each, |_, material| materials[material].1);
        for run in kind_of_each[..all.len()].chunk_by(u32::eq) {
            let quads = next..next + run.len() as u32;
            next = quads.end;
            let Some(kind) = &kinds[run[0] as usize] else { continue };
            match batches
                .last_mut()
                .and_then(|open| (open.quads.end == quads.start && open.merge(kind)).then_some(open))
            {
                Some(open) => open.quads.end = quads.end,
                None => batches.push(Batch { quads, ..kind.clone() }),
            }
        }
        batches
    }

    /// Gives the kinds of batch that they need. `None` is for an image that is not in the atlas.
    fn pack_materials(&mut self, materials: &[Material]) -> Vec<Option<Batch>> {
        let (mut kinds, mut last) = (Vec::new(), None);
        let mut packed = std::mem::take(self.materials);
        packed.clear();
        for &Material { fill, style, .. } in materials {
            let Some((mut flags, span, texels, page)) = self.fill(fill) else {
                packed.push((Zeroable::zeroed(), kinds.len() as u32));
                kinds.push(None);
                last = None;
                continue;
            };
            let Style { blend, is_unlit, program, normal_map, values, clip } =
                self.list.styles().all[style as usize];
            flags |= if blend == Blend::Add { ADD } else { 0 } | if is_unlit { UNLIT } else { 0 };
            let normals = normal_map.and_then(|normal_map| self.normals(fill, normal_map));
            flags |= normals.map_or(0, |(_, flags)| flags);
            // These three decide its kind.
            if last != Some((style, flags, page)) {
                last = Some((style, flags, page));
                kinds.push(Some(Batch {
                    state: DrawState { program, multiplies: blend == Blend::Multiply, clip },
                    page,
                    normal_page: normals.map(|(page, _)| page),
                    quads: 0..0,
                    is_full: (flags & !SIMPLE) | values != 0,
                }));
            }
            packed.push((PackedMaterial { span, texels, flags, values }, kinds.len() as u32 - 1));
        }
        *self.materials = packed;
        kinds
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
            quad: PackedQuad {
                corners: [from, from.with_x(to.x), from.with_y(to.y)]
                    .map(|corner| corner.as_vec2().to_array()),
                color: [0, 0, 0, PackedQuad::COLOR_ONE],
            },
            material: PackedMaterial { flags: SOLID | UNLIT, ..Zeroable::zeroed() },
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
