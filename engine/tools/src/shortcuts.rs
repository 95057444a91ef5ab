//! The hotkeys F3 and F5, which need no inspector but follow the same rules as its keys.

use hotfoot_game::{Game, GameEvent};
use hotfoot_world::input::{InputEvent, Key};
use winit::keyboard::ModifiersState;

pub enum Shortcut {
    /// The event is the game's.
    None,
    ToggleShapes,
    Restart,
    /// The release of a key whose press was a shortcut.
    Released,
}

#[derive(Default)]
pub struct Shortcuts {
    pub modifiers: ModifiersState,
    /// Keys that are down, and whose presses the game did not get.
    consumed: Vec<Key>,
}

/// A game that binds one of the keys gets it, unless Ctrl is held. Alt and a function key is the desktop's. On macOS
/// the two change places, as that system takes Ctrl and F1 to F8.
pub fn is_hotkey(modifiers: ModifiersState, is_bound: bool) -> bool {
    let (ctrl, alt) = (modifiers.control_key(), modifiers.alt_key());
    let (is_forced, is_the_desktops) = if cfg!(target_os = "macos") { (alt, ctrl) } else { (ctrl, alt) };
    !is_the_desktops && (is_forced || !is_bound)
}

impl Shortcuts {
    /// A release goes wherever its press went.
    pub fn translate(&mut self, event: GameEvent, game: &Game) -> Shortcut {
        let GameEvent::Input(InputEvent::Key { key, down }) = event else { return Shortcut::None };
        let was_consumed = self.consumed.contains(&key);
        self.consumed.retain(|&other| other != key);
        let is_free = down && is_hotkey(self.modifiers, game.listens_to(key));
        let shortcut = match key.name() {
            "f3" if is_free => Shortcut::ToggleShapes,
            "f5" if is_free => Shortcut::Restart,
            _ if was_consumed && !down => return Shortcut::Released,
            _ => return Shortcut::None,
        };
        self.consumed.push(key);
        shortcut
    }
}
