//! The error overlay: shows a project's errors, warnings and notices over the game.

mod cards;
mod painter;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use hotfoot_problem::{Problem, Severity};
use hotfoot_render::Gpu;

pub use painter::Painter;

/// A notice needs no fix, so it expires after enough time to read it twice.
const NOTICE_TIME: Duration = Duration::from_secs(8);

/// Starts egui lazily, when there is first something to show, and caches the layout until the content changes.
pub struct Overlay {
    gpu: Gpu,
    painter: Option<Painter>,
    /// The current problems, each with the time at which it appeared.
    known: Vec<(Problem, Instant)>,
    content: Content,
    /// The part of the window that the cards stay within, in points. `None` means the whole window.
    pub room: Option<egui::Rect>,
    laid_out_for: Option<(wgpu::Extent3d, f32, Option<egui::Rect>)>,
}

#[derive(Default, PartialEq)]
struct Content {
    /// Indices into `ErrorOverlay::problems`, most severe first.
    shown: Vec<usize>,
    paused: bool,
}

impl Overlay {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            painter: None,
            known: Vec::new(),
            content: Content::default(),
            room: None,
            laid_out_for: None,
        }
    }

    /// Sets the problems to show. `paused` adds a line to say that the game is waiting for a fix.
    pub fn update(&mut self, problems: &[Problem], paused: bool, now: Instant) {
        if !self.known.iter().map(|(problem, _)| problem).eq(problems) {
            let notices: Vec<_> =
                self.known.drain(..).filter(|(old, _)| old.severity == Severity::Notice).collect();
            let since =
                |problem| notices.iter().find(|(old, _)| old == problem).map_or(now, |&(_, since)| since);
            self.known.extend(problems.iter().map(|problem| (problem.clone(), since(problem))));
            self.laid_out_for = None;
        }
        let is_current = |&index: &usize| {
            let (problem, since) = &self.known[index];
            problem.severity != Severity::Notice || now < *since + NOTICE_TIME
        };
        let mut shown: Vec<_> = (0..self.known.len()).filter(is_current).collect();
        shown.sort_by_key(|&index| std::cmp::Reverse(self.known[index].0.severity));
        let content = Content { shown, paused };
        if content != self.content {
            self.content = content;
            self.laid_out_for = None;
        }
    }

    /// Draws on top of the contents of `target`. `display_scale` is the monitor's pixels per point.
    pub fn draw(&mut self, target: &wgpu::Texture, display_scale: f32) {
        if self.content == Content::default() {
            return;
        }
        if self.painter.take_if(|painter| painter.format() != target.format()).is_some() {
            self.laid_out_for = None;
        }
        let painter = self.painter.get_or_insert_with(|| Painter::new(&self.gpu, target.format()));
        let wanted = Some((target.size(), display_scale, self.room));
        if std::mem::replace(&mut self.laid_out_for, wanted) != wanted {
            let problems: Vec<_> = self.content.shown.iter().map(|&index| &self.known[index].0).collect();
            painter.lay_out(target, display_scale, |ui| {
                cards::show(ui, self.room.unwrap_or(ui.max_rect()), &problems, self.content.paused)
            });
        }
        painter.paint(target);
    }
}
