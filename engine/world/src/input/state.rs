//! The input state that scripts poll: actions, axes, deadzones, the pointer and gamepads.

use std::sync::Arc;

use glam::DVec2;

use super::action_state::{ActionState, LatchedAction};
use super::actions::Route;
use super::touches::{Touch, Touches};
use super::{ActionId, ActionMap, Binding, Capture, InputEvent, PadAnalog, Player, Rumble};

/// The longest rumble, in seconds, so that a mistake in units does not drain a pad's battery.
const MAX_RUMBLE_SECONDS: f64 = 60.0;

/// Called with each control's new value and its pad. It returns true to consume the value, so no action sees it.
type InputFilter<'a> = &'a mut dyn FnMut(&ActionMap, Option<Player>, Binding, f64) -> bool;

/// The state of the pointer, window focus and gamepad connections.
#[derive(Clone, Copy, Debug)]
struct DeviceState {
    pointer: DVec2,
    pointer_moved: bool,
    focused: bool,
    pads: [bool; Player::MAX_COUNT],
}

/// The input state that a tick sees. It is double-buffered: no query sees an event until the next `latch`.
///
/// Each query takes a player, or `None` for any player.
#[derive(Clone, Debug, Hash)]
pub struct Input {
    map: Arc<ActionMap>,
    states: Vec<ActionState>,
    live: DeviceState,
    latched: DeviceState,
    touches: Touches,
    pub capture: Capture,
}

impl Input {
    pub fn new(map: impl Into<Arc<ActionMap>>) -> Self {
        let map = map.into();
        let devices = DeviceState {
            pointer: DVec2::ZERO,
            pointer_moved: false,
            focused: true,
            pads: Default::default(),
        };
        Self {
            states: vec![ActionState::default(); map.actions().len()],
            map,
            live: devices,
            latched: devices,
            touches: Touches::default(),
            capture: Capture::default(),
        }
    }

    pub fn actions(&self) -> &ActionMap {
        &self.map
    }

    /// Releases the bindings that `map` has dropped and keeps the rest held. A control that is already
    /// down when it is bound makes no press.
    pub fn set_actions(&mut self, map: impl Into<Arc<ActionMap>>) {
        let map = map.into();
        let carry_over = |(name, routes): (&str, &Vec<Route>)| {
            let mut state = self.map.id(name).map(|id| self.states[id.0].clone()).unwrap_or_default();
            state.retain(|route| routes.contains(&route));
            state
        };
        self.states = map.names().zip(map.routes()).map(carry_over).collect();
        self.map = map;
    }

    /// Releases the action for that player, until it is pressed again.
    pub fn release(&mut self, player: Option<Player>, action: &str) {
        if let Some(id) = self.map.id(action) {
            self.states[id.0].retain(|route| player.is_some() && route.player != player);
        }
    }

    pub fn apply(&mut self, event: InputEvent) {
        self.apply_filtered(event, &mut |_, _, _, _| false);
    }

    pub(crate) fn apply_filtered(&mut self, event: InputEvent, filter: InputFilter) {
        match event {
            InputEvent::Key { key, down } => self.set(None, &[(Binding::Key(key), down.into())], filter),
            InputEvent::MouseButton { button, down } => {
                self.set(None, &[(Binding::Mouse(button), down.into())], filter);
            }
            InputEvent::Wheel(wheel) => {
                self.set(None, &[(Binding::Wheel(wheel), 1.0)], filter);
                self.set(None, &[(Binding::Wheel(wheel), 0.0)], filter);
            }
            InputEvent::PointerMoved(position) => {
                if position.is_finite() && position != self.live.pointer {
                    self.live.pointer = position;
                    self.live.pointer_moved = true;
                }
            }
            InputEvent::Touch { finger, at } => self.touches.apply(finger, at),
            InputEvent::PadButton { pad, button, down } => {
                self.set(Some(pad), &[(Binding::PadButton(button), down.into())], filter);
            }
            InputEvent::PadAxis { pad, axis, value } => {
                let halves: Vec<_> = PadAnalog::ALL
                    .iter()
                    .filter(|analog| analog.axis().0 == axis)
                    .map(|&analog| (Binding::PadAnalog(analog), clamp_or_zero(value * analog.axis().1, 1.0)))
                    .collect();
                self.set(Some(pad), &halves, filter);
            }
            InputEvent::Text(_) => {}
            InputEvent::PadConnected(pad) => self.live.pads[pad.index()] = true,
            InputEvent::PadDisconnected(pad) => {
                self.live.pads[pad.index()] = false;
                self.capture.unplug(pad);
                self.retain(|route| !(route.control.is_on_pad() && route.player == Some(pad)));
            }
            InputEvent::Focus(focused) => {
                self.live.focused = focused;
                if !focused {
                    self.retain(|_| false);
                    self.touches.lift_all();
                }
            }
        }
    }

    /// Sets how far touch controls push each of these actions, and lets go of the others.
    pub(crate) fn set_touch_values(&mut self, values: &[(ActionId, f64)]) {
        for (index, state) in self.states.iter_mut().enumerate() {
            let own = values.iter().filter(|(action, _)| action.0 == index);
            state.set_touch(own.fold(0.0, |most, &(_, value)| value.max(most)));
        }
    }

    /// Starts a tick. If an action was pressed several times since the last one, each press gets its own tick.
    pub fn latch(&mut self) {
        self.states.iter_mut().for_each(ActionState::latch);
        self.latched = self.live;
        self.touches.latch();
        self.live.pointer_moved = false;
    }

    #[inline]
    pub fn action(&self, name: &str) -> Option<ActionId> {
        self.map.id(name)
    }

