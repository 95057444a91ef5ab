//! Taking a snapshot and restoring it, as a rollback does, in the platformer and in `walls`.

use std::path::Path;
use std::sync::Arc;

use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch};

use crate::launch::copy_game;
use crate::timeline::{PLATFORMER, milliseconds, require_no_error};
use crate::{Result, median, print_row};

pub const NAME: &str = "snapshot";
/// Movers in `walls`.
pub const SIZE: u64 = 2000;

const ROLLBACKS: usize = 51;
/// How far each goes back: about the latency of play over the internet.
const TICKS: usize = 8;

/// Prints its rows, and returns whether the work was done right.
pub fn report(size: u64) -> bool {
    let platformer = || roll_back("platformer", Path::new(env!("CARGO_MANIFEST_DIR")), Some(PLATFORMER));
    let walls =
        || roll_back(&format!("walls {size}"), copy_game("walls", &format!("size = {size}\n"))?.path(), None);
    let outcome = platformer().and_then(|()| walls());
    outcome
        .inspect_err(|error| print_row([NAME, "", "Hotfoot", "", "", "", &format!("FAILED: {error}")]))
        .is_ok()
}

fn roll_back(title: &str, folder: &Path, scene: Option<&str>) -> Result<()> {
    let launch = Launch { scene: scene.map(str::to_owned), ..Launch::default() };
    let mut game = Game::new(Arc::new(Folder::open(folder)?), launch, |_| {});
    let play = |game: &mut Game| {
        (0..TICKS).for_each(|_| game.tick());
        game.state_hash()
    };
    let (mut takes, mut restores, mut bytes) = (Vec::new(), Vec::new(), 0);
    for _ in 0..ROLLBACKS {
        let mut taken = None;
        takes.push(milliseconds(|| taken = Some(game.snapshot())));
        let (snapshot, hash) = (taken.ok_or("no snapshot was taken")?, play(&mut game));
        restores.push(milliseconds(|| game.restore(&snapshot)));
        if play(&mut game) != hash {
            return Err(format!("{title} goes differently after tick {}", snapshot.tick()).into());
        }
        bytes = snapshot.bytes(None);
    }
    let finding = format!("about {} KiB; the same ticks follow", bytes >> 10);
    for (unit, times) in [("taking a snapshot", takes), ("restoring it", restores)] {
        print_row([title, unit, "Hotfoot", &format!("{:.3} ms", median(times)), "", "", &finding]);
    }
    require_no_error(&game)
}
