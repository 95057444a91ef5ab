//! The command line. Exit codes: 0 fine or only warnings, 1 the project has an error, 2 wrong usage.

mod check;
mod profile;
mod run;
mod test;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use hotfoot_assets::Folder;
use hotfoot_world::settings::SETTINGS_FILE;

use crate::terminal;

const EXAMPLES: &str = "\
Examples:
  hotfoot                                  Play the project in this folder, reloading as you save
  hotfoot run my-game --scene assets/scenes/boss.toml
  hotfoot run --headless --ticks 600 --screenshot last.png
  hotfoot check my-game
  hotfoot test --filter dash";

/// A 2D game runtime: Rhai scripts, compiled, that reload as you save.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    options: run::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play a project, reloading its files as they are saved
    Run {
        #[command(flatten)]
        project: Project,
        #[command(flatten)]
        options: run::Options,
    },
    /// Report every problem that can be found without playing
    Check(Project),
    /// Run the game's tests: each `fn test_*()` in tests/**/*.rhai
    Test {
        #[command(flatten)]
        project: Project,
        #[command(flatten)]
        options: test::Options,
    },
}

#[derive(Args)]
struct Project {
    /// The folder that has project.toml
    #[arg(default_value = ".")]
    dir: PathBuf,
}

/// Why a command has not succeeded.
enum Failure {
    /// The project has errors, which have been shown.
    Reported,
    Other(String),
}

impl<T: std::fmt::Display> From<T> for Failure {
    fn from(cause: T) -> Self {
        Self::Other(cause.to_string())
    }
}

impl Project {
    fn open(&self) -> Result<Folder, Failure> {
        // The settings file itself is what a shell completes to.
        let is_settings =
            self.dir.file_name().is_some_and(|name| name == SETTINGS_FILE) && self.dir.is_file();
        let folder = Folder::open(if is_settings {
            PathBuf::from(".").join(&self.dir).with_file_name("")
        } else {
            self.dir.clone()
        })?;
        if !folder.root().join(SETTINGS_FILE).exists() {
            return Err(
                format!("`{}` is not a project: it has no {SETTINGS_FILE}", folder.root().display()).into()
            );
        }
        Ok(folder)
    }
}

fn outcome(has_errors: bool) -> Result<(), Failure> {
    if has_errors { Err(Failure::Reported) } else { Ok(()) }
}

pub fn main() -> ExitCode {
    let Cli { command, options } = Cli::parse();
    let result = match command.unwrap_or(Command::Run { project: Project { dir: ".".into() }, options }) {
        Command::Run { project, options } => project.open().and_then(|folder| run::run(folder, &options)),
        Command::Check(project) => project.open().and_then(check::check),
        Command::Test { project, options } => project.open().and_then(|folder| test::test(folder, &options)),
    };
    if let Err(Failure::Other(cause)) = &result {
        terminal::remark(format_args!("error: {cause}"));
    }
    ExitCode::from(u8::from(result.is_err()))
}
