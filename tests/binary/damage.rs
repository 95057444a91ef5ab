//! The sample game, damaged in many seeded ways. Whatever is saved, the runtime neither panics nor
//! hangs, and says where the fault is. `HOTFOOT_DAMAGE=2000` tries that many ways.

use std::sync::Arc;

use hotfoot_assets::{Files, Folder, MemoryFiles};
use hotfoot_game::Launch;
use hotfoot_problem::Problem;
use hotfoot_tools::{LiveGame, check_project};
use hotfoot_world::input::{Binding, InputEvent, Player};

use crate::support::{Kind, TestRng, expect_readable, repository, sample_in_memory, supervised};

/// The kinds of file, in turn. Their number shares no factor with `LAUNCHED`, so each is launched too.
const KINDS: [Kind; 5] = [Kind::Script, Kind::Scene, Kind::Settings, Kind::Script, Kind::Scene];
const CASES: u64 = 100;
/// Each case is saved into a running game. One in this many is also checked whole and launched.
const LAUNCHED: u64 = 8;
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

/// `announce` is told of each case before it runs. Gives each one's kind of file, and whether it was taken.
fn damage_the_sample(announce: &dyn Fn(String)) -> Vec<(Kind, bool)> {
    let (folder, files) = (Folder::open(repository()).unwrap(), sample_in_memory());
    let paths = files.list("");
    // Decoding the real art at each launch would take most of the time. Sheets of frames need their size.
    let images = || paths.iter().filter(|path| path.ends_with(".png"));
    let smallest = images().map(|path| folder.read(path).unwrap()).min_by_key(Vec::len).unwrap();
    for path in images().filter(|path| folder.read(path).unwrap().len() > LARGE_IMAGE) {
        files.write(path, &smallest);
        if !check(&files).is_empty() {
            files.write(path, folder.read(path).unwrap());
        }
    }
    let texts = paths.iter().filter(|path| Kind::of(path).is_some_and(Kind::is_code));
    let texts: Vec<_> = texts.map(|path| folder.source(path).unwrap()).collect();
    let cases = std::env::var("HOTFOOT_DAMAGE").map_or(CASES, |cases| cases.parse().unwrap());
    let (mut game, mut outcomes) = (launch(&files), Vec::new());
    for (seed, kind) in (0..cases).zip(KINDS.into_iter().cycle()) {
        let mut rng = TestRng::new(seed);
        let alike: Vec<_> = texts.iter().filter(|text| Kind::of(text.path()) == Some(kind)).collect();
        let [victim, donor] = [(); 2].map(|()| alike[rng.below(alike.len())]);
        let edits = rng.pick(&[1, 1, 1, 2, 4]);
        let damaged =
            (0..edits).fold(victim.text().to_owned(), |text, _| rng.damage_text(&text, donor.text()));
        announce(format!("seed {seed}, which saves {} as:\n{damaged}", victim.path()));

        let (saved, key) = (|| Some([victim.path().to_owned()].into()), rng.pick(&["w", "a", "s", "d"]));
        files.write(victim.path(), &damaged);
        outcomes.push((kind, !game.reload(saved()).is_empty()));
        play(&mut game, &files, key);
        if seed % LAUNCHED == 0 {
            judge(&check(&files), &files);
            play(&mut launch(&files), &files, key);
        }

        files.write(victim.path(), victim.text());
        game.reload(saved());
        play(&mut game, &files, key);
        // The damaged code may have left a value behind that the sound code cannot use.
        if game.is_stopped_by_error() {
            game = launch(&files);
        }
        if let Some(error) = game.problems().iter().find(|problem| problem.is_error()) {
            panic!("undoing it left {error}");
        }
    }
    outcomes
}

#[test]
fn no_damage_to_the_sample_breaks_the_runtime() {
    let outcomes = supervised(damage_the_sample);
    let taken = outcomes.iter().filter(|(_, is_taken)| *is_taken).count();
    assert!(taken > outcomes.len() / 10, "only {taken} were taken");
    assert!(KINDS.iter().all(|&kind| outcomes.contains(&(kind, false))), "a kind of file was never refused");
}
