//! The rects that UI layout gives to controls.

use glam::{DAffine2, DVec2};

/// A control's rect in its parent's space, before its own `position`, `rotation` and `scale`.
#[derive(Clone, Copy)]
pub(crate) struct LayoutRect {
    pub corner: DVec2,
    pub size: DVec2,
    /// The origin of rotation and scale, relative to its corner.
    pub pivot: DVec2,
    /// The width at which its contents wrap, padding included, if it or an enclosing control has a set width.
    pub wrap_width: Option<f64>,
}

impl LayoutRect {
    /// From the control's space, whose origin is its top left, to its parent's.
    pub fn transform(&self, local: DAffine2) -> DAffine2 {
        let translation = local.translation + self.corner + self.pivot - local.matrix2 * self.pivot;
        DAffine2 { translation, ..local }
    }

    /// The radius of a slider's knob, whose centre runs from that far inside one end to that far inside the other.
    pub fn knob_radius(&self) -> f64 {
        self.size.min_element() * 0.375
    }
}

/// The space that a control offers its children, inside its padding.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct ContentRect {
    pub corner: DVec2,
    pub size: DVec2,
    pub wrap_width: Option<f64>,
}
