//! An exported game's start: finding the game that is appended to this program or lies beside it, and playing it.

use std::path::Path;
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser};
use hotfoot_assets::{Bundle, Files, Folder};
use hotfoot_game::{Game, Launch};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};

use crate::failure::CommandError;
use crate::licenses::{self, LicensesFlag, Packed};
use crate::slug::slug;
use crate::storage::user_data_folder;
use crate::{PlayOptions, Playthrough, stamp, terminal};

const LOG_FILE: &str = "errors.log";

#[derive(Parser)]
#[command(name = "hotfoot", version = stamp::version())]
struct PlayerCli {
    #[command(flatten)]
    options: PlayOptions,
    #[command(flatten)]
    flag: LicensesFlag,
}

/// The game that is appended to this program, if one is.
pub fn bundled() -> Result<Option<Arc<dyn Files>>, String> {
    let bundle = std::env::current_exe().map_or(Ok(None), |program| Bundle::open(&program))?;
    Ok(bundle.map(|bundle| Arc::new(bundle) as _))
}

/// The project that lies beside this program, if one does.
pub fn beside() -> Option<Arc<dyn Files>> {
    let program = std::env::current_exe().and_then(|program| program.canonicalize()).ok()?;
    let folder = Folder::open(program.parent()?).ok()?;
    folder.root().join(SETTINGS_FILE).is_file().then(|| Arc::new(folder) as _)
}

/// The entry point of `hotfoot-player`.
pub fn main(notices: Packed) -> Result<(), CommandError> {
    play(bundled()?.or_else(beside), notices)
}

/// Reads the command line, and plays. It exits on wrong usage, and after printing help.
pub fn play(files: Option<Arc<dyn Files>>, notices: Packed) -> Result<(), CommandError> {
    let source = files.as_ref().and_then(|files| files.source(SETTINGS_FILE).ok());
    let settings = source.and_then(|source| Settings::parse(&source).0).unwrap_or_default().game;
    let given = PlayerCli::command().about(settings.name.clone()).get_matches();
    let PlayerCli { options, flag } = PlayerCli::from_arg_matches(&given)?;
    if flag.licenses {
        return licenses::print(notices);
    }
    let files = files.ok_or_else(|| {
        format!("there is no game here: make one with `hotfoot export`, or put its {SETTINGS_FILE} beside this program")
    })?;
    if let Some(data) = user_data_folder() {
        let own = settings.id.map_or_else(|| Path::new("hotfoot").join(slug(&settings.name)), Into::into);
        terminal::log_to_file(data.join(own).join(LOG_FILE));
    }
    let mut playthrough = Playthrough::open(&options, true)?;
    let launch = Launch { shipped: true, ..playthrough.launch() };
    let mut game =
        Game::with_storage(files, launch, Some(playthrough.storage()), |line| terminal::print(line));
    let ending = playthrough.run(&mut game)?;
    playthrough.finish(&game, &ending)
}
