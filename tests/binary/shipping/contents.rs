//! What goes into an export.

use std::sync::Arc;

use hotfoot_assets::{Folder, Image};
use hotfoot_game::{ExportPlan, plan_export};

use super::*;
use crate::support::repository;

fn plan(project: &Project) -> ExportPlan {
    plan_export(Arc::new(Folder::open(project.root()).unwrap()), None)
}

fn reports(plan: &ExportPlan) -> String {
    plan.problems.iter().map(|problem| format!("{problem}\n")).collect()
}

fn dot() -> Vec<u8> {
    Image::from_fn(1, 1, |_, _| [255; 4]).encode_png()
}

#[test]
fn an_export_holds_what_is_named_or_loadable_and_nothing_private() {
    let main = r#"import "lib/tools" as tools;
        const LEVELS = ["levels/one.toml"];
        export let next = "";
        // "levels/commented.toml"
        fn ready() { print("see README.md"); print(this.instantiate(LEVELS[0]).name); tools::greet(); quit(); }"#;
    let held = [
        ("assets/main.toml", "script = \"scripts/main.rhai\"\nnext = \"levels/two.toml\""),
        ("credits.txt", ""),
        ("levels/one.toml", "type = \"Sprite\"\ntexture = \"art/hero.dat\""),
        ("levels/two.toml", ""),
        ("lib/tools.rhai", "fn greet() { print(\"hello\"); }"),
        (
            "project.toml",
            &settings_with(
                "icon = \"icon.png\"\n[export]\ninclude = [\"*.txt\"]\nexclude = [\"assets/old\", \"notes.*\"]",
            ),
        ),
        ("scripts/main.rhai", main),
        ("scripts/spare.rhai", ""),
    ];
    let project = Project::new(&held);
    let images = ["art/hero.dat", "assets/Spare.PNG", "icon.png"];
    images
        .iter()
        .chain(&["art/sketch.png", "assets/old/hero.png"])
        .for_each(|path| project.write(path, dot()));
    for path in [
        ".env",
        ".git/notes.txt",
        "README.md",
        "assets/.draft.toml",
        "assets/hero.psd",
        "assets/main.toml~",
        "assets/notes.txt",
        "assets/passwords.json",
        "levels/commented.toml",
        "scripts/todo.md",
        "tests/expected.txt",
        "tests/main.rhai",
    ] {
        project.write(path, "// private");
    }
    let game = Exported::of(project);
    let mut expected: Vec<_> = held.iter().map(|(path, _)| *path).chain(images).collect();
    expected.sort_unstable();
    assert_eq!((game.listed(), &*game.report.stderr), (expected.clone(), ""));
    let bundle = hotfoot_assets::Bundle::open(&game.file).unwrap().unwrap();
    assert_eq!(hotfoot_assets::Files::list(&bundle, ""), expected);
    game.delete_project();
    assert_eq!(game.run(&["--headless"]).expect_code(0).stdout, "see README.md\nOne\nhello\n");
}

#[test]
fn a_map_outside_assets_brings_its_parts_and_the_files_that_its_objects_name() {
    let project = Project::new(&[
        ("assets/main.toml", "type = \"TileMap\"\nmap = \"world/a.tmx\""),
        ("world/cellar.toml", ""),
        ("world/unused.toml", ""),
        (
            "world/a.tmx",
            r#"<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
            <tileset firstgid="1" source="sets/a.tsx"/><objectgroup><object id="1" x="0" y="0">
            <properties><property name="leads_to" type="file" value="cellar.toml"/></properties>
            </object></objectgroup></map>"#,
        ),
        (
            "world/sets/a.tsx",
            "<tileset tilewidth='1' tileheight='1' tilecount='1' columns='1'>\
            <image source='../../a.png' width='1' height='1'/></tileset>",
        ),
    ]);
    project.write("a.png", dot());
    let plan = plan(&project);
    let expected =
        ["a.png", "assets/main.toml", "project.toml", "world/a.tmx", "world/cellar.toml", "world/sets/a.tsx"];
    assert_eq!(plan.paths, expected, "{}", reports(&plan));
}

