//! The project's data files and folder listings, as scripts get them.

use hotfoot_script::Value;
use hotfoot_world::{AssetKind, NodeType, project_path};

use super::assets::{DATA, FOLDER};
use super::facts::Fact;
use super::{FileKind, LoadFailure, Project, has_extension};

/// Whether its name says that it is a data file. A TOML file may be a scene instead.
pub fn has_data_extension(path: &str) -> bool {
    has_extension(path, &["csv", "tsv", "json", "txt"])
}

impl Project {
    /// The contents of a data file. `written` need not be normalised.
    pub fn data(&mut self, written: &str) -> Result<Value, LoadFailure> {
        // A running game asks for the same few files again and again.
        if let Some(value) =
            self.assets.loaded.get::<Value>(written).filter(|_| self.dependency_stack.is_empty())
        {
            return Ok(value.clone());
        }
        self.value_of(DATA, &project_path(written)?)
    }

    /// The paths of the files directly in a folder.
    pub fn listing(&mut self, written: &str) -> Result<Value, LoadFailure> {
        self.value_of(FOLDER, &format!("{}/", project_path(written)?))
    }

    fn value_of(&mut self, kind: AssetKind, path: &str) -> Result<Value, LoadFailure> {
        Ok(self.asset(kind, path)?.get::<Value>(path).cloned().unwrap_or_default())
    }

    /// Whether a script gives `data` a path that is not written in the call.
    pub fn computes_data_paths(&mut self) -> bool {
        !self.files_where(Fact::Computed, "data").is_empty()
    }

    /// As [`FileKind::of`], but `None` for a TOML file that is data: one that `data` names, or one that it may be given
    /// and that has no sign of a scene.
    pub fn kind_of(&mut self, path: &str) -> Option<FileKind> {
        let kind = FileKind::of(path)?;
        if kind == FileKind::Scene && self.is_theme(path) {
            return Some(FileKind::Theme);
        }
        let is_data = kind == FileKind::Scene
            && (!self.files_where(Fact::Data, path).is_empty()
                || (self.computes_data_paths()
                    && self.scenes.last_good(path).is_none()
                    && !self.text(path).is_ok_and(|source| source.text().lines().any(is_line_of_a_scene))));
        (!is_data).then_some(kind)
    }
}

pub(super) fn is_line_of_a_scene(line: &str) -> bool {
    let Some((key, value)) = line.split_once('=') else { return false };
    let value = value.split(['"', '\'']).nth(1).unwrap_or_default();
    match key.trim() {
        "type" => NodeType::from_name(value).is_some(),
        "script" => FileKind::of(value) == Some(FileKind::Script),
        _ => false,
    }
}
