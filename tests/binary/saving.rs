//! Save data and rebindings on the disk.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use hotfoot_game::Records;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::support::{Ended, Project, Save, poll, repository};

const SETTINGS: &str =
    "[game]\nid = \"tried\"\nmain_scene = \"assets/main.toml\"\n[input]\ndash = [\"left_shift\"]\n";
const COUNT_LAUNCHES: &str =
    r#"fn ready() { save.set("n", save.get("n", 0) + 1); print(save.get("n")); quit(); }"#;

fn game(script: &str) -> Project {
    let project = Project::with_script(script);
    project.write("project.toml", SETTINGS);
    project
}

fn file(project: &Project, name: &str) -> PathBuf {
    project.home().join("tried").join(name)
}

#[track_caller]
fn play(project: &Project) -> Ended {
    project.play().end().expect_code(0)
}

#[test]
fn only_live_play_writes_and_tests_do_not_read() {
    let project = game(COUNT_LAUNCHES);
    project.write(
        "tests/n.rhai",
        r#"fn test_n() { assert_eq(save.get("n"), 1); input.rebind("dash", ["x"]); }"#,
    );
    let ticks = || project.run(&["run", "--headless", "--ticks", "3"]).expect_code(0).stdout;
    assert_eq!(ticks(), "1\n");
    project.run(&["test"]).expect_code(0);
    assert!(!project.home().exists());

    assert_eq!(play(&project), Ended { code: Some(0), stdout: "1\n".into(), stderr: String::new() });
    assert_eq!(play(&project).stdout, "2\n");
    assert_eq!([ticks(), ticks()], ["3\n"; 2]);
    project.run(&["test"]).expect_code(0);
    assert_eq!(play(&project).stdout, "3\n");
    assert!(!file(&project, "bindings.dat").exists());
}

#[test]
fn the_last_change_before_quitting_is_kept() {
    let project = game(
        r#"fn ready() { print(save.get("tick", 0)); }
           fn update(dt) { save.set("tick", time.tick); if time.tick == 3 { quit(); } }"#,
    );
    assert_eq!([play(&project).stdout, play(&project).stdout], ["0\n", "3\n"]);
}

#[test]
fn files_of_version_1_open() {
    let project = game(
        r#"fn ready() {
            let wanted = #{
                best: -42, time: 2.0, name: "Zoë", spot: vec2(1.5, -2), tint: color(1, 0.5, 0.25, 1),
                bag: #{ items: [1, true, false, (), 'x'] },
            };
            print(save.keys().filter(|key| save.get(key) == wanted[key] && type_of(save.get(key)) == type_of(wanted[key])).len());
            print(input.bindings("dash") + input.player(2).bindings("dash"));
            quit();
        }"#,
    );
    fs::create_dir_all(file(&project, "")).unwrap();
    for name in ["save.dat", "bindings.dat"] {
        fs::copy(repository().join("tests/binary/fixtures/version-1").join(name), file(&project, name))
            .unwrap();
    }
    let ended = play(&project);
    assert_eq!((&*ended.stdout, &*ended.stderr), ("6\n[\"x\", \"pad:north\", \"m\"]\n", ""));
}

#[test]
fn a_damaged_file_is_set_aside_with_a_warning() {
    let project = game(COUNT_LAUNCHES);
    play(&project);
    fs::write(file(&project, "save.dat"), "hotfoot da").unwrap();
    let ended = play(&project);
    assert!(ended.stdout == "1\n" && ended.stderr.contains("set aside"), "{ended:?}");
    assert_eq!(fs::read_to_string(file(&project, "save.damaged-1.dat")).unwrap(), "hotfoot da");
    assert_eq!(play(&project).stdout, "2\n");
}

