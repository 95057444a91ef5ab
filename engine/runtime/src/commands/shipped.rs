//! The runtime as a player meets it: with a game appended, or with a project beside it.

use std::path::Path;
use std::sync::Arc;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use hotfoot_assets::{Bundle, Files, Folder};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};

use super::failure::Failure;
use super::licenses;
use super::run::{self, Origin};
use super::slug::slug;
use crate::storage::user_data_folder;
use crate::terminal;

/// The options of `run` that players have too.
const OPTIONS: [&str; 5] = ["headless", "ticks", "screenshot", "seed", "replay"];
const LOG_FILE: &str = "errors.log";

/// The game that is appended to this program, if one is.
pub(super) fn bundled() -> Result<Option<Bundle>, String> {
    std::env::current_exe().map_or(Ok(None), |program| Bundle::open(&program))
}

/// The project that lies beside this program, if one does.
pub(super) fn beside() -> Option<Folder> {
    let program = std::env::current_exe().and_then(|program| program.canonicalize()).ok()?;
    Folder::open(program.parent()?).ok().filter(|folder| folder.root().join(SETTINGS_FILE).is_file())
}

/// Exits on wrong usage, and after giving help.
fn read_command_line(title: &str) -> ArgMatches {
    let is_offered = |option: &Arg| OPTIONS.contains(&option.get_id().as_str());
    let command = run::Options::augment_args(Command::new("hotfoot").version(env!("CARGO_PKG_VERSION")));
    let command = command.mut_args(|option| if is_offered(&option) { option } else { option.hide(true) });
    let mut command = licenses::Flag::augment_args(command).about(title.to_owned());
    let given = command.get_matches_mut();
    let is_given =
        |option: &&Arg| given.value_source(option.get_id().as_str()) == Some(ValueSource::CommandLine);
    let refused = command.get_arguments().filter(|option| option.is_hide_set()).find(is_given).cloned();
    match refused {
        Some(option) => {
            command.error(ErrorKind::UnknownArgument, format!("'{option}' is only for `hotfoot run`")).exit()
        }
        None => given,
    }
}

pub(super) fn play(files: Arc<dyn Files>) -> Result<(), Failure> {
    let settings = files.source(SETTINGS_FILE).ok().and_then(|source| Settings::parse(&source).0);
    let game = settings.unwrap_or_default().game;

    let given = read_command_line(&game.name);
    if licenses::Flag::from_arg_matches(&given)?.licenses {
        return licenses::print();
    }
    let options = run::Options::from_arg_matches(&given)?;

    if let Some(data) = user_data_folder() {
        let own = game.id.map_or_else(|| Path::new("hotfoot").join(slug(&game.name)), Into::into);
        terminal::copy_remarks_to(data.join(own).join(LOG_FILE));
    }
    run::run(Origin::Shipped(files), &options)
}
