//! Temporary projects, the running binary, and a virtual screen.
//!
//! Tests wait for what they expect, never for a length of time. Every child is killed when it is dropped.

// Not every platform runs every test.
#![allow(dead_code, unused_imports)]

#[path = "../../../engine/assets/src/image/aseprite/tests/writer.rs"]
pub mod aseprite;
mod file_kinds;
mod fuzzer;
mod live;
mod mutation;
mod project;
mod random;
mod screen;
mod storage;
mod watchdog;
mod working_copy;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

pub use file_kinds::{Coverage, Kind, Outcome, expect_exercised};
pub use fuzzer::{Case, Fuzzer, fuzz};
use hotfoot_assets::{Files, Folder, MemoryFiles};
pub use live::{Ended, Live};
pub use project::{Project, Save};
pub use random::{TestRng, chosen_seed};
pub use screen::{Screen, count, read_png};
pub use storage::ReadOnlyStorage;
pub use watchdog::{expect_readable, resident_bytes, supervised};
pub use working_copy::WorkingCopy;

/// Long enough for a debug build on a machine that is busy with other things.
const DEADLINE: Duration = Duration::from_secs(120);
const POLL: Duration = Duration::from_millis(5);

/// The repository, which is also the sample game.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The scenes that the sample's menu lists.
pub fn samples() -> Vec<String> {
    let menu = std::fs::read_to_string(repository().join("assets/scenes/menu/menu.toml")).unwrap();
    let listed = menu.lines().filter_map(|line| line.strip_prefix("file = \"")?.strip_suffix('"'));
    let scenes: Vec<_> = listed.map(str::to_owned).collect();
    assert!(scenes.len() >= 6, "{scenes:?}");
    scenes
}

/// The sample's settings, scripts and assets.
pub fn sample_in_memory() -> MemoryFiles {
    let folder = Folder::open(repository()).unwrap();
    let paths = [vec!["project.toml".to_owned()], folder.list("scripts"), folder.list("assets")].concat();
    MemoryFiles::new(paths.iter().map(|path| (path, folder.read(path).unwrap())))
}

/// All the files of any other project.
pub fn project_in_memory(folder: &Path) -> MemoryFiles {
    let folder = Folder::open(folder).unwrap();
    MemoryFiles::new(folder.list("").iter().map(|path| (path, folder.read(path).unwrap())))
}

/// A small game that uses a file of every [`Kind`] in every tick.
pub fn every_kind() -> PathBuf {
    repository().join("tests/binary/fixtures/every-kind")
}

/// The binary, to be run in `folder` with no display, and on Mesa's software driver where that is installed.
pub fn hotfoot(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hotfoot"));
    command.current_dir(folder).args(arguments).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    // No test may touch the save data of whoever runs it.
    command.env("XDG_DATA_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("data"));
    let drivers = std::fs::read_dir("/usr/share/vulkan/icd.d").into_iter().flatten().flatten();
    for driver in drivers.filter(|driver| driver.file_name().to_string_lossy().starts_with("lvp_icd")) {
        command.env("VK_DRIVER_FILES", driver.path()).env("VK_ICD_FILENAMES", driver.path());
    }
    command
}

/// The same command line, folder and environment for another program.
pub fn with_program(program: &Path, like: &Command) -> Command {
    let mut command = Command::new(program);
    command.args(like.get_args()).current_dir(like.get_current_dir().unwrap());
    for (name, value) in like.get_envs() {
        match value {
            Some(value) => command.env(name, value),
            None => command.env_remove(name),
        };
    }
    command
}

/// Runs the binary in `folder` to its end.
pub fn run(folder: &Path, arguments: &[&str]) -> Ended {
    Live::start(hotfoot(folder, arguments)).end()
}

/// Polls until there is an answer, or returns `None` at the deadline.
pub fn poll<T>(mut ask: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < DEADLINE {
        if let Some(answer) = ask() {
            return Some(answer);
        }
        std::thread::sleep(POLL);
    }
    None
}
