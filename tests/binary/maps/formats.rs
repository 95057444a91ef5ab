use super::*;

/// The cells 1, 2, 0 and 5 mirrored, in every way that Tiled can write them.
pub const ENCODINGS: [&str; 6] = [
    "<data encoding='csv'>\r\n1,2,\r\n0,2147483653\r\n</data>",
    "<data><tile gid='1'/><tile gid='2'/><tile/><tile gid='2147483653'/></data>",
    "<data encoding='base64'>\n AQAAAAIAAAAAAAAABQAAgA==\n</data>",
    "<data encoding='base64' compression='zlib'>eJxjZGBgYGKAAFYGhgYAAMwAiQ==</data>",
    "<data encoding='base64' compression='gzip'>H4sIAAAAAAACA2NkYGBgYoAAVgaGBgBJN450EAAAAA==</data>",
    "<data encoding='base64' compression='zstd'>KLUv/SAQgQAAAQAAAAIAAAAAAAAABQAAgA==</data>",
];

pub fn encoded(data: &str) -> String {
    tmx("", &format!("<layer name='Walls' width='2' height='2'>{data}</layer>"))
}

/// What a script on the map's node finds.
fn read(map: &str, code: &str) -> String {
    let files = fixtures();
    files.write(MAP, map);
    files.write("scripts/read.rhai", format!("fn ready() {{ print({code}); }}"));
    let play = Play::of_map(files, MAP, "script = 'scripts/read.rhai'");
    assert_eq!(play.problems(), "");
    play.printed.take()
}

#[test]
fn every_encoding_gives_the_same_cells() {
    let cells = "[0, 1, 2, 3].map(|i| scene.tile_at(vec2(i % 2, i / 2) * 16)) + [scene.tile_info(vec2(16, 16)).flip_x]";
    for data in ENCODINGS {
        assert_eq!(read(&format!("\u{feff}{}", encoded(data)), cells), "[1, 2, 0, 5, true]", "{data}");
    }
}

#[test]
fn an_infinite_map_keeps_the_editors_origin() {
    let chunks = "<chunk x='-32' y='-2' width='2' height='1'>0,2</chunk><chunk x='4' y='0' width='1' height='1'>3</chunk>";
    let code = "[this.bounds, this.tile_at(vec2(-490, -20)), this.tile_at(vec2(64, 0)), physics.point(vec2(-490, -20)).len()]";
    assert_eq!(
        read(&tmx("infinite='1'", &layer("", chunks)), code),
        "[[-512.0, -32.0, 592.0, 48.0], 2, 3, 1]"
    );
}

#[test]
fn offsets_and_tile_objects_move_their_shapes() {
    let object = "<objectgroup><object id='1' gid='2' x='200' y='32' width='32' height='32'/></objectgroup>";
    let map =
        tmx("", &format!("<group offsetx='-100'>{}{object}</group>", layer("offsetx='-50'", "2,0,0,0")));
    let code = "[-500, 0].map(|x| physics.ray(vec2(x, 8), vec2(500, 8)).point.x)";
    assert_eq!(read(&map, code), "[-150.0, 100.0]");
}

/// An LDtk level of two tiles, the second mirrored, which have this custom data.
fn ldtk_with_tile_data(data: &str) -> String {
    format!(
        r#"{{"defs": {{"layers": [{{"uid": 2}}], "tilesets": [{{
            "uid": 1, "relPath": "../art/tiles.png", "tileGridSize": 16,
            "customData": [{{"tileId": 3, "data": "{data}"}}]}}]}},
        "levels": [{{"identifier": "Hill", "pxWid": 32, "pxHei": 16, "layerInstances": [{{
            "__identifier": "Ground", "__type": "AutoLayer", "layerDefUid": 2, "__tilesetDefUid": 1,
            "__cWid": 2, "__cHei": 1, "__gridSize": 16,
            "autoLayerTiles": [{{"px": [0, 0], "t": 3, "f": 0}}, {{"px": [16, 0], "t": 3, "f": 1}}]}}]}}]}}"#
    )
}

