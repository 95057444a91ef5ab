//! Storage for bodies and their convex colliders, and the upkeep of the broad phase (a spatial hash of fat AABBs).

use glam::{DAffine2, DMat2, DVec2};
use rustc_hash::FxHashSet;

use super::collider::{Collider, kind};
use super::slab::Slab;
use super::tiles::TileMapBodies;
use crate::collision::{CollisionFilter, CollisionGroup, GridAabb, Hull, SpatialHash};
use crate::{Layers, NodeId, TileMap, Tree};

pub(super) const MOVERS: CollisionFilter = CollisionFilter { layers: Layers::ALL, kinds: kind::MOVER };
/// Includes the movers that are on no layer.
pub(super) const EVERY_MOVER: CollisionFilter =
    CollisionFilter { kinds: kind::MOVER | CollisionFilter::ANY_LAYERS, ..MOVERS };

/// A moving collider's fat AABB has this margin, in pixels, and extends ahead by `LOOK_AHEAD` times its last step, so
/// that the broad phase needs updating only every few ticks.
const AABB_MARGIN: f64 = 2.0;
const LOOK_AHEAD: f64 = 4.0;
const MAX_LOOK_AHEAD: f64 = 32.0;
/// Areas block no mover, so a larger fat AABB costs less. A slow area's extends this many steps ahead, up to
/// `AREA_LOOK_AHEAD_DISTANCE` pixels.
const AREA_LOOK_AHEAD: f64 = 16.0;
const AREA_LOOK_AHEAD_DISTANCE: f64 = 16.0;

/// A body. It fills two cache lines, and the first has what every move reads.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Body {
    pub position: DVec2,
    /// The centre and half extents of its colliders' bounding box, relative to `position`.
    pub bounds: (DVec2, DVec2),
    pub mask: u64,
    pub first_collider: u32,
    /// The number of its CollisionShape children, disabled and invalid ones included.
    pub shape_count: u32,
    pub group: CollisionGroup,
    /// The body that it stood on after its last move.
    pub floor: Option<NodeId>,
    pub is_crushed: bool,
    /// Dirty flag: it has moved since the broad phase was last updated.
    pub is_aabb_dirty: bool,
    /// Whether it is a platform or a rider in the `move_platforms` call that is running.
    pub is_in_platform_move: bool,
    /// Whether the warning that it has no shape has been given.
    pub has_warned_no_shape: bool,
    /// Whether it was added in the tick that created its node, when a script may not have positioned it yet.
    pub is_provisional: bool,
    /// Whether a joint is attached to it.
    pub is_jointed: bool,
    /// The [`BodyStore::sensor_pass`] in which it was added.
    pub added_in: u32,
    pub node: Option<NodeId>,
    pub motion: Option<Box<BodyMotion>>,
    pub rare: Option<Box<RareBodyState>>,
}

/// The cold part of a body. Most bodies are never rotated, scaled or enabled later, and have none.
#[derive(Clone, Default)]
pub(super) struct RareBodyState {
    pub matrix: DMat2,
    /// The last sensor pass in which it was enabled by gaining a shape, a layer or a mask bit.
    pub enabled_in: Option<u32>,
    /// How many paths had been recorded in that pass when it was enabled. Its own paths among them are ignored.
    pub paths_before: u32,
}

/// How a body has been moving. Teleports are left out.
#[derive(Clone, Default)]
pub(super) struct BodyMotion {
    /// The translation and rotation in this tick so far.
    pub travel: DVec2,
    pub rotation: f64,
    /// The linear and angular velocity in the last tick, per second.
    pub velocity: DVec2,
    pub angular_velocity: f64,
    /// Its latest single move.
    pub step: DVec2,
    /// Whether its whole motion is one short, straight step, which areas detect by widening their own queries.
    pub is_short_step: bool,
}

impl Body {
    /// The rotation and scale of its global transform.
    #[inline]
    pub fn matrix(&self) -> DMat2 {
        self.rare.as_ref().map_or(DMat2::IDENTITY, |rare| rare.matrix)
    }

    pub fn set_matrix(&mut self, matrix: DMat2) {
        // Comparing bits preserves the sign of a zero.
        let bits = |matrix: DMat2| matrix.to_cols_array().map(f64::to_bits);
        if bits(matrix) != bits(self.matrix()) {
            self.rare.get_or_insert_default().matrix = matrix;
        }
    }

