//! The walk of the tree that fills a draw list.

use glam::{DAffine2, DVec2, Vec4};

use super::canvas::Canvas;
use super::image_numbers::ImageNumbers;
use super::list::Pieces;
use super::piece::{Fill, channels, on_grid};
use crate::{NodeData, NodeId, Sprite, Tree};

/// A node with all that it inherits.
#[derive(Clone, Copy)]
struct Placed {
    id: NodeId,
    to_pixels: DAffine2,
    tint: Vec4,
    z: i64,
}

/// Stacks of the nodes that wait to be drawn in order of height.
#[derive(Default)]
pub(super) struct SortSpace {
    nodes: Vec<Placed>,
    /// Height, and index into `nodes`.
    order: Vec<(i64, u32)>,
}

pub(super) struct Builder<'a, F> {
    pub tree: &'a Tree,
    pub alpha: f64,
    pub canvas_of: F,
    pub pieces: &'a mut Pieces,
    pub images: &'a mut ImageNumbers,
    pub sort_space: &'a mut SortSpace,
}

/// These recurse, which the tree's limit on depth makes safe.
impl<'c, F: Fn(NodeId) -> Option<&'c Canvas>> Builder<'_, F> {
    pub fn run(&mut self, world_to_pixels: DAffine2) {
        self.draw_children(&Placed {
            id: self.tree.top(),
            to_pixels: world_to_pixels,
            tint: Vec4::ONE,
            z: 0,
        });
    }

    fn draw_children(&mut self, parent: &Placed) {
        for id in self.tree.children(parent.id) {
            let Some(node) = self.place(id, parent) else { continue };
            if self.tree.y_sort(id) { self.draw_sorted(node) } else { self.draw_subtree(&node) }
        }
    }

    #[inline(always)]
    fn draw_subtree(&mut self, node: &Placed) {
        self.draw_node(node);
        if self.tree.first_child(node.id).is_some() {
            self.draw_children(node);
        }
    }

    /// Draws a `y_sort` node and its children from the top down; tree order settles a tie.
    fn draw_sorted(&mut self, root: Placed) {
        let start = self.sort_space.nodes.len();
        self.gather(root);
        self.sort_space.order[start..].sort_unstable();
        for turn in start..self.sort_space.order.len() {
            let node = self.sort_space.nodes[self.sort_space.order[turn].1 as usize];
            if self.tree.y_sort(node.id) { self.draw_node(&node) } else { self.draw_subtree(&node) }
        }
        self.sort_space.nodes.truncate(start);
        self.sort_space.order.truncate(start);
    }

    /// A child that has `y_sort` too adds its children to the same order; any other is drawn as a whole.
    fn gather(&mut self, node: Placed) {
        // On the grid, nodes that are level stay level wherever the view is.
        let height = (on_grid(node.to_pixels.translation).y * 256.0) as i64;
        self.sort_space.order.push((height, self.sort_space.nodes.len() as u32));
        self.sort_space.nodes.push(node);
        if self.tree.y_sort(node.id) {
            for id in self.tree.children(node.id) {
                if let Some(child) = self.place(id, &node) {
                    self.gather(child);
                }
            }
        }
    }

    /// `None` if it is hidden.
    #[inline(always)]
    fn place(&self, id: NodeId, parent: &Placed) -> Option<Placed> {
        let tree = self.tree;
        if !tree.visible(id) {
            return None;
        }
        Some(Placed {
            id,
            to_pixels: parent.to_pixels * tree.interpolated_transform(id, self.alpha),
            tint: parent.tint * channels(tree.tint(id)),
            z: parent.z + i64::from(tree.z(id)),
        })
    }

    #[inline(always)]
    fn draw_node(&mut self, node: &Placed) {
        if let NodeData::Sprite(sprite) = self.tree.node_data(node.id) {
            self.draw_sprite(node, sprite);
        }
        if let Some(canvas) = (self.canvas_of)(node.id) {
            self.draw_canvas(node, canvas);
        }
    }

    #[inline(always)]
    fn draw_sprite(&mut self, node: &Placed, sprite: &Sprite) {
        let Some(path) = &sprite.texture else { return };
        let Some((image, image_size)) = self.images.look_up(self.tree, node.id, path) else { return };
        let (start, size) =
            sprite.region.map_or((DVec2::ZERO, image_size), |region| (region.position, region.size));
        // The part of a region that lies outside the image is clear.
        let (low, high) = (start.max(DVec2::ZERO), (start + size).min(image_size));
        if !low.cmplt(high).all() {
            return;
        }
        let flip = glam::BVec2::new(sprite.flip_x, sprite.flip_y);
        let inset = DVec2::select(flip, start + size - high, low - start);
        let corner = node.to_pixels.transform_point2(inset - sprite.origin.unwrap_or(size * 0.5));
        let (across, down) =
            (node.to_pixels.x_axis * (high.x - low.x), node.to_pixels.y_axis * (high.y - low.y));
        let (from, to) = (DVec2::select(flip, high, low).as_vec2(), DVec2::select(flip, low, high).as_vec2());
        self.pieces.set_z(node.z);
        self.pieces.add([corner, corner + across, corner + down], node.tint, Fill::Image { image, from, to });
    }

    fn draw_canvas(&mut self, node: &Placed, canvas: &Canvas) {
        self.pieces.set_z(node.z);
        for (outline, colour) in &canvas.shapes {
            let (corners, fill) = outline.placed(&node.to_pixels);
            self.pieces.add(corners, node.tint * *colour, fill);
        }
    }
}
