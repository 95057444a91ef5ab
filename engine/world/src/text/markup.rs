//! Markup: the tags in square brackets that style parts of a text, as in BBCode.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use hotfoot_problem::{Place, Problem};

use super::cache::Cache;
use crate::{Color, project_path};

/// In bytes of text for each generation, as for paragraphs.
const CACHE_CAPACITY: usize = 250_000;
/// A word joiner. It shows as nothing, so after a `[` it keeps text as text whether or not a label has markup.
const ESCAPE: char = '\u{2060}';
/// Stands for an image in the plain text.
const OBJECT: char = '\u{fffc}';
const TAG_NAMES: [&str; 8] = ["b", "i", "color", "size", "wave", "shake", "img", "lb"];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SpanStyle {
    pub color: Option<Color>,
    /// In pixels.
    pub size: Option<f32>,
    pub is_bold: bool,
    pub is_italic: bool,
    pub waves: bool,
    pub shakes: bool,
    pub image: Option<Rc<str>>,
}

/// A stretch of the plain text. It starts where the span before it ends.
pub(crate) struct Span {
    pub end: usize,
    pub style: SpanStyle,
}

/// A text with its tags taken out.
#[derive(Default)]
pub struct Markup {
    pub text: String,
    /// There is always one at least.
    pub(crate) spans: Vec<Span>,
    /// The tags that are shown as text because something is wrong with them, each with the cause.
    mistakes: Vec<(Range<usize>, String)>,
}

/// The tags that are open. Each kind has its own stack, so tags may overlap.
#[derive(Default)]
struct OpenTags {
    colors: Vec<Color>,
    sizes: Vec<f32>,
    /// The depths of `b`, `i`, `wave` and `shake`.
    depths: [usize; 4],
}

impl OpenTags {
    fn style(&self) -> SpanStyle {
        let [is_bold, is_italic, waves, shakes] = self.depths.map(|depth| depth > 0);
        let (color, size) = (self.colors.last().copied(), self.sizes.last().copied());
        SpanStyle { color, size, is_bold, is_italic, waves, shakes, image: None }
    }

    fn apply(&mut self, name: &str, value: Option<&str>, is_closing: bool) -> Result<(), String> {
        let flag = ["b", "i", "wave", "shake"].iter().position(|known| *known == name);
        let was_open = match (flag, name, value) {
            (Some(flag), _, None) if is_closing => {
                self.depths[flag].checked_sub(1).map(|less| self.depths[flag] = less)
            }
            (_, "color", None) if is_closing => self.colors.pop().map(drop),
            (_, "size", None) if is_closing => self.sizes.pop().map(drop),
            _ if is_closing => None,
            (Some(flag), _, None) => {
                self.depths[flag] += 1;
                return Ok(());
            }
            (_, "color", value) => {
                let color = value
                    .and_then(parse_color)
                    .ok_or("write a colour as in `[color=#f80]` or `[color=#ff8800]`")?;
                self.colors.push(color);
                return Ok(());
            }
            (_, "size", value) => {
                let size = value
                    .and_then(|it| it.parse().ok())
                    .ok_or("write a size in pixels, as in `[size=24]`")?;
                self.sizes.push(super::check_font_size(size)? as f32);
                return Ok(());
            }
            (_, "img", _) => return Err("write an image as in `[img=assets/coin.png]`".into()),
            _ => return Err(format!("`[{name}]` takes no value")),
        };
        was_open.ok_or_else(|| format!("no `[{name}]` is open"))
    }
}

/// As elsewhere, or with one digit for each part.
fn parse_color(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#')?;
    if digits.len() > 4 {
        return text.parse().ok();
    }
    let mut parts = [u8::MAX; 4];
    for (part, digit) in parts.iter_mut().zip(digits.chars()) {
        *part = digit.to_digit(16)? as u8 * 0x11;
    }
    (digits.len() >= 3).then(|| Color::from_bytes(parts))
}

/// Splits what follows a `[` into whether it closes, what may be a tag's name, and the rest.
fn split_name(inside: &str) -> (bool, &str, &str) {
    let body = inside.strip_prefix('/').unwrap_or(inside);
    let (name, rest) = body.split_at(body.bytes().take_while(u8::is_ascii_lowercase).count());
    (body.len() < inside.len(), name, rest)
}

