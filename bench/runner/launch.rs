//! How each engine is started on a workload.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use hotfoot_assets::{Files, Folder};
use hotfoot_world::settings::{SETTINGS_FILE, Settings};
use tempfile::TempDir;

use crate::Result;
use crate::engines::{Engine, peers_folder, web_player};
use crate::screen::Screen;
use crate::workloads::Workload;

/// A command, and the folder and screen that it needs for as long as it is used.
pub struct Launch {
    pub command: Command,
    _folder: Option<TempDir>,
    _screen: Option<Screen>,
}

impl Engine {
    pub fn prepare(self, workload: &Workload, size: u64) -> Result<Launch> {
        let arguments = [workload.name, &size.to_string()];
        let mut command = Command::new(self.program());
        let folder = match self {
            Self::Hotfoot | Self::Interpreter | Self::Chromium => {
                let game = copy_game(workload.game, &format!("size = {size}\n{}\n", workload.tunables))?;
                if workload.game == "map" {
                    crate::map::write(game.path(), size)?;
                }
                if self == Self::Chromium {
                    command = in_chromium(game.path())?;
                } else {
                    command.arg("run").arg(game.path());
                    command.args((!workload.has_window()).then_some("--headless"));
                    command.args((self == Self::Interpreter).then_some("--interpret"));
                }
                command.args(["--ticks", &workload.ticks.to_string()]);
                Some(game)
            }
            // The release runtime opens only a project that lies beside it, and has no editor to make its cache.
            Self::Godot => {
                let game = TempDir::new_in(peers_folder())?;
                let shared = bench_folder().join("godot");
                let own = shared.join(workload.name);
                copy(if own.join("project.godot").exists() { &own } else { &shared }, game.path())?;
                fs::create_dir(game.path().join(".godot"))?;
                fs::write(game.path().join(".godot/global_script_class_cache.cfg"), "list=[]\n")?;
                fs::hard_link(self.program(), game.path().join("game"))?;
                command = Command::new(game.path().join("game"));
                // Godot's lighter renderer for Vulkan, which Hotfoot uses too.
                let display: &[_] = if workload.has_window() {
                    &["--rendering-method", "mobile", "--audio-driver", "Dummy"]
                } else {
                    &["--headless"]
                };
                command
                    .current_dir(game.path())
                    .args(display)
                    .args(["--fixed-fps", "60", "--"])
                    .args(arguments);
                Some(game)
            }
            Self::LuaJit => {
                command.arg(bench_folder().join("lua/main.lua")).args(arguments);
                None
            }
            Self::Love => {
                command.arg(bench_folder().join("love")).args(arguments);
                None
            }
        };
        let screen = workload.has_window().then(|| Screen::open_for(&mut command)).transpose()?;
        Ok(Launch { command, _folder: folder, _screen: screen })
    }
}

pub fn in_chromium(game: &Path) -> Result<Command> {
    let (page, mut export, mut node) =
        (game.join("game.html"), Command::new(Engine::Hotfoot.program()), Command::new("node"));
    let exported =
        export.arg("export").arg(game).arg("--runtime").arg(web_player()).arg("-o").arg(&page).output()?;
    if !exported.status.success() {
        return Err(String::from_utf8_lossy(&exported.stderr).into());
    }
    node.arg(bench_folder().join("../cross/web/play.mjs")).arg(page);
    Ok(node)
}

/// A copy of a project under `games/`, with these lines for its main scene's root.
pub fn copy_game(name: &str, tunables: &str) -> Result<TempDir> {
    let game = TempDir::new()?;
    copy(&bench_folder().join("games").join(name), game.path())?;
    set_tunables(game.path(), tunables)?;
    Ok(game)
}

/// Hotfoot, in real time and reloading.
pub fn play_live(game: &Path) -> Command {
    let mut command = Command::new(Engine::Hotfoot.program());
    command.arg("run").arg(game).args(["--headless", "--seed", "0"]).stderr(Stdio::null());
    command
}

fn bench_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("bench")
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    let files = Folder::open(from)?;
    for path in files.list("") {
        let copy = to.join(&path);
        fs::create_dir_all(copy.parent().unwrap_or(to))?;
        fs::write(copy, files.read(&path)?)?;
    }
    Ok(())
}

/// Puts `lines` at the top of the main scene, where they belong to its root.
fn set_tunables(game: &Path, lines: &str) -> Result<()> {
    let files = Folder::open(game)?;
    let (settings, problems) = Settings::parse(&files.source(SETTINGS_FILE)?);
    let scene =
        settings.and_then(|settings| settings.game.main_scene).ok_or_else(|| problems[0].to_string())?;
    Ok(fs::write(game.join(&scene.path), format!("{lines}{}", files.source(&scene.path)?.text()))?)
}
