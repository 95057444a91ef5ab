//! The layout cache for containers. A change to a node that the cache depends on marks that node dirty, and the affected
//! entries are invalidated before the next read.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::NodeId;
use crate::line_layout::LineLayout;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum LayoutDependency {
    #[default]
    None,
    /// The cache depends on everything about the node except its position.
    Settings,
    Position,
}

/// How far a change to a node reaches. Each kind includes those before it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum LayoutChange {
    /// To the containers above it, as when it is hidden.
    InParent,
    /// To its own size, or the places of its children.
    Itself,
    /// To all below it, as a font does.
    Subtree,
}

#[derive(Default)]
pub(crate) struct LayoutCache {
    /// The size of each container's contents, for each of the last few widths that it was offered.
    pub sizes: FxHashMap<NodeId, Vec<(Option<f64>, DVec2)>>,
    /// The layout of each row, column or grid, likewise.
    pub lines: FxHashMap<NodeId, Vec<LineLayout>>,
    /// The dirty list: dependencies that have changed.
    pub dirty: Vec<(NodeId, LayoutChange)>,
    /// Indexed by node slot. Every ancestor of a dependency is a dependency too.
    dependencies: Vec<LayoutDependency>,
    /// The slots that have been given one since the cache was cleared.
    dependency_slots: Vec<usize>,
}

/// A copy of a tree starts with an empty cache, so that snapshots stay small.
impl Clone for LayoutCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LayoutCache {
    #[inline(always)]
    fn dependency(&self, id: NodeId) -> LayoutDependency {
        self.dependencies.get(id.index()).copied().unwrap_or_default()
    }

    #[inline(always)]
    pub fn mark(&mut self, id: NodeId, change: LayoutChange) {
        if self.dependency(id) != LayoutDependency::None {
            self.mark_dirty(id, change);
        }
    }

    #[inline(always)]
    pub fn mark_moved(&mut self, id: NodeId) {
        if self.dependency(id) == LayoutDependency::Position {
            self.mark_dirty(id, LayoutChange::InParent);
        }
    }

    #[cold]
    fn mark_dirty(&mut self, id: NodeId, change: LayoutChange) {
        if self.dirty.len() > self.budget() {
            self.clear();
        } else if self.dirty.last() != Some(&(id, change)) {
            self.dirty.push((id, change));
        }
    }

    /// Beyond this many steps of invalidation, it is quicker to clear the whole cache.
    pub fn budget(&self) -> usize {
        2 * self.dependency_slots.len()
    }

    #[cold]
    pub fn clear(&mut self) {
        self.dependency_slots.drain(..).for_each(|slot| self.dependencies[slot] = LayoutDependency::None);
        (self.sizes, self.lines, self.dirty) = Default::default();
    }

    pub fn forget(&mut self, id: NodeId) {
        self.sizes.remove(&id);
        self.lines.remove(&id);
    }

    pub fn add_dependency(&mut self, id: NodeId, reliance: LayoutDependency) {
        let before = self.dependency(id);
        if before < reliance {
            self.dependencies.resize(self.dependencies.len().max(id.index() + 1), LayoutDependency::None);
            self.dependencies[id.index()] = reliance;
        }
        self.dependency_slots.extend((before == LayoutDependency::None).then_some(id.index()));
    }
}
