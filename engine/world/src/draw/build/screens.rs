//! Controls in a pass: their layout, screens and viewports.

use std::mem::{replace, swap};

use glam::{DAffine2, DVec2, Vec4, dvec2};

use super::{DrawListBuilder, DrawNode, Overlay};
use crate::NodeType;
use crate::draw::controls::ControlPainter;
use crate::draw::list::FIRST_VIEWPORT;
use crate::draw::{Fill, Style, View};
use crate::layout_rect::{Bounds, LayoutRect};

/// Where the `z` of a `Screen` starts: above any sum of a world node's and its ancestors'.
const SCREEN_Z: i64 = 1 << 48;
/// Any more are not drawn.
const MAX_VIEWPORTS: usize = 16;
/// In pixels. A larger viewport is drawn coarser.
const MAX_VIEWPORT_SIDE: f64 = 4096.0;

impl DrawNode {
    pub(super) fn is_on_screen(&self) -> bool {
        self.z > SCREEN_Z / 2
    }
}

impl DrawListBuilder<'_, '_> {
    /// `node` has the transform of an ordinary node, and UI layout offsets it from there.
    #[inline(never)]
    pub(super) fn draw_control(&mut self, node: DrawNode, parent: &DrawNode, frame: Option<LayoutRect>) {
        match self.tree.node_type(node.id) {
            NodeType::Screen => self.draw_screen(node),
            other if other.is_touch_control() && !self.tree.is_touched => {}
            _ => self.draw_laid_out(node, parent.to_pixels, frame),
        }
    }

    fn draw_screen(&mut self, mut node: DrawNode) {
        let (Overlay::Within(scale) | Overlay::Apart(_, scale)) = self.overlay else { return };
        node.z = SCREEN_Z + i64::from(self.tree.z(node.id));
        let styles = &mut self.shared.styles;
        node.style = styles.add(Style { is_unlit: true, clip: 0, ..styles.all[node.style as usize] });
        let mut overlay = replace(&mut self.overlay, Overlay::Within(scale));
        let mut exchange = |builder: &mut Self| {
            if let Overlay::Apart(finer, _) = &mut overlay {
                swap(builder.quads, finer);
            }
        };
        exchange(self);
        self.draw_laid_out(node, DAffine2::from_scale(DVec2::splat(scale)), None);
        exchange(self);
        self.overlay = overlay;
    }

    /// For what a node leaves behind it: that stays on the screen if it is under a `Screen`, and else in the world.
    pub(super) fn global_to_pixels(&self, node: &DrawNode) -> DAffine2 {
        match self.overlay {
            Overlay::Within(scale) if node.is_on_screen() => DAffine2::from_scale(DVec2::splat(scale)),
            _ => self.view.world_to_pixels(),
        }
    }

    fn unlit(&mut self, style: u32) -> u32 {
        let styles = &mut self.shared.styles;
        styles.add(Style { is_unlit: true, ..styles.all[style as usize] })
    }

    fn draw_laid_out(&mut self, mut node: DrawNode, above: DAffine2, frame: Option<LayoutRect>) {
        let (tree, id) = (self.tree, node.id);
        let frame = frame.unwrap_or_else(|| tree.layout_rect(id));
        node.to_pixels = above * frame.transform(tree.interpolated_transform(id, self.alpha));
        // A Scroll's own bars lie outside what it clips to.
        let is_scroll = tree.node_type(id) == NodeType::Scroll;
        if let Some(bounds) = tree.clip_bounds(id, &frame).filter(|_| !is_scroll) {
            node = self.clipped(&node, bounds);
        }
        if tree.node_type(id) == NodeType::Viewport {
            self.draw_viewport(&node, frame.size);
        }
        self.painter(&node, frame).draw();
        if tree.node_type(id) == NodeType::TextInput {
            // The margin leaves room for the caret at either end.
            let room = frame.bounds().inset(dvec2(tree.padding(id).x - 1.0, 0.0));
            let clipped = self.clipped(&node, room);
            self.painter(&clipped, frame).draw_typed();
        }
        if let Some(bounds) = tree.clip_bounds(id, &frame).filter(|_| is_scroll) {
            node = self.clipped(&node, bounds);
        }
        self.draw_node(&node);
        let sight = self.scissor(&node).map(|scissor| scissor.transformed(node.to_pixels.inverse()));
        tree.arrange(id, &frame, sight, &mut |child, frame| match self.resolve(child, &node) {
            Some(child) if frame.is_some() => self.draw_control(child, &node, frame),
            Some(child) => self.draw_child(&child, &node),
            None => {}
        });
    }

    fn painter(&mut self, node: &DrawNode, frame: LayoutRect) -> ControlPainter<'_, '_> {
        let (tree, id) = (self.tree, node.id);
        ControlPainter { brush: self.brush(node), tree, id, control: tree.control(id), frame }
    }

    /// What the node is clipped to, in pixels.
    fn scissor(&self, node: &DrawNode) -> Option<Bounds> {
        let (styles, size) = (&self.shared.styles, self.quads.target_size());
        let index = Some(styles.all[node.style as usize].clip).filter(|&index| index != 0)?;
        let [left, top, right, bottom] = styles.values[index as usize].map(f64::from);
        Some(Bounds { low: dvec2(left, top) * size, high: dvec2(right, bottom) * size })
    }

    /// The node, also clipped to a box in its own space. A scissor is upright, so a rotated one is the box round it.
    fn clipped(&mut self, node: &DrawNode, bounds: Bounds) -> DrawNode {
        let Bounds { low, high } = bounds.transformed(node.to_pixels).within(self.scissor(node));
        let [low, high] = [low, high].map(|corner| (corner.round() / self.quads.target_size()).as_vec2());
        let styles = &mut self.shared.styles;
        let clip = styles.add_values([Vec4::from((low, high))]);
        DrawNode { style: styles.add(Style { clip, ..styles.all[node.style as usize] }), ..*node }
    }

    fn draw_viewport(&mut self, node: &DrawNode, size: DVec2) {
        let corners =
            [DVec2::ZERO, size.with_y(0.0), size.with_x(0.0)].map(|at| node.to_pixels.transform_point2(at));
        let has_room =
            !matches!(self.overlay, Overlay::Hidden) && self.shared.viewports.len() < MAX_VIEWPORTS;
        let Some(camera) =
            self.tree.camera_of(node.id).filter(|_| has_room && self.quads.cull(corners).is_some())
        else {
            return;
        };
        let scale = if self.is_coarse { 1.0 } else { node.to_pixels.x_axis.length() };
        let screen =
            View { pixel_scale: scale.min(MAX_VIEWPORT_SIDE / size.max_element()), ..View::new(size) };
        let fill = Fill::Pass((FIRST_VIEWPORT + self.shared.viewports.len()) as u32);
        self.shared.viewports.push(self.tree.view_through(camera, screen, self.alpha));
        let style = self.unlit(node.style);
        self.use_style(style);
        self.quads.add(corners, node.tint, fill, node.z);
    }
}
