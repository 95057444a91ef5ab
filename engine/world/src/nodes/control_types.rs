//! The control (UI widget) node types, and their default styles.

use super::caption::Caption;
use std::rc::Rc;

use glam::DVec2;

use super::control::Align::{Center, Fill, Start};
use super::control::{ControlData, Skin};
use super::node_class::NodeClass;
use super::range::Range;
use crate::{Color, Value};

pub(super) fn rgba(bits: u32) -> Color {
    Color::from_bytes(bits.to_be_bytes())
}

pub(super) fn base_control() -> ControlData {
    ControlData {
        size: DVec2::ZERO,
        anchor: [Start; 2],
        pivot: None,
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
        skin: Skin { texture: None, track_texture: None, icon: None, slice: None, scale: 1.0 },
        clip: false,
        style: "".into(),
        theming: Default::default(),
        tooltip: "".into(),
        listening: Default::default(),
        range: Range { min: 0.0, max: 1.0, step: 0.0, unclamped: 0.0 },
        blocks_pointer: true,
        blocks_actions: false,
        disabled: false,
        focus_neighbors: None,
        focusable: true,
        focused: false,
        hovered: false,
        held: false,
    }
}

pub(super) fn button_control() -> ControlData {
    ControlData {
        color: rgba(0x343c58ff),
        border: 1.0,
        align: [Center; 2],
        caption: Caption::unwrapped(),
        ..base_control()
    }
}

/// A type that can have the focus or block actions is listed, as only those can make a claim.
macro_rules! control_types {
    ($($name:ident {
        $help:literal, listed: $listed:literal, $default:expr $(, $field:ident: $type:ty = $value:expr)*
    })*) => {$(
        #[derive(Clone, Debug, Hash)]
        pub struct $name {
            control: ControlData,
            $(pub(crate) $field: $type),*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { control: $default, $($field: $value),* }
            }
        }

        impl NodeClass for $name {
            const HELP: &'static str = $help;
            const LISTED: bool = $listed;
            super::node_class::is_a_control!();
        }
    )*};
}

control_types! {
    Screen {
        "Its children are drawn in screen space, over the world, wherever the camera is.",
        listed: false,
        ControlData { anchor: [Fill; 2], ..base_control() }
    }
    Control {
        "A box that draws nothing, for its children to anchor to. Without a `size` it fits round them.",
        listed: false,
        base_control()
    }
    Label {
        "Shows text.",
        listed: false,
        base_control()
    }
    Panel {
        "A box behind its children. Without a `size` it fits round them.", listed: true, ControlData { color: rgba(0x1b1f2ef0), border: 1.0, corner_radius: 10.0, ..base_control() }
    }
    Button {
        "Signals `pressed` when it is clicked, or on `ui_accept` while it has the focus.",
        listed: true,
        button_control()
    }
    Slider {
        "A value to drag, or to change with `ui_left` and `ui_right`. It then signals `changed(value)`.",
        listed: true,
        ControlData { track_color: rgba(0x454e70ff), ..base_control() }
    }
    Bar {
        "Shows a value, such as health, as the filled share of a box.",
        listed: false,
        ControlData { border: 1.0, corner_radius: 4.0, align: [Center; 2], caption: Caption::unwrapped(), ..base_control() }
    }
    Row {
        "Lines up the controls under it from left to right.",
        listed: false,
        ControlData { align: [Start, Center], ..base_control() }
    }
    Column {
        "Lines up the controls under it from the top down.",
        listed: false,
        ControlData { align: [Fill, Start], ..base_control() }
    }
    Grid {
        "Lays out the controls under it in `columns`, row by row.",
        listed: false,
        ControlData { align: [Fill, Center], ..base_control() },
        columns: usize = 1
    }
    Image {
        "Shows an image, and takes part in layout.",
        listed: false,
        ControlData { color: Color::WHITE, align: [Center; 2], ..base_control() },
        region: Value = Value::Nothing,
        fit: ImageFit = ImageFit::Contain
    }
    Checkbox {
        "A box to tick, with a text beside it. It then signals `changed(checked)`.",
        listed: true,
        ControlData { align: [Start, Center], corner_radius: 4.0, ..button_control() },
        checked: bool = false
    }
    Dropdown {
        "Opens a list of `options`. Choosing another signals `changed(selected)`.",
        listed: true,
        ControlData { align: [Start, Center], ..button_control() },
        options: Rc<[Rc<str>]> = Rc::default(),
        selected: i64 = 0
    }
    Tabs {
        "Shows one of the controls under it, and a tab for each. Choosing another signals `changed(selected)`.",
        listed: true,
        ControlData { color: rgba(0x4a5680ff), track_color: rgba(0x232940ff), ..button_control() },
        titles: Rc<[Rc<str>]> = Rc::default(),
        selected: i64 = 0
    }
}

/// How an image meets a box of another shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ImageFit {
    Contain,
    Cover,
    Stretch,
}

impl Dropdown {
    /// The index and text of the option that it shows. `selected` is clamped here, so that it can be set first.
    pub(crate) fn selection(&self) -> Option<(usize, &Rc<str>)> {
        let index = usize::try_from(self.selected).ok()?.min(self.options.len().checked_sub(1)?);
        Some((index, &self.options[index]))
    }
}
