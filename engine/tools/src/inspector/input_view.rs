//! The Input tab: the state of actions and gamepads in the game's last tick.

use egui::{Label, RichText, ScrollArea, Sense, Ui, vec2};
use hotfoot_world::input::{Input, Player};

use super::theme::{self, BLUE, GREEN, HOVERED, INSET, ROUNDING, TEXT};

// In points.
const NAME_WIDTH: f32 = 96.0;
const METER: egui::Vec2 = vec2(48.0, 10.0);

#[derive(Default)]
pub struct InputView {
    /// The player whose input is shown. `None` means any player.
    player: Option<Player>,
}

impl InputView {
    pub fn show(&mut self, ui: &mut Ui, input: &Input) {
        let map = input.actions();
        let has_keys = |player| {
            map.actions().iter().any(|action| action.player_bindings.iter().any(|(it, _)| *it == player))
        };
        let pads: Vec<_> = Player::all().filter(|&pad| input.connected(Some(pad))).collect();
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(BLUE, "Actions of");
            ui.selectable_value(&mut self.player, None, "anyone");
            for player in Player::all().filter(|&it| it == Player::ONE || pads.contains(&it) || has_keys(it))
            {
                ui.selectable_value(&mut self.player, Some(player), format!("player {player}"));
            }
        });
        ScrollArea::vertical().id_salt("input").auto_shrink(false).show(ui, |ui| {
            for (action, id) in
                map.actions().iter().filter_map(|action| Some((action, map.id(&action.name)?)))
            {
                let is_pressed = input.pressed(self.player, id);
                let bindings: Vec<_> =
                    map.bindings(self.player, action).into_iter().map(|it| it.label()).collect();
                ui.horizontal(|ui| {
                    let name = RichText::new(&action.name).color(if is_pressed { GREEN } else { TEXT });
                    theme::cell(ui, NAME_WIDTH, |ui| ui.add(Label::new(name).truncate()));
                    meter(ui, input.strength(self.player, id), is_pressed);
                    ui.add(Label::new(theme::small(bindings.join(", "))).truncate());
                });
            }
            ui.separator();
            ui.colored_label(BLUE, "Pads");
            if pads.is_empty() {
                theme::note(ui, "None is plugged in.");
            }
            for &pad in &pads {
                let held =
                    map.names().filter(|name| map.id(name).is_some_and(|id| input.pressed(Some(pad), id)));
                ui.horizontal_wrapped(|ui| {
                    ui.label(format!("Pad {pad}"));
                    held.for_each(|name| _ = ui.colored_label(GREEN, name));
                });
            }
            ui.separator();
            ui.colored_label(BLUE, "Pointer");
            ui.label(format!("{:.0}, {:.0} on screen", input.pointer().x, input.pointer().y));
        });
    }
}

fn meter(ui: &mut Ui, strength: f64, is_pressed: bool) {
    let (rect, response) = ui.allocate_exact_size(METER, Sense::hover());
    ui.painter().rect_filled(rect, ROUNDING, INSET);
    let filled = rect.with_max_x(rect.left() + rect.width() * strength as f32);
    ui.painter().rect_filled(filled, ROUNDING, if is_pressed { GREEN } else { HOVERED });
    response.on_hover_text(format!("Strength {strength:.2}"));
}
