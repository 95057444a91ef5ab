//! An exported game's start: finding the game that is appended to this program or lies beside it, and playing it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{CommandFactory, FromArgMatches, Parser};
use hotfoot_assets::{Bundle, Files, Folder};
use hotfoot_game::{Game, Launch};
use hotfoot_world::settings::{GameSettings, SETTINGS_FILE, Settings};

use crate::crash_recording::RecordedGame;
use crate::failure::{self, CommandError};
use crate::licenses::{self, LicensesFlag, Packed};
use crate::slug::slug;
use crate::storage::user_data_folder;
use crate::{PlayOptions, Playthrough, stamp, terminal};

const LOG_FILE: &str = "errors.log";
/// The game in a macOS app, from the app's `Contents`. `codesign` allows no data in the executable or beside it.
pub const GAME_IN_APP: &str = "Resources/game.pack";

/// The game's files if there is a game, or why they cannot be read.
pub type Found = Option<Result<Arc<dyn Files>, String>>;

#[derive(Parser)]
#[command(name = "hotfoot", version = stamp::version())]
struct PlayerCli {
    #[command(flatten)]
    options: PlayOptions,
    #[command(flatten)]
    flag: LicensesFlag,
}

/// The game that is appended to this program, or is in its app.
pub fn bundled() -> Found {
    let program = std::env::current_exe().ok()?;
    let in_app = || {
        let real = program.canonicalize().ok()?;
        let contents = real.parent().filter(|folder| folder.ends_with("Contents/MacOS"))?.parent()?;
        Bundle::open(&contents.join(GAME_IN_APP)).transpose()
    };
    let bundle = Bundle::open(&program).transpose().or_else(in_app)?;
    Some(bundle.map(|bundle| Arc::new(bundle) as _))
}

/// The project that lies beside this program, if one does.
pub fn beside() -> Found {
    let program = std::env::current_exe().and_then(|program| program.canonicalize()).ok()?;
    let folder = Folder::open(program.parent()?).ok()?;
    folder.root().join(SETTINGS_FILE).is_file().then(|| Ok(Arc::new(folder) as _))
}

/// The entry point of `hotfoot-player`.
pub fn main(notices: Packed) -> Result<(), CommandError> {
    play(bundled().or_else(beside), notices)
}

/// Reads the command line, and plays. It exits on wrong usage, and after printing help.
pub fn play(files: Found, notices: Packed) -> Result<(), CommandError> {
    let source = files.as_ref().and_then(|files| files.as_ref().ok()?.source(SETTINGS_FILE).ok());
    let settings = source.and_then(|source| Settings::parse(&source).0).map_or_else(unreadable, |it| it.game);
    let given = PlayerCli::command().about(settings.name.clone()).get_matches();
    let PlayerCli { options, flag } = PlayerCli::from_arg_matches(&given)?;
    if flag.licenses {
        return licenses::print(notices);
    }
    let own = settings.id.map_or_else(|| Path::new("hotfoot").join(slug(&settings.name)), Into::into);
    let folder = user_data_folder().map(|data| data.join(own)).filter(|_| files.is_some());
    let log = folder.as_ref().map(|folder| folder.join(LOG_FILE));
    log.iter().cloned().for_each(terminal::log_to_file);

    let result = run(files, &options, folder);
    let Some(cause) = result.as_ref().err().filter(|_| options.is_attended()) else { return result };
    let mut message = match cause {
        CommandError::Other(cause) => format!("The game cannot run: {cause}."),
        CommandError::Reported => "An error has stopped the game.".to_owned(),
    };
    message.extend(log.map(|log| format!("\n\nIts log is {}", log.display())));
    // The log comes first, as a player may end the process and not the dialog.
    failure::exit_code(result);
    show_dialog(&settings.name, &message);
    Err(CommandError::Reported)
}

/// A game that cannot be read goes by its program's name.
fn unreadable() -> GameSettings {
    let program = std::env::current_exe().unwrap_or_default();
    GameSettings {
        name: program.file_stem().unwrap_or_default().to_string_lossy().into(),
        ..GameSettings::default()
    }
}

fn run(files: Found, options: &PlayOptions, folder: Option<PathBuf>) -> Result<(), CommandError> {
    let files = files.ok_or_else(|| {
        format!("there is no game here: make one with `hotfoot export`, or put its {SETTINGS_FILE} beside this program")
    })??;
    let mut playthrough = Playthrough::open(options, true)?;
    let launch = Launch { shipped: true, ..playthrough.launch() };
    let mut game =
        Game::with_storage(files, launch, Some(playthrough.storage()), |line| terminal::print(line));
    if options.is_attended() {
        game.preload(Game::PRELOAD_BUDGET);
    }
    let mut session = RecordedGame::new(game, folder);
    let ending = playthrough.run(&mut session)?;
    playthrough.finish(&session, &ending)
}

/// A game that is opened from the desktop has no terminal there.
#[cfg(any(windows, target_os = "macos"))]
fn show_dialog(title: &str, message: &str) {
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title(title)
        .set_description(message)
        .show();
}

/// Linux has no dialog that every desktop provides.
#[cfg(not(any(windows, target_os = "macos")))]
fn show_dialog(_title: &str, _message: &str) {}
