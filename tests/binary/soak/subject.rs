//! The games that are soaked, and how a process is told which.

use std::path::PathBuf;
use std::process::Command;
use std::sync::Arc;

use hotfoot_assets::Files;
use hotfoot_game::project::is_test;
use hotfoot_tools::reachable_files;

use crate::support::{WorkingCopy, every_kind, project_in_memory, repository, sample_in_memory, samples};

const PROJECT_VARIABLE: &str = "HOTFOOT_SOAK_PROJECT";
const SCENE_VARIABLE: &str = "HOTFOOT_SOAK_SCENE";

#[derive(Debug, PartialEq)]
pub enum Subject {
    /// A scene of the repository's own project.
    Sample(String),
    /// A whole project, from its main scene.
    Project(PathBuf),
}

/// The templates that are whole games.
fn templates() -> Vec<PathBuf> {
    let entries = std::fs::read_dir(repository().join("templates")).unwrap();
    let mut folders: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    folders.retain(|folder| folder.join("project.toml").exists() && !folder.ends_with("empty"));
    folders.sort();
    folders
}

impl Subject {
    /// The one that the environment names, or else all.
    pub fn chosen() -> Vec<Self> {
        if let Some(folder) = std::env::var_os(PROJECT_VARIABLE) {
            return vec![Self::Project(folder.into())];
        }
        if let Ok(scene) = std::env::var(SCENE_VARIABLE) {
            return vec![Self::Sample(scene)];
        }
        let projects = templates().into_iter().chain([every_kind()]).map(Self::Project);
        samples().into_iter().map(Self::Sample).chain(projects).collect()
    }

    /// Makes this the one that is [chosen](Self::chosen) in that process.
    pub fn choose_for<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        match self {
            Self::Sample(scene) => command.env(SCENE_VARIABLE, scene),
            Self::Project(folder) => command.env(PROJECT_VARIABLE, folder),
        }
    }

    /// It seeds the run, so it does not depend on where the project is.
    pub fn name(&self) -> String {
        match self {
            Self::Sample(scene) => scene.clone(),
            Self::Project(folder) => folder.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        }
    }

    pub fn scene(&self) -> Option<String> {
        match self {
            Self::Sample(scene) => Some(scene.clone()),
            Self::Project(_) => None,
        }
    }

    /// A sample starts in play, but random input takes a while to get through a whole game's title and menus.
    pub fn warm_up_ticks(&self) -> u64 {
        match self {
            Self::Sample(_) => 300,
            Self::Project(_) => 1200,
        }
    }

    /// With the files that the game uses open to change.
    pub fn working_copy(&self) -> WorkingCopy {
        match self {
            Self::Sample(scene) => {
                let files = sample_in_memory();
                WorkingCopy::new(files.clone(), reachable_files(Arc::new(files), vec![scene.clone()]))
            }
            Self::Project(folder) => {
                let files = project_in_memory(folder);
                let paths = files.list("").into_iter().filter(|path| !is_test(path)).collect();
                WorkingCopy::new(files, paths)
            }
        }
    }
}
