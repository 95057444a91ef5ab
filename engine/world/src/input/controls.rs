//! The modifier keys, mouse buttons, and gamepad buttons and axes, with their names.

use super::Key;
use super::names::named_controls;

named_controls! {
    /// A key that a keyboard has on both sides.
    Modifier {
        Shift = "shift",
        Ctrl = "ctrl control",
        Alt = "alt option",
        Super = "super cmd command win windows",
    }
}

impl Modifier {
    pub fn keys(self) -> [Key; 2] {
        ["left", "right"].map(|side| {
            Key::named(&format!("{side}_{}", self.name())).expect("every modifier has a key on each side")
        })
    }
}

named_controls! {
    MouseButton {
        Left = "left",
        Right = "right",
        Middle = "middle",
        Back = "back x1",
        Forward = "forward x2",
    }
}

named_controls! {
    Wheel {
        Up = "wheel_up scroll_up",
        Down = "wheel_down scroll_down",
        Left = "wheel_left scroll_left",
        Right = "wheel_right scroll_right",
    }
}

named_controls! {
    /// Face buttons are named by position. Their letter aliases are those of an Xbox pad.
    PadButton {
        South = "south a cross",
        East = "east b circle",
        West = "west x square",
        North = "north y triangle",
        DpadLeft = "dpad_left left",
        DpadRight = "dpad_right right",
        DpadUp = "dpad_up up",
        DpadDown = "dpad_down down",
        LeftBumper = "left_bumper left_shoulder lb l1",
        RightBumper = "right_bumper right_shoulder rb r1",
        LeftStick = "left_stick_press left_stick_click left_stick left_thumb l3",
        RightStick = "right_stick_press right_stick_click right_stick right_thumb r3",
        Start = "start options",
        Select = "select back share",
        Guide = "guide home mode",
    }
}

named_controls! {
    /// An analogue gamepad input from 0 to 1: a trigger, or one direction of a stick.
    PadAnalog {
        LeftTrigger = "left_trigger lt l2",
        RightTrigger = "right_trigger rt r2",
        LeftStickLeft = "left_stick_left",
        LeftStickRight = "left_stick_right",
        LeftStickUp = "left_stick_up",
        LeftStickDown = "left_stick_down",
        RightStickLeft = "right_stick_left",
        RightStickRight = "right_stick_right",
        RightStickUp = "right_stick_up",
        RightStickDown = "right_stick_down",
    }
}

/// Sticks run from -1 to 1, with X right and Y down. Triggers run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PadAxis {
    LeftStickX,
    LeftStickY,
    RightStickX,
    RightStickY,
    LeftTrigger,
    RightTrigger,
}

impl PadAnalog {
    /// The axis that it reads, and the value of that axis at a full push.
    pub fn axis(self) -> (PadAxis, f64) {
        match self {
            Self::LeftTrigger => (PadAxis::LeftTrigger, 1.0),
            Self::RightTrigger => (PadAxis::RightTrigger, 1.0),
            Self::LeftStickLeft => (PadAxis::LeftStickX, -1.0),
            Self::LeftStickRight => (PadAxis::LeftStickX, 1.0),
            Self::LeftStickUp => (PadAxis::LeftStickY, -1.0),
            Self::LeftStickDown => (PadAxis::LeftStickY, 1.0),
            Self::RightStickLeft => (PadAxis::RightStickX, -1.0),
            Self::RightStickRight => (PadAxis::RightStickX, 1.0),
            Self::RightStickUp => (PadAxis::RightStickY, -1.0),
            Self::RightStickDown => (PadAxis::RightStickY, 1.0),
        }
    }
}
