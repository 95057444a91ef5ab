//! Storage for bodies and their convex colliders, and the upkeep of the broad phase (a spatial hash of fat AABBs).

use glam::{DAffine2, DMat2, DVec2};

use super::piece::{Piece, THIN, kind};
use super::slab::Slab;
use super::tiles::TileFields;
use crate::collision::{Filter, Grid, Group, Hull, Region};
use crate::{Layers, NodeId, TileMap, Tree};

pub(super) const MOVERS: Filter = Filter { layers: Layers::ALL, kinds: kind::MOVER };
/// Includes the movers that are on no layer.
pub(super) const EVERY_MOVER: Filter = Filter { kinds: kind::MOVER | Filter::ANY_LAYERS, ..MOVERS };

/// A moving collider's fat AABB has this margin, in pixels, and extends ahead by `LOOK_AHEAD` times its last step, so
/// that the broad phase needs updating only every few ticks.
const MARGIN: f64 = 2.0;
const LOOK_AHEAD: f64 = 4.0;
const MAX_LOOK_AHEAD: f64 = 32.0;
/// Areas block no mover, so a larger fat AABB costs less. A slow area's extends this many steps ahead, up to
/// `AREA_LOOK_AHEAD_DISTANCE` pixels.
const AREA_LOOK_AHEAD: f64 = 16.0;
const AREA_ROOM: f64 = 16.0;

/// A body. It fills two cache lines, and the first has what every move reads.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Collider {
    pub position: DVec2,
    /// The centre and half extents of its colliders' bounding box, relative to `position`.
    pub bounds: (DVec2, DVec2),
    pub mask: u64,
    pub first_collider: u32,
    /// The number of its CollisionShape children, disabled and invalid ones included.
    pub shape_count: u32,
    pub group: Group,
    /// The body that it stood on after its last move.
    pub floor: Option<NodeId>,
    pub is_crushed: bool,
    /// Dirty flag: it has moved since the broad phase was last updated.
    pub is_unfiled: bool,
    /// Whether it is a platform or a rider in the `move_platforms` call that is running.
    pub is_shifting: bool,
    /// Whether the warning that it has no shape has been given.
    pub is_reported: bool,
    /// Whether it was added in the tick that created its node, when a script may not have positioned it yet.
    pub is_provisional: bool,
    /// The [`Store::round`] in which it was added.
    pub added_in: u32,
    pub node: Option<NodeId>,
    pub drift: Option<Box<Drift>>,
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
pub(super) struct Drift {
    /// The translation and rotation in this tick so far.
    pub travel: DVec2,
    pub turn: f64,
    /// The linear and angular velocity in the last tick, per second.
    pub velocity: DVec2,
    pub spin: f64,
    /// Its latest single move.
    pub step: DVec2,
    /// Whether its whole motion is one short, straight step, which areas detect by widening their own queries.
    pub is_short: bool,
}

impl Collider {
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
        self.drift.as_ref().map_or(DVec2::ZERO, |body_motion| body_motion.travel)
    }

    /// The velocity in the last tick of the body's point at this world position.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        let at =
            |body_motion: &Drift| body_motion.velocity + (point - self.position).perp() * body_motion.spin;
        self.drift.as_deref().map_or(DVec2::ZERO, at)
    }
}

#[derive(Clone, Default)]
pub(super) struct Store {
    pub colliders: Slab<Collider>,
    pub pieces: Slab<Piece>,
    /// Call [`file`](Self::file) before querying it.
    pub grid: Grid,
    /// The tile maps. Their colliders are in neither `colliders` nor `broad_phase`.
    pub tiles: TileFields,
    /// Bodies that have moved, each with its first step. The broad phase is updated lazily, when a query could find
    /// one of them, which in many games is never.
    unfiled: Vec<(u32, DVec2)>,
    /// The union of the layers and kinds of the bodies in `move_buffer`.
    unfiled_groups: Group,
    /// Counts the sensor passes, in which areas update their overlaps.
    pub round: u32,
    /// A version stamp that increases whenever a collider is added, removed or moved.
    pub version: u64,
}

impl Store {
    /// Whether the body has been added since the last sensor pass.
    #[inline]
    pub fn is_new(&self, body: u32) -> bool {
        self.colliders[body].added_in == self.round
    }

    /// Whether the body has been enabled since the last sensor pass.
    #[inline]
    pub fn is_newly_enabled(&self, body: u32) -> bool {
        self.colliders[body].rare.as_ref().is_some_and(|rare| rare.enabled_in == Some(self.round))
    }

    /// Its colliders must have been removed first.
    pub fn remove_body(&mut self, body: u32) {
        self.colliders.remove(body);
        self.tiles.remove(body);
    }

