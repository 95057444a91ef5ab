//! The error overlay: shows a project's errors, warnings and notices over the game.

mod cards;
mod ellipsis;
mod links;
mod painter;
mod paragraph;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use hotfoot_problem::{Problem, Severity};
use hotfoot_render::Gpu;

pub use links::CardAction;
pub use painter::EguiPainter;

use crate::debug::Diagnosis;

/// A notice needs no fix, so it expires after enough time to read it twice.
const NOTICE_TIME: Duration = Duration::from_secs(8);

/// Starts egui lazily, when there is first something to show, and caches the layout until the content changes.
pub struct ErrorOverlay {
    gpu: Gpu,
    painter: Option<EguiPainter>,
    /// The current problems, each with the time at which it appeared.
    problems: Vec<(Problem, Instant)>,
    content: OverlayContent,
    diagnosis: Option<Diagnosis>,
    pub links: links::Links,
    /// The part of the window that the cards stay within, in points. `None` means the whole window.
    pub area: Option<egui::Rect>,
    layout_key: Option<(wgpu::Extent3d, f32, Option<egui::Rect>)>,
}

#[derive(Default, PartialEq)]
struct OverlayContent {
    /// Indices into `ErrorOverlay::problems`, most severe first.
    shown: Vec<usize>,
    paused: bool,
}

impl ErrorOverlay {
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            painter: None,
            problems: Vec::new(),
            content: OverlayContent::default(),
            diagnosis: None,
            links: Default::default(),
            area: None,
            layout_key: None,
        }
    }

    /// Sets the problems to show. `paused` adds a line to say that the game is waiting for a fix.
    pub fn update(&mut self, problems: &[Problem], paused: bool, now: Instant) {
        if !self.problems.iter().map(|(problem, _)| problem).eq(problems) {
            let notices: Vec<_> =
                self.problems.drain(..).filter(|(old, _)| old.severity == Severity::Notice).collect();
            let since =
                |problem| notices.iter().find(|(old, _)| old == problem).map_or(now, |&(_, since)| since);
            self.problems.extend(problems.iter().map(|problem| (problem.clone(), since(problem))));
            self.layout_key = None;
        }
        let is_current = |&index: &usize| {
            let (problem, since) = &self.problems[index];
            problem.severity != Severity::Notice || now < *since + NOTICE_TIME
        };
        let mut shown: Vec<_> = (0..self.problems.len()).filter(is_current).collect();
        shown.sort_by_key(|&index| std::cmp::Reverse(self.problems[index].0.severity));
        let content = OverlayContent { shown, paused };
        if content != self.content {
            self.content = content;
            self.layout_key = None;
        }
    }

    /// Sets what is known of the error that has stopped the game. Returns whether that is new.
    pub fn explain(&mut self, diagnosis: Option<&Diagnosis>) -> bool {
        let is_new = self.diagnosis.as_ref() != diagnosis;
        if is_new {
            (self.diagnosis, self.layout_key) = (diagnosis.cloned(), None);
        }
        is_new
    }

    /// Draws on top of the contents of `target`. `display_scale` is the monitor's pixels per point.
    pub fn draw(&mut self, target: &wgpu::Texture, display_scale: f32) {
        if self.content == OverlayContent::default() {
            return self.links.areas.clear();
        }
        if self.painter.take_if(|painter| painter.format() != target.format()).is_some() {
            self.layout_key = None;
        }
        let painter = self.painter.get_or_insert_with(|| EguiPainter::new(&self.gpu, target.format()));
        let wanted = Some((target.size(), display_scale, self.area));
        if std::mem::replace(&mut self.layout_key, wanted) != wanted {
            let problems: Vec<_> = self.content.shown.iter().map(|&index| &self.problems[index].0).collect();
            painter.lay_out(target, display_scale, |ui| {
                let area = self.area.unwrap_or(ui.max_rect());
                self.links.areas =
                    cards::show(ui, area, &problems, self.diagnosis.as_ref(), self.content.paused);
                self.links.areas.iter_mut().for_each(|(area, _)| *area = *area * display_scale);
            });
        }
        painter.paint(target);
    }
}
