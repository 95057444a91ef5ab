//! The traversal of the scene tree that fills a draw list, with z order and y-sorting.

use glam::{DAffine2, DVec2, Vec4};

use super::brush::Brush;
use super::canvas::{Canvas, Canvases};
use super::glyph_cache::GlyphCache;
use super::image_indices::ImageIndices;
use super::particles::{MAX_PARTICLES_DRAWN, ParticleBatch};
use super::primitive::Primitive;
use super::quad::{channels, snap_to_subpixel};
use super::quad_list::QuadList;
use super::sprite::SpriteRect;
use super::tile_map::{LayerRange, MapPainter};
use crate::layout_rect::LayoutRect;
use crate::view::View;
use crate::{AnimatedSprite, NodeData, NodeId, Particles, Rectangle, Sprite, SpriteSheet, Tree};

/// Where the `z` of a `Screen` starts: above any sum of a world node's and its ancestors'.
const SCREEN_Z: i64 = 1 << 48;

/// A node with its inherited transform, tint and z.
#[derive(Clone, Copy)]
struct DrawNode {
    id: NodeId,
    to_pixels: DAffine2,
    tint: Vec4,
    z: i64,
}

pub(super) struct DrawListBuilder<'a> {
    pub tree: &'a Tree,
    pub alpha: f64,
    pub seconds: f64,
    pub canvases: &'a Canvases,
    pub quads: &'a mut QuadList,
    pub images: &'a mut ImageIndices,
    pub glyphs: &'a mut GlyphCache,
    pub view: View,
    /// How many particles have been visited, for the limit.
    pub particles: usize,
}

