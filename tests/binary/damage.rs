//! The sample, and a game with every kind of file, damaged in many seeded ways. Whatever is saved, the runtime neither
//! panics nor hangs, and says where the fault is. `HOTFOOT_DAMAGE=2000` tries that many ways in each.

use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_problem::Problem;
use hotfoot_tools::{LiveGame, check_project};
use hotfoot_world::input::{Binding, InputEvent, Player};

use crate::support::{
    Coverage, Kind, Outcome, TestRng, WorkingCopy, every_kind, expect_exercised, expect_readable,
    project_in_memory, sample_in_memory, supervised,
};

/// Each case is saved into a running game. One in this many is also checked whole and launched.
const LAUNCHED: usize = 8;
/// The kinds of file take turns. In one round of this many, the files are renamed and nudged instead.
const RENAMED: usize = 4;
/// In bytes.
const LARGE_IMAGE: usize = 4096;

fn check(files: &MemoryFiles) -> Vec<Problem> {
    check_project(Arc::new(files.clone()))
}

fn launch(files: &MemoryFiles) -> LiveGame {
    LiveGame::new(Arc::new(files.clone()), Launch { live: true, ..Launch::default() }, |_| {})
}

fn judge(problems: &[Problem], files: &MemoryFiles) {
    for problem in problems {
        expect_readable(problem);
        let source = problem.place.source();
        // A file that is empty, or is not text, has no line to quote.
        let is_quoted =
            !source.text().is_empty() || files.source(source.path()).ok().is_none_or(|now| now == *source);
        assert!(is_quoted && files.require(source.path()).is_ok(), "no real place:\n{problem}");
    }
}

fn play(game: &mut LiveGame, files: &MemoryFiles, key: &str) {
    let (binding, pad) = (Binding::parse(key).ok().unwrap(), Player::new(1).unwrap());
    game.input(InputEvent::press(binding, pad));
    (0..2).for_each(|_| game.tick());
    InputEvent::release(binding, pad).into_iter().for_each(|event| game.input(event));
    judge(&game.take_new_problems(), files);
}

/// Decoding the real art at each launch would take most of the time. Sheets of frames need their size.
fn sample_with_small_images() -> MemoryFiles {
    let files = sample_in_memory();
    let paths = files.list("").into_iter().filter(|path| path.ends_with(".png"));
    let images: Vec<_> = paths.map(|path| (files.read(&path).unwrap(), path)).collect();
    let smallest = images.iter().map(|(image, _)| image).min_by_key(|image| image.len()).unwrap();
    for (image, path) in images.iter().filter(|(image, _)| image.len() > LARGE_IMAGE) {
        files.write(path, smallest);
        if !check(&files).is_empty() {
            files.write(path, image);
        }
    }
    files
}

/// `announce` is told of each case before it runs.
fn damage(files: MemoryFiles, default_cases: usize, announce: &dyn Fn(String)) -> Coverage {
    let copy = WorkingCopy::new(files.clone(), files.list(""));
    let cases = std::env::var("HOTFOOT_DAMAGE").map_or(default_cases, |cases| cases.parse().unwrap());
    let (mut game, mut coverage, kinds) = (launch(&files), Coverage::new(), copy.weighted_kinds());
    let mut taken = 0;
    for seed in 0..cases {
        let (mut rng, kind) = (TestRng::new(seed as u64), kinds[seed % kinds.len()]);
        let (original, key) = (copy.any_file(kind, &mut rng), rng.pick(&["w", "a", "s", "d"]));
        let is_renamed = (seed / kinds.len()).is_multiple_of(RENAMED) && kind != Kind::Settings;
        let (path, contents) = match is_renamed {
            true => (WorkingCopy::other_name(&original), copy.nudged(&original, &mut rng)),
            false => (original.clone(), copy.damaged(&original, &mut rng)),
        };
        announce(format!("seed {seed}, which saves {path} as:\n{}", String::from_utf8_lossy(&contents)));

        if is_renamed {
            game.reload(Some(copy.rename(&original, &path)));
            play(&mut game, &files, key);
        }
        files.write(&path, contents);
        if !game.reload(Some([path.clone()].into())).is_empty() {
            taken += usize::from(!is_renamed);
            coverage.insert((kind, Outcome::Taken));
            coverage.extend(is_renamed.then_some((kind, Outcome::Renamed)));
        } else if game.has_errors() {
            coverage.insert((kind, Outcome::Refused));
        }
        play(&mut game, &files, key);
        if rng.below(LAUNCHED) == 0 {
            judge(&check(&files), &files);
            play(&mut launch(&files), &files, key);
        }

        files.write(&path, copy.original(&original));
        game.reload(Some([path.clone()].into()));
        if is_renamed {
            game.reload(Some(copy.rename(&path, &original)));
        }
        play(&mut game, &files, key);
        // The damaged code may have left a value behind that the sound code cannot use.
        if game.is_stopped_by_error() {
            game = launch(&files);
        }
        if let Some(error) = game.problems().iter().find(|problem| problem.is_error()) {
            panic!("undoing it left {error}");
        }
    }
    assert!(taken > cases / 20, "only {taken} damaged files were taken");
    coverage
}

#[test]
fn no_damage_to_the_sample_breaks_the_runtime() {
    let coverage = supervised(|announce| damage(sample_with_small_images(), 140, announce));
    expect_exercised(&coverage, &[Kind::Settings, Kind::Script, Kind::Scene]);
}

#[test]
fn no_damage_to_any_kind_of_file_breaks_the_runtime() {
    let coverage = supervised(|announce| damage(project_in_memory(&every_kind()), 300, announce));
    expect_exercised(&coverage, &Kind::ALL);
}
