//! Remembers the global transforms of parents, so that asking where a node is need not climb the tree.

use glam::DAffine2;

use crate::NodeId;

/// A move forgets all that is known at the node's depth and below, which takes constant time.
#[derive(Default)]
pub(super) struct Globals {
    /// By slot.
    known: Vec<Known>,
    /// By depth, the era whose transforms still hold. None do past its end.
    eras: Vec<u64>,
    last_era: u64,
    /// Scratch memory for the ancestors that are not known.
    line: Vec<NodeId>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Known {
    id: NodeId,
    era: u64,
    transform: DAffine2,
}

/// A copy of a tree is mostly only kept, and works them out again if it is used.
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

    /// Nothing is known below a node that is not known itself.
    #[inline(always)]
    pub fn note_moved(&mut self, id: NodeId, depth: usize) {
        if self.get(id, depth).is_some() {
            self.eras.truncate(depth);
        }
    }

    pub fn forget_all(&mut self) {
        self.eras.clear();
    }

    /// For the node at `depth` that begins `ancestry`. It always multiplies from the top down, so the result
    /// does not depend on what was known.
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
