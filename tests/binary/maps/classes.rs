//! The defaults of Tiled's classes, which are in its project file.

use super::*;

const PROJECT: &str = "assets/game.tiled-project";

fn member(name: &str, kind: &str, value: &str) -> String {
    let (kind, class) = kind.split_once(' ').unwrap_or((kind, ""));
    format!(r#"{{"name": "{name}", "type": "{kind}", "propertyType": "{class}", "value": {value}}}"#)
}

fn class(name: &str, uses: &[&str], members: &[String]) -> String {
    format!(
        r#"{{"type": "class", "name": "{name}", "useAs": {uses:?}, "members": [{}]}}"#,
        members.join(",\n")
    )
}

fn project(types: &[String]) -> String {
    format!(r#"{{"folders": ["."], "propertyTypes": [{}]}}"#, types.join(",\n"))
}

fn slime(members: &[String]) -> String {
    project(&[class("Slime", &["object"], members)])
}

fn slime_with_health(health: u32) -> String {
    slime(&[member("health", "int", &health.to_string())])
}

#[test]
fn a_default_lies_under_the_tile_the_template_and_the_object() {
    let mut play = Play::probed(SCENE);
    let mood = r#"{"type": "enum", "name": "Mood", "storageType": "string", "values": ["Calm", "Cross"]}"#;
    let members = [
        member("health", "int", "9"),
        member("speed", "float", "7"),
        member("mood", "string Mood", r#""Cross""#),
        member("colour", "color", r#""""#),
        member("home", "object", "0"),
        member("size", "class Point", "{}"),
    ];
    let point = class("Point", &["property"], &[member("x", "float", "0"), member("y", "float", "0")]);
    let wall = class("Wall", &["tile", "object"], &[member("health", "int", "1")]);
    play.save(PROJECT, &project(&[mood.into(), class("Slime", &["object"], &members), point, wall]));
    let all = "level.children.map(|it| `${it.health} ${it.speed} ${it.mood}`)";
    assert_eq!(play.ask(all), r#"["9 7.0 Cross", "5 7.0 Tom & Jo", "9 2.5 Cross"]"#);
    let unset = "[level.Tiled.colour == color(\"#ffffff\"), level.Tiled.home.x, level.Tiled.size.x]";
    assert_eq!(play.ask(unset), "[true, 0.0, 16.0]");

    play.edit(YARD, " gid=\"1\"", " gid=\"2\"");
    assert_eq!(play.ask("level.Tiled.health"), "9");
    play.edit(TILESET, "hardness", "health");
    assert_eq!(play.ask("level.Tiled.health"), "3");
    assert_eq!(play.problems(), "");
}

#[test]
fn a_class_serves_only_what_it_is_meant_for() {
    let mut play = Play::probed(SCENE);
    let members = [member("hardness", "int", "1"), member("health", "int", "9")];
    play.edit(YARD, "type=\"Slime\" gid=\"1\"", "gid=\"3\"");
    play.edit(TILESET, "Ledge", "Slime");
    let state = "[level.tile_info(vec2(8, 8)).fields, level.Tiled.health]";
    for (uses, expected) in [
        (["tile"], r#"[#{"hardness": 3, "health": 9}, 3]"#),
        (["object"], r#"[#{"hardness": 3}, 9]"#),
        (["property"], r#"[#{"hardness": 3}, 3]"#),
    ] {
        play.save(PROJECT, &project(&["Wall", "Slime"].map(|name| class(name, &uses, &members))));
        assert_eq!(play.ask(state), expected);
    }
}

#[test]
fn a_layer_takes_its_z_from_its_class() {
    struct Parts(MemoryFiles);
    impl hotfoot_assets::MapFiles for Parts {
        fn folder(&mut self, _: &str) -> Vec<String> {
            Vec::new()
        }

        fn text(&mut self, path: &str) -> Result<hotfoot_problem::Source, String> {
            self.0.source(path)
        }

        fn tiled_projects(&mut self, _: &str) -> Vec<String> {
            vec![PROJECT.into()]
        }

        fn image(
            &mut self,
            path: &str,
            _: Option<hotfoot_world::Color>,
        ) -> Result<(Rc<str>, glam::DVec2), String> {
            Ok((path.into(), glam::dvec2(64.0, 32.0)))
        }
    }
    let files = fixtures();
    files.write(PROJECT, project(&[class("Roof", &["layer"], &[member("z", "int", "4")])]));
    let own = "<objectgroup class='Roof'><properties><property name='z' type='int' value='1'/></properties></objectgroup>";
    files.write(MAP, tmx("", &format!("<objectgroup/><objectgroup class='Roof'/>{own}")));
    let (map, _) = hotfoot_assets::read_map(&files.source(MAP).unwrap(), &mut Parts(files));
    assert_eq!(
        map.unwrap().levels[0].layers.iter().map(|layer| layer.style.z).collect::<Vec<_>>(),
        [0, 4, 1]
    );
}

#[test]
fn a_property_of_a_class_is_completed_alike_in_both_formats() {
    let xml = "<tileset tilewidth='16' tileheight='16'><tile id='1'><properties>
        <property name='loot' type='class' propertytype='Loot'><properties>
        <property name='at' type='class' propertytype='Point'><properties>
        <property name='x' type='float' value='5'/></properties></property>
        <property name='art' type='file' value='b.png'/><property name='odds' type='float' value='1'/>
        </properties></property><property name='plain' type='class' propertytype='Loot'/>
        </properties></tile><tile id='7'/></tileset>";
    let json = r#"{"tilewidth": 16, "tileheight": 16, "tiles": [{"id": 7}, {"id": 1, "properties": [
        {"name": "loot", "type": "class", "propertytype": "Loot", "value": {"at": {"x": 5}, "art": "b.png", "odds": 1}},
        {"name": "plain", "type": "class", "propertytype": "Loot", "value": {}}]}]}"#;
    let loot = [
        member("art", "file", r#""art/a.png""#),
        member("at", "class Point", r#"{"x": 3}"#),
        member("odds", "float", "0.5"),
    ];
    // As Tiled 1.8 wrote it.
    let point = format!(
        r#"{{"type": "class", "name": "Point", "members": [{}, {}]}}"#,
        member("x", "float", "1"),
        member("y", "float", "2")
    );
    for tileset in [xml, json] {
        let mut play = Play::probed(SCENE);
        play.save(
            SCENE,
            "script = 'scripts/probe.rhai'\n[Level]\ntype = 'TileMap'\nmap = 'assets/maps/yard.tmx'",
        );
        play.save(YARD, &tmx("", &layer("name='Walls'", "2,0,0,0")));
        play.save(TILESET, tileset);
        play.save(PROJECT, &project(&[class("Loot", &["property"], &loot), point.clone()]));
        let fields = play.ask("level.tile_info(vec2(8, 8)).fields.values().map(|it| it.values())");
        let expected = r#"[["assets/maps/b.png", [5.0, 2.0], 1.0], ["assets/art/a.png", [3.0, 2.0], 0.5]]"#;
        assert_eq!((&*fields, &*play.problems()), (expected, ""));
    }
}

#[test]
fn a_project_file_reloads_as_it_comes_changes_and_goes() {
    let mut play = Play::probed(SCENE);
    let health = "[level.Tiled.health, level.Boxed.health]";
    assert_eq!(play.ask("level.Boxed.health = 1; level.Tiled.health"), "3");
    assert_eq!(play.save(PROJECT, &slime_with_health(9)), [PROJECT]);
    assert_eq!(play.ask(health), "[9, 1]");
    assert_eq!(play.save(PROJECT, &slime_with_health(8)), [PROJECT]);
    assert_eq!(play.ask(health), "[8, 1]");

    let nearer = "assets/maps/near.tiled-project";
    play.files.write(nearer, slime_with_health(7));
    assert!(play.game.reload(None).contains(&nearer.to_owned()));
    assert_eq!(play.ask(health), "[7, 1]");
    assert_eq!(play.save(PROJECT, &slime_with_health(6)), [""; 0]);
    for (path, expected) in [(nearer, "[6, 1]"), (PROJECT, "[3, 1]")] {
        play.files.remove(path);
        play.game.reload(Some([path.to_owned()].into()));
        assert_eq!((&*play.ask(health), &*play.problems()), (expected, ""));
    }
}

#[test]
fn a_broken_save_is_reported_and_the_last_good_defaults_stay() {
    for (path, folder) in [(PROJECT, "."), ("tiled/game.tiled-project", "../assets")] {
        let mut play = Play::probed(SCENE);
        let text = |health| slime_with_health(health).replace("\".\"", &format!("{folder:?}"));
        play.save(path, &text(9));
        play.save(path, &text(8)[..40]);
        play.expect_problem(&[path, "not valid JSON"]);
        assert_eq!(play.ask("level.Tiled.health"), "9");
        play.save(path, &text(8));
        assert_eq!((&*play.ask("level.Tiled.health"), &*play.problems()), ("8", ""));
    }
}

#[test]
fn suspicious_projects_are_warned_of_and_the_game_plays() {
    let looped = class("Slime", &["object", "property"], &[member("twin", "class Slime", "{}")]);
    for (text, warning) in [
        (slime(&[member("health", "float", "0.5")]), "this default is not used in scripts/slime.rhai"),
        (slime(&[member("health", "int", "\"many\"")]), "this member is left out: `value` must be"),
        (slime(&[member("helth", "int", "1")]), "did you mean `health`"),
        (project(&[looped]), "the class `Slime` would contain itself"),
    ] {
        let mut play = Play::probed(SCENE);
        play.save(PROJECT, &text);
        play.expect_problem(&[PROJECT, warning]);
        assert!(!play.game.problems().iter().any(|problem| problem.is_error()));
        assert_eq!(play.ask("level.Tiled.health"), "3");
    }
    let mut play = Play::probed(SCENE);
    play.save(PROJECT, &slime_with_health(9));
    play.save("assets/other.tiled-project", &slime_with_health(8));
    play.expect_problem(&[YARD, "could be this map's project"]);
    assert_eq!(play.ask("level.Tiled.health"), "9");
}

#[test]
fn classes_that_nest_without_measure_are_refused() {
    for (names, order) in [(&["a", "b"][..], 1), (&["a"], 1), (&["a"], -1)] {
        let level = |index: i32| {
            let inner = format!("class C{}", index + order);
            let members: Vec<_> = names.iter().map(|name| member(name, &inner, "{}")).collect();
            class(&format!("C{index}"), &["property"], &members)
        };
        let mut play = Play::probed(SCENE);
        play.save(PROJECT, &project(&(0..300).map(level).collect::<Vec<_>>()));
        play.expect_problem(&[PROJECT, "64 deep"]);
    }
}
