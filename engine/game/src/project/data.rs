//! The project's data files and folder listings, as scripts get them.

use hotfoot_script::Value;
use hotfoot_world::keyframes::AnimationLibrary;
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

    /// As [`FileKind::of`], but `None` for a TOML file that is [an asset](Self::toml_asset_kind).
    pub fn kind_of(&mut self, path: &str) -> Option<FileKind> {
        FileKind::of(path).filter(|_| self.toml_asset_kind(path).is_none())
    }

    /// The kind of a TOML file that is no scene. It is a theme, or `data` names it, or else it has no sign of a scene, and `animations`
    /// names it, `data` may be given it, or it has keyframes.
    pub fn toml_asset_kind(&mut self, path: &str) -> Option<AssetKind> {
        FileKind::of(path).filter(|&kind| kind == FileKind::Scene)?;
        if self.is_theme(path) {
            return Some(hotfoot_world::Theme::KIND);
        }
        if !self.files_where(Fact::Data, path).is_empty() {
            return Some(DATA);
        }
        let (is_named, may_be_data) =
            (!self.files_where(Fact::Animations, path).is_empty(), self.computes_data_paths());
        if !is_named && self.scenes.last_good(path).is_some() {
            return None;
        }
        let source = self.peek_text(path);
        match source.as_ref().map_or("", |source| source.text()) {
            text if text.lines().any(is_line_of_a_scene) => None,
            _ if may_be_data && !is_named => Some(DATA),
            text => (is_named || has_keyframes(text)).then_some(AnimationLibrary::KIND),
        }
    }

    /// A file's text, without accepting it or depending on it.
    pub(super) fn peek_text(&self, path: &str) -> Result<hotfoot_problem::Source, String> {
        self.texts.get(path).cloned().unwrap_or_else(|| self.files.source(path))
    }

    /// Loads a TOML file that is no scene.
    pub fn load_toml_asset(&mut self, path: &str) -> Result<(), LoadFailure> {
        let kind = self.toml_asset_kind(path).unwrap_or(DATA);
        self.asset(kind, path).map(drop)
    }
}

/// Only a node with a type, a script or an instanced scene can have a list of lists.
fn has_keyframes(text: &str) -> bool {
    let squeezed: String = text.split_whitespace().collect();
    squeezed.contains("=[[") && !["type=", "script=", "scene="].iter().any(|key| squeezed.contains(key))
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
