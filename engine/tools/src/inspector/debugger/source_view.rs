//! The Source tab: the functions that ran on the selected node in the current tick.

use egui::text::LayoutJob;
use egui::{Align, Color32, FontId, Label, RichText, ScrollArea, Sense, TextFormat, Ui};
use hotfoot_problem::Place;
use hotfoot_world::NodeId;

use super::{opens_in_editor, place_link};
use crate::LiveGame;
use crate::debug::{Answer, ListedLine, SourceTrace};
use crate::inspector::command::InspectorCommand;
use crate::inspector::theme::{self, DIM, GREEN, RAISED, RED, SMALL_SIZE, TEXT};

const SKIPPED: Color32 = Color32::from_rgb(88, 91, 110);
/// The most characters of a line, or of its values, that are laid out.
const MAX_CHARACTERS: usize = 400;
/// Of a monospace character, in points, rounded up.
const COLUMN_WIDTH: f32 = SMALL_SIZE * 0.61;
/// The columns of a line's number.
const GUTTER: usize = 6;

pub fn show(
    ui: &mut Ui,
    game: &LiveGame,
    node: NodeId,
    revealed: &mut Option<(u64, Place)>,
    commands: &mut Vec<InspectorCommand>,
) {
    if !game.is_paused() && !game.is_stopped_by_error() {
        theme::note(ui, "Pause (F6) or scrub, to see the code that ran on the selected node in a tick.");
        return;
    }
    let Some(trace) = game.source_trace() else {
        theme::note(ui, "The history begins after this tick.");
        return;
    };
    let (name, tick) = (game.inspect().tree().name(node).clone(), trace.tick);
    match (&trace.error, trace.listings.is_empty()) {
        (Some(error), _) => {
            ui.label(theme::small(format!("{name} in tick {tick}, which stops: {}", error.cause)).color(RED))
        }
        (None, true) => theme::note(ui, format!("No script ran on {name} in tick {tick}.")),
        (None, false) => theme::note(ui, format!("{name} in tick {tick}")),
    };
    let marked = marked_place(game, trace);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
        (ui.spacing_mut().item_spacing.y, ui.spacing_mut().interact_size.y) = (1.0, 0.0);
        let columns = (ui.available_width() / COLUMN_WIDTH) as usize;
        for listing in &trace.listings {
            ui.horizontal(|ui| {
                ui.label(RichText::new(&listing.title).monospace().color(DIM));
                listing.lines.first().inspect(|first| place_link(ui, &first.place, commands));
            });
            for line in &listing.lines {
                let mark =
                    marked.filter(|it| it.source() == line.place.source() && it.line() == line.place.line());
                let response =
                    ui.add(Label::new(lay_out(line, mark.is_some(), columns)).wrap().sense(Sense::CLICK));
                let key = mark.map(|place| (tick, place.clone()));
                if key.is_some() && *revealed != key {
                    response.scroll_to_me(Some(Align::Center));
                    *revealed = key;
                }
                opens_in_editor(response, &line.place, commands);
            }
            ui.add_space(8.0);
        }
    });
}

/// Where the tick failed, or else the write that **Why** has found in it.
fn marked_place<'a>(game: &'a LiveGame, trace: &'a SourceTrace) -> Option<&'a Place> {
    match (&trace.error, game.answer()) {
        (Some(error), _) => Some(&error.place),
        (_, Some(Answer::Changed(change))) if change.tick == trace.tick => {
            Some(&change.writes.back()?.stack().first()?.place)
        }
        _ => None,
    }
}

fn lay_out(line: &ListedLine, is_marked: bool, columns: usize) -> LayoutJob {
    let (mut job, background) = (LayoutJob::default(), if is_marked { RAISED } else { Color32::TRANSPARENT });
    let mut append = |text: &str, color| {
        let format = TextFormat { background, ..TextFormat::simple(FontId::monospace(SMALL_SIZE), color) };
        job.append(&format!("{text:.MAX_CHARACTERS$}"), 0.0, format);
    };
    let (text, span) = (line.place.source().text(), line.place.span());
    append(&format!("{:>4}  ", line.place.line()), if is_marked { RED } else { SKIPPED });
    let mut at = span.start;
    for skipped in &line.skipped {
        append(&text[at..skipped.start], TEXT);
        append(&text[skipped.clone()], SKIPPED);
        at = skipped.end;
    }
    append(&text[at..span.end], TEXT);
    let runs = if line.runs > 1 { format!("  ×{}", line.runs) } else { String::new() };
    append(&runs, DIM);
    // Values that do not fit beside their line go under it.
    let (code, values) = (&text[span], line.values.join(", "));
    let width = GUTTER + [code, &runs, "  ", &values].iter().map(|part| part.chars().count()).sum::<usize>();
    if width > columns && !values.is_empty() {
        let indent = GUTTER + code.len() - code.trim_start().len();
        append(&format!("\n{:indent$}", ""), GREEN);
    }
    append(&format!("  {values}"), GREEN);
    job
}
