//! The state of one input action: pressed, just pressed, just released and strength.

use super::actions::Route;
use super::{Binding, Player};

/// An analogue binding presses at this value.
const PRESS_AT: f64 = 0.5;
/// It releases only at this lower value. The hysteresis makes a trembling finger give one press.
const RELEASE_AT: f64 = 0.4;
/// The maximum number of queued presses, or releases; each tick takes one. More come only from mashing keys at
/// a stalled game, and playing them all back afterwards would feel like lag.
const WAITING_LIMIT: u8 = 8;

/// A key, button or stick that is not at rest.
#[derive(Clone, Copy, Debug)]
struct Hold {
    route: Route,
    value: f64,
    down: bool,
}

/// An action's presses and releases that no tick has seen yet.
#[derive(Clone, Copy, Debug, Default, Hash)]
struct Waiting {
    down: bool,
    presses: u8,
    releases: u8,
}

/// An action as the current tick sees it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Seen {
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
    holds: Vec<Hold>,
    waiting: [Waiting; Player::LIMIT + 1],
    seen: [Seen; Player::LIMIT + 1],
}

impl ActionState {
    #[inline]
    pub fn seen(&self, player: Option<Player>) -> &Seen {
        &self.seen[slot(player)]
    }

    /// Sets a control's value, from 0 to 1.
    pub fn set(&mut self, route: Route, value: f64) {
        let was_down = self.holds.iter().any(|hold| hold.route == route && hold.down);
        self.holds.retain(|hold| hold.route != route);
        if value > 0.0 {
            self.holds.push(Hold { route, value, down: is_down(value, was_down) });
        }
    }

    pub fn keep_only(&mut self, keep: impl Fn(Route) -> bool) {
        self.holds.retain(|hold| keep(hold.route));
        self.count_edges();
    }

    /// Queues a press or a release if the action has changed. Call it after all of an event's controls are set,
    /// so that passing from one binding to another in one event does not count as a release.
    pub fn count_edges(&mut self) {
        for (at, waiting) in self.waiting.iter_mut().enumerate() {
            let down = holds_of(&self.holds, at).any(|hold| hold.down);
            if down != waiting.down {
                waiting.down = down;
                let edges = if down { &mut waiting.presses } else { &mut waiting.releases };
                *edges = (*edges + 1).min(WAITING_LIMIT);
            }
        }
    }

    pub fn latch(&mut self) {
        for (at, (waiting, seen)) in self.waiting.iter_mut().zip(&mut self.seen).enumerate() {
            *seen = Seen {
                pressed: waiting.down,
                just_pressed: waiting.presses > 0,
                just_released: waiting.releases > 0,
                ..Seen::default()
            };
            waiting.presses = waiting.presses.saturating_sub(1);
            waiting.releases = waiting.releases.saturating_sub(1);
            for hold in holds_of(&self.holds, at) {
                match hold.route.control {
                    Binding::PadAnalog(_) => seen.analog = seen.analog.max(hold.value),
                    _ => seen.digital = true,
                }
            }
        }
    }
}

pub(crate) fn is_down(value: f64, was_down: bool) -> bool {
    if was_down { value > RELEASE_AT } else { value >= PRESS_AT }
}

#[inline]
fn slot(player: Option<Player>) -> usize {
    player.map_or(0, |player| player.index() + 1)
}

fn holds_of(holds: &[Hold], at: usize) -> impl Iterator<Item = &Hold> {
    holds.iter().filter(move |hold| at == slot(None) || at == slot(hold.route.player))
}

crate::impl_hash!(Hold { route, down; floats: value });
crate::impl_hash!(Seen { pressed, just_pressed, just_released, digital; floats: analog });
