//! The window on a desktop: its size, Wayland, the cursor and links.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use hotfoot_assets::Image;

use crate::support::{Live, Project, Screen, count, poll, read_png};

const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A game of 160 by 90 pixels, all blue but for a green square of 10. `on_space` runs at each press of that key.
fn pixel_art(on_space: &str) -> Project {
    let project = Project::with_script(&format!(
        r##"let presses = 0;
        fn update(dt) {{
            if time.tick == 3 {{ print("playing"); }}
            if input.just_pressed(ACTION_UI_ACCEPT) {{ this.presses += 1; {on_space} print("pressed"); }}
        }}
        fn draw(canvas) {{ canvas.rectangle(vec2(20, 20), vec2(10, 10), color("#00ff00")); }}"##
    ));
    let more = "[window]\nsize = [160, 90]\nscaling = \"integer\"\nbackground = \"#0000ff\"\n\
        [links]\nstore = \"https://example.com/a?b=$(c);d&e\"";
    project.write("project.toml", project.read("project.toml") + more);
    project
}

fn is_multiplied(picture: &Image, times: usize) -> bool {
    [GREEN, BLUE].map(|color| count(picture, color)) == [100, 160 * 90 - 100].map(|area| area * times * times)
}

/// Xvfb starts with the pointer in the middle, and draws it into screenshots.
fn empty_screen() -> Screen {
    let screen = Screen::with_size(800, 600);
    screen.xdotool(&["mousemove", "799", "599"]);
    screen
}

#[test]
fn the_window_is_a_whole_multiple_in_physical_pixels_at_any_display_scale() {
    for scale in [1.0, 1.25, 1.5, 2.0] {
        let (project, screen) = (pixel_art(""), empty_screen());
        let game = screen.show_scaled(project.command(&["run"]), scale);
        let window = screen.focus(&game);
        assert!(screen.xdotool(&["getwindowgeometry", &window]).contains("640x360"), "at {scale}");
        screen.wait_for_picture("display scale", |picture| is_multiplied(picture, 4));
    }
}

#[test]
fn a_script_sets_the_scale_and_vsync_while_it_plays() {
    let project = pixel_art("window.scale = [2, 64, 0][this.presses - 1]; window.vsync = !window.vsync;");
    let screen = empty_screen();
    let _game = screen.play(&project);
    for times in [2, 5, 4] {
        screen.tap("space");
        screen.wait_for_picture("window scale", |picture| is_multiplied(picture, times));
    }
}

#[test]
fn the_cursor_is_an_image_or_hidden_and_can_be_confined() {
    const RED: [u8; 3] = [255, 0, 0];
    let project = pixel_art(
        r#"window.cursor = ["assets/aim.png", "hidden", "pointer"][this.presses - 1];
        window.cursor_origin = vec2(2, 2); window.cursor_confined = this.presses == 2;"#,
    );
    let square = |side| Image::from_fn(side, side, |_, _| [255, 0, 0, 255]).encode_png();
    project.write("assets/aim.png", square(4));
    let screen = empty_screen();
    let _game = screen.play(&project);
    screen.xdotool(&["mousemove", "300", "200"]);
    screen.tap("space");
    let shown = screen.wait_for_picture("cursor", |picture| count(picture, RED) == 16 * 16);
    assert_eq!([shown.pixel(292, 192), shown.pixel(307, 207)], [[255, 0, 0, 255]; 2]);
    project.write("assets/aim.png", square(5));
    screen.wait_for_picture("reloaded cursor", |picture| count(picture, RED) == 20 * 20);

    let is_stopped_at = |place: &str| {
        screen.xdotool(&["mousemove", "700", "200"]);
        screen.xdotool(&["getmouselocation"]).starts_with(place).then_some(())
    };
    screen.tap("space");
    screen.wait_for_picture("no cursor", |picture| is_multiplied(picture, 4));
    poll(|| is_stopped_at("x:639 ")).expect("the cursor is not confined");
    screen.tap("space");
    poll(|| is_stopped_at("x:700 ")).expect("the cursor is still confined");
}

#[test]
fn a_link_reaches_the_browser_as_one_word_and_only_in_live_play() {
    let (project, screen) = (pixel_art(r#"open_link("store");"#), Screen::new());
    project.write(".bin/xdg-open", "#!/bin/sh\necho \"$# $1\" >> opened");
    fs::set_permissions(project.path(".bin/xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let start = |arguments| {
        let mut command = project.command(arguments);
        command.env("PATH", project.path(".bin"));
        screen.show(command)
    };
    let mut game = start(&["run", "--record", ".played"]);
    screen.focus(&game);
    screen.tap("space");
    let opened = poll(|| fs::read_to_string(project.path("opened")).ok().filter(|text| !text.is_empty()));
    assert_eq!(opened.unwrap(), "1 https://example.com/a?b=$(c);d&e\n");
    game.wait_for("pressed");
    game.signal("TERM");
    game.end().expect_code(0);
    assert!(start(&["run", "--replay", ".played"]).end().expect_code(0).stdout.contains("pressed"));
    assert_eq!(project.read("opened").lines().count(), 1);
}

#[test]
fn a_game_plays_and_reloads_under_wayland() {
    for scale in [1, 2] {
        // Weston 10 now and then crashes on a busy machine.
        assert!((0..3).any(|_| plays_under_weston(scale)), "weston keeps crashing at scale {scale}");
    }
}

/// Returns false if Weston is gone before the end.
fn plays_under_weston(scale: u32) -> bool {
    let project = pixel_art("");
    let on_wayland = |mut command: Command| {
        command.env("XDG_RUNTIME_DIR", project.root().parent().unwrap()).env("WAYLAND_DISPLAY", "test");
        Live::start(command)
    };
    // Weston 10's software renderer crashes in its animations at a scale of 2.
    project.write(
        "../weston.ini",
        "[shell]\nstartup-animation=none\nanimation=none\npanel-position=none\nbackground-color=0xff404040\n",
    );
    let mut weston = Command::new("weston");
    weston.arg(format!("--config={}", project.path("../weston.ini").display()));
    weston.args(["--backend=headless-backend.so", "--use-pixman", "--debug", "--socket=test"]);
    weston.args(
        [("width", 800 / scale), ("height", 600 / scale), ("scale", scale)]
            .map(|(key, n)| format!("--{key}={n}")),
    );
    let weston = on_wayland(weston);
    poll(|| project.path("../test").exists().then_some(())).expect("weston does not start");
    let screenshot = || {
        let (folder, mut shooter) = (tempfile::tempdir().unwrap(), Command::new("weston-screenshooter"));
        shooter.current_dir(&folder).env("XDG_PICTURES_DIR", folder.path());
        on_wayland(shooter).end();
        Some(read_png(&fs::read_dir(&folder).ok()?.next()?.ok()?.path()))
    };

    let mut game = on_wayland(project.command(&["run"]));
    game.wait_for("playing");
    for (side, area) in [("10, 10", 1600), ("10, 20", 3200)] {
        project.write("scripts/main.rhai", project.read("scripts/main.rhai").replace("10, 10", side));
        let is_shown = poll(|| screenshot().filter(|picture| count(picture, GREEN) == area)).is_some();
        if !is_shown && screenshot().is_none() {
            return false;
        }
        assert!(
            is_shown,
            "at scale {scale}: {:?}\n{}\n{}",
            screenshot().map(|it| count(&it, GREEN)),
            game.stderr(),
            weston.stderr()
        );
    }
    true
}
