//! What `check` says of scenes and settings as people type them.

use std::sync::Arc;

use hotfoot_assets::{Image, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_tools::{LiveGame, check_project};

const SETTINGS: &str = "[game]\nmain_scene = 'main.toml'\n";
const LDTK: &str = r#"{"defs": {"layers": [{"uid": 1, "gridSize": 8, "intGridValues": [{"value": 1}]}]},
    "levels": [{"identifier": "A", "pxWid": 8, "pxHei": 8, "layerInstances": [{"__identifier": "Rock",
    "__type": "IntGrid", "__cWid": 1, "__cHei": 1, "__gridSize": 8, "layerDefUid": 1, "intGridCsv": [1]}]}]}"#;

fn project(texts: &[(&str, &str)]) -> Arc<MemoryFiles> {
    let files = MemoryFiles::new([("project.toml", SETTINGS), ("a.ldtk", LDTK)].iter().chain(texts).copied());
    files.write("a.png", Image::from_fn(8, 4, |_, _| [255; 4]).encode_png());
    Arc::new(files)
}

/// Each expected problem is the start of its place, and words of its cause or help.
#[track_caller]
fn expect(texts: &[(&str, &str)], expected: &[(&str, &str)]) {
    let line =
        |it: hotfoot_problem::Problem| format!("{} {} / {}", it.place, it.cause, it.help.unwrap_or_default());
    let found: Vec<_> = check_project(project(texts)).into_iter().map(line).collect();
    let fits =
        |(found, (place, words)): (&String, &(&str, &str))| found.starts_with(place) && found.contains(words);
    assert!(found.len() == expected.len() && found.iter().zip(expected).all(fits), "{texts:?}: {found:#?}");
}

