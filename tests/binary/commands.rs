//! Options, exit codes, and what goes to which stream.

use crate::support::{Project, run};

fn headless(project: &Project, more: &[&str]) -> crate::support::Ended {
    project.run(&[&["run", "--headless"], more].concat())
}

#[test]
fn ticks_runs_that_many_unless_the_game_quits() {
    let project = Project::with_script(
        "fn ready() { print(0); } fn update(dt) { print(time.tick); if time.tick == 4 { quit(); } }",
    );
    for (ticks, printed) in [("0", "0\n"), ("2", "0\n1\n2\n"), ("1000", "0\n1\n2\n3\n4\n")] {
        let ended = headless(&project, &["--ticks", ticks]).expect_code(0);
        assert_eq!((&*ended.stdout, &*ended.stderr), (printed, ""));
    }
}

#[test]
fn a_seed_fixes_the_random_numbers() {
    let project = Project::with_script("fn ready() { print(random()); quit(); }");
    let number = |options: &[&str]| headless(&project, options).expect_code(0).stdout;
    assert_eq!(number(&["--seed", "7"]), number(&["--seed", "7", "--interpret"]));
    assert_ne!(number(&["--seed", "7"]), number(&["--seed", "8"]));
    assert_ne!(number(&[]), number(&[]));
}

#[test]
fn a_scene_is_found_from_the_project_or_from_the_working_directory() {
    let project = Project::with_script("fn ready() { print(this.name); quit(); }");
    project.write("assets/boss.toml", project.read("assets/main.toml"));
    let outside = project.root().parent().unwrap();
    for (dir, scene) in [("game", "assets/boss.toml"), ("game/project.toml", "game/assets/boss.toml")] {
        assert_eq!(
            run(outside, &["run", dir, "--headless", "--scene", scene]).expect_code(0).stdout,
            "Boss\n"
        );
    }
    let ended = headless(&project, &["--scene", "assets/bos.toml"]).expect_code(1);
    assert!(ended.stderr.contains("boss.toml"), "{}", ended.stderr);
}

#[test]
fn an_error_exits_with_1_and_a_warning_with_0() {
    for (script, code, report) in [
        ("fn update(dt) {\n  throw \"boom\"; }", 1, "--> scripts/main.rhai:2:3"),
        ("fn update(dt) {\n  prnt(1); }", 1, "did you mean `print`?"),
        ("fn _ready() { }", 0, "warning: "),
    ] {
        let ended = headless(&Project::with_script(script), &["--ticks", "5"]).expect_code(code);
        assert!(ended.stdout.is_empty() && ended.stderr.matches(report).count() == 1, "{ended:?}");
    }
}

#[test]
fn check_and_test_exit_with_1_on_a_failure() {
    let project = Project::with_script("");
    project.write("tests/a.rhai", "fn test_good() { } fn test_bad() { assert_eq(time.tick, 1); }");
    assert!(project.run(&["test"]).expect_code(1).stdout.ends_with("1 passed, 1 failed\n"));
    assert!(
        project.run(&["test", "--filter", "good"]).expect_code(0).stdout.ends_with("1 passed, 0 failed\n")
    );
    assert!(project.run(&["test", "--filter", "god"]).expect_code(1).stderr.contains("no test has `god`"));
    project.run(&["check"]).expect_code(0);
    project.write("scripts/unused.rhai", "fn (");
    assert_eq!(project.run(&["check"]).expect_code(0).stdout, "0 errors, 1 warning\n");
    project.write("assets/main.toml", "script = 'scripts/unused.rhai'");
    assert_eq!(project.run(&["check"]).expect_code(1).stdout, "1 error, 0 warnings\n");
}

#[test]
fn wrong_usage_exits_with_2() {
    let project = Project::with_script("");
    for arguments in
        [&["rn"][..], &["run", "--tick", "1"], &["run", "--ticks", "-1"], &["check", "--headless"]]
    {
        let ended = project.run(arguments).expect_code(2);
        assert!(ended.stdout.is_empty() && ended.stderr.starts_with("error: "), "{ended:?}");
    }
}

#[test]
fn a_folder_that_is_no_project_is_named() {
    let project = Project::with_script("");
    assert!(project.run(&["check", "scripts"]).expect_code(1).stderr.contains("it has no project.toml"));
    assert!(project.run(&["run", "nowhere"]).expect_code(1).stderr.contains("there is no folder `nowhere`"));
}

#[test]
fn the_profile_counts_calls_and_shows_that_the_sample_runs_compiled() {
    let ended = headless(&Project::sample(), &["--ticks", "300", "--profile"]).expect_code(0);
    let update = ended.stderr.lines().find(|line| line.contains("top_down.rhai") && line.contains("update"));
    assert!(update.is_some_and(|line| line.contains(" 300 ") && !line.contains("interpreted")), "{ended:?}");
    assert!(ended.stdout.is_empty() && ended.stderr.contains("bodies and areas"), "{ended:?}");
}
