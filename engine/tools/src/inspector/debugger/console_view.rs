//! The Console tab: a line of Rhai for the selected node, and what earlier lines gave.

use std::collections::VecDeque;

use egui::text::{CCursor, CCursorRange};
use egui::{Frame, Key, Label, Panel, RichText, ScrollArea, TextEdit, Ui};
use hotfoot_world::NodeId;

use crate::LiveGame;
use crate::inspector::command::{DebugCommand, InspectorCommand};
use crate::inspector::theme::{DIM, RED, TEXT};

const MAX_ENTRIES: usize = 100;
const MAX_LINE_LENGTH: usize = 4000;

#[derive(Default)]
pub struct ConsoleView {
    line: String,
    /// Each line with its value or its error, oldest first.
    entries: VecDeque<(String, Result<String, String>)>,
    /// How many lines back the arrow keys have gone.
    recalled: usize,
    /// Its tab has just been clicked.
    pub wants_focus: bool,
}

impl ConsoleView {
    pub fn record(&mut self, line: String, outcome: Result<String, String>) {
        self.entries.push_back((line, outcome));
        self.entries.drain(..self.entries.len().saturating_sub(MAX_ENTRIES));
    }

    pub fn show(&mut self, ui: &mut Ui, game: &LiveGame, node: NodeId, commands: &mut Vec<InspectorCommand>) {
        let hint = format!("A line of Rhai, with {} as `this`", game.inspect().tree().name(node));
        let prompt = Panel::bottom("prompt").frame(Frame::new()).resizable(false).show_separator_line(false);
        let entered = prompt.show(ui, |ui| self.prompt(ui, hint)).inner;
        commands.extend(entered.map(|line| DebugCommand::Run { node, line }.into()));
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).stick_to_bottom(true).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for (line, outcome) in &self.entries {
                    let answer = outcome.as_ref().map_or_else(|why| (why, RED), |value| (value, TEXT));
                    for (text, color) in [(&format!("> {line}"), DIM), answer] {
                        ui.add(
                            Label::new(
                                RichText::new(format!("{text:.MAX_LINE_LENGTH$}")).monospace().color(color),
                            )
                            .wrap(),
                        );
                    }
                }
            },
        );
    }

    /// Returns the line once it is entered.
    fn prompt(&mut self, ui: &mut Ui, hint: String) -> Option<String> {
        let field = TextEdit::singleline(&mut self.line).font(egui::TextStyle::Monospace).hint_text(hint);
        let mut output = field.char_limit(MAX_LINE_LENGTH).desired_width(f32::INFINITY).show(ui);
        if std::mem::take(&mut self.wants_focus) {
            output.response.request_focus();
        }
        let is_pressed = |key| ui.input(|input| input.key_pressed(key));
        let step = isize::from(is_pressed(Key::ArrowUp)) - isize::from(is_pressed(Key::ArrowDown));
        if step != 0 && output.response.has_focus() {
            self.recalled = self.recalled.saturating_add_signed(step).min(self.entries.len());
            let recalled = self.entries.get(self.entries.len() - self.recalled);
            self.line = recalled.map(|(line, _)| line.clone()).unwrap_or_default();
            output
                .state
                .cursor
                .set_char_range(Some(CCursorRange::one(CCursor::new(self.line.chars().count()))));
            output.state.store(ui.ctx(), output.response.id);
        }
        if !output.response.lost_focus() || !is_pressed(Key::Enter) {
            return None;
        }
        output.response.request_focus();
        self.recalled = 0;
        Some(std::mem::take(&mut self.line)).filter(|line| !line.trim().is_empty())
    }
}
