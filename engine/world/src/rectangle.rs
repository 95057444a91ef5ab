//! An axis-aligned rectangle, by position and size.

use glam::DVec2;

use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    /// Its top left corner.
    pub position: DVec2,
    pub size: DVec2,
}

crate::impl_hash!(Rectangle { ; floats: position, size });

impl Rectangle {
    pub fn from_value(value: &Value) -> Option<Self> {
        let [x, y, width, height] = value.as_floats()?;
        Some(Self { position: DVec2::new(x, y), size: DVec2::new(width, height) })
    }
}

impl From<Rectangle> for Value {
    fn from(Rectangle { position, size }: Rectangle) -> Self {
        Self::list([position.x, position.y, size.x, size.y])
    }
}
