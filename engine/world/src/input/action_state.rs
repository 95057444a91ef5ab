//! The state of one input action: pressed, just pressed, just released and strength.

use super::actions::Route;
use super::{Binding, Player};

/// An analogue binding presses at this value.
const PRESS_THRESHOLD: f64 = 0.5;
/// It releases only at this lower value. The hysteresis makes a trembling finger give one press.
const RELEASE_THRESHOLD: f64 = 0.4;
/// The maximum number of queued presses, or releases; each tick takes one. More come only from mashing keys at
/// a stalled game, and playing them all back afterwards would feel like lag.
const MAX_PENDING_EDGES: u8 = 8;

/// A key, button or stick that is not at rest.
#[derive(Clone, Copy, Debug)]
struct HeldInput {
    route: Route,
    value: f64,
    down: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct TouchValue {
    value: f64,
    down: bool,
}

/// An action's presses and releases that no tick has seen yet.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct PendingEdges {
    down: bool,
    presses: u8,
    releases: u8,
}

/// An action as the current tick sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LatchedAction {
    pub pressed: bool,
    pub just_pressed: bool,
    pub just_released: bool,
    /// A key or button is down.
    pub digital: bool,
    /// The strongest stick or trigger, before any deadzone.
    pub analog: f64,
}

/// One action's state: a slot for any player, and then one for each player.
#[derive(Clone, Debug, Default, Hash)]
pub(super) struct ActionState {
    held: Vec<HeldInput>,
    /// Touch controls work as one more stick of player 1.
    touch: TouchValue,
    pending: [PendingEdges; Player::MAX_COUNT + 1],
    latched: [LatchedAction; Player::MAX_COUNT + 1],
}

impl ActionState {
    #[inline]
    pub fn latched(&self, player: Option<Player>) -> &LatchedAction {
        &self.latched[slot(player)]
    }

    /// Sets a control's value, from 0 to 1.
    pub fn set(&mut self, route: Route, value: f64) {
        let was_down = self.held.iter().any(|hold| hold.route == route && hold.down);
        self.held.retain(|hold| hold.route != route);
        if value > 0.0 {
            self.held.push(HeldInput { route, value, down: is_down(value, was_down) });
        }
    }

    pub fn set_touch(&mut self, value: f64) {
        self.touch = TouchValue { value, down: is_down(value, self.touch.down) };
        self.count_edges();
    }

    pub fn retain(&mut self, keep: impl Fn(Route) -> bool) {
        self.held.retain(|hold| keep(hold.route));
        self.count_edges();
    }

    /// Queues a press or a release if the action has changed. Call it after all of an event's controls are set,
    /// so that passing from one binding to another in one event does not count as a release.
    pub fn count_edges(&mut self) {
        for (at, waiting) in self.pending.iter_mut().enumerate() {
            let down = held_by(&self.held, at).any(|hold| hold.down) || (self.touch.down && has_touch(at));
            if down != waiting.down {
                waiting.down = down;
                let edges = if down { &mut waiting.presses } else { &mut waiting.releases };
                *edges = (*edges + 1).min(MAX_PENDING_EDGES);
            }
        }
    }

    pub fn latch(&mut self) {
        for (at, (waiting, seen)) in self.pending.iter_mut().zip(&mut self.latched).enumerate() {
            *seen = LatchedAction {
                pressed: waiting.down,
                just_pressed: waiting.presses > 0,
                just_released: waiting.releases > 0,
                analog: if has_touch(at) { self.touch.value } else { 0.0 },
                ..LatchedAction::default()
            };
            waiting.presses = waiting.presses.saturating_sub(1);
            waiting.releases = waiting.releases.saturating_sub(1);
            for hold in held_by(&self.held, at) {
                match hold.route.control {
                    Binding::PadAnalog(_) => seen.analog = seen.analog.max(hold.value),
                    _ => seen.digital = true,
                }
            }
        }
    }
}

pub(crate) fn is_down(value: f64, was_down: bool) -> bool {
    if was_down { value > RELEASE_THRESHOLD } else { value >= PRESS_THRESHOLD }
}

#[inline]
fn slot(player: Option<Player>) -> usize {
    player.map_or(0, |player| player.index() + 1)
}

fn has_touch(at: usize) -> bool {
    at <= slot(Some(Player::ONE))
}

fn held_by(holds: &[HeldInput], at: usize) -> impl Iterator<Item = &HeldInput> {
    holds.iter().filter(move |hold| at == slot(None) || at == slot(hold.route.player))
}

crate::impl_hash!(HeldInput { route, down; floats: value });
crate::impl_hash!(LatchedAction { pressed, just_pressed, just_released, digital; floats: analog });
crate::impl_hash!(TouchValue { down; floats: value });
