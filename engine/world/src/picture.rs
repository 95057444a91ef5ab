//! What sprites know of an image file. Its pixels stay with the renderer.

use glam::DVec2;

use crate::AssetKind;

#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// In pixels.
    pub size: DVec2,
}

impl Picture {
    pub const KIND: AssetKind = AssetKind("image");

    pub fn still(size: DVec2) -> Self {
        Self { size }
    }
}