#[test]
fn a_folder_that_cannot_be_written_gives_one_message_and_is_tried_again() {
    let project = game(r#"fn update(dt) { save.set("tick", time.tick); print(time.tick); }"#);
    // Permissions would not stop root, so a file stands in the folder's way.
    fs::write(project.home(), "").unwrap();
    let mut game = project.play();
    game.wait_for_stderr("cannot save");
    let later = game.stdout().lines().count() + 30;
    game.wait_for(&later.to_string());
    assert_eq!(game.stderr().matches("cannot save").count(), 1);
    fs::remove_file(project.home()).unwrap();
    assert!(poll(|| file(&project, "save.dat").exists().then_some(())).is_some());
}

#[test]
fn a_game_with_no_id_is_warned_and_saves_once_it_has_one() {
    let project = Project::with_script(r#"fn ready() { save.set("n", 7); }"#);
    let mut game = project.play();
    game.wait_for_stderr("no `id`");
    assert!(!project.home().exists());
    project.save(Save::ByRename, "project.toml", SETTINGS);
    assert!(poll(|| file(&project, "save.dat").exists().then_some(())).is_some());
    drop(game);
    project.write("scripts/main.rhai", COUNT_LAUNCHES);
    assert_eq!(play(&project).stdout, "8\n");
}

#[test]
fn what_a_failed_tick_has_set_is_never_kept() {
    let project =
        game(r#"fn update(dt) { save.set("n", save.get("n", 0) + 1); if time.tick == 3 { throw "stop"; } }"#);
    let mut game = project.play();
    game.wait_for_stderr("paused");
    project.save(Save::ByRename, "scripts/main.rhai", "fn update(dt) { quit(); }");
    game.end().expect_code(0);
    project.write("scripts/main.rhai", COUNT_LAUNCHES);
    assert_eq!(play(&project).stdout, "3\n");
}

#[test]
fn a_rebinding_is_kept_until_its_action_is_edited() {
    let rebind = r#"fn ready() { input.rebind("dash", ["x"]); input.rebind("ui_up", ["i"]); quit(); }"#;
    let show = r#"fn update(dt) { print(input.bindings("dash") + input.bindings("ui_up")); }"#;
    let project = game(rebind);
    play(&project);
    assert_eq!(project.read("project.toml"), SETTINGS);

    project.write("scripts/main.rhai", show);
    let mut game = project.play();
    assert_eq!(game.wait_for(""), r#"["x", "i"]"#);
    project.edit(Save::ByRename, "project.toml", "left_shift", "z");
    game.wait_for(r#"["z", "i"]"#);
    game.wait_for_stderr("`dash` has been edited");
    game.wait_for_stderr("project.toml:5:1");
    project.save(Save::ByRename, "scripts/main.rhai", "fn update(dt) { quit(); }");
    game.end().expect_code(0);

    // Between launches. The rebinding of `dash` is gone for good, though its old declaration is back.
    project.write("project.toml", format!("{SETTINGS}ui_up = [\"k\"]\n"));
    project.write("scripts/main.rhai", show.replace('}', "quit(); }"));
    let (first, second) = (play(&project), play(&project));
    assert!(
        first.stderr.contains("`ui_up` has been edited") && second.stderr.is_empty(),
        "{first:?} {second:?}"
    );
    assert_eq!([first.stdout, second.stdout], ["[\"left_shift\", \"k\"]\n"; 2]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_key_is_captured_in_a_window_and_works_after_a_relaunch() {
    let project = game(
        r#"fn ready() {
               if !save.has("done") {
                   input.capture(|key| { input.rebind("dash", [key]); save.set("done", true); quit(); });
               }
           }
           fn update(dt) {
               if time.tick == 2 { print("playing"); }
               if input.just_pressed("dash") { print("dash"); quit(); }
           }"#,
    );
    let screen = crate::support::Screen::new();
    // F5 would restart the scene if the game had no use for it.
    for stdout in ["playing\n", "playing\ndash\n"] {
        let mut game = screen.play(&project);
        game.wait_for("playing");
        screen.tap("F5");
        assert_eq!(game.end().expect_code(0).stdout, stdout);
    }
}

/// Each launch checks the last one's data and writes the next generation, and is killed at some point of that.
#[test]
fn killing_the_game_while_it_saves_leaves_the_old_or_the_new_data() {
    const KILLS: usize = 200;
    let project = game(
        r#"fn bulk(generation) { let text = `${generation},`; for n in 0..16 { text += text; } text }
           fn ready() {
               let old = save.get("generation", 0);
               if old > 0 && save.get("bulk") != bulk(old) { throw "torn"; }
               save.set("bulk", bulk(old + 1));
               save.set("generation", old + 1);
               print(old);
           }"#,
    );
    let written = || fs::metadata(file(&project, "save.dat")).and_then(|file| file.modified()).ok();
    let (mut random, mut last, mut write_time) = (Pcg32::seed_from_u64(1), 0_u32, Duration::ZERO);
    let mut outcomes = [0; 2];
    for round in 0..=KILLS + KILLS / 19 + 1 {
        let (before, game) = (written(), project.play());
        let draft = file(&project, &format!("save.{}.draft", game.id()));
        let spin_until = |is_there: &dyn Fn() -> bool| {
            let start = Instant::now();
            while !is_there() {
                assert!(start.elapsed() < Duration::from_secs(120), "nothing was saved: {}", game.stderr());
                std::thread::sleep(Duration::from_micros(50));
            }
            start.elapsed()
        };
        spin_until(&|| draft.exists() || written() != before);
        // Now and then a write is timed, so that the kills spread over however long this disk takes.
        if round % 20 == 0 {
            write_time = spin_until(&|| written() != before);
        } else {
            std::thread::sleep(write_time.mul_f64(f64::from(random.next_u32()) / f64::from(u32::MAX)));
        }
        let ended = game.kill();
        assert_eq!(ended.stderr, "", "round {round}");
        let found: u32 = ended.stdout.trim().parse().unwrap();
        assert!(found == last || found == last + 1, "{found} after {last}");
        outcomes[(found - last) as usize] += 1;
        last = found;
    }
    println!("old data {} times, new data {} times", outcomes[0], outcomes[1]);
    assert!(last > 0);
}

#[test]
fn two_copies_each_write_only_the_keys_that_they_change() {
    let project =
        game(r#"fn ready() { for key in ["gone", "mine", "theirs"] { save.set(key, 0); } quit(); }"#);
    play(&project);
    project.write("scripts/main.rhai", r#"fn ready() { print("waiting"); }"#);
    let mut first = project.play();
    first.wait_for("waiting");

    project.write("assets/second.toml", "script = 'scripts/second.rhai'");
    project.write(
        "scripts/second.rhai",
        r#"fn ready() { save.set("theirs", 2); save.set("new", 2); input.rebind("dash", ["x"]); quit(); }"#,
    );
    project.run(&["run", "--headless", "--scene", "assets/second.toml"]).expect_code(0);
    let last = r#"fn update(dt) { save.set("mine", 1); save.remove("gone"); input.rebind("ui_up", ["i"]); quit(); }"#;
    project.save(Save::ByRename, "scripts/main.rhai", last);
    first.end().expect_code(0);

    project.write(
        "scripts/main.rhai",
        r#"fn ready() {
            for key in save.keys() { print(`${key} ${save.get(key)}`); }
            print(input.bindings("dash") + input.bindings("ui_up"));
            quit();
        }"#,
    );
    assert_eq!(play(&project).stdout, "mine 1\nnew 2\ntheirs 2\n[\"x\", \"i\"]\n");
}

#[test]
fn a_damaged_value_costs_no_other_key_and_is_kept() {
    let project = game(&COUNT_LAUNCHES.replace("quit", r#"print(save.get("odd", "fallback")); quit"#));
    play(&project);
    let stored = || Records::from_bytes(&fs::read(file(&project, "save.dat")).unwrap()).unwrap();
    let mut records = stored();
    records.set("odd", b"?").unwrap();
    fs::write(file(&project, "save.dat"), records.to_bytes()).unwrap();
    let ended = play(&project);
    assert!(ended.stdout == "2\nfallback\n" && ended.stderr.contains("`odd` is damaged"), "{ended:?}");
    assert_eq!(stored().get("odd"), Some(&b"?"[..]));
}

#[cfg(unix)]
#[test]
fn a_linked_file_stays_a_link_and_keeps_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let project = game(COUNT_LAUNCHES);
    let (link, real) = (file(&project, "save.dat"), project.home().join("synced.dat"));
    fs::create_dir_all(file(&project, "")).unwrap();
    symlink("../synced.dat", &link).unwrap();
    assert_eq!(play(&project).stdout, "1\n");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(play(&project).stdout, "2\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    fs::write(&real, "damage").unwrap();
    assert_eq!([play(&project).stdout, play(&project).stdout], ["1\n", "2\n"]);
    assert!(link.is_symlink());

    for arguments in [&["run", "--headless", "--record", "link"][..], &["export", "-o", "link"]] {
        let real = project.home().join(arguments[0]);
        symlink(&real, project.path("link")).unwrap();
        (0..2).for_each(|_| drop(project.run(arguments).expect_code(0)));
        assert!(project.path("link").is_symlink() && real.metadata().unwrap().len() > 0);
        project.remove("link");
    }
}

#[test]
fn a_value_that_nests_past_the_scripts_limit_opens_again() {
    let project = game(
        r#"fn ready() {
            let value = save.get("deep");
            let depth = 0;
            while type_of(value) == "array" { value = value[0]; depth += 1; }
            print(`${save.get("best")} ${depth} ${value == vec2(1, 2)}`);
            save.set("deep", save.get("deep"));
            save.set("best", 9001);
            quit();
        }"#,
    );
    fs::create_dir_all(file(&project, "")).unwrap();
    let fixture = repository().join("tests/binary/fixtures/version-1/deep-save.dat");
    fs::copy(fixture, file(&project, "save.dat")).unwrap();
    for stdout in ["9000 204 true\n", "9001 204 true\n"] {
        assert_eq!(play(&project), Ended { code: Some(0), stdout: stdout.into(), stderr: String::new() });
    }
}
