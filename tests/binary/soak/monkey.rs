//! Random input that suits any game: its own bindings, and clicks and drags on what it shows.

use std::collections::VecDeque;

use glam::DVec2;
use hotfoot_tools::LiveGame;
use hotfoot_world::draw::View;
use hotfoot_world::input::{Binding, InputEvent, MouseButton, Player};

use crate::support::TestRng;

/// A click or a drag starts in one of this many ticks without one.
const GESTURE_ODDS: usize = 8;
/// These open a menu in most games, where little happens, so a draw of one counts only once in `MENU_ODDS`.
const MENU_CONTROLS: [&str; 2] = ["escape", "pad:start"];
const MENU_ODDS: usize = 20;

#[derive(Default)]
pub struct Monkey {
    /// The rest of a click or a drag, with an event for each tick.
    gesture: VecDeque<InputEvent>,
}

impl Monkey {
    /// The events before one tick.
    pub fn input(&mut self, game: &LiveGame, rng: &mut TestRng) -> Vec<InputEvent> {
        let size = game.settings().window.size.as_dvec2();
        if self.gesture.is_empty() && rng.below(GESTURE_ODDS) == 0 {
            self.gesture = any_gesture(game, size, rng);
        }
        let mut events = rng.input_from(|rng| any_control(game, rng), size);
        if let Some(next) = self.gesture.pop_front() {
            events.retain(|event| !matches!(event, InputEvent::PointerMoved(_)));
            events.push(next);
        }
        events
    }
}

fn any_control(game: &LiveGame, rng: &mut TestRng) -> Binding {
    let mut controls = Vec::new();
    for action in game.settings().actions.actions() {
        controls.extend(&action.bindings);
        controls.extend(action.player_bindings.iter().map(|(_, binding)| binding));
    }
    loop {
        let control: Binding = controls[rng.below(controls.len())];
        if !MENU_CONTROLS.contains(&&*control.to_string()) || rng.below(MENU_ODDS) == 0 {
            return control;
        }
    }
}

fn any_gesture(game: &LiveGame, size: DVec2, rng: &mut TestRng) -> VecDeque<InputEvent> {
    let (from, to) = (any_target(game, size, rng), any_target(game, size, rng));
    let button = Binding::Mouse(if rng.below(8) == 0 { MouseButton::Right } else { MouseButton::Left });
    let steps = rng.pick(&[0, 0, 2, 6]);
    let drag =
        (1..=steps).map(|step| InputEvent::PointerMoved(from.lerp(to, f64::from(step) / f64::from(steps))));
    let press = [InputEvent::PointerMoved(from), InputEvent::press(button, Player::ONE)];
    press.into_iter().chain(drag).chain(InputEvent::release(button, Player::ONE)).collect()
}

/// The centre of a node that is seen, or now and then any point. A point at random seldom hits a button.
fn any_target(game: &LiveGame, size: DVec2, rng: &mut TestRng) -> DVec2 {
    let view = View::new(size);
    for _ in 0..4 {
        let point = rng.point(size);
        if let Some(&node) = game.inspect().nodes_at(point, size.min_element() / 8.0, view).first() {
            let centre = game.inspect().footprint(node, view, 1.0).corners().iter().sum::<DVec2>() / 4.0;
            if centre == centre.clamp(DVec2::ZERO, size) && rng.below(4) > 0 {
                return centre;
            }
        }
    }
    rng.point(size)
}
