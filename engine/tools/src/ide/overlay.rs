//! An editor's unsaved texts, laid over a project's files.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hotfoot_assets::{Files, MemoryFiles};

pub(super) struct BufferOverlay {
    below: Arc<dyn Files>,
    pub buffers: MemoryFiles,
    /// A cached listing of the underlying files, so that a key press does not walk the folder.
    listing: Mutex<Option<Vec<String>>>,
}

impl BufferOverlay {
    pub fn new(below: Arc<dyn Files>) -> Self {
        Self { below, buffers: MemoryFiles::default(), listing: Mutex::default() }
    }

    pub fn invalidate_listing(&self) {
        *self.listing() = None;
    }

    fn listing(&self) -> MutexGuard<'_, Option<Vec<String>>> {
        self.listing.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for BufferOverlay {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        let files: &dyn Files = if self.buffers.exists(path) { &self.buffers } else { &*self.below };
        files.read_at_most(path, limit)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let is_inside = |path: &&String| {
            folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
        };
        let mut paths = self.buffers.list(folder);
        paths.extend(
            self.listing().get_or_insert_with(|| self.below.list("")).iter().filter(is_inside).cloned(),
        );
        paths.sort();
        paths.dedup();
        paths
    }

    fn exists(&self, path: &str) -> bool {
        self.buffers.exists(path) || self.below.exists(path)
    }
}
