//! Reading the layout cache, and invalidating it when nodes change.

use std::cell::RefMut;

use glam::DVec2;

use crate::tree::{LayoutCache, LayoutChange, LayoutDependency};
use crate::{NodeId, Tree};

/// A control is measured at its natural width, at its least, and at those that its containers then offer it.
pub(super) const MAX_CACHED_WIDTHS: usize = 6;

impl Tree {
    /// The layout cache, after invalidating the entries that changed nodes affect.
    pub(super) fn layout_cache(&self) -> RefMut<'_, LayoutCache> {
        let mut cache = self.cached_layout.borrow_mut();
        let mut budget = cache.budget();
        while let Some((id, change)) = cache.dirty.pop() {
            if !self.invalidate_layout(&mut cache, id, change, &mut budget) {
                cache.clear();
            }
        }
        cache
    }

    /// Returns false if the whole cache must be cleared instead.
    fn invalidate_layout(
        &self,
        cache: &mut LayoutCache,
        id: NodeId,
        change: LayoutChange,
        budget: &mut usize,
    ) -> bool {
        if !self.alive(id) {
            cache.forget(id);
            return !self.is_stashed(id);
        }
        match change {
            LayoutChange::InParent => {}
            LayoutChange::Itself => cache.forget(id),
            LayoutChange::Subtree => {
                for below in self.walk(id) {
                    let Some(left) = budget.checked_sub(1) else { return false };
                    *budget = left;
                    cache.forget(below);
                }
            }
        }
        let controls = self.ancestry(id).take_while(|&id| self.as_control(id).is_some());
        for (child, container) in controls.zip(self.ancestry(id).skip(1)) {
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
        self.ancestry(container).for_each(|id| cache.add_dependency(id, LayoutDependency::Settings));
        for child in self.children(container).filter(|&child| self.as_control(child).is_some()) {
            cache.add_dependency(child, on_children);
        }
    }

    /// The size of a control's contents within a width, which `measure` works out unless it is cached.
    pub(super) fn cached_size(
        &self,
        id: NodeId,
        limit: Option<f64>,
        on_children: LayoutDependency,
        measure: impl FnOnce() -> DVec2,
    ) -> DVec2 {
        if let Some(&(_, size)) =
            self.layout_cache().sizes.get(&id).into_iter().flatten().find(|it| it.0 == limit)
        {
            return size;
        }
        let (size, mut cache) = (measure(), self.layout_cache());
        self.add_layout_dependencies(&mut cache, id, on_children);
        let sizes = cache.sizes.entry(id).or_default();
        sizes.truncate(MAX_CACHED_WIDTHS - 1);
        sizes.insert(0, (limit, size));
        size
    }
}
