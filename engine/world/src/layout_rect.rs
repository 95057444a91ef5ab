//! The rects that UI layout gives to controls.

use glam::{BVec2, DAffine2, DVec2};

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

    /// All of it, in its own space.
    pub fn bounds(&self) -> Bounds {
        Bounds::new(DVec2::ZERO, self.size)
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
    /// The axes along which a child fills it, unless that has a size or an anchor of its own.
    pub stretches: BVec2,
}

/// An axis-aligned box, by its top left and bottom right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub low: DVec2,
    pub high: DVec2,
}

impl Bounds {
    pub fn new(corner: DVec2, size: DVec2) -> Self {
        Self { low: corner, high: corner + size }
    }

    pub fn size(self) -> DVec2 {
        self.high - self.low
    }

    pub fn center(self) -> DVec2 {
        (self.low + self.high) / 2.0
    }

    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.low).all() && point.cmplt(self.high).all()
    }

    pub fn inset(self, by: DVec2) -> Self {
        Self::new(self.low + by, (self.size() - 2.0 * by).max(DVec2::ZERO))
    }

    /// The box round it after a transform.
    pub fn transformed(self, transform: DAffine2) -> Self {
        let (center, half) =
            (transform.transform_point2(self.center()), transform.matrix2.abs() * self.size() / 2.0);
        Self { low: center - half, high: center + half }
    }

    /// The part of it that is within `outer`, if there is one. That may have no size.
    pub fn within(self, outer: Option<Self>) -> Self {
        let Some(outer) = outer else { return self };
        let low = self.low.max(outer.low).min(outer.high);
        Self { low, high: self.high.min(outer.high).max(low) }
    }
}
