//! The traversal of the scene tree that fills a draw list, with z order and y-sorting.

use glam::{DAffine2, DVec2, Vec4};

use super::brush::Brush;
use super::canvas::{Canvas, Canvases};
use super::glyphs::Glyphs;
use super::image_numbers::ImageNumbers;
use super::outline::Outline;
use super::particles::{Cloud, MAX_PARTICLES_DRAWN};
use super::piece::{channels, on_grid};
use super::pieces::Pieces;
use super::sprite::Quad;
use super::tile_map::{MapPainter, Part};
use crate::frame::Frame;
use crate::view::View;
use crate::{AnimatedSprite, NodeData, NodeId, Particles, Picture, Rectangle, Sprite, Tree};

/// Where the `z` of a `Screen` starts: above any sum of a world node's and its ancestors'.
const SCREEN_Z: i64 = 1 << 48;

/// A node with its inherited transform, tint and z.
#[derive(Clone, Copy)]
struct Placed {
    id: NodeId,
    to_pixels: DAffine2,
    tint: Vec4,
    z: i64,
}

pub(super) struct Builder<'a> {
    pub tree: &'a Tree,
    pub alpha: f64,
    pub seconds: f64,
    pub canvases: &'a Canvases,
    pub pieces: &'a mut Pieces,
    pub images: &'a mut ImageNumbers,
    pub glyphs: &'a mut Glyphs,
    pub view: View,
    /// How many particles have been visited, for the limit.
    pub particles: usize,
}

