//! A control's text: translated, and shaped in the font that it inherits.

use std::rc::Rc;

use unicode_segmentation::UnicodeSegmentation;

use crate::locale::Translator;
use crate::text::{Font, Markup, REGULAR_WEIGHT, TextBlock, TextStyle};
use crate::{ControlData, NodeId, Tree};

impl Tree {
    fn inherited<'a, T>(&'a self, id: NodeId, own: impl Fn(&'a ControlData) -> Option<T>) -> Option<T> {
        self.ancestry(id).find_map(|id| own(self.as_control(id)?))
    }

    fn font(&self, id: NodeId) -> Rc<Font> {
        let paths = self.inherited(id, |control| control.caption.font.as_deref());
        Font::named(self.assets(), paths.unwrap_or_default())
    }

    pub(crate) fn font_size(&self, id: NodeId) -> f64 {
        self.inherited(id, |control| control.caption.font_size)
            .unwrap_or_else(|| self.font(id).default_size())
    }

    pub(crate) fn font_weight(&self, id: NodeId) -> u16 {
        self.inherited(id, |control| control.caption.font_weight).unwrap_or(REGULAR_WEIGHT)
    }

    /// Gives a control the font that another has or inherits.
    pub(super) fn copy_font(&mut self, from: NodeId, to: NodeId) {
        let font = self.inherited(from, |control| control.caption.font.clone());
        let (size, weight) = (self.font_size(from), self.font_weight(from));
        let caption = &mut self.control_to_set(to, !0).caption;
        (caption.font, caption.font_size, caption.font_weight) = (font, Some(size), Some(weight));
    }

    fn text_style(&self, id: NodeId) -> TextStyle {
        let line_spacing = self.control(id).caption.line_spacing;
        TextStyle {
            font: self.font(id),
            size: self.font_size(id),
            weight: self.font_weight(id),
            line_spacing,
        }
    }

    /// `None` in a game with no translations.
    pub fn translator(&self) -> Option<&Translator> {
        self.translator.as_ref()
    }

    pub fn set_translator(&mut self, translator: Option<Translator>) {
        if self.translator != translator {
            self.translator = translator;
            self.cached_layout.get_mut().clear();
        }
    }

    /// The translation of a text that is a key, unless the control's texts are not translated.
    fn translated<'a>(&'a self, id: NodeId, text: &'a str) -> &'a str {
        let translator = self.translator().filter(|_| self.control(id).caption.auto_translate);
        translator.and_then(|translator| translator.look_up(text, None)).unwrap_or(text)
    }

    /// Whether the node is a control whose text is read as markup.
    pub fn has_markup(&self, id: NodeId) -> bool {
        self.as_control(id).is_some_and(|control| control.caption.markup)
    }

    /// The paths of the images in the markup of the node's `text`.
    pub fn text_images(&self, id: NodeId) -> Vec<Rc<str>> {
        self.as_control(id).map_or_else(Vec::new, |control| Markup::images_in(&control.caption.text))
    }

    /// What a control says: its text translated, and without tags.
    pub(crate) fn shown_text(&self, id: NodeId) -> Rc<str> {
        let text = self.translated(id, &self.control(id).caption.text);
        if self.has_markup(id) { Markup::cached(text).text.as_str().into() } else { text.into() }
    }

    pub(crate) fn character_count(&self, id: NodeId) -> i64 {
        self.shown_text(id).graphemes(true).count() as i64
    }

    /// A control's own text, translated and with its markup. It is wrapped to `width` if the control wraps.
    pub(crate) fn text_block(&self, id: NodeId, width: Option<f64>) -> TextBlock<'_> {
        let caption = &self.control(id).caption;
        let (text, width) = (self.translated(id, &caption.text), width.filter(|_| caption.wrap));
        let mut block = match caption.markup {
            true => TextBlock::with_markup(text, self.text_style(id), width, self),
            false => self.plain_block(id, text, width),
        };
        caption.visible_characters.inspect(|&count| block.reveal(count as usize));
        block
    }

    /// Another text of the game's in a control's font, such as an option or a tooltip. It is translated.
    pub(crate) fn caption_block<'a>(
        &'a self,
        id: NodeId,
        text: &'a str,
        width: Option<f64>,
    ) -> TextBlock<'a> {
        self.plain_block(id, self.translated(id, text), width)
    }

    /// A text in a control's font exactly as it is, such as what the player has typed.
    pub(crate) fn plain_block<'a>(&'a self, id: NodeId, text: &'a str, width: Option<f64>) -> TextBlock<'a> {
        TextBlock::new(text, self.text_style(id), width)
    }
}
