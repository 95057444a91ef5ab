//! What layout has worked out for rows, columns and panels. Changes to the nodes that it went by are noted,
//! and what they bear on is forgotten before it is next read.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::NodeId;
use crate::line::Line;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum Reliance {
    #[default]
    None,
    /// On all but its position.
    Settings,
    Position,
}

#[derive(Default)]
pub(crate) struct KnownLayout {
    /// The size that a holder asks for, with the width that it was offered.
    pub sizes: FxHashMap<NodeId, (Option<f64>, DVec2)>,
    /// By row or column. A panel may measure one for one width and place it in another, so there can be two.
    pub lines: FxHashMap<NodeId, Vec<Line>>,
    /// Nodes that are relied on, and have changed since.
    pub changed: Vec<NodeId>,
    /// By slot. What is relied on has all its ancestors relied on.
    reliances: Vec<Reliance>,
    /// The slots in which that is not `None`.
    relied_on: Vec<usize>,
}

/// A copy of a tree works its layout out again, so that snapshots stay small.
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

    /// How many nodes it goes by.
    pub fn extent(&self) -> usize {
        self.relied_on.len()
    }

    #[cold]
    pub fn forget(&mut self) {
        self.relied_on.drain(..).for_each(|slot| self.reliances[slot] = Reliance::None);
        (self.sizes, self.lines, self.changed) = Default::default();
    }

    /// Gives whether it was not relied on before.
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
