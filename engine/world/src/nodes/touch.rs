//! On-screen controls that work actions: a virtual joystick and a button.

use super::caption::Caption;
use std::rc::Rc;

use glam::DVec2;

use super::control::Align::Center;
use super::control::ControlData;
use super::control_types::{base_control, rgba};
use super::node_class::NodeClass;

#[derive(Clone, Debug)]
pub struct TouchStick {
    control: ControlData,
    /// Left, right, up and down. An empty name is no action.
    pub(crate) actions: [Rc<str>; 4],
    /// At most 1 long.
    pub(crate) value: DVec2,
}

crate::impl_hash!(TouchStick { control, actions; floats: value });

#[derive(Clone, Debug, Hash)]
pub struct TouchButton {
    control: ControlData,
    pub(crate) action: Rc<str>,
}

impl TouchStick {
    /// The knob's share of the stick's radius. The rest is how far it travels.
    pub(crate) const KNOB: f64 = 0.4;
}

/// They lie over the game, so they are translucent.
fn translucent() -> ControlData {
    ControlData {
        color: rgba(0x343c58a0),
        border: 2.0,
        border_color: rgba(0xffffff70),
        corner_radius: 1000.0,
        align: [Center; 2],
        caption: Caption::unwrapped(),
        ..base_control()
    }
}

impl Default for TouchStick {
    fn default() -> Self {
        let control = ControlData { color: rgba(0xffffffa0), track_color: rgba(0x343c5870), ..translucent() };
        Self {
            control,
            actions: ["ui_left", "ui_right", "ui_up", "ui_down"].map(Rc::from),
            value: DVec2::ZERO,
        }
    }
}

impl Default for TouchButton {
    fn default() -> Self {
        Self { control: translucent(), action: "ui_accept".into() }
    }
}

macro_rules! touch_control {
    ($name:ident, $help:literal) => {
        impl NodeClass for $name {
            const HELP: &'static str = $help;
            const LISTED: bool = true;

            super::node_class::is_a_control!();
        }
    };
}

touch_control!(
    TouchStick,
    "A joystick for a finger, which works four actions. It shows once the screen is touched."
);
touch_control!(TouchButton, "Holds an action while a finger is on it. It shows once the screen is touched.");
