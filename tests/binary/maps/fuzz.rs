//! Maps, tilesets and templates that are cut short or mutated while a game shows them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use glam::DVec2;
use hotfoot_world::draw::{DrawList, View};
use miniz_oxide::deflate::compress_to_vec_zlib;

use super::formats::{ENCODINGS, encoded};
use super::*;
use crate::support::{Case, expect_readable, fuzz};

const EVERY_FEATURE: &str = include_str!("../fixtures/every-feature.tmx");
const TERRAINS: &str = "assets/maps/terrains.tsx";
const SCRIPT: &str = "fn update(dt) {
    this.find_path(vec2(24, 24), vec2(40, 24));
    this.find_path(vec2(24, 24), vec2(90, 24), #{ radius: 3, smooth: true });
    this.flow_toward(vec2(90, 24)).direction_at(vec2(24, 24));
    physics.ray(vec2(-50, -9), vec2(500, 200));
    this.set_tile(vec2(24, 24), 0);
}";

const PAINTER: &str = r#"fn update(dt) {
    let cells = [vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(time.tick % 3, 2)];
    for terrain in ["Blob", "Land", "Road", ""] { try { this.set_terrain(cells, terrain); } catch {} }
}"#;
const PATTERNS: &str = r#"{ "type": "world", "patterns": [
    { "regexp": "part_(\\d+)_(\\d+)", "multiplierX": 32, "multiplierY": 32, "offsetX": -16, "offsetY": 0 }
] }"#;
const CLASSES: &str = r#"{ "folders": ["."], "propertyTypes": [
    { "type": "enum", "name": "Mood", "storageType": "int", "values": ["Calm", "Cross"], "valuesAsFlags": true },
    { "type": "class", "name": "Point", "useAs": ["property"], "members": [{ "name": "x", "type": "float", "value": 2 }] },
    { "type": "class", "name": "Slime", "useAs": ["object", "tile"], "members": [
        { "name": "mood", "type": "int", "propertyType": "Mood", "value": 3 },
        { "name": "size", "type": "class", "propertyType": "Point", "value": { "x": 1 } }
    ] }
] }"#;
#[rustfmt::skip]
const XML_TOKENS: &[&str] = &[
    "rotation='45' ", "offsetx='1e30' ", "parallaxx='0' ", "infinite='1' ", "visible='0' ", "margin='3' ", "spacing='70' ",
    "gid='3758096386' ", "template='guard.tx' ", "repeatx='1' ", "probability='1e308' ", "<group>", "</group>", "<ellipse/>",
    "<point/>", "<polygon points='0,0 0,0 0,0'/>", "<!--", "<![CDATA[", "&#x110000;", "isometric", "staggered", "hexagonal",
    "oblique", "base64", "zstd", "class", "object", "corner", "edge", "x", "y",
];
#[rustfmt::skip]
const JSON_TOKENS: &[&str] = &[
    "\"rotation\": 45, ", "\"offsetx\": 1e30, ", "\"infinite\": true, ", "\"ellipse\": true, ", "\"polygon\": [], ",
    "\"parallaxFactorX\": 1, ", "\"parallaxScaling\": true, ", "\"groupUid\": 1, ", "\"worlds\": [{}], ", "[], ", "{}, ", "null",
    "\"bgRelPath\": \"../art/tiles.png\", \"__bgPos\": {\"topLeftPx\": [0, 0], \"scale\": [1, 1], \"cropRect\": [0, 0, 9, 9]}, ",
    "\"enumTags\": [{\"enumValueId\": \"Wall\", \"tileIds\": [1]}], ",
    "\"customData\": [{\"tileId\": 1, \"data\": \"solid: 0,16 16,0 16,16\"}], ",
    "Tiles", "AutoLayer", "IntGrid", "Entities", "EntityRef", "Tile", "FilePath", "Point", "Slime", "group", "imagelayer",
    "hexagonal", "\\ud800",
];

