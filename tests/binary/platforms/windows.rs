//! The Windows build, under Wine. Wine's server is shared, so these run one at a time.

use std::fs;
use std::path::Path;

use editpe::constants::IMAGE_SUBSYSTEM_WINDOWS_GUI;
use hotfoot_assets::Image;

use super::*;
use crate::games;
use crate::support::{Save, Screen, count, poll};

const TARGET: &str = "x86_64-pc-windows-gnu";
const GREEN: [u8; 3] = [0, 255, 0];
const WALKER: &str = r##"
    fn ready() { print(`launch with ${save.get("steps", 0)}`); }
    fn update(dt) {
        if input.just_pressed(ACTION_UI_RIGHT) { save.set("steps", save.get("steps", 0) + 1); print("step"); }
        if input.just_pressed(ACTION_UI_CANCEL) { quit(); }
    }
    fn draw(canvas) { canvas.rectangle(vec2(100, 100), vec2(40, 40), color("#00ff00")); }"##;

fn wine(project: &Project, program: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(repository().join("cross/wine"));
    command.arg(program).args(arguments).current_dir(project.root()).env_remove("DISPLAY");
    command.env("XDG_DATA_HOME", format!("Z:{}", project.home().display()));
    command
}

fn hotfoot(project: &Project, arguments: &[&str]) -> Command {
    wine(project, &built_for(TARGET, "hotfoot.exe"), arguments)
}

fn run(project: &Project, arguments: &[&str]) -> Ended {
    Live::start(hotfoot(project, arguments)).end()
}

fn walker() -> Project {
    let project = Project::with_script(WALKER);
    let settings = "name = \"Wälker\"\nid = \"walker\"\nversion = \"2.5.1-beta\"\nicon = \"icon.png\"";
    project.write("project.toml", project.read("project.toml") + settings);
    project.write("icon.png", Image::from_fn(8, 8, |_, _| [0, 255, 0, 255]).encode_png());
    project
}

/// Linux's `hotfoot` exports it.
fn export(project: &Project) -> PathBuf {
    let player = built_for(TARGET, "hotfoot-player.exe");
    project
        .run(&[
            "export",
            "--platform",
            "windows",
            "--runtime",
            player.to_str().unwrap(),
            "-o",
            "dist/game.exe",
        ])
        .expect_code(0);
    project.path("dist/game.exe")
}

fn wait_for_window(screen: &Screen, game: &Live) {
    screen.focus_by(game, "--name", "lker$");
    screen.wait_for_picture("wine", |picture| count(picture, GREEN) == 1600);
}

#[test]
#[ignore = "./dev test-windows runs it"]
fn the_game_tests_pass() {
    for folder in games::folders() {
        let project = Project::copy_of(&folder);
        assert_eq!(
            run(&project, &["test"]).expect_code(0).stdout,
            project.run(&["test"]).stdout,
            "{folder:?}"
        );
    }
}

#[test]
#[ignore = "./dev test-windows runs it"]
fn every_sample_replays() {
    expect_same_replays(run);
}

#[test]
#[ignore = "./dev test-windows runs it"]
fn a_saved_script_reloads_in_a_window() {
    let (project, screen) = (walker(), Screen::with_size(1280, 720));
    let mut game = screen.show(hotfoot(&project, &["run"]));
    wait_for_window(&screen, &game);
    project.edit(Save::InPlace, "scripts/main.rhai", "vec2(40, 40)", "vec2(40, 80)");
    game.wait_for_stderr("Reloaded scripts/main.rhai.");
    screen.wait_for_picture("wine reloaded", |picture| count(picture, GREEN) == 3200);
    screen.tap("Escape");
    game.end().expect_code(0);
}

#[test]
#[ignore = "./dev test-windows runs it"]
fn an_export_plays_by_keys_saves_and_can_be_replaced_while_it_runs() {
    let (project, screen) = (walker(), Screen::with_size(1280, 720));
    let file = export(&project);
    let mut game = screen.show(wine(&project, &file, &[]));
    wait_for_window(&screen, &game);
    for key in ["d", "Right"] {
        screen.tap(key);
        game.wait_for("step");
    }
    project.edit(Save::InPlace, "scripts/main.rhai", "launch", "new launch");
    let mut exporting = screen.show(hotfoot(&project, &["export", "-o", "dist/game.exe"]));
    exporting.wait_for("for Windows).");
    screen.tap("Escape");
    game.end().expect_code(0);
    let again = Live::start(wine(&project, &file, &["--headless", "--ticks", "1"])).end();
    assert_eq!(again.expect_code(0).stdout, "new launch with 2\n");
}

#[test]
#[ignore = "./dev test-windows runs it"]
fn an_export_has_the_games_name_version_and_icon_and_no_console() {
    let project = walker();
    let image = editpe::Image::parse(fs::read(export(&project)).unwrap()).unwrap();
    let resources = image.resource_directory().unwrap();
    let strings = &resources.get_version_info().unwrap().unwrap().strings[0].strings;
    assert_eq!([&strings["ProductName"], &strings["FileVersion"]], ["Wälker", "2.5.1-beta"]);
    let icon = Image::decode(resources.get_main_icon().unwrap().unwrap()).unwrap();
    assert_eq!((icon.pixel(0, 0), image.subsystem()), ([0, 255, 0, 255], IMAGE_SUBSYSTEM_WINDOWS_GUI));
}

#[test]
#[ignore = "./dev test-windows runs it"]
fn a_damaged_export_says_so_in_a_dialog_and_in_its_log() {
    let (project, screen) = (walker(), Screen::with_size(1280, 720));
    let file = export(&project);
    fs::File::options()
        .write(true)
        .open(&file)
        .unwrap()
        .set_len(file.metadata().unwrap().len() - 100)
        .unwrap();
    let mut game = screen.show(wine(&project, &file, &[]));
    screen.focus_by(&game, "--name", "^game$");
    screen.wait_for_picture("wine dialog", |picture| count(picture, [0; 3]) < 1280 * 720 - 20_000);
    assert!(project.read("../home/hotfoot/game/errors.log").contains("damaged"));
    poll(|| {
        screen.tap("Return");
        game.has_ended().then_some(())
    });
    game.end().expect_code(1);
}
