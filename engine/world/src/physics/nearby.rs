//! The broad phase for one mover's move: finds and caches the obstacles near it.

use glam::DVec2;

use super::collider::{NONE, kind};
use super::store::{Body, BodyStore};
use crate::collision::{CollisionFilter, GridAabb, Hull, LINEAR_SLOP};
use crate::mover::{Obstacle, ObstacleKind, ObstacleQuery, OverlapCause, ShapeCaster};

/// The greatest distance within which obstacles are cached, in pixels. A longer sweep queries along its path, which
/// covers a far smaller area than a square around the mover.
const MAX_GATHER_DISTANCE: f64 = 48.0;

/// A mover with several colliders stays this far from a line, in pixels. The line could otherwise slip into the seam
/// between two of them.
pub(super) const LINE_MARGIN: f64 = LINEAR_SLOP * 2.0;

pub(super) struct NearbyObstacles<'a> {
    store: &'a BodyStore,
    body: u32,
    body_data: &'a Body,
    filter: CollisionFilter,
    /// Filters the obstacles by their body's id.
    body_filter: Option<&'a dyn Fn(u32) -> bool>,
    /// Every obstacle that the mover can touch within `reach` of where it is.
    gathered: &'a [u32],
    reach: f64,
}

impl Body {
    #[inline]
    pub(super) fn overlap_cause(&self) -> OverlapCause {
        if self.is_crushed { OverlapCause::Crushed } else { OverlapCause::Placed }
    }

    /// The filter for the colliders that can block this body.
    #[inline]
    pub(super) fn obstacle_filter(&self) -> CollisionFilter {
        CollisionFilter { layers: self.mask, kinds: kind::SOLID }
    }
}

/// Moves the colliders that no joint hides from a body to the front, and returns how many they are.
#[cold]
fn without_ignored(store: &BodyStore, body: u32, colliders: &mut [u32]) -> usize {
    let mut count = 0;
    for index in 0..colliders.len() {
        colliders[count] = colliders[index];
        count += usize::from(!store.is_ignored([body, store.collider(colliders[index]).owner]));
    }
    count
}

impl<'a> NearbyObstacles<'a> {
    /// Queries the broad phase once for all the sweeps of a move by `motion`, slides included, and then at most
    /// `more` pixels further.
    #[inline(always)]
    pub fn gather(
        store: &'a BodyStore,
        body: u32,
        motion: DVec2,
        more: f64,
        scratch: &'a mut Vec<u32>,
    ) -> ShapeCaster<Self> {
        let body_data = &store.bodies[body];
        let (filter, reach) =
            (body_data.obstacle_filter(), (motion.length() + more).min(MAX_GATHER_DISTANCE) + LINEAR_SLOP);
        // This is an upper bound of `reach`, so that the query need not wait for a square root.
        let margin =
            (motion.abs().element_sum() + more).min(MAX_GATHER_DISTANCE) + LINEAR_SLOP * 2.0 + LINE_MARGIN;
        let region =
            GridAabb::from_center(body_data.position + body_data.bounds.0, body_data.bounds.1 + margin);
        let listed = store.query_into(filter, region, scratch);
        let around = Hull::rounded_box(body_data.bounds.0, body_data.bounds.1, 0.0);
        let only_collider =
            store.colliders.get(body_data.first_collider).filter(|collider| collider.next == NONE);
        let hull = only_collider.map_or(&around, |collider| &collider.hull);
        let mut count = 0;
        for index in 0..listed.len() {
            let collider = store.collider(listed[index]);
            listed[count] = listed[index];
            count += usize::from(
                (collider.owner != body)
                    & collider
                        .pair_with(hull, body_data.position)
                        .may_be_within(reach + LINEAR_SLOP + LINE_MARGIN),
            );
        }
        if body_data.is_jointed {
            count = without_ignored(store, body, &mut listed[..count]);
        }
        ShapeCaster(Self {
            store,
            body,
            body_data,
            filter,
            body_filter: None,
            gathered: &listed[..count],
            reach,
        })
    }

    /// Whether the move given to `gather` has no obstacle within reach.
    #[inline]
    pub fn is_clear(&self) -> bool {
        self.gathered.is_empty() && self.reach < MAX_GATHER_DISTANCE
    }

    /// Considers only the bodies that pass a filter, and caches nothing.
    pub fn filtered(store: &'a BodyStore, body: u32, wanted: &'a dyn Fn(u32) -> bool) -> ShapeCaster<Self> {
        let body_data = &store.bodies[body];
        let filter = body_data.obstacle_filter();
        ShapeCaster(Self {
            store,
            body,
            body_data,
            filter,
            body_filter: Some(wanted),
            gathered: &[],
            reach: -1.0,
        })
    }
}

impl ObstacleQuery for NearbyObstacles<'_> {
    #[inline]
    fn hulls(&self) -> impl Iterator<Item = &Hull> {
        self.store.colliders_from(self.body_data.first_collider).map(|collider| &collider.hull)
    }

    #[inline]
    fn bounds(&self) -> (DVec2, DVec2) {
        self.body_data.bounds
    }

    #[inline(always)]
    fn obstacle(&self, id: u32) -> Obstacle<'_> {
        let collider = self.store.collider(id);
        let firmness = match collider.kind {
            kind::MOVER => ObstacleKind::Mover,
            kind::DYNAMIC => ObstacleKind::Dynamic,
            _ => ObstacleKind::Wall,
        };
        Obstacle {
            hull: &collider.hull,
            position: collider.position,
            one_way: collider.is_one_way.then_some(collider.one_way_normal),
            kind: firmness,
            margin: if collider.is_thin && self.store.colliders_of(self.body).nth(1).is_some() {
                LINE_MARGIN
            } else {
                0.0
            },
        }
    }

    #[inline(always)]
    fn cached_candidates(&self, from: DVec2, direction: DVec2, length: f64) -> Option<&[u32]> {
        let start = from - self.body_data.position;
        let within_reach = |offset: DVec2| offset.length_squared() <= self.reach * self.reach.abs();
        (within_reach(start) & within_reach(start + direction * length)).then_some(self.gathered)
    }

    fn query(&self, from: DVec2, direction: DVec2, mut length: f64, visit: &mut dyn FnMut(u32) -> f64) {
        let bounds = (from + self.body_data.bounds.0, self.body_data.bounds.1 + LINEAR_SLOP + LINE_MARGIN);
        self.store.query_sweep(self.filter, bounds, direction, length, |id| {
            let owner = self.store.collider(id).owner;
            if owner != self.body
                && !self.store.is_ignored([self.body, owner])
                && self.body_filter.is_none_or(|wanted| wanted(owner))
            {
                length = visit(id);
            }
            length
        });
    }
}
