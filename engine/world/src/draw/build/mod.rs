//! The traversal of the scene tree that fills a pass, with z order and y-sorting.

mod figures;
mod lights;
mod plain;
mod screens;
mod sprites;

use glam::{DAffine2, DVec2, IVec2, Vec4};

use super::brush::Brush;
use super::canvas::{Canvas, Canvases};
use super::canvas_items::CanvasItem;
use super::glyph_cache::GlyphCache;
use super::image_indices::ImageIndices;
use super::primitive::Primitive;
use super::quad::sort_key;
use super::quad_list::QuadList;
use super::shadows::ShadowedLight;
use super::styles::Styles;
use super::tile_map::{LayerRange, MapPainter};
use crate::map::CellRect;
use crate::view::View;
use crate::{NodeData, NodeId, Parallax, Tree};

/// In pixels: how far outside the picture a quad is still drawn, if a shader moves its corners.
const SHADER_MARGIN: f64 = 256.0;
/// The most copies that Parallax nodes make of their children in a frame, beyond one each.
const MAX_REPEATS: usize = 4096;

/// A node with all that it inherits. The loop over siblings has a `NodeRef` for its id, and seldom needs the handle.
#[derive(Clone, Copy)]
struct DrawNode<Id = NodeId> {
    id: Id,
    to_pixels: DAffine2,
    tint: Vec4,
    z: i64,
    style: u32,
}

/// What all passes of a frame share.
#[derive(Default)]
pub(super) struct Shared {
    pub images: ImageIndices,
    pub glyphs: GlyphCache,
    pub styles: Styles,
    /// The views that Viewports show, each of which is to have a pass.
    pub viewports: Vec<View>,
    pub shadowed: Vec<ShadowedLight>,
    /// By slot: the nodes that are special in this pass, as they have a canvas or the view follows them.
    special: Vec<bool>,
    /// The block of slots that the last sprite with data of its own was in.
    sprite_block: usize,
    /// For their limits.
    particles: usize,
    repeats: usize,
}

impl Shared {
    pub fn begin_frame(&mut self, tree: &Tree) {
        self.images.begin_frame(tree);
        self.glyphs.begin_frame();
        self.shadowed.clear();
        (self.particles, self.repeats) = (0, 0);
    }
}

/// Where `Screen` nodes go, with the pixels in a screen unit there.
pub(super) enum Overlay<'a> {
    Within(f64),
    /// Into a finer picture over this one, as all text does.
    Apart(&'a mut QuadList, f64),
    /// A Viewport shows only the world.
    Hidden,
}

impl Overlay<'_> {
    fn finer(&mut self) -> Option<(&mut QuadList, f64)> {
        if let Self::Apart(quads, scale) = self { Some((quads, *scale)) } else { None }
    }
}

pub(super) struct DrawListBuilder<'a, 'o> {
    pub tree: &'a Tree,
    pub alpha: f64,
    pub seconds: f64,
    pub real_seconds: f64,
    pub canvases: &'a Canvases,
    pub quads: &'a mut QuadList,
    pub lights: &'a mut QuadList,
    pub shared: &'a mut Shared,
    pub view: View,
    pub overlay: Overlay<'o>,
    /// Viewports show the world at the design size.
    pub is_coarse: bool,
}

/// These recurse, which the tree's limit on depth makes safe.
impl DrawListBuilder<'_, '_> {
    pub fn run(&mut self) {
        self.mark_special_nodes();
        let (id, to_pixels) = (self.tree.top(), self.view.world_to_pixels());
        self.draw_children(&DrawNode { id, to_pixels, tint: Vec4::ONE, z: 0, style: 0 });
    }

    fn draw_children(&mut self, parent: &DrawNode) {
        if let Some(first) = self.tree.first_child(parent.id) {
            self.draw_siblings::<false>(first, parent);
        }
    }

    #[inline(never)]
    fn draw_any(&mut self, id: NodeId, parent: &DrawNode) {
        if let Some(node) = self.resolve(id, parent) {
            self.draw_child(&node, parent);
        }
    }

