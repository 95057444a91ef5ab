//! `hotfoot run`: playing a project, with hot reload.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use hotfoot_assets::{Files, Folder};
use hotfoot_game::Launch;
use hotfoot_player::failure::CommandError;
use hotfoot_player::{PlayOptions, Playthrough, terminal};
use hotfoot_world::project_path;

use super::profile;
use crate::LiveGame;
use crate::recorder::Recorder;
use crate::session::DevSession;
use crate::watcher::FileWatcher;

#[derive(Args)]
pub(super) struct RunOptions {
    /// Start in this scene
    #[arg(long, value_name = "FILE", conflicts_with = "replay")]
    scene: Option<PathBuf>,
    #[command(flatten)]
    play: PlayOptions,
    /// Save the seed, the save data and all input, to be replayed. With --replay, take new hashes
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Run scripts on the interpreter alone
    #[arg(long)]
    interpret: bool,
    /// At exit, print the time of each script function and engine stage
    #[arg(long)]
    profile: bool,
}

pub(super) fn run(folder: Folder, options: &RunOptions) -> Result<(), CommandError> {
    let scene = options.scene.as_deref().map(|scene| find_scene(&folder, scene)).transpose()?;
    let mut playthrough = Playthrough::open(&options.play, options.record.is_none())?;
    let launch = Launch {
        scene,
        interpret: options.interpret,
        live: !playthrough.has_fixed_length(),
        profile: options.profile,
        record: options.record.is_some(),
        ..playthrough.launch()
    };
    let is_replay = launch.replay.is_some();
    let mut recorder = options.record.as_deref().map(Recorder::open).transpose()?;
    let watcher = launch.live.then(|| FileWatcher::new(folder.root(), playthrough.waker())).transpose()?;
    let storage = Some(playthrough.storage());
    let game = LiveGame::with_storage(Arc::new(folder), launch, storage, |line| terminal::print(line));
    let mut session = DevSession::new(game, watcher);
    // A replay is written only at its end, since the file may be the one that it plays.
    session.recorder = recorder.take_if(|_| !is_replay);

    let ending = playthrough.run(&mut session)?;
    session.recorded.clone()?;
    if let Some(recorder) = recorder.filter(|_| ending.is_complete && !session.game.has_errors()) {
        recorder.finish(&session.game)?;
    }
    if options.profile {
        profile::print(&session.game, ending.draw_times);
    }
    playthrough.finish(&session, &ending)
}

/// The scene's path in the project. It may be given from there, or from the working directory.
fn find_scene(folder: &Folder, scene: &Path) -> Result<String, String> {
    let in_project =
        project_path(&scene.to_string_lossy()).and_then(|path| folder.source(&path).map(|_| path));
    in_project
        .or_else(|why| scene.canonicalize().ok().and_then(|on_disk| folder.path_of(&on_disk)).ok_or(why))
}
