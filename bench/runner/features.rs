//! A wide, shallow sweep: each feature is made, used and freed many times, at one size and at ten times that.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Instant;

use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch};
use hotfoot_render::Viewport;
use hotfoot_world::draw::DrawList;

use crate::engines::Engine;
use crate::launch::{copy_game, in_chromium};
use crate::timeline::require_no_error;
use crate::{Result, print_row};

pub const NAME: &str = "features";
/// How many of each feature, in the smaller run.
pub const SIZE: u64 = 200;

/// As in the game's main.rhai.
const TICKS: f64 = 20.0;
/// Each stage's time is its least in this many runs.
const RUNS: usize = 3;

/// A printed line, and when it was printed, in milliseconds.
type Line = (f64, String);

struct Feature {
    name: String,
    /// Nanoseconds to make one, to use it in a tick, and to free it.
    times: [f64; 3],
}

/// Prints its rows, and returns whether every feature ran without an error.
pub fn report(size: u64) -> bool {
    print_rows(size)
        .inspect_err(|error| print_row([NAME, "", "", "", "", "", &format!("FAILED: {error}")]))
        .is_ok()
}

fn print_rows(size: u64) -> Result<()> {
    let (small, large) = (fastest(size, play_here)?, fastest(size * 10, play_here)?);
    let in_browser = Engine::Chromium.version().map(|_| fastest(size * 10, play_in_chromium)).transpose()?;
    let mut title = format!("{NAME} {}", size * 10);
    for (index, (small, large)) in small.iter().zip(&large).enumerate() {
        let [make, used, free] = large.times;
        let [more_make, more_use, more_free] = [0, 1, 2].map(|stage| large.times[stage] / small.times[stage]);
        let browser =
            in_browser.as_ref().map(|all| format!("; {:.0} ns a use in Chromium", all[index].times[1]));
        let finding = format!(
            "{more_use:.1} times that at {size}; made in {make:.0} ns ({more_make:.1}), freed in {free:.0} ({more_free:.1}){}",
            browser.unwrap_or_default()
        );
        print_row([
            &std::mem::take(&mut title),
            &large.name,
            "Hotfoot",
            &format!("{used:.0} ns"),
            "",
            "",
            &finding,
        ]);
    }
    Ok(())
}

fn fastest(size: u64, play: fn(u64) -> Result<Vec<Line>>) -> Result<Vec<Feature>> {
    let mut best = features_in(&play(size)?, size)?;
    for _ in 1..RUNS {
        for (best, other) in best.iter_mut().zip(features_in(&play(size)?, size)?) {
            best.times = [0, 1, 2].map(|stage| best.times[stage].min(other.times[stage]));
        }
    }
    Ok(best)
}

fn features_in(lines: &[Line], size: u64) -> Result<Vec<Feature>> {
    let (groups @ [_, ..], []) = lines.as_chunks() else { return Err("it stopped within a feature".into()) };
    let feature = |[start, made, used, freed]: &[Line; 4]| Feature {
        name: start.1.clone(),
        times: [made.0 - start.0, (used.0 - made.0) / TICKS, freed.0 - used.0]
            .map(|ms| ms * 1e6 / size as f64),
    };
    Ok(groups.iter().map(feature).collect())
}

/// It builds a draw list after each tick, which a headless run would not.
fn play_here(size: u64) -> Result<Vec<Line>> {
    let folder = copy_game(NAME, &format!("size = {size}\n"))?;
    let (lines, begun) = (Rc::new(RefCell::new(Vec::new())), Instant::now());
    let printed = lines.clone();
    let print =
        move |line: &str| printed.borrow_mut().push((begun.elapsed().as_secs_f64() * 1e3, line.to_owned()));
    let mut game = Game::new(Arc::new(Folder::open(folder.path())?), Launch::default(), print);
    let (window, mut list) = (game.settings().window, DrawList::default());
    while !game.has_quit() {
        game.tick();
        game.draw(Viewport::new(window.size, window.size, window.scaling).view(), 1.0, &mut list);
        require_no_error(&game)?;
    }
    Ok(lines.take())
}

fn play_in_chromium(size: u64) -> Result<Vec<Line>> {
    let folder = copy_game(NAME, &format!("size = {size}\n"))?;
    let output = in_chromium(folder.path())?.args(["--times", "--ticks", "100000"]).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let parse = |line: &str| {
        let (time, text) = line.split_once(' ').ok_or("a line has no time")?;
        Ok((time.parse()?, text.to_owned()))
    };
    String::from_utf8(output.stdout)?.lines().map(parse).collect()
}
