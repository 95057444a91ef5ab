//! Renaming files that live nodes are made from.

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
    rig.edit("assets/hall.toml", "step = 1", "step = 100");
    rig.expect(1, "101");
    rig.expect_no_problems();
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

const SPAWNER: &str = r#"fn ready() { start(); }
    fn start() { this.instantiate("foe.toml"); this.add("Node", #{ script: "pet.rhai" }); }"#;

fn with_spawned_nodes() -> Rig {
    let mut rig = Rig::new(&[
        (SCRIPT, SPAWNER),
        ("foe.toml", "script = \"foe.rhai\"\nz = 1\n"),
        ("foe.rhai", "fn update(dt) { print(this.z); }"),
        ("pet.rhai", "let n = 0;\nfn update(dt) { this.n += 1; print(`pet ${this.n}`); }"),
    ]);
    rig.expect(1, "1, pet 1");
    rig
}

#[test]
fn nodes_that_scripts_made_follow_their_renamed_files() {
    for files_first in [true, false] {
        let mut rig = with_spawned_nodes();
        for is_files in [files_first, !files_first] {
            if is_files {
                rig.rename("foe.toml", "bat.toml");
                rig.rename("pet.rhai", "dog.rhai");
            } else {
                rig.save(SCRIPT, SPAWNER.replace("foe.", "bat.").replace("pet.", "dog."));
            }
        }
        rig.edit("bat.toml", "z = 1", "z = 2");
        rig.edit("dog.rhai", "pet", "dog");
        rig.expect(1, "2, dog 2");
        rig.expect_no_problems();
        rig.play_from(1);
        rig.expect(1, "2, dog 2");

        rig.rename("bat.toml", "foe.toml");
        rig.edit(SCRIPT, "bat.", "foe.");
        rig.edit("foe.toml", "z = 2", "z = 3");
        rig.expect(1, "3, dog 3");
    }
}

#[test]
fn a_scene_and_its_script_may_be_renamed_together() {
    let mut rig = with_spawned_nodes();
    rig.files.write("bat.toml", rig.read("foe.toml").replace("foe.", "bat."));
    rig.files.write("bat.rhai", rig.read("foe.rhai"));
    rig.files.write(SCRIPT, SPAWNER.replace("foe.", "bat."));
    ["foe.toml", "foe.rhai"].iter().for_each(|path| rig.files.remove(path));
    rig.notice(&["foe.toml", "foe.rhai", "bat.toml", "bat.rhai", SCRIPT]);
    rig.edit("bat.rhai", "this.z", "-this.z");
    rig.edit("bat.toml", "z = 1", "z = 2");
    rig.expect(1, "-2, pet 2");
    rig.expect_no_problems();
}

#[test]
fn nodes_whose_files_are_deleted_play_on_with_a_notice() {
    let mut rig = with_spawned_nodes();
    rig.save(SCRIPT, "fn ready() { start(); } fn start() {}");
    rig.files.write("other.rhai", "fn update(dt) { print(\"other\"); }");
    ["foe.toml", "pet.rhai"].iter().for_each(|path| rig.files.remove(path));
    rig.notice(&["foe.toml", "pet.rhai", "other.rhai"]);
    rig.expect(1, "1, pet 2");
    rig.expect_problem("`foe.toml` has gone");
    rig.expect_problem("`pet.rhai` has gone");
}