#[test]
fn typed_toml_gets_its_cause_and_cure() {
    for (line, words) in [
        (r#"a = "assets\art\hero.png""#, r#"forward slashes: `"assets/art/hero.png"`"#),
        (r#"a = "assets\tiles\new.png""#, r#"forward slashes: `"assets/tiles/new.png"`"#),
        (r#"a = "C:\Users\me""#, "a backslash"),
        (r#"a = "assets\""#, "a backslash"),
        ("a = 220,5", "not a comma / write `220.5`"),
        ("a = { frames = [0,1], fps = 2,5 }", "not a comma / write `2.5`"),
        ("a = { b = { fps = -2,05, looping = true } }", "not a comma / write `-2.05`"),
        ("a = 1,2,3", "write `[1, 2, 3]`"),
        ("a = 220, 5", "write `[220, 5]`"),
        ("a = .5", "a digit on each side / write `0.5`"),
        ("a = [1, -.5]", "write `-0.5`"),
        ("a = { b = 5. }", "write `5.0`"),
        ("a = 007", "write `7`"),
        ("a = 10px", "no unit or suffix / write `10`"),
        ("a = 2 * 8", "no arithmetic"),
        ("[Tür]", "with `ü` needs quotes"),
        ("[Haus.Große Tür]", "write `[Haus.\"Große Tür\"]`"),
        ("größe = 1", "write `\"größe\" = …`"),
        ("[Door", "no closing bracket"),
        ("a = “Top Down”", "curly quote"),
        ("a = \"Top Down”", "curly quote"),
        ("a = \"open", "no closing quote"),
        (r#"a = "say "hi" now""#, "a quote inside"),
        ("[A] b = 1", "a line of its own"),
        ("a = 1\rb = 2", "with LF or CRLF"),
        ("```toml", "Markdown fence"),
        ("a = True", "write `true`"),
        ("a = null", "leave the key out"),
        ("a = Sprite", "needs quotes / write `\"Sprite\"`"),
        ("a = Top Down", "write `\"Top Down\"`"),
        ("a = [space, enter]", "write `\"space\"`"),
        ("a = #ff8800", "write `\"#ff8800\"`"),
        ("a =", "no value"),
        ("a: 3", "write `a = 3`"),
        ("a 3", "write `a = 3`"),
        ("a = { b: 1 }", "write `{ b = 1 }`"),
        ("a = 3;", "semicolon"),
        ("a = \"b\";", "semicolon"),
        ("a = 3,", "no comma at its end"),
        ("a = (1, 2)", "write `[1, 2]`"),
        ("a = Vector2(3, 4)", "write `[3, 4]`"),
        ("a = [1 2]", "need commas"),
        ("// note", "start it with `#`"),
        ("a = 3 // note", "start it with `#`"),
    ] {
        expect(
            &[("main.toml", &format!("script = 'a.rhai'\n{line}\n")), ("a.rhai", "")],
            &[("main.toml:2:", words)],
        );
        let settings = format!("{SETTINGS}{}\n", line.replacen("a = \"assets", "icon = \"assets", 1));
        expect(&[("main.toml", ""), ("project.toml", &settings)], &[("project.toml:3:", words)]);
    }
    expect(&[("main.toml", "position = [1,5, 2,5]")], &[("main.toml:1:12", "write `[1.5, 2.5]`")]);
    expect(
        &[(
            "main.toml",
            "type = 'Sprite'\ntexture = \".\\\\a.png\"\n[B]\ntype = 'Label'\ntext = \"See\\nit.\"",
        )],
        &[],
    );
}

#[test]
fn one_error_hides_no_others() {
    let hero = "type = 'AnimatedSprite'\ntexture = 'gone.png'\nscript = 'hero.rhai'\nframe_size = 'x'\nanimations.a.frames = [1]";
    let main = "[Hero]\nscene = 'hero.toml'\nhq = 1\n[Map]\ntype = 'TileMap'\nmap = 'gone.tmj'\n\
                [Odd]\ntype = 'Sprit'\nscript = 'gone.rhai'\n[Odd.Shape]\ntype = 'CollisionShape'\n\
                [Cave]\ntype = 'TileMap'\nmap = 'a.ldtk'\nlevel = 'B'\ncollision.Rokc = 'solid'";
    let settings = format!("{SETTINGS}tick_rate = 0\nicon = 'icon.png'\n[input]\ndash = ['x']");
    let script = "export let hp = 1;\nfn update(dt) { input.pressed(ACTION_DASH); }";
    expect(
        &[("project.toml", &settings), ("main.toml", main), ("hero.toml", hero), ("hero.rhai", script)],
        &[
            ("hero.toml:2:", "gone.png"),
            ("hero.toml:4:", "frame_size"),
            ("main.toml:3:", "`hq`"),
            ("main.toml:6:", "gone.tmj"),
            ("main.toml:8:", "`Sprite`"),
            ("main.toml:9:", "gone.rhai"),
            ("main.toml:15:", "no level `B`"),
            ("main.toml:16:", "`Rock`"),
            ("project.toml:3:", "tick_rate"),
            ("project.toml:4:", "icon.png"),
        ],
    );
}

#[test]
fn each_wrong_entry_of_a_table_is_named() {
    let scene = [("main.toml", "type = 'TileMap'\ncollision = { A = 'x', B = 'y' }")];
    ["`A`", "`B`"].into_iter().for_each(|entry| expect(&scene, &[("main.toml:2:", entry)]));
}

#[test]
fn dotted_keys_and_headers_set_a_table() {
    let scene = "script = 'main.rhai'\nplain.z = 2\n\
                 [A]\ntype = 'AnimatedSprite'\ntexture = 'a.png'\nframe_size = [4, 4]\n\
                 animations.idle = { frames = [0, 1] }\nanimations.hop.frames = [1]\n\
                 [Map]\ntype = 'TileMap'\nmap = 'a.ldtk'\n[Map.collision]\nRock = 'solid'";
    let script = "fn ready() { print([this.plain.z, this.A.animations.keys(), this.Map.collision.Rock]); }";
    let printed = std::rc::Rc::new(std::cell::RefCell::new(String::new()));
    let (files, sink) = (project(&[("main.toml", scene), ("main.rhai", script)]), printed.clone());
    let game = LiveGame::new(files, Launch::default(), move |line| sink.borrow_mut().push_str(line));
    assert_eq!(game.problems(), []);
    assert_eq!(printed.take(), r#"[2, ["hop", "idle"], "solid"]"#);
}

#[test]
fn a_region_outside_its_picture_is_reported() {
    for (keys, words) in [
        ("type = 'Sprite'\nregion = [0, 0, 8, 4]", None),
        ("type = 'Sprite'\nregion = [2, 0, 200, 4]", Some("the part inside is [2, 0, 6, 4]")),
        ("type = 'Sprite'\nregion = [-1, 0, 4, 4]", Some("past the image, which is 8 x 4")),
        ("type = 'Sprite'\nregion = [8, 0, 4, 4]", Some("nothing is drawn")),
        (
            "type = 'AnimatedSprite'\nregion = [0, 0, 8, 4]\nframe_size = [4, 4]",
            Some("the frame, which is 4 x 4"),
        ),
        ("type = 'AnimatedSprite'\nframe_size = [4, 5]", Some("larger than the image")),
        ("type = 'AnimatedSprite'\nframe = 2\nframe_size = [4, 4]", Some("frames are 0 to 1")),
    ] {
        let expected = words.map(|words| ("main.toml:3:", words));
        expect(&[("main.toml", &format!("texture = 'a.png'\n{keys}"))], expected.as_slice());
    }
}

#[test]
fn a_map_that_movers_would_fall_through_is_reported() {
    let (map, mover) = (
        "[Map]\ntype = 'TileMap'\nmap = 'a.ldtk'\n",
        "[P]\ntype = 'CharacterMover'\n[P.S]\ntype = 'CollisionShape'",
    );
    expect(
        &[("main.toml", &format!("{map}{mover}"))],
        &[("main.toml:1:", r#"collision = { "Rock" = "solid" }"#)],
    );
    expect(&[("main.toml", &format!("{map}collision.Rock = 'none'\n{mover}"))], &[]);
    expect(&[("main.toml", map)], &[]);
}
