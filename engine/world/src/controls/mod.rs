//! Text and menus: the data that their node types share, where each lies, and how the player works them.

mod known;
mod layout;
mod menus;
mod properties;
mod range;
mod targets;
mod types;

use std::rc::Rc;

use glam::DVec2;
pub(crate) use known::KnownLayout;
pub(crate) use layout::Frame;
pub use menus::{MenuSignal, Menus};
pub(crate) use range::Range;
pub use types::{Bar, Button, Column, Label, Panel, Row, Screen, Slider};

use crate::text::{Block, DEFAULT_FONT_SIZE};
use crate::{Color, NodeId, NodeType, Tree};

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

impl Tree {
    /// `None` for a node of another type.
    #[inline]
    pub(crate) fn as_control(&self, id: NodeId) -> Option<&Control> {
        self.node_data(id).control()
    }

    /// Panics if the node is no control.
    pub(crate) fn control(&self, id: NodeId) -> &Control {
        self.as_control(id).expect("the caller knows the node's type")
    }

    pub(crate) fn control_mut(&mut self, id: NodeId) -> &mut Control {
        self.node_data_mut(id).control_mut().expect("the caller knows the node's type")
    }

    fn inherited<'a, T>(&'a self, id: NodeId, own: impl Fn(&'a Control) -> Option<T>) -> Option<T> {
        self.ancestry(id).find_map(|id| own(self.as_control(id)?))
    }

    pub(crate) fn font_size(&self, id: NodeId) -> f64 {
        self.inherited(id, |control| control.font_size).unwrap_or(DEFAULT_FONT_SIZE)
    }

    fn font_path(&self, id: NodeId) -> Option<&Rc<str>> {
        self.inherited(id, |control| control.font.as_ref())
    }

    /// A control's text, in `width` if it wraps.
    pub(crate) fn text_block(&self, id: NodeId, width: Option<f64>) -> Block<'_> {
        let (control, font) = (self.control(id), self.font(self.font_path(id).map(|path| &**path)));
        Block::new(
            &control.text,
            font,
            self.font_size(id),
            width.filter(|_| control.wrap),
            control.line_spacing,
        )
    }

    fn is_shown(&self, id: NodeId) -> bool {
        self.ancestry(id).all(|id| self.visible(id))
    }

    /// Whether a button or slider is there for the player to work. Takes any handle.
    fn is_usable(&self, id: NodeId) -> bool {
        self.alive(id) && !self.control(id).disabled && self.is_shown(id)
    }

    /// Those that can have the focus.
    fn buttons_and_sliders(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.listed(NodeType::Button).chain(self.listed(NodeType::Slider))
    }

    fn has_focus(&self, id: NodeId) -> bool {
        self.control(id).focused && self.is_usable(id)
    }

    /// The button or slider that has the focus.
    pub fn focused_control(&self) -> Option<NodeId> {
        self.buttons_and_sliders().find(|&id| self.has_focus(id))
    }

    /// Gives the focus to a button or slider, or to none.
    pub fn set_focus(&mut self, to: Option<NodeId>) {
        let is_wrong = |&id: &NodeId| self.control(id).focused != (to == Some(id));
        for id in self.buttons_and_sliders().filter(is_wrong).collect::<Vec<_>>() {
            self.control_mut(id).focused = to == Some(id);
        }
    }
}
