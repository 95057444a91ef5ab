//! The timeline's scrubber, which has two lanes: dragging in the upper one marks a loop, and in the lower one seeks.

use std::ops::RangeInclusive;

use egui::{
    Align2, CursorIcon, FontId, Painter, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use super::command::InspectorCommand;
use super::theme::{DIM, HOVERED, INSET, LOOP, RAISED, ROUNDING, SMALL_SIZE, TEXT};
use crate::LiveGame;

// In points.
const LOOP_LANE: f32 = 16.0;
const SEEK_LANE: f32 = 22.0;
/// How close a press must be to an end of the span to drag that end.
const GRAB_DISTANCE: f32 = 7.0;
/// The minimum spacing of the ruler's labels.
const MIN_LABEL_SPACING: f32 = 56.0;
/// The scroll distance that doubles or halves the zoom.
const ZOOM_SCROLL: f64 = 120.0;

/// The shortest time that the bar covers. If a short history filled it, the scale would change too quickly.
const MIN_SECONDS: f64 = 10.0;
/// The fewest ticks that are visible at full zoom.
const MIN_TICKS: f64 = 20.0;
/// Seconds between the ruler's labels.
const RULER_STEPS: [f64; 11] = [0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 60.0, 300.0];

/// Maps between ticks and x coordinates. `first` and `last` are the ticks at the ends of the lanes.
#[derive(Clone, Copy)]
struct TimeAxis {
    first: f64,
    last: f64,
    across: Rangef,
}

impl TimeAxis {
    fn x(self, tick: f64) -> f32 {
        egui::lerp(self.across, ((tick - self.first) / (self.last - self.first)) as f32)
    }

    fn tick(self, x: f32) -> f64 {
        egui::lerp(self.first..=self.last, f64::from((x - self.across.min) / self.across.span().max(1.0)))
    }

    fn part(self, lane: Rect, ticks: &RangeInclusive<u64>) -> Rect {
        let [from, to] = [ticks.start(), ticks.end()].map(|&tick| lane.x_range().clamp(self.x(tick as f64)));
        Rect::from_x_y_ranges(from..=to, lane.y_range())
    }
}

#[derive(Default)]
pub struct Scrubber {
    /// The visible range of ticks, or `None` for the whole history.
    zoom: Option<(f64, f64)>,
    /// The span that the view last zoomed to.
    framed: Option<RangeInclusive<u64>>,
    /// While a span is being marked: its fixed end, and the end that is being dragged.
    marking: Option<(u64, u64)>,
    /// The tick that the current drag last seeked to.
    last_seek: Option<u64>,
}

impl Scrubber {
    pub fn show(&mut self, ui: &mut Ui, game: &LiveGame, commands: &mut Vec<InspectorCommand>) {
        let (_, whole) = ui.allocate_space(vec2(ui.available_width(), LOOP_LANE + SEEK_LANE));
        let (upper, lower) = whole.split_top_bottom_at_y(whole.top() + LOOP_LANE);
        let mark =
            ui.interact(upper, ui.scope_id().with("mark"), Sense::DRAG).on_hover_cursor(CursorIcon::Text);
        // Without `CLICK`, a tap that begins and ends within one frame would be lost.
        let seek = ui.interact(lower, ui.scope_id().with("seek"), Sense::CLICK | Sense::DRAG);
        let scale = self.scale(ui, game, whole);

        let (reach, span) = (game.seekable_range(), game.span());
        let tick_at = |x: f32| (scale.tick(x).round() as u64).clamp(*reach.start(), *reach.end());
        let held_at = |lane: &Response| lane.interact_pointer_pos().map(|pointer| pointer.x);
        if let Some(x) = held_at(&mark) {
            let from = ui.input(|input| input.pointer.press_origin()).map_or(x, |origin| origin.x);
            let ends =
                span.iter().flat_map(|span| [(*span.start(), *span.end()), (*span.end(), *span.start())]);
            let mut gripped = ends.filter(|&(end, _)| (scale.x(end as f64) - from).abs() <= GRAB_DISTANCE);
            let fixed =
                self.marking.map(|(fixed, _)| fixed).or_else(|| gripped.next().map(|(_, other)| other));
            self.marking = Some((fixed.unwrap_or_else(|| tick_at(from)), tick_at(x)));
        }
        // The game shows the moment under the pointer, also while an end of the span is dragged.
        let target =
            held_at(&seek).map(tick_at).or(self.marking.filter(|(from, to)| from != to).map(|(_, to)| to));
        if std::mem::replace(&mut self.last_seek, target) != target {
            commands.extend(target.map(InspectorCommand::Seek));
        }
        let marked = self.marking.take_if(|_| !mark.is_pointer_button_down_on());
        commands.extend(
            marked.filter(|(from, to)| from != to).map(|(from, to)| InspectorCommand::Loop(from, to)),
        );

        let span = marked.or(self.marking).map(|(from, to)| from.min(to)..=from.max(to)).or(span);
        let painter = ui.painter_at(whole.expand2(vec2(6.0, 1.0)));
        painter.rect_filled(whole, ROUNDING, INSET);
        painter.rect_filled(
            scale.part(lower, &reach),
            ROUNDING,
            if seek.hovered() { HOVERED } else { RAISED },
        );
        ruler(&painter.with_clip_rect(lower), lower, scale, game.settings().game.tick_rate.into());
        match span {
            Some(span) => {
                let band = scale.part(upper.shrink2(vec2(0.0, 3.0)), &span);
                painter.rect_filled(scale.part(lower, &span), 0, LOOP.gamma_multiply(0.16));
                painter.rect_filled(band, 0, LOOP.gamma_multiply(if game.is_looping() { 0.7 } else { 0.4 }));
                for x in [band.left(), band.right()] {
                    painter.rect_filled(Rect::from_x_y_ranges(x - 2.0..=x + 2.0, upper.y_range()), 2, LOOP);
                }
            }
            None => {
                let (font, color) =
                    (FontId::proportional(SMALL_SIZE), if mark.hovered() { TEXT } else { DIM });
                painter.text(upper.center(), Align2::CENTER_CENTER, "Drag here to mark a loop", font, color);
            }
        }
        let x = whole.x_range().clamp(scale.x(target.unwrap_or(game.current_tick()) as f64));
        painter.vline(x, lower.y_range(), Stroke::new(2.0, TEXT));
        painter.add(Shape::circle_filled(pos2(x, lower.top() + 1.0), 4.5, TEXT));
    }

    /// Shows the whole history while the game is live. The view zooms to a new span, and the mouse wheel zooms too.
    fn scale(&mut self, ui: &Ui, game: &LiveGame, lanes: Rect) -> TimeAxis {
        let (reach, span, now) = (game.seekable_range(), game.span(), game.current_tick() as f64);
        // A span may start before the oldest tick that is still in the history.
        let oldest = span.as_ref().map_or(*reach.start(), |span| *span.start().min(reach.start())) as f64;
        let min_length = MIN_SECONDS * f64::from(game.settings().game.tick_rate);
        let all = (oldest, (*reach.end() as f64).max(oldest + min_length));
        if !game.is_paused() && !game.is_looping() {
            (self.zoom, self.framed) = (None, None);
        } else if game.is_looping() && self.framed != span {
            self.zoom = span.as_ref().map(|span| {
                let (first, last) = (*span.start() as f64, *span.end() as f64);
                let margin = ((last - first) / 2.0).max(MIN_TICKS);
                ((first - margin).max(all.0), (last + margin).min(last.max(*reach.end() as f64)))
            });
            self.framed = span;
        }
        let (mut first, mut last) = self.zoom.unwrap_or(all);
        let across = lanes.x_range();
        let scroll = ui.input(|input| f64::from(input.smooth_scroll_delta.y));
        if let Some(pointer) =
            ui.pointer_hover_pos().filter(|&pointer| scroll != 0.0 && lanes.contains(pointer))
        {
            let pivot = TimeAxis { first, last, across }.tick(pointer.x);
            let factor = (-scroll / ZOOM_SCROLL).exp2().max(MIN_TICKS / (last - first));
            (first, last) =
                ((pivot + (first - pivot) * factor).max(all.0), (pivot + (last - pivot) * factor).min(all.1));
            self.zoom = Some((first, last));
        } else if self.zoom.is_some() && self.last_seek.is_none() && !(first..=last).contains(&now) {
            // Stepping, or dragging past an end, has moved the playhead out of view, so centre on it.
            let shift = now - (first + last) / 2.0;
            (first, last) = (first + shift, last + shift);
            self.zoom = Some((first, last));
        }
        TimeAxis { first, last: last.max(first + 1.0), across }
    }
}

/// Draws the ruler, which is labelled in seconds of game time.
fn ruler(painter: &Painter, lane: Rect, scale: TimeAxis, tick_rate: f64) {
    let is_wide = |step: &f64| scale.x(scale.first + step * tick_rate) - lane.left() >= MIN_LABEL_SPACING;
    let Some(step) = RULER_STEPS.into_iter().find(is_wide) else { return };
    let [first, last] = [scale.first, scale.last].map(|tick| (tick / tick_rate / step) as u64);
    for seconds in (first..=last).map(|count| count as f64 * step) {
        let x = scale.x(seconds * tick_rate);
        painter.vline(x, lane.bottom() - 6.0..=lane.bottom(), Stroke::new(1.0, DIM));
        let label = format!("{} s", (seconds * 100.0).round() / 100.0);
        painter.text(
            pos2(x + 4.0, lane.bottom() - 1.0),
            Align2::LEFT_BOTTOM,
            label,
            FontId::proportional(10.5),
            DIM,
        );
    }
}
