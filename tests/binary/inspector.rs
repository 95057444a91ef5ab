//! The inspector and the timeline's bar, with a real pointer, keys and pixels. Widgets are found by their colours.

use std::ops::Range;

use hotfoot_assets::Image;

use crate::support::{Live, Project, Save, Screen};

const SLIDER: [u8; 3] = [58, 110, 196];
const SAVE_BUTTON: [u8; 3] = [255, 196, 77];
const OUTLINE: [u8; 3] = [120, 182, 255];
const GHOST: [u8; 3] = [64, 245, 220];
const PREVIOUS_GHOST: [u8; 3] = [235, 238, 250];

/// Columns and rows of the screen.
type Region = (Range<u32>, Range<u32>);
/// Below the tree, and clear of the tabs.
const NODE_VIEW: Region = (640..960, 160..540);
const GAME: Region = (0..640, 0..460);

const SCRIPT: &str = "scripts/main.rhai";

/// The pixels of that colour, row by row.
fn find(picture: &Image, color: [u8; 3], (columns, rows): Region) -> impl Iterator<Item = (u32, u32)> {
    let pixels = rows.flat_map(move |y| columns.clone().map(move |x| (x, y)));
    pixels.filter(move |&(x, y)| picture.pixel(x, y).iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 2))
}

/// A point inside the first patch of that colour. Text is too thin to be one.
#[track_caller]
fn wait_for_widget(screen: &Screen, name: &str, color: [u8; 3]) -> (u32, u32) {
    let patch = |picture: &Image| {
        let is_solid = |&(x, y): &(u32, u32)| find(picture, color, (x..x + 4, y..y + 4)).count() == 16;
        find(picture, color, (NODE_VIEW.0.start..950, NODE_VIEW.1.start..530)).find(is_solid)
    };
    let (x, y) = patch(&screen.wait_for_picture(name, |picture| patch(picture).is_some())).unwrap();
    (x + 2, y + 2)
}

/// Moves the pointer there, and then does the rest with no wait in between.
fn at(screen: &Screen, (x, y): (u32, u32), rest: &[&str]) {
    screen.xdotool(&[&["mousemove", &x.to_string(), &y.to_string()], rest].concat());
}

#[track_caller]
fn wait_for_number(game: &mut Live, what: &str, is_wanted: impl Fn(f64) -> bool) -> String {
    game.wait_until(what, |line| line.parse().is_ok_and(&is_wanted))
}

#[test]
fn a_dragged_slider_is_written_back_and_no_other_byte_changes() {
    let script = |height: &str| {
        let declaration = format!("export let height =  tunable( {height} , 0, 100); // 20.0 was low\t");
        ["\u{feff}// How high, in pixéls.", &declaration, "", "fn update(dt) { print(this.height); }"]
            .join("\r\n")
    };
    let (project, screen) = (Project::with_script(&script("20.0")), Screen::new());
    let mut game = screen.play(&project);
    screen.tap("F1");
    let (x, y) = wait_for_widget(&screen, "slider", SLIDER);
    at(&screen, (x, y), &["mousedown", "1"]);
    wait_for_number(&mut game, "the press", |height| height < 20.0);
    at(&screen, (x + 70, y + 3), &[]);
    let height = wait_for_number(&mut game, "the drag", |height| height > 20.0);
    screen.xdotool(&["mouseup", "1"]);
    assert_eq!(project.read(SCRIPT), script("20.0"));

    at(&screen, wait_for_widget(&screen, "save button", SAVE_BUTTON), &["click", "1"]);
    game.wait_for_stderr("Saved `height` to scripts/main.rhai.");
    assert_eq!(project.read(SCRIPT), script(&height));
    screen.wait_for_picture("saved", |picture| find(picture, SAVE_BUTTON, NODE_VIEW).count() == 0);
    assert_eq!(game.stdout().lines().last(), Some(&*height));
}

