//! The profiler (the Speed tab): a graph of frame times, and the time spent in each script function.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use egui::{Align2, Color32, FontId, Label, Rect, RichText, ScrollArea, Sense, Stroke, Ui, pos2, vec2};
use hotfoot_game::FunctionProfile;

use super::theme::{self, BLUE, DIM, GREEN, HOVERED, INSET, RAISED, ROUNDING, SMALL_SIZE, TEXT, UNSAVED};
use crate::LiveGame;

/// Frames in the graph: two seconds at the usual rate.
const GRAPH_FRAMES: usize = 120;
/// In points.
const GRAPH_HEIGHT: f32 = 96.0;
/// The frame budget that the graph marks, in milliseconds: one frame at 60 Hz.
const FRAME_BUDGET: f32 = 1000.0 / 60.0;
/// Script times are averaged over this long, so that the numbers change slowly enough to read.
const SAMPLE_PERIOD: Duration = Duration::from_millis(500);

/// The categories that a frame's time is split into.
#[derive(Clone, Copy)]
pub enum TimeCategory {
    Ticks,
    Drawing,
    Inspector,
}

const LEGEND: [(&str, Color32); 3] = [("ticks", GREEN), ("drawing", BLUE), ("inspector", DIM)];

/// The times of one frame, in milliseconds.
#[derive(Clone, Copy, Default)]
struct FrameTiming {
    /// Indexed by [`TimeCategory`].
    work: [f32; 3],
    length: f32,
}

/// A script and its functions, slowest first. Times and call counts cover one sample window.
struct ScriptCost {
    path: String,
    time: Duration,
    functions: Vec<FunctionProfile>,
}

/// The period being measured, with the profile's totals at its start.
struct SampleWindow {
    start: Instant,
    frames: u32,
    before: BTreeMap<String, FunctionProfile>,
}

#[derive(Default)]
pub struct ProfilerView {
    frames: VecDeque<FrameTiming>,
    current: FrameTiming,
    last_end: Option<Instant>,
    sample_window: Option<SampleWindow>,
    /// The results of the last complete sample window, with its number of frames.
    scripts: Option<(Vec<ScriptCost>, u32)>,
}

fn milliseconds(time: Duration) -> f32 {
    time.as_secs_f32() * 1e3
}

impl ProfilerView {
    pub fn add(&mut self, work: TimeCategory, time: Duration) {
        self.current.work[work as usize] += milliseconds(time);
    }

    /// Scripts are timed only while `is_visible`, because timing slows them down.
    pub fn end_frame(&mut self, game: &LiveGame, is_visible: bool, now: Instant) {
        let length = self.last_end.replace(now).map_or(0.0, |last| milliseconds(now - last));
        self.frames.push_back(FrameTiming { length, ..std::mem::take(&mut self.current) });
        self.frames.drain(..self.frames.len().saturating_sub(GRAPH_FRAMES));

        game.inspect().set_script_profiling(is_visible);
        if !is_visible {
            (self.sample_window, self.scripts) = (None, None);
            return;
        }
        self.sample_window.iter_mut().for_each(|window| window.frames += 1);
        if self.sample_window.as_ref().is_none_or(|window| now - window.start >= SAMPLE_PERIOD) {
            let (_, totals) = game.profile();
            self.scripts =
                self.sample_window.take().map(|window| (costs_since(&window.before, &totals), window.frames));
            let before = totals.into_iter().map(|function| (function.name.clone(), function)).collect();
            self.sample_window = Some(SampleWindow { start: now, frames: 0, before });
        }
    }

    pub fn show(&self, ui: &mut Ui, node_count: usize) {
        let mean = |part: &dyn Fn(&FrameTiming) -> f32| {
            self.frames.iter().map(part).sum::<f32>() / self.frames.len().max(1) as f32
        };
        ui.horizontal(|ui| {
            ui.colored_label(BLUE, "Frames");
            let rate = 1e3 / mean(&|frame| frame.length).max(f32::EPSILON);
            theme::right_aligned(ui, |ui| ui.label(format!("{rate:.0} a second, {node_count} nodes")));
        });
        self.graph(ui);
        ui.horizontal_wrapped(|ui| {
            for (index, (title, color)) in LEGEND.into_iter().enumerate() {
                let text = format!("{title} {:.2} ms ", mean(&|frame| frame.work[index]));
                ui.label(RichText::new(text).small().color(color));
            }
        });
        ui.separator();
        ui.horizontal(|ui| {
            ui.colored_label(BLUE, "Scripts");
            theme::right_aligned(ui, |ui| ui.label(theme::small("calls and ms a frame")));
        });
        ScrollArea::vertical().id_salt("scripts").auto_shrink(false).show(ui, |ui| match &self.scripts {
            None => _ = theme::note(ui, "Measuring…"),
            Some((scripts, _)) if scripts.is_empty() => _ = theme::note(ui, "No script is running."),
            Some((scripts, frames)) => scripts.iter().for_each(|script| show_script(ui, script, *frames)),
        });
    }

