//! UI input: clicks, hover, drags, focus and key repeat. Controls see each press before actions do, and may consume it.

use std::mem::take;
use std::rc::Rc;

use glam::DVec2;

use super::fingers::Fingers;
use super::hit_test::HitTargets;
use crate::input::{ActionMap, Binding, Input, InputEvent, MouseButton, Player, is_down};
use crate::{NodeId, NodeType, Tree};

/// Seconds for which a direction is held before it repeats, and then between repeats.
const REPEAT_DELAY: f64 = 0.4;
const REPEAT_INTERVAL: f64 = 0.08;

const DIRECTIONS: [(&str, DVec2); 4] =
    [("ui_left", DVec2::NEG_X), ("ui_right", DVec2::X), ("ui_up", DVec2::NEG_Y), ("ui_down", DVec2::Y)];

/// A signal that a control emits because of the player's input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MenuSignal {
    Pressed(NodeId),
    Changed(NodeId),
}

/// A key, button or stick that is down.
#[derive(Clone, Copy, Debug, Hash)]
struct Press {
    pad: Option<Player>,
    binding: Binding,
    /// `None` if the UI did not consume it, so that it goes to the game.
    used: Option<PressUse>,
}

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum PressUse {
    /// Navigation, with an index into `DIRECTIONS`.
    Direction(usize),
    Accept(NodeId),
    /// Pointer capture: the left mouse button went down on this button or slider.
    Grab(NodeId),
    Blocked,
}

#[derive(Clone, Debug, Default)]
pub struct Menus {
    /// Oldest first.
    presses: Vec<Press>,
    fingers: Fingers,
    /// `None` until the pointer has first moved.
    pointer: Option<DVec2>,
    pointer_moved: bool,
    /// The focus as it was last seen. Scripts and new scenes may have moved it since.
    focus: Option<NodeId>,
    /// The parent control of the focused one. Navigation resumes in it if that one is hidden, disabled or freed.
    focus_container: Option<NodeId>,
    /// Seconds until the latest direction repeats.
    repeat_in: f64,
    is_paused: bool,
    signals: Vec<MenuSignal>,
}

crate::impl_hash!(Menus { presses, fingers, pointer_moved, focus, focus_container, is_paused, signals; floats: pointer, repeat_in });

impl Menus {
    /// Sends an event to the controls, and to `input` unless they consume it.
    pub fn apply(&mut self, event: InputEvent, input: &mut Input, tree: &mut Tree, is_paused: bool) {
        self.is_paused = is_paused;
        match event {
            InputEvent::PointerMoved(point) if point.is_finite() => {
                self.pointer_moved |= self.pointer.replace(point) != Some(point);
            }
            InputEvent::PadDisconnected(pad) => self.presses.retain(|press| press.pad != Some(pad)),
            InputEvent::Touch { at: Some(point), .. } if !point.is_finite() => return,
            InputEvent::Touch { finger, at } => self.touch(finger, at, input, tree),
            InputEvent::Focus(false) => {
                self.presses.clear();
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
        for event in self.fingers.apply(finger, at, tree, self.is_paused) {
            self.apply(event, input, tree, self.is_paused);
            // A finger that has lifted hovers over nothing.
            self.pointer = at;
        }
        // The next tick reports an unknown action.
        let _ = self.work_touch_controls(input, tree);
    }

    /// Call it in each tick, as a control may go or be hidden under a finger. An error is an unknown action's name.
    pub fn work_touch_controls(&self, input: &mut Input, tree: &mut Tree) -> Result<(), Rc<str>> {
        if tree.is_touched { self.fingers.work_controls(input, tree, self.is_paused) } else { Ok(()) }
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
                self.presses.push(Press { pad, binding, used });
                return used.is_some();
            }
            (Some(at), false) => {
                if let Some(PressUse::Grab(id)) = self.presses.remove(at).used {
                    self.release_pointer(tree, id);
                }
            }
            (None, false) => {}
        }
        // Consume a stick's values below the press threshold too, or they would leak to the game.
        value > 0.0
            && direction_of(actions, binding)
                .is_some_and(|direction| self.would_navigate(tree, DIRECTIONS[direction].1))
    }

