//! Every sample under random input: each tick can be gone back to exactly, and a recording of it replays.

use std::sync::Arc;

use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch, RecordingWriter};
use hotfoot_tools::LiveGame;

use crate::support::{TestRng, chosen_seed, repository, run, samples};

const TICKS: u64 = 240;
const SEEKS: usize = 8;

/// Gives the state hash of each tick, and the recording.
pub fn play_and_rewind(scene: &str, seed: u64, interpret: bool) -> (Vec<u64>, String) {
    let launch = Launch {
        scene: Some(scene.to_owned()),
        seed,
        interpret,
        live: true,
        record: true,
        ..Launch::default()
    };
    let mut game = LiveGame::new(Arc::new(Folder::open(repository()).unwrap()), launch, |_| {});
    let (mut rng, mut hashes) = (TestRng::new(seed), vec![game.state_hash()]);
    for _ in 0..TICKS {
        rng.input().into_iter().for_each(|event| game.input(event));
        game.tick();
        hashes.push(game.state_hash());
    }
    assert_eq!(game.current_tick(), TICKS, "{scene}: {:?}", game.problems());

    let mut any_tick = || rng.below(TICKS as usize) as u64;
    for _ in 0..SEEKS {
        let tick = any_tick();
        game.seek(tick);
        assert_eq!(game.state_hash(), hashes[tick as usize], "{scene} at tick {tick}");
    }
    let first = any_tick();
    game.mark_span(first, TICKS).unwrap();
    game.start_loop();
    for tick in first + 1..=TICKS {
        game.tick();
        assert_eq!(game.state_hash(), hashes[tick as usize], "{scene} from tick {first} to {tick}");
    }
    (hashes, game.update_recording(&mut RecordingWriter::default()).unwrap().1)
}

fn rewind_and_replay(scene: &str, seed: u64) {
    let (hashes, recording) = play_and_rewind(scene, seed, false);
    let is_alike = (hashes, recording.clone()) == play_and_rewind(scene, seed, true);
    assert!(is_alike, "{scene} differs when interpreted");

    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, recording).unwrap();
    let replay = ["run", "--headless", "--replay", file.path().to_str().unwrap(), "--interpret"];
    for arguments in [&replay[..4], &replay] {
        assert_eq!(run(repository(), arguments).expect_code(0).stderr, "", "{scene}");
    }
}

#[test]
fn every_sample_rewinds_exactly_and_replays_to_the_same_end() {
    let seed = chosen_seed();
    std::thread::scope(|threads| {
        for scene in samples() {
            threads.spawn(move || rewind_and_replay(&scene, seed));
        }
    });
}

#[test]
fn every_sample_rolls_back_to_a_snapshot_and_goes_the_same_way_again() {
    for scene in samples() {
        let launch = Launch { scene: Some(scene.clone()), shipped: true, ..Launch::default() };
        let mut game = Game::new(Arc::new(Folder::open(repository()).unwrap()), launch, |_| {});
        let play = |game: &mut Game, seed| -> Vec<u64> {
            let mut rng = TestRng::new(seed);
            let tick = |_| {
                rng.input().into_iter().for_each(|event| game.input(event));
                game.tick();
                game.state_hash()
            };
            (0..40).map(tick).collect()
        };
        play(&mut game, 1);
        let (snapshot, hash) = (game.snapshot(), game.state_hash());
        let first = play(&mut game, 2);
        game.restore(&snapshot);
        assert_eq!((game.current_tick(), game.state_hash()), (40, hash), "{scene}");
        assert_ne!(play(&mut game, 3), first, "{scene}");
        game.restore(&snapshot);
        assert_eq!(play(&mut game, 2), first, "{scene}");
        assert!(!game.has_survived_errors(), "{scene}");
    }
}
