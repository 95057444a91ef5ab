//! Version stamps that are unique across all trees and their copies.

use std::sync::atomic::{AtomicU64, Ordering};

pub(super) fn unique_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Identifies one branch of a tree's history. Copying the tree starts another, and so does stashing or restoring nodes.
pub(super) struct HistoryBranch(pub u64);

impl Default for HistoryBranch {
    fn default() -> Self {
        Self(unique_version())
    }
}

impl Clone for HistoryBranch {
    fn clone(&self) -> Self {
        Self::default()
    }
}
