//! The control (UI widget) node types, and their default styles.

use super::caption::Caption;
use glam::DVec2;

use super::control::Align::{Center, Fill, Start};
use super::control::Control;
use super::node_class::NodeClass;
use super::range::Range;
use crate::Color;

pub(super) fn rgba(bits: u32) -> Color {
    Color::from_bytes(bits.to_be_bytes())
}

pub(super) fn base_control() -> Control {
    Control {
        size: DVec2::ZERO,
        anchor: [Start; 2],
        expand: false,
        padding: None,
        spacing: 8.0,
        align: [Start; 2],
        caption: Caption::default(),
        color: rgba(0x4c8df6ff),
        track_color: rgba(0x0d0f17c0),
        focus_color: rgba(0xffd166ff),
        border: 0.0,
        border_color: rgba(0xffffff24),
        corner_radius: 6.0,
        range: Range { min: 0.0, max: 1.0, step: 0.0, unclamped: 0.0 },
        blocks_pointer: true,
        disabled: false,
        focusable: true,
        focused: false,
        hovered: false,
        held: false,
    }
}

macro_rules! control_types {
    ($($name:ident { $help:literal, listed: $listed:literal, $default:expr })*) => {$(
        #[derive(Clone, Debug, Hash)]
        pub struct $name(Control);

        impl Default for $name {
            fn default() -> Self {
                Self($default)
            }
        }

        impl NodeClass for $name {
            const HELP: &'static str = $help;
            const LISTED: bool = $listed;

            fn activation_priority(&self) -> Option<u64> {
                self.0.focused.then_some(1)
            }

            #[inline]
            fn control(&self) -> Option<&Control> {
                Some(&self.0)
            }

            fn control_mut(&mut self) -> Option<&mut Control> {
                Some(&mut self.0)
            }
        }
    )*};
}

control_types! {
    Screen {
        "Its children are drawn in screen space, over the world, wherever the camera is.",
        listed: false,
        Control { anchor: [Fill; 2], ..base_control() }
    }
    Label {
        "Shows text.",
        listed: false,
        base_control()
    }
    Panel {
        "A box behind its children. Without a `size` it fits round them.",
        listed: true,
        Control { color: rgba(0x1b1f2ef0), border: 1.0, corner_radius: 10.0, ..base_control() }
    }
    Button {
        "Signals `pressed` when it is clicked, or on `ui_accept` while it has the focus.",
        listed: true,
        Control { color: rgba(0x343c58ff), border: 1.0, align: [Center; 2], caption: Caption::unwrapped(), ..base_control() }
    }
    Slider {
        "A value to drag, or to change with `ui_left` and `ui_right`. It then signals `changed(value)`.",
        listed: true,
        Control { track_color: rgba(0x454e70ff), ..base_control() }
    }
    Bar {
        "Shows a value, such as health, as the filled share of a box.",
        listed: false,
        Control { border: 1.0, corner_radius: 4.0, align: [Center; 2], caption: Caption::unwrapped(), ..base_control() }
    }
    Row {
        "Lines up the controls under it from left to right.",
        listed: false,
        Control { align: [Start, Center], ..base_control() }
    }
    Column {
        "Lines up the controls under it from the top down.",
        listed: false,
        Control { align: [Fill, Start], ..base_control() }
    }
}
