//! The timeline: a seek, a ghost path and **Why** in the platformer, and what the history costs in `walls`.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hotfoot_assets::Folder;
use hotfoot_game::{Game, Launch};
use hotfoot_tools::debug::Answer;
use hotfoot_tools::{GhostEnd, LiveGame};
use hotfoot_world::Value;
use hotfoot_world::input::{InputEvent, Key};

use crate::launch::copy_game;
use crate::measure::{Run, measure};
use crate::{RUNS, Result, median, print_row};

pub const NAME: &str = "timeline";
/// Movers in `walls`.
pub const SIZE: u64 = 2000;
/// The runner starts itself with this to play `walls`, so that the peak memory is that game's alone.
pub const CHILD_FLAG: &str = "--play-walls";

pub const PLATFORMER: &str = "assets/scenes/platformer.toml";
const PLAYER: &str = "Platformer/Player";
const MINUTE: u64 = 3600;
const GHOST_TICKS: u64 = 300;
const GHOSTS: u32 = 31;
const QUESTIONS: u32 = 11;
/// Ticks between seek targets. It is prime, so that they fall everywhere between keyframes.
const SEEK_STRIDE: usize = 37;
/// Long enough for the history to fill up and drop its oldest ticks.
const WALLS_TICKS: u64 = 2 * MINUTE + MINUTE / 4;

/// Prints its rows, and returns whether the work was done right.
pub fn report(size: u64) -> bool {
    let outcomes = [("platformer", tune_platformer()), ("why", ask_why()), ("walls", compare_walls(size))];
    for (title, outcome) in &outcomes {
        if let Err(error) = outcome {
            print_row([NAME, title, "Hotfoot", "", "", "", &format!("FAILED: {error}")]);
        }
    }
    outcomes.iter().all(|(_, outcome)| outcome.is_ok())
}

pub fn start(folder: &Path, launch: Launch) -> Result<LiveGame> {
    Ok(LiveGame::new(Arc::new(Folder::open(folder)?), launch, |_| {}))
}

pub fn require_no_error(game: &Game) -> Result<()> {
    game.problems().iter().find(|problem| problem.is_error()).map_or(Ok(()), |it| Err(it.to_string().into()))
}

pub fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn print_times(title: &str, unit: &str, times: Vec<f64>, finding: &str) {
    let finding = format!("{:.2} ms at worst; {finding}", times.iter().copied().fold(0.0, f64::max));
    print_row([title, unit, "Hotfoot", &format!("{:.2} ms", median(times)), "", "", &finding]);
}

fn start_platformer() -> Result<LiveGame> {
    let launch = Launch { scene: Some(PLATFORMER.to_owned()), live: true, ..Launch::default() };
    start(Path::new(env!("CARGO_MANIFEST_DIR")), launch)
}

/// Plays a tick in which the player runs to and fro, jumping.
fn run_and_jump(game: &mut LiveGame) -> Result<()> {
    let tick = game.current_tick();
    for (key, down) in [("d", tick % 240 < 140), ("a", tick % 240 >= 140), ("space", tick % 50 < 20)] {
        game.input(InputEvent::Key { key: Key::named(key).ok_or("no such key")?, down });
    }
    game.tick();
    Ok(())
}

/// The worst case: the value last changed at the start of a full history, so every tick since is run again.
fn ask_why() -> Result<()> {
    let (mut game, mut times) = (start_platformer()?, Vec::new());
    let player = game.find_node(PLAYER).ok_or("the platformer has no player")?;
    run_and_jump(&mut game)?;
    game.edit(player, "jump_height", Value::Float(57.0))?;
    (1..2 * MINUTE).try_for_each(|_| run_and_jump(&mut game))?;
    require_no_error(&game)?;
    for _ in 0..QUESTIONS {
        game.seek(2 * MINUTE);
        game.watch(player, "jump_height")?;
        times.push(milliseconds(|| {
            game.ask_why(2 * MINUTE);
            while game.searching_at().is_some() {
                game.investigate(Duration::ZERO);
            }
        }));
        if !matches!(game.answer(), Some(Answer::Changed(change)) if change.tick == 1)
            || game.current_tick() != 1
        {
            return Err(format!("the answer is {:?}", game.answer()).into());
        }
    }
    print_times("", "Why, 2 min back", times, "it finds the first tick's edit");
    Ok(())
}

