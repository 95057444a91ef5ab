//! The debugger: a drawer above the timeline with a value's plot and last change, the traced source, and the console.

mod console_view;
mod execute;
mod plot_view;
mod source_view;
mod why_view;

use egui::{Align2, FontId, Panel, Rect, Response, RichText, Sense, Stroke, Ui, vec2};
use hotfoot_problem::Place;
use hotfoot_world::NodeId;

use self::console_view::ConsoleView;
use super::command::{DebugCommand, InspectorCommand};
use super::theme::{self, DIM, HOVERED, PANEL, ROUNDING, TEXT};
use crate::LiveGame;
use crate::inspect::{MemberKind, NodeMember};
use crate::overlay::CardAction;

/// The fraction of the window's height, above the timeline, that the drawer starts with.
const HEIGHT_FRACTION: f32 = 0.45;
/// In points.
const ICON_WIDTH: f32 = 15.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum DebugTab {
    Why,
    #[default]
    Source,
    Console,
}

#[derive(Default)]
pub struct Debugger {
    is_open: bool,
    tab: DebugTab,
    console: ConsoleView,
    /// The tick and the line that the source view has last scrolled to.
    revealed: Option<(u64, Place)>,
}

impl Debugger {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        game: &LiveGame,
        selected: Option<NodeId>,
        commands: &mut Vec<InspectorCommand>,
    ) {
        if !self.is_open {
            return;
        }
        let selected = selected.filter(|&id| game.inspect().tree().alive(id));
        let height = ui.available_height().max(1.0);
        let drawer = Panel::bottom("debugger").frame(theme::panel_frame()).resizable(true);
        drawer.default_size(height * HEIGHT_FRACTION).size_range(height * 0.2..=height * 0.85).show(
            ui,
            |ui| {
                ui.set_min_height(ui.available_height());
                ui.horizontal(|ui| {
                    for (tab, title) in
                        [(DebugTab::Why, "Why"), (DebugTab::Source, "Source"), (DebugTab::Console, "Console")]
                    {
                        let is_clicked = ui.selectable_value(&mut self.tab, tab, title).clicked();
                        self.console.wants_focus |= is_clicked && tab == DebugTab::Console;
                    }
                    let close = theme::right_aligned(ui, |ui| ui.button("Close"));
                    commands.extend(close.clicked().then(|| DebugCommand::Toggle.into()));
                });
                match (self.tab, selected) {
                    (DebugTab::Why, _) => why_view::show(ui, game, commands),
                    (DebugTab::Source, Some(node)) => {
                        source_view::show(ui, game, node, &mut self.revealed, commands)
                    }
                    (DebugTab::Console, Some(node)) => self.console.show(ui, game, node, commands),
                    (_, None) => _ = theme::note(ui, "Select a node that is there at this moment."),
                }
            },
        );
    }
}

/// Adds **Why** to the end of a member's name, and while the pointer is near, the button that only plots it.
pub fn ask_buttons(
    ui: &Ui,
    name: Rect,
    node: NodeId,
    member: &NodeMember,
    commands: &mut Vec<InspectorCommand>,
) {
    if member.kind == MemberKind::Waiting {
        return;
    }
    let button = |from_right: f32, help: &str| {
        let rect = name.with_min_x(name.right() - ICON_WIDTH).translate(vec2(-from_right, 0.0));
        let response = ui.interact(rect, ui.scope_id().with(help), Sense::CLICK).on_hover_text(help);
        let (fill, color) = if response.hovered() { (HOVERED, TEXT) } else { (PANEL, DIM) };
        ui.painter().rect_filled(rect, ROUNDING, fill);
        (rect.center(), color, response.clicked())
    };
    let plot = || InspectorCommand::from(DebugCommand::Plot { node, name: member.name.clone() });
    let (center, color, is_clicked) = button(0.0, "Why: go to its last change, and the line that made it");
    ui.painter().text(center, Align2::CENTER_CENTER, "?", FontId::proportional(theme::BODY_SIZE), color);
    if is_clicked {
        commands.extend([plot(), DebugCommand::Why.into()]);
    }
    if ui.rect_contains_pointer(name) {
        let (center, color, is_clicked) = button(ICON_WIDTH, "Plot it along the history");
        let curve = [vec2(-5.0, 4.0), vec2(-2.0, -2.0), vec2(1.0, 2.0), vec2(5.0, -4.0)];
        ui.painter().line(curve.map(|point| center + point).to_vec(), Stroke::new(1.5, color));
        commands.extend(is_clicked.then(plot));
    }
}

fn opens_in_editor(response: Response, place: &Place, commands: &mut Vec<InspectorCommand>) {
    let is_clicked = response.on_hover_text("Open it in your editor").clicked();
    commands.extend(is_clicked.then(|| DebugCommand::Card(CardAction::Open(place.clone())).into()));
}

fn place_link(ui: &mut Ui, place: &Place, commands: &mut Vec<InspectorCommand>) {
    opens_in_editor(ui.link(RichText::new(place.to_string()).monospace()), place, commands);
}
