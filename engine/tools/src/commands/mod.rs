//! The command line. Exit codes: 0 fine or only warnings, 1 the project has an error, 2 wrong usage.

mod check;
mod export;
mod new;
mod profile;
mod run;
mod shader;
mod test;
mod why;

use std::path::PathBuf;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;
use hotfoot_assets::Folder;
use hotfoot_player::failure::CommandError;
use hotfoot_player::licenses::{self, LicensesFlag, Packed};
use hotfoot_player::{shipped, terminal};
use hotfoot_world::settings::SETTINGS_FILE;

pub use self::new::Template;

const EXAMPLES: &str = "\
Examples:
  hotfoot new my-game                    Make a project
  hotfoot run my-game                    Play it, reloading as you save
  hotfoot                                The same for the project in this folder
  hotfoot check my-game                  Find its mistakes without playing
  hotfoot test my-game --filter dash     Run some of its tests
  hotfoot export my-game -o dist/game    Write it as one executable";
const NEW_EXAMPLES: &str = "\
Examples:
  hotfoot new my-game
  hotfoot new \"Cave Jumper\" --template platformer";
const RUN_EXAMPLES: &str = "\
Examples:
  hotfoot run my-game --scene assets/scenes/boss.toml
  hotfoot run --headless --ticks 600 --seed 1 --screenshot last.png
  hotfoot run --record tests/boss.replay
  hotfoot run --replay tests/boss.replay";
const WHY_EXAMPLES: &str = "\
Examples:
  hotfoot why bug.replay Player.hp
  hotfoot why bug.replay scene.Door.position.x my-game";

const EXPORT_EXAMPLES: &str = "\
Examples:
  hotfoot export my-game -o dist/game
  hotfoot export my-game -o dist/game.exe --platform windows
  hotfoot export my-game -o dist/game.html";
const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  hotfoot completions bash > ~/.local/share/bash-completion/completions/hotfoot
  hotfoot completions fish > ~/.config/fish/completions/hotfoot.fish";

/// A 2D game runtime: Rhai scripts, compiled, that reload as you save.
#[derive(Parser)]
#[command(name = "hotfoot", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    options: run::RunOptions,
    #[command(flatten)]
    flag: LicensesFlag,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Make a playable project
    #[command(after_help = NEW_EXAMPLES)]
    New(new::NewOptions),
    /// Play a project, reloading its files as they are saved
    #[command(after_help = RUN_EXAMPLES)]
    Run {
        #[command(flatten)]
        project: ProjectArgs,
        #[command(flatten)]
        options: run::RunOptions,
    },
    /// Add a ready-made shader to a project, under assets/shaders
    Shader {
        name: shader::ShaderName,
        #[command(flatten)]
        project: ProjectArgs,
    },
    /// Report every problem that can be found without playing
    Check(ProjectArgs),
    /// Run the game's tests: each `fn test_*()` in tests/**/*.rhai, and each recording under tests/
    Test {
        #[command(flatten)]
        project: ProjectArgs,
        #[command(flatten)]
        options: test::TestOptions,
    },
    /// Replay a recording, and print each change of a value with the line that made it
    #[command(after_help = WHY_EXAMPLES)]
    Why {
        #[command(flatten)]
        options: why::WhyOptions,
        #[command(flatten)]
        project: ProjectArgs,
    },
    /// Check a project, and write it as one executable
    #[command(after_help = EXPORT_EXAMPLES)]
    Export {
        #[command(flatten)]
        project: ProjectArgs,
        #[command(flatten)]
        options: export::ExportOptions,
    },
    /// Serve an editor as a language server, over standard input and output
    #[command(
        after_help = "Your editor starts this. docs/editors.md has the set-up for Neovim, Helix and VS Code."
    )]
    Lsp {
        /// Some editors add this, and it is the only way there is
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print a script that completes these commands in a shell
    #[command(after_help = COMPLETIONS_EXAMPLES)]
    Completions { shell: Shell },
}

#[derive(Args)]
struct ProjectArgs {
    /// The folder that has project.toml
    #[arg(default_value = ".", value_hint = clap::ValueHint::DirPath)]
    dir: PathBuf,
}

impl ProjectArgs {
    fn open(&self) -> Result<Folder, CommandError> {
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

fn command_line(templates: &[Template]) -> clap::Command {
    Cli::command()
        .mut_subcommand("new", |new| new.mut_arg("template", |it| new::offer_templates(it, templates)))
}

fn completions(shell: Shell, templates: &[Template]) -> Result<(), CommandError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command_line(templates), "hotfoot", &mut script);
    terminal::print(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}

/// `templates` has the default first.
pub fn main(templates: &[Template], notices: Packed) -> Result<(), CommandError> {
    if let Some(bundle) = shipped::bundled() {
        return shipped::play(Some(bundle), notices);
    }
    let Cli { command, options, flag } = Cli::from_arg_matches(&command_line(templates).get_matches())?;
    if flag.licenses {
        return licenses::print(notices);
    }
    if let Some(folder) = command.is_none().then(shipped::beside).flatten() {
        return shipped::play(Some(folder), notices);
    }
    match command.unwrap_or(CliCommand::Run { project: ProjectArgs { dir: ".".into() }, options }) {
        CliCommand::New(options) => new::new(&options, templates),
        CliCommand::Run { project, options } => run::run(project.open()?, &options),
        CliCommand::Shader { name, project } => shader::add(&project.open()?, name),
        CliCommand::Check(project) => check::check(project.open()?),
        CliCommand::Test { project, options } => test::test(project.open()?, &options),
        CliCommand::Why { options, project } => why::why(project.open()?, &options),
        CliCommand::Export { project, options } => export::export(project.open()?, &options),
        CliCommand::Lsp { stdio: _ } => Ok(crate::lsp::serve()?),
        CliCommand::Completions { shell } => completions(shell, templates),
    }
}
