//! What the interface has kept from the game.
//!
//! A release goes wherever its press went, so nothing is left held in the game, and nothing typed gets there.

use glam::DVec2;
use winit::event::{MouseButton, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};

#[derive(Clone, Copy, PartialEq)]
pub enum Control {
    Key(PhysicalKey),
    Button(MouseButton),
}

#[derive(Default)]
pub struct Routing {
    /// Those that are down, and that the game has not heard of.
    pub taken: Vec<Control>,
    pub modifiers: ModifiersState,
    /// In window pixels.
    pub pointer: DVec2,
    /// For egui, which hears nothing while it is hidden.
    pub last_move: Option<WindowEvent>,
    /// Keys that wait for egui to see a click or a key before them, which may begin or end the typing.
    pub postponed: Option<Vec<WindowEvent>>,
}

impl Routing {
    /// Whether the game is kept from this press or release. `takes_it` decides for a press.
    pub fn follow(&mut self, control: Control, is_down: bool, takes_it: bool) -> bool {
        let was_taken = self.taken.contains(&control);
        self.taken.retain(|&other| other != control);
        self.taken.extend((is_down && takes_it).then_some(control));
        if is_down { takes_it } else { was_taken }
    }
}