#[test]
fn a_map_brings_its_tiled_project_which_cannot_be_left_out() {
    let classes = r#"{"folders": ["../assets"], "propertyTypes": [{"type": "class", "name": "Door",
        "useAs": ["object"], "members": [{"name": "leads_to", "type": "file", "value": "../world/cellar.toml"}]}]}"#;
    let project = Project::new(&[
        (
            "assets/main.toml",
            "type = 'TileMap'\nmap = 'assets/a.tmx'\nobjects = { Door = 'assets/door.toml' }",
        ),
        ("assets/door.toml", "script = 'scripts/door.rhai'"),
        ("scripts/door.rhai", "export let leads_to = \"\";\nfn ready() { print(this.leads_to); quit(); }"),
        (
            "assets/a.tmx",
            "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>\
            <objectgroup><object id='1' type='Door'/></objectgroup></map>",
        ),
        ("assets/pack/other.tiled-project", "{}"),
        ("tiled/game.tiled-project", classes),
        ("world/cellar.toml", ""),
    ]);
    project.write("project.toml", settings_with("[export]\nexclude = ['tiled']"));
    let refusal = "the game needs `tiled/game.tiled-project`, but `[export] exclude` leaves it out";
    assert!(reports(&plan(&project)).contains(refusal));

    project.write("project.toml", settings_with(""));
    let game = Exported::of(project);
    let outside: Vec<_> =
        game.listed().into_iter().filter(|path| path.contains("tiled") || path.contains("world")).collect();
    assert_eq!(outside, ["tiled/game.tiled-project", "world/cellar.toml"]);
    game.delete_project();
    assert_eq!(game.run(&["--headless"]).expect_code(0).stdout, "world/cellar.toml\n");
}

#[test]
fn a_file_that_the_game_needs_cannot_be_left_out() {
    for (texture, why) in [
        ("assets/old/a.png", "`[export] exclude` leaves it out"),
        ("assets/.a.png", "hidden and temporary files are never exported"),
        ("tests/a.png", "files under tests/ are never exported"),
    ] {
        let project = Project::new(&[
            ("assets/main.toml", &format!("type = \"Sprite\"\ntexture = \"{texture}\"")),
            ("project.toml", &settings_with("[export]\ninclude = [\"*\"]\nexclude = [\"old\"]")),
        ]);
        project.write(texture, dot());
        let stderr = project.run(&["export", "-o", "game"]).expect_code(1).stderr;
        assert!(stderr.contains(why) && stderr.contains("assets/main.toml:2:"), "{stderr}");
        assert!(!project.path("game").exists());
    }
}

#[test]
fn what_is_probably_a_slip_gets_a_warning() {
    let project = Project::with_script(
        "const BONUS = \"bonus.toml\";\nfn enter(number) { change_scene(`levels/level_${number}.toml`); }",
    );
    project.write("project.toml", settings_with("[export]\ninclude = [\"levles\"]"));
    project.write("levels/level_1.toml", "");
    project.write("bonus.toml", "type = \"Sprit\"");
    let before = plan(&project);
    assert!(before.problems.iter().all(|problem| !problem.is_error()), "{}", reports(&before));
    for part in ["`levles` matches no file", "`levels/level_1.toml`", "scripts/main.rhai:2:", "bonus.toml:1:"]
    {
        assert!(reports(&before).contains(part), "{}", reports(&before));
    }
    project.write("project.toml", settings_with("[export]\ninclude = [\"levels\"]"));
    project.write("bonus.toml", "");
    assert_eq!(reports(&plan(&project)), "");
}

#[test]
fn check_finds_a_wrong_glob_and_a_missing_icon() {
    let project = Project::with_script("");
    project.write("project.toml", settings_with("icon = \"assets/icon.png\"\n[export]\nexclude = [\"a[\"]"));
    let stderr = project.run(&["check"]).expect_code(1).stderr;
    assert!(stderr.contains("project.toml:3:8") && stderr.contains("project.toml:5:12"), "{stderr}");
}

#[test]
fn the_repository_exports_its_game_and_none_of_the_engine() {
    let plan = plan_export(Arc::new(Folder::open(repository()).unwrap()), None);
    assert_eq!(reports(&plan), "");
    let others =
        plan.paths.iter().filter(|path| !path.starts_with("assets/") && !path.starts_with("scripts/"));
    assert_eq!(Vec::from_iter(others), ["project.toml"]);
}