    #[inline]
    pub fn pressed(&self, player: Option<Player>, action: ActionId) -> bool {
        self.latched(player, action).pressed
    }

    #[inline]
    pub fn just_pressed(&self, player: Option<Player>, action: ActionId) -> bool {
        self.latched(player, action).just_pressed
    }

    #[inline]
    pub fn just_released(&self, player: Option<Player>, action: ActionId) -> bool {
        self.latched(player, action).just_released
    }

    /// From 0 to 1, after the action's deadzone.
    pub fn strength(&self, player: Option<Player>, action: ActionId) -> f64 {
        let seen = self.latched(player, action);
        if seen.digital { 1.0 } else { apply_deadzone(seen.analog, self.deadzone(action)) }
    }

    pub fn axis(&self, player: Option<Player>, negative: ActionId, positive: ActionId) -> f64 {
        self.strength(player, positive) - self.strength(player, negative)
    }

    /// The direction of `[left, right, up, down]`, at most 1 long.
    pub fn vector(&self, player: Option<Player>, actions: [ActionId; 4]) -> DVec2 {
        let seen = actions.map(|action| self.latched(player, action));
        let mut sum = direction(seen.map(|seen| seen.digital.into()));
        // The deadzone comes before the sum, or a resting stick's drift would bend the keys' direction.
        if seen.iter().any(|seen| seen.analog > 0.0) {
            sum = (sum + self.stick(player, actions)).clamp(DVec2::NEG_ONE, DVec2::ONE);
        }
        sum.clamp_length_max(1.0)
    }

    /// Whether the player's pad is plugged in.
    pub fn connected(&self, player: Option<Player>) -> bool {
        self.pads_of(player).next().is_some()
    }

    /// In screen space.
    pub fn pointer(&self) -> DVec2 {
        self.latched.pointer
    }

    /// Whether the pointer has moved since the tick before.
    pub fn pointer_moved(&self) -> bool {
        self.latched.pointer_moved
    }

    pub fn touches(&self) -> &[Touch] {
        &self.touches.latched
    }

    pub fn focused(&self) -> bool {
        self.latched.focused
    }

    /// The rumble requests for the player's pad, or with `None`, for every pad.
    pub fn rumble(
        &self,
        player: Option<Player>,
        weak: f64,
        strong: f64,
        seconds: f64,
    ) -> impl Iterator<Item = Rumble> {
        let (weak, strong, seconds) = (
            clamp_or_zero(weak, 1.0),
            clamp_or_zero(strong, 1.0),
            clamp_or_zero(seconds, MAX_RUMBLE_SECONDS),
        );
        self.pads_of(player).map(move |pad| Rumble { pad, weak, strong, seconds })
    }

    fn pads_of(&self, player: Option<Player>) -> impl Iterator<Item = Player> {
        Player::all().filter(move |&pad| self.latched.pads[pad.index()] && player.is_none_or(|it| it == pad))
    }

    /// The stick that is pushed furthest, after one radial deadzone.
    fn stick(&self, player: Option<Player>, actions: [ActionId; 4]) -> DVec2 {
        let raw = Player::all()
            .filter(|&pad| player.is_none_or(|it| it == pad))
            .map(|pad| direction(actions.map(|action| self.latched(Some(pad), action).analog)))
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
            .unwrap_or_default();
        let deadzone = actions.map(|action| self.deadzone(action)).iter().sum::<f64>() / 4.0;
        let length = raw.length();
        if length > deadzone { raw * (apply_deadzone(length, deadzone) / length) } else { DVec2::ZERO }
    }

    #[inline]
    fn latched(&self, player: Option<Player>, action: ActionId) -> &LatchedAction {
        self.states[action.0].latched(player)
    }

    fn deadzone(&self, action: ActionId) -> f64 {
        self.map.actions()[action.0].deadzone
    }

    fn set(&mut self, pad: Option<Player>, values: &[(Binding, f64)], filter: InputFilter) {
        if let Some(pad) = pad {
            self.live.pads[pad.index()] = true;
        }
        let mut values = values.to_vec();
        for (control, value) in &mut values {
            if self.capture.consumes(pad, *control, *value) || filter(&self.map, pad, *control, *value) {
                *value = 0.0;
            }
        }
        for (state, routes) in self.states.iter_mut().zip(self.map.routes()) {
            for &route in routes.iter().filter(|route| pad.is_none() || route.player == pad) {
                if let Some(&(_, value)) = values.iter().find(|(control, _)| *control == route.control) {
                    state.set(route, value);
                }
            }
            state.count_edges();
        }
    }

    fn retain(&mut self, keep: impl Fn(Route) -> bool) {
        for state in &mut self.states {
            state.retain(&keep);
        }
    }
}

impl Default for Input {
    fn default() -> Self {
        Self::new(ActionMap::default())
    }
}

crate::impl_hash!(DeviceState { pointer_moved, focused, pads; floats: pointer });

fn direction([left, right, up, down]: [f64; 4]) -> DVec2 {
    DVec2::new(right - left, down - up)
}

/// Zero inside the deadzone, then rising to meet the raw value at twice the deadzone, so that there is no jump
/// at its edge and half a push is still half. A wide deadzone meets the raw value at the full push.
fn apply_deadzone(value: f64, deadzone: f64) -> f64 {
    let meeting = (2.0 * deadzone).min(1.0);
    if value <= deadzone {
        0.0
    } else if value < meeting {
        meeting * (value - deadzone) / (meeting - deadzone)
    } else {
        value.min(1.0)
    }
}

/// Clamps to `0..=limit`, taking NaN as 0.
fn clamp_or_zero(value: f64, limit: f64) -> f64 {
    if value > 0.0 { value.min(limit) } else { 0.0 }
}
