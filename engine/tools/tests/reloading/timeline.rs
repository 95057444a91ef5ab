//! Pausing, seeking, and playing on from the past.

use glam::dvec2;
use hotfoot_game::GameEvent;
use hotfoot_tools::MIN_SPEED;
use hotfoot_world::input::{InputEvent, PadAxis, Player};

use crate::rig::{BARE_SETTINGS, Rig, SCENE, SCRIPT, SETTINGS};

const COUNTER: &str = "let count = 0;\nfn update(dt) { this.count += 1; print(this.count); }";
const WALKER: &str = "fn update(dt) { print(input.strength(ACTION_UI_RIGHT)); }";

#[test]
fn a_paused_game_moves_only_by_steps() {
    let mut rig = Rig::script(COUNTER);
    rig.expect(2, "1, 2");
    rig.game.pause();
    rig.expect(5, "");
    rig.game.step();
    rig.expect(5, "3");
    rig.game.play();
    rig.expect(2, "4, 5");
}

#[test]
fn slow_motion_leaves_ticks_their_size() {
    let mut rig = Rig::script("fn update(dt) { print(1.0 / dt); }");
    for (asked, given) in [(0.25, 0.25), (0.0, MIN_SPEED), (9.0, 1.0), (f64::NAN, 1.0)] {
        rig.game.set_speed(asked);
        assert_eq!(rig.game.speed(), given);
        rig.expect(1, "60.0");
    }
}

#[test]
fn seeking_and_stepping_in_the_past_are_silent_and_lose_nothing() {
    let mut rig = Rig::script(COUNTER);
    rig.run(50);
    let end = rig.game.state_hash();
    rig.game.seek(20);
    rig.game.step();
    rig.expect(3, "");
    assert_eq!((rig.game.current_tick(), rig.game.seekable_range()), (21, 0..=50));
    rig.game.seek(u64::MAX);
    assert_eq!(rig.game.state_hash(), end);
    rig.game.play();
    rig.expect(1, "51");
}

#[test]
fn playing_on_from_the_past_starts_a_new_future() {
    let mut rig = Rig::script(COUNTER);
    rig.run(50);
    rig.play_from(10);
    rig.expect(2, "11, 12");
    assert_eq!(rig.game.seekable_range(), 0..=12);
}

#[test]
fn at_least_a_minute_is_within_reach_and_older_ticks_go() {
    let mut rig = Rig::script(COUNTER);
    rig.run(10_000);
    let first = *rig.game.seekable_range().start();
    assert!((1..=10_000 - 3600).contains(&first), "{first}");
    rig.play_from(0);
    rig.expect(1, &(first + 1).to_string());
}

#[test]
fn a_huge_state_keeps_fewer_ticks() {
    // Each file change makes a keyframe, and each tick gives the next one 16 MB of its own.
    let script = "let data = blob();\nfn update(dt) { this.data = blob(16_000_000, time.tick); }";
    let mut rig = Rig::script(script);
    for version in 0..14 {
        rig.save(SCRIPT, format!("{script}// {version}"));
        rig.expect(1, "");
    }
    assert!((96 << 20..160 << 20).contains(&rig.game.history_bytes()));
    assert_eq!(rig.game.seekable_range(), 5..=14);
}

#[test]
fn the_last_64_saves_can_be_gone_back_over() {
    let mut rig = Rig::script(COUNTER);
    for version in 0..70 {
        rig.save(SCRIPT, format!("{COUNTER}// {version}"));
        rig.run(1);
    }
    assert_eq!(rig.game.seekable_range(), 5..=70);
}

#[test]
fn a_new_future_has_the_keys_that_are_really_held() {
    let mut rig = Rig::script(WALKER);
    rig.run(5);
    rig.key("d", true);
    rig.run(5);
    rig.key("d", false);
    rig.run(5);
    rig.play_from(7);
    rig.expect(2, "0.0, 0.0");

    rig.game.seek(2);
    rig.key("d", true);
    rig.game.play();
    rig.expect(1, "1.0");

    rig.game.pause();
    rig.game.input(InputEvent::Focus(false));
    rig.game.input(InputEvent::Focus(true));
    rig.game.input(InputEvent::PadAxis { pad: Player::ONE, axis: PadAxis::LeftStickX, value: 0.75 });
    rig.game.step();
    rig.expect(0, "0.75");
    rig.game.input(InputEvent::PadDisconnected(Player::ONE));
    rig.game.play();
    rig.expect(1, "0.0");
}

