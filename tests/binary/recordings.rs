//! `--record`, `--replay`, and recordings as tests.

use std::sync::Arc;

use hotfoot_assets::Folder;
use hotfoot_game::Launch;
use hotfoot_tools::LiveGame;
use hotfoot_tools::recorder::{Recorder, SaveTestJob};
use hotfoot_world::Value;
use hotfoot_world::input::{InputEvent, Key};

use crate::support::{Ended, Live, Project, Save, poll, repository};

const SCRIPT: &str = "scripts/main.rhai";
const FILE: &str = "tests/played.replay";
const DICE: &str = "let roll = 0.0;\nfn update(dt) { this.roll = random(); print(this.roll); }";
const WALKER: &str = "export let speed = 1;
fn update(dt) {
    if input.pressed(ACTION_UI_RIGHT) { this.position.x += this.speed; }
    print(this.position.x.to_int());
}";

fn record(project: &Project, ticks: &str) -> Ended {
    project.run(&["run", "--headless", "--ticks", ticks, "--record", FILE])
}

fn replay(project: &Project) -> Ended {
    project.run(&["run", "--headless", "--replay", FILE])
}

fn record_live(project: &Project) -> Live {
    Live::start(project.command(&["run", "--headless", "--record", FILE]))
}

/// A live game in this process, for what takes an inspector.
fn live_game(project: &Project) -> LiveGame {
    std::fs::create_dir_all(project.path("tests")).unwrap();
    let launch = Launch { live: true, record: true, ..Launch::default() };
    LiveGame::new(Arc::new(Folder::open(project.root()).unwrap()), launch, |_| {})
}

fn walk(game: &mut LiveGame, down: bool, ticks: u32) {
    game.input(InputEvent::Key { key: Key::named("d").unwrap(), down });
    (0..ticks).for_each(|_| game.tick());
}

#[track_caller]
fn expect_clean_replay(project: &Project, printed: &str) {
    let ended = replay(project).expect_code(0);
    assert_eq!((ended.stdout.replace('\n', " ").trim_end(), ended.stderr.as_str()), (printed, ""));
}

#[track_caller]
fn expect_failure(ended: Ended, text: &str) {
    let stderr = ended.expect_code(1).stderr;
    assert!(stderr.contains(text), "no `{text}` in:\n{stderr}");
}

#[test]
fn recordings_of_every_version_replay_and_are_verified() {
    let project = Project::copy_of(&repository().join("tests/binary/fixtures/version-1/game"));
    let shots =
        [2, 4, 6, 8, 10, 14].iter().zip(1..).map(|(tick, shot)| format!("shot {shot} in tick {tick} "));
    let printed = format!("launch 2 {}launch 3 shot 1 in tick 18", shots.collect::<String>());
    expect_clean_replay(&project, &printed);
    project.write(FILE, format!("\u{feff}{}", project.read(FILE).replace('\n', "\r\n")));
    expect_clean_replay(&project, &printed);
    assert!(!project.home().exists());

    let (first, script) = (project.read(FILE), project.read(SCRIPT));
    let second = std::fs::read_to_string(repository().join("tests/binary/fixtures/version-2/played.replay"));
    for recording in [first, second.unwrap()] {
        project.write(FILE, recording);
        project.write(SCRIPT, &script);
        expect_clean_replay(&project, &printed);
        project.edit(Save::InPlace, SCRIPT, "input.pointer,", "input.pointer, 1,");
        expect_failure(replay(&project), "tick 2 is the first that differs");
    }
}

