//! Whole games, frame by frame: a script tours each large template, started as an export is, so that the worst frames hold
//! the first use of every scene, font and shader.

use std::fs;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch};
use tempfile::TempDir;

use crate::launch::copy;
use crate::offscreen::{FrameTimes, Stage};
use crate::timeline::require_no_error;
use crate::{Result, median, print_row};

pub const NAME: &str = "tours";
/// The seed.
pub const SIZE: u64 = 1;

const TEMPLATES: [&str; 2] = ["roguelite", "deck-builder"];
/// A tour that has not ended by then has gone wrong.
const MAX_FRAMES: usize = 20_000;

type TimeOf = fn(&FrameTimes) -> f64;

/// Prints its rows, and returns whether each tour reached its end.
pub fn report(seed: u64) -> bool {
    let toured = TEMPLATES.map(|name| {
        tour(name, seed)
            .inspect_err(|error| print_row([name, "", "Hotfoot", "", "", "", &format!("FAILED: {error}")]))
    });
    toured.iter().all(Result::is_ok)
}

fn tour(name: &str, seed: u64) -> Result<()> {
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), TempDir::new()?);
    copy(&root.join("templates").join(name), folder.path())?;
    fs::copy(root.join(format!("bench/tours/{name}.rhai")), folder.path().join("tour.rhai"))?;
    let settings = folder.path().join("project.toml");
    fs::write(
        &settings,
        fs::read_to_string(&settings)?.replace("[autoload]", "[autoload]\nTour = 'tour.rhai'"),
    )?;

    let (launch, begun) = (Launch { seed, shipped: true, ..Launch::default() }, Instant::now());
    let mut game = Game::new(Arc::new(Folder::open(folder.path())?), launch, |_| {});
    game.preload(Game::PRELOAD_BUDGET);
    let (mut stage, mut frames) = (Stage::new(&game)?, Vec::new());
    // The first frame is part of starting.
    stage.frame(&mut game)?;
    print_row([
        name,
        "starting",
        "Hotfoot",
        &format!("{:.0} ms", begun.elapsed().as_secs_f64() * 1e3),
        "",
        "",
        "",
    ]);
    while !game.has_quit() {
        frames.push(stage.frame(&mut game)?);
        require_no_error(&game)?;
        if frames.len() > MAX_FRAMES || game.has_survived_errors() {
            return Err("the tour has not reached its end".into());
        }
    }
    let parts: [(&str, TimeOf); 5] = [
        ("a tick", |it| it.tick),
        ("a draw list", |it| it.list - it.tick),
        ("submitting", |it| it.submitted - it.list),
        ("before the GPU", |it| it.submitted),
        ("a frame", |it| it.finished),
    ];

    for (part, time_of) in parts {
        let mut times: Vec<_> = frames.iter().map(time_of).zip(2..).collect();
        times.sort_by(|a, b| b.0.total_cmp(&a.0));
        let worst: Vec<_> =
            times[..3].iter().map(|(time, tick)| format!("{time:.1} in tick {tick}")).collect();
        let usual = format!("{:.2} ms", median(times.iter().map(|it| it.0).collect()));
        let finding = format!("worst of {}: {}", times.len(), worst.join(", "));
        print_row(["", part, "Hotfoot", &usual, "", "", &finding]);
    }
    Ok(())
}
