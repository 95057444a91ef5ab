//! The tests that are written in Rhai: the sample's, and those of each project under `tests/games`.

use std::path::{Path, PathBuf};

use crate::support::{Project, Save, repository, run};

fn test_both_ways(folder: &Path) -> Result<(), String> {
    let (compiled, interpreted) = (run(folder, &["test"]), run(folder, &["test", "--interpret"]));
    let (name, stdout, stderr) = (folder.display(), &compiled.stdout, &compiled.stderr);
    let is_empty = folder != repository() && stdout.lines().last() == Some("0 passed, 0 failed");
    if compiled.code != Some(0) || is_empty {
        Err(format!("{name} fails or has no tests:\n{stdout}{stderr}"))
    } else if compiled != interpreted {
        Err(format!("{name} differs when interpreted:\n{compiled:#?}\n{interpreted:#?}"))
    } else {
        Ok(())
    }
}

/// The projects that have game tests. `HOTFOOT_GAME=name` takes only `tests/games/name`.
pub fn folders() -> Vec<PathBuf> {
    let games = repository().join("tests/games");
    match std::env::var_os("HOTFOOT_GAME") {
        Some(name) => vec![games.join(name)],
        None => {
            let entries = std::fs::read_dir(games).into_iter().flatten().map(|entry| entry.unwrap().path());
            entries.filter(|path| path.is_dir()).chain([repository().to_owned()]).collect()
        }
    }
}

#[test]
fn game_tests_pass_alike_compiled_and_interpreted() {
    let failures: Vec<_> = folders().iter().filter_map(|folder| test_both_ways(folder).err()).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_project_inside_another_is_passed_over() {
    let project = Project::with_script("fn ready() { print(\"started\"); }");
    project.write("tests/inner/project.toml", "[game]\n");
    project.write("tests/inner/tests/broken.rhai", "fn test_(");
    assert_eq!(project.run(&["check"]).expect_code(0).stdout, "No problems.\n");
    assert_eq!(project.run(&["test"]).expect_code(0).stdout, "0 passed, 0 failed\n");

    let mut game = project.play();
    game.wait_for("started");
    project.write("tests/inner/tests/broken.rhai", "fn test_((");
    project.save(Save::ByRename, "scripts/main.rhai", "fn update(dt) { quit(); }");
    assert_eq!(game.end().expect_code(0).stderr, "Reloaded scripts/main.rhai.\n");
}

#[test]
fn long_lists_are_not_walked_at_each_read() {
    let project = Project::copy_of(&repository().join("tests/binary/fixtures/long-lists"));
    for arguments in [&["test"][..], &["test", "--interpret"]] {
        assert!(project.run(arguments).expect_code(0).stdout.contains("4 passed, 0 failed"));
    }
}
