//! Raw input events, and requests for gamepad rumble.

use glam::DVec2;

use super::names::is_named;
use super::{Binding, Key, MouseButton, PadAxis, PadButton, Player, Wheel};

/// A raw event from a device. Real devices, game tests and replays all produce these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputEvent {
    Key {
        key: Key,
        down: bool,
    },
    MouseButton {
        button: MouseButton,
        down: bool,
    },
    /// One notch: a press and its release at once.
    Wheel(Wheel),
    /// The pointer's new position, in screen space.
    PointerMoved(DVec2),
    /// A finger has come down or moved, in screen space; or, with `None`, has lifted.
    Touch {
        finger: u8,
        at: Option<DVec2>,
    },
    PadButton {
        pad: Player,
        button: PadButton,
        down: bool,
    },
    /// The raw value, with no deadzone.
    PadAxis {
        pad: Player,
        axis: PadAxis,
        value: f64,
    },
    PadConnected(Player),
    PadDisconnected(Player),
    Focus(bool),
    /// For the TextInput that has the focus. No action sees it.
    Text(TextEvent),
}

/// What the keyboard's layout, an input method (IME) or the clipboard has made of the player's keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TextEvent {
    Insert(char),
    /// One more character of what an input method is composing. The result is inserted after that is cleared.
    Compose(char),
    ClearComposition,
    SelectAll,
    Copy,
    Cut,
}

impl InputEvent {
    /// A full press of `binding`. `pad` matters only for a pad's controls.
    pub fn press(binding: Binding, pad: Player) -> Self {
        Self::change(binding, pad, true)
    }

    /// The end of a press. The wheel has none, as it cannot be held.
    pub fn release(binding: Binding, pad: Player) -> Option<Self> {
        (!matches!(binding, Binding::Wheel(_))).then(|| Self::change(binding, pad, false))
    }

    /// Puts the `"left"` or `"right"` stick at `position`.
    pub fn stick(side: &str, position: DVec2, pad: Player) -> Result<[Self; 2], String> {
        let left = [PadAxis::LeftStickX, PadAxis::LeftStickY];
        let [x, y] = by_side(side, left, [PadAxis::RightStickX, PadAxis::RightStickY])?;
        Ok([(x, position.x), (y, position.y)].map(|(axis, value)| Self::PadAxis { pad, axis, value }))
    }

    /// Pulls the `"left"` or `"right"` trigger to `value`.
    pub fn trigger(side: &str, value: f64, pad: Player) -> Result<Self, String> {
        Ok(Self::PadAxis { pad, axis: by_side(side, PadAxis::LeftTrigger, PadAxis::RightTrigger)?, value })
    }

    fn change(binding: Binding, pad: Player, down: bool) -> Self {
        match binding {
            Binding::Key(key) => Self::Key { key, down },
            Binding::Modifier(modifier) => Self::Key { key: modifier.keys()[0], down },
            Binding::Mouse(button) => Self::MouseButton { button, down },
            Binding::Wheel(wheel) => Self::Wheel(wheel),
            Binding::PadButton(button) => Self::PadButton { pad, button, down },
            Binding::PadAnalog(analog) => {
                let (axis, full) = analog.axis();
                Self::PadAxis { pad, axis, value: if down { full } else { 0.0 } }
            }
        }
    }
}

fn by_side<T>(side: &str, left: T, right: T) -> Result<T, String> {
    if is_named("left", side) {
        Ok(left)
    } else if is_named("right", side) {
        Ok(right)
    } else {
        Err(format!("a pad has a `left` and a `right` one, but no `{side}`"))
    }
}

/// A request for one gamepad to vibrate. It replaces that pad's previous request.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rumble {
    pub pad: Player,
    /// The light, fast motor, from 0 to 1.
    pub weak: f64,
    /// The heavy, slow motor, from 0 to 1.
    pub strong: f64,
    pub seconds: f64,
}
