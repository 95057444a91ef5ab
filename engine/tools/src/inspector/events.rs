//! Routes each window event to the inspector or to the game, and handles shortcuts and mouse picking.

use glam::dvec2;
use hotfoot_world::input::{self, Binding, Key};
use winit::event::{KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::Key::Named;
use winit::keyboard::{KeyCode, NamedKey, PhysicalKey};

use super::Inspector;
use super::command::{EditCommand, InspectorCommand};
use super::routing::KeyOrButton;
use crate::LiveGame;
use crate::shortcuts::is_hotkey;

/// The maximum distance from a click to the node that it picks, in points.
const PICK_RADIUS: f64 = 4.0;

/// The shortcuts are function keys, which games seldom use.
fn shortcut(key: PhysicalKey) -> Option<(&'static str, InspectorCommand)> {
    let PhysicalKey::Code(code) = key else { return None };
    Some(match code {
        KeyCode::F1 => ("f1", InspectorCommand::TogglePanel),
        KeyCode::F2 => ("f2", InspectorCommand::TogglePicking),
        KeyCode::F4 => ("f4", InspectorCommand::NextSpeed),
        KeyCode::F6 => ("f6", InspectorCommand::TogglePause),
        KeyCode::F7 => ("f7", InspectorCommand::StepBack),
        KeyCode::F8 => ("f8", InspectorCommand::StepForward),
        KeyCode::F9 => ("f9", InspectorCommand::ToggleLoop),
        KeyCode::F10 => ("f10", EditCommand::Toggle.into()),
        _ => return None,
    })
}

impl Inspector {
    /// Returns whether the inspector consumes the event, which hides it from the game. Call
    /// [`Inspector::execute_commands`] afterwards.
    pub fn handle_event(&mut self, event: &WindowEvent, game: &LiveGame) -> bool {
        let is_consumed = match *event {
            _ if self.handle_edit_event(event, game) => return true,
            WindowEvent::KeyboardInput { event: ref key, is_synthetic, .. } => {
                return self.handle_key(event, key, is_synthetic, game);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let is_over_ui = self.is_pointer_over_ui();
                let consume_press =
                    is_over_ui || (state.is_pressed() && button == MouseButton::Left && self.pick_node(game));
                let is_consumed =
                    self.routing.route(KeyOrButton::Button(button), state.is_pressed(), consume_press);
                if self.visible_egui().is_some() && (is_consumed || self.is_typing()) {
                    self.routing.deferred.get_or_insert_default();
                }
                is_consumed
            }
            WindowEvent::MouseWheel { .. } => self.is_pointer_over_ui(),
            WindowEvent::CursorMoved { position, .. } => {
                self.routing.pointer = dvec2(position.x, position.y);
                self.routing.last_move = Some(event.clone());
                let is_dragging =
                    self.routing.consumed.iter().any(|control| matches!(control, KeyOrButton::Button(_)));
                is_dragging || self.is_pointer_over_ui()
            }
            // A modifier change must stay in order with the deferred keys that it applies to.
            WindowEvent::ModifiersChanged(_) if let Some(deferred) = &mut self.routing.deferred => {
                deferred.push(event.clone());
                return true;
            }
            WindowEvent::ModifiersChanged(modifiers) => {
                self.routing.modifiers = modifiers.state();
                false
            }
            // The game releases all input when focus is lost, so no deferred press may reach it afterwards.
            WindowEvent::Focused(false) => {
                let is_modifier_change =
                    |event: &WindowEvent| matches!(event, WindowEvent::ModifiersChanged(_));
                self.routing.deferred.iter_mut().for_each(|deferred| deferred.retain(is_modifier_change));
                self.routing.consumed.retain(|control| matches!(control, KeyOrButton::Key(_)));
                false
            }
            _ => false,
        };
        self.pass_to_egui(event);
        is_consumed
    }

    fn handle_key(
        &mut self,
        event: &WindowEvent,
        key: &KeyEvent,
        is_synthetic: bool,
        game: &LiveGame,
    ) -> bool {
        if let Some(deferred) = &mut self.routing.deferred {
            deferred.push(event.clone());
            return true;
        }
        let (control, is_down) = (KeyOrButton::Key(key.physical_key), key.state.is_pressed());
        // A key that was held for the game must not start to repeat into a text field.
        if is_down && (is_synthetic || (key.repeat && !self.routing.consumed.contains(&control))) {
            return false;
        }
        let modifiers = self.routing.modifiers;
        let is_free = |name| is_hotkey(modifiers, Key::named(name).is_some_and(|key| game.listens_to(key)));
        let command = shortcut(key.physical_key).filter(|(name, _)| is_down && is_free(name));
        let edit = self.edit_shortcut(key, game).filter(|_| is_down);
        let command = command.map(|(_, command)| command).or(edit.map(InspectorCommand::Edit));
        let is_consumed = self.routing.route(control, is_down, command.is_some() || self.is_typing());
        match command {
            Some(
                step @ (InspectorCommand::StepBack
                | InspectorCommand::StepForward
                | InspectorCommand::Edit(EditCommand::Undo | EditCommand::Redo | EditCommand::Nudge(_))),
            ) => self.commands.push(step),
            Some(command) => self.commands.extend((!key.repeat).then_some(command)),
            // Otherwise egui would move its focus, and press its buttons, with the keys that play the game.
            None if is_consumed => {
                let is_paste = self.shortcut_letter(key) == Some('v')
                    || matches!(key.logical_key, Named(NamedKey::Paste | NamedKey::Insert));
                if let Some(interface) = self.egui.as_mut().filter(|_| is_down && is_paste) {
                    interface.events.set_clipboard_text(self.clipboard.text());
                }
                self.pass_to_egui(event);
                let may_end_typing =
                    matches!(key.logical_key, Named(NamedKey::Enter | NamedKey::Escape | NamedKey::Tab));
                self.routing.deferred = (is_down && may_end_typing).then(Vec::new);
            }
            None => {}
        }
        is_consumed
    }

    /// Returns the deferred events, which the caller dispatches again after each frame.
    pub fn take_deferred(&mut self) -> Vec<WindowEvent> {
        self.routing.deferred.take().unwrap_or_default()
    }

    fn pass_to_egui(&mut self, event: &WindowEvent) {
        if let Some(interface) = self.egui.as_mut().filter(|_| self.game_view.is_some()) {
            let _ = interface.events.on_window_event(&self.window, event);
        }
    }

    /// In edit mode, the game's picture is UI too.
    fn is_pointer_over_ui(&self) -> bool {
        self.visible_egui().is_some_and(|(context, game_view)| {
            !game_view.game_area.contains(game_view.to_points(self.routing.pointer))
                || context.any_popup_open()
                || self.edit_mode.is_on
        })
    }

    /// Selects the node under the pointer, unless the click is for the game. Returns whether it consumed the click.
    fn pick_node(&mut self, game: &LiveGame) -> bool {
        let Some(game_view) = self.game_view.filter(|_| self.is_open) else { return false };
        // This click only commits the text being typed. Selecting another node would discard that text.
        if self.is_typing() && !self.panel.is_picking {
            return true;
        }
        let (inspection, viewport) = (game.inspect(), game_view.viewport);
        let radius = PICK_RADIUS * game_view.units_per_point();
        let nodes = inspection.nodes_at(viewport.to_screen(self.routing.pointer), radius, game_view.view);
        let is_control = |&id: &_| inspection.tree().node_type(id).takes_focus();
        let game_uses_click =
            inspection.input().actions().listens_to(Binding::Mouse(input::MouseButton::Left))
                || inspection.input().capture.is_waiting()
                || nodes.iter().any(is_control);
        let is_playing = !game.is_paused() && !game.is_looping() && !game.is_stopped_by_error();
        if !std::mem::take(&mut self.panel.is_picking) && is_playing && game_uses_click {
            return false;
        }
        // Clicking again cycles through the nodes under the pointer.
        let next = nodes.iter().skip_while(|&&id| Some(id) != self.panel.selected()).nth(1);
        self.commands.extend(next.or(nodes.first()).map(|&id| InspectorCommand::Select(id)));
        true
    }
}