    #[inline]
    pub fn pieces_of(&self, body: u32) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces_from(self.colliders[body].first_collider)
    }

    #[inline]
    pub fn pieces_from(&self, mut next: u32) -> impl Iterator<Item = &Piece> + Clone {
        std::iter::from_fn(move || self.pieces.get(next).inspect(|collider| next = collider.next))
    }

    /// Puts a collider at the head of its body's list.
    pub fn add_piece(&mut self, owner: u32, shape: u32, hull: Hull, one_way: Option<DVec2>) -> u32 {
        let Collider { position, group, first_collider: next, node, .. } = self.colliders[owner];
        let (kind, is_one_way, top) = (group.kind, one_way.is_some(), one_way.unwrap_or_default());
        let mut collider =
            Piece { hull, position, owner, next, kind, is_one_way, node, shape, top, ..Piece::default() };
        collider.is_thin = collider.hull.is_thinner_than(THIN);
        let region = collider.region();
        collider.fat_aabb = region;
        let id = self.pieces.insert(collider);
        self.grid.insert(id, group, region);
        self.version += 1;
        self.colliders[owner].first_collider = id;
        if let Some(next) = self.pieces.get_mut(next) {
            next.previous = id;
        }
        id
    }

    /// Returns the collider that followed it.
    pub fn remove_piece(&mut self, id: u32) -> u32 {
        let Piece { owner, previous, next, fat_aabb, .. } = self.pieces.remove(id);
        self.version += 1;
        self.grid.remove(id, self.colliders[owner].group, fat_aabb);
        match self.pieces.get_mut(previous) {
            Some(previous) => previous.next = next,
            None => self.colliders[owner].first_collider = next,
        }
        if let Some(next) = self.pieces.get_mut(next) {
            next.previous = previous;
        }
        next
    }

    /// Syncs the map, cells and transform of a body, if it is a TileMap.
    pub fn follow_tile_map(&mut self, tree: &Tree, body: u32) {
        let body_data = &self.colliders[body];
        let Some((node, data)) = body_data.node.and_then(|node| Some((node, tree.data::<TileMap>(node)?)))
        else {
            return;
        };
        self.tiles.follow(body, node, data, body_data.transform());
    }

    /// Call it when the colliders of a mover have changed.
    pub fn measure(&mut self, body: u32) {
        let corners =
            |Piece { hull, .. }: &Piece| (hull.centre() - hull.extent(), hull.centre() + hull.extent());
        let all = self.pieces_of(body).map(corners).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = all.unwrap_or_default();
        self.colliders[body].bounds = ((low + high) / 2.0, (high - low) / 2.0);
    }

    pub fn set_layers(&mut self, body: u32, layers: u64) {
        let body_data = &mut self.colliders[body];
        let old = body_data.group;
        if old.layers == layers {
            return;
        }
        body_data.group.layers = layers;
        self.unfiled_groups.layers |= layers;
        let mut id = body_data.first_collider;
        while let Some(collider) = self.pieces.get(id) {
            self.grid.remove(id, old, collider.fat_aabb);
            self.grid.insert(id, body_data.group, collider.fat_aabb);
            id = collider.next;
        }
    }

    #[inline]
    pub fn set_position(&mut self, body: u32, position: DVec2) {
        let body_data = &mut self.colliders[body];
        if !body_data.is_unfiled {
            body_data.is_unfiled = true;
            self.unfiled.push((body, position - body_data.position));
            self.unfiled_groups.layers |= body_data.group.layers;
            self.unfiled_groups.kind |= body_data.group.kind;
        }
        self.version += 1;
        body_data.position = position;
        let mut id = body_data.first_collider;
        while let Some(collider) = self.pieces.get_mut(id) {
            (collider.position, id) = (position, collider.next);
        }
    }

    /// Brings the broad phase up to date for a query with this filter.
    #[inline]
    pub fn file(&mut self, filter: Filter) {
        if filter.accepts(self.unfiled_groups) {
            self.file_all();
        }
    }

    fn file_all(&mut self) {
        self.unfiled_groups = Group::default();
        while let Some((body, step)) = self.unfiled.pop() {
            let body_data = &mut self.colliders[body];
            if !std::mem::take(&mut body_data.is_unfiled) {
                continue;
            }
            let mut id = body_data.first_collider;
            while let Some(collider) = self.pieces.get_mut(id) {
                if !collider.fat_aabb.contains(collider.region()) {
                    let (center, extent) = collider.bounds();
                    let steps = if collider.kind == kind::AREA {
                        (AREA_ROOM / step.abs().max_element()).clamp(LOOK_AHEAD, AREA_LOOK_AHEAD)
                    } else {
                        LOOK_AHEAD
                    };
                    let ahead = (step * steps).min(DVec2::splat(MAX_LOOK_AHEAD));
                    let ahead = ahead.max(DVec2::splat(-MAX_LOOK_AHEAD));
                    let fattened = Region::swept(center, extent + MARGIN, ahead);
                    self.grid.relocate(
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
        assert_eq!([size_of::<super::Collider>(), size_of::<super::Piece>()], [128, 128]);
    }
}