    fn press(&mut self, tree: &mut Tree, actions: &ActionMap, binding: Binding) -> Option<PressUse> {
        if let Binding::Mouse(button) = binding
            && let Some(hit) =
                HitTargets::new(tree, self.is_paused).hit_test(self.pointer.unwrap_or_default())
        {
            if button != MouseButton::Left || tree.node_type(hit) == NodeType::Panel || !tree.is_usable(hit) {
                return Some(PressUse::Blocked);
            }
            if tree.control(hit).focusable {
                tree.set_focus(Some(hit));
            }
            self.drag(tree, hit);
            return Some(PressUse::Grab(hit));
        }
        if actions.is_bound("ui_accept", binding)
            && let Some(id) = self.active_focus(tree).filter(|&id| tree.node_type(id) == NodeType::Button)
        {
            self.signals.push(MenuSignal::Pressed(id));
            return Some(PressUse::Accept(id));
        }
        let direction = direction_of(actions, binding)
            .filter(|&direction| self.navigate(tree, DIRECTIONS[direction].1, true))?;
        self.repeat_in = REPEAT_DELAY;
        Some(PressUse::Direction(direction))
    }

    fn release_pointer(&mut self, tree: &mut Tree, id: NodeId) {
        self.drag(tree, id);
        let is_over =
            || HitTargets::new(tree, self.is_paused).hit_test(self.pointer.unwrap_or_default()) == Some(id);
        if tree.is_usable(id) && tree.node_type(id) == NodeType::Button && is_over() {
            self.signals.push(MenuSignal::Pressed(id));
        }
    }

    /// Moves a slider to the pointer.
    fn drag(&mut self, tree: &mut Tree, id: NodeId) {
        if tree.is_usable(id) && tree.node_type(id) == NodeType::Slider {
            let pointer = self.pointer.unwrap_or_default();
            let ratio =
                HitTargets::new(tree, self.is_paused).get(id).and_then(|target| target.ratio_at(pointer));
            if let Some(ratio) = ratio {
                self.change(tree, id, tree.control(id).range.at_ratio(ratio));
            }
        }
    }

    fn change(&mut self, tree: &mut Tree, id: NodeId, value: f64) {
        if value != tree.control(id).range.value() {
            tree.control_mut(id).range.unclamped = value;
            if !self.signals.contains(&MenuSignal::Changed(id)) {
                self.signals.push(MenuSignal::Changed(id));
            }
        }
    }

    /// Moves the focus or a slider in a direction. Returns whether a control has consumed it.
    fn navigate(&mut self, tree: &mut Tree, direction: DVec2, is_new: bool) -> bool {
        if let Some(id) = self.focused_slider(tree, direction) {
            self.change(tree, id, tree.control(id).range.stepped(direction.x));
            return true;
        }
        let next = self.next_focus(tree, direction, is_new);
        next.inspect(|&next| tree.set_focus(Some(next))).is_some()
    }

    fn would_navigate(&mut self, tree: &mut Tree, direction: DVec2) -> bool {
        self.focused_slider(tree, direction).or_else(|| self.next_focus(tree, direction, true)).is_some()
    }

    fn focused_slider(&mut self, tree: &mut Tree, direction: DVec2) -> Option<NodeId> {
        self.active_focus(tree).filter(|&id| direction.x != 0.0 && tree.node_type(id) == NodeType::Slider)
    }

    /// With no focus, directions go to the game, unless it is paused or a menu has just lost its focused control.
    fn next_focus(&mut self, tree: &mut Tree, direction: DVec2, is_new: bool) -> Option<NodeId> {
        if let Some(id) = self.active_focus(tree) {
            return HitTargets::new(tree, self.is_paused).neighbor(id, direction, is_new);
        }
        let container = if self.is_paused { Some(tree.top()) } else { self.focus_container };
        container
            .filter(|_| is_new)
            .and_then(|container| HitTargets::new(tree, self.is_paused).first_under(container))
    }

