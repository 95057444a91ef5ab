//! A control's text, and how it is set.

use std::rc::Rc;

use crate::Color;

#[derive(Clone, Debug)]
pub(crate) struct Caption {
    pub text: Rc<str>,
    /// `None` inherits from the ancestor controls.
    pub font: Option<Rc<str>>,
    pub font_size: Option<f64>,
    pub wrap: bool,
    pub line_spacing: f64,
    pub color: Color,
    pub outline: f64,
    pub outline_color: Color,
}

crate::impl_hash!(Caption { text, font, wrap, color, outline_color; floats: font_size, line_spacing, outline });

impl Default for Caption {
    fn default() -> Self {
        Self {
            text: "".into(),
            font: None,
            font_size: None,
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