#[test]
fn typing_never_reaches_the_game_and_leaves_no_key_held() {
    let script = "export let height = tunable(20.0, 0, 100);
        fn update(dt) {
            print(this.height);
            for action in [ACTION_TYPED, ACTION_UI_ACCEPT, ACTION_UI_CANCEL, ACTION_UI_RIGHT, ACTION_UI_UP] {
                if input.just_pressed(action) { print(`+${action}`); }
                if input.just_released(action) { print(`-${action}`); }
            }
        }";
    let (project, screen) = (Project::with_script(script), Screen::new());
    project.write("project.toml", project.read("project.toml") + "[input]\ntyped = [\"4\", \"mouse:left\"]");
    let mut game = screen.play(&project);
    screen.tap("F1");
    let (_, y) = wait_for_widget(&screen, "slider before typing", SLIDER);
    screen.press("Right");
    game.wait_for("+ui_right");

    at(&screen, (925, y), &["click", "1", "key", "4", "keyup", "Right", "key", "2", "Return"]);
    wait_for_number(&mut game, "the typed number", |height| height == 42.0);
    at(&screen, (750, 44), &["click", "1", "key", "w", "d", "space", "4", "Escape", "Up"]);
    game.wait_for("-ui_up");
    let stdout = game.stdout();
    let heard: Vec<_> = stdout.lines().filter(|line| line.starts_with(['+', '-'])).collect();
    assert_eq!(heard, ["+ui_right", "-ui_right", "+ui_up", "-ui_up"]);
}

#[test]
fn text_is_copied_from_one_field_and_pasted_into_another() {
    let script = "export let height = tunable(37.0, 0, 100);\nexport let width = tunable(90.0, 0, 100);
        fn update(dt) { print(this.height + this.width); }";
    let (project, screen) = (Project::with_script(script), Screen::new());
    let mut game = screen.play(&project);
    screen.tap("F1");
    let (_, y) = wait_for_widget(&screen, "slider before copying", SLIDER);
    // The keys come in the same frame as the click, so they have to wait for it.
    at(&screen, (925, y + 30), &["click", "1", "key", "--delay", "0", "ctrl+a", "ctrl+c", "5", "Return"]);
    wait_for_number(&mut game, "the typed number", |sum| sum == 42.0);
    at(&screen, (925, y), &["click", "1", "key", "ctrl+a", "ctrl+v", "Return"]);
    wait_for_number(&mut game, "the pasted number", |sum| sum == 95.0);
}

#[test]
fn a_color_is_picked_by_its_saturation_and_value() {
    const INK: [u8; 3] = [255, 0, 255];
    let script = "export let ink = color(\"#ff00ff\");\nfn update(dt) { print(this.ink.g); }";
    let (project, screen) = (Project::with_script(script), Screen::new());
    let mut game = screen.play(&project);
    screen.tap("F1");
    let (x, y) = wait_for_widget(&screen, "swatch", INK);
    at(&screen, (x, y), &["click", "1"]);
    screen.wait_for_picture("picker", |picture| picture.pixel(x - 150, y + 40)[0] > 200);
    at(&screen, (x - 150, y + 40), &["click", "1"]);
    wait_for_number(&mut game, "a paler colour", |green| green > 0.4);
}