fn tune_platformer() -> Result<()> {
    let (mut game, mut hashes) = (start_platformer()?, Vec::new());
    for _ in 0..MINUTE {
        hashes.push(game.state_hash());
        run_and_jump(&mut game)?;
    }
    require_no_error(&game)?;

    let mut seeks = Vec::new();
    for tick in (0..MINUTE).rev().step_by(SEEK_STRIDE) {
        seeks.push(milliseconds(|| game.seek(tick)));
        if game.state_hash() != hashes[tick as usize] {
            return Err(format!("tick {tick} is not as it was").into());
        }
    }
    print_times(NAME, "a seek", seeks, "every tick is as it was");

    let (player, mut ghosts) = (game.find_node(PLAYER).ok_or("the platformer has no player")?, Vec::new());
    game.mark_span(GHOST_TICKS, 2 * GHOST_TICKS)?;
    game.set_ghost_node(Some(player));
    game.trace_ghost(Duration::MAX);
    for height in 0..GHOSTS {
        let (value, mut edited) = (Value::Float(20.5 + f64::from(height)), Ok(()));
        ghosts.push(milliseconds(|| {
            edited = game.edit(player, "jump_height", value);
            game.trace_ghost(Duration::MAX);
        }));
        edited?;
        game.finish_edit();
        let ghost = game.ghost().ok_or("there is no ghost path")?;
        if ghost.end != Some(GhostEnd::Complete)
            || ghost.previous.is_empty()
            || ghost.previous == ghost.points
        {
            return Err("the ghost path is short, or has not moved".into());
        }
    }
    print_times("", "a 5 s ghost path", ghosts, "each edit moves it");
    Ok(())
}

fn compare_walls(size: u64) -> Result<()> {
    let (project, mut runs) = (copy_game("walls", &format!("size = {size}\n"))?, [Vec::new(), Vec::new()]);
    for _ in 0..RUNS {
        for (mode, runs) in ["plain", "live"].into_iter().zip(&mut runs) {
            runs.push(measure(
                Command::new(std::env::current_exe()?).args([CHILD_FLAG, mode]).arg(project.path()),
            )?);
        }
    }
    if runs.iter().flatten().any(|run| run.numbers.len() != 2 || run.numbers[0] != runs[0][0].numbers[0]) {
        return Err("it does not end the same with and without a history".into());
    }
    let medians =
        |figure: fn(&Run) -> f64| runs.each_ref().map(|runs| median(runs.iter().map(figure).collect()));
    let [plain, live] = medians(|run| run.time.as_secs_f64() * 1e3 / WALLS_TICKS as f64);
    let [bare, full] = medians(|run| run.peak_bytes as f64 / f64::from(1 << 20));
    let [_, seconds] = medians(|run| run.numbers[1] / 60.0);
    let finding = format!(
        "history adds {:.1}% and {:.0} MiB, and reaches back {seconds:.0} s",
        (live / plain - 1.0) * 100.0,
        full - bare
    );
    let (title, time) = (format!("walls {size}"), format!("{live:.3} ms"));
    print_row([&title, "a live tick", "Hotfoot", &time, "", &format!("{full:.0} MiB"), &finding]);
    Ok(())
}

/// After `end` it prints part of its state hash, and how many ticks it can go back.
pub fn play_as_child(arguments: &[String]) -> ExitCode {
    let play = || -> Result<()> {
        let [mode, folder] = arguments else { return Err("it takes a mode and a folder".into()) };
        let mut game = start(Path::new(folder), Launch { live: mode == "live", ..Launch::default() })?;
        println!("start");
        (0..WALLS_TICKS).for_each(|_| game.tick());
        println!(
            "end\n{} {}",
            game.state_hash() as u32,
            game.seekable_range().end() - game.seekable_range().start()
        );
        require_no_error(&game)
    };
    ExitCode::from(u8::from(play().inspect_err(|error| eprintln!("{error}")).is_err()))
}