    #[inline(always)]
    fn draw_child(&mut self, node: &DrawNode, parent: &DrawNode) {
        match self.tree.node_data(node.id) {
            NodeData::Parallax(parallax) => self.draw_parallax(node, parallax),
            data if data.control().is_some() => self.draw_control(*node, parent, None),
            _ if self.tree.y_sort(node.id) => self.draw_sorted(node),
            _ => self.draw_subtree(node),
        }
    }

    #[inline(always)]
    fn draw_subtree(&mut self, node: &DrawNode) {
        self.draw_map(node, LayerRange::Under, false);
        self.draw_node(node);
        self.draw_children(node);
        self.draw_map(node, LayerRange::Over, false);
    }

    /// Its children lie where they are placed while the view is where it is with no camera.
    #[inline(never)]
    fn draw_parallax(&mut self, node: &DrawNode, parallax: &Parallax) {
        let scrolled = self.view.to_world(self.view.size / 2.0) - self.tree.screen_size / 2.0;
        // It moves by whole pixels, as scrolling does.
        let slide = (self.view.world_to_pixels().matrix2 * ((1.0 - parallax.factor) * scrolled)).round();
        let to_pixels = DAffine2::from_translation(slide) * node.to_pixels;
        let (to_local, half) = (to_pixels.inverse(), self.quads.target_size() / 2.0);
        let (center, extent) = (to_local.transform_point2(half), to_local.matrix2.abs() * half);
        // A copy may reach a whole period to either side of its origin.
        let [low, high] = [(center - extent, 0.0), (center + extent, 2.0)]
            .map(|(at, more)| ((at / parallax.repeat).floor() + more).as_ivec2());
        let repeats = parallax.repeat.cmpgt(DVec2::ZERO);
        let copies = CellRect {
            low: IVec2::select(repeats, low, IVec2::ZERO),
            high: IVec2::select(repeats, high, IVec2::ONE),
        };
        for (index, copy) in
            copies.cells().enumerate().take(if copies.low.x < copies.high.x { usize::MAX } else { 0 })
        {
            self.shared.repeats += usize::from(index > 0);
            if index > 0 && self.shared.repeats > MAX_REPEATS {
                return;
            }
            let copy = DrawNode {
                to_pixels: to_pixels * DAffine2::from_translation(copy.as_dvec2() * parallax.repeat),
                ..*node
            };
            if self.tree.y_sort(node.id) { self.draw_sorted(&copy) } else { self.draw_subtree(&copy) }
        }
    }

    /// Draws a `y_sort` node and its children from the top down. Tree order breaks ties.
    fn draw_sorted(&mut self, root: &DrawNode) {
        let sort = self.quads.begin_sort();
        self.draw_runs(root);
        self.quads.finish_sort(sort);
    }

    /// A child that has `y_sort` too adds its children to the same sort. Any other child's subtree sorts as one run.
    fn draw_runs(&mut self, parent: &DrawNode) {
        self.draw_map(parent, LayerRange::Under, true);
        self.draw_run(parent, Self::draw_node);
        if let Some(first) = self.tree.first_child(parent.id) {
            self.draw_siblings::<true>(first, parent);
        }
        self.draw_map(parent, LayerRange::Over, true);
    }

    #[inline(never)]
    fn draw_any_in_sort(&mut self, id: NodeId, parent: &DrawNode) {
        let Some(node) = self.resolve(id, parent) else { return };
        let data = self.tree.node_data(id);
        if self.tree.y_sort(id) && data.control().is_none() && !matches!(data, NodeData::Parallax(_)) {
            self.draw_runs(&node);
        } else {
            self.draw_run(&node, |builder, node| builder.draw_child(node, parent));
        }
    }

