//! What the watcher hands over.

use std::collections::BTreeSet;

/// What may have changed. A path may turn out to hold what it held before, or to be gone.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Changes {
    /// Project paths.
    Paths(BTreeSet<String>),
    /// Events were lost or a folder went away, so every file is in doubt.
    Everything,
}

impl Changes {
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
