//! A cache of the global transforms of parent nodes, so that finding a node's global position need not climb the tree.

use glam::DAffine2;

use crate::NodeId;

/// A move invalidates every entry at the node's depth and deeper. One epoch for each depth makes that take constant
/// time.
#[derive(Default)]
pub(super) struct Globals {
    /// Indexed by node slot.
    known: Vec<Known>,
    /// For each depth, the epoch whose entries are valid. Entries at greater depths are all invalid.
    eras: Vec<u64>,
    last_era: u64,
    /// Scratch memory for the ancestors that are not cached.
    line: Vec<NodeId>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Known {
    id: NodeId,
    era: u64,
    transform: DAffine2,
}

/// Most copies of a tree are snapshots that are never used, so a copy starts with an empty cache.
impl Clone for Globals {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Globals {
    #[inline(always)]
    pub fn get(&self, id: NodeId, depth: usize) -> Option<&DAffine2> {
        let (&era, known) = (self.eras.get(depth)?, self.known.get(id.index())?);
        (known.era == era && known.id == id).then_some(&known.transform)
    }

    /// If the node is not cached then none of its descendants is, and there is nothing to invalidate.
    #[inline(always)]
    pub fn note_moved(&mut self, id: NodeId, depth: usize) {
        if self.get(id, depth).is_some() {
            self.eras.truncate(depth);
        }
    }

    pub fn forget_all(&mut self) {
        self.eras.clear();
    }

    /// Computes and caches the transform of the first node of `ancestry`, which is at `depth`. It always multiplies
    /// from the top down, so the rounding does not depend on what was cached.
    pub fn work_out(
        &mut self,
        ancestry: impl Iterator<Item = NodeId>,
        depth: usize,
        local: impl Fn(NodeId) -> DAffine2,
    ) -> DAffine2 {
        let mut transform = DAffine2::IDENTITY;
        for ancestor in ancestry {
            if let Some(&known) = self.get(ancestor, depth - self.line.len()) {
                transform = known;
                break;
            }
            self.line.push(ancestor);
        }
        if self.eras.len() <= depth {
            self.last_era += 1;
            self.eras.resize(depth + 1, self.last_era);
        }
        while let Some(id) = self.line.pop() {
            transform *= local(id);
            if self.known.len() <= id.index() {
                self.known.resize(id.index() + 1, Known { id, era: 0, transform });
            }
            self.known[id.index()] = Known { id, era: self.eras[depth - self.line.len()], transform };
        }
        transform
    }
}
