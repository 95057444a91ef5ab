//! Lays problems out as a column of cards, as many as fit.

use egui::{Color32, FontId, Rect, Stroke, TextFormat, vec2};
use hotfoot_problem::{Caller, Place, Problem, Severity};

use super::CardAction;
use super::ellipsis::{head, tail};
use super::paragraph::{Paragraph, Text};
use crate::debug::{Diagnosis, Note};

// Lengths are in points.
const MARGIN: f32 = 12.0;
const GAP: f32 = 6.0;
const PADDING: egui::Vec2 = vec2(14.0, 8.0);
const STRIPE: f32 = 4.0;
/// About a hundred columns of code; longer lines are hard to read.
const MAX_WIDTH: f32 = 840.0;
const CODE_SIZE: f32 = 13.0;
/// The width of a monospace character, rounded up.
const CODE_COLUMN: f32 = CODE_SIZE * 0.61;

/// The most stack frames that are listed. The rest are only counted.
const MAX_CALLERS: usize = 5;
/// The most warnings and notices shown at once. The game keeps running behind them, so they must not cover it.
const MAX_COMPACT: usize = 4;

pub(super) const RED: Color32 = Color32::from_rgb(255, 107, 107);
pub(super) const AMBER: Color32 = Color32::from_rgb(255, 200, 87);
pub(super) const BLUE: Color32 = Color32::from_rgb(120, 190, 255);
const GREEN: Color32 = Color32::from_rgb(140, 220, 150);
const OFFER: Color32 = Color32::from_rgb(96, 255, 190);
const BRIGHT: Color32 = Color32::from_rgb(240, 240, 245);
const DIM: Color32 = Color32::from_rgb(160, 163, 180);
const CARD: Color32 = Color32::from_rgba_premultiplied(20, 20, 28, 246);
const HIGHLIGHT: Color32 = Color32::from_rgb(110, 34, 44);

const PAUSED: &str = "The game is paused until the error is fixed. F5 restarts the scene.";

/// `problems` is sorted with the most severe first, and `diagnosis` is of the first. Returns the links.
pub fn show(
    ui: &egui::Ui,
    area: Rect,
    problems: &[&Problem],
    diagnosis: Option<&Diagnosis>,
    paused: bool,
) -> Vec<(Rect, CardAction)> {
    let mut links = Vec::new();
    let mut area = area.shrink(MARGIN);
    area.set_width(area.width().min(MAX_WIDTH));
    let layout = CardLayout { painter: ui.painter(), text_width: (area.width() - 2.0 * PADDING.x).max(1.0) };
    if paused {
        layout.card(RED, vec![layout.text(&[(PAUSED, prose(BRIGHT))], 2)]).place(
            ui.painter(),
            &mut area,
            &mut links,
        );
    }

    let count_height = layout.count(problems.len()).height() + GAP;
    let errors = problems.iter().take_while(|problem| problem.is_error()).count();
    let mut placed = 0;
    for problem in problems.iter().take(errors + MAX_COMPACT) {
        let height = area.height() - if placed + 1 < problems.len() { count_height } else { 0.0 };
        let explained = |mut card: Card| {
            card.paragraphs
                .extend(diagnosis.filter(|_| placed == 0).into_iter().flat_map(|it| layout.diagnosis(it)));
            Some(card).filter(|card| problem.is_error() && card.height() <= height)
        };
        let card = explained(layout.full(problem))
            .or_else(|| explained(layout.compact(problem)))
            .unwrap_or_else(|| layout.compact(problem));
        if card.height() > height && placed > 0 {
            break;
        }
        card.place(ui.painter(), &mut area, &mut links);
        placed += 1;
    }
    if placed < problems.len() {
        layout.count(problems.len() - placed).place(ui.painter(), &mut area, &mut links);
    }
    links
}

struct Card {
    accent: Color32,
    paragraphs: Vec<Paragraph>,
    /// `None` makes the card as wide as its text.
    width: Option<f32>,
}

impl Card {
    fn height(&self) -> f32 {
        self.paragraphs.iter().map(|text| text.galley.size().y + GAP).sum::<f32>() - GAP + 2.0 * PADDING.y
    }

    /// Paints the card at the top of `area`, and shrinks `area` by its height.
    fn place(self, painter: &egui::Painter, area: &mut Rect, links: &mut Vec<(Rect, CardAction)>) {
        let widest = self.paragraphs.iter().map(|text| text.galley.size().x).fold(0.0, f32::max);
        let rect = Rect::from_min_size(
            area.min,
            vec2(self.width.unwrap_or(widest) + 2.0 * PADDING.x, self.height()),
        );
        painter.rect_filled(rect, 0.0, CARD);
        painter.rect_filled(rect.with_max_x(rect.min.x + STRIPE), 0.0, self.accent);
        let mut at = rect.min + PADDING;
        for text in self.paragraphs {
            links.extend(text.link_areas(at));
            painter.galley(at, text.galley.clone(), BRIGHT);
            at.y += text.galley.size().y + GAP;
        }
        area.min.y = rect.max.y + GAP;
    }
}

struct CardLayout<'a> {
    painter: &'a egui::Painter,
    text_width: f32,
}

