//! An exported game, as a player has it.

use super::*;
use crate::support::{Save, poll};

const LOG: &str = "broken/errors.log";

fn with_id(project: Project) -> Project {
    project.write("project.toml", settings_with("name = \"Brøken Dreams\"\nid = \"broken\""));
    project
}

#[test]
fn an_error_ends_only_the_call_that_it_is_in() {
    let faulty = r#"
        let bad = [][time.tick];
        let good = time.tick + 7;
        fn ready() {
            this.after(0, || { print("timer"); throw "in a timer"; });
            this.after(0, || print(`next timer ${this.good}`));
            this.on("poked", || throw "in a listener");
            throw "in ready";
        }
        fn update(dt) { print(`before ${time.tick}`); if time.tick < 3 { throw "in update"; } print("after"); this.free(); }
        fn draw(canvas) { throw "in draw"; }
        fn freed() { throw "in freed"; }"#;
    let sound = r#"
        fn ready() { try { scene.Faulty.emit("poked"); } catch (why) { print(`caught ${why}`); } }
        fn update(dt) { print(`sound ${scene.children.len()}`); }
        fn draw(canvas) { print("drawn"); }"#;
    let scene = "[Faulty]\nscript = \"scripts/faulty.rhai\"\n[Sound]\nscript = \"scripts/sound.rhai\"";
    let files = [("assets/main.toml", scene), ("scripts/faulty.rhai", faulty), ("scripts/sound.rhai", sound)];
    let game = Exported::of(with_id(Project::new(&files)));
    let ended = game.run(&["--headless", "--ticks", "4"]).expect_code(1);
    let printed = "caught in a listener, timer, next timer 7, before 1, sound 2, drawn, before 2, sound 2, drawn, \
        before 3, after, sound 1, drawn, sound 1, drawn, ";
    assert_eq!(ended.stdout.replace('\n', ", "), printed, "{}", ended.stderr);
    let log = fs::read_to_string(game.project.home().join(LOG)).unwrap();
    assert!(log.ends_with(&ended.stderr) && log.contains("scripts/faulty.rhai:2:"), "{log}");
    for cause in ["in ready", "in a timer", "in update", "in draw", "in freed"] {
        assert_eq!(log.matches(&format!("error: {cause}")).count(), 1, "{cause}: {log}");
    }
}

