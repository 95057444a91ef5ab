//! A paragraph of a card: text in several formats, of which some parts are links.

use std::ops::Range;
use std::sync::Arc;

use egui::text::{CCursor, LayoutJob};
use egui::{Galley, Pos2, Rect, Stroke, TextFormat};

use super::CardAction;
use super::ellipsis::head;

/// The most characters of one text that are laid out, since a message may quote a huge string.
const MAX_CHARACTERS: usize = 600;

#[derive(Default)]
pub(super) struct Text {
    job: LayoutJob,
    /// Each with its characters.
    links: Vec<(Range<usize>, CardAction)>,
}

pub(super) struct Paragraph {
    pub galley: Arc<Galley>,
    links: Vec<(Range<usize>, CardAction)>,
}

impl Text {
    pub fn plain(mut self, text: &str, format: TextFormat) -> Self {
        self.job.append(&head(text, MAX_CHARACTERS), 0.0, format);
        self
    }

    pub fn link(self, text: &str, format: TextFormat, action: CardAction) -> Self {
        let start = self.job.text.chars().count();
        let mut with_link =
            self.plain(text, TextFormat { underline: Stroke::new(1.0, format.color), ..format });
        with_link.links.push((start..with_link.job.text.chars().count(), action));
        with_link
    }

    pub fn lay_out(mut self, painter: &egui::Painter, width: f32, max_rows: usize) -> Paragraph {
        (self.job.wrap.max_width, self.job.wrap.max_rows) = (width, max_rows);
        Paragraph { galley: painter.layout_job(self.job), links: self.links }
    }
}

impl Paragraph {
    /// An area for each row of each link, when the paragraph is painted at `corner`.
    pub fn link_areas(&self, corner: Pos2) -> Vec<(Rect, CardAction)> {
        let mut areas = Vec::new();
        for (characters, action) in &self.links {
            let [from, to] =
                [characters.start, characters.end].map(|it| self.galley.pos_from_cursor(CCursor::new(it)));
            let (left, right) = (0.0, self.galley.size().x);
            let rows = match from.top() == to.top() {
                true => vec![from.union(to)],
                false => vec![from.with_max_x(right), to.with_min_x(left)],
            };
            areas.extend(rows.into_iter().map(|row| (row.translate(corner.to_vec2()), action.clone())));
        }
        areas
    }
}
