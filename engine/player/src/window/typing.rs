//! Text input: while a TextInput has the focus, turns the keyboard's layout, the input method (IME) and the clipboard
//! into the engine's text events.

use glam::DVec2;
use hotfoot_game::Game;
use hotfoot_render::Viewport;
use hotfoot_world::input::TextEvent;
use hotfoot_world::{TextFocus, TextInput};
use winit::event::{Ime, KeyEvent, WindowEvent};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::window::Window;

use super::clipboard::Clipboard;

#[derive(Default)]
pub struct Typing {
    /// As of the last tick.
    focus: Option<TextFocus>,
    modifiers: ModifiersState,
    clipboard: Clipboard,
    /// The next tick copies, and the clipboard is to have that.
    is_copying: bool,
}

impl Typing {
    /// Call it after ticks have run.
    pub fn follow(&mut self, game: &Game, window: &Window, viewport: Viewport) {
        if std::mem::take(&mut self.is_copying) && !game.copied_text().is_empty() {
            self.clipboard.set_text(game.copied_text());
        }
        let focus = game.text_focus();
        if focus == self.focus {
            return;
        }
        if focus.is_some() != self.focus.is_some() {
            window.set_ime_allowed(focus.is_some());
        }
        if let Some(TextFocus { caret, .. }) = focus {
            let (corner, size): (DVec2, _) =
                (viewport.corner.as_dvec2() + caret.position * viewport.scale, caret.size * viewport.scale);
            window.set_ime_cursor_area(
                winit::dpi::PhysicalPosition::new(corner.x, corner.y),
                winit::dpi::PhysicalSize::new(size.x, size.y),
            );
            #[cfg(target_family = "wasm")]
            crate::browser::page::type_at(
                corner.x,
                corner.y,
                size.y,
                focus.as_ref().map_or("", |it| &it.selection),
            );
        }
        #[cfg(target_family = "wasm")]
        if focus.is_none() {
            crate::browser::page::stop_typing();
        }
        self.focus = focus;
    }

    pub fn translate(&mut self, event: &WindowEvent) -> Vec<TextEvent> {
        match event {
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            _ if self.focus.is_none() => {}
            WindowEvent::Ime(Ime::Preedit(text, _)) => return composition(text),
            WindowEvent::Ime(Ime::Disabled) => return composition(""),
            WindowEvent::Ime(Ime::Commit(text)) => return insertion(text),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                return self.key(event);
            }
            _ => {}
        }
        Vec::new()
    }

    fn key(&mut self, event: &KeyEvent) -> Vec<TextEvent> {
        let (ctrl, alt) = (self.modifiers.control_key(), self.modifiers.alt_key());
        // Ctrl with Alt is AltGr on Windows, and Option types on macOS.
        let is_shortcut = self.modifiers.super_key() || (ctrl && !alt);
        let types = !is_shortcut && (ctrl || !alt || cfg!(target_os = "macos"));
        let command = match (&event.logical_key, shortcut_letter(event).filter(|_| is_shortcut)) {
            (_, Some('a')) => TextEvent::SelectAll,
            (_, Some('c')) | (Key::Named(NamedKey::Copy), _) => TextEvent::Copy,
            (_, Some('x')) | (Key::Named(NamedKey::Cut), _) => TextEvent::Cut,
            (_, Some('v')) | (Key::Named(NamedKey::Paste), _) => {
                return insertion(self.clipboard.text().trim_end_matches(['\r', '\n']));
            }
            #[cfg(target_family = "wasm")]
            (Key::Named(NamedKey::Process), _) => return composition(&crate::browser::page::composition()),
            _ => {
                let text = event.text.as_ref().filter(|text| types && !text.contains(char::is_control));
                return insertion(text.map_or("", |text| text));
            }
        };
        self.is_copying |= command != TextEvent::SelectAll;
        vec![command]
    }
}

/// The letter on the key. A layout with no Latin letters has its shortcuts where a US keyboard does.
fn shortcut_letter(event: &KeyEvent) -> Option<char> {
    let on_the_key =
        event.logical_key.to_text().and_then(|text| text.chars().next()).filter(char::is_ascii_graphic);
    let places = [(KeyCode::KeyA, 'a'), (KeyCode::KeyC, 'c'), (KeyCode::KeyX, 'x'), (KeyCode::KeyV, 'v')];
    let by_place = places.into_iter().find(|&(code, _)| event.physical_key == PhysicalKey::Code(code));
    on_the_key.map(|letter| letter.to_ascii_lowercase()).or(by_place.map(|(_, letter)| letter))
}

fn insertion(text: &str) -> Vec<TextEvent> {
    text.chars().take(TextInput::MAX_BYTES).map(TextEvent::Insert).collect()
}

fn composition(text: &str) -> Vec<TextEvent> {
    [TextEvent::ClearComposition].into_iter().chain(text.chars().map(TextEvent::Compose)).collect()
}
