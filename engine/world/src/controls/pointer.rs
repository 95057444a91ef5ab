//! The pointer on controls and areas: hover, clicks and drags.

use std::mem::take;

use glam::DVec2;

use super::hit_test::HitTargets;
use super::menus::{Menus, PressUse};
use super::signals::{MenuSignal, transitions};
use crate::input::{Binding, MouseButton};
use crate::nodes::PointerListening;
use crate::{ControlData, NodeId, NodeType, Tree};

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    /// `None` until it has first moved.
    pub position: Option<DVec2>,
    has_moved: bool,
    /// The event in hand stands for a finger's.
    pub is_finger: bool,
    /// What has signalled `pointer_entered`, from the front.
    pub over: Vec<NodeId>,
    /// What has signalled `pointer_pressed`, by button.
    pressed: Vec<(Binding, NodeId)>,
    /// The controls that have those flags set.
    hovered: Vec<NodeId>,
    held: Vec<NodeId>,
}

crate::impl_hash!(Pointer { has_moved, is_finger, over, pressed, hovered, held; floats: position });

impl Pointer {
    pub fn move_to(&mut self, point: DVec2) {
        self.has_moved |= self.position.replace(point) != Some(point);
    }
}

impl Menus {
    /// What a press would go to.
    pub(super) fn hit(&self, tree: &Tree) -> Option<NodeId> {
        let point = self.pointer.position.unwrap_or_default();
        HitTargets::at(tree, self.is_paused, point).hit_test(point)
    }

    /// Where the pointer is, in a control's space.
    pub(super) fn pointer_in(&self, tree: &Tree, id: NodeId) -> DVec2 {
        tree.control_to_screen(id).inverse().transform_point2(self.pointer.position.unwrap_or_default())
    }

    fn grabbed(&self) -> Option<NodeId> {
        self.uses().find_map(|used| if let PressUse::Grab(id) = used { Some(id) } else { None })
    }

    pub(super) fn press_pointer(&mut self, tree: &mut Tree, button: MouseButton) -> Option<PressUse> {
        let (hit, is_left) = (self.hit(tree), button == MouseButton::Left);
        self.tooltip.restart();
        if self.popup.as_ref().is_some_and(|popup| Some(popup.shade) == hit) {
            self.close_popup(tree);
            return Some(PressUse::Blocked);
        }
        let is_for_a_control = hit.is_some_and(|id| tree.node_type(id).takes_focus());
        if is_left && !is_for_a_control && self.typing_in(tree).is_some() {
            tree.set_focus(None);
        }
        let hit = hit?;
        if tree.pointer_listening(hit) == PointerListening::Presses {
            self.pointer.pressed.push((Binding::Mouse(button), hit));
            self.signals.push(MenuSignal::Pointer(hit, Binding::Mouse(button), true));
        }
        // An area is part of the game, so a click on it still reaches the actions.
        let focusable = tree.as_control(hit)?.focusable;
        if !is_left || self.begin_pan(tree, hit) || !is_for_a_control || !tree.is_usable(hit) {
            return Some(PressUse::Blocked);
        }
        if focusable && tree.node_type(hit) != NodeType::Scroll {
            self.focus_by_pointer(tree, hit);
        }
        self.point_at(tree, hit, self.pointer_in(tree, hit), true);
        Some(PressUse::Grab(hit))
    }

    /// What is under the pointer must not scroll away from it.
    fn focus_by_pointer(&mut self, tree: &mut Tree, id: NodeId) {
        tree.set_focus(Some(id));
        self.focus.revealed = Some(id);
    }

    pub(super) fn release_pointer(&mut self, tree: &mut Tree, button: MouseButton) {
        if button == MouseButton::Left {
            self.drag(tree);
            let clicked = self.grabbed().filter(|&id| tree.is_usable(id) && self.hit(tree) == Some(id));
            let needs_keyboard = self.pointer.is_finger && !self.has_touch_keyboard;
            if let Some(id) =
                clicked.filter(|&id| needs_keyboard || tree.node_type(id) != NodeType::TextInput)
            {
                self.activate(tree, id);
            }
        }
        self.end_pointer_press(Binding::Mouse(button));
    }

