use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use clap::Args;
use hotfoot_assets::{Files, Folder};
use hotfoot_game::{Game, Launch};
use hotfoot_world::project_path;

use super::{Failure, outcome, profile};
use crate::clock::Clock;
use crate::session::Session;
use crate::storage::{Access, DataFolder};
use crate::terminal;
use crate::watcher::Watcher;
use crate::window::{Desktop, Pace, Play};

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
    let launch = Launch {
        scene: scene.map(|(folder, scene)| find_scene(folder, scene)).transpose()?,
        shipped: folder.is_none(),
        seed: options.seed.unwrap_or_else(|| RandomState::new().hash_one(())),
        interpret: options.interpret,
        live: options.ticks.is_none() && folder.is_some(),
        profile: options.profile,
    };
    let desktop = (!options.headless).then(Desktop::connect).transpose()?;
    let (this_thread, waker) = (std::thread::current(), desktop.as_ref().map(Desktop::waker));
    let wake = move || waker.as_ref().map_or_else(|| this_thread.unpark(), |wake| wake());
    let watcher =
        folder.filter(|_| launch.live).map(|folder| Watcher::new(folder.root(), wake)).transpose()?;
    let storage =
        DataFolder::of_user(if options.ticks.is_none() { Access::ReadWrite } else { Access::ReadOnly });
    let game = Game::with_storage(files, launch, Some(Box::new(storage)), |line| terminal::print(line));
    let mut session = Session::new(game, watcher);
    if desktop.is_some() {
        session.open_speakers();
    }

    let mut drawing = None;
    match (desktop, options.ticks) {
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
    if options.profile {
        profile::print(&session.game, drawing);
    }
    if let Some(file) = options.screenshot.as_ref().filter(|_| !session.paused_by_error()) {
        let image =
            hotfoot_render::screenshot(&session.settings().window, session.images(), |view, list| {
                session.draw(view, 1.0, list)
            })?;
        std::fs::write(file, image.encode_png())
            .map_err(|why| format!("cannot write `{}`: {why}", file.display()))?;
    }
    outcome(session.has_errors() || (options.ticks.is_some() && session.game.has_survived_errors()))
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
