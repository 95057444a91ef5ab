//! Every body as a list of convex pieces, and the grid that finds them.

use glam::{DAffine2, DMat2, DVec2};

use super::piece::{Piece, THIN, kind};
use super::slab::Slab;
use super::tiles::TileFields;
use crate::collision::{Filter, Grid, Group, Hull, Region};
use crate::{Layers, NodeId, TileMap, Tree};

pub(super) const MOVERS: Filter = Filter { layers: Layers::ALL, kinds: kind::MOVER };
/// Those on no layer too.
pub(super) const EVERY_MOVER: Filter = Filter { kinds: kind::MOVER | Filter::ANY_LAYERS, ..MOVERS };

/// A piece that moves is filed with this much room around it, in pixels, and with `LOOK_AHEAD` times
/// its last step ahead of it, so that it is filed again only every few ticks.
const MARGIN: f64 = 2.0;
const LOOK_AHEAD: f64 = 4.0;
const MAX_LOOK_AHEAD: f64 = 32.0;
/// Areas stop no mover, so room round them costs less. A slow one is filed this many steps ahead, up to
/// `AREA_ROOM` pixels.
const AREA_LOOK_AHEAD: f64 = 16.0;
const AREA_ROOM: f64 = 16.0;

/// A body. It fills two cache lines, and the first has what every move reads.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(super) struct Collider {
    pub position: DVec2,
    /// The centre and half size of the box round its pieces, relative to `position`.
    pub bounds: (DVec2, DVec2),
    pub mask: u64,
    pub first_piece: u32,
    /// Its CollisionShape children, whether or not they are in use.
    pub shape_count: u32,
    pub group: Group,
    /// The body that it stood on after its last move.
    pub floor: Option<NodeId>,
    pub is_crushed: bool,
    /// It has moved since the grid last heard of it.
    pub is_unfiled: bool,
    /// It is among the bodies that are being moved together just now.
    pub is_shifting: bool,
    /// Its lack of a shape has been reported.
    pub is_reported: bool,
    /// It was added in the tick in which its node was made, so a script may not have put it in place yet.
    pub is_provisional: bool,
    /// The [`Store::round`] in which it was added.
    pub added_in: u32,
    pub node: Option<NodeId>,
    pub drift: Option<Box<Drift>>,
    pub rare: Option<Box<RareBodyState>>,
}

/// The cold part of a body. Most bodies never rotate, scale or get switched on, and have none.
#[derive(Clone, Default)]
pub(super) struct RareBodyState {
    pub matrix: DMat2,
    /// The last round in which it was switched on, by a shape, a layer or its mask.
    pub enabled_in: Option<u32>,
    /// How many paths that round had by then. Its own among them do not count.
    pub paths_before: u32,
}

/// How a body has been moving. Teleports are left out.
#[derive(Clone, Default)]
pub(super) struct Drift {
    /// In this tick so far.
    pub travel: DVec2,
    pub turn: f64,
    /// In the last tick, per second.
    pub velocity: DVec2,
    pub spin: f64,
    /// Its latest single move.
    pub step: DVec2,
    /// All its travel is one short, straight step, which areas look for round them.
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
        self.drift.as_ref().map_or(DVec2::ZERO, |drift| drift.travel)
    }

    /// How fast a point of the world that is fixed to this body moved in the last tick.
    pub fn velocity_at(&self, point: DVec2) -> DVec2 {
        let at = |drift: &Drift| drift.velocity + (point - self.position).perp() * drift.spin;
        self.drift.as_deref().map_or(DVec2::ZERO, at)
    }
}

#[derive(Clone, Default)]
pub(super) struct Store {
    pub colliders: Slab<Collider>,
    pub pieces: Slab<Piece>,
    /// Call [`file`](Self::file) before searching it.
    pub grid: Grid,
    /// Their pieces are in neither `pieces` nor `grid`.
    pub tiles: TileFields,
    /// Bodies that have moved, each with its first step. They wait until a search could find them,
    /// which in many games is never.
    unfiled: Vec<(u32, DVec2)>,
    /// The layers and kinds of all of those.
    unfiled_groups: Group,
    /// How many times areas have sensed.
    pub round: u32,
    /// Goes up whenever a piece comes, goes or moves.
    pub version: u64,
}

impl Store {
    /// Whether the body has been added since areas last sensed.
    #[inline]
    pub fn is_new(&self, body: u32) -> bool {
        self.colliders[body].added_in == self.round
    }

    /// Whether the body has been switched on since areas last sensed.
    #[inline]
    pub fn is_newly_enabled(&self, body: u32) -> bool {
        self.colliders[body].rare.as_ref().is_some_and(|rare| rare.enabled_in == Some(self.round))
    }

    /// Its pieces have gone already.
    pub fn remove_body(&mut self, body: u32) {
        self.colliders.remove(body);
        self.tiles.remove(body);
    }

    #[inline]
    pub fn pieces_of(&self, body: u32) -> impl Iterator<Item = &Piece> + Clone {
        self.pieces_from(self.colliders[body].first_piece)
    }

