//! The walk of the tree that fills a draw list.

use std::mem::swap;

use glam::{BVec2, DAffine2, DVec2, Vec4};

use super::canvas::Canvas;
use super::image_numbers::ImageNumbers;
use super::particles::{Cloud, MAX_PARTICLES_DRAWN};
use super::piece::{Fill, channels, on_grid};
use super::pieces::Pieces;
use super::tile_map::{MapPainter, Part};
use super::view::View;
use crate::{AnimatedSprite, NodeData, NodeId, Particles, Picture, Rectangle, Sprite, Tree};

/// A node with all that it inherits.
#[derive(Clone, Copy)]
struct Placed {
    id: NodeId,
    to_pixels: DAffine2,
    tint: Vec4,
    z: i64,
}

pub(super) struct Builder<'a, F> {
    pub tree: &'a Tree,
    pub alpha: f64,
    pub seconds: f64,
    pub canvas_of: F,
    pub pieces: &'a mut Pieces,
    pub images: &'a mut ImageNumbers,
    pub view: View,
    /// How many have been looked at.
    pub particles: usize,
}

/// These recurse, which the tree's limit on depth makes safe.
impl<'c, F: Fn(NodeId) -> Option<&'c Canvas>> Builder<'_, F> {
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
            let Some(node) = self.place(id, parent) else { continue };
            if self.tree.y_sort(id) { self.draw_sorted(&node) } else { self.draw_subtree(&node) }
        }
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

    /// Draws a `y_sort` node and its children from the top down; tree order settles a tie.
    fn draw_sorted(&mut self, root: &Placed) {
        let sort = self.pieces.begin_sort();
        self.draw_runs(root);
        self.pieces.finish_sort(sort);
    }

    /// A child that has `y_sort` too adds its children to the same order; any other is one run.
    fn draw_runs(&mut self, parent: &Placed) {
        self.draw_map(parent, Part::Under, true);
        self.draw_run(parent, Self::draw_node);
        for id in self.tree.children(parent.id) {
            let Some(node) = self.place(id, parent) else { continue };
            if self.tree.y_sort(id) {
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
        // On the grid, nodes that are level stay level wherever the view is.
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
        if let Some(canvas) = (self.canvas_of)(node.id) {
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
        let Some(path) = &sprite.texture else { return };
        let Some((image, picture)) = self.images.look_up(self.tree, node.id, path) else { return };
        let Some(frame) = frame_of(picture) else { return };
        let Some(Cut { low, high, offset }) = Cut::of(sprite, frame.size) else { return };
        let corner = node.to_pixels.transform_point2(offset);
        let (across, down) =
            (node.to_pixels.x_axis * (high.x - low.x), node.to_pixels.y_axis * (high.y - low.y));
        let (mut from, mut to) = ((frame.position + low).as_vec2(), (frame.position + high).as_vec2());
        if sprite.flip_x {
            swap(&mut from.x, &mut to.x);
        }
        if sprite.flip_y {
            swap(&mut from.y, &mut to.y);
        }
        let fill = Fill::Image { image, from, to };
        self.pieces.add([corner, corner + across, corner + down], node.tint, fill, node.z);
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
        for (outline, colour) in &canvas.shapes {
            let (corners, fill) = outline.placed(&node.to_pixels);
            self.pieces.add(corners, node.tint * *colour, fill, node.z);
        }
    }
}

/// The part of its frame that a sprite shows.
struct Cut {
    /// Opposite corners, in texels.
    low: DVec2,
    high: DVec2,
    /// Where its top left lies in the node's space.
    offset: DVec2,
}

impl Cut {
    /// The part of a region that lies outside the frame is clear. `None` if that is all of it.
    #[inline(always)]
    fn of(sprite: &Sprite, frame_size: DVec2) -> Option<Self> {
        let origin = |size: DVec2| sprite.origin.unwrap_or(size * 0.5);
        let Some(Rectangle { position: start, size }) = sprite.region else {
            return Some(Self { low: DVec2::ZERO, high: frame_size, offset: -origin(frame_size) });
        };
        let (low, high) = (start.max(DVec2::ZERO), (start + size).min(frame_size));
        let inset = DVec2::select(BVec2::new(sprite.flip_x, sprite.flip_y), start + size - high, low - start);
        low.cmplt(high).all().then(|| Self { low, high, offset: inset - origin(size) })
    }
}
