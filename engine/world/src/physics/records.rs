//! The records that map nodes to physics bodies and shapes.

use crate::collision::ShapeGeometry;

#[derive(Clone, Copy)]
pub(super) enum PhysicsHandle {
    Body(u32),
    Shape(u32),
}

/// A CollisionShape whose parent is a body.
#[derive(Clone, Default)]
pub(super) struct ShapeRecord {
    pub owner: u32,
    pub first_collider: u32,
    /// `None` if it is disabled or not valid.
    pub geometry: Option<ShapeGeometry>,
}