#[test]
fn a_looped_jump_has_a_higher_path_once_the_script_says_so() {
    const SPY: &str = "fn update(dt) { print(`${time.tick} ${scene.Player.on_floor}`); }";
    let (project, screen) = (Project::sample(), Screen::new());
    project.write("scripts/spy.rhai", SPY);
    project.edit(Save::InPlace, "project.toml", "assets/scenes/room.toml", "assets/scenes/platformer.toml");
    project.edit(Save::InPlace, "project.toml", "[autoload]", "[autoload]\nSpy = \"scripts/spy.rhai\"");
    let mut game = screen.play(&project);
    game.wait_for("true");
    // Step by step, so that the jump is within the loop however slow the machine is.
    screen.xdotool(&["key", "F6", "keydown", "space", "Right"]);
    screen.xdotool(&["key", "--repeat", "30", "F8", "keyup", "space", "Right"]);
    game.wait_for("false");
    // Paused at the loop's start, the camera stands still.
    screen.xdotool(&["key", "--delay", "0", "F1", "F9", "F6"]);

    let height = |picture: &Image, color| {
        let rows: Vec<_> = find(picture, color, GAME).map(|(_, y)| y).collect();
        rows.last().zip(rows.first()).map_or(0.0, |(bottom, top)| f64::from(bottom - top))
    };
    // The camera's zoom of 3, in a picture of two thirds the size, makes two pixels of each.
    let is_jump_of = |picture: &Image, color, jump: f64| (height(picture, color) / 2.0 - jump).abs() < 5.0;
    screen.wait_for_picture("ghost path", |picture| is_jump_of(picture, GHOST, 56.0));
    project.edit(
        Save::ByRename,
        "scripts/platformer.rhai",
        "jump_height = tunable(56.0",
        "jump_height = tunable(80.0",
    );
    game.wait_for_stderr("Reloaded scripts/platformer.rhai.");
    screen.wait_for_picture("higher ghost path", |picture| {
        is_jump_of(picture, GHOST, 80.0) && find(picture, PREVIOUS_GHOST, GAME).count() > 20
    });
}

#[test]
fn a_node_picked_in_the_game_gets_an_override_inside_its_instanced_scene() {
    let scene =
        "[Left]\nscene = \"assets/box.toml\"\n\n[Right]\nscene = \"assets/box.toml\"\nposition = [600, 0]\n";
    let script = "export let side = tunable(60, 0, 100);
        fn update(dt) { print(this.side); }
        fn draw(canvas) { canvas.rectangle(vec2(150, 270), vec2(1, 1) * this.side, color(\"#00ff00\")); }";
    let inner = "[Lid]\nscript = \"scripts/main.rhai\"\n";
    let project = Project::new(&[("assets/main.toml", scene), ("assets/box.toml", inner), (SCRIPT, script)]);
    let screen = Screen::new();
    let mut game = screen.play(&project);
    screen.tap("F1");
    let (_, y) = wait_for_widget(&screen, "slider before picking", SLIDER);
    at(&screen, (500, 230), &["click", "1"]);
    screen.wait_for_picture("picked", |picture| find(picture, OUTLINE, (450..550, 200..260)).count() > 0);
    at(&screen, (925, y), &["click", "1", "key", "7", "Return"]);
    wait_for_number(&mut game, "the typed side", |side| side == 7.0);
    let (x, y) = wait_for_widget(&screen, "save buttons", SAVE_BUTTON);
    at(&screen, (x + 130, y + 4), &["click", "1"]);
    game.wait_for_stderr("Saved `side` to assets/main.toml.");
    assert_eq!(project.read("assets/main.toml"), format!("{scene}\n[Right.Lid]\nside = 7\n"));
    assert_eq!([project.read("assets/box.toml"), project.read(SCRIPT)], [inner, script]);
}

#[test]
fn the_bar_scrubs_back_to_a_new_future_and_saves_it_as_a_test() {
    const LIVE: [u8; 3] = [112, 214, 146];
    let (project, screen) = (Project::with_script("fn update(dt) { print(time.tick); }"), Screen::new());
    let mut game = screen.play(&project);
    wait_for_number(&mut game, "some history", |tick| tick > 60.0);
    screen.tap("F1");
    screen.wait_for_picture("live", |picture| find(picture, LIVE, (0..640, 460..540)).count() > 0);
    at(&screen, (9, 522), &["click", "1"]);
    screen.wait_for_picture("scrubbed", |picture| find(picture, LIVE, (0..640, 460..540)).count() == 0);
    screen.tap("F6");
    wait_for_number(&mut game, "an early tick again", |tick| tick < 30.0);
    at(&screen, (580, 479), &["click", "1"]);
    game.wait_for_stderr("as tests/recording-1.replay.");
    assert!(project.run(&["test"]).expect_code(0).stdout.contains("1 passed, 0 failed"));
}
