//! F3 and F5, which need no inspector but go by the same rules as its keys.

use hotfoot_world::input::{InputEvent, Key};
use winit::keyboard::ModifiersState;

use super::Play;

#[derive(Default)]
pub struct Shortcuts {
    pub modifiers: ModifiersState,
    /// Those that are down, and that the game has not heard of.
    taken: Vec<Key>,
}

impl Shortcuts {
    /// Obeys the event or gives it to the game. A release goes wherever its press went.
    pub fn deliver(&mut self, play: &mut dyn Play, event: InputEvent) {
        let InputEvent::Key { key, down } = event else { return play.input(event) };
        let was_taken = self.taken.contains(&key);
        self.taken.retain(|&other| other != key);
        let is_free = down && !self.modifiers.alt_key() && !play.keeps_key(key, self.modifiers.control_key());
        match key.name() {
            "f3" if is_free => play.toggle_shapes(),
            "f5" if is_free => play.restart(),
            _ if was_taken && !down => return,
            _ => return play.input(event),
        }
        self.taken.push(key);
    }
}
