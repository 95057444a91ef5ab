//! An in-memory file system.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hotfoot_world::project_path;

use super::{Files, check_size, is_a_folder, is_ignored, missing, prefix};

/// Files held in memory. Clones share them, so a test can edit the files that a game is reading.
#[derive(Clone, Debug, Default)]
pub struct MemoryFiles(Arc<Mutex<BTreeMap<String, Vec<u8>>>>);

impl MemoryFiles {
    pub fn new<C: AsRef<[u8]>>(files: impl IntoIterator<Item = (impl AsRef<str>, C)>) -> Self {
        let memory = Self::default();
        files.into_iter().for_each(|(path, contents)| memory.write(path.as_ref(), contents));
        memory
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        self.files().insert(path.into(), contents.as_ref().into());
    }

    pub fn remove(&self, path: &str) {
        self.files().remove(path);
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for MemoryFiles {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        let path = project_path(path)?;
        let contents = self.files().get(&path).cloned();
        match contents {
            Some(contents) => check_size(&path, contents.len() as u64, limit).map(|()| contents),
            None if !self.list(&path).is_empty() => Err(is_a_folder(&path)),
            None => Err(missing::explain(self, &path, |folder| missing::names_in(self, folder))),
        }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let Some(prefix) = prefix(folder) else { return Vec::new() };
        let mut paths: Vec<_> =
            self.files().keys().filter(|path| path.starts_with(&prefix)).cloned().collect();
        paths.retain(|path| !is_ignored(path) && !self.is_in_another_project(path));
        paths
    }

    fn exists(&self, path: &str) -> bool {
        self.files().contains_key(path)
    }
}
