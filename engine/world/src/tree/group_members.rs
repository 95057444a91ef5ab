//! The nodes of one group.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use super::version::unique_version;
use crate::NodeId;

#[derive(Clone)]
pub(super) struct GroupMembers {
    /// In the order of joining. Leaving makes a tombstone, and the list is compacted when half of it is tombstones.
    pub order: Vec<Option<NodeId>>,
    pub positions: FxHashMap<NodeId, usize>,
    /// A version stamp. A group that empties and fills again gets a new one.
    pub version: u64,
    pub removals: u32,
}

impl Default for GroupMembers {
    fn default() -> Self {
        Self { order: Vec::new(), positions: FxHashMap::default(), version: unique_version(), removals: 0 }
    }
}

impl Hash for GroupMembers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.positions.len().hash(state);
        self.order.iter().flatten().for_each(|id| id.hash(state));
    }
}
