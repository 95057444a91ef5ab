//! The focus: which control the `ui_*` actions go to, and moving it.

use glam::DVec2;

use super::hit_test::HitTargets;
use super::menus::Menus;
use super::signals::{MenuSignal, transitions};
use crate::{NodeId, NodeType, Tree};

impl Tree {
    pub(crate) fn has_focus(&self, id: NodeId) -> bool {
        self.control(id).focused && self.is_usable(id)
    }

    /// The controls that have been given the focus, even if they are hidden or disabled.
    fn focus_claims(&self) -> impl Iterator<Item = NodeId> + '_ {
        NodeType::FOCUSABLE.iter().flat_map(|&node_type| self.claims(node_type)).map(|(_, id)| id)
    }

    /// Gives the focus to a control that can take it, or to none.
    pub fn set_focus(&mut self, to: Option<NodeId>) {
        for id in self.focus_claims().filter(|&id| Some(id) != to).collect::<Vec<_>>() {
            self.set_focus_claim(id, false);
        }
        let takes_focus = |&id: &NodeId| self.alive(id) && self.node_type(id).takes_focus();
        if let Some(id) = to.filter(takes_focus) {
            self.set_focus_claim(id, true);
        }
    }

    pub(crate) fn set_focus_claim(&mut self, id: NodeId, claims: bool) {
        if self.control(id).focused != claims {
            self.edit_claim(id, |tree| tree.set_control_state(id, |control| &mut control.focused, claims));
        }
    }

    pub fn focused_control(&self) -> Option<NodeId> {
        self.focus_claims().find(|&id| self.has_focus(id))
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct FocusTracker {
    /// The focus as it was last seen. Scripts and new scenes may have moved it since.
    last: Option<NodeId>,
    /// The parent control of the focused one. Navigation resumes in it if that one is hidden, disabled or freed.
    container: Option<NodeId>,
    /// The controls that have signalled `focus_entered`, the innermost first.
    entered: Vec<NodeId>,
    /// The last focus that needs no scrolling into view.
    pub revealed: Option<NodeId>,
}

impl Menus {
    /// The control that has the focus, as scripts see it: that of a popup counts as its owner's.
    pub fn focused_control(&self, tree: &Tree) -> Option<NodeId> {
        tree.focused_control().map(|id| self.popup_owner(tree, id).unwrap_or(id))
    }

    /// Moves the focus, or works the focused control, in a direction. Returns whether a control has consumed it.
    pub(super) fn navigate(&mut self, tree: &mut Tree, direction: DVec2, is_new: bool) -> bool {
        if let Some(id) = self.active_focus(tree) {
            // The wheel may have scrolled it away.
            self.reveal(tree, id);
            if tree.is_stepped_by(id, direction) {
                self.step(tree, id, direction);
                return true;
            }
        }
        let Some(next) = self.next_focus(tree, direction, is_new) else { return false };
        tree.set_focus(Some(next));
        self.tooltip.follow_focus();
        true
    }

    pub(super) fn would_navigate(&mut self, tree: &mut Tree, direction: DVec2) -> bool {
        self.active_focus(tree).is_some_and(|id| tree.is_stepped_by(id, direction))
            || self.next_focus(tree, direction, true).is_some()
    }

    /// With no focus, directions go to the game, unless it is paused or a menu has just lost its focused control.
    fn next_focus(&mut self, tree: &mut Tree, direction: DVec2, is_new: bool) -> Option<NodeId> {
        if let Some(id) = self.active_focus(tree) {
            let targets = HitTargets::new(tree, self.is_paused);
            return targets.named_neighbor(id, direction).or_else(|| targets.neighbor(id, direction, is_new));
        }
        let container = if self.is_paused { Some(tree.top()) } else { self.focus.container };
        container
            .filter(|_| is_new)
            .and_then(|container| HitTargets::new(tree, self.is_paused).first_under(container))
    }

    /// Updates the focus, and returns the focused control unless it is paused.
    pub(super) fn active_focus(&mut self, tree: &mut Tree) -> Option<NodeId> {
        let FocusTracker { last, container, .. } = &mut self.focus;
        let focus = tree.focus_claims().filter(|&id| tree.is_usable(id)).max_by_key(|&id| Some(id) != *last);
        // The focus is not restored if a script has released it, or if its menu has closed.
        let is_given_up = last.is_some_and(|id| tree.is_usable(id));
        *container = match focus {
            Some(id) => tree
                .parent(id)
                .filter(|&id| tree.as_control(id).is_some() && tree.node_type(id) != NodeType::Screen),
            None => container.filter(|&id| !is_given_up && tree.alive(id) && tree.is_shown(id)),
        };
        *last = focus;
        tree.set_focus(focus);
        focus.filter(|&id| self.is_running(tree, id))
    }

    fn reveal(&mut self, tree: &mut Tree, id: NodeId) {
        self.focus.revealed = Some(id);
        tree.scroll_into_view(id).into_iter().for_each(|scroll| self.signal_change(scroll));
    }

    /// Scrolls a new focus into view, and signals where the focus has left and entered.
    pub(super) fn follow_focus(&mut self, tree: &mut Tree) {
        self.active_focus(tree);
        match self.focus.last {
            Some(id) if self.focus.revealed != Some(id) => self.reveal(tree, id),
            last => self.focus.revealed = last,
        }
        let around = self.focused_control(tree).into_iter().flat_map(|id| tree.ancestry(id));
        let entered = around.filter(|&id| tree.as_control(id).is_some()).collect();
        let changes = transitions(&mut self.focus.entered, entered);
        self.signals.extend(changes.into_iter().map(|(id, has_entered)| MenuSignal::Focus(id, has_entered)));
    }
}
