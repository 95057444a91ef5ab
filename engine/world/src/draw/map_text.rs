//! Draws Tiled's text objects, in the built-in font.

use glam::{DAffine2, DVec2, dvec2};

use super::brush::Brush;
use super::text::TextPlacement;
use crate::Tree;
use crate::map::MapText;
use crate::text::{BOLD_WEIGHT, Font, REGULAR_WEIGHT, TextBlock, TextStyle};

/// How far italics lean to the right, for each unit of height.
const SLANT: f64 = 0.2;

/// In ems: the thickness of a rule, and where each rule is below the baseline.
const RULE_THICKNESS: f64 = 0.07;
const UNDERLINE: f64 = 0.1;
const STRIKEOUT: f64 = -0.3;

impl Brush<'_> {
    /// Draws the text in a box of that size at the origin.
    pub fn map_text(&mut self, tree: &Tree, text: &MapText, room: DVec2) {
        let (em, upright) = (text.font_size, self.to_pixels);
        // No letter is wider than this, so text that is far out of sight is never shaped.
        let reach = DVec2::splat(room.max_element() + 2.0 * em * text.text.len() as f64);
        if self
            .quads
            .cull(
                [-reach, reach.with_y(-reach.y), reach.with_x(-reach.x)]
                    .map(|it| upright.transform_point2(it)),
            )
            .is_none()
        {
            return;
        }
        let weight = if text.is_bold { BOLD_WEIGHT } else { REGULAR_WEIGHT };
        let style = TextStyle { font: Font::built_in(), size: em, weight, line_spacing: 1.0 };
        let block = TextBlock::new(&text.text, style, text.wraps.then_some(room.x));
        let top = (room.y - block.size().y) * text.align.y;
        let baseline =
            |line: usize| top + (block.style.font.primary().baseline + line as f64 * block.line_step()) * em;
        let placement =
            TextPlacement { corner: dvec2(0.0, top), width: room.x, align: text.align.x, is_scaling: false };
        if text.is_italic {
            // The block leans as a whole, about its middle.
            let middle = top + block.size().y / 2.0;
            self.to_pixels *= DAffine2::from_cols(DVec2::X, dvec2(-SLANT, 1.0), dvec2(SLANT * middle, 0.0));
        }

        self.text(tree, &block, placement, text.color, 0.0);
        for (number, line) in block.paragraph.lines.iter().enumerate() {
            let size = dvec2(line.width * em, (RULE_THICKNESS * em).max(1.0));
            for (_, drop) in
                [(text.is_underlined, UNDERLINE), (text.is_struck_out, STRIKEOUT)].iter().filter(|it| it.0)
            {
                let corner = dvec2((room.x - size.x) * text.align.x, baseline(number) + drop * em);
                self.rounded_box(corner, size, 0.0, None, text.color);
            }
        }
    }
}