impl CardLayout<'_> {
    fn full(&self, problem: &Problem) -> Card {
        let (label, accent) = style_of(problem.severity);
        let title = |color| TextFormat::simple(FontId::proportional(17.0), color);
        let mut paragraphs = vec![
            self.text(&[(label, title(accent)), (&problem.cause, title(BRIGHT))], 5),
            self.paragraph(with_place(Text::default(), &problem.place, code(BLUE)), 2),
        ];
        paragraphs.extend(self.source_line(&problem.place));
        if let Some(help) = &problem.help {
            paragraphs.push(self.text(&[("Help: ", prose(GREEN)), (help, prose(BRIGHT))], 5));
        }
        if !problem.stack.is_empty() {
            paragraphs.push(self.paragraph(call_stack(&problem.stack), 2 * MAX_CALLERS));
        }
        Card { accent, paragraphs, width: Some(self.text_width) }
    }

    fn compact(&self, problem: &Problem) -> Card {
        let (label, accent) = style_of(problem.severity);
        let help = problem.help.as_ref().map(|help| format!("   {help}")).unwrap_or_default();
        let text = with_place(Text::default().plain(label, prose(accent)), &problem.place, prose(DIM))
            .plain(&format!("   {}", problem.cause), prose(BRIGHT))
            .plain(&help, prose(GREEN));
        self.card(accent, vec![self.paragraph(text, 2)])
    }

    /// Where the offending value came from, and what can be done about that.
    fn diagnosis(&self, diagnosis: &Diagnosis) -> Vec<Paragraph> {
        let note = |Note { text, place }: &Note| {
            let text = Text::default().plain("Why: ", prose(AMBER)).plain(text, prose(BRIGHT));
            place.iter().fold(text, |text, place| with_place(text, place, prose(BLUE)))
        };
        let offer = |text: String, action| Text::default().link(&text, prose(OFFER), action);
        let mut texts: Vec<_> = diagnosis.notes.iter().map(note).collect();
        for rename in &diagnosis.renames {
            let then = if diagnosis.written_at.is_some() { ", and replay" } else { "" };
            let text = format!("Rename `{}` to `{}` at {}{then}", rename.from, rename.to, rename.place);
            texts.push(offer(text, CardAction::Rename(rename.clone(), diagnosis.written_at)));
        }
        texts.extend(diagnosis.replay_from.map(|tick| match tick {
            0 => offer("Restart the scene, and replay".to_owned(), CardAction::Replay(0)),
            _ => offer(format!("Replay from before the write in tick {tick}"), CardAction::Replay(tick)),
        }));
        texts.into_iter().map(|text| self.paragraph(text, 3)).collect()
    }

    fn count(&self, hidden: usize) -> Card {
        self.card(
            DIM,
            vec![self.text(&[(&format!("and {hidden} more, listed in the terminal"), prose(DIM))], 1)],
        )
    }

    fn card(&self, accent: Color32, paragraphs: Vec<Paragraph>) -> Card {
        Card { accent, paragraphs, width: None }
    }

    /// `None` where there is nothing to quote, as for a missing file.
    fn source_line(&self, place: &Place) -> Option<Paragraph> {
        let number = format!("{} | ", place.line());
        let columns = ((self.text_width / CODE_COLUMN) as usize).saturating_sub(number.len());
        let [before, marked_text, after] = excerpt(place, columns)?;
        let marked = TextFormat { background: HIGHLIGHT, underline: Stroke::new(1.5, RED), ..code(BRIGHT) };
        Some(self.text(
            &[(&number, code(DIM)), (&before, code(BRIGHT)), (&marked_text, marked), (&after, code(BRIGHT))],
            2,
        ))
    }

    fn text(&self, parts: &[(&str, TextFormat)], max_rows: usize) -> Paragraph {
        let text =
            parts.iter().fold(Text::default(), |text, (part, format)| text.plain(part, format.clone()));
        self.paragraph(text, max_rows)
    }

    fn paragraph(&self, text: Text, max_rows: usize) -> Paragraph {
        text.lay_out(self.painter, self.text_width, max_rows)
    }
}

fn style_of(severity: Severity) -> (&'static str, Color32) {
    match severity {
        Severity::Error => ("Error: ", RED),
        Severity::Warning => ("Warning: ", AMBER),
        Severity::Notice => ("Notice: ", BLUE),
    }
}

fn prose(color: Color32) -> TextFormat {
    TextFormat::simple(FontId::proportional(14.0), color)
}

fn code(color: Color32) -> TextFormat {
    TextFormat::simple(FontId::monospace(CODE_SIZE), color)
}

fn with_place(text: Text, place: &Place, format: TextFormat) -> Text {
    text.link(&place.to_string(), format, CardAction::Open(place.clone()))
}

fn call_stack(stack: &[Caller]) -> Text {
    let mut text = Text::default();
    for (index, Caller { function, place }) in stack.iter().take(MAX_CALLERS).enumerate() {
        let start = if index == 0 { "" } else { "\n" };
        text = with_place(text.plain(&format!("{start}in {function}, at "), code(DIM)), place, code(DIM));
    }
    match stack.len().saturating_sub(MAX_CALLERS) {
        0 => text,
        rest => text.plain(&format!("\nand {rest} more calls"), code(DIM)),
    }
}

/// Splits the source line into the text before, in and after the span, trimmed around the span to `columns` characters.
pub(super) fn excerpt(place: &Place, columns: usize) -> Option<[String; 3]> {
    let (before, rest) = place.source().text().split_at(place.span().start);
    let before = before.rsplit('\n').next()?.trim_start();
    let rest = rest.split('\n').next()?;
    if before.is_empty() && rest.trim().is_empty() {
        return None;
    }
    // An empty span marks the character that follows it, or a space past the end of the line.
    let (marked_text, after) = rest.split_at(rest.ceil_char_boundary(place.span().len().max(1)));
    let marked_text = head(if marked_text.is_empty() { " " } else { marked_text }, columns / 2);
    let spare = columns.saturating_sub(marked_text.chars().count());
    let before = tail(before, spare - after.chars().count().min(spare / 3));
    let after = head(after, spare.saturating_sub(before.chars().count()));
    Some([before, marked_text, after].map(|part| part.replace('\t', " ")))
}
