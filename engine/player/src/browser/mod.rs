//! An exported game's start and end in a browser, where the page stands in for the command line and the terminal.

pub(crate) mod page;
mod storage;

use std::sync::Arc;

use hotfoot_assets::Bundle;
use hotfoot_game::{Game, Launch, Replay};

use crate::licenses::Packed;
use crate::runner::Runner;
use crate::sound::AudioOutput;
use crate::window::Desktop;
use crate::window::ending::{show_ending, show_failure};
use crate::{Session, stamp, terminal};

/// The entry point of `hotfoot-player`. It returns once play has begun.
pub fn main(notices: Packed) {
    // `hotfoot export` looks for the stamp.
    std::hint::black_box(stamp::version());
    if page::option("licenses").is_some() {
        page::show_text(&String::from_utf8_lossy(&notices.unpack()));
    } else if let Err(cause) = play() {
        show_failure(cause);
    }
}

fn play() -> Result<(), String> {
    let files = Arc::new(Bundle::from_bytes(page::take_game())?);
    let read = |text: String| Replay::read("replay", text.as_bytes()).map_err(|problem| problem.to_string());
    let replay = page::option("replay").map(read).transpose()?;
    let number = |name| page::option(name).and_then(|text| text.parse().ok());
    let last_tick = number("ticks").or(replay.as_ref().map(Replay::ticks));
    let seed = number("seed").unwrap_or_else(|| page::random().to_bits());
    let launch = Launch {
        seed,
        date: Some(crate::clock::date()),
        languages: crate::languages::system_languages(),
        replay,
        shipped: true,
        ..Launch::default()
    };
    let storage = Box::new(storage::LocalStorage::default());
    let mut game = Game::with_storage(files, launch, Some(storage), |line| terminal::print(line));
    let is_headless = page::option("headless").is_some();
    if !is_headless {
        game.preload(Game::PRELOAD_BUDGET);
    }

    // Both last as long as the page.
    let session = Box::leak(Box::new(game));
    session.report();
    let runner = Box::leak(Box::new(Runner { session, audio: None, last_tick }));
    if runner.is_finished() || is_headless {
        runner.run_ticks(last_tick.unwrap_or(0));
        runner.finish();
        show_ending(None, Some(runner.session.game()));
    } else {
        runner.audio = Some(AudioOutput::open());
        Desktop::connect().map_err(|why| why.to_string())?.spawn(runner);
    }
    Ok(())
}