/// These recurse, which the tree's limit on depth makes safe.
impl DrawListBuilder<'_> {
    pub fn run(&mut self) {
        self.draw_children(&DrawNode {
            id: self.tree.top(),
            to_pixels: self.view.world_to_pixels(),
            tint: Vec4::ONE,
            z: 0,
        });
    }

    fn draw_children(&mut self, parent: &DrawNode) {
        for id in self.tree.children(parent.id) {
            if let Some(node) = self.resolve(id, parent) {
                self.draw_child(&node, parent);
            }
        }
    }

    #[inline(always)]
    fn draw_child(&mut self, node: &DrawNode, parent: &DrawNode) {
        if self.tree.as_control(node.id).is_some() {
            self.draw_control(*node, parent, None);
        } else if self.tree.y_sort(node.id) {
            self.draw_sorted(node);
        } else {
            self.draw_subtree(node);
        }
    }

    /// `node` has the transform of an ordinary node, and UI layout offsets it from there.
    #[inline(never)]
    fn draw_control(&mut self, mut node: DrawNode, parent: &DrawNode, frame: Option<LayoutRect>) {
        let (tree, id) = (self.tree, node.id);
        if !tree.is_touched && tree.node_type(id).is_touch_control() {
            return;
        }
        let mut above = parent.to_pixels;
        if let NodeData::Screen(_) = tree.node_data(id) {
            (above, node.z) =
                (DAffine2::from_scale(DVec2::splat(self.view.pixel_scale)), SCREEN_Z + i64::from(tree.z(id)));
        }
        let frame = frame.unwrap_or_else(|| tree.layout_rect(id));
        node.to_pixels = above * frame.transform(tree.interpolated_transform(id, self.alpha));
        self.brush(&node).0.control(tree, id, &frame);
        self.draw_node(&node);
        tree.arrange(id, &frame, &mut |child, frame| match self.resolve(child, &node) {
            Some(child) if frame.is_some() => self.draw_control(child, &node, frame),
            Some(child) => self.draw_child(&child, &node),
            None => {}
        });
    }

    fn brush(&mut self, &DrawNode { to_pixels, tint, z, .. }: &DrawNode) -> (Brush<'_>, &mut ImageIndices) {
        (Brush { quads: self.quads, glyphs: self.glyphs, to_pixels, tint, z }, self.images)
    }

    #[inline(always)]
    fn draw_subtree(&mut self, node: &DrawNode) {
        self.draw_map(node, LayerRange::Under, false);
        self.draw_node(node);
        if self.tree.first_child(node.id).is_some() {
            self.draw_children(node);
        }
        self.draw_map(node, LayerRange::Over, false);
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
        for id in self.tree.children(parent.id) {
            let Some(node) = self.resolve(id, parent) else { continue };
            if self.tree.as_control(id).is_some() {
                self.draw_run(&node, |builder, node| builder.draw_control(*node, parent, None))
            } else if self.tree.y_sort(id) {
                self.draw_runs(&node)
            } else {
                self.draw_run(&node, Self::draw_subtree)
            }
        }
        self.draw_map(parent, LayerRange::Over, true);
    }

    #[inline(always)]
    fn draw_map(&mut self, node: &DrawNode, part: LayerRange, sorts: bool) {
        if let NodeData::TileMap(map) = self.tree.node_data(node.id) {
            let (Self { tree, quads, images, seconds, .. }, DrawNode { to_pixels, tint, z, .. }) =
                (self, *node);
            MapPainter { tree, quads, images, seconds: *seconds, to_pixels, tint, z, sorts }.draw(map, part);
        }
    }

    #[inline(always)]
    fn draw_run(&mut self, node: &DrawNode, draw: impl FnOnce(&mut Self, &DrawNode)) {
        let start = self.quads.as_slice().len();
        draw(self, node);
        // Snapping to subpixels keeps nodes of equal y equal, wherever the view is.
        let height = (snap_to_subpixel(node.to_pixels.translation).y * 256.0) as i64;
        self.quads.add_run(height, start..self.quads.as_slice().len());
    }

    /// `None` if it is hidden.
    #[inline(always)]
    fn resolve(&self, id: NodeId, parent: &DrawNode) -> Option<DrawNode> {
        let tree = self.tree;
        if !tree.visible(id) {
            return None;
        }
        let mut to_pixels = parent.to_pixels * tree.interpolated_transform(id, self.alpha);
        if self.view.followed == Some(id) {
            to_pixels.translation -= self.view.rounding();
        }
        Some(DrawNode {
            id,
            to_pixels,
            tint: parent.tint * channels(tree.tint(id)),
            z: parent.z + i64::from(tree.z(id)),
        })
    }

    #[inline(always)]
    fn draw_node(&mut self, node: &DrawNode) {
        match self.tree.node_data(node.id) {
            NodeData::Sprite(sprite) => self.draw_sprite(node, sprite, |picture| Some(picture.first_frame())),
            NodeData::AnimatedSprite(animated) => self.draw_animated(node, animated),
            NodeData::Particles(emitter) => self.draw_particles(node, emitter),
            _ => {}
        }
        if let Some(canvas) = self.canvases.get(&node.id) {
            self.draw_canvas(node, canvas);
        }
    }

    #[inline(always)]
    fn draw_sprite(
        &mut self,
        node: &DrawNode,
        sprite: &Sprite,
        frame_of: impl FnOnce(&SpriteSheet) -> Option<Rectangle>,
    ) {
        if let Some(quad) = self.sprite_rect(node, sprite, frame_of) {
            self.quads.add(quad.corners(node.to_pixels.translation), node.tint, quad.fill, node.z);
        }
    }

    #[inline(always)]
    fn sprite_rect(
        &mut self,
        node: &DrawNode,
        sprite: &Sprite,
        frame_of: impl FnOnce(&SpriteSheet) -> Option<Rectangle>,
    ) -> Option<SpriteRect> {
        let (image, picture) = self.images.look_up(self.tree, node.id, sprite.texture.as_ref()?)?;
        SpriteRect::of(sprite, image, frame_of(picture)?, node.to_pixels.matrix2)
    }

    #[inline(never)]
    fn draw_animated(&mut self, node: &DrawNode, animated: &AnimatedSprite) {
        self.draw_sprite(node, &animated.sprite, |picture| animated.frame(picture));
    }

    #[inline(never)]
    fn draw_particles(&mut self, node: &DrawNode, emitter: &Particles) {
        self.particles += emitter.stored_count();
        let texture = emitter.texture.as_ref().map(|path| self.images.look_up(self.tree, node.id, path));
        if self.particles <= MAX_PARTICLES_DRAWN && !matches!(texture, Some(None)) {
            let (local_to_pixels, world_to_pixels) = (node.to_pixels, self.view.world_to_pixels());
            ParticleBatch {
                emitter,
                texture: texture.flatten(),
                local_to_pixels,
                world_to_pixels,
                tint: node.tint,
                z: node.z,
            }
            .draw(self.alpha, self.quads);
        }
    }

    fn draw_canvas(&mut self, node: &DrawNode, canvas: &Canvas) {
        let (tree, mut drawn) = (self.tree, 0);
        for (behind, figure) in &canvas.items {
            self.draw_shapes(node, &canvas.shapes[drawn..*behind]);
            drawn = *behind;
            let (mut brush, images) = self.brush(node);
            brush.canvas_item(tree, images, figure);
        }
        self.draw_shapes(node, &canvas.shapes[drawn..]);
    }

    fn draw_shapes(&mut self, node: &DrawNode, shapes: &[(Primitive, Vec4)]) {
        for (outline, color) in shapes {
            let (corners, fill) = outline.to_quad(&node.to_pixels);
            self.quads.add(corners, node.tint * *color, fill, node.z);
        }
    }
}
