//! The timeline bar under the game: pause, step, slow motion and loop buttons, and a status line.

use egui::{Button, Color32, Label, Rect, Response, RichText, Shape, Stroke, Ui, vec2};

use super::command::{DebugCommand, InspectorCommand, LOOP_SECONDS, SPEEDS};
use super::scrubber::Scrubber;
use super::theme::{self, DIM, GREEN, INSET, LOOP, RED, ROW_HEIGHT, TEXT};
use crate::{GhostEnd, LiveGame};

#[derive(Clone, Copy)]
enum Icon {
    Back,
    Play,
    Pause,
    Forward,
}

pub fn show(ui: &mut Ui, game: &LiveGame, scrubber: &mut Scrubber, commands: &mut Vec<InspectorCommand>) {
    let mut on_click = |response: Response, help: &str, command| {
        commands.extend(response.on_hover_text(help).clicked().then_some(command));
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        on_click(icon_button(ui, Icon::Back), "One tick back (F7)", InspectorCommand::StepBack);
        let (icon, help) = match game.is_paused() {
            false => (Icon::Pause, "Pause (F6)"),
            true if game.is_looping() || game.current_tick() >= *game.seekable_range().end() => {
                (Icon::Play, "Play (F6)")
            }
            true => (Icon::Play, "Resume from here, and discard what came after (F6)"),
        };
        on_click(icon_button(ui, icon), help, InspectorCommand::TogglePause);
        on_click(icon_button(ui, Icon::Forward), "One tick forward (F8)", InspectorCommand::StepForward);
        ui.add_space(10.0);
        for (speed, title) in SPEEDS {
            on_click(
                ui.selectable_label(game.speed() == speed, title),
                "Slow motion (F4)",
                InspectorCommand::Speed(speed),
            );
        }
        ui.add_space(10.0);
        let (button, help) = match (game.is_looping(), game.span()) {
            (true, _) => (
                Button::new(RichText::new("Loop").color(INSET)).fill(LOOP),
                "End the loop and resume (F9)".to_owned(),
            ),
            (false, Some(_)) => (Button::new("Loop"), "Repeat the marked span (F9)".to_owned()),
            (false, None) => (Button::new("Loop"), format!("Repeat the last {LOOP_SECONDS} seconds (F9)")),
        };
        on_click(ui.add(button), &help, InspectorCommand::ToggleLoop);
        if game.span().is_some() && !game.is_looping() {
            on_click(ui.button("Unmark"), "Forget the span and its path", InspectorCommand::ClearSpan);
        }
        ui.add_space(10.0);
        theme::right_aligned(ui, |ui| {
            let help = "Save the game up to here under tests/, where `hotfoot test` replays it";
            on_click(ui.button("Save recording"), help, InspectorCommand::SaveRecording);
            let help = "Why a value changed, the source that ran in this tick, and the console";
            on_click(ui.button("Debug"), help, DebugCommand::Toggle.into());
            let (status, color) = status(game);
            let label = Label::new(RichText::new(status).small().color(color)).truncate();
            theme::cell(ui, ui.available_width() - 6.0, |ui| ui.add(label));
        });
    });
    scrubber.show(ui, game, commands);
}

fn status(game: &LiveGame) -> (String, Color32) {
    let (now, end) = (game.current_tick(), *game.seekable_range().end());
    let seconds = |ticks: u64| ticks as f64 / f64::from(game.settings().game.tick_rate);
    match (game.ghost().and_then(|ghost| ghost.end.as_ref()), game.span()) {
        (Some(GhostEnd::Error(problem)), _) => {
            (format!("The path stops at {}: {}", problem.place, problem.cause), RED)
        }
        _ if game.is_stopped_by_error() => (format!("Stopped by an error after tick {now}"), RED),
        (None, _) if game.ghost().is_some() => ("Computing the path…".to_owned(), DIM),
        _ if game.is_paused() && now < end && !game.is_looping() => {
            (format!("Tick {now}, {:.2} s back", seconds(end - now)), TEXT)
        }
        _ if game.is_paused() => (format!("Paused at tick {now}"), TEXT),
        (_, Some(span)) if game.is_looping() => {
            (format!("{:.1} s, with the same input", seconds(span.end() - span.start())), DIM)
        }
        _ => ("Live".to_owned(), GREEN),
    }
}

/// The icons are drawn as shapes, because the fonts have no such glyphs.
fn icon_button(ui: &mut Ui, icon: Icon) -> Response {
    let response = ui.add(Button::new("").min_size(vec2(28.0, ROW_HEIGHT)));
    let center = response.rect.center();
    let bar = |x| Shape::rect_filled(Rect::from_center_size(center + vec2(x, 0.0), vec2(2.5, 10.0)), 0, TEXT);
    let arrow = |base: f32, tip: f32| {
        let half = 5.0 * (tip - base).signum();
        let corners = [vec2(base, -half), vec2(tip, 0.0), vec2(base, half)];
        Shape::convex_polygon(corners.map(|corner| center + corner).to_vec(), TEXT, Stroke::NONE)
    };
    ui.painter().extend(match icon {
        Icon::Back => [arrow(1.0, -6.0), bar(4.0)],
        Icon::Play => [arrow(-3.5, 5.5), Shape::Noop],
        Icon::Pause => [bar(-2.5), bar(2.5)],
        Icon::Forward => [bar(-4.0), arrow(-1.0, 6.0)],
    });
    response
}
