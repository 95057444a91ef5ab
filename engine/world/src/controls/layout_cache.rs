//! Invalidation of the layout cache when nodes change.

use std::cell::RefMut;

use crate::tree::{LayoutCache, LayoutDependency};
use crate::{NodeId, Tree};

impl Tree {
    /// The layout cache, after invalidating the entries that changed nodes affect.
    pub(super) fn layout_cache(&self) -> RefMut<'_, LayoutCache> {
        let mut cache = self.cached_layout.borrow_mut();
        // Beyond this many visits it is quicker to clear the whole cache.
        let mut budget = 2 * cache.dependency_count();
        while let Some(id) = cache.dirty.pop() {
            if !self.invalidate_layout_around(&mut cache, id, &mut budget) {
                cache.clear();
            }
        }
        cache
    }

    /// Invalidates a control's descendants, which inherit from it, and its ancestors, whose sizes depend on it.
    /// Returns false if the whole cache must be cleared instead.
    fn invalidate_layout_around(&self, cache: &mut LayoutCache, id: NodeId, budget: &mut usize) -> bool {
        if !self.alive(id) || self.as_control(id).is_none() {
            return false;
        }
        for below in self.walk(id) {
            let Some(left) = budget.checked_sub(1) else { return false };
            *budget = left;
            cache.sizes.remove(&below);
            cache.lines.remove(&below);
        }
        for (child, container) in self.ancestry(id).zip(self.ancestry(id).skip(1)) {
            cache.sizes.remove(&container);
            if let Some(lines) = cache.lines.get_mut(&container) {
                lines.retain_mut(|line| line.mark_dirty(child));
            }
        }
        true
    }

    /// Records that the cache depends on a container, its ancestors and its children, hidden ones too.
    pub(super) fn add_layout_dependencies(
        &self,
        cache: &mut LayoutCache,
        container: NodeId,
        on_children: LayoutDependency,
    ) {
        self.ancestry(container).all(|id| cache.add_dependency(id, LayoutDependency::Settings));
        for child in self.children(container).filter(|&child| self.as_control(child).is_some()) {
            cache.add_dependency(child, on_children);
        }
    }
}
