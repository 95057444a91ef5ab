use glam::DVec2;
use hotfoot_world::draw::{DrawList, View};

use super::formats::{ENCODINGS, encoded};
use super::*;
use crate::support::{TestRng, expect_readable};

const SCRIPT: &str = "fn update(dt) {
    this.find_path(vec2(24, 24), vec2(40, 24));
    this.find_path(vec2(24, 24), vec2(90, 24), #{ radius: 3, smooth: true });
    this.flow_toward(vec2(90, 24)).direction_at(vec2(24, 24));
    physics.ray(vec2(-50, -9), vec2(500, 200));
    this.set_tile(vec2(24, 24), 0);
}";

/// Each file that is damaged, with the map that reads it.
fn cases() -> impl Iterator<Item = (Play, &'static str)> {
    let (cave, json) = ("assets/maps/cave.ldtk", "assets/maps/yard.tmj");
    let parts = [(YARD, TILESET), (YARD, "assets/maps/guard.tx"), (cave, "assets/maps/cave/Cellar.ldtkl")];
    let files = [
        YARD,
        json,
        cave,
        "assets/maps/yards.world",
        "assets/maps/shapes/isometric.tmx",
        "assets/maps/shapes/flat.tmx",
    ]
    .map(|map| (map, map))
    .into_iter()
    .chain(parts)
    .map(|(map, file)| (map, file, ""));
    files.chain(ENCODINGS.map(|data| (MAP, MAP, data))).map(|(map, file, data)| {
        let files = fixtures();
        files.write(MAP, encoded(data));
        files.write("scripts/use.rhai", SCRIPT);
        let more = "script = 'scripts/use.rhai'\nobjects = { Slime = 'assets/scenes/slime.toml' }";
        (Play::of_map(files, map, more), file)
    })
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

#[test]
fn a_damaged_file_plays_or_is_refused() {
    let (mut rng, mut list) = (TestRng::new(6), DrawList::default());
    for (mut play, file) in cases() {
        let (whole, mut refusals) = (play.files.read(file).unwrap(), 0);
        for _ in 0..150 {
            let text = String::from_utf8(rng.damage_bytes(whole.clone())).unwrap();
            play.save(file, &text);
            play.game.tick();
            let view = View::new(DVec2::new(128.0, 96.0));
            play.game.draw(view, 1.0, &mut list);
            play.game.draw_collision_shapes(view, 1.0, &mut list);
            assert!(!play.game.is_stopped_by_error(), "{}\n{text}", play.problems());
            refusals += usize::from(play.game.problems().iter().any(|problem| problem.is_error()));
            play.game.problems().iter().for_each(expect_readable);
        }
        assert!(refusals > 10, "{file}");
    }
}
