//! Every sample under random input: each tick can be gone back to exactly, and a recording of it replays.

use std::sync::Arc;

use glam::dvec2;
use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch, Written};
use hotfoot_world::input::{Binding, InputEvent, Player};
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::support::{repository, run};

const TICKS: u64 = 240;
const SEEKS: usize = 8;
/// Nothing here leaves a sample for a menu, where little would happen.
const CONTROLS: [&str; 11] =
    ["w", "a", "s", "d", "d", "space", "left_shift", "mouse:left", "pad:south", "pad:east", "l"];

/// The scenes that the menu lists.
fn samples() -> Vec<String> {
    let menu = std::fs::read_to_string(repository().join("assets/scenes/menu/menu.toml")).unwrap();
    let listed = menu.lines().filter_map(|line| line.strip_prefix("file = \"")?.strip_suffix('"'));
    let scenes: Vec<_> = listed.map(str::to_owned).collect();
    assert!(scenes.len() >= 6, "{scenes:?}");
    scenes
}

/// The events before each tick.
fn random_input(random: &mut Pcg32) -> Vec<Vec<InputEvent>> {
    let mut below = |limit: usize| random.next_u32() as usize % limit;
    let events = |_| {
        let (pad, binding) = (Player::new(1 + below(2) as i64).unwrap(), CONTROLS[below(CONTROLS.len())]);
        let (binding, point) =
            (Binding::parse(binding).unwrap(), dvec2(below(961) as f64, below(541) as f64));
        match below(12) {
            0..3 => vec![InputEvent::press(binding, pad)],
            3..6 => InputEvent::release(binding, pad).into_iter().collect(),
            6 => InputEvent::stick("left", point / dvec2(480.0, 270.0) - 1.0, pad).unwrap().into(),
            7 => vec![InputEvent::PointerMoved(point)],
            _ => Vec::new(),
        }
    };
    (0..TICKS).map(events).collect()
}

/// Gives the state hash of each tick, and the recording.
fn play_and_rewind(scene: &str, seed: u64, interpret: bool) -> (Vec<u64>, String) {
    let launch = Launch {
        scene: Some(scene.to_owned()),
        seed,
        interpret,
        live: true,
        record: true,
        ..Launch::default()
    };
    let mut game = Game::new(Arc::new(Folder::open(repository()).unwrap()), launch, |_| {});
    let (mut random, mut hashes) = (Pcg32::seed_from_u64(seed), vec![game.state_hash()]);
    for events in random_input(&mut random) {
        events.into_iter().for_each(|event| game.input(event));
        game.tick();
        hashes.push(game.state_hash());
    }
    assert_eq!(game.current_tick(), TICKS, "{scene}: {:?}", game.problems());

    let mut any_tick = || random.next_u64() % TICKS;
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
    (hashes, game.follow_recording(&mut Written::default()).unwrap().1)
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

/// `HOTFOOT_SEED=n` plays other games.
#[test]
fn every_sample_rewinds_exactly_and_replays_to_the_same_end() {
    let seed = std::env::var("HOTFOOT_SEED").map_or(1, |seed| seed.parse().unwrap());
    std::thread::scope(|threads| {
        for scene in samples() {
            threads.spawn(move || rewind_and_replay(&scene, seed));
        }
    });
}
