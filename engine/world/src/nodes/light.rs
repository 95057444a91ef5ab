//! The Light node.

use std::rc::Rc;

use super::node_class::NodeClass;
use crate::Color;

#[derive(Clone, Debug)]
pub struct Light {
    pub(crate) color: Color,
    pub(crate) energy: f64,
    pub(crate) radius: f64,
    pub(crate) cone_degrees: f64,
    pub(crate) texture: Option<Rc<str>>,
    pub(crate) has_shadows: bool,
}

crate::impl_hash!(Light { color, texture, has_shadows; floats: energy, radius, cone_degrees });

impl Default for Light {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            energy: 1.0,
            radius: 200.0,
            cone_degrees: 360.0,
            texture: None,
            has_shadows: false,
        }
    }
}

impl NodeClass for Light {
    const HELP: &'static str = "Lights the world round it, on top of the camera's `ambient`.";
}
