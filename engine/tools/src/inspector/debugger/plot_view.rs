//! A value's plot along the history. Dragging in it seeks.

use egui::{Align2, Color32, FontId, Rangef, Sense, Stroke, Ui, pos2, remap, remap_clamp, vec2};
use hotfoot_world::Value;

use crate::LiveGame;
use crate::debug::Plot;
use crate::inspector::command::InspectorCommand;
use crate::inspector::editors::format_value;
use crate::inspector::theme::{BLUE, DIM, GREEN, INSET, RED, ROUNDING, SMALL_SIZE, TEXT, UNSAVED};

// In points.
const HEIGHT: f32 = 58.0;
/// Of the marks for the ticks in which the value changed.
const MARK_HEIGHT: f32 = 4.0;

/// For x and y, or red, green, blue and alpha.
const PART_COLORS: [Color32; 4] = [RED, GREEN, BLUE, DIM];

pub fn show(ui: &mut Ui, game: &LiveGame, plot: &Plot, commands: &mut Vec<InspectorCommand>) {
    let (response, painter) =
        ui.allocate_painter(vec2(ui.available_width(), HEIGHT), Sense::CLICK | Sense::DRAG);
    let (frame, reach) = (response.rect, game.seekable_range());
    let area = frame.shrink(4.0).with_max_y(frame.bottom() - 2.0 * MARK_HEIGHT);
    let (first, ticks) = (*reach.start(), (reach.end() - reach.start()).max(1) as f32);
    let x_of = |tick: u64| remap(tick.saturating_sub(first) as f32, 0.0..=ticks, area.x_range()).round();
    if let Some(pointer) = response.interact_pointer_pos() {
        let tick = first + remap_clamp(pointer.x, area.x_range(), 0.0..=ticks).round() as u64;
        commands.extend((tick != game.current_tick()).then_some(InspectorCommand::Seek(tick)));
    }
    painter.rect_filled(frame, ROUNDING, INSET);

    let numbers = plot.samples.iter().flat_map(|sample| sample.parts).filter(|number| number.is_finite());
    let (low, high) = numbers.fold((f64::MAX, f64::MIN), |(low, high), it| (low.min(it), high.max(it)));
    let y_of = |number: f64| {
        let share = if high > low { (number / 2.0 - low / 2.0) / (high / 2.0 - low / 2.0) } else { 0.5 };
        area.bottom() - share as f32 * area.height()
    };
    let samples = || (plot.first_tick..).map(x_of).zip(&plot.samples);
    let is_single = plot.samples.iter().all(|sample| sample.parts[1].is_nan());
    for (part, color) in PART_COLORS.into_iter().enumerate() {
        let stroke = Stroke::new(1.5, if is_single { BLUE } else { color });
        // A column of pixels may hold many ticks, so it is drawn from their lowest value to their highest.
        let mut column: Option<(f32, Rangef, f32)> = None;
        for (x, number) in samples().map(|(x, it)| (x, it.parts[part])).chain([(f32::NAN, f64::NAN)]) {
            let y = number.is_finite().then(|| y_of(number));
            if let Some((left, extent, last)) = column.filter(|column| column.0 != x || y.is_none()) {
                painter.vline(left, extent.expand(0.75), stroke);
                y.inspect(|_| _ = painter.hline(left..=x, last, stroke));
                column = Some((x, Rangef::point(last), last));
            }
            column = y.map(|y| {
                let extent = column.map_or(Rangef::point(y), |column| column.1);
                (x, Rangef::new(extent.min.min(y), extent.max.max(y)), y)
            });
        }
    }
    let mut marks: Vec<_> = samples().filter(|(_, sample)| sample.has_changed).map(|(x, _)| x).collect();
    marks.dedup();
    for x in marks {
        painter.vline(x, frame.bottom() - MARK_HEIGHT..=frame.bottom(), Stroke::new(1.0, UNSAVED));
    }
    painter.vline(x_of(game.current_tick()), frame.y_range(), Stroke::new(1.0, TEXT));
    if low <= high {
        for (number, y, align) in
            [(high, area.top(), Align2::LEFT_TOP), (low, area.bottom(), Align2::LEFT_BOTTOM)]
        {
            let label = format_value(&Value::Float(number));
            painter.text(pos2(area.left(), y), align, label, FontId::proportional(SMALL_SIZE), DIM);
        }
    }
}
