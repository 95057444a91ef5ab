//! The data shared by all controls (UI nodes).

use super::caption::Caption;
use std::rc::Rc;

use glam::DVec2;

use super::range::Range;
use crate::theme::Theming;
use crate::{Color, Value};

/// An alignment along one axis of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Align {
    Start,
    Center,
    End,
    /// Stretches over the whole axis.
    Fill,
}

impl Align {
    /// The fraction of the free space that comes before the aligned item.
    pub fn factor(self) -> f64 {
        match self {
            Self::Start | Self::Fill => 0.0,
            Self::Center => 0.5,
            Self::End => 1.0,
        }
    }
}

/// Which of the pointer's signals scripts have connected to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum PointerListening {
    #[default]
    None,
    Hover,
    Presses,
}

/// The images that replace a control's plain shapes.
#[derive(Clone, Debug)]
pub(crate) struct Skin {
    pub texture: Option<Rc<str>>,
    pub track_texture: Option<Rc<str>>,
    pub icon: Option<Rc<str>>,
    /// The nine-slice margins in texels: left, top, right and bottom.
    pub slice: Option<Rc<[f64]>>,
    /// Pixels to a texel.
    pub scale: f64,
}

crate::impl_hash!(Skin { texture, track_texture, icon; floats: slice, scale });

/// The data of every type of control. Each type exposes only the fields that it uses as properties.
#[derive(Clone, Debug)]
pub struct ControlData {
    /// An axis that is 0 is sized to fit the contents.
    pub(crate) size: DVec2,
    pub(crate) anchor: [Align; 2],
    /// In shares of its size. `None` follows the anchor.
    pub(crate) pivot: Option<DVec2>,
    pub(crate) expand: bool,
    /// `None` uses the default for the control's type.
    pub(crate) padding: Option<DVec2>,
    pub(crate) spacing: f64,
    /// The alignment of its text or its children, along X and Y.
    pub(crate) align: [Align; 2],

    pub(crate) caption: Caption,

    pub(crate) color: Color,
    pub(crate) track_color: Color,
    pub(crate) focus_color: Color,
    pub(crate) border: f64,
    pub(crate) border_color: Color,
    pub(crate) corner_radius: f64,
    pub(crate) skin: Skin,
    pub(crate) clip: bool,

    pub(crate) style: Rc<str>,
    pub(crate) theming: Theming,

    pub(crate) tooltip: Rc<str>,
    pub(crate) listening: PointerListening,

    pub(crate) range: Range,
    pub(crate) blocks_pointer: bool,
    pub(crate) blocks_actions: bool,
    pub(crate) disabled: bool,
    pub(crate) focusable: bool,
    /// Nodes or node paths, in the order of `DIRECTIONS`.
    pub(crate) focus_neighbors: Option<Rc<[Value; 4]>>,
    pub(crate) focused: bool,
    pub(crate) hovered: bool,
    pub(crate) held: bool,
}

crate::impl_hash!(ControlData {
    anchor, expand, align, caption, color, track_color, focus_color,
    border_color, skin, clip, style, theming, tooltip, listening, range, blocks_pointer,
    blocks_actions, disabled, focusable, focus_neighbors, focused, hovered, held;
    floats: size, pivot, padding, spacing, border, corner_radius
});