    pub(super) fn end_pointer_press(&mut self, button: Binding) {
        if button == Binding::Mouse(MouseButton::Left) {
            self.pan = self.pan.take().and_then(|pan| pan.released());
        }
        let ended = self.pointer.pressed.extract_if(.., |(pressed, _)| *pressed == button);
        self.signals.extend(ended.map(|(_, id)| MenuSignal::Pointer(id, button, false)));
    }

    fn drag(&mut self, tree: &mut Tree) {
        if self.drag_pan(tree) {
            // The press has turned out to be for scrolling, so it is no click.
            let grabs = self.presses.iter_mut().filter(|press| matches!(press.used, Some(PressUse::Grab(_))));
            grabs.for_each(|press| press.used = Some(PressUse::Blocked));
        } else if let Some(id) = self.grabbed().filter(|&id| tree.is_usable(id)) {
            self.point_at(tree, id, self.pointer_in(tree, id), false);
        }
    }

    pub(super) fn advance_pointer(&mut self, tree: &mut Tree, dt: f64) {
        let has_moved = take(&mut self.pointer.has_moved);
        if has_moved {
            self.drag(tree);
            self.tooltip.follow_pointer();
        }
        self.advance_pan(tree, dt);
        let at = self.pointer.position.map(|point| (HitTargets::at(tree, self.is_paused, point), point));
        let (over, hit) =
            at.map(|(targets, point)| (targets.hovered(), targets.hit_test(point))).unwrap_or_default();
        let (grabbed, is_panning) = (self.grabbed(), self.pan.as_ref().is_some_and(|pan| pan.is_scrolling()));
        let worked = hit.filter(|&id| tree.node_type(id).takes_focus() && tree.is_usable(id));
        // A held control keeps the highlight, unless it lets the pointer through, as a dragged card does.
        let holder = grabbed.filter(|&id| !tree.alive(id) || tree.control(id).blocks_pointer);
        let worked = worked.filter(|&id| holder.is_none_or(|holder| holder == id) && !is_panning);
        // In a menu that has the focus, one highlight serves the pointer and the keys. Typing is begun and ended by a click.
        let is_typed_in = |id| tree.node_type(id) == NodeType::TextInput;
        let followed = worked.filter(|&id| {
            tree.control(id).focusable && !is_typed_in(id) && tree.node_type(id) != NodeType::Scroll
        });
        if let Some(id) = followed
            .filter(|_| has_moved && self.typing_in(tree).is_none() && self.active_focus(tree).is_some())
        {
            self.focus_by_pointer(tree, id);
        }

        let is_plain = |id: &NodeId| tree.alive(*id) && !tree.node_type(*id).takes_focus();
        let hovered = over.iter().copied().filter(is_plain).chain(worked).collect();
        let by_pointer = grabbed.filter(|&id| worked == grabbed || tree.data::<crate::Slider>(id).is_some());
        let by_key =
            self.uses().filter_map(|used| if let PressUse::Accept(id) = used { Some(id) } else { None });
        let held = self
            .pointer
            .pressed
            .iter()
            .map(|&(_, id)| id)
            .filter(is_plain)
            .chain(by_pointer)
            .chain(by_key)
            .collect();
        set_flags(tree, &mut self.pointer.hovered, hovered, |control| &mut control.hovered);
        set_flags(tree, &mut self.pointer.held, held, |control| &mut control.held);
        let changes = transitions(&mut self.pointer.over, over);
        // Entering comes before a press in the same tick, as with a finger.
        self.signals
            .splice(..0, changes.into_iter().map(|(id, has_entered)| MenuSignal::Hover(id, has_entered)));
    }
}

fn set_flags(
    tree: &mut Tree,
    flagged: &mut Vec<NodeId>,
    now: Vec<NodeId>,
    flag: fn(&mut ControlData) -> &mut bool,
) {
    for (id, is_on) in transitions(flagged, now) {
        if (tree.alive(id) || tree.is_stashed(id)) && tree.as_control(id).is_some() {
            tree.set_control_state(id, flag, is_on);
        }
    }
}
