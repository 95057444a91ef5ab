//! The layout cache for rows, columns and panels. A change to a node that the cache depends on marks that node dirty,
//! and the affected entries are invalidated before the next read.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::NodeId;
use crate::line::Line;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Reliance {
    #[default]
    None,
    /// The cache depends on everything about the node except its position.
    Settings,
    Position,
}

#[derive(Default)]
pub(crate) struct KnownLayout {
    /// Each container's preferred size, with the width that it was offered.
    pub sizes: FxHashMap<NodeId, (Option<f64>, DVec2)>,
    /// The layout of each row or column. A panel may measure it at one width and place it at another, so there can be
    /// two.
    pub lines: FxHashMap<NodeId, Vec<Line>>,
    /// The dirty list: dependencies that have changed.
    pub changed: Vec<NodeId>,
    /// Indexed by node slot. Every ancestor of a dependency is a dependency too.
    reliances: Vec<Reliance>,
    /// The slots whose dependency is not `None`.
    relied_on: Vec<usize>,
}

/// A copy of a tree starts with an empty cache, so that snapshots stay small.
impl Clone for KnownLayout {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl KnownLayout {
    #[inline(always)]
    fn reliance(&self, id: NodeId) -> Reliance {
        self.reliances.get(id.index()).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn note_change(&mut self, id: NodeId) {
        if self.reliance(id) != Reliance::None {
            self.note(id);
        }
    }

    #[inline(always)]
    pub fn note_move(&mut self, id: NodeId) {
        if self.reliance(id) == Reliance::Position {
            self.note(id);
        }
    }

    #[cold]
    fn note(&mut self, id: NodeId) {
        if self.changed.len() > self.relied_on.len() {
            self.forget();
        } else if self.changed.last() != Some(&id) {
            self.changed.push(id);
        }
    }

    /// How many nodes the cache depends on.
    pub fn extent(&self) -> usize {
        self.relied_on.len()
    }

    #[cold]
    pub fn forget(&mut self) {
        self.relied_on.drain(..).for_each(|slot| self.reliances[slot] = Reliance::None);
        (self.sizes, self.lines, self.changed) = Default::default();
    }

    /// Returns whether the node is a new dependency.
    pub fn rely_on(&mut self, id: NodeId, reliance: Reliance) -> bool {
        let before = self.reliance(id);
        if before < reliance {
            self.reliances.resize(self.reliances.len().max(id.index() + 1), Reliance::None);
            self.reliances[id.index()] = reliance;
        }
        self.relied_on.extend((before == Reliance::None).then_some(id.index()));
        before == Reliance::None
    }
}
