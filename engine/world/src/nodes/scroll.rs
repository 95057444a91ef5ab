//! The Scroll control: a scroll container.

use glam::{BVec2, DVec2};

use super::control::ControlData;
use super::control_types::{base_control, rgba};
use super::node_class::NodeClass;

/// In pixels, between the contents and a bar.
const BAR_GAP: f64 = 4.0;

#[derive(Clone, Debug)]
pub struct Scroll {
    control: ControlData,
    /// The axes along which it scrolls.
    pub(crate) axes: BVec2,
    /// It is clamped when read, so that it can be set before the contents are there.
    pub(crate) offset: DVec2,
    pub(crate) bar_width: f64,
}

crate::impl_hash!(Scroll { control, axes; floats: offset, bar_width });

impl Default for Scroll {
    fn default() -> Self {
        let control = ControlData { color: rgba(0x6b76a0ff), clip: true, ..base_control() };
        Self { control, axes: BVec2::new(false, true), offset: DVec2::ZERO, bar_width: 8.0 }
    }
}

impl NodeClass for Scroll {
    const HELP: &'static str =
        "Shows a part of the controls under it, and scrolls. It then signals `changed(scroll)`.";
    const LISTED: bool = true;
    super::node_class::is_a_control!();
}

impl Scroll {
    /// The room that its bars take. It is kept even while all fits, so that the contents never jump.
    pub(crate) fn gutter(&self) -> DVec2 {
        let width = if self.bar_width > 0.0 { self.bar_width + BAR_GAP } else { 0.0 };
        DVec2::from(BVec2::new(self.axes.y, self.axes.x)) * width
    }
}
