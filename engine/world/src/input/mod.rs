//! Input: events from the keyboard, mouse and gamepads, mapped to named actions.

mod action_state;
mod actions;
mod binding;
mod capture;
mod controls;
mod event;
mod key;
mod names;
mod player;
mod state;
#[cfg(test)]
mod tests;
mod touches;

pub(crate) use action_state::is_down;
pub use actions::{Action, ActionId, ActionMap, DEFAULT_DEADZONE, MAX_BINDINGS};
pub use binding::{Binding, UnknownBinding};
pub use capture::Capture;
pub use controls::{Modifier, MouseButton, PadAnalog, PadAxis, PadButton, Wheel};
pub use event::{InputEvent, Rumble, TextEvent};
pub use key::Key;
pub use player::Player;
pub use state::Input;
pub use touches::{MAX_FINGERS, Touch};
