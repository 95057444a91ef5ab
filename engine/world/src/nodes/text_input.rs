//! The TextInput control, and the editing of its one line of text.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use super::control::Align::{Center, Start};
use super::control::ControlData;
use super::control_types::{button_control, rgba};
use super::node_class::NodeClass;

#[derive(Clone, Debug)]
pub struct TextInput {
    control: ControlData,
    pub(crate) text: Rc<str>,
    pub(crate) placeholder: Rc<str>,
    /// In graphemes. 0 is no limit.
    pub(crate) max_length: usize,
    /// The two ends of the selection, as byte offsets. The caret is the one that moves.
    pub(crate) caret: usize,
    pub(crate) anchor: usize,
    /// What an input method (IME) is composing. It is shown at the caret, and is not yet in the text.
    pub(crate) preedit: String,
    /// How far the text has scrolled to the left, in pixels.
    pub(crate) offset: f64,
    /// Seconds since the caret moved, for its blinking. `None` while it is not being edited.
    pub(crate) idle: Option<f64>,
}

crate::impl_hash!(TextInput { control, text, placeholder, max_length, caret, anchor, preedit; floats: offset, idle });

impl Default for TextInput {
    fn default() -> Self {
        Self {
            control: ControlData { color: rgba(0x0d0f17ff), align: [Start, Center], ..button_control() },
            text: "".into(),
            placeholder: "".into(),
            max_length: 0,
            caret: 0,
            anchor: 0,
            preedit: String::new(),
            offset: 0.0,
            idle: None,
        }
    }
}

impl NodeClass for TextInput {
    const HELP: &'static str =
        "A line to type in. It signals `changed(text)`, and `submitted(text)` on Enter.";
    const LISTED: bool = true;
    super::node_class::is_a_control!();
}

/// How far the caret moves.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CaretStep {
    Grapheme,
    Word,
    Line,
}

/// A line break or a tab becomes a space, and any other control character is dropped.
fn on_one_line(letter: char) -> Option<char> {
    match letter {
        '\n' | '\t' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(' '),
        _ => Some(letter).filter(|letter| !letter.is_control()),
    }
}

impl TextInput {
    /// Far more than fits on a line, and little enough to shape again at each key.
    pub const MAX_BYTES: usize = 4000;

    /// A script that tidies what is being typed leaves the caret where it is.
    pub(crate) fn set_text(&mut self, text: &str) -> Result<(), String> {
        if text.len() > Self::MAX_BYTES {
            return Err(format!("a TextInput holds at most {} bytes, not {}", Self::MAX_BYTES, text.len()));
        }
        let text: String = text.chars().filter_map(on_one_line).collect();
        if text != *self.text {
            let stays = self.caret < self.text.len() && text.is_char_boundary(self.caret);
            self.move_caret(if stays { self.caret } else { text.len() }, false);
            self.text = text.into();
        }
        Ok(())
    }

    pub(crate) fn selection(&self) -> Range<usize> {
        self.caret.min(self.anchor)..self.caret.max(self.anchor)
    }

    pub(crate) fn selected_text(&self) -> &str {
        &self.text[self.selection()]
    }

    /// The text with what is being composed.
    pub(crate) fn shown_text(&self) -> Cow<'_, str> {
        let (before, after) = self.text.split_at(self.caret);
        if self.preedit.is_empty() {
            (*self.text).into()
        } else {
            [before, &self.preedit, after].concat().into()
        }
    }

    pub(crate) fn move_caret(&mut self, to: usize, selects: bool) {
        (self.caret, self.anchor) = (to, if selects { self.anchor } else { to });
        self.idle = self.idle.and(Some(0.0));
    }

    pub(crate) fn select(&mut self, range: Range<usize>) {
        self.move_caret(range.start, false);
        self.move_caret(range.end, true);
    }

    pub(crate) fn select_word(&mut self) {
        let words = self.text.split_word_bound_indices().take_while(|&(start, _)| start <= self.caret);
        self.select(words.last().map_or(0..0, |(start, word)| start..start + word.len()));
    }

    fn boundary(&self, step: CaretStep, is_forward: bool) -> usize {
        let (before, after) = self.text.split_at(self.caret);
        let (behind, ahead) = match step {
            CaretStep::Grapheme => {
                (before.grapheme_indices(true).next_back(), after.grapheme_indices(true).next())
            }
            CaretStep::Word => {
                (before.unicode_word_indices().next_back(), after.unicode_word_indices().next())
            }
            CaretStep::Line => (None, None),
        };
        match is_forward {
            true => self.caret + ahead.map_or(after.len(), |(start, part)| start + part.len()),
            false => behind.map_or(0, |(start, _)| start),
        }
    }

    pub(crate) fn step_caret(&mut self, step: CaretStep, is_forward: bool, selects: bool) {
        let Range { start, end } = self.selection();
        let to = match step == CaretStep::Grapheme && !selects && start < end {
            true => [start, end][usize::from(is_forward)],
            false => self.boundary(step, is_forward),
        };
        self.move_caret(to, selects);
    }

    /// Deletes the selection, or else one step.
    pub(crate) fn delete(&mut self, step: CaretStep, is_forward: bool) {
        if self.selection().is_empty() {
            self.step_caret(step, is_forward, true);
        }
        self.replace_selection("");
    }

    pub(crate) fn insert(&mut self, letter: char) {
        if let Some(letter) = on_one_line(letter) {
            self.replace_selection(letter.encode_utf8(&mut [0; 4]));
        }
    }

    /// What would pass a limit is refused.
    pub(crate) fn replace_selection(&mut self, with: &str) {
        let Range { start, end } = self.selection();
        let text = [&self.text[..start], with, &self.text[end..]].concat();
        let is_too_long = || self.max_length > 0 && text.graphemes(true).nth(self.max_length).is_some();
        if with.is_empty() || (text.len() <= Self::MAX_BYTES && !is_too_long()) {
            self.text = text.into();
            self.move_caret(start + with.len(), false);
        }
    }
}
