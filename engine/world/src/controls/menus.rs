//! UI input: routes each press to a control, with key repeat. Controls see a press before actions do, and may consume it.

use std::mem::take;
use std::rc::Rc;

use glam::DVec2;

use super::fingers::Fingers;
use super::focus::FocusTracker;
use super::hit_test::HitTargets;
use super::navigation::DIRECTIONS;
use super::panning::Pan;
use super::pointer::Pointer;
use super::popups::Popup;
use super::signals::MenuSignal;
use super::tooltips::Tooltip;
use super::typing::{EditKey, Typing};
use crate::input::{ActionMap, Binding, Input, InputEvent, Player, is_down};
use crate::{NodeId, NodeType, Tree};

/// Seconds for which a key is held before it repeats, and then between the repeats of a direction and of an edit.
const REPEAT_DELAY: f64 = 0.4;
const DIRECTION_INTERVAL: f64 = 0.08;
const EDIT_INTERVAL: f64 = 0.035;

/// A key, button or stick that is down.
#[derive(Clone, Copy, Debug, Hash)]
pub(super) struct Press {
    pad: Option<Player>,
    pub binding: Binding,
    /// `None` if the UI did not consume it, so that it goes to the game.
    pub used: Option<PressUse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub(super) enum PressUse {
    /// Navigation, with an index into `DIRECTIONS`.
    Direction(usize),
    Edit(EditKey),
    Accept(NodeId),
    /// Pointer capture: the left mouse button went down on this control.
    Grab(NodeId),
    Blocked,
}

#[derive(Clone, Debug, Default)]
pub struct Menus {
    /// Oldest first.
    pub(super) presses: Vec<Press>,
    fingers: Fingers,
    pub(super) pointer: Pointer,
    pub(super) pan: Option<Pan>,
    pub(super) focus: FocusTracker,
    pub(super) typing: Typing,
    pub(super) popup: Option<Popup>,
    pub(super) tooltip: Tooltip,
    /// The frontmost shown panel with `blocks_actions`, as this tick began.
    modal: Option<NodeId>,
    /// Seconds until the latest direction or edit repeats.
    repeat_in: f64,
    pub(super) is_paused: bool,
    /// Whether the system shows a keyboard of its own when a finger touches a TextInput.
    pub has_touch_keyboard: bool,
    pub(super) signals: Vec<MenuSignal>,
}

crate::impl_hash!(Menus { presses, fingers, pointer, pan, focus, typing, popup, tooltip, modal, is_paused, has_touch_keyboard, signals; floats: repeat_in });

impl Menus {
    /// Sends an event to the controls, and to `input` unless they consume it.
    pub fn apply(&mut self, event: InputEvent, input: &mut Input, tree: &mut Tree, is_paused: bool) {
        self.is_paused = is_paused;
        match event {
            InputEvent::PointerMoved(point) if point.is_finite() => self.pointer.move_to(point),
            InputEvent::PadDisconnected(pad) => self.presses.retain(|press| press.pad != Some(pad)),
            InputEvent::Touch { at: Some(point), .. } if !point.is_finite() => return,
            InputEvent::Touch { finger, at } => self.touch(finger, at, input, tree),
            InputEvent::Text(event) => self.type_in(tree, event),
            InputEvent::Focus(false) => {
                take(&mut self.presses).into_iter().for_each(|press| self.end_pointer_press(press.binding));
                self.fingers.lift_all();
                input.set_touch_values(&[]);
            }
            _ => {}
        }
        input.apply_filtered(event, &mut |actions, pad, binding, value| {
            self.consumes(tree, actions, pad, binding, value)
        });
    }

    fn touch(&mut self, finger: u8, at: Option<DVec2>, input: &mut Input, tree: &mut Tree) {
        tree.is_touched = true;
        self.pointer.is_finger = true;
        for event in self.fingers.apply(finger, at, tree, self.is_paused) {
            self.apply(event, input, tree, self.is_paused);
            // A finger that has lifted hovers over nothing.
            self.pointer.position = at;
        }
        self.pointer.is_finger = false;
        // The next tick reports an unknown action.
        let _ = self.work_touch_controls(input, tree);
    }

    /// Call it in each tick, as a control may go or be hidden under a finger. An error is an unknown action's name.
    pub fn work_touch_controls(&self, input: &mut Input, tree: &mut Tree) -> Result<(), Rc<str>> {
        if tree.is_touched { self.fingers.work_controls(input, tree, self.is_paused) } else { Ok(()) }
    }

    pub(super) fn is_running(&self, tree: &Tree, id: NodeId) -> bool {
        !self.is_paused || tree.runs_when_paused(id)
    }

