//! `hotfoot export`: the runtime with the game appended.

mod output;
mod runtime;

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use hotfoot_assets::{Bundle, Folder};
use hotfoot_game::{ExportPlan, plan_export};

use self::output::Output;
use self::runtime::{Platform, Runtime};
use super::failure::Failure;
use crate::terminal::{self, counted};

#[derive(Args)]
pub(super) struct Options {
    /// The executable to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Build on this `hotfoot` binary, such as another platform's, in place of the running one
    #[arg(long, value_name = "BINARY")]
    runtime: Option<PathBuf>,
}

pub(super) fn export(folder: Folder, options: &Options) -> Result<(), Failure> {
    let running = std::env::current_exe().map_err(|why| format!("cannot find the running program: {why}"))?;
    let output = Output::choose(&options.output, &folder, options.runtime.iter().chain([&running]))?;
    let ExportPlan { paths, problems } =
        plan_export(Arc::new(folder.clone()), output.path_in(&folder).as_deref());
    terminal::report(&problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    if errors > 0 {
        return Err(format!("nothing was exported, as the project has {}", counted(errors, "error")).into());
    }
    let runtime = options.runtime.as_deref().map_or_else(|| Runtime::read(&running), Runtime::read_other)?;
    let (sizes, total) = output.write(|file| Bundle::write(file, &runtime.bytes, &folder, &paths))?;

    for (path, &size) in paths.iter().zip(&sizes) {
        terminal::print(format_args!("{:>9}  {path}", in_units(size)));
    }
    let (name, files) = (options.output.display(), counted(paths.len(), "file"));
    terminal::print(format_args!(
        "Exported {files} to {name} ({}, for {}).",
        in_units(total),
        runtime.platform
    ));
    let is_exe = options.output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("exe"));
    if runtime.platform == Platform::Windows && !is_exe {
        terminal::remark("warning: Windows starts it only if its name ends in .exe");
    } else if runtime.platform != Platform::Windows && is_exe {
        terminal::remark(
            "warning: it will not run on Windows; for that, give `--runtime` Windows's hotfoot.exe",
        );
    }
    Ok(())
}

fn in_units(bytes: u64) -> String {
    match bytes {
        ..1_000 => format!("{bytes} B"),
        1_000..999_950 => format!("{:.1} kB", bytes as f64 / 1e3),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}
