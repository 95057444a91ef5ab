//! The Sprite node, which draws a texture or a region of one.

use std::rc::Rc;

use glam::DVec2;

use super::node_class::NodeClass;
use crate::Rectangle;

#[derive(Clone, Debug, Default)]
pub struct Sprite {
    pub texture: Option<Rc<str>>,
    /// `None` is the whole image.
    pub region: Option<Rectangle>,
    /// The pivot, in pixels from the top left of what is drawn. `None` is its centre.
    pub origin: Option<DVec2>,
    pub flip_x: bool,
    pub flip_y: bool,
    /// A region that reaches past the image wraps round.
    pub repeats: bool,
    pub normal_map: Option<Rc<str>>,
}

crate::impl_hash!(Sprite { texture, region, flip_x, flip_y, repeats, normal_map; floats: origin });

impl NodeClass for Sprite {
    const HELP: &'static str = "Draws an image, or a part of one.";
}
