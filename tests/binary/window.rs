//! The window, with real keys and real pixels.

use hotfoot_assets::Image;

use crate::support::{Live, Project, Save, Screen, count, read_png};

const TOP_DOWN: &str = "scripts/top_down.rhai";
const SPY: &str = "fn update(dt) {
    let player = scene.Player;
    print(`${player.position.x} ${player.position.y} ${player.velocity.length()} ${player.on_wall}`);
}";

/// What the spy prints in each tick.
#[derive(Clone, Copy, Debug)]
struct Player {
    x: f64,
    y: f64,
    speed: f64,
    on_wall: bool,
}

impl Player {
    fn parse(line: &str) -> Self {
        let words: Vec<_> = line.split(' ').collect();
        let [x, y, speed] = [0, 1, 2].map(|index| words[index].parse().unwrap());
        Self { x, y, speed, on_wall: words[3] == "true" }
    }
}

#[track_caller]
fn wait_for_player(game: &mut Live, what: &str, is_wanted: impl Fn(Player) -> bool) -> Player {
    Player::parse(&game.wait_until(what, |line| is_wanted(Player::parse(line))))
}

fn sample_with_spy() -> Project {
    let project = Project::sample();
    project.write("scripts/spy.rhai", SPY);
    project.edit(Save::InPlace, "project.toml", "[autoload]", "[autoload]\nSpy = \"scripts/spy.rhai\"");
    project
}

#[test]
fn a_new_speed_and_binding_take_effect_while_the_player_keeps_its_place() {
    let (project, screen) = (sample_with_spy(), Screen::new());
    let mut game = screen.play(&project);
    let start = wait_for_player(&mut game, "the start", |_| true);
    screen.press("w");
    wait_for_player(&mut game, "a walk", |player| player.speed > 150.0);
    let at_wall = wait_for_player(&mut game, "the wall", |player| player.on_wall && player.speed < 0.001);
    screen.release("w");
    assert!(at_wall.y < start.y - 50.0, "{at_wall:?}");

    project.edit(Save::ByRename, TOP_DOWN, "tunable(220.0", "tunable(40.0");
    game.wait_for_stderr("Reloaded scripts/top_down.rhai.");
    project.edit(Save::InPlace, "project.toml", "left_shift", "x");
    game.wait_for_stderr("Reloaded project.toml.");

    screen.press("s");
    let leaving = wait_for_player(&mut game, "a step", |player| player.speed > 1.0);
    assert!((leaving.x - at_wall.x).abs() < 0.01 && (leaving.y - at_wall.y).abs() < 1.0, "{leaving:?}");
    screen.tap("Shift_L");
    wait_for_player(&mut game, "the new speed", |player| (player.speed - 40.0).abs() < 0.01);
    assert!(game.stdout().lines().all(|line| Player::parse(line).speed < 221.0), "the old key has dashed");
    screen.tap("x");
    wait_for_player(&mut game, "a dash", |player| (player.speed - 600.0).abs() < 0.01);
}

#[test]
fn f3_shows_shapes_and_f5_restarts_the_scene() {
    const WALL_OUTLINE: [u8; 3] = [77, 217, 255];
    let (project, screen) = (sample_with_spy(), Screen::new());
    let mut game = screen.play(&project);
    let start = wait_for_player(&mut game, "the start", |_| true);
    screen.press("w");
    wait_for_player(&mut game, "the wall", |player| player.on_wall);
    screen.tap("F3");
    screen.wait_for_picture("shapes", |picture| count(picture, WALL_OUTLINE) > 500);
    screen.tap("F3");
    screen.wait_for_picture("no shapes", |picture| count(picture, WALL_OUTLINE) < 50);
    screen.release("w");
    screen.tap("F5");
    wait_for_player(&mut game, "the start again", |player| (player.x, player.y) == (start.x, start.y));
}

