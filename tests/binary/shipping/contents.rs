//! What goes into an export.

use std::sync::Arc;

use hotfoot_assets::{Folder, Image};
use hotfoot_problem::Problem;
use hotfoot_tools::{ExportPlan, plan_export};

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
fn a_tileset_brings_its_image_and_a_world_the_maps_that_match_its_pattern() {
    let scene =
        "[A]\ntype = 'TileMap'\nmap = 'world/all.world'\n[B]\ntype = 'TileMap'\ntileset = 'world/a.tsx'";
    let map = "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'/>";
    let project = Project::new(&[
        ("assets/main.toml", scene),
        ("world/all.world", r#"{"type": "world", "patterns": [{"regexp": "(\\d)_(\\d)"}]}"#),
        ("world/0_1.tmx", map),
        ("world/unused.tmx", map),
        ("world/a.tsx", "<tileset tilewidth='1' tileheight='1'><image source='../a.png'/></tileset>"),
    ]);
    project.write("a.png", dot());
    let plan = plan(&project);
    let expected =
        ["a.png", "assets/main.toml", "project.toml", "world/0_1.tmx", "world/a.tsx", "world/all.world"];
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

const EMPTY_MAP: &str = r#"{"type": "map", "orientation": "orthogonal", "width": 1, "height": 1,
    "tilewidth": 16, "tileheight": 16, "tilesets": [], "layers": []}"#;

#[test]
fn a_path_that_the_game_can_build_is_exported_or_warned_of() {
    for (file, code, is_exported) in [
        ("levels/1.toml", r#""levels/" + "1.toml""#, true),
        ("levels/1.toml", r#""./levels\\1.toml""#, true),
        ("assets/maps/level1.json", "`assets/maps/level${n}.json`", true),
        ("art/hero.dat", r#""art/hero.dat""#, true),
        ("levels/1.toml", r#"parse_json(`{"next": "levels/1.toml"}`).next"#, true),
        ("levels/1.toml", r#"parse_json("{\"next\": \"levels/1.toml\"}").next"#, true),
        ("levels/1.toml", r#""none,levels/1.toml".split(",")[n]"#, true),
        ("levels/1.toml", "`${DIR}/${n}.toml`", false),
        ("levels/1.toml", "`./levels/${n}.toml`", false),
        ("levels/1.toml", r#"DIR + "/" + n + ".toml""#, false),
        ("levels/1.toml", r#"DIR + "/1.toml""#, false),
        ("levels/1.toml", r#""levels/N.toml".replace("N", `${n}`)"#, false),
        ("levels/1.toml", r#"`${DIR}/${n}.` + ["toml"][0]"#, false),
        ("level1.toml", "`level${n}.toml`", false),
        ("1.toml", "`${n}.toml`", false),
        ("levels/cave.toml", r#""levels/" + this.next"#, false),
        ("levels/cave.toml", r#"DIR + "/" + this.next"#, false),
        ("levels/sea.toml", r#"{ let path = DIR; path += "/"; path += ["sea.toml"][0]; path }"#, false),
        ("boss.toml", r#"this.children[0].name.to_lower() + ".toml""#, false),
        ("art/1.dat", "`art/${n}.dat`", false),
        ("maps/1.json", "`maps/${n}.json`", false),
        ("drafts/1.toml", r#"["drafts/1.toml"][0]"#, false),
        ("drafts/1.toml", "`drafts/${n}.toml`", false),
        ("tests/1.toml", r#"["tests/1.toml"][0]"#, false),
        (".hidden/1.toml", r#"[".hidden/1.toml"][0]"#, false),
        (".hidden/1.toml", "`.hidden/${n}.toml`", false),
    ] {
        let project = Project::new(&[
            ("project.toml", &settings_with("[export]\nexclude = ['drafts']")),
            ("assets/main.toml", "script = 'scripts/main.rhai'\nnext = 'cave.toml'\n[Boss]"),
            ("drafts/unnamed.toml", ""),
            ("sketches/unnamed.toml", ""),
        ]);
        let script = format!("const DIR = \"levels\"; export let next = \"\";\nfn path(n) {{ {code} }}");
        project.write("scripts/main.rhai", script);
        match file.rsplit('.').next() {
            Some("json") => project.write(file, EMPTY_MAP),
            Some("dat") => project.write(file, dot()),
            _ => project.write(file, ""),
        }
        let plan = plan(&project);
        let causes: String = plan.problems.iter().map(|problem| &*problem.cause).collect();
        let is_warned_of = causes.contains(&format!("`{file}`")) || causes.contains("`.hidden/`");
        let outcome = (plan.paths.iter().any(|path| path == file), is_warned_of, causes.contains("unnamed"));
        assert_eq!(outcome, (is_exported, !is_exported, false), "{code}\n{}", reports(&plan));
        assert!(!plan.problems.iter().any(|problem| problem.is_error()), "{}", reports(&plan));
    }
}

#[test]
fn a_string_does_not_bring_in_a_file_of_no_kind_that_the_game_loads() {
    let private = [
        ("keys.json", r#"{"key": "secret"}"#),
        ("assets/keys.json", r#"{"key": "secret"}"#),
        ("keys.toml", "[steam]\nkey = 'secret'"),
        ("site/page.tsx", "export const key = 'secret';"),
        ("notes.txt", "secret"),
    ];
    let project = Project::with_script(&format!("const NAMES = {:?};", private.map(|(path, _)| path)));
    private.iter().for_each(|(path, text)| project.write(path, text));
    assert_eq!(plan(&project).paths, ["assets/main.toml", "project.toml", "scripts/main.rhai"]);
}

#[cfg(unix)]
#[test]
fn a_link_brings_in_nothing_that_is_left_out() {
    let project = Project::with_script("");
    project
        .write("project.toml", settings_with("[export]\ninclude = ['linked']\nexclude = ['drafts', '/wip']"));
    for folder in [".private", "drafts", "tests/art", "../outside", "art", "sketches"] {
        project.write(&format!("{folder}/a.png"), dot());
    }
    project.write("keys.json", "{}");
    for (link, target) in [
        ("assets/hidden", "../.private"),
        ("assets/excluded", "../drafts"),
        ("assets/test.png", "../tests/art/a.png"),
        ("assets/outside", "../../outside"),
        ("assets/keys.png", "../keys.json"),
        ("wip", "sketches"),
        ("assets/twice", "../wip"),
        ("linked", ".private"),
        ("assets/good", "../art"),
    ] {
        std::os::unix::fs::symlink(target, project.path(link)).unwrap();
    }
    let expected = ["assets/good/a.png", "assets/main.toml", "project.toml", "scripts/main.rhai"];
    assert_eq!(plan(&project).paths, expected);

    project.write("assets/main.toml", "type = 'Sprite'\ntexture = 'assets/hidden/a.png'");
    let stderr = project.run(&["export", "-o", "game"]).expect_code(1).stderr;
    assert!(stderr.contains("it is a link to `.private/a.png`, and hidden"), "{stderr}");
}

#[test]
fn a_file_that_the_game_never_names_stops_neither_check_nor_export() {
    let rules = "<map orientation='orthogonal' width='1' height='1' tilewidth='1' tileheight='1'>\
        <tileset firstgid='1' source=':/automap-tiles.tsx'/></map>";
    let project = Project::with_script("fn path(n) { `assets/${n}.ldtk` }");
    project.write("assets/world/backups/world_2024-01-01/world.ldtk", "{}");
    project.write("assets/rules/walls.tmx", rules);
    assert_eq!(project.run(&["check"]).expect_code(0).stdout, "No problems.\n");

    for path in ["assets/old1.tmx", "assets/old1.toml", "scripts/old1.rhai"] {
        project.write(path, "fn (");
        assert_eq!(project.run(&["check"]).expect_code(0).stdout, "0 errors, 1 warning\n");
        assert_eq!(plan(&project).paths, ["assets/main.toml", "project.toml", "scripts/main.rhai"]);
        for code in [format!("[\"{path}\"]"), format!("`{}`", path.replace('1', "${n}"))] {
            project.write("scripts/main.rhai", format!("fn path(n) {{ {code} }}"));
            project.run(&["check"]).expect_code(1);
            assert!(plan(&project).paths.is_empty(), "{code}");
        }
        project.write("scripts/main.rhai", "");
        project.remove(path);
    }
    project.write("tests/broken.rhai", "fn (");
    project.run(&["check"]).expect_code(1);
    assert_eq!(plan(&project).paths.len(), 3);
}

#[test]
fn an_error_in_a_file_that_only_a_pattern_leads_to_names_the_pattern() {
    let project = Project::with_script("fn path(n) { \"assets/level_\" + n + \".toml\" }");
    project.write("assets/level_1.toml", "script = \"scripts/boss.rhai\"\nz = true");
    project.write("scripts/boss.rhai", "fn (");
    let plan = plan(&project);
    let reason = "by the pattern `assets/level_*.toml` at scripts/main.rhai:1:";
    let names_it = |problem: &Problem| problem.is_error() && problem.cause.contains(reason);
    assert!(plan.problems.len() == 2 && plan.problems.iter().all(names_it), "{}", reports(&plan));
}

#[cfg(unix)]
#[test]
fn a_file_that_no_path_can_name_is_passed_over() {
    let project = Project::with_script("");
    ["assets/a\\b.png", "assets/12:30.png"]
        .iter()
        .for_each(|name| fs::write(project.path(name), dot()).unwrap());
    assert_eq!(Exported::of(project).listed(), ["assets/main.toml", "project.toml", "scripts/main.rhai"]);
}

#[test]
fn an_export_holds_the_bases_references_and_data_that_scripts_reach() {
    let main = r#"extends "lib/base";
        const DECK = files("deck").map(|path| data(path).cost);
        export let notes = file("");
        fn ready() {
            await 0.1;
            let language = "de";
            print([DECK, data(this.notes), data(`assets/words/${language}.csv`)[0].yes, gun()]);
            quit();
        }"#;
    let held = [
        ("assets/main.toml", "script = \"scripts/main.rhai\"\nnotes = \"notes/a.md\""),
        ("assets/words/de.csv", "yes,no\nja,nein\n"),
        ("deck/ace.json", "{ \"cost\": 1 }"),
        ("deck/two.toml", "cost = 2"),
        ("lib/base.rhai", "fn gun() { data(\"lib/guns.toml\").ammo }"),
        ("lib/guns.toml", "ammo = 6"),
        ("notes/a.md", "hi"),
        ("project.toml", &settings_with("")),
        ("scripts/main.rhai", main),
    ];
    let project = Project::new(&held);
    ["notes/b.md", "lib/keys.json"].iter().for_each(|path| project.write(path, "{}"));
    let game = Exported::of(project);
    assert_eq!(game.listed(), held.map(|(path, _)| path));
    game.delete_project();
    assert_eq!(game.run(&["--headless"]).expect_code(0).stdout, "[[1, 2], \"hi\", \"ja\", 6]\n");
}
