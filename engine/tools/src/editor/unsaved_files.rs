//! A project's files, with the editor's unsaved contents in place of some.

use std::sync::Arc;

use hotfoot_assets::{Files, MemoryFiles};

pub(super) struct UnsavedFiles {
    pub disk: Arc<dyn Files>,
    pub buffers: MemoryFiles,
}

impl Files for UnsavedFiles {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        if self.buffers.exists(path) { &self.buffers } else { &*self.disk }.read_at_most(path, limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.disk.list(folder)
    }

    fn exists(&self, path: &str) -> bool {
        self.disk.exists(path)
    }

    fn link_targets(&self, path: &str) -> Vec<String> {
        self.disk.link_targets(path)
    }
}
