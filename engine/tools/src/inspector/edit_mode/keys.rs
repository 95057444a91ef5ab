//! The edit mode's keys, and the window events that concern it.

use std::time::Instant;

use glam::DVec2;
use winit::event::{KeyEvent, WindowEvent};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};

use crate::LiveGame;
use crate::inspector::command::EditCommand;
use crate::inspector::panel::Tab;
use crate::inspector::{Inspector, MESSAGE_TIME};

impl Inspector {
    /// The letter of a shortcut with Ctrl, or with Cmd on macOS.
    pub(in crate::inspector) fn shortcut_letter(&self, key: &KeyEvent) -> Option<char> {
        let modifiers = self.routing.modifiers;
        let is_held = if cfg!(target_os = "macos") { modifiers.super_key() } else { modifiers.control_key() };
        let typed = key.logical_key.to_text()?.chars().next().filter(char::is_ascii_alphabetic);
        // A layout with other letters has the shortcuts where a US keyboard has them.
        let by_place = [
            (KeyCode::KeyC, 'c'),
            (KeyCode::KeyD, 'd'),
            (KeyCode::KeyF, 'f'),
            (KeyCode::KeyS, 's'),
            (KeyCode::KeyV, 'v'),
            (KeyCode::KeyX, 'x'),
            (KeyCode::KeyY, 'y'),
            (KeyCode::KeyZ, 'z'),
        ];
        let by_place = by_place.into_iter().find(|&(code, _)| key.physical_key == PhysicalKey::Code(code));
        typed
            .or(by_place.map(|(_, letter)| letter))
            .filter(|_| is_held)
            .map(|letter| letter.to_ascii_lowercase())
    }

    pub(in crate::inspector) fn edit_shortcut(&self, key: &KeyEvent, game: &LiveGame) -> Option<EditCommand> {
        let is_on = self.edit_mode.is_on;
        if self.is_typing() || !(is_on || self.is_open && self.panel.tab == Tab::Data) {
            return None;
        }
        Some(match (self.shortcut_letter(key), &key.logical_key) {
            (Some('z'), _) if !self.routing.modifiers.shift_key() => EditCommand::Undo,
            (Some('y' | 'z'), _) => EditCommand::Redo,
            (Some('s'), _) => EditCommand::Save,
            _ if !is_on => return None,
            (Some('d'), _) => EditCommand::Duplicate,
            (Some('c'), _) => EditCommand::Copy,
            (Some('x'), _) => EditCommand::Cut,
            (Some('v'), _) => EditCommand::Paste,
            (Some('f'), _) => EditCommand::Frame,
            (_, Key::Named(NamedKey::Delete | NamedKey::Backspace)) => EditCommand::Delete,
            (_, Key::Named(NamedKey::Escape)) => EditCommand::Cancel,
            // While the game plays, the arrows are its own.
            _ if !game.is_paused() => return None,
            (_, Key::Named(NamedKey::ArrowLeft)) => EditCommand::Nudge(DVec2::NEG_X),
            (_, Key::Named(NamedKey::ArrowRight)) => EditCommand::Nudge(DVec2::X),
            (_, Key::Named(NamedKey::ArrowUp)) => EditCommand::Nudge(DVec2::NEG_Y),
            (_, Key::Named(NamedKey::ArrowDown)) => EditCommand::Nudge(DVec2::Y),
            _ => return None,
        })
    }

    /// Takes a dropped file, or the first request to close a window with unsaved edits. Returns whether it did.
    pub(in crate::inspector) fn handle_edit_event(&mut self, event: &WindowEvent, game: &LiveGame) -> bool {
        let is_warned = self.edit_mode.warned_at.is_some_and(|time| time.elapsed() < MESSAGE_TIME);
        match event {
            WindowEvent::DroppedFile(file) if self.is_open => {
                self.edit_mode.dropped.push((file.clone(), Instant::now()))
            }
            WindowEvent::CloseRequested
                if !is_warned && let Some(path) = game.documents().unsaved().next() =>
            {
                self.edit_mode.warned_at = Some(Instant::now());
                self.commands.extend((!self.edit_mode.is_on).then_some(EditCommand::Toggle.into()));
                self.show_toast(Err(format!(
                    "{path} has unsaved edits. Save them, or close again to drop them."
                )));
            }
            _ => return false,
        }
        true
    }
}