    /// Draws each frame as a bar of its duration, with the categories stacked from the bottom.
    fn graph(&self, ui: &mut Ui) {
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), GRAPH_HEIGHT), Sense::hover());
        let painter = ui.painter_at(rect);
        painter.rect_filled(rect, ROUNDING, INSET);
        let top = self.frames.iter().map(|frame| frame.length).fold(FRAME_BUDGET * 1.3, f32::max);
        let y_of = |time: f32| rect.bottom() - rect.height() * time / top;
        let width = rect.width() / GRAPH_FRAMES as f32;
        for (age, frame) in self.frames.iter().rev().enumerate() {
            let right = rect.right() - age as f32 * width;
            let bar = |from, to, color| {
                painter.rect_filled(
                    Rect::from_x_y_ranges(right - width..=right, y_of(to)..=y_of(from)),
                    0,
                    color,
                );
                to
            };
            bar(0.0, frame.length, RAISED);
            frame
                .work
                .iter()
                .zip(LEGEND)
                .fold(0.0, |below, (time, (_, color))| bar(below, below + time, color));
        }
        painter.hline(rect.x_range(), y_of(FRAME_BUDGET), Stroke::new(1.0, HOVERED.lerp_to_gamma(TEXT, 0.4)));
        let label =
            painter.layout_no_wrap(format!("{FRAME_BUDGET:.1} ms"), FontId::proportional(SMALL_SIZE), TEXT);
        let place =
            Align2::LEFT_BOTTOM.anchor_size(pos2(rect.left() + 4.0, y_of(FRAME_BUDGET) - 2.0), label.size());
        painter.rect_filled(place.expand2(vec2(3.0, 0.0)), ROUNDING, INSET);
        painter.galley(place.min, label, TEXT);
    }
}

/// The cost of each script since the totals in `before`, slowest first.
fn costs_since(before: &BTreeMap<String, FunctionProfile>, totals: &[FunctionProfile]) -> Vec<ScriptCost> {
    let mut by_script = BTreeMap::<&str, Vec<FunctionProfile>>::new();
    for total in totals {
        let (calls, time) = before.get(&total.name).map(|it| (it.calls, it.time)).unwrap_or_default();
        if total.calls > calls {
            let since =
                FunctionProfile { calls: total.calls - calls, time: total.time - time, ..total.clone() };
            by_script.entry(&total.script).or_default().push(since);
        }
    }
    let cost = |(path, mut functions): (&str, Vec<FunctionProfile>)| {
        functions.sort_by_key(|function| std::cmp::Reverse(function.time));
        ScriptCost { path: path.to_owned(), time: functions.iter().map(|it| it.time).sum(), functions }
    };
    let mut scripts: Vec<_> = by_script.into_iter().map(cost).collect();
    scripts.sort_by_key(|script| std::cmp::Reverse(script.time));
    scripts
}

fn show_script(ui: &mut Ui, script: &ScriptCost, frames: u32) {
    let row = |ui: &mut Ui, name: RichText, calls: String, time: Duration| {
        let figures =
            RichText::new(format!("{calls} {:>7.3}", milliseconds(time) / frames as f32)).monospace();
        let sides = egui::Sides::new().height(theme::BODY_SIZE).shrink_left().truncate();
        sides.show(ui, |ui| ui.add(Label::new(name)), |ui| ui.label(figures)).0
    };
    row(ui, RichText::new(&script.path), String::new(), script.time);
    for function in &script.functions {
        let in_file = function.name.strip_prefix(&script.path).and_then(|rest| rest.strip_prefix(':'));
        let name = in_file
            .and_then(|rest| rest.split_once(' '))
            .map(|(line, title)| format!("{title}, line {line}"));
        let name = name.as_ref().unwrap_or(&function.name).replace('`', "");
        let name = theme::small(format!("   {name}")).color(if function.interpreted.is_some() {
            UNSAVED
        } else {
            DIM
        });
        let response = row(ui, name, format!("{:.1}", function.calls as f32 / frames as f32), function.time);
        if let Some(why) = &function.interpreted {
            response.on_hover_text(format!("Interpreted: {why}."));
        }
    }
    ui.add_space(4.0);
}
