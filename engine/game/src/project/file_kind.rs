//! Settings, scripts and scenes, told apart by their paths.

use hotfoot_world::settings::SETTINGS_FILE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Settings,
    Script,
    Scene,
}

impl FileKind {
    pub fn of(path: &str) -> Option<Self> {
        match path.rsplit_once('.')?.1 {
            _ if path == SETTINGS_FILE => Some(Self::Settings),
            "rhai" => Some(Self::Script),
            "toml" => Some(Self::Scene),
            _ => None,
        }
    }

    /// Checks that the path is of this kind, and says why if it is not.
    pub fn require(self, path: &str) -> Result<(), String> {
        match self {
            _ if Self::of(path) == Some(self) => Ok(()),
            Self::Script => Err(format!("`{path}` is not a script, whose name ends in .rhai")),
            _ => Err(format!("`{path}` is not a scene, whose name ends in .toml")),
        }
    }

    /// The kind of a file whose location makes it part of the game, even if nothing refers to it.
    pub fn by_location(path: &str) -> Option<Self> {
        Self::of(path).filter(|&kind| match path.split_once('/') {
            None => kind == Self::Settings,
            Some((folder, _)) => {
                folder == "assets" || (kind == Self::Script && matches!(folder, "scripts" | "tests"))
            }
        })
    }
}

pub fn is_test(path: &str) -> bool {
    path.starts_with("tests/")
}

/// The file that an `import` path refers to. The path may omit the extension.
pub fn module_file(path: &str) -> String {
    format!("{}.rhai", path.strip_suffix(".rhai").unwrap_or(path))
}
