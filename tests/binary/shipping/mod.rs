//! From `hotfoot new` to one file on a player's machine.

mod contents;
mod macos;
mod new;
mod notices;
mod player;
mod playing;
mod preloading;
mod tutorial;
mod writing;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Ended, Live, Project, with_program};

/// An exported game, outside its project.
struct Exported {
    project: Project,
    file: PathBuf,
    report: Ended,
}

impl Exported {
    #[track_caller]
    fn of(project: Project) -> Self {
        let file = beside(&project, &format!("my gäme/game{EXE_SUFFIX}"));
        let report = project.run(&["export", "-o", text(&file)]).expect_code(0);
        Self { project, file, report }
    }

    /// It is started from the root of the file system.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = with_program(&self.file, &self.project.command(arguments));
        command.current_dir(self.file.ancestors().last().unwrap());
        command
    }

    #[track_caller]
    fn run(&self, arguments: &[&str]) -> Ended {
        Live::start(self.command(arguments)).end()
    }

    /// The paths that the export has listed.
    fn listed(&self) -> Vec<&str> {
        self.report.stdout.lines().filter_map(|line| Some(line.split_once("B  ")?.1)).collect()
    }

    fn delete_project(&self) {
        fs::remove_dir_all(self.project.root()).unwrap();
    }
}

/// A place in the project's temporary folder, outside the project.
fn beside(project: &Project, path: &str) -> PathBuf {
    project.root().with_file_name("").join(path)
}

fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

fn settings_with(more: &str) -> String {
    format!("[game]\nmain_scene = \"assets/main.toml\"\n{more}\n")
}