#[test]
fn fields_can_be_moved_renamed_and_added_but_their_values_count() {
    let project = Project::with_script(
        "let a = 1; let b = 2;
        fn update(dt) { if time.tick == 2 { this.add(\"Node\", #{ script: \"scripts/late one.rhai\" }); } }",
    );
    project.write("scripts/late one.rhai", "");
    record(&project, "4").expect_code(0);
    project.write("scripts/late one.rhai", "let unused = 3;");
    let script = project.read(SCRIPT);
    let with = |fields| project.write(SCRIPT, script.replace("let a = 1; let b = 2;", fields));
    for fields in ["let b = 2; let a = 1;", "let c = 7; let b = 2; let a = 1;", "let b = 2; let first = 1;"] {
        with(fields);
        expect_clean_replay(&project, "");
    }
    for fields in ["let a = 2; let b = 1;", "let b = 1; let a = 2;", "let a = 1;"] {
        with(fields);
        expect_failure(replay(&project), "tick 0 is the first that differs");
    }
    expect_failure(replay(&project), "scripts/main.rhai no longer has `b`, which the hashes cover");
    with("let b = 2; let c = 7; let a = 1;");
    std::fs::rename(project.path(SCRIPT), project.path("scripts/moved.rhai")).unwrap();
    project.edit(Save::InPlace, "assets/main.toml", SCRIPT, "scripts/moved.rhai");
    expect_clean_replay(&project, "");
}

#[test]
fn a_replay_has_the_seed_and_the_scene_and_ends_where_the_recording_does() {
    let project = Project::with_script(DICE);
    project.write(
        "assets/other é.toml",
        "script = \"scripts/main.rhai\"\n[Twin]\nscript = \"scripts/main.rhai\"",
    );
    let arguments =
        ["run", "--headless", "--ticks", "20", "--scene", "assets/other é.toml", "--record", "a b"];
    let recorded = project.run(&arguments).expect_code(0);
    assert_eq!(recorded.stdout.lines().count(), 40);
    assert_eq!(project.run(&["run", "--headless", "--replay", "a b"]), recorded);
    let part = project.run(&["run", "--headless", "--replay", "a b", "--ticks", "5"]).expect_code(0);
    assert!(part.stdout.lines().eq(recorded.stdout.lines().take(10)));
    project.run(&["run", "--headless", "--replay", "a b", "--seed", "1"]).expect_code(2);
}

#[test]
fn a_replay_starts_from_the_recorded_save_data_and_writes_none() {
    let script = "fn ready() { save.set(\"n\", save.get(\"n\", 0) + 1); print(save.get(\"n\", 0)); }
        fn update(dt) { quit(); }";
    let project = Project::with_script(script);
    project.write("project.toml", project.read("project.toml") + "id = \"counter\"\n");
    assert_eq!(project.play().end().stdout, "1\n");
    assert_eq!(record_live(&project).end().stdout, "2\n");
    assert_eq!(project.play().end().stdout, "3\n");
    expect_clean_replay(&project, "2");
    assert_eq!(project.play().end().stdout, "4\n");
}

#[test]
fn a_replay_that_goes_differently_names_the_first_tick_until_it_is_recorded_again() {
    let project = Project::with_script(DICE);
    record(&project, "30").expect_code(0);
    project.edit(Save::InPlace, SCRIPT, "print", "if time.tick == 17 { this.roll = 2.0; } print");
    expect_failure(replay(&project), "tick 17 is the first that differs");
    let again = project.run(&["run", "--headless", "--replay", FILE, "--record", FILE]).expect_code(0);
    assert_eq!((again.stdout.lines().count(), &again), (30, &replay(&project)));

    let kept = project.read(FILE);
    project.edit(Save::InPlace, SCRIPT, "this.roll = 2.0", "throw \"ouch\"");
    expect_failure(project.run(&["run", "--headless", "--replay", FILE, "--record", FILE]), "ouch");
    assert_eq!(project.read(FILE), kept);
}

#[test]
fn a_new_tunable_differs_where_it_first_matters() {
    let project = Project::with_script(WALKER);
    let mut game = live_game(&project);
    walk(&mut game, false, 8);
    walk(&mut game, true, 3);
    Recorder::open(&project.path(FILE)).unwrap().finish(&game).unwrap();
    project.edit(Save::InPlace, SCRIPT, "speed = 1", "speed = 2");
    expect_failure(replay(&project), "tick 9 is the first");
}

#[test]
fn recording_replaces_no_other_file_and_leaves_no_empty_one() {
    let project = Project::with_script(DICE);
    let refused = project.run(&["run", "--headless", "--ticks", "1", "--record", SCRIPT]);
    expect_failure(refused, "something other than a recording");
    assert_eq!(project.read(SCRIPT), DICE);

    let to_a_file = ["run", "--headless", "--ticks", "1", "--record", "played"];
    project.write(SCRIPT, "fn (");
    project.run(&to_a_file).expect_code(1);
    assert!(!project.path("played").exists());
    project.write(SCRIPT, DICE);
    (0..2).for_each(|_| drop(project.run(&to_a_file).expect_code(0)));
}

#[test]
fn a_bad_file_gets_a_clear_message() {
    let project = Project::with_script(DICE);
    expect_failure(replay(&project), "cannot read `tests/played.replay`");
    let below_a_file = project.run(&["run", "--headless", "--record", "project.toml/a"]);
    expect_failure(below_a_file, "cannot write `project.toml/a`");
    expect_failure(project.run(&["run", "--headless", "--record", "assets"]), "not a file");
    record(&project, "30").expect_code(0);
    let good = project.read(FILE);
    for (bad, message) in [
        (&good[..good.len() / 2], "is cut short"),
        ("", "is cut short"),
        (&good.replace("\n12 ", "\n21 "), "is damaged"),
        (&good.replace("recording 2", "recording 3"), "version 3 of the format"),
        ("[game]\n", "not a recording"),
    ] {
        project.write(FILE, bad);
        expect_failure(replay(&project), message);
        expect_failure(project.run(&["test"]), message);
    }
}

#[test]
fn a_recording_that_ends_in_an_error_brings_it_back() {
    let project = Project::with_script("fn update(dt) { if time.tick == 5 { throw `ouch ${random()}`; } }");
    let recorded = record(&project, "30").expect_code(1);
    assert_eq!(replay(&project), recorded);
}

#[test]
fn a_game_that_is_killed_leaves_a_recording_that_plays() {
    let project = Project::with_script(DICE);
    let mut live = record_live(&project);
    (0..10).for_each(|_| drop(live.wait_for("")));
    let (played, replayed) = (live.kill().stdout, replay(&project).expect_code(0));
    assert!(
        played.starts_with(&replayed.stdout) && played.lines().count() <= replayed.stdout.lines().count() + 1
    );
    assert_eq!(replayed.stderr, "");
}

#[test]
fn after_a_save_the_recording_is_of_the_new_files() {
    let project = Project::with_script(DICE);
    let mut live = record_live(&project);
    live.wait_for("");
    project.edit(Save::ByRename, SCRIPT, "random();", "random() + 5.0; print(\"new\");");
    (0..2).for_each(|_| drop(live.wait_for("new")));
    live.kill();
    assert!(replay(&project).expect_code(0).stderr.contains("no hashes from tick 0 on"));

    let mut live = record_live(&project);
    live.wait_for("new");
    project.edit(Save::ByRename, SCRIPT, "print(\"new\");", "quit();");
    assert!(live.end().expect_code(0).stderr.contains("changed during play"));
    let replayed = replay(&project).expect_code(0);
    assert_eq!((replayed.stdout.lines().count(), replayed.stderr.as_str()), (1, ""));
}

#[test]
fn a_recording_has_restarts_and_only_the_future_that_was_kept() {
    let project = Project::with_script(WALKER);
    let mut game = live_game(&project);
    let mut recorder = Recorder::open(&project.path(FILE)).unwrap();
    walk(&mut game, true, 2);
    recorder.update(&game);
    game.restart_scene();
    walk(&mut game, true, 9);
    recorder.update(&game);
    game.seek(5);
    game.play();
    walk(&mut game, false, 1);
    recorder.update(&game);
    expect_clean_replay(&project, "1 2 1 2 3 3");

    game.mark_span(2, 6).unwrap();
    game.start_loop();
    walk(&mut game, false, 6);
    game.stop_loop();
    walk(&mut game, false, 1);
    recorder.finish(&game).unwrap();
    expect_clean_replay(&project, "1 2 1 2 2");
}

#[test]
fn the_timeline_is_saved_as_a_test_that_passes_and_overwrites_nothing() {
    let project = Project::with_script(WALKER);
    let mut game = live_game(&project);
    let save = |game: &LiveGame| {
        let mut saving = SaveTestJob::begin(game, project.root())?;
        poll(|| saving.take_outcome()).unwrap()
    };
    assert_eq!(save(&game), Err("no tick has been played".to_owned()));
    project.write("tests/recording-1.replay", "mine");
    walk(&mut game, true, 3);
    assert_eq!(save(&game).unwrap(), "Saved 3 ticks as tests/recording-2.replay.");
    game.edit(game.find_node("Main").unwrap(), "speed", Value::Int(9)).unwrap();
    game.seek(2);
    assert!(
        save(&game)
            .unwrap()
            .starts_with("Saved 2 ticks as tests/recording-3.replay. Files or values changed")
    );
    assert_eq!(project.read("tests/recording-1.replay"), "mine");

    std::fs::rename(project.path("tests/recording-3.replay"), project.path("tests/short.rec")).unwrap();
    let all = project.run(&["test", "--interpret"]).expect_code(1).stdout;
    assert!(
        all.starts_with("FAIL tests/recording-1.replay") && all.ends_with("2 passed, 1 failed\n"),
        "{all}"
    );
    let one = project.run(&["test", "--filter", "short"]).expect_code(0).stdout;
    assert_eq!(one, "1\n2\nok   tests/short.rec replays\n1 passed, 0 failed\n");
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_played_in_a_window_replays_in_one_and_in_the_exported_game() {
    let project = Project::with_script(
        "fn update(dt) {
            if time.tick == 2 { print(\"playing\"); }
            if input.just_pressed(ACTION_UI_ACCEPT) { print(`${time.tick} ${input.pointer} ${random()}`); quit(); }
        }",
    );
    let screen = crate::support::Screen::new();
    let mut game = screen.start(&project, &["run", "--record", "played"]);
    screen.focus(&game);
    game.wait_for("playing");
    screen.xdotool(&["mousemove", "120", "80"]);
    screen.tap("F5");
    screen.tap("space");
    let played = game.end().expect_code(0).stdout;
    assert!(project.read("played").contains(" restart") && played.contains("120"), "{played}");
    assert_eq!(screen.start(&project, &["run", "--replay", "played"]).end().expect_code(0).stdout, played);

    let exported = project.path("../exported");
    project.run(&["export", "-o", exported.to_str().unwrap()]).expect_code(0);
    let mut command = std::process::Command::new(exported);
    command.args(["--headless", "--replay"]).arg(project.path("played")).env("XDG_DATA_HOME", project.home());
    assert_eq!(Live::start(command).end().expect_code(0).stdout, played);
}
