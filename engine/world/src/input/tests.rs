use std::hash::{BuildHasher, RandomState};

use glam::{DVec2, dvec2};

use super::*;

const ONE: Player = Player::ONE;

fn two() -> Player {
    Player::new(2).unwrap()
}

fn binding(name: &str) -> Binding {
    Binding::parse(name).unwrap()
}

/// The built-in actions and `act`.
fn actions_with(bindings: &[&str]) -> Vec<Action> {
    let mut actions = Action::built_in();
    actions.push(Action::new("act", bindings.iter().copied().map(binding).collect()));
    actions
}

struct InputRig(Input);

impl InputRig {
    fn new(bindings: &[&str]) -> Self {
        Self(Input::new(ActionMap::new(actions_with(bindings))))
    }

    fn send(&mut self, events: impl IntoIterator<Item = InputEvent>) -> &mut Self {
        events.into_iter().for_each(|event| self.0.apply(event));
        self
    }

    fn down(&mut self, name: &str) -> &mut Self {
        self.send([InputEvent::press(binding(name), ONE)])
    }

    fn up(&mut self, name: &str) -> &mut Self {
        self.send(InputEvent::release(binding(name), ONE))
    }

    fn stick(&mut self, x: f64, y: f64, pad: Player) -> &mut Self {
        self.send(InputEvent::stick("left", dvec2(x, y), pad).unwrap())
    }

    fn rebind(&mut self, bindings: &[&str]) -> &mut Self {
        self.0.set_actions(ActionMap::new(actions_with(bindings)));
        self
    }

    /// Runs a tick and tells what it sees of `act`.
    fn tick(&mut self) -> String {
        self.0.latch();
        self.seen(None, "act")
    }

    fn seen(&self, player: Option<Player>, action: &str) -> String {
        let action = self.0.action(action).unwrap();
        let flags = [
            (self.0.just_pressed(player, action), "press"),
            (self.0.just_released(player, action), "release"),
            (self.0.pressed(player, action), "held"),
        ];
        flags.iter().filter(|(is_set, _)| *is_set).map(|(_, word)| *word).collect::<Vec<_>>().join(" ")
    }

    fn strength(&self) -> f64 {
        self.0.strength(None, self.0.action("act").unwrap())
    }

    fn vector(&mut self, player: Option<Player>) -> DVec2 {
        self.0.latch();
        let actions = ["ui_left", "ui_right", "ui_up", "ui_down"].map(|name| self.0.action(name).unwrap());
        self.0.vector(player, actions)
    }
}

#[test]
fn losing_focus_releases_once_without_a_release_event() {
    let mut rig = InputRig::new(&["d"]);
    assert_eq!(rig.down("d").tick(), "press held");
    assert_eq!(rig.send([InputEvent::Focus(false)]).tick(), "release");
    assert!(!rig.0.focused());
    assert_eq!(rig.send([InputEvent::Focus(true)]).tick(), "");
    assert_eq!(rig.up("d").tick(), "");
}

#[test]
fn both_edges_between_two_ticks_are_seen_by_the_next() {
    let mut rig = InputRig::new(&["space"]);
    assert_eq!(rig.down("space").up("space").tick(), "press release");
    assert_eq!(rig.tick(), "");
    assert_eq!(rig.down("space").tick(), "press held");
    assert_eq!(rig.up("space").down("space").tick(), "press release held");
    assert_eq!(rig.tick(), "held");
}

#[test]
fn quick_taps_get_a_tick_each_but_a_backlog_is_short() {
    let mut rig = InputRig::new(&["mouse:wheel_up"]);
    for (notches, presses) in [(3, 3), (500, 8)] {
        for _ in 0..notches {
            rig.down("mouse:wheel_up");
        }
        assert_eq!((0..20).filter(|_| rig.tick() == "press release").count(), presses);
    }
}

#[test]
fn an_action_is_held_while_any_of_its_keys_is() {
    let mut rig = InputRig::new(&["d", "right"]);
    assert_eq!(rig.down("d").tick(), "press held");
    assert_eq!(rig.down("right").tick(), "held");
    assert_eq!(rig.strength(), 1.0);
    assert_eq!(rig.up("d").tick(), "held");
    assert_eq!(rig.up("right").tick(), "release");
}

#[test]
fn shift_means_either_shift() {
    let mut rig = InputRig::new(&["shift"]);
    assert_eq!(rig.down("right_shift").tick(), "press held");
    assert_eq!(rig.down("left_shift").up("right_shift").tick(), "held");
    assert_eq!(rig.up("shift").tick(), "release");
}

#[test]
fn rebinding_releases_only_what_was_rebound() {
    let mut rig = InputRig::new(&["space"]);
    rig.down("space").down("d").down("x").tick();
    assert_eq!(rig.rebind(&["space", "q"]).tick(), "held");
    assert_eq!(rig.rebind(&["z", "x"]).tick(), "release");
    assert_eq!(rig.seen(None, "ui_right"), "held");
    assert_eq!(rig.up("space").up("x").tick(), "");
    assert_eq!(rig.down("z").tick(), "press held");
}