    pub fn transform(&self) -> DAffine2 {
        DAffine2::from_mat2_translation(self.matrix(), self.position)
    }

    pub fn travel(&self) -> DVec2 {
        self.motion.as_ref().map_or(DVec2::ZERO, |body_motion| body_motion.travel)
    }

    /// The velocity in the last tick of the body's point at this world position.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        let at = |body_motion: &BodyMotion| {
            body_motion.velocity + (point - self.position).perp() * body_motion.angular_velocity
        };
        self.motion.as_deref().map_or(DVec2::ZERO, at)
    }
}

#[derive(Clone, Default)]
pub(super) struct BodyStore {
    pub bodies: Slab<Body>,
    pub colliders: Slab<Collider>,
    /// Call [`update_broad_phase`](Self::update_broad_phase) before querying it.
    pub broad_phase: SpatialHash,
    /// The tile maps. Their colliders are in neither `colliders` nor `broad_phase`.
    pub tiles: TileMapBodies,
    /// The bodies that a joint keeps from colliding, each pair in both orders.
    pub ignored_pairs: FxHashSet<[u32; 2]>,
    /// Bodies that have moved, each with its first step. The broad phase is updated lazily, when a query could find
    /// one of them, which in many games is never.
    move_buffer: Vec<(u32, DVec2)>,
    /// The union of the layers and kinds of the bodies in `move_buffer`.
    move_buffer_groups: CollisionGroup,
    /// Counts the sensor passes, in which areas update their overlaps.
    pub sensor_pass: u32,
    /// A version stamp that increases whenever a collider is added, removed or moved.
    pub version: u64,
}

impl BodyStore {
    /// Whether the body has been added since the last sensor pass.
    #[inline]
    pub fn is_new(&self, body: u32) -> bool {
        self.bodies[body].added_in == self.sensor_pass
    }

    /// Whether the body has been enabled since the last sensor pass.
    #[inline]
    pub fn is_newly_enabled(&self, body: u32) -> bool {
        self.bodies[body].rare.as_ref().is_some_and(|rare| rare.enabled_in == Some(self.sensor_pass))
    }

    /// Whether a joint keeps two bodies from colliding.
    #[inline]
    pub fn is_ignored(&self, pair: [u32; 2]) -> bool {
        self.bodies[pair[0]].is_jointed
            && self.bodies[pair[1]].is_jointed
            && self.ignored_pairs.contains(&pair)
    }

    /// Its colliders must have been removed first.
    pub fn remove_body(&mut self, body: u32) {
        self.bodies.remove(body);
        self.tiles.remove(body);
    }

    #[inline]
    pub fn colliders_of(&self, body: u32) -> impl Iterator<Item = &Collider> + Clone {
        self.colliders_from(self.bodies[body].first_collider)
    }

    #[inline]
    pub fn colliders_from(&self, mut next: u32) -> impl Iterator<Item = &Collider> + Clone {
        std::iter::from_fn(move || self.colliders.get(next).inspect(|collider| next = collider.next))
    }

    /// Puts a collider at the head of its body's list.
    pub fn add_collider(&mut self, owner: u32, shape: u32, hull: Hull, one_way: Option<DVec2>) -> u32 {
        let Body { position, group, first_collider: next, node, .. } = self.bodies[owner];
        let mut collider =
            Collider { position, owner, next, kind: group.kind, node, shape, ..Collider::default() };
        collider.set_hull(hull, one_way);
        let region = collider.aabb();
        collider.fat_aabb = region;
        let id = self.colliders.insert(collider);
        self.broad_phase.insert(id, group, region);
        self.version += 1;
        self.bodies[owner].first_collider = id;
        if let Some(next) = self.colliders.get_mut(next) {
            next.previous = id;
        }
        id
    }

    /// Gives a collider another hull. The broad phase follows as it does after a move.
    pub fn reshape_collider(&mut self, id: u32, hull: Hull, one_way: Option<DVec2>) {
        let collider = &mut self.colliders[id];
        collider.set_hull(hull, one_way);
        let (owner, position) = (collider.owner, collider.position);
        self.mark_aabb_dirty(owner, position);
    }

