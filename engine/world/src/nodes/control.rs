//! The data that the node types of text and menus share.

use std::rc::Rc;

use glam::DVec2;

use super::range::Range;
use crate::Color;

/// A place along one axis of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Start,
    Centre,
    End,
    /// All of it.
    Fill,
}

impl Align {
    /// The share of the spare room that lies before it.
    pub fn share(self) -> f64 {
        match self {
            Self::Start | Self::Fill => 0.0,
            Self::Centre => 0.5,
            Self::End => 1.0,
        }
    }
}

/// What every type of control holds. Each shows only its own part as properties.
#[derive(Clone, Debug)]
pub struct Control {
    /// A part that is 0 follows the contents.
    pub(crate) size: DVec2,
    pub(crate) anchor: [Align; 2],
    pub(crate) expand: bool,
    /// `None` is its type's own.
    pub(crate) padding: Option<DVec2>,
    pub(crate) spacing: f64,
    /// Of its text or its children, along X and Y.
    pub(crate) align: [Align; 2],

    pub(crate) text: Rc<str>,
    /// `None` follows the controls above it.
    pub(crate) font: Option<Rc<str>>,
    pub(crate) font_size: Option<f64>,
    pub(crate) wrap: bool,
    pub(crate) line_spacing: f64,
    pub(crate) text_color: Color,
    pub(crate) outline: f64,
    pub(crate) outline_color: Color,

    pub(crate) color: Color,
    pub(crate) track_color: Color,
    pub(crate) focus_color: Color,
    pub(crate) border: f64,
    pub(crate) border_color: Color,
    pub(crate) corner_radius: f64,

    pub(crate) range: Range,
    pub(crate) blocks_pointer: bool,
    pub(crate) disabled: bool,
    pub(crate) focusable: bool,
    pub(crate) focused: bool,
    pub(crate) hovered: bool,
    pub(crate) held: bool,
}

crate::impl_hash!(Control {
    anchor, expand, align, text, font, wrap, text_color, outline_color, color, track_color, focus_color,
    border_color, range, blocks_pointer, disabled, focusable, focused, hovered, held;
    floats: size, padding, spacing, font_size, line_spacing, outline, border, corner_radius
});
