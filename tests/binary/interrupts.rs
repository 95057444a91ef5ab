//! Ctrl-C and SIGTERM.

use std::process::Command;

use crate::support::{Live, Project, Save, Screen, poll, read_png};

const COUNTER: &str = r#"fn update(dt) { save.set("n", save.get("n", 0) + 1); print(save.get("n")); }"#;
const RECORDING: &str = "tests/new/played.replay";

fn counting() -> Project {
    let project = Project::with_script(COUNTER);
    project.edit(Save::InPlace, "project.toml", "[game]", "[game]\nid = \"counting\"");
    project
}

#[test]
fn the_first_signal_ends_the_game_with_all_its_files_written() {
    let screen = Screen::new();
    for (signal, is_headless) in [("INT", true), ("TERM", true), ("INT", false)] {
        let project = counting();
        let mut command = project.command(&["run", "--record", RECORDING, "--screenshot", "shots/new/a.png"]);
        command.args(is_headless.then_some("--headless"));
        let mut game = screen.show(command);
        game.wait_for("10");
        game.signal(signal);
        let played = game.end().expect_code(0).stdout;
        let next = project.run(&["run", "--headless", "--ticks", "1"]).stdout;
        assert_eq!(next, format!("{}\n", played.lines().count() + 1));
        assert_eq!(project.run(&["run", "--headless", "--replay", RECORDING]).expect_code(0).stdout, played);
        assert_eq!(read_png(&project.path("shots/new/a.png")).size(), [960, 540]);
    }
}

#[test]
fn a_run_of_ticks_that_is_cut_short_does_not_pass() {
    let project = counting();
    let mut game = Live::start(project.command(&["run", "--headless", "--ticks", "1000000000000"]));
    game.wait_for("10");
    game.signal("TERM");
    assert!(game.end().expect_code(1).stderr.contains("interrupted after tick"));
}

#[test]
fn a_later_signal_kills_a_game_that_cannot_end() {
    let project = counting();
    // Writing to a pipe that nobody reads never ends.
    assert!(Command::new("mkfifo").arg(project.path("stuck.png")).status().unwrap().success());
    let mut game = Live::start(project.command(&["run", "--headless", "--screenshot", "stuck.png"]));
    game.wait_for("10");
    poll(|| {
        game.signal("INT");
        game.has_ended().then_some(())
    });
    assert_eq!(game.end().code, None);
}