/// A game that shows the map, with `contents` saved to `file` unless they are empty.
fn showing(map: &str, file: &str, contents: &str) -> Play {
    let files = fixtures();
    for part in ["assets/maps/part_0_0.tmx", "assets/maps/part_1_2.tmx"] {
        files.write(part, encoded(ENCODINGS[0]));
    }
    if !contents.is_empty() {
        files.write(file, contents);
    }
    files.write("scripts/use.rhai", if map == TERRAINS { PAINTER } else { SCRIPT });
    let source = match map {
        TERRAINS => format!("tileset = '{map}'"),
        _ if contents == EVERY_FEATURE => format!("map = '{map}'\ncollision = {{ Wall = 'solid' }}"),
        _ => format!("map = '{map}'"),
    };
    let has_slimes = files.source(map).unwrap().text().contains("Slime") || map.ends_with("yards.world");
    let objects = if has_slimes { "objects = { Slime = 'assets/scenes/slime.toml' }" } else { "" };
    files.write(SCENE, format!("type = 'TileMap'\nscript = 'scripts/use.rhai'\n{source}\n{objects}"));
    let play = Play::new(files);
    assert!(!play.game.has_errors(), "{}", play.problems());
    play
}

/// Each file that is damaged, with a game that reads it.
fn cases() -> impl Iterator<Item = (Play, &'static str)> {
    let cave = "assets/maps/cave.ldtk";
    let maps = [
        YARD,
        cave,
        TERRAINS,
        "assets/maps/yard.tmj",
        "assets/maps/yards.world",
        "assets/maps/fences.tmx",
        "assets/maps/shapes/isometric.tmx",
        "assets/maps/shapes/flat.tmx",
        "assets/maps/shapes/oblique.tmx",
        "assets/maps/shapes/staggered.tmx",
    ];
    let others = [
        (YARD, TILESET, ""),
        (YARD, "assets/maps/guard.tx", ""),
        (YARD, "assets/game.tiled-project", CLASSES),
        (cave, "assets/maps/cave/Cellar.ldtkl", ""),
        ("assets/maps/parts.world", "assets/maps/parts.world", PATTERNS),
        (MAP, MAP, EVERY_FEATURE),
    ];
    let files = maps.map(|map| (map, map, "")).into_iter().chain(others);
    let encodings = ENCODINGS.into_iter().map(|data| (showing(MAP, MAP, &encoded(data)), MAP));
    files.map(|(map, file, contents)| (showing(map, file, contents), file)).chain(encodings)
}

#[test]
fn a_file_that_is_cut_short_is_refused_with_a_place_in_it() {
    for (mut play, file) in cases() {
        let whole = play.files.source(file).unwrap();
        for length in (0..whole.text().trim_end().len()).step_by(7) {
            assert_eq!(play.save(file, &whole.text()[..length]), [""; 0], "{file} at {length}");
            play.expect_problem(&[&format!("{file}:")]);
        }
    }
}

/// Returns whether the game has taken the text.
fn save_and_play(play: &mut Play, file: &str, text: &str, case: &Case) -> bool {
    case.show(text);
    play.save(file, text);
    play.game.tick();
    let (view, mut list) = (View::new(DVec2::new(128.0, 96.0)), DrawList::default());
    play.game.draw(view, 1.0, &mut list);
    play.game.draw_collision_shapes(view, 1.0, &mut list);
    play.game.problems().iter().for_each(expect_readable);
    assert!(!play.game.is_stopped_by_error(), "{}", play.problems());
    !play.game.has_errors()
}

#[test]
fn a_damaged_file_plays_or_is_refused() {
    fuzz(|fuzzer| {
        for (mut play, file) in cases() {
            let whole = play.files.source(file).unwrap();
            let tokens = if whole.text().starts_with('{') { JSON_TOKENS } else { XML_TOKENS };
            fuzzer.run(file, 100, |case| {
                let text = case.rng.damage_data(whole.text(), tokens);
                save_and_play(&mut play, file, &text, case)
            });
        }
    });
}

#[test]
fn damaged_cells_play_or_are_refused_under_any_compression() {
    fuzz(|fuzzer| {
        let mut play = showing(MAP, MAP, &encoded(ENCODINGS[0]));
        let payload = |data: &'static str| data.split(['<', '>']).nth(2).unwrap().trim();
        let [.., plain, zlib, gzip, zstd] = ENCODINGS;
        fuzzer.run("cells", 400, |case| {
            let mut damaged = |data| case.rng.damage_bytes(&BASE64.decode(payload(data)).unwrap());
            let versions = [zlib, gzip, zstd].map(|data| (data, damaged(data)));
            let recompressed = (zlib, compress_to_vec_zlib(&damaged(plain), 1));
            let (data, bytes) = versions.get(case.rng.below(6)).unwrap_or(&recompressed);
            save_and_play(&mut play, MAP, &encoded(&data.replace(payload(data), &BASE64.encode(bytes))), case)
        });
    });
}