impl Markup {
    /// As [`parse`](Self::parse), through a cache.
    pub(crate) fn cached(source: &str) -> Rc<Self> {
        thread_local! {
            static CACHE: RefCell<Cache<Markup>> = RefCell::new(Cache::new(CACHE_CAPACITY));
        }
        CACHE.with_borrow_mut(|cache| cache.get_or_insert(source.as_bytes(), || Self::parse(source)))
    }

    /// What is no tag stays as text, and a tag that is never closed lasts to the end.
    pub(super) fn parse(source: &str) -> Self {
        let mut markup = Self { text: String::with_capacity(source.len()), ..Self::default() };
        let (mut open, mut parts) = (OpenTags::default(), source.split('['));
        markup.text.extend(parts.next());
        for part in parts {
            let rest = markup.take_tag(source, part, &mut open).unwrap_or_else(|| {
                markup.text.push('[');
                part.strip_prefix(ESCAPE).unwrap_or(part)
            });
            markup.text.push_str(rest);
        }
        markup.end_span(open.style());
        if markup.spans.is_empty() {
            markup.spans.push(Span { end: 0, style: open.style() });
        }
        markup
    }

    /// `part` is what lies between two `[`. Returns what follows its tag, if it starts with a valid one.
    fn take_tag<'a>(&mut self, source: &str, part: &'a str, open: &mut OpenTags) -> Option<&'a str> {
        let (is_closing, name, rest) = split_name(part);
        let (value, rest) = rest.split_once(']').filter(|_| TAG_NAMES.contains(&name))?;
        let value = if value.is_empty() { None } else { Some(value.strip_prefix('=')?.trim()) };
        self.end_span(open.style());
        let outcome = match (name, value) {
            ("lb", None) if !is_closing => {
                self.text.push('[');
                Ok(())
            }
            ("img", Some(path)) if !is_closing => project_path(path).map(|path| {
                self.text.push(OBJECT);
                self.end_span(SpanStyle { image: Some(path.into()), ..open.style() });
            }),
            _ => open.apply(name, value, is_closing),
        };
        let offset = |text: &str| text.as_ptr().addr() - source.as_ptr().addr();
        outcome.map_err(|why| self.mistakes.push((offset(part) - 1..offset(rest), why))).ok()?;
        Some(rest)
    }

    fn end_span(&mut self, style: SpanStyle) {
        if self.spans.last().map_or(0, |span| span.end) < self.text.len() {
            self.spans.push(Span { end: self.text.len(), style });
        }
    }

    /// A warning for each tag that is wrong, in a text that is written at that place.
    pub fn problems_in(source: &str, place: &Place) -> Vec<Problem> {
        let warning = |(span, why): (Range<usize>, String)| {
            Problem::warning(place.clone(), format!("`{}` is shown as text", &source[span])).with_help(why)
        };
        Self::parse(source).mistakes.into_iter().map(warning).collect()
    }

    /// The paths of the images in a text, if it is read as markup.
    pub fn images_in(source: &str) -> Vec<Rc<str>> {
        match source.contains("[img=") {
            true => Self::cached(source).spans.iter().filter_map(|span| span.style.image.clone()).collect(),
            false => Vec::new(),
        }
    }
}

/// Whether the text, after a `[`, is a tag or could become one with more text after it.
fn may_be_tag(inside: &str) -> bool {
    match split_name(inside) {
        (_, name, "") => TAG_NAMES.iter().any(|known| known.starts_with(name)),
        (_, name, rest) => TAG_NAMES.contains(&name) && rest.starts_with([']', '=']),
    }
}

/// Makes each `[` that could start a tag plain text. `may_follow_bracket` guards the text's start too.
pub fn escape_markup(text: &str, may_follow_bracket: bool) -> Cow<'_, str> {
    let starts = text.match_indices('[').map(|(at, _)| at + 1);
    let starts = (may_follow_bracket && !text.is_empty()).then_some(0).into_iter().chain(starts);
    let (mut escaped, mut copied) = (String::new(), 0);
    for at in starts.filter(|&at| may_be_tag(&text[at..])) {
        escaped.push_str(&text[copied..at]);
        escaped.push(ESCAPE);
        copied = at;
    }
    if escaped.is_empty() { text.into() } else { (escaped + &text[copied..]).into() }
}
