//! Invalidation of the layout cache when nodes change.

use std::cell::RefMut;

use crate::tree::{KnownLayout, Reliance};
use crate::{NodeId, Tree};

impl Tree {
    /// The layout cache, after invalidating the entries that changed nodes affect.
    pub(super) fn layout_memory(&self) -> RefMut<'_, KnownLayout> {
        let mut cache = self.known_layout.borrow_mut();
        // Beyond this many visits it is quicker to clear the whole cache.
        let mut budget = 2 * cache.extent();
        while let Some(id) = cache.changed.pop() {
            if !self.forget_around(&mut cache, id, &mut budget) {
                cache.forget();
            }
        }
        cache
    }

    /// Invalidates a control's descendants, which inherit from it, and its ancestors, whose sizes depend on it.
    /// Returns false if the whole cache must be cleared instead.
    fn forget_around(&self, cache: &mut KnownLayout, id: NodeId, budget: &mut usize) -> bool {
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
                lines.retain_mut(|line| line.note_change(child));
            }
        }
        true
    }

    /// Records that the cache depends on a container, its ancestors and its children, hidden ones too.
    pub(super) fn rely_on_family(&self, cache: &mut KnownLayout, container: NodeId, on_children: Reliance) {
        self.ancestry(container).all(|id| cache.rely_on(id, Reliance::Settings));
        for child in self.children(container).filter(|&child| self.as_control(child).is_some()) {
            cache.rely_on(child, on_children);
        }
    }
}
