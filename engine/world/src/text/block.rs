//! A text block: a text that is ready to measure and draw.

use std::rc::Rc;

use glam::DVec2;
use smallvec::SmallVec;
use unicode_segmentation::UnicodeSegmentation;

use super::markup::{Markup, Span, SpanStyle};
use super::paragraph::Paragraph;
use super::pieces::Run;
use super::style::FontStyle;
use super::{BOLD_WEIGHT, Font, MAX_FONT_WEIGHT};
use crate::Tree;

/// `[b]` adds this to the weight, and gives that of a bold font at least.
const BOLDER: u16 = 300;

/// How a text is set where no markup says otherwise.
#[derive(Clone)]
pub(crate) struct TextStyle {
    pub font: Rc<Font>,
    /// In pixels.
    pub size: f64,
    pub weight: u16,
    pub line_spacing: f64,
}

/// A shaped and wrapped text.
pub(crate) struct TextBlock<'a> {
    source: &'a str,
    markup: Option<Rc<Markup>>,
    pub style: TextStyle,
    pub paragraph: Rc<Paragraph>,
    /// The byte offset from which its text is not drawn.
    pub hidden_from: usize,
}

impl TextStyle {
    fn plain_run(&self, end: usize) -> Run {
        Run { end, style: FontStyle { weight: self.weight, is_italic: false }, scale: 1.0, image: None }
    }

    /// An image has its own size, or inside `[size]` that height.
    pub fn run_of(&self, Span { end, style }: &Span, tree: &Tree) -> Run {
        let bold = (self.weight + BOLDER).clamp(BOLD_WEIGHT, MAX_FONT_WEIGHT);
        let image = style.image.as_ref().map(|path| match (tree.image_size(path), style.size) {
            (Some(size), Some(height)) => size * f64::from(height) / size.y,
            (size, _) => size.unwrap_or_default(),
        });
        Run {
            end: *end,
            style: FontStyle {
                weight: if style.is_bold { bold } else { self.weight },
                is_italic: style.is_italic,
            },
            scale: style.size.filter(|_| image.is_none()).map_or(1.0, |size| size / self.size as f32),
            image: image.map(|size| (size / self.size).as_vec2()),
        }
    }

    fn layout(&self, text: &str, runs: &[Run], width: Option<f64>) -> Rc<Paragraph> {
        self.font.layout(text, runs, width.map(|width| width / self.size))
    }
}

impl<'a> TextBlock<'a> {
    /// Lines wrap at `width` pixels, if there is one.
    pub fn new(text: &'a str, style: TextStyle, width: Option<f64>) -> Self {
        let paragraph = style.layout(text, &[style.plain_run(text.len())], width);
        Self { source: text, markup: None, style, paragraph, hidden_from: usize::MAX }
    }

    /// The same for a text with tags. The tree has the sizes of its images.
    pub fn with_markup(text: &'a str, style: TextStyle, width: Option<f64>, tree: &Tree) -> Self {
        if !text.contains('[') {
            return Self::new(text, style, width);
        }
        let (markup, mut runs) = (Markup::cached(text), SmallVec::<[Run; 16]>::new());
        for run in markup.spans.iter().map(|span| style.run_of(span, tree)) {
            // Colours and effects do not change the shaping, so letters join and kern across them.
            match runs.last_mut() {
                Some(last) if run.image.is_none() && *last == (Run { end: last.end, ..run }) => *last = run,
                _ => runs.push(run),
            }
        }
        let paragraph = style.layout(&markup.text, &runs, width);
        Self { source: text, markup: Some(markup), style, paragraph, hidden_from: usize::MAX }
    }

    /// What it says, without tags.
    pub fn text(&self) -> &str {
        self.markup.as_ref().map_or(self.source, |markup| &markup.text)
    }

    /// The style at a byte offset, as a run that ends where the style may change.
    pub fn style_at(&self, at: usize, tree: &Tree) -> (Run, Option<&SpanStyle>) {
        let spans = self.markup.as_ref().map_or(&[][..], |markup| &markup.spans);
        match spans.get(spans.partition_point(|span| span.end <= at)) {
            Some(span) => (self.style.run_of(span, tree), Some(&span.style)),
            None => (self.style.plain_run(usize::MAX), None),
        }
    }

    /// Hides all but that many graphemes. The layout stays that of the whole text.
    pub fn reveal(&mut self, count: usize) {
        self.hidden_from = self.text().grapheme_indices(true).nth(count).map_or(usize::MAX, |(at, _)| at);
    }

    /// From one baseline to the next, in ems.
    pub fn line_step(&self) -> f64 {
        self.style.font.primary().line_height * self.style.line_spacing
    }

    /// In whole pixels, so that what is laid out after it stays sharp.
    pub fn size(&self) -> DVec2 {
        let steps = self.paragraph.lines.len().saturating_sub(1) as f64;
        let height =
            self.style.font.primary().line_height + steps * self.line_step() + self.paragraph.extra_height;
        let pixels = DVec2::new(self.paragraph.width, height) * self.style.size;
        // The lengths of images and bitmap fonts are whole pixels, which rounding errors must not add one to.
        let has_image =
            self.markup.iter().flat_map(|markup| &markup.spans).any(|span| span.style.image.is_some());
        (pixels - if has_image || self.style.font.primary().is_bitmap() { 0.01 } else { 0.0 })
            .ceil()
            .max(DVec2::ZERO)
    }

    /// For a text of one line: each place where a caret can stand, as a byte offset and its x in pixels, by offset.
    ///
    /// A caret stands at the leading edge of the grapheme after it, which in right-to-left text is its right edge. A
    /// ligature is shared evenly among its graphemes.
    pub fn carets(&self) -> Vec<(usize, f64)> {
        let text = self.text();
        let mut carets: Vec<_> = text.grapheme_indices(true).map(|(at, _)| (at, 0.0)).collect();
        let mut clusters = self.paragraph.glyphs.chunk_by(|one, next| one.at == next.at).peekable();
        let (mut rest, mut last_edge) = (&mut carets[..], 0.0);
        while let Some(cluster) = clusters.next() {
            let end = clusters.peek().map_or(text.len(), |next| next[0].at as usize);
            let [from, to] = [cluster[0].edges[0], cluster[cluster.len() - 1].edges[1]];
            let [from, to] = [from, to].map(|edge| f64::from(edge) * self.style.size);
            let count = rest.iter().take_while(|(at, _)| *at < end).count();
            let inside;
            (inside, rest) = rest.split_at_mut(count);
            for (index, (_, x)) in inside.iter_mut().enumerate() {
                *x = from + (to - from) * index as f64 / count as f64;
            }
            last_edge = to;
        }
        carets.push((text.len(), last_edge));
        carets
    }
}