    /// Updates the focus, and returns the focused control unless it is paused.
    fn active_focus(&mut self, tree: &mut Tree) -> Option<NodeId> {
        let focus =
            tree.focus_claims().filter(|&id| tree.is_usable(id)).max_by_key(|&id| Some(id) != self.focus);
        // The focus is not restored if a script has released it, or if its menu has closed.
        let is_given_up = self.focus.is_some_and(|id| tree.is_usable(id));
        self.focus_container = match focus {
            Some(id) => tree
                .parent(id)
                .filter(|&id| tree.as_control(id).is_some() && tree.node_type(id) != NodeType::Screen),
            None => self.focus_container.filter(|&id| !is_given_up && tree.alive(id) && tree.is_shown(id)),
        };
        self.focus = focus;
        tree.set_focus(focus);
        focus.filter(|&id| !self.is_paused || tree.runs_when_paused(id))
    }

    /// Starts a tick, which lasts `dt` seconds of real time, and returns the queued signals.
    pub fn advance(&mut self, tree: &mut Tree, dt: f64, is_paused: bool) -> Vec<MenuSignal> {
        self.is_paused = is_paused;
        let pointer_moved = take(&mut self.pointer_moved);
        if tree.buttons_and_sliders().next().is_some() {
            self.repeat(tree, dt);
            self.update_hover(tree, pointer_moved);
        }
        take(&mut self.signals)
    }

    fn uses(&self) -> impl DoubleEndedIterator<Item = PressUse> + '_ {
        self.presses.iter().filter_map(|press| press.used)
    }

    fn repeat(&mut self, tree: &mut Tree, dt: f64) {
        let Some(PressUse::Direction(direction)) =
            self.uses().rfind(|used| matches!(used, PressUse::Direction(_)))
        else {
            return;
        };
        self.repeat_in -= dt;
        if self.repeat_in < 0.0 {
            self.repeat_in = (self.repeat_in + REPEAT_INTERVAL).max(0.0);
            self.navigate(tree, DIRECTIONS[direction].1, false);
        }
    }

    fn update_hover(&mut self, tree: &mut Tree, has_moved: bool) {
        let grabbed =
            self.uses().find_map(|used| if let PressUse::Grab(id) = used { Some(id) } else { None });
        grabbed.filter(|_| has_moved).into_iter().for_each(|id| self.drag(tree, id));
        let can_hover = tree.buttons_and_sliders().any(|id| tree.is_usable(id));
        let hovered = (self.pointer.filter(|_| can_hover))
            .and_then(|pointer| HitTargets::new(tree, self.is_paused).hit_test(pointer))
            .filter(|&id| tree.node_type(id) != NodeType::Panel && tree.is_usable(id))
            .filter(|&id| grabbed.is_none_or(|grabbed| grabbed == id));
        // In a menu that has the focus, one highlight serves the pointer and the keys.
        if self.active_focus(tree).is_some()
            && has_moved
            && hovered.is_some_and(|id| tree.control(id).focusable)
        {
            tree.set_focus(hovered);
        }
        for id in tree.buttons_and_sliders().collect::<Vec<_>>() {
            let is_grabbed =
                grabbed == Some(id) && (hovered == grabbed || tree.node_type(id) == NodeType::Slider);
            let looks =
                (hovered == Some(id), is_grabbed || self.uses().any(|used| used == PressUse::Accept(id)));
            if looks != (tree.control(id).hovered, tree.control(id).held) {
                let control = tree.control_mut(id);
                (control.hovered, control.held) = looks;
            }
        }
    }
}

impl MenuSignal {
    /// The signal's node, name and value; or `None` if an earlier handler has freed the control, or hidden or
    /// disabled the button.
    pub fn resolve(self, tree: &Tree) -> Option<(NodeId, &'static str, Option<f64>)> {
        match self {
            Self::Pressed(id) => tree.is_usable(id).then_some((id, crate::BuiltInSignal::PRESSED.name, None)),
            Self::Changed(id) => tree
                .alive(id)
                .then(|| (id, crate::BuiltInSignal::CHANGED.name, Some(tree.control(id).range.value()))),
        }
    }
}

fn direction_of(actions: &ActionMap, binding: Binding) -> Option<usize> {
    DIRECTIONS.iter().position(|(action, _)| actions.is_bound(action, binding))
}