    #[inline(always)]
    fn draw_map(&mut self, node: &DrawNode, part: LayerRange, sorts: bool) {
        if let NodeData::TileMap(map) = self.tree.node_data(node.id) {
            self.use_style(node.style);
            let (Self { tree, quads, shared, seconds, overlay, .. }, DrawNode { to_pixels, tint, z, .. }) =
                (self, *node);
            let Shared { images, glyphs, styles, .. } = &mut **shared;
            let brush = Brush {
                quads,
                glyphs,
                images,
                seconds: *seconds,
                finer: overlay.finer(),
                to_pixels,
                tint,
                z,
            };
            MapPainter { tree, brush, styles, sorts }.draw(map, part);
        }
    }

    #[inline(always)]
    fn draw_run<Id>(&mut self, node: &DrawNode<Id>, draw: impl FnOnce(&mut Self, &DrawNode<Id>)) {
        let start = self.quads.len();
        draw(self, node);
        self.quads.add_run(sort_key(node.to_pixels.translation.y), start..self.quads.len());
    }

    /// `None` if it is hidden.
    #[inline(always)]
    fn resolve(&mut self, id: NodeId, parent: &DrawNode) -> Option<DrawNode> {
        let (tree, nodes) = (self.tree, self.tree.node_refs());
        let look = tree.visible(id).then(|| tree.look(id))?;
        let mut node = parent.child(nodes, nodes.get(id), self.alpha).with_id(id);
        if self.view.followed == Some(id) {
            node.to_pixels.translation -= self.view.rounding();
        }
        if let Some(look) = look {
            node.style = self.shared.styles.derive(tree, parent.style, look);
        }
        Some(node)
    }

    #[inline(always)]
    fn use_style(&mut self, style: u32) {
        if self.quads.style != style {
            std::hint::cold_path();
            let moves_corners =
                self.shared.styles.shader_of(style).is_some_and(|shader| shader.moves_corners);
            self.quads.style = style;
            self.quads.set_margin(if moves_corners { SHADER_MARGIN } else { 0.0 });
        }
    }

    fn brush(&mut self, &DrawNode { to_pixels, tint, z, style, .. }: &DrawNode) -> Brush<'_> {
        self.use_style(style);
        let finer = self.overlay.finer();
        let Shared { glyphs, images, .. } = self.shared;
        Brush { quads: self.quads, glyphs, images, seconds: self.real_seconds, finer, to_pixels, tint, z }
    }

    #[inline(always)]
    fn draw_node(&mut self, node: &DrawNode) {
        match self.tree.node_data(node.id) {
            NodeData::Sprite(sprite) => self.draw_sprite(node, sprite),
            NodeData::AnimatedSprite(animated) => self.draw_animated(node, animated),
            NodeData::Particles(emitter) => self.draw_particles(node, emitter),
            NodeData::Light(light) => self.draw_light(node, light),
            NodeData::Line(line) => self.draw_line(node, line),
            NodeData::Polygon(polygon) => self.draw_polygon(node, polygon),
            _ => {}
        }
        if let Some(canvas) = self.canvases.get(&node.id) {
            self.draw_canvas(node, canvas);
        }
    }

    #[inline(never)]
    fn draw_canvas(&mut self, owner: &DrawNode, canvas: &Canvas) {
        let (tree, mut drawn, mut node) = (self.tree, 0, *owner);
        self.use_style(node.style);
        for (behind, item) in &canvas.items {
            self.draw_shapes(&node, &canvas.shapes[drawn..*behind]);
            drawn = *behind;
            if let CanvasItem::Transform(transform) = item {
                node.to_pixels = owner.to_pixels * *transform;
            }
            self.brush(&node).canvas_item(tree, item);
        }
        self.draw_shapes(&node, &canvas.shapes[drawn..]);
    }

    fn draw_shapes(&mut self, node: &DrawNode, shapes: &[(Primitive, Vec4)]) {
        for (outline, color) in shapes {
            let (corners, fill) = outline.to_quad(&node.to_pixels);
            self.quads.add(corners, node.tint * *color, fill, node.z);
        }
    }
}
