//! `hotfoot new`, and the help that the command line gives.

use std::sync::Arc;

use hotfoot_assets::{Files, Folder};

use super::*;
use crate::support::{repository, run};

/// Each with the project that it is taken from.
const TEMPLATES: [(&str, &str); 5] = [
    ("top-down", ""),
    ("platformer", ""),
    ("roguelite", "templates/roguelite"),
    ("deck-builder", "templates/deck-builder"),
    ("empty", "templates/empty"),
];

fn game_settings(folder: &Path) -> toml::Value {
    fs::read_to_string(folder.join("project.toml")).unwrap().parse::<toml::Table>().unwrap()["game"].clone()
}

#[test]
fn each_template_checks_tests_runs_and_exports() {
    for (template, origin) in TEMPLATES {
        let project = Project::new(&[]);
        project.remove("project.toml");
        project.run(&["new", ".", "--template", template]).expect_code(0);
        let (made, origin) = (Folder::open(project.root()).unwrap(), repository().join(origin));
        let mut paths = made.list("");
        let reached = hotfoot_tools::reachable_files(Arc::new(made.clone()), made.list("tests"));
        assert_eq!(paths, reached, "{template} has files that nothing names");
        paths.retain(|path| path != "project.toml");
        paths
            .iter()
            .for_each(|path| assert!(made.read(path).ok() == fs::read(origin.join(path)).ok(), "{path}"));

        assert_eq!(project.run(&["check"]).expect_code(0).stdout, "No problems.\n", "{template}");
        let tested = project.run(&["test"]).expect_code(0);
        assert!(tested.stdout.starts_with("ok ") && tested.stderr.is_empty(), "{template}: {tested:?}");
        let options = ["--headless", "--ticks", "120", "--seed", "1"];
        let played = project.run(&[&["run"][..], &options].concat()).expect_code(0);
        let game = Exported::of(project);
        game.delete_project();
        assert_eq!((game.run(&options), &*game.report.stderr, &*played.stderr), (played.clone(), "", ""));
    }
}

#[test]
fn a_project_is_named_after_its_folder_and_has_an_id_of_its_own() {
    let parent = tempfile::tempdir().unwrap();
    let awkward = if cfg!(unix) { "a \"b\" \\n 'c'\n[input] # é" } else { "a 'c' [input] # é" };
    let mut ids = Vec::new();
    for (path, name) in
        [("one/My Game", "My Game"), ("two/My Game/", "My Game"), ("ゲーム", "ゲーム"), (awkward, awkward)]
    {
        run(parent.path(), &["new", path, "--template", "empty"]).expect_code(0);
        run(parent.path(), &["check", path]).expect_code(0);
        let settings = game_settings(&parent.path().join(path));
        assert_eq!(settings["name"].as_str(), Some(name));
        ids.push(settings["id"].as_str().unwrap().to_owned());
    }
    assert!(ids[0].starts_with("my-game-") && ids[0] != ids[1], "{ids:?}");
}

#[test]
fn new_overwrites_nothing() {
    let project = Project::with_script("// mine");
    for folder in [".", "scripts", "scripts/main.rhai", "scripts/main.rhai/inside"] {
        let stderr = project.run(&["new", folder]).expect_code(1).stderr;
        assert!(stderr.starts_with("error: cannot make a project"), "{stderr}");
    }
    assert_eq!(
        (Folder::open(project.root()).unwrap().list("").len(), &*project.read("scripts/main.rhai")),
        (3, "// mine")
    );

    project.write("fresh/.git/HEAD", "mine");
    project.run(&["new", "fresh"]).expect_code(0);
    assert_eq!(project.read("fresh/.git/HEAD"), "mine");
    assert_eq!(game_settings(&project.path("fresh"))["main_scene"].as_str(), Some("assets/scenes/room.toml"));

    let stderr = project.run(&["new", "other", "--template", "platfromer"]).expect_code(2).stderr;
    assert!(stderr.contains("'platformer'") && !project.path("other").exists(), "{stderr}");
}

#[test]
fn help_version_and_completions_are_printed() {
    let printed = |arguments: &[&str]| run(repository(), arguments).expect_code(0).stdout;
    assert_eq!(printed(&["--version"]), concat!("hotfoot ", env!("CARGO_PKG_VERSION"), "\n"));
    for arguments in [&["--help"][..], &["new", "--help"], &["run", "--help"], &["export", "--help"]] {
        assert!(printed(arguments).contains("Examples:\n  hotfoot "), "{arguments:?}");
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = printed(&["completions", shell]);
        assert!(script.contains("export") && script.contains("template"), "{shell}");
    }
}
