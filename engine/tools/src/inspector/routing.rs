//! Tracks which keys and mouse buttons the inspector has consumed.
//!
//! A release goes wherever its press went, so no key gets stuck down in the game, and typed text never reaches it.

use glam::DVec2;
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

#[derive(Clone, Copy, PartialEq)]
pub enum KeyOrButton {
    Key(PhysicalKey),
    Button(MouseButton),
}

#[derive(Default)]
pub struct InputRouting {
    /// The keys and buttons that are down, and whose press the game did not get.
    pub consumed: Vec<KeyOrButton>,
    pub modifiers: ModifiersState,
    /// In window pixels.
    pub pointer: DVec2,
    /// The last pointer motion. It is replayed to egui, which gets no events while it is hidden.
    pub last_move: Option<WindowEvent>,
    /// Key events that are deferred until egui has handled an earlier click or key, which may change keyboard focus.
    pub deferred: Option<Vec<WindowEvent>>,
}

impl InputRouting {
    /// Whether the inspector consumes this event. `consume_press` decides for a press, and a release follows its press.
    pub fn route(&mut self, control: KeyOrButton, is_down: bool, consume_press: bool) -> bool {
        let was_consumed = self.consumed.contains(&control);
        self.consumed.retain(|&other| other != control);
        self.consumed.extend((is_down && consume_press).then_some(control));
        if is_down { consume_press } else { was_consumed }
    }
}