    fn consumes(
        &mut self,
        tree: &mut Tree,
        actions: &ActionMap,
        pad: Option<Player>,
        binding: Binding,
        value: f64,
    ) -> bool {
        let known = self.presses.iter().position(|press| (press.pad, press.binding) == (pad, binding));
        match (known, is_down(value, known.is_some())) {
            (Some(at), true) => return self.presses[at].used.is_some(),
            (None, true) => {
                let used = self.press(tree, actions, binding);
                if matches!(used, Some(PressUse::Direction(_) | PressUse::Edit(_))) {
                    self.repeat_in = REPEAT_DELAY;
                }
                self.presses.push(Press { pad, binding, used });
                return used.is_some();
            }
            (Some(at), false) => {
                if let Binding::Mouse(button) = binding {
                    self.release_pointer(tree, button);
                }
                self.presses.remove(at);
            }
            (None, false) => {}
        }
        // Consume a stick's values below the press threshold too, or they would leak to the game.
        value > 0.0
            && direction_of(actions, binding)
                .is_some_and(|direction| self.would_navigate(tree, DIRECTIONS[direction].1))
    }

    fn press(&mut self, tree: &mut Tree, actions: &ActionMap, binding: Binding) -> Option<PressUse> {
        let by_device = match binding {
            Binding::Mouse(button) => self.press_pointer(tree, button),
            Binding::Wheel(wheel) => self.turn_wheel(tree, wheel).then_some(PressUse::Blocked),
            Binding::Key(key) => self.press_key(tree, key),
            _ => None,
        };
        if by_device.is_some() {
            return by_device;
        }
        if actions.is_bound("ui_accept", binding)
            && let Some(id) = self.active_focus(tree)
            && self.activate(tree, id)
        {
            self.tooltip.follow_focus();
            return Some(PressUse::Accept(id));
        }
        let direction =
            direction_of(actions, binding).filter(|&it| self.navigate(tree, DIRECTIONS[it].1, true));
        // A popup is modal.
        let is_in_popup = self.popup.is_some();
        if actions.is_bound("ui_cancel", binding) {
            self.close_popup(tree);
        }
        direction.map(PressUse::Direction).or(is_in_popup.then_some(PressUse::Blocked))
    }

    /// Starts a tick, which lasts `dt` seconds of real time, and returns the queued signals.
    pub fn advance(&mut self, tree: &mut Tree, dt: f64, is_paused: bool) -> Vec<MenuSignal> {
        self.is_paused = is_paused;
        let has_modal = tree.claims(NodeType::Panel).any(|(_, id)| tree.is_shown(id));
        self.modal = has_modal.then(|| HitTargets::new(tree, is_paused).frontmost_modal()).flatten();
        if tree.holds_pointer_targets(tree.top()) {
            self.check_popup(tree);
            self.repeat(tree, dt);
            self.advance_pointer(tree, dt);
            self.follow_focus(tree);
            self.advance_typing(tree, dt);
            self.advance_tooltip(tree, dt);
        }
        take(&mut self.signals)
    }

    /// Whether a modal panel keeps the actions from that node's script in this tick.
    #[inline]
    pub fn blocks_actions_of(&self, tree: &Tree, node: impl FnOnce() -> NodeId) -> bool {
        // A game test runs on the top node, and sees all.
        let is_outside = |modal, node| tree.alive(node) && node != tree.top() && !tree.is_within(node, modal);
        self.modal.is_some_and(|modal| is_outside(modal, node()))
    }

    pub(super) fn uses(&self) -> impl DoubleEndedIterator<Item = PressUse> + '_ {
        self.presses.iter().filter_map(|press| press.used)
    }

    fn repeat(&mut self, tree: &mut Tree, dt: f64) {
        let Some(used) = self.uses().rfind(|used| matches!(used, PressUse::Direction(_) | PressUse::Edit(_)))
        else {
            return;
        };
        self.repeat_in -= dt;
        match used {
            _ if self.repeat_in >= 0.0 => {}
            PressUse::Direction(direction) => {
                self.repeat_in = (self.repeat_in + DIRECTION_INTERVAL).max(0.0);
                self.navigate(tree, DIRECTIONS[direction].1, false);
            }
            PressUse::Edit(key) => {
                self.repeat_in = (self.repeat_in + EDIT_INTERVAL).max(0.0);
                self.edit_by_key(tree, key);
            }
            _ => {}
        }
    }
}

fn direction_of(actions: &ActionMap, binding: Binding) -> Option<usize> {
    DIRECTIONS.iter().position(|(action, _)| actions.is_bound(action, binding))
}
