//! Hot reload of a running game, by way of the file system and the watcher.

use std::fs::{self, File};
use std::io::Write;
use std::time::Duration;

use crate::support::{Live, Project, Save};

const MAIN: &str = "scripts/main.rhai";

/// Prints its version and its number of reloads in every tick.
fn versioned(version: usize) -> String {
    format!(
        "let reloads = 0;\nfn reloaded() {{ this.reloads += 1; }}\n\
         fn update(dt) {{ print(`version {version}, reloads ${{this.reloads}}.`); }}\n"
    )
}

/// Runs `test` on a new project for each way of saving, once the game has printed `first`.
fn in_each_way(files: &[(&str, &str)], first: &str, test: impl Fn(&Project, &mut Live, Save)) {
    for way in Save::ALL {
        let project =
            Project::new(&[&[("assets/main.toml", "script = \"scripts/main.rhai\"")], files].concat());
        let mut game = project.play();
        game.wait_for(first);
        test(&project, &mut game, way);
    }
}

#[test]
fn every_save_is_one_reload_however_the_file_is_replaced() {
    in_each_way(&[(MAIN, &versioned(0))], "version 0", |project, game, way| {
        for version in 1..=10 {
            if version <= 5 {
                fs::rename(project.path(MAIN), project.path("scripts/main.rhai~")).unwrap();
                project.write(MAIN, versioned(version));
                project.remove("scripts/main.rhai~");
            } else {
                project.save(way, MAIN, versioned(version));
            }
            game.wait_for(&format!("version {version}, reloads {version}."));
        }
        assert!(!game.stderr().contains('~') && !game.stderr().contains(".tmp"), "{}", game.stderr());
    });
}

#[test]
fn reading_a_file_reloads_nothing() {
    in_each_way(&[(MAIN, &versioned(0))], "version 0", |project, game, way| {
        project.save(way, MAIN, versioned(1));
        for _ in 0..30 {
            (0..4).for_each(|_| drop(project.read(MAIN)));
            game.wait_for("version 1, reloads 1.");
        }
        project.save(way, MAIN, versioned(2));
        game.wait_for("version 2, reloads 2.");
    });
}

#[test]
fn a_save_in_pieces_ends_with_the_whole_text_and_all_state() {
    let halves = |version| {
        let rest = format!(
            "let age = 0;\nfn update(dt) {{ this.age += 1; print(`{version}: ${{this.score}} ${{this.age}}`); }}"
        );
        ["let score = 0;\nfn ready() { this.score = 7; }\n".to_owned(), rest]
    };
    let age = |line: String| line.rsplit(' ').next().unwrap().parse::<u32>().unwrap();
    let project = Project::with_script(&halves("first").concat());
    let mut game = project.play();
    game.wait_for("first: 7 5");
    for (version, is_slow) in [("fast", false), ("slow", true)] {
        let mut file = File::create(project.path(MAIN)).unwrap();
        for half in halves(version) {
            // The slow writer lets the game take up each piece: the empty file, and then half of it.
            if is_slow {
                drop(game.wait_for_stderr("Reloaded"))
            } else {
                std::thread::sleep(Duration::from_millis(20))
            }
            file.write_all(half.as_bytes()).unwrap();
        }
        drop(file);
        assert!(age(game.wait_for(&format!("{version}: 7 "))) > 5);
        game.wait_for_stderr("Reloaded");
    }
}

#[test]
fn a_file_that_is_broken_at_launch_is_watched() {
    let script = "fn ready() { print(\"ready\"); }\n\n\n\n\n\nfn update(dt) { print(time.tick +); }";
    for way in Save::ALL {
        let project = Project::with_script(script);
        let mut game = project.play();
        game.wait_for_stderr("scripts/main.rhai:7:");
        project.edit(way, MAIN, " +", "");
        game.wait_for("3");
        assert!(game.stdout().starts_with("ready\n1\n2\n3\n"), "{}", game.stdout());
    }
}

#[test]
fn each_importer_of_a_module_reloads_once() {
    let importer = r#"import "scripts/util" as util; let reloads = 0; fn reloaded() { this.reloads += 1; }
        fn update(dt) { print(`${this.name} ${util::helper()} ${this.reloads}`); }"#;
    let files = [
        ("assets/main.toml", "[A]\nscript = \"scripts/a.rhai\"\n[B]\nscript = \"scripts/b.rhai\""),
        ("scripts/a.rhai", importer),
        ("scripts/b.rhai", importer),
        ("scripts/util.rhai", "fn helper() { 2 }"),
    ];
    in_each_way(&files, "B 2 0", |project, game, way| {
        project.edit(way, "scripts/util.rhai", "2", "3");
        assert_eq!([game.wait_for("A 3"), game.wait_for("B ")], ["A 3 1", "B 3 1"]);
    });
}

