//! Tiled's text objects.

use std::rc::Rc;

use glam::{DAffine2, DVec2};

use crate::Color;

#[derive(Clone, Debug)]
pub struct MapText {
    pub text: Rc<str>,
    pub font_size: f64,
    pub color: Color,
    pub wraps: bool,
    /// Where it lies in its box, from 0 to 1 on each axis.
    pub align: DVec2,
    pub is_bold: bool,
    pub is_italic: bool,
    pub is_underlined: bool,
    pub is_struck_out: bool,
}

#[derive(Debug)]
pub struct PlacedText {
    pub text: MapText,
    /// The transform from its box, whose top left is the origin, to the layer's space.
    pub placement: DAffine2,
    /// Its index in the map's `objects`. It is drawn unless that has become a node.
    pub object: usize,
}
