//! The row of buttons above the game in edit mode.

use egui::{Button, ComboBox, Key, Popup, PopupCloseBehavior, RichText, TextEdit, Ui};
use glam::DVec2;

use super::EditMode;
use super::add_list::AddList;
use super::transforms::Snap;
use crate::LiveGame;
use crate::inspector::command::{EditCommand, InspectorCommand};
use crate::inspector::gizmos::GameView;
use crate::inspector::theme::{self, INSET, UNSAVED};

const GRID_SIDES: [u32; 7] = [4, 8, 16, 24, 32, 48, 64];

fn button(ui: &mut Ui, is_enabled: bool, title: &str, help: &str) -> egui::Response {
    ui.add_enabled(is_enabled, Button::new(title)).on_hover_text(help)
}

/// Save, Undo and Redo.
pub fn history_buttons(ui: &mut Ui, game: &LiveGame, commands: &mut Vec<InspectorCommand>) {
    let documents = game.documents();
    let unsaved = documents.unsaved().cloned().collect::<Vec<_>>().join(", ");
    let save = match unsaved.is_empty() {
        true => button(ui, false, "Save", ""),
        false => ui.add(Button::new(RichText::new("Save").color(INSET)).fill(UNSAVED)),
    };
    commands.extend(
        save.on_hover_text(format!("Write {unsaved} (Ctrl+S)")).clicked().then_some(EditCommand::Save.into()),
    );
    for (is_undo, title, help, command) in
        [(true, "Undo", "Ctrl+Z", EditCommand::Undo), (false, "Redo", "Ctrl+Y", EditCommand::Redo)]
    {
        let is_enabled = documents.next_to_change(is_undo).is_some();
        commands.extend(button(ui, is_enabled, title, help).clicked().then_some(command.into()));
    }
}

impl EditMode {
    /// `view` is the last frame's.
    pub(in crate::inspector) fn toolbar(
        &mut self,
        ui: &mut Ui,
        game: &LiveGame,
        view: Option<GameView>,
        commands: &mut Vec<InspectorCommand>,
    ) {
        let (inspection, tree) = (game.inspect(), game.inspect().tree());
        let selected = self.selection.last().copied().filter(|&id| tree.alive(id));
        ui.horizontal(|ui| {
            let add = button(
                ui,
                true,
                "Add",
                "Add a child to the selected node. A right click in the game adds one there",
            );
            if add.clicked()
                && let Some((parent, GameView { view, .. })) = selected.or(inspection.scene_root()).zip(view)
            {
                let is_root = tree.depth(parent) == 1;
                let position = if is_root {
                    self.snap.place_under(inspection, parent, view, view.size / 2.0)
                } else {
                    DVec2::ZERO
                };
                self.add_list = Some(AddList::new(game, parent, position, add.rect.left_bottom()));
            }
            for (title, help, command) in
                [("Duplicate", "Ctrl+D", EditCommand::Duplicate), ("Delete", "Delete", EditCommand::Delete)]
            {
                commands
                    .extend(button(ui, selected.is_some(), title, help).clicked().then_some(command.into()));
            }
            let rename = button(ui, selected.is_some(), "Rename", "Rename the selected node");
            if let Some(node) = selected {
                if rename.clicked() {
                    self.new_name.clear();
                }
                let popup = Popup::from_toggle_button_response(&rename)
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                popup.show(|ui| {
                    ui.add(
                        TextEdit::singleline(&mut self.new_name)
                            .hint_text(&**tree.name(node))
                            .char_limit(200),
                    )
                    .request_focus();
                    if ui.input(|input| input.key_pressed(Key::Enter)) {
                        let is_typed = !self.new_name.trim().is_empty();
                        commands.extend(
                            is_typed.then(|| EditCommand::Rename(node, self.new_name.clone()).into()),
                        );
                        Popup::close_all(ui.ctx());
                    }
                });
            }
            self.snap_list(ui);
            if button(ui, self.camera.is_some(), "Camera", "Look through the game's camera again").clicked() {
                self.camera = None;
            }
            theme::right_aligned(ui, |ui| history_buttons(ui, game, commands));
        });
        self.add_list.take_if(|list| !list.show(ui, game, commands));
    }

    fn snap_list(&mut self, ui: &mut Ui) {
        let title = |snap| match snap {
            Snap::Off => "No snap".to_owned(),
            Snap::Pixel => "Pixels".to_owned(),
            Snap::Grid(side) => format!("Grid {side}"),
        };
        let list =
            ComboBox::from_id_salt("snap").width(76.0).height(f32::INFINITY).selected_text(title(self.snap));
        let list = list.show_ui(ui, |ui| {
            for snap in [Snap::Off, Snap::Pixel].into_iter().chain(GRID_SIDES.map(Snap::Grid)) {
                ui.selectable_value(&mut self.snap, snap, title(snap));
            }
        });
        list.response.on_hover_text("What drags snap to");
    }
}
