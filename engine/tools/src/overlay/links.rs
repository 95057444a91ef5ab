//! The parts of the cards that can be clicked.

use egui::{Pos2, Rect, pos2};
use hotfoot_problem::Place;
use winit::event::{MouseButton, WindowEvent};

use crate::debug::Rename;

#[derive(Clone, Debug, PartialEq)]
pub enum CardAction {
    /// In the user's editor.
    Open(Place),
    /// From that tick on.
    Replay(u64),
    /// With the tick to replay from afterwards.
    Rename(Rename, Option<u64>),
}

#[derive(Default)]
pub struct Links {
    /// In pixels.
    pub(super) areas: Vec<(Rect, CardAction)>,
    pointer: Pos2,
    /// The game did not get the press, so it gets no release either.
    is_pressed: bool,
    clicked: Option<CardAction>,
}

impl Links {
    /// Returns whether the event is for a link, which hides it from the game.
    pub fn handle_event(&mut self, event: &WindowEvent) -> bool {
        match *event {
            WindowEvent::CursorMoved { position, .. } => {
                self.pointer = pos2(position.x as f32, position.y as f32)
            }
            WindowEvent::MouseInput { state, button: MouseButton::Left, .. } if state.is_pressed() => {
                let link = self.areas.iter().find(|(area, _)| area.contains(self.pointer));
                (self.is_pressed, self.clicked) = (link.is_some(), link.map(|(_, action)| action.clone()));
                return self.is_pressed;
            }
            WindowEvent::MouseInput { button: MouseButton::Left, .. } => {
                return std::mem::take(&mut self.is_pressed);
            }
            _ => {}
        }
        false
    }

    pub fn take_clicked(&mut self) -> Option<CardAction> {
        self.clicked.take()
    }
}
