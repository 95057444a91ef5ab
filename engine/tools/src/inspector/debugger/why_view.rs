//! The Why tab: a value's plot, and the writes of the tick in which it last changed.

use egui::{Button, Label, RichText, ScrollArea, Ui};

use super::{place_link, plot_view};
use crate::LiveGame;
use crate::debug::{Answer, Change, Write, Writer};
use crate::inspector::command::{DebugCommand, InspectorCommand};
use crate::inspector::theme::{self, DIM, UNSAVED};

pub fn show(ui: &mut Ui, game: &LiveGame, commands: &mut Vec<InspectorCommand>) {
    let Some(plot) = game.plot() else {
        theme::note(ui, "Click the ? beside a property or a field, to see when and why it last changed.");
        return;
    };
    let change = if let Some(Answer::Changed(change)) = game.answer() { Some(change) } else { None };
    ui.horizontal(|ui| {
        let why = ui.button("Why").on_hover_text("Go to its last change, and the line that made it");
        commands.extend(why.clicked().then(|| DebugCommand::Why.into()));
        let earlier = ui.add_enabled(change.is_some(), Button::new("Earlier"));
        let change = change.filter(|_| earlier.on_hover_text("Go to the change before this one").clicked());
        commands.extend(change.map(|change| DebugCommand::WhyUpTo(change.tick - 1).into()));
        ui.monospace(plot.title());
        let status = match (game.searching_at(), game.answer()) {
            (Some(tick), _) => format!("Searching back, at tick {tick}…"),
            (_, Some(Answer::Changed(change))) => format!("changed in tick {}", change.tick),
            (_, Some(Answer::Unchanged(since))) => format!("had no change before that, back to tick {since}"),
            (None, None) => String::new(),
        };
        ui.add(Label::new(RichText::new(status).color(DIM)).truncate());
    });
    plot_view::show(ui, game, plot, commands);
    ScrollArea::both().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        change.into_iter().for_each(|change| writes(ui, change, commands));
    });
}

/// The last write comes first, since that is the one that stands.
fn writes(ui: &mut Ui, change: &Change, commands: &mut Vec<InspectorCommand>) {
    (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (2.0, 0.0);
    for write in change.writes.iter().rev() {
        show_write(ui, write, change.tick, commands);
        ui.add_space(4.0);
    }
    if change.omitted > 0 {
        theme::note(ui, format!("and {} earlier writes in this tick", change.omitted));
    }
}

fn show_write(ui: &mut Ui, write: &Write, tick: u64, commands: &mut Vec<InspectorCommand>) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(write.to_string()).monospace().color(UNSAVED));
        if let Writer::Script { node: Some(node), .. } = write.by {
            let source =
                ui.link("Source").on_hover_text("Show all that ran on the node whose script wrote it");
            commands.extend(source.clicked().then(|| DebugCommand::ShowSource(node, tick).into()));
        }
    });
    for (index, caller) in write.stack().iter().enumerate() {
        if index == 0 {
            let line = caller.place.source().text().lines().nth(caller.place.line() - 1).unwrap_or_default();
            ui.add(Label::new(RichText::new(format!("{:.200}", line.trim())).monospace()).extend());
        }
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("in {}, at", caller.function)).monospace().color(DIM));
            place_link(ui, &caller.place, commands);
        });
    }
}
