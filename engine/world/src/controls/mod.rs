//! The UI (GUI) controls: layout, hit testing, focus and input.

mod fingers;
mod focus;
mod hit_test;
mod layout;
mod layout_cache;
mod lines;
mod measure;
mod menus;
mod navigation;
mod panning;
mod pointer;
mod popups;
mod scroll_view;
mod signals;
mod tabs;
#[cfg(test)]
mod tests;
mod text;
#[cfg(test)]
mod tooltip_tests;
mod tooltips;
mod typing;
mod values;

pub use menus::Menus;
pub use signals::MenuSignal;
pub use typing::TextFocus;

use crate::nodes::PointerListening;
use crate::{Area, BuiltInSignal, ControlData, NodeId, NodeType, Tree};

impl Tree {
    /// `None` for a node of another type.
    #[inline]
    pub(crate) fn as_control(&self, id: NodeId) -> Option<&ControlData> {
        self.node_data(id).control()
    }

    /// Panics if the node is not a control.
    pub(crate) fn control(&self, id: NodeId) -> &ControlData {
        self.as_control(id).expect("the caller knows the node's type")
    }

    pub(crate) fn control_mut(&mut self, id: NodeId) -> &mut ControlData {
        self.node_data_mut(id).control_mut().expect("the caller knows the node's type")
    }

    pub(crate) fn control_added(&mut self, id: NodeId) {
        if self.is_pointer_target(id) || self.node_type(id).is_touch_control() {
            self.mark_pointer_target(id);
        }
        if self.theme.is_some() {
            self.restyle(id);
        }
    }

    /// Sets one of the flags that a theme's states follow.
    pub(crate) fn set_control_state(
        &mut self,
        id: NodeId,
        flag: fn(&mut ControlData) -> &mut bool,
        is_on: bool,
    ) {
        if std::mem::replace(flag(self.control_mut(id)), is_on) != is_on {
            self.restyle(id);
        }
    }

    pub(crate) fn is_shown(&self, id: NodeId) -> bool {
        self.ancestry(id).all(|id| self.visible(id) && !self.is_closed_page(id))
    }

    /// Whether a control is in the game, shown and enabled. `id` may be stale.
    fn is_usable(&self, id: NodeId) -> bool {
        self.is_in_game(id) && !self.control(id).disabled && self.is_shown(id)
    }

    fn touch_controls(&self) -> impl Iterator<Item = NodeId> + '_ {
        self.listed(NodeType::TouchStick).chain(self.listed(NodeType::TouchButton))
    }

    fn pointer_listening(&self, id: NodeId) -> PointerListening {
        let of_area = || Some(self.data::<Area>(id)?.listening);
        self.as_control(id).map(|control| control.listening).or_else(of_area).unwrap_or_default()
    }

    /// Whether it takes the pointer for itself.
    fn is_interactive(&self, id: NodeId) -> bool {
        self.node_type(id).takes_focus() || self.pointer_listening(id) != PointerListening::None
    }

    fn is_pointer_target(&self, id: NodeId) -> bool {
        self.is_interactive(id)
            || self.node_type(id) == NodeType::Panel
            || self.as_control(id).is_some_and(|control| !control.tooltip.is_empty())
    }

    /// Call it when a script connects to a signal. A label or an area senses the pointer only once it is listened to.
    pub fn note_listener(&mut self, id: NodeId, signal: &str) {
        let is_among = |signals: [BuiltInSignal; 2]| signals.iter().any(|it| it.name == signal);
        let wanted = if is_among([BuiltInSignal::POINTER_PRESSED, BuiltInSignal::POINTER_RELEASED]) {
            PointerListening::Presses
        } else if is_among([BuiltInSignal::POINTER_ENTERED, BuiltInSignal::POINTER_EXITED]) {
            PointerListening::Hover
        } else {
            return;
        };
        if self.alive(id)
            && NodeType::UNDER_POINTER.contains(&self.node_type(id))
            && self.pointer_listening(id) < wanted
        {
            match self.node_type(id) {
                NodeType::Area => self.get_mut::<Area>(id).listening = wanted,
                _ => self.control_mut(id).listening = wanted,
            }
            self.mark_pointer_target(id);
        }
    }
}

impl NodeType {
    /// The types that emit the pointer's signals: areas and all controls. The lists below are its tails.
    pub const UNDER_POINTER: &[Self] = {
        use NodeType::*;
        &[
            Area,
            Screen,
            Control,
            Label,
            Panel,
            Bar,
            Row,
            Column,
            Grid,
            Image,
            Viewport,
            TouchStick,
            TouchButton,
            Button,
            Slider,
            Checkbox,
            Dropdown,
            Tabs,
            TextInput,
            Scroll,
        ]
    };
    pub const CONTROLS: &[Self] = Self::UNDER_POINTER.split_at(1).1;
    /// The types that the player operates with the focus or the pointer. All but the first have a value.
    pub const FOCUSABLE: &[Self] = Self::UNDER_POINTER.split_at(13).1;

    pub fn takes_focus(self) -> bool {
        Self::FOCUSABLE.contains(&self)
    }

    pub(crate) fn is_touch_control(self) -> bool {
        matches!(self, Self::TouchStick | Self::TouchButton)
    }
}