    #[inline]
    pub fn pieces_from(&self, mut next: u32) -> impl Iterator<Item = &Piece> + Clone {
        std::iter::from_fn(move || self.pieces.get(next).inspect(|piece| next = piece.next))
    }

    /// Puts a piece at the head of its body's list.
    pub fn add_piece(&mut self, owner: u32, shape: u32, hull: Hull, one_way: Option<DVec2>) -> u32 {
        let Collider { position, group, first_piece: next, node, .. } = self.colliders[owner];
        let (kind, is_one_way, top) = (group.kind, one_way.is_some(), one_way.unwrap_or_default());
        let mut piece =
            Piece { hull, position, owner, next, kind, is_one_way, node, shape, top, ..Piece::default() };
        piece.is_thin = piece.hull.is_thinner_than(THIN);
        let region = piece.region();
        piece.filed = region;
        let id = self.pieces.insert(piece);
        self.grid.insert(id, group, region);
        self.version += 1;
        self.colliders[owner].first_piece = id;
        if let Some(next) = self.pieces.get_mut(next) {
            next.previous = id;
        }
        id
    }

    /// Returns the piece that followed it.
    pub fn remove_piece(&mut self, id: u32) -> u32 {
        let Piece { owner, previous, next, filed, .. } = self.pieces.remove(id);
        self.version += 1;
        self.grid.remove(id, self.colliders[owner].group, filed);
        match self.pieces.get_mut(previous) {
            Some(previous) => previous.next = next,
            None => self.colliders[owner].first_piece = next,
        }
        if let Some(next) = self.pieces.get_mut(next) {
            next.previous = previous;
        }
        next
    }

    /// Takes up the map, cells and transform of a body, if it is a TileMap.
    pub fn follow_tile_map(&mut self, tree: &Tree, body: u32) {
        let collider = &self.colliders[body];
        let Some((node, data)) = collider.node.and_then(|node| Some((node, tree.data::<TileMap>(node)?)))
        else {
            return;
        };
        self.tiles.follow(body, node, data, collider.transform());
    }

    /// Call it when the pieces of a mover have changed.
    pub fn measure(&mut self, body: u32) {
        let corners =
            |Piece { hull, .. }: &Piece| (hull.centre() - hull.extent(), hull.centre() + hull.extent());
        let all = self.pieces_of(body).map(corners).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = all.unwrap_or_default();
        self.colliders[body].bounds = ((low + high) / 2.0, (high - low) / 2.0);
    }

    pub fn set_layers(&mut self, body: u32, layers: u64) {
        let collider = &mut self.colliders[body];
        let old = collider.group;
        if old.layers == layers {
            return;
        }
        collider.group.layers = layers;
        self.unfiled_groups.layers |= layers;
        let mut id = collider.first_piece;
        while let Some(piece) = self.pieces.get(id) {
            self.grid.remove(id, old, piece.filed);
            self.grid.insert(id, collider.group, piece.filed);
            id = piece.next;
        }
    }

    #[inline]
    pub fn set_position(&mut self, body: u32, position: DVec2) {
        let collider = &mut self.colliders[body];
        if !collider.is_unfiled {
            collider.is_unfiled = true;
            self.unfiled.push((body, position - collider.position));
            self.unfiled_groups.layers |= collider.group.layers;
            self.unfiled_groups.kind |= collider.group.kind;
        }
        self.version += 1;
        collider.position = position;
        let mut id = collider.first_piece;
        while let Some(piece) = self.pieces.get_mut(id) {
            (piece.position, id) = (position, piece.next);
        }
    }

    /// Brings the grid up to date for a search with this filter.
    #[inline]
    pub fn file(&mut self, filter: Filter) {
        if filter.accepts(self.unfiled_groups) {
            self.file_all();
        }
    }

    fn file_all(&mut self) {
        self.unfiled_groups = Group::default();
        while let Some((body, step)) = self.unfiled.pop() {
            let collider = &mut self.colliders[body];
            if !std::mem::take(&mut collider.is_unfiled) {
                continue;
            }
            let mut id = collider.first_piece;
            while let Some(piece) = self.pieces.get_mut(id) {
                if !piece.filed.contains(piece.region()) {
                    let (centre, extent) = piece.bounds();
                    let steps = if piece.kind == kind::AREA {
                        (AREA_ROOM / step.abs().max_element()).clamp(LOOK_AHEAD, AREA_LOOK_AHEAD)
                    } else {
                        LOOK_AHEAD
                    };
                    let ahead = (step * steps).min(DVec2::splat(MAX_LOOK_AHEAD));
                    let ahead = ahead.max(DVec2::splat(-MAX_LOOK_AHEAD));
                    let roomy = Region::swept(centre, extent + MARGIN, ahead);
                    self.grid.relocate(id, collider.group, std::mem::replace(&mut piece.filed, roomy), roomy);
                }
                id = piece.next;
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