/// These recurse, which the tree's limit on depth makes safe.
impl Builder<'_> {
    pub fn run(&mut self) {
        self.draw_children(&Placed {
            id: self.tree.top(),
            to_pixels: self.view.world_to_pixels(),
            tint: Vec4::ONE,
            z: 0,
        });
    }

    fn draw_children(&mut self, parent: &Placed) {
        for id in self.tree.children(parent.id) {
            if let Some(node) = self.place(id, parent) {
                self.draw_child(&node, parent);
            }
        }
    }

    #[inline(always)]
    fn draw_child(&mut self, node: &Placed, parent: &Placed) {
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
    fn draw_control(&mut self, mut node: Placed, parent: &Placed, frame: Option<Frame>) {
        let (tree, id) = (self.tree, node.id);
        let mut above = parent.to_pixels;
        if let NodeData::Screen(_) = tree.node_data(id) {
            (above, node.z) =
                (DAffine2::from_scale(DVec2::splat(self.view.pixel_scale)), SCREEN_Z + i64::from(tree.z(id)));
        }
        let frame = frame.unwrap_or_else(|| tree.frame(id));
        node.to_pixels = above * frame.transform(tree.interpolated_transform(id, self.alpha));
        self.brush(&node).0.control(tree, id, &frame);
        self.draw_node(&node);
        tree.arrange(id, &frame, &mut |child, frame| match self.place(child, &node) {
            Some(child) if frame.is_some() => self.draw_control(child, &node, frame),
            Some(child) => self.draw_child(&child, &node),
            None => {}
        });
    }

    fn brush(&mut self, &Placed { to_pixels, tint, z, .. }: &Placed) -> (Brush<'_>, &mut ImageNumbers) {
        (Brush { pieces: self.pieces, glyphs: self.glyphs, to_pixels, tint, z }, self.images)
    }

    #[inline(always)]
    fn draw_subtree(&mut self, node: &Placed) {
        self.draw_map(node, Part::Under, false);
        self.draw_node(node);
        if self.tree.first_child(node.id).is_some() {
            self.draw_children(node);
        }
        self.draw_map(node, Part::Over, false);
    }

    /// Draws a `y_sort` node and its children from the top down. Tree order breaks ties.
    fn draw_sorted(&mut self, root: &Placed) {
        let sort = self.pieces.begin_sort();
        self.draw_runs(root);
        self.pieces.finish_sort(sort);
    }

    /// A child that has `y_sort` too adds its children to the same sort. Any other child's subtree sorts as one run.
    fn draw_runs(&mut self, parent: &Placed) {
        self.draw_map(parent, Part::Under, true);
        self.draw_run(parent, Self::draw_node);
        for id in self.tree.children(parent.id) {
            let Some(node) = self.place(id, parent) else { continue };
            if self.tree.as_control(id).is_some() {
                self.draw_run(&node, |builder, node| builder.draw_control(*node, parent, None))
            } else if self.tree.y_sort(id) {
                self.draw_runs(&node)
            } else {
                self.draw_run(&node, Self::draw_subtree)
            }
        }
        self.draw_map(parent, Part::Over, true);
    }

    #[inline(always)]
    fn draw_map(&mut self, node: &Placed, part: Part, sorts: bool) {
        if let NodeData::TileMap(map) = self.tree.node_data(node.id) {
            let (Self { tree, pieces, images, seconds, .. }, Placed { to_pixels, tint, z, .. }) =
                (self, *node);
            MapPainter { tree, pieces, images, seconds: *seconds, to_pixels, tint, z, sorts }.draw(map, part);
        }
    }

    #[inline(always)]
    fn draw_run(&mut self, node: &Placed, draw: impl FnOnce(&mut Self, &Placed)) {
        let start = self.pieces.as_slice().len();
        draw(self, node);
        // Snapping to subpixels keeps nodes of equal y equal, wherever the view is.
        let height = (on_grid(node.to_pixels.translation).y * 256.0) as i64;
        self.pieces.add_run(height, start..self.pieces.as_slice().len());
    }

    /// `None` if it is hidden.
    #[inline(always)]
    fn place(&self, id: NodeId, parent: &Placed) -> Option<Placed> {
        let tree = self.tree;
        if !tree.visible(id) {
            return None;
        }
        let mut to_pixels = parent.to_pixels * tree.interpolated_transform(id, self.alpha);
        if self.view.followed == Some(id) {
            to_pixels.translation -= self.view.rounding();
        }
        Some(Placed {
            id,
            to_pixels,
            tint: parent.tint * channels(tree.tint(id)),
            z: parent.z + i64::from(tree.z(id)),
        })
    }

    #[inline(always)]
    fn draw_node(&mut self, node: &Placed) {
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
        node: &Placed,
        sprite: &Sprite,
        frame_of: impl FnOnce(&Picture) -> Option<Rectangle>,
    ) {
        if let Some(quad) = self.quad(node, sprite, frame_of) {
            self.pieces.add(quad.corners(node.to_pixels.translation), node.tint, quad.fill, node.z);
        }
    }

    #[inline(always)]
    fn quad(
        &mut self,
        node: &Placed,
        sprite: &Sprite,
        frame_of: impl FnOnce(&Picture) -> Option<Rectangle>,
    ) -> Option<Quad> {
        let (image, picture) = self.images.look_up(self.tree, node.id, sprite.texture.as_ref()?)?;
        Quad::of(sprite, image, frame_of(picture)?, node.to_pixels.matrix2)
    }

    #[inline(never)]
    fn draw_animated(&mut self, node: &Placed, animated: &AnimatedSprite) {
        self.draw_sprite(node, &animated.sprite, |picture| animated.frame(picture));
    }

    #[inline(never)]
    fn draw_particles(&mut self, node: &Placed, emitter: &Particles) {
        self.particles += emitter.held();
        let texture = emitter.texture.as_ref().map(|path| self.images.look_up(self.tree, node.id, path));
        if self.particles <= MAX_PARTICLES_DRAWN && !matches!(texture, Some(None)) {
            let (local_to_pixels, world_to_pixels) = (node.to_pixels, self.view.world_to_pixels());
            Cloud {
                emitter,
                texture: texture.flatten(),
                local_to_pixels,
                world_to_pixels,
                tint: node.tint,
                z: node.z,
            }
            .draw(self.alpha, self.pieces);
        }
    }

    fn draw_canvas(&mut self, node: &Placed, canvas: &Canvas) {
        let (tree, mut drawn) = (self.tree, 0);
        for (behind, figure) in &canvas.figures {
            self.draw_shapes(node, &canvas.shapes[drawn..*behind]);
            drawn = *behind;
            let (mut brush, images) = self.brush(node);
            brush.figure(tree, images, figure);
        }
        self.draw_shapes(node, &canvas.shapes[drawn..]);
    }

    fn draw_shapes(&mut self, node: &Placed, shapes: &[(Outline, Vec4)]) {
        for (outline, colour) in shapes {
            let (corners, fill) = outline.placed(&node.to_pixels);
            self.pieces.add(corners, node.tint * *colour, fill, node.z);
        }
    }
}
