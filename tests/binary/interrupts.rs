//! Ctrl-C, SIGTERM and SIGHUP.

use std::process::{Command, Stdio};

use crate::support::{Live, Project, Save, Screen, poll, read_png, with_program};

const COUNTER: &str = r#"fn update(dt) { save.set("n", save.get("n", 0) + 1); print(save.get("n")); }"#;
const RECORDING: &str = "tests/new/played.replay";

fn counting() -> Project {
    let project = Project::with_script(COUNTER);
    project.edit(Save::InPlace, "project.toml", "[game]", "[game]\nid = \"counting\"");
    project
}

/// `hotfoot run` with SIGHUP at its default, since it would inherit an ignored one from tests that run under `nohup`.
fn run_with_hangups(project: &Project) -> Command {
    let like = project.command(&["--default-signal=HUP", env!("CARGO_BIN_EXE_hotfoot"), "run"]);
    with_program("env".as_ref(), &like)
}

#[test]
fn the_first_signal_ends_the_game_with_all_its_files_written() {
    let screen = Screen::new();
    for (signal, is_headless) in [("INT", true), ("TERM", true), ("HUP", true), ("INT", false)] {
        let project = counting();
        let mut command = run_with_hangups(&project);
        command.args(["--record", RECORDING, "--screenshot", "shots/new/a.png"]);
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

#[test]
fn a_hangup_saves_though_nothing_reads_the_output() {
    let project = counting();
    let mut command = run_with_hangups(&project);
    command.args(["--headless", "--record", RECORDING]);
    let mut game = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop((game.stdout.take(), game.stderr.take()));
    poll(|| project.home().join("counting/save.dat").exists().then_some(())).unwrap();
    assert!(
        Command::new("sh").arg("-c").arg(format!("kill -s HUP {}", game.id())).status().unwrap().success()
    );
    assert_eq!(game.wait().unwrap().code(), Some(0));
    let ticks = project.run(&["run", "--headless", "--replay", RECORDING]).stdout.lines().count();
    assert_eq!(project.run(&["run", "--headless", "--ticks", "1"]).stdout, format!("{}\n", ticks + 1));
}

#[test]
fn a_game_under_nohup_outlasts_a_hangup() {
    let project = counting();
    let like = project.command(&[env!("CARGO_BIN_EXE_hotfoot"), "run", "--headless"]);
    let mut game = Live::start(with_program("nohup".as_ref(), &like));
    game.wait_for("2");
    game.signal("HUP");
    game.wait_for(&(game.stdout().lines().count() + 20).to_string());
}
