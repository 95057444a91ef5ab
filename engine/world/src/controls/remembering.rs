//! Keeps what layout has worked out in step with the tree.

use std::cell::RefMut;

use crate::tree::{KnownLayout, Reliance};
use crate::{NodeId, Tree};

impl Tree {
    /// Without what changes have outdated.
    pub(super) fn layout_memory(&self) -> RefMut<'_, KnownLayout> {
        let mut known = self.known_layout.borrow_mut();
        // Beyond this many visits it is quicker to work everything out again.
        let mut budget = 2 * known.extent();
        while let Some(id) = known.changed.pop() {
            if !self.forget_around(&mut known, id, &mut budget) {
                known.forget();
            }
        }
        known
    }

    /// What is below a control inherits from it, and what is above fits round it. Returns false if it gives up.
    fn forget_around(&self, known: &mut KnownLayout, id: NodeId, budget: &mut usize) -> bool {
        if !self.alive(id) || self.as_control(id).is_none() {
            return false;
        }
        for below in self.walk(id) {
            let Some(left) = budget.checked_sub(1) else { return false };
            *budget = left;
            known.sizes.remove(&below);
            known.lines.remove(&below);
        }
        for (child, holder) in self.ancestry(id).zip(self.ancestry(id).skip(1)) {
            known.sizes.remove(&holder);
            if let Some(lines) = known.lines.get_mut(&holder) {
                lines.retain_mut(|line| line.note_change(child));
            }
        }
        true
    }

    /// On a holder, the nodes that it inherits from, and its children, hidden ones too.
    pub(super) fn rely_on_family(&self, known: &mut KnownLayout, holder: NodeId, on_children: Reliance) {
        self.ancestry(holder).all(|id| known.rely_on(id, Reliance::Settings));
        for child in self.children(holder).filter(|&child| self.as_control(child).is_some()) {
            known.rely_on(child, on_children);
        }
    }
}
