use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use hotfoot_assets::{FILE_LIMIT, Files, Folder};
use hotfoot_game::{Game, Launch, Replay};
use hotfoot_world::project_path;

use super::failure::{Failure, outcome};
use super::profile;
use crate::clock::Clock;
use crate::recording::Recorder;
use crate::session::Session;
use crate::storage::{Access, DataFolder};
use crate::watcher::Watcher;
use crate::window::{Desktop, Pace, Play};
use crate::{interrupt, terminal};

#[derive(Args)]
pub(super) struct Options {
    /// Start in this scene
    #[arg(long, value_name = "FILE")]
    scene: Option<PathBuf>,
    /// Play with no window, GPU, pads or sound
    #[arg(long)]
    headless: bool,
    /// Run this many ticks as fast as possible, without reloading, then exit
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Save the last frame, at the design size
    #[arg(long, value_name = "FILE.png")]
    screenshot: Option<PathBuf>,
    /// Fix the random seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Save the seed, the save data and all input, to be replayed. With --replay, take new hashes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Play a recording back, and fail at the first tick that goes differently
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "scene"])]
    replay: Option<PathBuf>,
    /// Run scripts on Rhai's interpreter alone
    #[arg(long)]
    interpret: bool,
    /// At exit, print the time of each script function and engine stage
    #[arg(long)]
    profile: bool,
}

/// Where the game comes from.
pub(super) enum Origin {
    Project(Folder),
    /// For players. It has none of the tools, and plays on after an error.
    Shipped(Arc<dyn Files>),
}

pub(super) fn run(origin: Origin, options: &Options) -> Result<(), Failure> {
    let (files, folder): (Arc<dyn Files>, _) = match origin {
        Origin::Project(folder) => (Arc::new(folder.clone()), Some(folder)),
        Origin::Shipped(files) => (files, None),
    };
    let scene = folder.as_ref().zip(options.scene.as_deref());
    let replay = options.replay.as_deref().map(|file| read_replay(file, options)).transpose()?;
    let replay_ticks = replay.as_ref().map(Replay::ticks);
    let launch = Launch {
        scene: scene.map(|(folder, scene)| find_scene(folder, scene)).transpose()?,
        shipped: folder.is_none(),
        seed: options.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        interpret: options.interpret,
        live: options.ticks.is_none() && folder.is_some() && replay.is_none(),
        profile: options.profile,
        record: options.record.is_some(),
        replay,
    };
    let desktop = (!options.headless).then(Desktop::connect).transpose()?;
    let mut recorder = options.record.as_deref().map(Recorder::open).transpose()?;
    let waker = || {
        let (this_thread, of_window) = (std::thread::current(), desktop.as_ref().map(Desktop::waker));
        move || of_window.as_ref().map_or_else(|| this_thread.unpark(), |wake| wake())
    };
    interrupt::listen(waker()).map_err(|why| format!("cannot listen for Ctrl-C: {why}"))?;
    let watcher =
        folder.filter(|_| launch.live).map(|folder| Watcher::new(folder.root(), waker())).transpose()?;
    let storage =
        DataFolder::of_user(if options.ticks.is_none() { Access::ReadWrite } else { Access::ReadOnly });
    let game = Game::with_storage(files, launch, Some(Box::new(storage)), |line| terminal::print(line));
    let mut session = Session::new(game, watcher);
    session.last_tick = replay_ticks.filter(|_| options.ticks.is_none());
    // A replay is written only at its end, since the file may be the one that it plays.
    session.recorder = recorder.take_if(|_| replay_ticks.is_none());
    if desktop.is_some() {
        session.open_speakers();
    }

    let mut drawing = None;
    match (desktop, options.ticks.or(replay_ticks.filter(|_| options.headless))) {
        _ if session.finished() => {}
        (Some(desktop), ticks) => {
            drawing = Some(desktop.run(&mut session, ticks.map_or(Pace::RealTime, Pace::Ticks))?)
        }
        (None, Some(ticks)) => {
            for _ in 0..ticks {
                session.tick();
                if session.finished() {
                    break;
                }
            }
        }
        (None, None) => play_headless(&mut session),
    }
    let has_run_its_course =
        session.game.has_quit() || Some(session.game.current_tick()) >= options.ticks.or(replay_ticks);
    if let Some(recorder) =
        recorder.filter(|_| has_run_its_course && !session.has_errors()).or(session.recorder.take())
    {
        session.game.flush();
        recorder.finish(&session.game)?;
    }
    if options.profile {
        profile::print(&session.game, drawing);
    }
    if let Some(file) = options.screenshot.as_ref().filter(|_| !session.paused_by_error()) {
        let image =
            hotfoot_render::screenshot(&session.settings().window, session.images(), |view, list| {
                session.draw(view, 1.0, list)
            })?;
        let folder = file.parent().map_or(Ok(()), std::fs::create_dir_all);
        folder
            .and_then(|()| std::fs::write(file, image.encode_png()))
            .map_err(|why| format!("cannot write `{}`: {why}", file.display()))?;
    }
    let is_a_test = options.ticks.or(replay_ticks).is_some();
    if interrupt::has_come() && !has_run_its_course {
        // The exit code of such a run says that all of its ticks went well.
        return Err(format!("interrupted after tick {}", session.game.current_tick()).into());
    }
    outcome(session.has_errors() || (is_a_test && session.game.has_survived_errors()))
}

fn read_replay(file: &Path, options: &Options) -> Result<Replay, Failure> {
    let read = || {
        let known = std::fs::metadata(file)?;
        if !known.is_file() || known.len() > FILE_LIMIT {
            return Err(std::io::Error::other(format!(
                "it is not a file of at most {} MiB",
                FILE_LIMIT >> 20
            )));
        }
        std::fs::read(file)
    };
    let bytes = read().map_err(|why| format!("cannot read `{}`: {why}", file.display()))?;
    let replay = Replay::read(&file.to_string_lossy(), &bytes).map_err(|problem| {
        terminal::report([&*problem]);
        Failure::Reported
    })?;
    let replay = if options.record.is_some() { replay.unchecked() } else { replay };
    terminal::report(&replay.warning());
    Ok(replay)
}

/// The scene's path in the project. It may be given from there, or from the working directory.
fn find_scene(folder: &Folder, scene: &Path) -> Result<String, String> {
    let in_project =
        project_path(&scene.to_string_lossy()).and_then(|path| folder.source(&path).map(|_| path));
    in_project
        .or_else(|why| scene.canonicalize().ok().and_then(|on_disk| folder.path_of(&on_disk)).ok_or(why))
}

fn play_headless(session: &mut Session) {
    let mut clock = Clock::new(session.settings().game.tick_rate, Instant::now());
    while !session.finished() {
        std::thread::park_timeout(clock.next_tick().saturating_duration_since(Instant::now()));
        session.poll();
        clock.set_rate(session.settings().game.tick_rate, session.speed());
        for _ in 0..clock.advance(Instant::now()) {
            if !session.finished() {
                session.tick();
            }
        }
    }
}
