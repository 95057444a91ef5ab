//! The broad phase for one mover's move: finds and caches the obstacles near it.

use glam::DVec2;

use super::piece::{NONE, kind};
use super::store::{Collider, Store};
use crate::collision::{Filter, GRAZE, Hull, Region};
use crate::mover::{Firmness, Obstacle, Plight, Probe, Surroundings};

/// The greatest distance within which obstacles are cached, in pixels. A longer sweep queries along its path, which
/// covers a far smaller area than a square around the mover.
const MAX_REACH: f64 = 48.0;

/// A mover with several colliders stays this far from a line, in pixels. The line could otherwise slip into the seam
/// between two of them.
pub(super) const LINE_PADDING: f64 = GRAZE * 2.0;

pub(super) struct Nearby<'a> {
    store: &'a Store,
    body: u32,
    collider: &'a Collider,
    filter: Filter,
    /// Filters the obstacles by their body's id.
    wanted: Option<&'a dyn Fn(u32) -> bool>,
    /// Every obstacle that the mover can touch within `reach` of where it is.
    gathered: &'a [u32],
    reach: f64,
}

impl Collider {
    #[inline]
    pub(super) fn plight(&self) -> Plight {
        if self.is_crushed { Plight::Crushed } else { Plight::Placed }
    }

    /// The filter for the colliders that can block this body.
    #[inline]
    pub(super) fn obstacles(&self) -> Filter {
        Filter { layers: self.mask, kinds: kind::SOLID }
    }
}

impl<'a> Nearby<'a> {
    /// Queries the broad phase once for all the sweeps of a move by `motion`, slides included, and then at most
    /// `more` pixels further.
    #[inline(always)]
    pub fn gather(
        store: &'a Store,
        body: u32,
        motion: DVec2,
        more: f64,
        room: &'a mut Vec<u32>,
    ) -> Probe<Self> {
        let collider = &store.colliders[body];
        let (filter, reach) = (collider.obstacles(), (motion.length() + more).min(MAX_REACH) + GRAZE);
        // This is an upper bound of `reach`, so that the query need not wait for a square root.
        let margin = (motion.abs().element_sum() + more).min(MAX_REACH) + GRAZE * 2.0 + LINE_PADDING;
        let region = Region::around(collider.position + collider.bounds.0, collider.bounds.1 + margin);
        let listed = store.list(filter, region, room);
        let around = Hull::rounded_box(collider.bounds.0, collider.bounds.1, 0.0);
        let only_piece = store.pieces.get(collider.first_piece).filter(|piece| piece.next == NONE);
        let hull = only_piece.map_or(&around, |piece| &piece.hull);
        let mut count = 0;
        for index in 0..listed.len() {
            let piece = store.piece(listed[index]);
            listed[count] = listed[index];
            count += usize::from(
                (piece.owner != body)
                    & piece.against(hull, collider.position).may_be_within(reach + GRAZE + LINE_PADDING),
            );
        }
        Probe(Self { store, body, collider, filter, wanted: None, gathered: &listed[..count], reach })
    }

    /// Whether the move given to `gather` has no obstacle within reach.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.gathered.is_empty() && self.reach < MAX_REACH
    }

    /// Considers only the bodies that pass a filter, and caches nothing.
    pub fn only(store: &'a Store, body: u32, wanted: &'a dyn Fn(u32) -> bool) -> Probe<Self> {
        let collider = &store.colliders[body];
        let filter = collider.obstacles();
        Probe(Self { store, body, collider, filter, wanted: Some(wanted), gathered: &[], reach: -1.0 })
    }
}

impl Surroundings for Nearby<'_> {
    #[inline]
    fn hulls(&self) -> impl Iterator<Item = &Hull> {
        self.store.pieces_from(self.collider.first_piece).map(|piece| &piece.hull)
    }

    #[inline]
    fn bounds(&self) -> (DVec2, DVec2) {
        self.collider.bounds
    }

    #[inline]
    fn obstacle(&self, id: u32) -> Obstacle<'_> {
        let piece = self.store.piece(id);
        let firmness = match piece.kind {
            kind::MOVER => Firmness::Mover,
            kind::DYNAMIC => Firmness::Loose,
            _ => Firmness::Wall,
        };
        Obstacle {
            hull: &piece.hull,
            position: piece.position,
            one_way: piece.is_one_way.then_some(piece.top),
            firmness,
            padding: if piece.is_thin && self.store.pieces_of(self.body).nth(1).is_some() {
                LINE_PADDING
            } else {
                0.0
            },
        }
    }

    #[inline(always)]
    fn gathered(&self, from: DVec2, direction: DVec2, length: f64) -> Option<&[u32]> {
        let start = from - self.collider.position;
        let within_reach = |offset: DVec2| offset.length_squared() <= self.reach * self.reach.abs();
        (within_reach(start) & within_reach(start + direction * length)).then_some(self.gathered)
    }

    fn search(&self, from: DVec2, direction: DVec2, mut length: f64, visit: &mut dyn FnMut(u32) -> f64) {
        let bounds = (from + self.collider.bounds.0, self.collider.bounds.1 + GRAZE + LINE_PADDING);
        self.store.along(self.filter, bounds, direction, length, |id| {
            let owner = self.store.piece(id).owner;
            if owner != self.body && self.wanted.is_none_or(|wanted| wanted(owner)) {
                length = visit(id);
            }
            length
        });
    }
}
