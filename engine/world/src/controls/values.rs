//! What a press or a direction does to each type of control, and the value that it then signals.

use glam::DVec2;

use super::menus::Menus;
use super::signals::MenuSignal;
use crate::nodes::{Checkbox, Dropdown, Tabs, TextInput};
use crate::{NodeId, NodeType, Tree, Value};

/// In pixels: how far a key or a notch of the wheel scrolls.
pub(super) const SCROLL_STEP: f64 = 48.0;

impl Tree {
    /// What a control's `changed` signal carries.
    pub(crate) fn value_of(&self, id: NodeId) -> Value {
        let index = |index: Option<usize>| index.map_or(-1, |index| index as i64).into();
        match self.node_type(id) {
            NodeType::Checkbox => self.get::<Checkbox>(id).checked.into(),
            NodeType::Dropdown => index(self.get::<Dropdown>(id).selection().map(|it| it.0)),
            NodeType::Tabs => index(self.open_page(id).map(|it| it.0)),
            NodeType::TextInput => self.get::<TextInput>(id).text.clone().into(),
            NodeType::Scroll => self.scroll_of(id).offset.into(),
            _ => self.control(id).range.value().into(),
        }
    }

    /// The page after the open one, or before it.
    fn next_page(&self, id: NodeId, is_forward: bool) -> Option<usize> {
        let (open, mut indices) = (self.open_page(id)?.0, self.pages(id).map(|(index, _)| index));
        if is_forward {
            indices.find(|&index| index > open)
        } else {
            indices.take_while(|&index| index < open).last()
        }
    }

    /// Whether a direction works the control itself, and so does not move the focus.
    pub(super) fn is_stepped_by(&self, id: NodeId, direction: DVec2) -> bool {
        match self.node_type(id) {
            NodeType::Slider | NodeType::Tabs => direction.x != 0.0,
            NodeType::Scroll => {
                let view = self.scroll_of(id);
                (view.offset + direction).max(DVec2::ZERO).min(view.range) != view.offset
            }
            _ => false,
        }
    }
}

impl Menus {
    /// Makes a change for the player, which is signalled once in a tick if it has changed the value.
    pub(super) fn change(&mut self, tree: &mut Tree, id: NodeId, edit: impl FnOnce(&mut Tree)) {
        let before = tree.value_of(id);
        edit(tree);
        if tree.value_of(id) != before {
            self.signal_change(id);
        }
    }

    pub(super) fn signal_change(&mut self, id: NodeId) {
        if !self.signals.contains(&MenuSignal::Changed(id)) {
            self.signals.push(MenuSignal::Changed(id));
        }
    }

    pub(super) fn step(&mut self, tree: &mut Tree, id: NodeId, direction: DVec2) {
        self.change(tree, id, |tree| match tree.node_type(id) {
            NodeType::Slider => {
                tree.control_mut(id).range.unclamped = tree.control(id).range.stepped(direction.x)
            }
            NodeType::Scroll => _ = tree.scroll_by(id, direction * SCROLL_STEP),
            _ => tree
                .next_page(id, direction.x > 0.0)
                .into_iter()
                .for_each(|page| tree.get_mut::<Tabs>(id).selected = page as i64),
        });
    }

    /// A click, or `ui_accept`. Returns whether the control has a use for it.
    pub(super) fn activate(&mut self, tree: &mut Tree, id: NodeId) -> bool {
        match tree.node_type(id) {
            NodeType::Button if self.press_in_popup(tree, id) => {}
            NodeType::Button => self.signals.push(MenuSignal::Pressed(id)),
            NodeType::Checkbox => self.change(tree, id, |tree| tree.get_mut::<Checkbox>(id).checked ^= true),
            NodeType::Dropdown => self.open_options(tree, id),
            NodeType::TextInput => self.open_keyboard(tree, id),
            _ => return false,
        }
        true
    }

    /// The left button has gone down on a control, or is being held after that. `at` is in the control's space.
    pub(super) fn point_at(&mut self, tree: &mut Tree, id: NodeId, at: DVec2, is_new: bool) {
        match tree.node_type(id) {
            NodeType::Slider => {
                let frame = tree.layout_rect(id);
                let ratio = (at.x - frame.knob_radius()) / (frame.size.x - 2.0 * frame.knob_radius());
                let value = tree.control(id).range.at_ratio(ratio.clamp(0.0, 1.0));
                if ratio.is_finite() && value != tree.control(id).range.value() {
                    self.change(tree, id, |tree| tree.control_mut(id).range.unclamped = value);
                }
            }
            NodeType::Tabs if is_new => {
                let page =
                    tree.tab_strip(id).0.iter().rfind(|tab| tab.bounds.low.x <= at.x).map(|tab| tab.index);
                page.inspect(|&page| {
                    self.change(tree, id, |tree| tree.get_mut::<Tabs>(id).selected = page as i64)
                });
            }
            NodeType::TextInput => self.point_at_text(tree, id, at.x, is_new),
            _ => {}
        }
    }
}