#[test]
fn a_new_error_in_every_tick_leaves_a_short_log_and_a_game_that_saves() {
    let script = "fn ready() { print(save.get(\"tick\", 0)); }
        fn draw(canvas) { save.set(\"tick\", time.tick); }
        fn update(dt) { if time.tick == 20 { quit(); } throw `at ${time.tick}`; }";
    let game = Exported::of(with_id(Project::with_script(script)));
    assert_eq!(game.run(&["--headless"]).expect_code(0).stdout, "0\n");
    let log = fs::read_to_string(game.project.home().join(LOG)).unwrap();
    assert_eq!(log.matches("error: at ").count(), 5, "{log}");
    assert_eq!(game.run(&["--headless", "--ticks", "0"]).expect_code(0).stdout, "20\n");
}

#[test]
fn a_call_that_fails_takes_back_its_own_changes_to_save_data_and_no_others() {
    let script = r#"
        let good = save.set("initializer", 1);
        let bad = this.spoil();
        fn spoil() {
            save.set("gold", 0); save.set("gold", -1); save.set("new", 1); save.remove("ready");
            this.emit("nested");
            input.rebind(ACTION_UI_UP, ["x"]);
            if time.tick == 2 { save.clear(); input.reset_bindings(); }
            throw "half done";
        }
        fn show() { print(`${save.keys()} ${save.get("gold")} ${input.bindings(ACTION_UI_UP)}`); }
        fn ready() {
            if save.has("ready") { this.show(); quit(); return; }
            save.set("ready", 1); save.set("gold", 100); input.rebind(ACTION_UI_UP, ["i"]);
            this.on("nested", || save.set("nested", 1));
            this.after(0, || { try { save.set("caught", 1); throw 1; } catch {} });
            this.after(0, || this.spoil());
        }
        fn update(dt) { if time.tick < 3 { this.spoil(); } this.show(); quit(); }
        fn draw(canvas) { this.spoil(); }"#;
    let game = Exported::of(with_id(Project::with_script(script)));
    for _ in 0..2 {
        let ended = game.run(&["--headless"]).expect_code(0);
        assert_eq!(ended.stdout, "[\"caught\", \"gold\", \"initializer\", \"ready\"] 100 [\"i\"]\n");
    }
}

#[test]
fn an_endless_loop_gets_more_time_and_then_the_tick_goes_on() {
    let scene = "script = \"scripts/stuck.rhai\"\n[Next]\nscript = \"scripts/next.rhai\"";
    let game = Exported::of(Project::new(&[
        ("assets/main.toml", scene),
        ("scripts/stuck.rhai", "fn update(dt) { while time.tick == 1 {} }"),
        ("scripts/next.rhai", "fn update(dt) { print(time.tick); }"),
    ]));
    let ended = game.run(&["--headless", "--ticks", "2"]).expect_code(1);
    assert!(ended.stdout == "1\n2\n" && ended.stderr.contains("scripts ran for 15 s"), "{ended:?}");
    assert!(game.project.home().join("hotfoot/hotfoot/errors.log").is_file());
}

#[test]
fn an_error_leaves_a_recording_that_fails_in_the_same_way_and_only_the_latest_are_kept() {
    let script =
        "fn update(dt) { if time.tick == 9 { throw `rolled ${random()}`; } if time.tick > 9 { quit(); } }";
    let game = Exported::of(with_id(Project::with_script(script)));
    let [.., stderr] = [(); 5].map(|()| game.run(&["--headless"]).stderr);
    let folder = game.project.home().join("broken");
    let kept = (1..=5).map(|number| folder.join(format!("error-{number}.replay")).exists());
    assert!(kept.eq([false, false, true, true, true]) && stderr.contains("error-5.replay"), "{stderr}");
    let replayed = game.project.run(&["run", "--headless", "--replay", text(&folder.join("error-5.replay"))]);
    assert!(replayed.expect_code(1).stderr.contains(stderr.lines().next().unwrap()));
}

#[test]
fn a_name_that_is_stored_decomposed_is_found_reloaded_and_exported() {
    let (typed, stored) = ("scripts/h\u{e9}ros.rhai", "scripts/he\u{301}ros.rhai");
    let scene = format!("script = \"{typed}\"");
    let project = Project::new(&[("assets/main.toml", &scene), (stored, "fn update(dt) { print(1); }")]);
    let mut live = project.play();
    live.wait_for("1");
    project.write(stored, "fn update(dt) { print(2); quit(); }");
    assert_eq!(live.end().expect_code(0).stderr, format!("Reloaded {typed}.\n"));
    assert_eq!(Exported::of(project).run(&["--headless"]).expect_code(0).stdout, "2\n");
}

#[test]
fn a_game_takes_a_players_options_and_no_others() {
    let game = Exported::of(with_id(Project::with_script("fn ready() { print(random()); }")));
    let options = ["--headless", "--ticks", "1", "--seed", "7"];
    assert_eq!(game.run(&options).expect_code(0), game.project.run(&options));
    assert!(!game.project.home().join(LOG).exists());
    let help = game.run(&["--help"]).expect_code(0).stdout;
    assert!(
        help.starts_with("Brøken Dreams") && help.contains("--seed") && !help.contains("--scene"),
        "{help}"
    );
    for arguments in [&["check"][..], &["--interpret"], &["--scene", "assets/main.toml"]] {
        game.run(arguments).expect_code(2);
    }
    let licenses = game.run(&["--licenses"]).expect_code(0).stdout;
    assert!(licenses.contains("UBUNTU FONT LICENCE") && licenses.contains("Mozilla Public License"));
}

#[test]
fn a_recording_from_development_replays_and_leaves_the_players_saves_alone() {
    let script = "fn update(dt) { save.set(\"roll\", random()); print(save.get(\"roll\")); }";
    let project = with_id(Project::with_script(script));
    let recording = beside(&project, "played.replay");
    let recorded = project.run(&["--headless", "--ticks", "5", "--record", text(&recording)]).expect_code(0);
    let game = Exported::of(project);
    game.delete_project();
    let replayed = game.run(&["--headless", "--replay", text(&recording)]).expect_code(0);
    assert_eq!((replayed.stdout.lines().count(), &replayed.stdout), (5, &recorded.stdout));
    assert!(!game.project.home().exists());
    let stderr = game.run(&["--headless", "--record", text(&recording)]).expect_code(2).stderr;
    assert!(stderr.contains("unexpected argument"), "{stderr}");
}

#[test]
fn the_bare_runtime_plays_the_project_beside_it() {
    let project = Project::with_script("fn update(dt) { print(`old ${time.tick}`); throw 1; }");
    let runtime = project.path(&format!("game{EXE_SUFFIX}"));
    fs::copy(env!("CARGO_BIN_EXE_hotfoot"), &runtime).unwrap();
    let elsewhere = Project::with_script("fn ready() { print(\"elsewhere\"); quit(); }");
    let start = |arguments| Live::start(with_program(&runtime, &elsewhere.command(arguments)));
    let mut game = start(&["--headless"]);
    game.wait_for("old 2");
    project.edit(Save::InPlace, "scripts/main.rhai", "old", "new");
    let last = game.stdout().lines().count();
    poll(|| (game.stdout().lines().count() > last + 60).then_some(())).unwrap();
    assert!(!game.stdout().contains("new"));
    assert_eq!(start(&["run", "--headless"]).end().stdout, "elsewhere\n");
}

#[cfg(target_os = "linux")]
mod in_a_window {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use hotfoot_assets::Image;

    use super::*;
    use crate::support::{Screen, read_png, repository};

    #[test]
    fn an_export_draws_the_same_frames_with_its_project_gone() {
        let maps = repository().join("tests/games/maps");
        let games = [
            (repository(), None),
            (repository(), Some("assets/scenes/platformer.toml")),
            (&maps, None),
            (&maps, Some("assets/scenes/cave.toml")),
        ];
        let screen = Screen::new();
        for (folder, scene) in games {
            let project = Project::copy_of(folder);
            let mut settings: toml::Table = project.read("project.toml").parse().unwrap();
            scene.inspect(|&scene| settings["game"]["main_scene"] = scene.into());
            project.write("project.toml", settings.to_string());
            let picture = beside(&project, "frame.png");
            let frames = |command: &dyn Fn(&[&str]) -> Command| {
                ["1", "8"].map(|ticks| {
                    let options = ["--seed", "3", "--ticks", ticks, "--screenshot", text(&picture)];
                    screen.show(command(&options)).end().expect_code(0);
                    let frame = read_png(&picture);
                    fs::remove_file(&picture).map(|()| frame).unwrap()
                })
            };
            let in_development = frames(&|options| project.command(options));
            assert!(in_development[0].rgba().chunks(4).any(|pixel| *pixel != in_development[0].pixel(0, 0)));

            let mut game = Exported::of(project);
            game.delete_project();
            let (home, link) = (game.file.with_file_name(""), beside(&game.project, "link"));
            fs::set_permissions(&home, fs::Permissions::from_mode(0o555)).unwrap();
            symlink(&game.file, &link).unwrap();
            game.file = link;
            assert_eq!(frames(&|options| game.command(options)), in_development, "{folder:?} {scene:?}");
            assert_eq!(fs::read_dir(&home).unwrap().count(), 1);
            fs::set_permissions(&home, fs::Permissions::from_mode(0o755)).unwrap();
        }
    }

    #[test]
    fn the_window_has_the_games_title_and_icon_and_none_of_the_tools() {
        let script = "fn ready() { print(\"ready\"); }
            fn update(dt) { if input.just_pressed(ACTION_UI_ACCEPT) { print(\"accepted\"); } throw 1; }";
        let project = Project::with_script(script);
        let settings = "name = \"Brøken\"\nicon = \"icon.png\"\n[window]\nbackground = \"#0000ff\"";
        project.write("project.toml", settings_with(settings));
        project.write("icon.png", Image::from_fn(2, 1, |_, _| [0, 0, 7, 255]).encode_png());
        let (game, screen) = (Exported::of(project), Screen::new());
        let mut live = screen.show(game.command(&[]));
        let window = screen.focus(&live);
        let properties = screen.xprop(&["-id", &window, "-notype", "32c", "_NET_WM_ICON"]);
        assert_eq!(properties.trim(), "_NET_WM_ICON = 2, 1, 4278190087, 4278190087");
        assert_eq!(screen.xdotool(&["getwindowname", &window]).trim(), "Brøken");
        live.wait_for_stderr("scripts/main.rhai:2:");
        (1..=12).for_each(|number| screen.tap(&format!("F{number}")));
        screen.tap("space");
        live.wait_for("accepted");
        screen
            .wait_for_picture("shipped", |picture| picture.rgba().chunks(4).all(|it| it == [0, 0, 255, 255]));
        assert_eq!(live.stdout(), "ready\naccepted\n");
    }

    #[test]
    fn no_display_and_no_gpu_each_take_one_sentence() {
        let (game, screen) = (Exported::of(with_id(Project::with_script(""))), Screen::new());
        let mut without_gpu = game.command(&[]);
        // Linux has no such driver.
        without_gpu.env("WGPU_BACKEND", "dx12");
        for (ended, cause) in
            [(game.run(&[]), "no display"), (screen.show(without_gpu).end(), "no usable GPU")]
        {
            let stderr = ended.expect_code(1).stderr;
            assert!(stderr.contains(cause) && stderr.lines().count() == 1, "{stderr}");
            assert!(fs::read_to_string(game.project.home().join(LOG)).unwrap().contains(&stderr));
        }
    }
}