#[test]
fn a_key_held_then_and_now_is_not_pressed_again_and_taps_in_a_pause_are_not_kept() {
    let mut rig =
        Rig::script("fn update(dt) { if input.just_pressed(ACTION_UI_RIGHT) { print(time.tick); } }");
    rig.key("d", true);
    rig.expect(9, "1");
    rig.game.seek(4);
    rig.key("d", false);
    rig.key("d", true);
    rig.game.play();
    rig.expect(3, "");
}

#[test]
fn a_new_future_has_the_window_as_it_is() {
    let mut rig = Rig::script("fn update(dt) { window.fullscreen = time.tick > 3; print(window.size.x); }");
    rig.run(3);
    rig.game.send(GameEvent::ViewSize(dvec2(123.0, 45.0)));
    rig.run(3);
    rig.game.seek(1);
    assert!(rig.game.window_options().fullscreen);
    rig.game.play();
    rig.expect(1, "123.0");
}

#[test]
fn the_past_before_a_save_is_as_it_was_and_goes_on_with_the_new_code() {
    let mut rig = Rig::script(COUNTER);
    rig.run(40);
    rig.edit(SCRIPT, "+= 1", "+= 100");
    rig.run(10);
    rig.edit(SCRIPT, "+= 100", "+= 1000");
    rig.run(10);
    rig.play_from(45);
    rig.expect(1, "1540");
    rig.play_from(17);
    rig.expect(1, "1017");
}

#[test]
fn callbacks_of_the_past_run_their_old_code_and_then_the_new() {
    let script = "let count = 0;
        fn ready() { this.every(0.05, \"add\"); this.after(0.1, \"later\"); }
        fn later() { this.after(0.1, || print(`old ${this.count}`)); }
        fn add() { this.count += 1; }";
    let mut rig = Rig::script(script);
    rig.expect(30, "old 4");
    rig.save(SCRIPT, script.replace("+= 1", "+= 10").replace("old", "new"));
    rig.play_from(10);
    rig.expect(2, "new 13");
}

#[test]
fn a_closure_that_only_the_past_holds_brings_no_notice() {
    let mut rig = Rig::script("fn ready() { begin(); }\nfn begin() { this.after(0.1, || print(1)); }");
    rig.expect(30, "1");
    rig.edit(SCRIPT, "this.after(0.1, || print(1));", "");
    rig.expect_no_problems();
}

#[test]
fn the_past_takes_new_tunables_nodes_and_settings() {
    let script =
        "export let speed = 1;\nfn update(dt) { print(`${this.speed} ${this.children.len()} ${1.0 / dt}`); }";
    let mut rig = Rig::script(script);
    rig.run(20);
    rig.edit(SCRIPT, "= 1;", "= 2;");
    rig.save(SCENE, rig.read(SCENE) + "[Child]\n");
    rig.save(SETTINGS, format!("{BARE_SETTINGS}tick_rate = 32\n"));
    rig.run(5);
    rig.play_from(3);
    rig.expect(1, "2 1 32.0");
}

#[test]
fn a_restart_is_part_of_the_history() {
    let mut rig = Rig::script(COUNTER);
    rig.run(10);
    rig.game.restart_scene();
    rig.run(10);
    rig.game.mark_span(8, 12).unwrap();
    rig.game.start_loop();
    rig.expect(5, "9, 10, 1, 2, 9");
    rig.play_from(15);
    rig.expect(1, "6");
    rig.game.seek(4);
    rig.game.restart_scene();
    assert_eq!((rig.game.seekable_range(), rig.game.span()), (0..=4, None));
}

#[test]
fn seeking_leaves_an_error_behind() {
    let mut rig = Rig::script("fn update(dt) { if input.pressed(ACTION_UI_RIGHT) { throw \"ouch\"; } }");
    rig.run(10);
    rig.key("d", true);
    rig.run(3);
    rig.expect_pause("ouch");
    rig.key("d", false);
    rig.play_from(5);
    rig.expect_no_problems();
    rig.expect(20, "");
    assert_eq!(rig.game.current_tick(), 25);
}

#[test]
fn a_game_that_has_not_started_has_no_timeline() {
    let mut rig = Rig::script("fn ready() { throw \"ouch\"; }");
    rig.game.seek(3);
    rig.game.step();
    rig.game.start_loop();
    assert!(rig.game.mark_span(0, 5).is_err());
    rig.expect_pause("ouch");
}
