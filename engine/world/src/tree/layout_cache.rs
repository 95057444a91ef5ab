//! The layout cache for rows, columns and panels. A change to a node that the cache depends on marks that node dirty,
//! and the affected entries are invalidated before the next read.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::NodeId;
use crate::stack_layout::StackLayout;

#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) enum LayoutDependency {
    #[default]
    None,
    /// The cache depends on everything about the node except its position.
    Settings,
    Position,
}

#[derive(Default)]
pub(crate) struct LayoutCache {
    /// Each container's preferred size, with the width that it was offered.
    pub sizes: FxHashMap<NodeId, (Option<f64>, DVec2)>,
    /// The layout of each row or column. A panel may measure it at one width and place it at another, so there can be
    /// two.
    pub lines: FxHashMap<NodeId, Vec<StackLayout>>,
    /// The dirty list: dependencies that have changed.
    pub dirty: Vec<NodeId>,
    /// Indexed by node slot. Every ancestor of a dependency is a dependency too.
    dependencies: Vec<LayoutDependency>,
    /// The slots whose dependency is not `None`.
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
    pub fn mark_changed(&mut self, id: NodeId) {
        if self.dependency(id) != LayoutDependency::None {
            self.mark_dirty(id);
        }
    }

    #[inline(always)]
    pub fn mark_moved(&mut self, id: NodeId) {
        if self.dependency(id) == LayoutDependency::Position {
            self.mark_dirty(id);
        }
    }

    #[cold]
    fn mark_dirty(&mut self, id: NodeId) {
        if self.dirty.len() > self.dependency_slots.len() {
            self.clear();
        } else if self.dirty.last() != Some(&id) {
            self.dirty.push(id);
        }
    }

    /// How many nodes the cache depends on.
    pub fn dependency_count(&self) -> usize {
        self.dependency_slots.len()
    }

    #[cold]
    pub fn clear(&mut self) {
        self.dependency_slots.drain(..).for_each(|slot| self.dependencies[slot] = LayoutDependency::None);
        (self.sizes, self.lines, self.dirty) = Default::default();
    }

    /// Returns whether the node is a new dependency.
    pub fn add_dependency(&mut self, id: NodeId, reliance: LayoutDependency) -> bool {
        let before = self.dependency(id);
        if before < reliance {
            self.dependencies.resize(self.dependencies.len().max(id.index() + 1), LayoutDependency::None);
            self.dependencies[id.index()] = reliance;
        }
        self.dependency_slots.extend((before == LayoutDependency::None).then_some(id.index()));
        before == LayoutDependency::None
    }
}
