//! A control's text, and how it is set.

use std::rc::Rc;

use crate::Color;

#[derive(Clone, Debug)]
pub(crate) struct Caption {
    pub text: Rc<str>,
    pub markup: bool,
    pub auto_translate: bool,
    /// In graphemes. `None` shows all.
    pub visible_characters: Option<u32>,
    /// A font and its fallbacks. For this and the next two, `None` inherits from the ancestor controls.
    pub font: Option<Rc<[Rc<str>]>>,
    pub font_size: Option<f64>,
    pub font_weight: Option<u16>,
    pub wrap: bool,
    pub line_spacing: f64,
    pub color: Color,
    pub outline: f64,
    pub outline_color: Color,
}

crate::impl_hash!(Caption {
    text, markup, auto_translate, visible_characters, font, font_weight, wrap, color, outline_color;
    floats: font_size, line_spacing, outline
});

impl Default for Caption {
    fn default() -> Self {
        Self {
            text: "".into(),
            markup: false,
            auto_translate: true,
            visible_characters: None,
            font: None,
            font_size: None,
            font_weight: None,
            wrap: true,
            line_spacing: 1.0,
            color: Color::WHITE,
            outline: 0.0,
            outline_color: Color::BLACK,
        }
    }
}

impl Caption {
    pub fn unwrapped() -> Self {
        Self { wrap: false, ..Self::default() }
    }
}
