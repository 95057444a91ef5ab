//! Draws UI controls: panels, buttons, bars, sliders and their text.

use glam::{DVec2, Vec4, dvec2};

use super::brush::Brush;
use crate::layout_rect::LayoutRect;
use crate::nodes::{Control, TouchStick};
use crate::{Color, NodeId, NodeType, Tree};

/// The width of the ring that shows the focus, in pixels.
const FOCUS_RING: f64 = 2.0;
/// Multiplies the colours of a disabled control.
const DISABLED: Vec4 = Vec4::new(0.8, 0.8, 0.8, 0.45);
/// How far a hovered or focused control is blended towards white, and a pressed one towards black.
const LIGHTER: f64 = 0.12;
const DARKER: f64 = 0.25;
/// The fraction of a slider's height that its track takes.
const TRACK: f64 = 0.25;

impl Brush<'_> {
    pub fn control(&mut self, tree: &Tree, id: NodeId, frame: &LayoutRect) {
        let (control, size) = (tree.control(id), frame.size);
        let has_focus = control.focused && !control.disabled;
        if control.disabled {
            self.tint *= DISABLED;
        }
        match tree.node_type(id) {
            NodeType::Panel | NodeType::Button | NodeType::TouchButton => {
                self.rounded_box(DVec2::ZERO, size, control.corner_radius, None, shaded(control));
                let (width, color) = match has_focus {
                    true => (control.border.max(FOCUS_RING), control.focus_color),
                    false => (control.border, control.border_color),
                };
                self.rounded_box(DVec2::ZERO, size, control.corner_radius, Some(width), color);
            }
            NodeType::TouchStick => {
                self.progress_bar(control, DVec2::ZERO, size, 0.0);
                let offset = tree.get::<TouchStick>(id).value * (1.0 - TouchStick::KNOB);
                self.circle(
                    (offset + 1.0) * size / 2.0,
                    size.min_element() / 2.0 * TouchStick::KNOB,
                    control.color,
                );
            }
            NodeType::Bar => self.progress_bar(control, DVec2::ZERO, size, size.x * control.range.ratio()),
            NodeType::Slider => {
                let radius = frame.knob_radius();
                let knob = dvec2(radius + (size.x - 2.0 * radius) * control.range.ratio(), size.y / 2.0);
                let track = size.with_y(size.y * TRACK);
                self.progress_bar(control, (size - track) / 2.0, track, knob.x);
                if has_focus {
                    self.circle(knob, radius + FOCUS_RING, control.focus_color);
                }
                self.circle(knob, radius, if has_focus { shaded(control) } else { Color::WHITE });
            }
            _ => {}
        }
        if !control.caption.text.is_empty() {
            let (block, padding) = (tree.text_block(id, tree.text_width(id, frame)), tree.padding(id));
            self.caption(tree, id, &block, padding, size - 2.0 * padding);
        }
    }

    fn progress_bar(&mut self, control: &Control, corner: DVec2, size: DVec2, filled: f64) {
        self.rounded_box(corner, size, control.corner_radius, None, control.track_color);
        self.rounded_box(corner, size.with_x(filled), control.corner_radius, None, shaded(control));
        self.rounded_box(corner, size, control.corner_radius, Some(control.border), control.border_color);
    }
}

/// A control's colour, lightened or darkened for its state.
fn shaded(control: &Control) -> Color {
    let (towards, share) = match control {
        Control { disabled: true, .. } => return control.color,
        Control { held: true, .. } => (0.0, DARKER),
        Control { hovered: true, .. } | Control { focused: true, .. } => (1.0, LIGHTER),
        _ => return control.color,
    };
    let [r, g, b, _] = control.color.to_array().map(|part| part + (towards - part) * share);
    Color::new(r, g, b, control.color.a)
}
