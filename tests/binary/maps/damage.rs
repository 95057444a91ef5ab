use glam::DVec2;
use hotfoot_world::draw::{DrawList, View};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::formats::{ENCODINGS, encoded};
use super::*;

const NUMBERS: [&str; 10] =
    ["0", "-1", "65536", "99999999", "2147483647", "4294967295", "1e-300", "1e999", "NaN", "null"];

const SCRIPT: &str = "fn update(dt) {
    this.find_path(vec2(24, 24), vec2(40, 24));
    physics.ray(vec2(-50, -9), vec2(500, 200));
    this.set_tile(vec2(24, 24), 0);
}";

fn damaged(mut bytes: Vec<u8>, random: &mut Pcg32) -> Vec<u8> {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let at = below(bytes.len());
    match below(5) {
        0 => bytes[at] = 32 + below(95) as u8,
        1 => drop(bytes.drain(at..bytes.len().min(at + below(40)))),
        _ => {
            let start = (at..bytes.len()).find(|&index| bytes[index].is_ascii_digit()).unwrap_or(at);
            let length = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            bytes.splice(start..start + length, NUMBERS[below(NUMBERS.len())].bytes());
        }
    }
    bytes
}

/// Each file that is damaged, with the map that reads it.
fn cases() -> impl Iterator<Item = (Play, &'static str)> {
    let (cave, json) = ("assets/maps/cave.ldtk", "assets/maps/yard.tmj");
    let parts = [(YARD, TILESET), (YARD, "assets/maps/guard.tx"), (cave, "assets/maps/cave/Cellar.ldtkl")];
    let files =
        [YARD, json, cave].map(|map| (map, map)).into_iter().chain(parts).map(|(map, file)| (map, file, ""));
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
    let (mut random, mut list) = (Pcg32::seed_from_u64(6), DrawList::default());
    for (mut play, file) in cases() {
        let (whole, mut refusals) = (play.files.read(file).unwrap(), 0);
        for _ in 0..150 {
            let text = String::from_utf8(damaged(whole.clone(), &mut random)).unwrap();
            play.save(file, &text);
            play.game.tick();
            play.game.draw(View::new(DVec2::new(128.0, 96.0)), 1.0, true, &mut list);
            assert!(!play.game.is_stopped_by_error(), "{}\n{text}", play.problems());
            refusals += usize::from(play.game.problems().iter().any(|problem| problem.is_error()));
            for problem in play.game.problems() {
                assert!(problem.to_string().contains(&problem.place.to_string()), "{problem}");
            }
        }
        assert!(refusals > 10, "{file}");
    }
}
