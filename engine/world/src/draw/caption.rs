//! Draws a control's text, with its alignment, colour and outline.

use glam::{DVec2, dvec2};

use super::brush::Brush;
use super::text::TextPlacement;
use crate::nodes::Align;
use crate::text::TextBlock;
use crate::{NodeId, Tree};

impl Brush<'_> {
    /// Draws a text in the box of size `room` at `corner`, as that control sets its text.
    pub fn caption(&mut self, tree: &Tree, id: NodeId, block: &TextBlock, corner: DVec2, room: DVec2) {
        let control = tree.control(id);
        let (caption, [align, drop]) = (&control.caption, control.align.map(Align::factor));
        let corner = corner + dvec2(0.0, (room.y - block.size().y) * drop);
        let placement = TextPlacement { corner, width: room.x, align, is_scaling: tree.is_scaling(id) };
        if caption.outline > 0.0 {
            self.text(tree, block, placement, caption.outline_color, caption.outline);
        }
        self.text(tree, block, placement, caption.color, 0.0);
    }
}
