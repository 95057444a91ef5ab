//! The stash of one node: what hot reloads have removed from it, and may restore.

use std::collections::BTreeMap;
use std::rc::Rc;

use crate::{NodeId, Setting, Value};

/// Everything stashed for one node. Each item has the number of the reload that stashed it.
#[derive(Clone, Default)]
pub(crate) struct NodeStash {
    /// The stashed children, by their key in the scene file.
    pub children: BTreeMap<Rc<str>, (NodeId, u64)>,
    /// Keys of children that were freed before the file dropped them. They must not respawn when the key returns.
    pub freed: BTreeMap<Rc<str>, u64>,
    pub removed_settings: Vec<RemovedSetting>,
    /// The nodes that had this place in the tree while the file gave it another type.
    pub(super) predecessors: Vec<(NodeId, u64)>,
}

impl NodeStash {
    pub(super) fn stashed_nodes(&self) -> impl Iterator<Item = (NodeId, u64)> + '_ {
        self.children.values().chain(&self.predecessors).copied()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.stashed_nodes().next().is_none() && self.freed.is_empty() && self.removed_settings.is_empty()
    }
}

/// A setting that an edit removed, with the value that the node had at the time.
#[derive(Clone)]
pub(crate) struct RemovedSetting {
    pub setting: Rc<Setting>,
    pub live: Value,
    /// The number of that reload.
    pub since: u64,
}
