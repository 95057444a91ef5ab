//! Renaming the file of the scene in play, or of an autoload.

use crate::rig::{BARE_SETTINGS, Rig, SCENE, SCRIPT, SETTINGS};

const ROOM: &str = "assets/room.toml";
const COUNTER: &str = r#"export let step = 1; let n = 0;
    fn ready() { print("ready"); this.every(1.0 / 60.0, || this.n += this.step); }
    fn update(dt) { print(this.n); }"#;
const COUNTING_SCENE: &str = "[A]\nscript = \"scripts/main.rhai\"\nstep = 1\n";

fn rename_with_settings(rig: &mut Rig, old: &str, new: &str, file_first: bool) {
    for is_file in [file_first, !file_first] {
        if is_file { rig.rename(old, new) } else { drop(rig.edit(SETTINGS, old, new)) }
    }
    rig.expect_no_problems();
}

#[test]
fn saves_reach_the_main_scene_under_its_new_name() {
    for file_first in [true, false] {
        let mut rig = Rig::new(&[(SCENE, COUNTING_SCENE), (SCRIPT, COUNTER)]);
        rig.expect(2, "ready, 1, 2");
        rename_with_settings(&mut rig, SCENE, ROOM, file_first);
        rig.expect(1, "3");
        rig.edit(ROOM, "step = 1", "step = 10");
        rig.expect(1, "13");
        rig.play_from(1);
        rig.expect(1, "11");
        rename_with_settings(&mut rig, ROOM, SCENE, file_first);
        rig.edit(SCENE, "step = 10", "step = 100");
        rig.expect(1, "111");
        rig.game.restart_scene();
        rig.expect(1, "ready, 100");
    }
}

#[test]
fn the_main_scene_may_be_edited_as_it_is_renamed() {
    let mut rig = Rig::new(&[(SCENE, COUNTING_SCENE), (SCRIPT, COUNTER)]);
    rig.expect(1, "ready, 1");
    rig.rename(SCENE, ROOM);
    rig.edit(ROOM, "step = 1", "step = 10\n[B]");
    rig.edit(SETTINGS, SCENE, ROOM);
    rig.expect(1, "11");
    rig.expect_no_problems();
}

/// The game is in `ROOM`, which is much like the main scene.
fn in_another_scene() -> Rig {
    let mut rig = Rig::new(&[
        (SCENE, "[A]\nscript = \"scripts/door.rhai\""),
        ("scripts/door.rhai", r#"fn update(dt) { change_scene(`assets/${"room"}.toml`); }"#),
        (ROOM, COUNTING_SCENE),
        (SCRIPT, COUNTER),
    ]);
    rig.expect(2, "ready, 1");
    rig
}

#[test]
fn a_scene_that_is_away_for_a_moment_is_not_taken_for_its_copy() {
    let mut rig = in_another_scene();
    rig.save("assets/copy.toml", COUNTING_SCENE);
    rig.remove(ROOM);
    rig.save(ROOM, b"# \xe9");
    rig.save(ROOM, COUNTING_SCENE.replace("step = 1", "step = 10"));
    rig.expect(1, "11");
    rig.expect_no_problems();
}

#[test]
fn a_scene_that_is_no_longer_the_main_one_does_not_turn_into_that() {
    let other = COUNTING_SCENE.replace("step = 1", "step = 10");
    let mut rig = Rig::new(&[(SCENE, COUNTING_SCENE), (ROOM, &other), (SCRIPT, COUNTER)]);
    rig.edit(SETTINGS, SCENE, ROOM);
    rig.rename(SCENE, "assets/hall.toml");
    rig.expect(1, "ready, 1");
    rig.expect_problem("F5 starts the main scene");
}

#[test]
fn a_recording_starts_in_the_main_scene_under_its_new_name() {
    let mut rig = Rig::new(&[(SCENE, COUNTING_SCENE), (SCRIPT, COUNTER)]);
    rig.run(2);
    rename_with_settings(&mut rig, SCENE, ROOM, true);
    let finished = rig.game.draft_recording().unwrap().finish();
    assert!(finished.error.is_none() && finished.text.contains(ROOM), "{}", finished.text);
}

#[test]
fn a_deleted_scene_does_not_turn_into_the_main_one() {
    let mut rig = in_another_scene();
    rig.remove(ROOM);
    rig.expect(1, "2");
    rig.expect_problem("F5 starts the main scene");

    let other = "[B]\nscript = \"scripts/main.rhai\"\nstep = 10";
    let mut rig = Rig::new(&[(SCENE, COUNTING_SCENE), (ROOM, other), (SCRIPT, COUNTER)]);
    rig.edit(SETTINGS, SCENE, ROOM);
    rig.remove(SCENE);
    rig.expect(1, "ready, 1");
    rig.expect_problem("F5 starts the main scene");
    rig.game.restart_scene();
    rig.expect(1, "ready, 10");
    rig.expect_no_problems();
}

fn with_autoload(file: &str) -> Rig {
    let mut rig = Rig::new(&[
        (SETTINGS, &format!("{BARE_SETTINGS}[autoload]\nScore = \"{file}\"")),
        (SCENE, ""),
        (ROOM, COUNTING_SCENE),
        (SCRIPT, COUNTER),
        ("scripts/score.rhai", COUNTER),
    ]);
    rig.expect(2, "ready, 1, 2");
    rig
}

#[test]
fn an_autoload_keeps_its_state_and_follows_its_new_file() {
    for (old, new) in [("scripts/score.rhai", "scripts/points.rhai"), (ROOM, "assets/points.toml")] {
        for file_first in [true, false] {
            let mut rig = with_autoload(old);
            rename_with_settings(&mut rig, old, new, file_first);
            rig.expect(1, "3");
            rig.edit(new, "step = 1", "step = 10");
            rig.expect(1, "13");
            rig.play_from(1);
            rig.expect(1, "11");
        }
    }
}

#[test]
fn an_autoload_that_is_given_another_script_starts_afresh() {
    let mut rig = with_autoload("scripts/score.rhai");
    rig.edit(SETTINGS, "scripts/score.rhai", SCRIPT);
    rig.expect(1, "ready, 1");

    let mut rig = with_autoload("scripts/score.rhai");
    rig.rename("scripts/score.rhai", "scripts/points.rhai");
    rig.edit("scripts/points.rhai", "\"ready\"", "\"anew\"");
    rig.edit(SETTINGS, "score.rhai", "points.rhai");
    rig.expect(1, "anew, 1");
}
