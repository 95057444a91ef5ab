//! A control's text, shaped in the font that it inherits.

use std::rc::Rc;

use crate::text::{DEFAULT_FONT_SIZE, Font, TextBlock};
use crate::{Control, NodeId, Tree};

impl Tree {
    fn inherited<'a, T>(&'a self, id: NodeId, own: impl Fn(&'a Control) -> Option<T>) -> Option<T> {
        self.ancestry(id).find_map(|id| own(self.as_control(id)?))
    }

    pub(crate) fn font_size(&self, id: NodeId) -> f64 {
        self.inherited(id, |control| control.caption.font_size).unwrap_or(DEFAULT_FONT_SIZE)
    }

    fn font_path(&self, id: NodeId) -> Option<&Rc<str>> {
        self.inherited(id, |control| control.caption.font.as_ref())
    }

    /// Gives a control the font that another has or inherits.
    pub(super) fn copy_font(&mut self, from: NodeId, to: NodeId) {
        let (font, size) = (self.font_path(from).cloned(), self.font_size(from));
        let caption = &mut self.control_to_set(to, !0).caption;
        (caption.font, caption.font_size) = (font, Some(size));
    }

    /// A control's own text, wrapped to `width` if the control wraps.
    pub(crate) fn text_block(&self, id: NodeId, width: Option<f64>) -> TextBlock<'_> {
        let caption = &self.control(id).caption;
        self.caption_block(id, &caption.text, width.filter(|_| caption.wrap))
    }

    /// Another text of the game's in a control's font, such as an option or a tooltip.
    pub(crate) fn caption_block<'a>(
        &'a self,
        id: NodeId,
        text: &'a str,
        width: Option<f64>,
    ) -> TextBlock<'a> {
        self.plain_block(id, text, width)
    }

    /// A text in a control's font exactly as it is, such as what the player has typed.
    pub(crate) fn plain_block<'a>(&'a self, id: NodeId, text: &'a str, width: Option<f64>) -> TextBlock<'a> {
        let font = Font::named(self.assets(), self.font_path(id).map(|path| &**path));
        TextBlock::new(text, font, self.font_size(id), width, self.control(id).caption.line_spacing)
    }
}
