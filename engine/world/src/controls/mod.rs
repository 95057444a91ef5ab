//! The UI (GUI) controls: layout, hit testing, focus and input.

mod fingers;
mod hit_test;
mod layout;
mod layout_cache;
mod menus;
mod navigation;
#[cfg(test)]
mod tests;
mod text;

pub use menus::{MenuSignal, Menus};

use crate::{Control, NodeId, NodeType, Tree};

impl Tree {
    /// `None` for a node of another type.
    #[inline]
    pub(crate) fn as_control(&self, id: NodeId) -> Option<&Control> {
        self.node_data(id).control()
    }

    /// Panics if the node is not a control.
    pub(crate) fn control(&self, id: NodeId) -> &Control {
        self.as_control(id).expect("the caller knows the node's type")
    }

    pub(crate) fn control_mut(&mut self, id: NodeId) -> &mut Control {
        self.node_data_mut(id).control_mut().expect("the caller knows the node's type")
    }

    pub(crate) fn is_shown(&self, id: NodeId) -> bool {
        self.ancestry(id).all(|id| self.visible(id))
    }

    /// Whether a button or slider is in the game, visible and enabled. `id` may be stale.
    fn is_usable(&self, id: NodeId) -> bool {
        self.is_in_game(id) && !self.control(id).disabled && self.is_shown(id)
    }

    /// The nodes that can have the focus.
    fn buttons_and_sliders(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.listed(NodeType::Button).chain(self.listed(NodeType::Slider))
    }

    fn touch_controls(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.listed(NodeType::TouchStick).chain(self.listed(NodeType::TouchButton))
    }

    pub(crate) fn has_focus(&self, id: NodeId) -> bool {
        self.control(id).focused && self.is_usable(id)
    }

    /// The controls that have been given the focus, even if they are hidden or disabled.
    fn focus_claims(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.claims(NodeType::Button).chain(self.claims(NodeType::Slider)).map(|(_, id)| id)
    }

    /// Gives the focus to a button or slider, or to none.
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
            self.edit_claim(id, |tree| tree.control_mut(id).focused = claims);
        }
    }

    /// The button or slider that has the focus.
    pub fn focused_control(&self) -> Option<NodeId> {
        self.focus_claims().find(|&id| self.has_focus(id))
    }
}

impl NodeType {
    /// Whether it is interactive: the player operates it with the focus or the pointer.
    pub fn takes_focus(self) -> bool {
        matches!(self, Self::Button | Self::Slider)
    }

    pub(crate) fn is_touch_control(self) -> bool {
        matches!(self, Self::TouchStick | Self::TouchButton)
    }
}