    /// Returns the collider that followed it.
    pub fn remove_collider(&mut self, id: u32) -> u32 {
        let Collider { owner, previous, next, fat_aabb, .. } = self.colliders.remove(id);
        self.version += 1;
        self.broad_phase.remove(id, self.bodies[owner].group, fat_aabb);
        match self.colliders.get_mut(previous) {
            Some(previous) => previous.next = next,
            None => self.bodies[owner].first_collider = next,
        }
        if let Some(next) = self.colliders.get_mut(next) {
            next.previous = previous;
        }
        next
    }

    /// Syncs the map, cells and transform of a body, if it is a TileMap.
    pub fn sync_tile_map(&mut self, tree: &Tree, body: u32) {
        let body_data = &self.bodies[body];
        let Some((node, data)) = body_data.node.and_then(|node| Some((node, tree.data::<TileMap>(node)?)))
        else {
            return;
        };
        self.tiles.sync(body, node, data, body_data.transform());
    }

    /// Call it when the colliders of a mover have changed.
    pub fn update_bounds(&mut self, body: u32) {
        let corners = |Collider { hull, .. }: &Collider| {
            (hull.center() - hull.half_extents(), hull.center() + hull.half_extents())
        };
        let all = self.colliders_of(body).map(corners).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = all.unwrap_or_default();
        self.bodies[body].bounds = ((low + high) / 2.0, (high - low) / 2.0);
    }

    pub fn set_layers(&mut self, body: u32, layers: u64) {
        let body_data = &mut self.bodies[body];
        let old = body_data.group;
        if old.layers == layers {
            return;
        }
        body_data.group.layers = layers;
        self.move_buffer_groups.layers |= layers;
        let mut id = body_data.first_collider;
        while let Some(collider) = self.colliders.get(id) {
            self.broad_phase.remove(id, old, collider.fat_aabb);
            self.broad_phase.insert(id, body_data.group, collider.fat_aabb);
            id = collider.next;
        }
    }

    /// `position` is where the body is going.
    #[inline(always)]
    fn mark_aabb_dirty(&mut self, body: u32, position: DVec2) {
        let body_data = &mut self.bodies[body];
        if !body_data.is_aabb_dirty {
            body_data.is_aabb_dirty = true;
            self.move_buffer.push((body, position - body_data.position));
            self.move_buffer_groups.layers |= body_data.group.layers;
            self.move_buffer_groups.kind |= body_data.group.kind;
        }
        self.version += 1;
    }

    #[inline]
    pub fn set_position(&mut self, body: u32, position: DVec2) {
        self.mark_aabb_dirty(body, position);
        let body_data = &mut self.bodies[body];
        body_data.position = position;
        let mut id = body_data.first_collider;
        while let Some(collider) = self.colliders.get_mut(id) {
            (collider.position, id) = (position, collider.next);
        }
    }

    /// Brings the broad phase up to date for a query with this filter.
    #[inline]
    pub fn update_broad_phase(&mut self, filter: CollisionFilter) {
        if filter.accepts(self.move_buffer_groups) {
            self.flush_move_buffer();
        }
    }

    fn flush_move_buffer(&mut self) {
        self.move_buffer_groups = CollisionGroup::default();
        while let Some((body, step)) = self.move_buffer.pop() {
            let body_data = &mut self.bodies[body];
            if !std::mem::take(&mut body_data.is_aabb_dirty) {
                continue;
            }
            let mut id = body_data.first_collider;
            while let Some(collider) = self.colliders.get_mut(id) {
                if !collider.fat_aabb.contains(collider.aabb()) {
                    let (center, extent) = collider.bounds();
                    let steps = if collider.kind == kind::AREA {
                        (AREA_LOOK_AHEAD_DISTANCE / step.abs().max_element())
                            .clamp(LOOK_AHEAD, AREA_LOOK_AHEAD)
                    } else {
                        LOOK_AHEAD
                    };
                    let ahead = (step * steps).min(DVec2::splat(MAX_LOOK_AHEAD));
                    let ahead = ahead.max(DVec2::splat(-MAX_LOOK_AHEAD));
                    let fattened = GridAabb::swept(center, extent + AABB_MARGIN, ahead);
                    self.broad_phase.relocate(
                        id,
                        body_data.group,
                        std::mem::replace(&mut collider.fat_aabb, fattened),
                        fattened,
                    );
                }
                id = collider.next;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_body_and_a_collider_are_two_cache_lines_each() {
        assert_eq!([size_of::<super::Body>(), size_of::<super::Collider>()], [128, 128]);
    }
}