#[test]
fn an_ldtk_tile_has_the_shapes_in_its_custom_data() {
    // Where rays from above hit each tile, whether one from below hits, and whether the first tile holds a point.
    let code = "[4, 28].map(|x| round(physics.ray(vec2(x, -9), vec2(x, 30))?.point?.y ?? -1.0)) \
        + [physics.ray(vec2(4, 30), vec2(4, -9)) != (), physics.point(vec2(15, 15)).len()]";
    for (data, found) in [
        ("grassy\\nsolid: 0,16 16,0 16,16", "[12.0, 12.0, true, 1]"),
        ("one_way: 0,5 16,5", "[5.0, 5.0, false, 0]"),
        ("area: 0,16 16,0 16,16", "[-1.0, -1.0, false, 1]"),
        ("solid: true\\nloot: 1,2", "[-1.0, -1.0, false, 0]"),
    ] {
        assert_eq!(read(&ldtk_with_tile_data(data), code), found, "{data}");
    }
}

#[test]
fn an_ldtk_shape_that_cannot_collide_is_left_out_with_a_warning() {
    for (data, cause) in [("solid: 0,16 16,x", "pairs such as 0,16"), ("area: 0,0 16,16 16,0 0,16", "cross")]
    {
        let play = Play::of_text(&ldtk_with_tile_data(data));
        play.expect_problem(&["test.tmx:3:", "a shape of tile 3 is left out", cause]);
        assert!(!play.game.is_stopped_by_error());
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_place_and_cause() {
    let plain = tmx("", &layer("", "1,1,1,1"));
    let bomb = "<data encoding='base64' compression='zlib'>eNrtwTEBAAAAwqD1T20ND6AAAAAAAAAAAAAAAAAAAAAAAAAAeDBOIAAB</data>";
    let far_apart = "<chunk x='-60000' y='-60000' width='1' height='1'>1</chunk><chunk x='0' y='0' width='1' height='1'>1</chunk>";
    for (map, parts) in [
        (
            plain.replace("orthogonal", "spherical"),
            ["test.tmx:1:", "the orientation `spherical` is not supported"],
        ),
        (plain.replace("orthogonal'", "oblique' skewx='16' skewy='16'"), ["test.tmx:1:", "no area"]),
        (
            r#"{"type": "world", "patterns": [{"regexp": "(a"}]}"#.into(),
            ["test.tmx:1:", "pattern is not valid"],
        ),
        (
            r#"{"type": "world", "maps": [{"fileName": "test.tmx"}]}"#.into(),
            ["test.tmx:1:", "it holds a world"],
        ),
        (
            r#"{"type": "world", "maps": [{"fileName": "yard.tmx"}, {"fileName": "shapes/flat.tmx"}]}"#
                .into(),
            ["test.tmx:1:", "its cells have another shape"],
        ),
        (plain.replace("csv", "morse"), ["test.tmx:3:", "the encoding `morse`"]),
        (encoded("<data encoding='base64' compression='lzma'/>"), ["test.tmx:3:", "the compression `lzma`"]),
        (plain.replace("1,1,1,1", "1,1,1"), ["test.tmx:3:", "need 4 tiles, but the data has 3"]),
        (plain.replace("1,1,1,1", "1,1,\n1,x"), ["test.tmx:4:3", "tile numbers"]),
        (plain.replace("1,1,1,1", "1,1,1,9"), ["test.tmx:3:", "the cell at 1, 1 has tile 9"]),
        (
            plain.replace("width='2' height='2'", "width='2000000000' height='2000000000'"),
            ["test.tmx:1:", "too large"],
        ),
        (
            plain.replace("tilewidth='16'", "tilewidth='0'"),
            ["test.tmx:1:", "`tilewidth` must be a whole number from 1"],
        ),
        (plain.replace("tiles.tsx", "../../../tiles.tsx"), ["test.tmx:2:", "leaves the project"]),
        (plain.replace("tiles.tsx", "test.tmx"), ["test.tmx:1:", "must hold a tileset, but it holds a map"]),
        (encoded(bomb), ["test.tmx:3:", "the data has more than that"]),
        (tmx("infinite='1'", &layer("", far_apart)), ["test.tmx:1:", "too large"]),
        (tmx("", &"<group>".repeat(100_000)), ["test.tmx:3:", "nest more than"]),
        (
            tmx("", &(layer("", "1") + "\n" + layer("opacity='x'", "").as_str())),
            ["test.tmx:3:", "test.tmx:4:"],
        ),
        ("{ \"type\": \"map\",\n \"width\": }".into(), ["test.tmx:2:", "not valid JSON"]),
    ] {
        let play = Play::of_text(&map);
        play.expect_problem(&parts);
        assert!(play.game.is_stopped_by_error());
    }
}

#[test]
fn a_scene_is_checked_against_its_map() {
    let cave = "assets/maps/cave.ldtk";
    for (map, line, cause, is_error) in [
        (YARD, "collision = { Wals = 'solid' }", "did you mean `Wal", true),
        (YARD, "collision = { Walls = 'sollid' }", "did you mean `solid`?", true),
        (YARD, "collision = { Water = 'area' }", "the map has no layer or class `Water`", false),
        (YARD, "objects = { slime = 'assets/scenes/slime.toml' }", "did you mean `Slime`?", true),
        (YARD, "objects = { Slime = 'assets/scenes/slim.toml' }", "there is no file", true),
        (YARD, "objects = { Slime = 'assets/scenes/yard.toml' }", "cannot be an object of its own map", true),
        (YARD, "level = 'Hall'", "a Tiled map has no levels", true),
        (YARD, "tileset = 'assets/maps/tiles.tsx'", "a `map` or a `tileset`, not both", true),
        (YARD, "tile_size = [8, 8]", "has its own `tile_size`", true),
        (cave, "level = 'Celar'", "did you mean `Cellar`?", true),
    ] {
        let play = Play::of_map(fixtures(), map, line);
        play.expect_problem(&["yard.toml:3:", cause]);
        assert_eq!(play.game.is_stopped_by_error(), is_error, "{line}");
    }
}

#[test]
fn a_tileset_in_json_has_terrains_and_an_isometric_grid() {
    let tileset = r#"{"type": "tileset", "image": "../art/tiles.png", "tilewidth": 32, "tileheight": 32,
        "grid": {"orientation": "isometric", "width": 32, "height": 16},
        "tiles": [{"id": 1, "objectgroup": {"objects": [{"x": 0, "y": 0, "width": 16, "height": 8}]}}],
        "wangsets": [{"name": "Ground", "colors": [{"name": "Rock", "tile": -1}],
            "wangtiles": [{"tileid": 1, "wangid": [0, 1, 0, 1, 0, 1, 0, 1]}]}]}"#;
    // The shape is the half of the diamond that is at its top right.
    let code = "fn ready() { this.set_terrain([vec2(1, 0)], \"Rock\"); let at = this.cell_center(vec2(1, 0));
        print([at.x, at.y] + [4, -4].map(|x| physics.point(at + vec2(x, -x / 2)).len())); }";
    let files = fixtures();
    files.write("assets/maps/rock.tsj", tileset);
    files.write("scripts/read.rhai", code);
    files.write(SCENE, "type = 'TileMap'\ntileset = 'assets/maps/rock.tsj'\nscript = 'scripts/read.rhai'");
    let mut play = Play::new(files);
    assert_eq!((play.problems(), play.printed.take()), (String::new(), "[32.0, 16.0, 1, 0]".into()));
    play.edit("assets/maps/rock.tsj", "[0, 1, 0", "[0, 2, 0");
    play.expect_problem(&["rock.tsj:4:", "this terrain set is left out", "eight numbers from 0 to 1"]);
}

#[test]
fn a_world_that_is_too_large_is_refused_before_its_other_maps_are_read() {
    let project = crate::support::Project::copy_of(&crate::support::repository().join("tests/games/maps"));
    let maps = [("yard", 0), ("yard", 2_000_000), ("missing", 0)];
    let maps = maps.map(|(name, x)| format!(r#"{{"fileName": "{name}.tmx", "x": {x}, "y": 0}}"#));
    project.write("assets/maps/wide.world", format!(r#"{{"type": "world", "maps": [{}]}}"#, maps.join(", ")));
    project.write("assets/wide.toml", "type = 'TileMap'\nmap = 'assets/maps/wide.world'");
    let said = project
        .run(&["run", "--headless", "--ticks", "1", "--scene", "assets/wide.toml"])
        .expect_code(1)
        .stderr;
    assert!(said.contains("too large") && !said.contains("no file"), "{said}");
}
