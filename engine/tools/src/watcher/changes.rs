//! A batch of file changes, as the watcher reports it.

use std::collections::BTreeSet;

/// The files that may have changed. A listed file may turn out to be unchanged, or deleted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileChanges {
    /// Project paths.
    Paths(BTreeSet<String>),
    /// Events were lost or a folder was removed, so any file may have changed.
    Everything,
}

impl FileChanges {
    pub(super) fn merge(self, other: Self) -> Self {
        match (self, other) {
            (Self::Paths(mut paths), Self::Paths(more)) => {
                paths.extend(more);
                Self::Paths(paths)
            }
            _ => Self::Everything,
        }
    }
}