#[test]
fn the_deadzone_is_radial_and_keeps_the_direction() {
    let mut rig = InputRig::new(&[]);
    for (x, y, length) in
        [(0.15, 0.95, 0.962), (0.18, 0.18, 0.109), (0.1, 0.1, 0.0), (1.0, 1.0, 1.0), (-0.5, 0.0, 0.5)]
    {
        let vector = rig.stick(x, y, ONE).vector(None);
        assert!(vector.distance(dvec2(x, y).normalize() * length) < 0.001, "({x}, {y}) gave {vector}");
    }
}

#[test]
fn a_full_push_is_full_strength_under_any_deadzone() {
    for (deadzone, half) in [(0.0, 0.5), (0.1, 0.5), (0.9, 0.0)] {
        let action = Action { deadzone, ..Action::new("act", vec![binding("pad:right_trigger")]) };
        let mut rig = InputRig(Input::new(ActionMap::new(vec![action])));
        for (value, strength) in [(1.0, 1.0), (0.5, half), (7.0, 1.0), (f64::NAN, 0.0)] {
            rig.send(InputEvent::trigger("right", value, ONE)).tick();
            assert_eq!(rig.strength(), strength);
        }
    }
}

#[test]
fn resting_sticks_do_not_bend_other_devices() {
    let mut rig = InputRig::new(&[]);
    assert_eq!(rig.stick(0.15, 0.0, ONE).stick(0.0, 0.15, two()).vector(None), DVec2::ZERO);
    assert_eq!(rig.down("d").vector(None), DVec2::X);
    assert_eq!(rig.down("a").vector(None), DVec2::ZERO);
    assert!(rig.up("a").down("w").vector(None).distance(dvec2(1.0, -1.0).normalize()) < 1e-12);
}

#[test]
fn unplugging_drops_the_pads_share_and_keeps_the_keyboards() {
    for (key_is_held, after) in [(false, DVec2::ZERO), (true, DVec2::X)] {
        let mut rig = InputRig::new(&["pad:south"]);
        if key_is_held {
            rig.down("d");
        }
        assert_eq!(rig.stick(1.0, 0.0, ONE).down("pad:south").vector(None), DVec2::X);
        assert!(rig.0.connected(None));
        assert_eq!(rig.send([InputEvent::PadDisconnected(ONE)]).tick(), "release");
        assert_eq!(rig.seen(None, "ui_right"), if key_is_held { "held" } else { "release" });
        assert_eq!(rig.vector(None), after);
        assert_eq!(rig.tick(), "");
        assert!(!rig.0.connected(None));
    }
}

#[test]
fn one_pull_of_a_trigger_is_one_press() {
    let mut rig = InputRig::new(&["pad:right_trigger"]);
    let edges: Vec<_> = [0.0, 0.3, 0.51, 0.49, 0.52, 0.8, 1.0, 0.6, 0.48, 0.51, 0.2, 0.0]
        .into_iter()
        .map(|value| (value, rig.send(InputEvent::trigger("right", value, ONE)).tick()))
        .filter(|(_, seen)| !seen.is_empty() && seen != "held")
        .collect();
    assert_eq!(edges, [(0.51, "press held".into()), (0.2, "release".into())]);
}

#[test]
fn each_player_has_a_pad_and_keys_and_the_first_has_all_other_keys() {
    let mut actions = actions_with(&["left", "pad:south"]);
    actions[0].player_bindings.push((two(), binding("left")));
    let mut rig = InputRig(Input::new(ActionMap::new(actions)));
    rig.down("left").down("s");
    assert_eq!(rig.vector(Some(ONE)), DVec2::Y);
    assert_eq!(rig.vector(Some(two())), DVec2::NEG_X);
    assert_eq!([None, Some(ONE), Some(two())].map(|player| rig.seen(player, "act")), ["held", "", ""]);
    rig.send([InputEvent::press(binding("pad:south"), two())]).tick();
    assert_eq!([Some(ONE), Some(two())].map(|player| rig.seen(player, "act")), ["", "press held"]);
}

#[test]
fn rumble_goes_to_the_players_pad_or_to_all() {
    let mut rig = InputRig::new(&[]);
    rig.send([ONE, two()].map(InputEvent::PadConnected)).tick();
    let orders = |player| rig.0.rumble(player, 2.0, -1.0, 0.1).collect::<Vec<_>>();
    assert_eq!(orders(Some(two())), [Rumble { pad: two(), weak: 1.0, strong: 0.0, seconds: 0.1 }]);
    assert_eq!(orders(None).len(), 2);
    assert_eq!(orders(Player::new(3).ok()), []);
}

#[test]
fn the_pointer_moves_for_one_tick() {
    let mut rig = InputRig::new(&[]);
    rig.send([InputEvent::PointerMoved(dvec2(3.0, 4.0))]);
    assert_eq!(rig.0.pointer(), DVec2::ZERO);
    for moved in [true, false] {
        rig.tick();
        assert_eq!((rig.0.pointer(), rig.0.pointer_moved()), (dvec2(3.0, 4.0), moved));
    }
}

#[test]
fn the_hash_covers_edges_that_no_tick_has_seen() {
    let (hasher, mut rig) = (RandomState::new(), InputRig::new(&["z"]));
    let before = rig.0.clone();
    assert_eq!(hasher.hash_one(&before), hasher.hash_one(&rig.0));
    rig.down("z").up("z");
    assert_ne!(hasher.hash_one(&before), hasher.hash_one(&rig.0));
}