#[test]
fn ctrl_takes_a_bound_f3_or_f5_from_the_game() {
    const OUTLINE: [u8; 3] = [77, 217, 255];
    let script = r#"fn ready() { print("ready"); } fn update(dt) {
        for name in ["a", "b"] { if input.just_pressed(name) { print(name); } }
    }"#;
    let (project, screen) = (Project::with_script(script), Screen::new());
    project.write("project.toml", project.read("project.toml") + "[input]\na = [\"f3\"]\nb = [\"f5\"]");
    let wall = "[Wall]\ntype = \"StaticBody\"\nposition = [300, 300]\n[Wall.Shape]\ntype = \"CollisionShape\"\nsize = [200, 200]";
    project.write("assets/main.toml", project.read("assets/main.toml") + wall);
    let mut game = screen.play(&project);
    game.wait_for("ready");
    screen.tap("ctrl+F3");
    screen.wait_for_picture("shapes by ctrl", |picture| count(picture, OUTLINE) > 200);
    for (key, line) in [("ctrl+F5", "ready"), ("F3", "a"), ("F5", "b")] {
        screen.tap(key);
        assert_eq!(game.wait_for(""), line);
    }
}

const GREEN: [u8; 3] = [0, 255, 0];
/// Of an error's card.
const STRIPE: [u8; 3] = [255, 107, 107];
const SQUARE: &str =
    "fn draw(canvas) {\n    canvas.rectangle(vec2(100, 450), vec2(40, 40), color(\"#00ff00\"));\n}\n";

#[test]
fn problems_show_in_the_window_from_launch_until_they_are_fixed() {
    let (project, screen) = (Project::with_script(&SQUARE.replace("vec2(40", "vex2(40")), Screen::new());
    let mut game = screen.play(&project);
    let wait_for = |name, has_game: bool, has_error: bool| {
        screen.wait_for_picture(name, |picture| {
            (count(picture, GREEN) == 1600, count(picture, STRIPE) > 100) == (has_game, has_error)
        })
    };
    game.wait_for_stderr("scripts/main.rhai:2:");
    wait_for("broken at launch", false, true);
    project.write("scripts/main.rhai", SQUARE);
    wait_for("started", true, false);
    project.write(
        "scripts/main.rhai",
        format!("{SQUARE}fn update(dt) {{ hurt([]); }}\nfn hurt(all) {{ all[0] }}"),
    );
    wait_for("paused", true, true);
    project.write("scripts/main.rhai", SQUARE);
    wait_for("mended", true, false);
}

#[test]
fn images_and_window_settings_change_on_screen() {
    let green = |side| Image::from_fn(side, side, |_, _| [0, 255, 0, 255]).encode_png();
    let scene = "type = \"Sprite\"\ntexture = \"assets/a.png\"\nposition = [300, 300]";
    let (project, screen) = (Project::new(&[("assets/main.toml", scene)]), Screen::new());
    project.write("assets/a.png", green(10));
    let _game = screen.play(&project);
    screen.wait_for_picture("first image", |picture| count(picture, GREEN) == 100);
    for (way, side) in Save::ALL.into_iter().zip([200, 4, 60]) {
        project.save(way, "assets/a.png", green(side));
        screen.wait_for_picture("new image", |picture| count(picture, GREEN) == (side * side) as usize);
    }
    project.write("project.toml", project.read("project.toml") + "[window]\nbackground = \"#0000ff\"");
    screen.wait_for_picture("new background", |picture| picture.pixel(10, 10) == [0, 0, 255, 255]);
}

#[test]
fn a_screenshot_is_the_same_with_a_window_and_without() {
    let (project, screen) = (Project::with_script(SQUARE), Screen::with_size(640, 480));
    project.run(&["run", "--headless", "--ticks", "3", "--screenshot", "headless.png"]).expect_code(0);
    screen.start(&project, &["--ticks", "3", "--screenshot", "window.png"]).end().expect_code(0);
    let picture = read_png(&project.path("headless.png"));
    assert_eq!((picture.size(), count(&picture, GREEN)), ([960, 540], 1600));
    assert_eq!(picture, read_png(&project.path("window.png")));
}

#[test]
fn without_a_display_the_error_points_to_headless() {
    let ended = Project::with_script("").run(&["run"]).expect_code(1);
    assert!(ended.stderr.contains("--headless"), "{ended:?}");
}