const THREE: &str = "[A]\nscript = \"scripts/main.rhai\"\n[B]\nscript = \"scripts/main.rhai\"\nspeed = 90\n\
    [C]\nscript = \"scripts/main.rhai\"\n";

#[test]
fn each_live_node_gets_its_own_new_field() {
    let script = "export let speed = 1; let hp = 0;
        fn ready() { this.hp = switch this.name { \"A\" => 3, \"B\" => 2, _ => 1 }; }
        fn update(dt) { print(this.hp); }";
    in_each_way(&[("assets/main.toml", THREE), (MAIN, script)], "1", |project, game, way| {
        let update = "let trail = []; fn update(dt) { this.trail.push(this.hp); print(this.trail); }";
        project.edit(way, MAIN, "fn update(dt) { print(this.hp); }", update);
        assert_eq!([(); 4].map(|()| game.wait_for("[")), ["[3]", "[2]", "[1]", "[3, 3]"]);
    });
}

#[test]
fn an_edited_default_reaches_the_nodes_that_do_not_override_it() {
    let script = "export let speed = 220;
        fn ready() { if this.name == \"C\" { this.speed = 500; } }
        fn update(dt) { print(`one ${this.name}=${this.speed}`); }";
    in_each_way(&[("assets/main.toml", THREE), (MAIN, script)], "C=500", |project, game, way| {
        for version in ["two", "three"] {
            project.save(way, MAIN, script.replace("220", "300").replace("one", version));
            let speeds = [(); 3].map(|()| game.wait_for(version).replace(version, ""));
            assert_eq!(speeds.concat(), " A=300 B=90 C=300");
        }
    });
}

#[test]
fn state_outlives_a_comment_a_broken_save_and_its_fix() {
    let script = "let score = 0; let cooldown = 0.0;
        fn ready() { for coin in 0..5 { this.add(\"Node\"); } this.score = 7; this.cooldown = 0.4; }
        fn update(dt) { print(`old ${this.score} ${this.cooldown} ${this.children.len()} at ${time.tick}`); }";
    in_each_way(&[(MAIN, script)], "old 7 0.4 5", |project, game, way| {
        project.save(way, MAIN, format!("// A comment.\n{script}"));
        game.wait_for_stderr("Reloaded scripts/main.rhai.");
        project.save(way, MAIN, format!("{script} fn ("));
        game.wait_for_stderr("scripts/main.rhai:3:");
        game.wait_for(&format!("old 7 0.4 5 at {}", game.stdout().lines().count() + 10));
        project.save(way, MAIN, script.replace("`old", "`new"));
        game.wait_for("new");
        assert!(game.stdout().lines().all(|line| line.contains(" 7 0.4 5 ")), "{}", game.stdout());
    });
}

#[test]
fn a_timer_runs_its_own_closure_when_another_is_put_above_it() {
    // Game time stands still after the first second, until the file change has arrived.
    let script = r#"fn ready() {
            this.after(2, || print("own"));
        }
        fn update(dt) {
            if time.tick == 60 { time.scale = 0; print("halfway"); }
            if time.seconds > 2.1 { print("over"); time.paused = true; }
        }
        fn reloaded() { time.scale = 1; }"#;
    in_each_way(&[(MAIN, script)], "halfway", |project, game, way| {
        project.edit(way, MAIN, "this.after(2,", "this.after(2, || print(\"other\"));\nthis.after(2,");
        game.wait_for("over");
        assert_eq!(game.stdout(), "halfway\nown\nover\n");
    });
}

#[test]
fn a_closure_from_a_module_fires_once_and_on_time() {
    let project =
        Project::with_script(r#"import "scripts/util" as util; fn ready() { util::remind(this); }"#);
    project.write("scripts/util.rhai", "fn remind(node) { node.after(0.5, || print(time.seconds)); }");
    assert_eq!(project.run(&["run", "--headless", "--ticks", "120"]).expect_code(0).stdout, "0.5\n");
}

#[test]
fn modest_nesting_loads_in_any_build() {
    let nested = "fn update(dt) { if dt > 0.0 { if dt < 1.0 { if time.tick > 0 { if true {
        let show = || `${ #{ a: #{ b: [1, (2 + 3) * 4] } }.a.b[1] } deep`; print(show.call()); } } } } }";
    in_each_way(&[(MAIN, nested)], "20 deep", |project, game, way| {
        project.edit(way, MAIN, "* 4", "* 5");
        game.wait_for("25 deep");
    });
}

#[test]
fn a_branch_switch_changes_200_files_and_keeps_state() {
    let script = |branch: usize, index: usize| {
        format!(
            "import \"scripts/{branch}/util\" as util; let age = 0;
             fn update(dt) {{ this.age += 1; if this.age == time.tick {{ scene.sum += util::of_{branch}({index}); }} }}"
        )
    };
    let switch = |project: &Project, way, branch: usize| {
        let _ = fs::remove_dir_all(project.path(&format!("scripts/{}", 3 - branch)));
        (0..199)
            .for_each(|index| project.save(way, &format!("scripts/n{index}.rhai"), script(branch, index)));
        project.save(
            way,
            &format!("scripts/{branch}/util.rhai"),
            format!("fn of_{branch}(n) {{ n * {branch} }}"),
        );
    };
    let project =
        Project::with_script("let sum = 0; fn update(dt) { print(`sum ${this.sum}.`); this.sum = 0; }");
    let nodes: String =
        (0..199).map(|index| format!("[N{index}]\nscript = \"scripts/n{index}.rhai\"\n")).collect();
    project.write("assets/main.toml", project.read("assets/main.toml") + nodes.as_str());
    switch(&project, Save::InPlace, 1);
    let mut game = project.play();
    let sum = (0..199).sum::<usize>();
    game.wait_for(&format!("sum {sum}."));
    for (way, branch) in Save::ALL.into_iter().zip([2, 1, 2]) {
        switch(&project, way, branch);
        game.wait_for(&format!("sum {}.", sum * branch));
    }
    project.write(MAIN, "let sum = 0; fn update(dt) { quit(); }");
    game.end().expect_code(0);
}

#[test]
fn an_error_shows_once_and_its_tick_is_run_again_when_it_is_fixed() {
    let script = "export let speed = 1; let steps = 0;
        fn update(dt) { this.steps += 1; step(); if this.name == \"C\" { print(scene.A.steps); } }
        fn step() { if time.tick == 5 { throw \"boom\"; } if time.tick == 7 { quit(); } }";
    for way in Save::ALL {
        let project = Project::new(&[("assets/main.toml", THREE), (MAIN, script)]);
        let mut game = project.play();
        game.wait_for_stderr("The game is paused");
        project.edit(way, MAIN, "throw \"boom\";", "");
        let ended = game.end().expect_code(0);
        assert_eq!(ended.stdout, "1\n2\n3\n4\n5\n6\n7\n");
        for part in
            ["error: boom", "in `step`, at scripts/main.rhai:3:", "in `update`, at scripts/main.rhai:2:"]
        {
            assert_eq!(ended.stderr.matches(part).count(), 1, "{part} in:\n{}", ended.stderr);
        }
    }
}

#[test]
fn an_endless_loop_pauses_the_game_until_it_is_fixed() {
    let project = Project::with_script(
        "let n = 0;\nfn update(dt) { this.n += 1;\nwhile time.tick == 3 { this.n += 1; }\nprint(`n ${this.n}`); }",
    );
    let mut game = project.play();
    game.wait_for_stderr("ran for 4 s");
    game.wait_for_stderr("scripts/main.rhai:3:");
    project.edit(Save::ByRename, MAIN, "== 3", "== 0");
    assert_eq!([(); 4].map(|()| game.wait_for("n ")), ["n 1", "n 2", "n 3", "n 4"]);
}

#[test]
fn files_from_windows_with_spaces_and_accents_in_their_names_reload() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (scene, script) = ("assets/salle à manger.toml", "scripts/le héros/épée.rhai");
    let files = [
        ("project.toml", &*windows(&format!("[game]\nmain_scene = \"{scene}\"\ntick_rate = 60\n"))),
        (scene, &*windows(&format!("script = \"{script}\"\nz = 1\n"))),
        (script, &*windows("fn update(dt) {\nprint(`é ${this.z} ${round(1.0 / dt)}`);\n}\n")),
    ];
    in_each_way(&files, "é 1 60", |project, game, way| {
        project.edit(way, script, "é", "ü");
        project.edit(way, scene, "z = 1", "z = 2");
        project.edit(way, "project.toml", "60", "50");
        game.wait_for("ü 2 50");
        project.edit(way, script, "print(", "print((");
        game.wait_for_stderr(&format!("{script}:2:"));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn memory_is_level_after_2000_reloads() {
    /// In KiB. Keeping one page of machine code from each reload would take three times as much.
    const SLACK: u64 = 2400;
    // A function with a loop is compiled at its first call, and the timer holds on to the very first version.
    let script = |version: usize| {
        format!(
            "let shown = -1; fn ready() {{ this.every(0.001, || this.show({version})); }}
             fn show(version) {{ while this.shown != version {{ this.shown = version; print(`version ${{version}}.`); }} }}"
        )
    };
    let project = Project::with_script(&script(0));
    project.write("project.toml", project.read("project.toml") + "tick_rate = 240");
    let mut game = project.play();
    game.wait_for("version 0.");
    let mut memory_after = |versions: std::ops::Range<usize>| {
        for version in versions {
            project.save(Save::ByRename, MAIN, script(version));
            game.wait_for(&format!("version {version}."));
        }
        let status = fs::read_to_string(format!("/proc/{}/status", game.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("RssAnon:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap()
    };
    let (early, late) = (memory_after(1..100), memory_after(100..2001));
    assert!(late < early + SLACK, "{early} KiB grew to {late}");
}
