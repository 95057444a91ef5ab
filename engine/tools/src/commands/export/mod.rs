//! `hotfoot export`: the runtime with the game appended.

mod output;
mod runtime;

use std::env::consts::EXE_SUFFIX;
use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use hotfoot_assets::{Bundle, Folder};
use hotfoot_player::failure::CommandError;
use hotfoot_player::terminal::{self, pluralize};

use self::output::ExportOutput;
use self::runtime::{Platform, Runtime};
use crate::{ExportPlan, plan_export};

#[derive(Args)]
pub(super) struct ExportOptions {
    /// The executable to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Build on this `hotfoot-player`, such as another platform's, in place of the one beside `hotfoot`
    #[arg(long, value_name = "BINARY")]
    runtime: Option<PathBuf>,
}

pub(super) fn export(folder: Folder, options: &ExportOptions) -> Result<(), CommandError> {
    let running = std::env::current_exe().map_err(|why| format!("cannot find the running program: {why}"))?;
    // Through a link, as in a folder of commands, the player lies beside the real file.
    let beside = running
        .canonicalize()
        .unwrap_or(running.clone())
        .with_file_name(format!("hotfoot-player{EXE_SUFFIX}"));
    let player = options.runtime.clone().unwrap_or(beside);
    let output = ExportOutput::choose(
        &options.output,
        &folder,
        [&player, &running].into_iter().filter(|it| it.exists()),
    )?;
    let ExportPlan { paths, problems } =
        plan_export(Arc::new(folder.clone()), output.path_in(&folder).as_deref());
    terminal::report(&problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    if errors > 0 {
        return Err(format!("nothing was exported, as the project has {}", pluralize(errors, "error")).into());
    }
    if options.runtime.is_none() && !player.exists() {
        let cure = "keep the two programs in one folder, or name it with `--runtime`";
        return Err(format!("an export is made from `{}`, which is missing: {cure}", player.display()).into());
    }
    let runtime = Runtime::read(&player)?;
    let (sizes, total) = output.write(|file| Bundle::write(file, &runtime.bytes, &folder, &paths))?;

    for (path, &size) in paths.iter().zip(&sizes) {
        terminal::print(format_args!("{:>9}  {path}", format_size(size)));
    }
    let (name, files) = (options.output.display(), pluralize(paths.len(), "file"));
    terminal::print(format_args!(
        "Exported {files} to {name} ({}, for {}).",
        format_size(total),
        runtime.platform
    ));
    let is_exe = options.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
    if runtime.platform == Platform::Windows && !is_exe {
        terminal::eprint("warning: Windows starts it only if its name ends in .exe");
    } else if runtime.platform != Platform::Windows && is_exe {
        terminal::eprint(
            "warning: it will not run on Windows; for that, give `--runtime` Windows's hotfoot-player.exe",
        );
    }
    Ok(())
}

fn format_size(bytes: u64) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
