use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hotfoot_assets::{Files, Folder};
use tempfile::TempDir;

use super::{Ended, Live, hotfoot, repository};

/// The ways in which editors and version control write a file.
#[derive(Clone, Copy, Debug)]
pub enum Save {
    InPlace,
    ByRename,
    ByDeleteAndCreate,
}

impl Save {
    pub const ALL: [Self; 3] = [Self::InPlace, Self::ByRename, Self::ByDeleteAndCreate];
}

/// A project in a temporary folder.
pub struct Project {
    root: PathBuf,
    /// Holds the project and, beside it, the home folder of the games that it runs.
    temporary: TempDir,
}

impl Project {
    /// Without a `project.toml` among the files, it gets one whose main scene is `assets/main.toml`.
    pub fn new(files: &[(&str, &str)]) -> Self {
        let temporary = tempfile::tempdir().unwrap();
        let project = Self { root: temporary.path().join("game"), temporary };
        project.write("project.toml", "[game]\nmain_scene = \"assets/main.toml\"\n");
        files.iter().for_each(|(path, text)| project.write(path, text));
        project
    }

    /// A scene of one node, which runs `script` from `scripts/main.rhai`.
    pub fn with_script(script: &str) -> Self {
        Self::new(&[("assets/main.toml", "script = \"scripts/main.rhai\"\n"), ("scripts/main.rhai", script)])
    }

    /// A copy of the sample game.
    pub fn sample() -> Self {
        Self::copy_of(repository())
    }

    /// A copy of a project's settings, scripts, assets and game tests.
    pub fn copy_of(folder: &Path) -> Self {
        let (project, folder) = (Self::new(&[]), Folder::open(folder).unwrap());
        let paths = ["assets", "scripts", "tests"].into_iter().flat_map(|name| folder.list(name));
        for path in paths.chain(["project.toml".to_owned()]).filter(|path| !path.ends_with(".rs")) {
            project.write(&path, folder.read(&path).unwrap());
        }
        project
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The home folder of the games that it runs, and their data folder. It does not exist at first.
    pub fn home(&self) -> PathBuf {
        self.temporary.path().join("home")
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// Saves in place.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        self.save(Save::InPlace, path, contents);
    }

    pub fn save(&self, way: Save, path: &str, contents: impl AsRef<[u8]>) {
        let file = self.path(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        match way {
            Save::InPlace => fs::write(file, contents),
            Save::ByRename => {
                let draft = self.path(&format!("{path}.tmp"));
                fs::write(&draft, contents).and_then(|()| fs::rename(draft, file))
            }
            Save::ByDeleteAndCreate => {
                let _ = fs::remove_file(&file);
                fs::write(file, contents)
            }
        }
        .unwrap();
    }

    /// Replaces the first `old` in the file, which must have one.
    #[track_caller]
    pub fn edit(&self, way: Save, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.save(way, path, text.replacen(old, new, 1));
    }

    pub fn remove(&self, path: &str) {
        fs::remove_file(self.path(path)).unwrap();
    }

    /// The binary, to be run in the project's folder with a home of its own.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = hotfoot(&self.root, arguments);
        for variable in ["HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA"] {
            command.env(variable, self.home());
        }
        // Mesa complains on standard error if there is none.
        command.env("XDG_RUNTIME_DIR", self.temporary.path());
        command
    }

    /// Runs the binary to its end.
    #[track_caller]
    pub fn run(&self, arguments: &[&str]) -> Ended {
        Live::start(self.command(arguments)).end()
    }

    /// Plays in real time, headless, reloading. Wait for a line before the first file change.
    pub fn play(&self) -> Live {
        Live::start(self.command(&["run", "--headless"]))
    }
}
