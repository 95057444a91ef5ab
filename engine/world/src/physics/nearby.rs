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
    body_data: &'a Collider,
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
        scratch: &'a mut Vec<u32>,
    ) -> Probe<Self> {
        let body_data = &store.colliders[body];
        let (filter, reach) = (body_data.obstacles(), (motion.length() + more).min(MAX_REACH) + GRAZE);
        // This is an upper bound of `reach`, so that the query need not wait for a square root.
        let margin = (motion.abs().element_sum() + more).min(MAX_REACH) + GRAZE * 2.0 + LINE_PADDING;
        let region = Region::around(body_data.position + body_data.bounds.0, body_data.bounds.1 + margin);
        let listed = store.list(filter, region, scratch);
        let around = Hull::rounded_box(body_data.bounds.0, body_data.bounds.1, 0.0);
        let only_collider =
            store.pieces.get(body_data.first_collider).filter(|collider| collider.next == NONE);
        let hull = only_collider.map_or(&around, |collider| &collider.hull);
        let mut count = 0;
        for index in 0..listed.len() {
            let collider = store.piece(listed[index]);
            listed[count] = listed[index];
            count += usize::from(
                (collider.owner != body)
                    & collider.against(hull, body_data.position).may_be_within(reach + GRAZE + LINE_PADDING),
            );
        }
        Probe(Self { store, body, body_data, filter, wanted: None, gathered: &listed[..count], reach })
    }

    /// Whether the move given to `gather` has no obstacle within reach.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.gathered.is_empty() && self.reach < MAX_REACH
    }

    /// Considers only the bodies that pass a filter, and caches nothing.
    pub fn only(store: &'a Store, body: u32, wanted: &'a dyn Fn(u32) -> bool) -> Probe<Self> {
        let body_data = &store.colliders[body];
        let filter = body_data.obstacles();
        Probe(Self { store, body, body_data, filter, wanted: Some(wanted), gathered: &[], reach: -1.0 })
    }
}

impl Surroundings for Nearby<'_> {
    #[inline]
    fn hulls(&self) -> impl Iterator<Item = &Hull> {
        self.store.pieces_from(self.body_data.first_collider).map(|collider| &collider.hull)
    }

    #[inline]
    fn bounds(&self) -> (DVec2, DVec2) {
        self.body_data.bounds
    }

    #[inline]
    fn obstacle(&self, id: u32) -> Obstacle<'_> {
        let collider = self.store.piece(id);
        let firmness = match collider.kind {
            kind::MOVER => Firmness::Mover,
            kind::DYNAMIC => Firmness::Loose,
            _ => Firmness::Wall,
        };
        Obstacle {
            hull: &collider.hull,
            position: collider.position,
            one_way: collider.is_one_way.then_some(collider.top),
            firmness,
            padding: if collider.is_thin && self.store.pieces_of(self.body).nth(1).is_some() {
                LINE_PADDING
            } else {
                0.0
            },
        }
    }

    #[inline(always)]
    fn gathered(&self, from: DVec2, direction: DVec2, length: f64) -> Option<&[u32]> {
        let start = from - self.body_data.position;
        let within_reach = |offset: DVec2| offset.length_squared() <= self.reach * self.reach.abs();
        (within_reach(start) & within_reach(start + direction * length)).then_some(self.gathered)
    }

    fn search(&self, from: DVec2, direction: DVec2, mut length: f64, visit: &mut dyn FnMut(u32) -> f64) {
        let bounds = (from + self.body_data.bounds.0, self.body_data.bounds.1 + GRAZE + LINE_PADDING);
        self.store.along(self.filter, bounds, direction, length, |id| {
            let owner = self.store.piece(id).owner;
            if owner != self.body && self.wanted.is_none_or(|wanted| wanted(owner)) {
                length = visit(id);
            }
            length
        });
    }
}
