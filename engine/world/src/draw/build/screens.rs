//! Controls in a pass: their layout, screens and viewports.

use std::mem::{replace, swap};

use glam::{DAffine2, DVec2};

use super::{DrawListBuilder, DrawNode, Overlay};
use crate::NodeType;
use crate::draw::list::FIRST_VIEWPORT;
use crate::draw::{Fill, Style, View};
use crate::layout_rect::LayoutRect;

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
        node.style = self.unlit(node.style);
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

    fn unlit(&mut self, style: u32) -> u32 {
        let styles = &mut self.shared.styles;
        styles.add(Style { is_unlit: true, ..styles.all[style as usize] })
    }

    fn draw_laid_out(&mut self, mut node: DrawNode, above: DAffine2, frame: Option<LayoutRect>) {
        let (tree, id) = (self.tree, node.id);
        let frame = frame.unwrap_or_else(|| tree.layout_rect(id));
        node.to_pixels = above * frame.transform(tree.interpolated_transform(id, self.alpha));
        if tree.node_type(id) == NodeType::Viewport {
            self.draw_viewport(&node, frame.size);
        }
        self.brush(&node).control(tree, id, &frame);
        self.draw_node(&node);
        tree.arrange(id, &frame, &mut |child, frame| match self.resolve(child, &node) {
            Some(child) if frame.is_some() => self.draw_control(child, &node, frame),
            Some(child) => self.draw_child(&child, &node),
            None => {}
        });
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
