//! Has the processor fetch what the next moves will need while this one is worked out. In a large world a
//! move otherwise spends much of its time waiting for memory.
//!
//! Bodies that were made in a row have their numbers in a row, and move in that order. Where they do not,
//! this is in vain and harmless.

use std::slice::from_ref;

use prefetch_index::prefetch_index;

use super::piece::kind;
use super::store::{Collider, Store};
use crate::collision::{Filter, Region};
use crate::{CharacterMover, Tree};

/// With fewer bodies than this, the processor's caches hold them all.
const MANY_BODIES: u32 = 16_384;
/// Pixels around a mover that a usual move searches.
const USUAL_REACH: f64 = 8.0;

impl Store {
    #[inline]
    pub(super) fn look_ahead(&self, tree: &Tree, body: u32) {
        if self.colliders.get(MANY_BODIES).is_some() {
            self.fetch_after(tree, body);
        }
    }

    /// Each step reads what the step for a later body fetched a few moves ago.
    #[inline(never)]
    fn fetch_after(&self, tree: &Tree, body: u32) {
        if let Some(collider) = self.colliders.get(body + 6) {
            prefetch(&collider.position);
            prefetch(&collider.node);
        }
        if let Some(collider) = self.colliders.get(body + 4) {
            self.grid.expect(collider.obstacles(), surroundings(collider));
            if let Some(piece) = self.pieces.get(collider.first_piece) {
                prefetch(&piece.hull);
                prefetch(&piece.next);
                prefetch(&piece.top);
            }
            collider.node.inspect(|&node| tree.expect(node));
        }
        if let Some(collider) = self.colliders.get(body + 2) {
            // Walls seldom crowd a cell.
            if collider.mask & collider.group.layers != 0 {
                self.grid.expect_overflow(
                    Filter { kinds: kind::MOVER, ..collider.obstacles() },
                    surroundings(collider),
                );
            }
            if let Some(mover) = collider.node.and_then(|node| tree.data::<CharacterMover>(node)) {
                prefetch(&mover.velocity);
                prefetch(&mover.corner_nudge);
                prefetch(&mover.last_move.contacts);
                prefetch(&mover.last_move.on_wall);
            }
        }
    }
}

#[inline]
fn surroundings(collider: &Collider) -> Region {
    Region::around(collider.position + collider.bounds.0, collider.bounds.1 + USUAL_REACH)
}

#[inline(always)]
fn prefetch<T>(value: &T) {
    prefetch_index(from_ref(value), 0);
}
