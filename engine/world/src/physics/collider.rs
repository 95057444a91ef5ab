//! Colliders: the convex parts of a body or a tile map (Box2D's shapes, or fixtures).

use glam::DVec2;

use crate::NodeId;
use crate::collision::{GridAabb, Hull, HullPair, LINEAR_SLOP};

/// The kinds of body, as bits for a [`CollisionGroup`](crate::collision::CollisionGroup).
pub(super) mod kind {
    pub const WALL: u8 = 1;
    pub const MOVER: u8 = 2;
    pub const DYNAMIC: u8 = 4;
    pub const AREA: u8 = 8;
    /// Only colliders have this kind. The body of their TileMap is a wall.
    pub const TILE_AREA: u8 = 16;
    pub const SOLID: u8 = WALL | MOVER | DYNAMIC;
    pub const ANY: u8 = SOLID | AREA | TILE_AREA;
}

/// See [`Collider::is_thin`]. In pixels.
pub(super) const THIN_THRESHOLD: f64 = LINEAR_SLOP * 2.0;

/// The null id, which ends a linked list of colliders.
pub(super) const NONE: u32 = u32::MAX;

/// One convex part of a body. It duplicates the body's fields that a collision test needs, to avoid a cache miss.
#[derive(Clone)]
#[repr(C)]
pub(super) struct Collider {
    pub hull: Hull,
    pub position: DVec2,
    pub owner: u32,
    pub next: u32,
    pub kind: u8,
    pub is_one_way: bool,
    /// Whether it is thin enough to slip into the seam between two colliders of a mover.
    pub is_thin: bool,
    pub previous: u32,
    pub node: Option<NodeId>,
    /// The id of its `ShapeRecord`. The colliders of one shape are consecutive in their body's list.
    pub shape: u32,
    pub fat_aabb: GridAabb,
    /// The direction in which the solid side of a one-way collider faces.
    pub one_way_normal: DVec2,
}

impl Default for Collider {
    fn default() -> Self {
        Self {
            hull: Hull::default(),
            position: DVec2::ZERO,
            owner: NONE,
            next: NONE,
            kind: 0,
            is_one_way: false,
            is_thin: false,
            previous: NONE,
            node: None,
            shape: NONE,
            fat_aabb: GridAabb::EMPTY,
            one_way_normal: DVec2::ZERO,
        }
    }
}

impl Collider {
    /// A collider of a TileMap. It has no `ShapeRecord` and is in no linked list.
    pub fn tile(
        hull: Hull,
        position: DVec2,
        (owner, node): (u32, NodeId),
        kind: u8,
        one_way: Option<DVec2>,
    ) -> Self {
        let mut collider = Self { position, owner, kind, node: Some(node), ..Self::default() };
        collider.set_hull(hull, one_way);
        collider
    }

    /// `one_way` is the direction in which its solid side faces, if it has only one.
    #[inline]
    pub fn set_hull(&mut self, hull: Hull, one_way: Option<DVec2>) {
        (self.is_one_way, self.one_way_normal) = (one_way.is_some(), one_way.unwrap_or_default());
        (self.is_thin, self.hull) = (hull.is_thinner_than(THIN_THRESHOLD), hull);
    }

    pub fn is_tile(&self) -> bool {
        self.shape == NONE
    }

    /// The centre and half extents of its bounding box, in world space.
    #[inline]
    pub fn bounds(&self) -> (DVec2, DVec2) {
        (self.position + self.hull.center(), self.hull.half_extents())
    }

    #[inline]
    pub fn aabb(&self) -> GridAabb {
        let (center, extent) = self.bounds();
        GridAabb::from_center(center, extent)
    }

    /// Pairs a hull at a world position with this collider, for a narrow-phase test.
    #[inline]
    pub fn pair_with<'a>(&'a self, hull: &'a Hull, position: DVec2) -> HullPair<'a> {
        HullPair::new(hull, &self.hull, position - self.position)
    }

    /// The node of its body.
    #[inline]
    pub fn body_node(&self) -> NodeId {
        self.node.expect("a collider in use has a body")
    }
}
