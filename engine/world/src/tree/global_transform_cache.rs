//! Transform propagation: parents' global transforms are cached, so that a global position need not climb the tree.

use glam::DAffine2;

use crate::NodeId;

/// A move invalidates every entry at the node's depth and deeper. One epoch for each depth makes that take constant
/// time.
#[derive(Default)]
pub(super) struct GlobalTransformCache {
    /// Indexed by node slot.
    entries: Vec<CachedTransform>,
    /// For each depth, the epoch whose entries are valid. Entries at greater depths are all invalid.
    epochs: Vec<u64>,
    last_epoch: u64,
    /// Scratch memory for the ancestors that are not cached.
    uncached: Vec<NodeId>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct CachedTransform {
    id: NodeId,
    epoch: u64,
    transform: DAffine2,
}

/// Most copies of a tree are snapshots that are never used, so a copy starts with an empty cache.
impl Clone for GlobalTransformCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl GlobalTransformCache {
    #[inline(always)]
    pub fn get(&self, id: NodeId, depth: usize) -> Option<&DAffine2> {
        let (&era, known) = (self.epochs.get(depth)?, self.entries.get(id.index())?);
        (known.epoch == era && known.id == id).then_some(&known.transform)
    }

    /// If the node is not cached then none of its descendants is, and there is nothing to invalidate.
    #[inline(always)]
    pub fn invalidate(&mut self, id: NodeId, depth: usize) {
        if self.get(id, depth).is_some() {
            self.epochs.truncate(depth);
        }
    }

    pub fn clear(&mut self) {
        self.epochs.clear();
    }

    /// Computes and caches the transform of the first node of `ancestry`, which is at `depth`. It always multiplies
    /// from the top down, so the rounding does not depend on what was cached. It gives `None` at or below a control,
    /// whose place depends on layout and is never cached.
    pub fn compute(
        &mut self,
        ancestry: impl Iterator<Item = NodeId>,
        depth: usize,
        local: impl Fn(NodeId) -> DAffine2,
        is_control: impl Fn(NodeId) -> bool,
    ) -> Option<DAffine2> {
        let mut transform = DAffine2::IDENTITY;
        for ancestor in ancestry {
            if let Some(&known) = self.get(ancestor, depth - self.uncached.len()) {
                transform = known;
                break;
            }
            if is_control(ancestor) {
                self.uncached.clear();
                return None;
            }
            self.uncached.push(ancestor);
        }
        if self.epochs.len() <= depth {
            self.last_epoch += 1;
            self.epochs.resize(depth + 1, self.last_epoch);
        }
        while let Some(id) = self.uncached.pop() {
            transform *= local(id);
            if self.entries.len() <= id.index() {
                self.entries.resize(id.index() + 1, CachedTransform { id, epoch: 0, transform });
            }
            self.entries[id.index()] =
                CachedTransform { id, epoch: self.epochs[depth - self.uncached.len()], transform };
        }
        Some(transform)
    }
}
